"""Converts values to stored columns and back, checking their types. Players are held by id."""

import json
import operator
from collections.abc import Callable, Mapping
from dataclasses import astuple, fields, is_dataclass
from enum import Enum
from functools import cache, lru_cache, partial
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from scorekeeper.book.models import PlayerIds
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.game import Game, Substitute, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.night.models import TableScore
from scorekeeper.pinochle.result import EndedBy, Ending
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Lineup, Numbers, Seating
from scorekeeper.pinochle.summary import BidTaken, GameSummary, LineupSpan, summarize_game

RowValues = Mapping[Any, Any]
PlayerNames = Mapping[int, str]  # of players, by id
Seats = list[tuple[int, int, int]]  # each: from which hand, which seat, and the player's id
Decoder = Callable[[Any], Any]
JsonObject = Mapping[str, object]
FROM_THE_START = 0
# The fields of `Game` that are stored unchanged, in columns of the same name.
_PLAIN_DETAILS = ("date", "first_dealer", "start_hands", "stopped", "awarded", "note", "put_aside")
_PLAIN_HISTORY = ("version", "undo", "undone_at")  # likewise, of `GameRecord`
_HANDS = list[tuple[int, JsonObject]]
_SPAN = tuple[list[int], list[tuple[int, int, bool, int]], list[list[int | None]]]
_SUMMARY = tuple[list[int], Totals, tuple[EndedBy, int | None] | None, int, list[_SPAN]]
dump_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


class DamagedDataError(Exception):
    """An error for stored data that is not what this program writes."""


def decode_json(annotation: object, text: str) -> Any:
    """Return the value of this type that some stored JSON holds."""
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise DamagedDataError(error.msg) from error
    return make_decoder(annotation)(value)


@cache
def make_decoder(annotation: Any) -> Decoder:
    """Return a function that checks a JSON value, and converts it to this type."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation == JsonObject:
        return partial(_check_type, dict)
    if origin is UnionType:
        decode = make_decoder(arguments[0])
        return lambda value: None if value is None else decode(value)
    if origin is Mapping:
        key, entry = map(make_decoder, arguments)
        return lambda value: {key(k): entry(v) for k, v in _check_type(dict, value).items()}
    if origin is list or arguments[1:] == (...,):
        if arguments[0] in (int, int | None):  # statistics read these by the million
            return partial(_decode_numbers, origin, {int, *get_args(arguments[0])})
        item = make_decoder(arguments[0])
        return lambda value: origin(map(item, _check_type(list, value)))
    if origin is tuple and set(arguments) <= {int, bool}:
        return partial(_decode_plain_row, arguments)
    if origin is tuple:
        return partial(_decode_row, list(map(make_decoder, arguments)))
    if issubclass(annotation, Numbers):
        return partial(_decode_numbers, annotation, {int, NoneType})
    if issubclass(annotation, Enum):
        members = {member.value: member for member in annotation}
        return lambda value: look_up_stored_key(members, _check_type(str, value))
    if is_dataclass(annotation):
        decode = make_decoder(tuple[*(field.type for field in fields(annotation))])  # type: ignore[misc]
        return lambda value: annotation(*decode(value))  # type: ignore[operator]
    return partial(_check_type, annotation)


def look_up_stored_key(known: Mapping[Any, Any], stored_key: object) -> Any:
    if stored_key not in known:
        raise DamagedDataError(f"{stored_key!r} is unknown.")
    return known[stored_key]


@cache
def _make_field_decoders(cls: Any) -> dict[str, Decoder]:
    return {name: make_decoder(hint) for name, hint in get_type_hints(cls).items()}


def _decode_fields(cls: Any, values: JsonObject) -> dict[str, Any]:
    """Return some of a dataclass's fields, each converted to its declared type."""
    decoders = _make_field_decoders(cls)
    return {name: look_up_stored_key(decoders, name)(value) for name, value in values.items()}


def _decode_row(decoders: list[Decoder], value: object) -> tuple[Any, ...]:
    if type(value) is not list or len(value) != len(decoders):
        raise DamagedDataError(f"{len(decoders)} values were expected.")
    return tuple(map(operator.call, decoders, value))


def _decode_plain_row(types: tuple[type, ...], value: object) -> tuple[Any, ...]:
    if type(value) is not list or tuple(map(type, value)) != types:
        raise DamagedDataError(f"{len(types)} numbers were expected.")
    return tuple(value)


def _decode_numbers(container: type, types: set[type], value: object) -> Any:
    if type(value) is not list or not types.issuperset(map(type, value)):
        raise DamagedDataError("A list of numbers was expected.")
    return container(value)


def _check_type(cls: type, value: object) -> Any:
    if type(value) is not cls:
        raise DamagedDataError(f"A {cls.__name__} was expected.")
    return value


def dump_rules(rules: Rules) -> str:
    values = {field.name: getattr(rules, field.name) for field in fields(Rules)}
    return dump_json({**values, "seatings": [astuple(seating) for seating in rules.seatings]})


