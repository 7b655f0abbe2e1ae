"""The JSON backup: everything in a scorebook but its key and its undo history."""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from scorekeeper.book import identities, nights, queries, saved_rules, scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.games import generate_id
from scorekeeper.book.models import GameFilter, Identity, StoredGame, StoredNight
from scorekeeper.book.tables import DEFAULT_NAME
from scorekeeper.book.transfer.json_stream import JsonStream
from scorekeeper.book.transfer.source import (
    MAX_GAMES,
    TOO_MANY,
    InputFile,
    ParsedFile,
    ParsedGame,
    parse_identity,
)
from scorekeeper.pinochle.errors import InputError, quote
from scorekeeper.pinochle.night.models import Night
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation.games import parse_date, parse_game, parse_id
from scorekeeper.pinochle.validation.nights import parse_night
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.pinochle.validation.values import parse_integer, parse_list, parse_object

FORMAT = 1
_GAME_LISTS = ("games", "deleted_games")
_NO_BACKUP = 'A backup looks like {"format": 1, "games": […]}, and this does not.'
_TOO_NEW = (
    "The file is in format {}, from a newer version of Pinochle Scorekeeper. "
    f"This one reads up to format {FORMAT}: upgrade it first."
)
_dump = json.JSONEncoder(separators=(",", ":")).encode  # in ASCII, which no shell garbles


def write_backup(book: Scorebook, damaged: list[DamagedRowError] | None = None) -> Iterator[str]:
    damaged = [] if damaged is None else damaged
    kept = queries.iter_games(book, GameFilter(deleted=False), damaged)
    deleted = queries.iter_games(book, GameFilter(deleted=True), damaged)
    all_nights = nights.iter_nights(book, nights.list_night_ids(book), damaged)
    name, house_rules = scorebooks.get_name(book), saved_rules.load_saved_rules(book)
    people = identities.load_identities(book)
    return _format_backup(name, house_rules, people, all_nights, kept, deleted, damaged)


def write_evening(book: Scorebook, evening: str) -> Iterator[str]:
    """Return a backup of one evening, with any game still being played, whenever it began."""
    damaged: list[DamagedRowError] = []
    wanted = set(nights.list_night_ids(book, evening))
    wanted.update(queries.list_evening_export_nights(book, evening))
    night_ids = [night_id for night_id in nights.list_night_ids(book) if night_id in wanted]
    stored_nights = list(nights.iter_nights(book, night_ids, damaged))
    games = list(queries.iter_evening_export_games(book, evening, wanted, damaged))
    names = {name for stored in games for name in stored.player_ids}
    names.update(name for stored in stored_nights for name in stored.player_ids)
    people = [person for person in identities.load_identities(book) if person.name in names]
    return _format_backup(DEFAULT_NAME, {}, people, stored_nights, games, (), damaged)


def _format_backup(
    book_name: str,
    house_rules: Mapping[str, Rules],
    people: Iterable[Identity],
    stored_nights: Iterable[StoredNight],
    kept: Iterable[StoredGame],
    deleted: Iterable[StoredGame],
    damaged: list[DamagedRowError],
) -> Iterator[str]:
    """Yield a backup's text, one game to a line so that two backups can be compared."""
    saved = [
        {"name": name, "rules": rules.key, "house_rules": dict(rules.house)}
        for name, rules in house_rules.items()
    ]
    yield f'{{"format":{FORMAT},\n"saved_rules":{_dump(saved)}'
    if book_name != DEFAULT_NAME:
        yield f',\n"name":{_dump(book_name)}'
    if lines := [_dump(person.as_json()) for person in people]:
        yield ',\n"people":[\n' + ",\n".join(lines) + "\n]"
    # Before the games, so that a round drawn meanwhile cannot name games that the file lacks.
    stored_nights = list(stored_nights)
    if lines := [_dump(stored.night.as_json()) for stored in stored_nights]:
        yield ',\n"nights":[\n' + ",\n".join(lines) + "\n]"
    if edits := {stored.night.id: stored.edits for stored in stored_nights if stored.edits}:
        yield f',\n"night_edits":{_dump(edits)}'
    evenings = {}
    for key, games in (("games", kept), ("deleted_games", deleted)):
        yield f',\n"{key}":['
        for n, stored in enumerate(games):
            yield f"{',' if n else ''}\n{_dump(stored.game.as_json())}"
            if stored.evening != stored.game.date:
                evenings[stored.game.id] = stored.evening
        yield "\n]"
    if evenings:
        yield f',\n"evenings":{_dump(evenings)}'
    if damaged:
        yield f',\n"left_out":{_dump([str(error) for error in damaged])}'
    yield "}\n"


