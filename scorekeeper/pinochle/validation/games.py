"""Reads a whole game, and its details, in the shape that the routes and the export file share."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum, auto
from typing import assert_never

from scorekeeper.pinochle.errors import InputError, quote
from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.limits import MAX_HANDS, MAX_TOTAL
from scorekeeper.pinochle.seating import normalize_name, normalize_text
from scorekeeper.pinochle.sheet import Sheet, score_game
from scorekeeper.pinochle.validation import values
from scorekeeper.pinochle.validation.hands import parse_hand, set_stuck_bidder
from scorekeeper.pinochle.validation.players import check_lineups, parse_players, parse_substitutes
from scorekeeper.pinochle.validation.rules import parse_rules, raise_goal


class Detail(StrEnum):
    """A game's details, by the names they have in the routes and the export file."""

    PLAYERS = auto()
    SUBSTITUTES = auto()
    FIRST_DEALER = auto()
    START = auto()
    START_HANDS = auto()
    GOAL = auto()
    STOPPED = auto()
    AWARDED = auto()
    DATE = auto()
    NOTE = auto()
    PUT_ASIDE = auto()


_IGNORED_KEYS = ("version", "url", "sheet")
KEYS = ("id", "rules", "house_rules", "rules_name", "hands", *Detail, *_IGNORED_KEYS)
_AFTER_PLAYERS = [detail for detail in Detail if detail is not Detail.PLAYERS]


def apply_details(game: Game, given: Mapping[Detail, object]) -> Game:
    """Return the game with these details set. None clears one that a game can be without."""
    for detail, value in given.items():
        game = _apply_detail(game, detail, value)
    if game.substitutes:
        check_lineups(game)
    return game


def _apply_detail(game: Game, detail: Detail, value: object) -> Game:
    def default_to(cleared: object) -> object:
        return cleared if value is None else value

    match detail:
        case Detail.PLAYERS:
            names = values.parse_list(value, detail, len(game.seats), "one per seat")
            return replace(game, players=parse_players(game.rules, names))
        case Detail.SUBSTITUTES:
            return replace(game, substitutes=parse_substitutes(game, default_to([])))
        case Detail.FIRST_DEALER:
            seat = values.parse_integer(value, detail, "The first dealer’s seat", 0, game.seats[-1])
            return replace(game, first_dealer=seat)
        case Detail.START:
            totals = () if value is None else parse_totals(game, value, "start")
            return replace(game, start=totals if any(totals) else None)
        case Detail.START_HANDS:
            played = values.parse_integer(
                default_to(0), detail, "The hands already played", 0, MAX_HANDS
            )
            return replace(game, start_hands=played)
        case Detail.GOAL:
            return replace(game, rules=raise_goal(game.rules, value))
        case Detail.STOPPED:
            return replace(game, stopped=values.parse_boolean(default_to(False), detail))
        case Detail.AWARDED:
            what, last = "The winner by forfeit", game.sides[-1]
            side = None if value is None else values.parse_integer(value, detail, what, 0, last)
            return replace(game, awarded=side)
        case Detail.DATE:
            return replace(game, date=parse_date(value))
        case Detail.NOTE:
            return replace(game, note=values.parse_note(default_to("")))
        case Detail.PUT_ASIDE:
            return replace(game, put_aside=values.parse_boolean(default_to(False), detail))
    assert_never(detail)


def parse_totals(game: Game, value: object, field: str) -> Totals:
    given = values.parse_list(value, field, len(game.sides), "one per side")
    return tuple(values.parse_integer(n, field, "A total", -MAX_TOTAL, MAX_TOTAL) for n in given)


def parse_date(value: object) -> str:
    if isinstance(value, str) and re.fullmatch(r"(1[89]|2\d)\d\d-\d\d-\d\d", value, re.ASCII):
        with suppress(ValueError):
            return datetime.date.fromisoformat(value).isoformat()
    raise InputError(f"{quote(value)} is not a date such as 2026-12-25.", "date")


class HandError(InputError):
    """An error in one hand of a game, with its index for readers that count rows instead."""

    def __init__(self, index: int, cause: InputError) -> None:
        super().__init__(f"Hand {index + 1}: {cause}", cause.field)
        self.index, self.cause = index, cause


def parse_game(value: object, today: str, *, restoring: bool = False) -> Game:
    """Return a game. One with an id is a copy, so it may be as a correction left it.

    A backup may also have been taken in the middle of a correction, with an earlier hand open.
    """
    given = values.drop_nulls(values.parse_object(value, None, "A game", KEYS))
    rules = parse_rules(given.get("rules"), given.get("house_rules"), given.get("rules_name"))
    if "players" not in given:
        raise InputError("A game needs its players.", "players")
    game_id = parse_id(given["id"]) if "id" in given else ""
    names = _disambiguate_names(given["players"]) if restoring and game_id else given["players"]
    game = Game(rules, parse_players(rules, names), date=today, id=game_id)
    game = apply_details(game, {key: given[key] for key in _AFTER_PLAYERS if key in given})
    game = replace(game, hands=_parse_hands(game, given.get("hands", [])))
    if any(hand.stuck and hand.bidder is None for hand in game.hands):
        rows = score_game(game).rows
        game = replace(game, hands=tuple(set_stuck_bidder(row, row.hand) for row in rows))
    if game.hands and not (game.id and (restoring or rules.ends_at_once)):
        _check_hand_sequence(game)
    return game


def parse_id(value: object) -> str:
    if not isinstance(value, str) or not is_valid_id(value):
        raise InputError(f"An id is 1 to 64 letters, digits, - or _, not {quote(value)}.", "id")
    return value


def is_valid_id(value: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", value))


def check_hand_limit(hands: int) -> None:
    if hands > MAX_HANDS:
        raise InputError(f"A game holds {MAX_HANDS} hands at most.", "hands")


def check_not_left_open(game: Game, sheet: Sheet, index: int) -> None:
    """Raise if a hand before the last is unfinished, unless it only lacks who called game."""
    row, kind = sheet.get_row(index), get_kind(game)
    unfinished = row.is_open and not kind.list_possible_callers(row.hand, row.before.totals)
    if unfinished and index < len(game.hands) - 1:
        lacking = kind.name_missing_fact(row)
        message = f"It is unfinished, and only the last hand may be. It has no {lacking}."
        raise HandError(index, InputError(message, "hands"))


def _disambiguate_names(players: object) -> list[object]:
    """Number names that now clash: the first release took O'Brien and O’Brien for two people."""
    names = values.parse_list(players, "players")
    for n, name in enumerate(names):
        earlier = [other for other in names[: min(n, 6)] if isinstance(other, str)]
        if isinstance(name, str) and normalize_text(name) not in map(normalize_text, earlier):
            is_taken = normalize_name(name) in map(normalize_name, earlier)
            names[n] = f"{name} {n + 1}" if is_taken else name
    return names


def _parse_hands(game: Game, value: object) -> tuple[Hand, ...]:
    given = values.parse_list(value, "hands")
    check_hand_limit(len(given))
    hands = []
    for index, hand in enumerate(given):
        try:
            hands.append(parse_hand(game, index, hand))
        except InputError as error:
            raise HandError(index, error) from None
    return tuple(hands)


def _check_hand_sequence(game: Game) -> None:
    sheet = score_game(game)
    for row in sheet.rows:
        check_not_left_open(game, sheet, row.index)
    last = sheet.rows[-1]
    try:
        if not game.id:
            get_kind(game).check_in_turn(replace(last, hand=game.blank_hand), last.hand)
    except InputError as error:
        raise HandError(last.index, error) from None
