"""The JSON backup: everything in a scorebook but its key and its undo history."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from scorekeeper.book import nights, queries, saved_rules, scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.games import generate_id
from scorekeeper.book.models import GameFilter, StoredGame, StoredNight
from scorekeeper.book.tables import DEFAULT_NAME
from scorekeeper.book.transfer.json_stream import JsonStream
from scorekeeper.book.transfer.source import (
    MAX_GAMES,
    TOO_MANY,
    ImportSource,
    ParsedFile,
    ParsedGame,
)
from scorekeeper.pinochle.errors import InputError, quote
from scorekeeper.pinochle.night.models import Night
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation.games import parse_date, parse_game
from scorekeeper.pinochle.validation.nights import parse_night
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.pinochle.validation.values import parse_integer, parse_list, parse_object

FORMAT = 1
_NO_BACKUP = 'A backup looks like {"format": 1, "games": […]}, and this does not.'
_dump = json.JSONEncoder(separators=(",", ":")).encode  # in ASCII, which no shell garbles


def write_backup(book: Scorebook, damaged: list[DamagedRowError] | None = None) -> Iterator[str]:
    damaged = [] if damaged is None else damaged
    kept, deleted = (
        queries.iter_games(book, GameFilter(deleted=deleted), damaged) for deleted in (False, True)
    )
    every_night = nights.iter_nights(book, nights.list_night_ids(book), damaged)
    return _format_backup(
        scorebooks.get_name(book),
        saved_rules.load_saved_rules(book),
        every_night,
        kept,
        deleted,
        damaged,
    )


def write_evening(book: Scorebook, evening: str) -> Iterator[str]:
    """With any game still being played, whenever it began."""
    damaged: list[DamagedRowError] = []
    wanted = {
        *nights.list_night_ids(book, evening),
        *queries.list_evening_export_nights(book, evening),
    }
    its_nights = nights.iter_nights(
        book, [each for each in nights.list_night_ids(book) if each in wanted], damaged
    )
    games = queries.iter_evening_export_games(book, evening, wanted, damaged)
    return _format_backup(DEFAULT_NAME, {}, its_nights, games, (), damaged)


def _format_backup(
    book_name: str,
    house_rules: Mapping[str, Rules],
    its_nights: Iterable[StoredNight],
    kept: Iterable[StoredGame],
    deleted: Iterable[StoredGame],
    damaged: list[DamagedRowError],
) -> Iterator[str]:
    """One game to a line, so that two backups can be compared."""
    saved = [
        {"name": name, "rules": rules.key, "house_rules": dict(rules.house)}
        for name, rules in house_rules.items()
    ]
    yield f'{{"format":{FORMAT},\n"saved_rules":{_dump(saved)}'
    if book_name != DEFAULT_NAME:
        yield f',\n"name":{_dump(book_name)}'
    # First, so that a round drawn meanwhile cannot name games that the file lacks.
    if lines := [_dump(each.night.as_json()) for each in its_nights]:
        yield ',\n"nights":[\n' + ",\n".join(lines) + "\n]"
    evenings = {}
    for key, found in (("games", kept), ("deleted_games", deleted)):
        yield f',\n"{key}":['
        for n, stored in enumerate(found):
            yield f"{',' if n else ''}\n{_dump(stored.game.as_json())}"
            if stored.evening != stored.game.date:
                evenings[stored.game.id] = stored.evening
        yield "\n]"
    if evenings:
        yield f',\n"evenings":{_dump(evenings)}'
    if damaged:
        yield f',\n"left_out":{_dump([str(each) for each in damaged])}'
    yield "}\n"


def read_backup(source: ImportSource, today: str) -> ParsedFile:
    if source.read_first_character() != "{":
        raise InputError(_NO_BACKUP, "file")
    if source.data.count(b'"players":') > MAX_GAMES:
        raise InputError(TOO_MANY, "file")
    contents = ParsedFile(iter(()))
    contents.games = _parse_backup(source, today, contents)
    return contents


def _parse_backup(source: ImportSource, today: str, contents: ParsedFile) -> Iterator[ParsedGame]:
    with source.open() as text:
        stream, seen = JsonStream(text), list[object]()
        for _ in stream.iter_members("{", "}"):
            if (key := stream.read_value()) in seen:
                raise InputError(f"The key {quote(key)} is given twice.", "file")
            seen.append(key)
            stream.expect(":")
            match key:
                case "format":
                    _check_format(stream.read_value())
                case "games" | "deleted_games":
                    yield from _parse_games(stream, today, deleted=key == "deleted_games")
                case "nights":
                    contents.nights += _parse_nights(stream, today)
                case "saved_rules":
                    contents.house_rules.update(
                        map(_parse_saved_rules, parse_list(stream.read_value(), "saved_rules"))
                    )
                case "name":
                    contents.name = scorebooks.parse_scorebook_name(stream.read_value())
                case "evenings":
                    contents.evenings = _parse_evenings(stream.read_value())
                case "left_out":
                    count = len(parse_list(stream.read_value(), "left_out"))
                    contents.remarks.append(f"Damaged games left out of this backup: {count}.")
                case _:
                    raise InputError(f"{_NO_BACKUP} It has an unknown key, {quote(key)}.", "file")
        stream.expect_end()
    if "games" not in seen:
        raise InputError(_NO_BACKUP, "file")


def _check_format(value: object) -> None:
    if (version := parse_integer(value, "format", "The format", 1, 10**9)) > FORMAT:
        raise InputError(
            f"The file is in format {version}, from a newer version of Pinochle Scorekeeper. "
            f"This one reads up to format {FORMAT}: upgrade it first.",
            "format",
        )


def _parse_evenings(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        raise InputError(
            f"“evenings” holds a date for each game’s id, not {quote(value)}.", "evenings"
        )
    return {game_id: parse_date(date) for game_id, date in value.items()}


def _parse_saved_rules(value: object) -> tuple[str, Rules]:
    given = parse_object(value, "saved_rules", "A saved rule set", ("name", "rules", "house_rules"))
    name = saved_rules.parse_rules_name(given.get("name"))
    try:
        return name, parse_rules(given.get("rules"), given.get("house_rules"))
    except InputError as refusal:
        raise refusal.prefix_location(f"House rules “{name}”") from None


def _enumerate_list(stream: JsonStream, key: str) -> Iterator[int]:
    if stream.peek() != "[":
        parse_list(stream.read_value(), key)  # which says what is there in place of a list
    return (number for number, _ in enumerate(stream.iter_members("[", "]"), 1))


def _parse_nights(stream: JsonStream, today: str) -> Iterator[Night]:
    for number in _enumerate_list(stream, "nights"):
        said = stream.read_value()
        try:
            night = parse_night(said, today, restoring=True)
        except InputError as refusal:
            raise refusal.prefix_location(f"Night {number}") from None
        yield replace(night, id=night.id or generate_id(said))


def _parse_games(stream: JsonStream, today: str, *, deleted: bool) -> Iterator[ParsedGame]:
    for number in _enumerate_list(stream, "games"):
        place, said = f"{'Deleted game' if deleted else 'Game'} {number}", stream.read_value()
        try:
            game = parse_game(said, today, restoring=True)
        except InputError as refusal:
            raise refusal.prefix_location(place) from None
        dated = isinstance(said, dict) and bool(said.get("date"))
        remarks = () if dated else (f"{place} has no date, so it is dated today.",)
        yield ParsedGame(place, game, dated=dated, deleted=deleted, remarks=remarks)