def read_backup(source: InputFile, today: str) -> ParsedFile:
    """Read all but the games, which may stand anywhere in the file and depend on the rest."""
    if source.read_first_character() != "{":
        raise InputError(_NO_BACKUP, "file")
    contents, seen, games = ParsedFile(_parse_games(source, today)), list[object](), 0
    for key, stream in _iter_keys(source):
        if key in seen:
            raise InputError(f"The key {quote(key)} is given twice.", "file")
        seen.append(key)
        if key not in _GAME_LISTS:
            _read_key(contents, key, stream, today)
            continue
        for _ in _enumerate_list(stream, "games"):
            if (games := games + 1) > MAX_GAMES and not source.is_export:
                raise InputError(TOO_MANY, "file")
    if "games" not in seen:
        raise InputError(_NO_BACKUP, "file")
    return contents


def _iter_keys(source: InputFile) -> Iterator[tuple[object, JsonStream]]:
    """Yield each of the file's keys, with the stream from which its value must then be read."""
    with source.open() as text:
        stream = JsonStream(text)
        for _ in stream.iter_members("{", "}"):
            key = stream.read_value()
            stream.expect(":")
            yield key, stream
        stream.expect_end()


def _read_key(contents: ParsedFile, key: object, stream: JsonStream, today: str) -> None:
    match key:
        case "format":
            version = parse_integer(stream.read_value(), "format", "The format", 1, 10**9)
            if version > FORMAT:
                raise InputError(_TOO_NEW.format(version), "format")
        case "people":
            entries = (value for _, value in _enumerate_list(stream, "people"))
            contents.people += map(parse_identity, entries)
        case "nights":
            contents.nights += _parse_nights(stream, today)
        case "night_edits":
            for night, edits in _read_by_id(stream, key, "a list for each night’s id").items():
                contents.night_edits[night] = [parse_id(edit) for edit in parse_list(edits, key)]
        case "saved_rules":
            saved = parse_list(stream.read_value(), "saved_rules")
            contents.house_rules.update(map(_parse_saved_rules, saved))
        case "name":
            contents.name = scorebooks.parse_scorebook_name(stream.read_value())
        case "evenings":
            dates = _read_by_id(stream, key, "a date for each game’s id")
            contents.evenings = {game: parse_date(date) for game, date in dates.items()}
        case "left_out":
            count = len(parse_list(stream.read_value(), "left_out"))
            contents.remarks.append(f"Damaged games left out of this backup: {count}.")
        case _:
            raise InputError(f"{_NO_BACKUP} It has an unknown key, {quote(key)}.", "file")


def _read_by_id(stream: JsonStream, key: str, wanted: str) -> dict[str, object]:
    if not isinstance(found := stream.read_value(), dict):
        raise InputError(f"“{key}” holds {wanted}, not {quote(found)}.", key)
    return found


def _parse_saved_rules(value: object) -> tuple[str, Rules]:
    given = parse_object(value, "saved_rules", "A saved rule set", ("name", "rules", "house_rules"))
    name = saved_rules.parse_rules_name(given.get("name"))
    try:
        return name, parse_rules(given.get("rules"), given.get("house_rules"))
    except InputError as error:
        raise error.prefix_location(f"House rules “{name}”") from None


def _enumerate_list(stream: JsonStream, key: str) -> Iterator[tuple[int, object]]:
    if stream.peek() != "[":
        parse_list(stream.read_value(), key)  # raises, saying what is there in place of a list
    return enumerate((stream.read_value() for _ in stream.iter_members("[", "]")), 1)


def _parse_nights(stream: JsonStream, today: str) -> Iterator[Night]:
    for number, value in _enumerate_list(stream, "nights"):
        try:
            night = parse_night(value, today, restoring=True)
        except InputError as error:
            raise error.prefix_location(f"Game night {number}") from None
        yield replace(night, id=night.id or generate_id(value))


def _parse_games(source: InputFile, today: str) -> Iterator[ParsedGame]:
    for key, stream in _iter_keys(source):
        if key in _GAME_LISTS:
            for number, value in _enumerate_list(stream, "games"):
                yield _parse_game(value, number, today, deleted=key == "deleted_games")
        elif stream.peek() == "[":  # which may be too long to read at once
            deque(_enumerate_list(stream, "file"), maxlen=0)
        else:
            stream.read_value()


def _parse_game(value: object, number: int, today: str, *, deleted: bool) -> ParsedGame:
    place = f"{'Deleted game' if deleted else 'Game'} {number}"
    try:
        game = parse_game(value, today, restoring=True)
    except InputError as error:
        raise error.prefix_location(place) from None
    dated = isinstance(value, dict) and bool(value.get("date"))
    remarks = () if dated else (f"{place} has no date, so it is dated today.",)
    return ParsedGame(place, game, dated=dated, deleted=deleted, remarks=remarks)
