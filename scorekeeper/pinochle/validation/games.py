"""Reads a whole game in the shape that the routes and the export file share."""

import datetime
import re
from dataclasses import replace

from ..game import Game
from ..hand import Hand
from ..limits import MOST_HANDS, MOST_TOTAL
from ..refusal import Refused, listed, shown
from ..rules.rules import Rules
from ..scoring.score import rivals_for_game
from ..scoring.sheet import Sheet, replay
from ..seating import name_key
from . import values as reading
from .hands import check_in_turn, read_hand
from .rules import read_rules
from .values import items, whole

IGNORED = ("version", "url", "sheet")
KEYS = (
    *("id", "rules", "house_rules", "players", "first_dealer", "date", "hands"),
    *("start", "start_hands", "note", "put_aside", *IGNORED),
)


class HandRefused(Refused):
    """A refusal in one hand of a game, with its place for readers that count rows instead."""

    def __init__(self, index: int, cause: Refused) -> None:
        super().__init__(f"Hand {index + 1}: {cause}", cause.field)
        self.index, self.cause = index, cause


def read_game(value: object, today: str, *, restoring: bool = False) -> Game:
    """A game with an id is a copy of a kept one, so it may be as a correction left it.

    A backup may also have been taken in the middle of a correction, with an earlier hand open.
    """
    given = {
        k: v for k, v in reading.json_object(value, None, "A game", KEYS).items() if v is not None
    }
    rules = read_rules(given.get("rules"), given.get("house_rules"))
    if "players" not in given:
        raise Refused("A game needs its players.", "players")
    game = Game(rules, read_players(rules, given["players"]))
    start = items(
        given.get("start", [0] * len(game.sides)), "start", len(game.sides), "one per side"
    )
    totals = tuple(whole(n, "start", "A total", -MOST_TOTAL, MOST_TOTAL) for n in start)
    dealer, carried = given.get("first_dealer", 0), given.get("start_hands", 0)
    game = replace(
        game,
        first_dealer=whole(dealer, "first_dealer", "The first dealer’s seat", 0, game.seats[-1]),
        start=totals if any(totals) else (),
        start_hands=whole(carried, "start_hands", "The hands already played", 0, MOST_HANDS),
        date=read_date(given.get("date", today)),
        note=reading.note(given.get("note", "")),
        put_aside=reading.flag(given.get("put_aside", False), "put_aside"),
        id=read_id(given["id"]) if "id" in given else "",
        hands=_read_hands(game, given.get("hands", [])),
    )
    if game.hands and not (game.id and (restoring or rules.ends_at_once)):
        _check_as_entered(game)
    return game


def read_players(rules: Rules, value: object) -> tuple[str, ...]:
    given = items(value, "players")
    if len(given) not in rules.player_counts:
        wanted = listed(rules.player_counts, "or")
        raise Refused(f"{rules.name} is for {wanted} players, not {len(given)}.", "players")
    names = [reading.name(n, "players", f"The name of player {i}") for i, n in enumerate(given, 1)]
    keys = [name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise Refused(f"{name} is seated twice. Add an initial to tell two apart.", "players")
    return tuple(names)


def read_date(value: object) -> str:
    try:
        if isinstance(value, str) and re.fullmatch(r"(1[89]|2\d)\d\d-\d\d-\d\d", value, re.ASCII):
            return datetime.date.fromisoformat(value).isoformat()
    except ValueError:
        pass
    raise Refused(f"{shown(value)} is not a date such as 2026-12-25.", "date")


def read_id(value: object) -> str:
    if not isinstance(value, str) or not is_id(value):
        raise Refused(f"An id is 1 to 64 letters, digits, - or _, not {shown(value)}.", "id")
    return value


def is_id(value: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", value))


def check_room(hands: int) -> None:
    if hands > MOST_HANDS:
        raise Refused(f"A game holds {MOST_HANDS} hands at most.", "hands")


def check_not_left_open(game: Game, sheet: Sheet, index: int) -> None:
    """A hand with others after it must be whole, though it may wait to hear who called game."""
    row = sheet.row(index)
    unfinished = row.outcome == "open" and not rivals_for_game(game, row.hand, row.before.totals)
    if unfinished and index < len(game.hands) - 1:
        message = "It is unfinished, and only the last hand may be."
        raise HandRefused(index, Refused(message, "hands"))


def _read_hands(game: Game, value: object) -> tuple[Hand, ...]:
    given = items(value, "hands")
    check_room(len(given))
    hands = []
    for index, hand in enumerate(given):
        try:
            hands.append(read_hand(game, hand))
        except Refused as refusal:
            raise HandRefused(index, refusal) from None
    return tuple(hands)


def _check_as_entered(game: Game) -> None:
    sheet = replay(game)
    if sheet.current is not None:
        check_not_left_open(game, sheet, sheet.current)
    try:
        if not game.id:
            check_in_turn(game, replace(sheet.rows[-1], hand=Hand()), game.hands[-1])
    except Refused as refusal:
        raise HandRefused(len(game.hands) - 1, refusal) from None