@lru_cache(maxsize=256)
def load_rules(stored: str) -> Rules:
    values = _decode_fields(Rules, decode_json(JsonObject, stored))
    if not {"key", "name", "summary"} <= values.keys():
        raise DamagedDataError("The rules have no name.")
    return Rules(**values)


def dump_game_rules(game: Game) -> dict[str, object]:
    """Return the columns for a game's rules. A raised goal has a column of its own."""
    return {"rule_set": game.rules.key, "rules": dump_rules(game.rules.original_rules)}


def list_seat_assignments(game: Game, ids: PlayerIds) -> Seats:
    began = [(FROM_THE_START, seat, ids[name]) for seat, name in enumerate(game.players)]
    return began + [(sub.from_hand, sub.seat, ids[sub.player]) for sub in game.substitutes]


def dump_details(game: Game) -> dict[str, object]:
    """Return the columns for what can be amended of a whole game, apart from who sat where."""
    goal, start = game.rules.goal if game.rules.raised_from else None, dump_json(game.start or [])
    columns = {"date": game.date, "goal": goal, "first_dealer": game.first_dealer, "start": start}
    return columns | {name: getattr(game, name) for name in _PLAIN_DETAILS}


def load_game(
    rules: Rules, row: RowValues, seated: Seats, names: PlayerNames, hands: tuple[Hand, ...] = ()
) -> Game:
    """Build a game from its columns and seats. `rules` are those that it began with."""
    everyone = [Substitute(since, seat, names[player]) for since, seat, player in sorted(seated)]
    rules = rules.change_goal(row["goal"]) if row["goal"] else rules
    players = tuple(seat.player for seat in everyone if seat.from_hand == FROM_THE_START)
    subs = tuple(seat for seat in everyone if seat.from_hand != FROM_THE_START)
    start = decode_json(Totals, row["start"]) or None
    plain = {name: row[name] for name in ("id", *_PLAIN_DETAILS)}
    return Game(rules=rules, players=players, substitutes=subs, hands=hands, start=start, **plain)


def dump_record(record: GameRecord, ids: PlayerIds) -> dict[str, object]:
    hands = dump_json([[hand_id, hand.as_json()] for hand_id, hand in record.hands.items()])
    columns = {"hands": hands, "next_hand": record.next_hand_id, "redo": dump_json(record.redo)}
    history = {name: getattr(record, name) for name in _PLAIN_HISTORY}
    return {**dump_details(record.game), **columns, **history, **dump_derived(record, ids)}


def load_record(row: RowValues, seated: Seats, names: PlayerNames) -> GameRecord:
    rules, hands = load_rules(row["rules"]), decode_json(_HANDS, row["hands"])
    blank = vars(Hand.blank(_find_seating(rules, sum(n == FROM_THE_START for n, _, _ in seated))))
    loaded = tuple(Hand(**blank | _decode_fields(Hand, facts)) for _, facts in hands)
    game, hand_ids = load_game(rules, row, seated, names, loaded), tuple(n for n, _ in hands)
    redo = decode_json(tuple[int, ...], row["redo"])
    history = {name: row[name] for name in _PLAIN_HISTORY}
    return GameRecord(game, hand_ids=hand_ids, next_hand_id=row["next_hand"], redo=redo, **history)


def dump_derived(record: GameRecord, ids: PlayerIds) -> dict[str, object]:
    """Return the columns that let lists and statistics do without replaying the game."""

    def list_ids(lineup: Lineup) -> list[int]:
        return [ids[name] for name in lineup.names]

    summary = summarize_game(record.game, record.sheet)
    ending = summary.ending and (summary.ending.by, summary.ending.winner)
    spans = [(list_ids(span.lineup), span.bids, span.melds) for span in summary.spans]
    text = dump_json([list_ids(summary.lineup), summary.totals, ending, summary.comeback, spans])
    return {"playing": not (record.sheet.is_finished or record.game.put_aside), "summary": text}


@lru_cache(maxsize=2048)  # every change to a night reads all its tables
def load_score(summary: str) -> TableScore:
    _, totals, ending, _, _ = decode_json(_SUMMARY, summary)
    return TableScore(totals, finished=bool(ending), winner=ending[1] if ending else None)


def load_summary(stored: str, rules: Rules, names: PlayerNames) -> GameSummary:
    def load_lineup(players: list[int]) -> Lineup:
        seated = tuple([look_up_stored_key(names, player) for player in players])
        return Lineup(_find_seating(rules, len(players)), seated)

    ids, totals, ending, comeback, stored_spans = decode_json(_SUMMARY, stored)
    credited = load_lineup(ids)
    spans = [
        LineupSpan(
            credited if players == ids else load_lineup(players),
            [BidTaken(*bid) for bid in bids],
            melds,
        )
        for players, bids, melds in stored_spans
    ]
    return GameSummary(credited, totals, ending and Ending(*ending), comeback, spans)


def _find_seating(rules: Rules, players: int) -> Seating:
    for seating in rules.seatings:
        if seating.players == players:
            return seating
    raise DamagedDataError(f"These rules are not for {players} players.")
