"""Reads what belongs to a game as a whole rather than to one hand."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum, auto
from typing import assert_never

from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.limits import MOST_HANDS, MOST_TOTAL
from scorekeeper.pinochle.refusal import Refused, shown
from scorekeeper.pinochle.validation.players import check_lineups, read_players, read_substitutes
from scorekeeper.pinochle.validation.rules import with_raised_goal
from scorekeeper.pinochle.validation.values import flag, items, note, whole


class Detail(StrEnum):
    """By the names they have in the routes and the export file."""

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


def with_details(game: Game, given: Mapping[Detail, object]) -> Game:
    """The game with these details set. None clears one that a game can be without."""
    for detail, value in given.items():
        game = _with_detail(game, detail, value)
    if game.substitutes:
        check_lineups(game)
    return game


def _with_detail(game: Game, detail: Detail, value: object) -> Game:
    def given_or(cleared: object) -> object:
        return cleared if value is None else value

    match detail:
        case Detail.PLAYERS:
            names = items(value, detail, len(game.seats), "one per seat")
            return replace(game, players=read_players(game.rules, names))
        case Detail.SUBSTITUTES:
            return replace(game, substitutes=read_substitutes(game, given_or([])))
        case Detail.FIRST_DEALER:
            seat = whole(value, detail, "The first dealer’s seat", 0, game.seats[-1])
            return replace(game, first_dealer=seat)
        case Detail.START:
            return replace(game, start=None if value is None else _start(game, value))
        case Detail.START_HANDS:
            played = whole(given_or(0), detail, "The hands already played", 0, MOST_HANDS)
            return replace(game, start_hands=played)
        case Detail.GOAL:
            return replace(game, rules=with_raised_goal(game.rules, value))
        case Detail.STOPPED:
            return replace(game, stopped=flag(given_or(False), detail))
        case Detail.AWARDED:
            what, last = "The side awarded the game", game.sides[-1]
            side = None if value is None else whole(value, detail, what, 0, last)
            return replace(game, awarded=side)
        case Detail.DATE:
            return replace(game, date=read_date(value))
        case Detail.NOTE:
            return replace(game, note=note(given_or("")))
        case Detail.PUT_ASIDE:
            return replace(game, put_aside=flag(given_or(False), detail))
    assert_never(detail)


def _start(game: Game, value: object) -> Totals | None:
    totals = read_totals(game, value, "start")
    return totals if any(totals) else None


def read_totals(game: Game, value: object, field: str) -> Totals:
    given = items(value, field, len(game.sides), "one per side")
    return tuple(whole(n, field, "A total", -MOST_TOTAL, MOST_TOTAL) for n in given)


def read_date(value: object) -> str:
    if isinstance(value, str) and re.fullmatch(r"(1[89]|2\d)\d\d-\d\d-\d\d", value, re.ASCII):
        with suppress(ValueError):
            return datetime.date.fromisoformat(value).isoformat()
    raise Refused(f"{shown(value)} is not a date such as 2026-12-25.", "date")
