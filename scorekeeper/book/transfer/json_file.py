"""The JSON backup: everything in a scorebook but its key and its undo history."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from scorekeeper.book import queries, saved_rules, scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.book.games import new_id
from scorekeeper.book.models import Filter, StoredGame, StoredNight
from scorekeeper.book.nights import queries as nights
from scorekeeper.book.stored import Damaged
from scorekeeper.book.tables import DEFAULT_NAME
from scorekeeper.book.transfer.json_stream import JsonStream
from scorekeeper.book.transfer.source import MOST_GAMES, TOO_MANY, Arrival, Contents, Source
from scorekeeper.pinochle.night.night import Night
from scorekeeper.pinochle.refusal import Refused, shown
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.validation.details import read_date
from scorekeeper.pinochle.validation.games import read_game
from scorekeeper.pinochle.validation.nights import read_night
from scorekeeper.pinochle.validation.rules import read_rules
from scorekeeper.pinochle.validation.values import items, json_object, whole

FORMAT = 1
_NO_BACKUP = 'A backup looks like {"format": 1, "games": […]}, and this does not.'
_dump = json.JSONEncoder(separators=(",", ":")).encode  # in ASCII, which no shell garbles


def write(book: Scorebook, damaged: list[Damaged] | None = None) -> Iterator[str]:
    damaged = [] if damaged is None else damaged
    kept, deleted = (
        queries.oldest_first(book, Filter(deleted=deleted), damaged) for deleted in (False, True)
    )
    every_night = nights.each_of(book, nights.ids(book), damaged)
    return _written(
        scorebooks.name_of(book), saved_rules.by_name(book), every_night, kept, deleted, damaged
    )


def write_evening(book: Scorebook, evening: str) -> Iterator[str]:
    """With any game still being played, whenever it began."""
    damaged: list[Damaged] = []
    wanted = {*nights.ids(book, evening), *queries.nights_of_evening_or_playing(book, evening)}
    its_nights = nights.each_of(
        book, [each for each in nights.ids(book) if each in wanted], damaged
    )
    games = queries.of_evening_or_playing(book, evening, wanted, damaged)
    return _written(DEFAULT_NAME, {}, its_nights, games, (), damaged)


def _written(
    book_name: str,
    house_rules: Mapping[str, Rules],
    its_nights: Iterable[StoredNight],
    kept: Iterable[StoredGame],
    deleted: Iterable[StoredGame],
    damaged: list[Damaged],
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


def read(source: Source, today: str) -> Contents:
    if source.first_character() != "{":
        raise Refused(_NO_BACKUP, "file")
    if source.data.count(b'"players":') > MOST_GAMES:
        raise Refused(TOO_MANY, "file")
    contents = Contents(iter(()))
    contents.games = _walk(source, today, contents)
    return contents


def _walk(source: Source, today: str, contents: Contents) -> Iterator[Arrival]:
    with source.open() as text:
        stream, seen = JsonStream(text), list[object]()
        for _ in stream.each("{", "}"):
            if (key := stream.value()) in seen:
                raise Refused(f"The key {shown(key)} is given twice.", "file")
            seen.append(key)
            stream.take(":")
            match key:
                case "format":
                    _check_format(stream.value())
                case "games" | "deleted_games":
                    yield from _games(stream, today, deleted=key == "deleted_games")
                case "nights":
                    contents.nights += _nights(stream, today)
                case "saved_rules":
                    contents.house_rules.update(map(_saved, items(stream.value(), "saved_rules")))
                case "name":
                    contents.name = scorebooks.read_name(stream.value())
                case "evenings":
                    contents.evenings = _parse_evenings(stream.value())
                case "left_out":
                    count = len(items(stream.value(), "left_out"))
                    contents.remarks.append(f"Damaged games left out of this backup: {count}.")
                case _:
                    raise Refused(f"{_NO_BACKUP} It has an unknown key, {shown(key)}.", "file")
        stream.end()
    if "games" not in seen:
        raise Refused(_NO_BACKUP, "file")


def _check_format(value: object) -> None:
    if (version := whole(value, "format", "The format", 1, 10**9)) > FORMAT:
        raise Refused(
            f"The file is in format {version}, from a newer version of Pinochle Scorekeeper. "
            f"This one reads up to format {FORMAT}: upgrade it first.",
            "format",
        )


def _parse_evenings(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        raise Refused(
            f"“evenings” holds a date for each game’s id, not {shown(value)}.", "evenings"
        )
    return {game_id: read_date(date) for game_id, date in value.items()}


def _saved(value: object) -> tuple[str, Rules]:
    given = json_object(value, "saved_rules", "A saved rule set", ("name", "rules", "house_rules"))
    name = saved_rules.read_name(given.get("name"))
    try:
        return name, read_rules(given.get("rules"), given.get("house_rules"))
    except Refused as refusal:
        raise refusal.at(f"House rules “{name}”") from None


def _numbered(stream: JsonStream, key: str) -> Iterator[int]:
    if stream.peek() != "[":
        items(stream.value(), key)  # which says what is there in place of a list
    return (number for number, _ in enumerate(stream.each("[", "]"), 1))


def _nights(stream: JsonStream, today: str) -> Iterator[Night]:
    for number in _numbered(stream, "nights"):
        said = stream.value()
        try:
            night = read_night(said, today, restoring=True)
        except Refused as refusal:
            raise refusal.at(f"Night {number}") from None
        yield replace(night, id=night.id or new_id(said))


def _games(stream: JsonStream, today: str, *, deleted: bool) -> Iterator[Arrival]:
    for number in _numbered(stream, "games"):
        place, said = f"{'Deleted game' if deleted else 'Game'} {number}", stream.value()
        try:
            game = read_game(said, today, restoring=True)
        except Refused as refusal:
            raise refusal.at(place) from None
        dated = isinstance(said, dict) and bool(said.get("date"))
        remarks = () if dated else (f"{place} has no date, so it is dated today.",)
        yield Arrival(place, game, dated=dated, deleted=deleted, remarks=remarks)
