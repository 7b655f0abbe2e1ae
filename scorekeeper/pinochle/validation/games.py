"""Reads a whole game in the shape that the routes and the export file share."""

import re
from dataclasses import replace

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.limits import MOST_HANDS
from scorekeeper.pinochle.refusal import Refused, shown
from scorekeeper.pinochle.scoring.sheet import Sheet, replay
from scorekeeper.pinochle.seating import name_key, text_key
from scorekeeper.pinochle.validation.details import Detail, with_details
from scorekeeper.pinochle.validation.hands import read_hand, with_stuck_dealer
from scorekeeper.pinochle.validation.players import read_players
from scorekeeper.pinochle.validation.rules import read_rules
from scorekeeper.pinochle.validation.values import items, json_object

IGNORED = ("version", "url", "sheet")
KEYS = ("id", "rules", "house_rules", "hands", *Detail, *IGNORED)
_AFTER_PLAYERS = [detail for detail in Detail if detail is not Detail.PLAYERS]


class HandRefused(Refused):
    """A refusal in one hand of a game, with its place for readers that count rows instead."""

    def __init__(self, index: int, cause: Refused) -> None:
        super().__init__(f"Hand {index + 1}: {cause}", cause.field)
        self.index, self.cause = index, cause


def read_game(value: object, today: str, *, restoring: bool = False) -> Game:
    """A game with an id is a copy of a kept one, so it may be as a correction left it.

    A backup may also have been taken in the middle of a correction, with an earlier hand open.
    """
    given = {k: v for k, v in json_object(value, None, "A game", KEYS).items() if v is not None}
    rules = read_rules(given.get("rules"), given.get("house_rules"))
    if "players" not in given:
        raise Refused("A game needs its players.", "players")
    game_id = read_id(given["id"]) if "id" in given else ""
    names = _told_apart(given["players"]) if restoring and game_id else given["players"]
    game = Game(rules, read_players(rules, names), date=today, id=game_id)
    game = with_details(game, {key: given[key] for key in _AFTER_PLAYERS if key in given})
    game = replace(game, hands=_read_hands(game, given.get("hands", [])))
    if any(hand.stuck and hand.bidder is None for hand in game.hands):
        rows = replay(game).rows
        game = replace(game, hands=tuple(with_stuck_dealer(row, row.hand) for row in rows))
    if game.hands and not (game.id and (restoring or rules.ends_at_once)):
        _check_as_entered(game)
    return game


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
    unfinished = row.is_open and not get_kind(game).list_possible_callers(
        row.hand, row.before.totals
    )
    if unfinished and index < len(game.hands) - 1:
        message = "It is unfinished, and only the last hand may be."
        raise HandRefused(index, Refused(message, "hands"))


def _told_apart(players: object) -> list[object]:
    """The first release took O'Brien and O’Brien for two people, and could seat them together."""
    names = items(players, "players")
    for n, name in enumerate(names):
        earlier = [other for other in names[: min(n, 6)] if isinstance(other, str)]
        if isinstance(name, str) and text_key(name) not in map(text_key, earlier):
            names[n] = f"{name} {n + 1}" if name_key(name) in map(name_key, earlier) else name
    return names


def _read_hands(game: Game, value: object) -> tuple[Hand, ...]:
    given = items(value, "hands")
    check_room(len(given))
    hands = []
    for index, hand in enumerate(given):
        try:
            hands.append(read_hand(game, index, hand))
        except Refused as refusal:
            raise HandRefused(index, refusal) from None
    return tuple(hands)


def _check_as_entered(game: Game) -> None:
    sheet = replay(game)
    for row in sheet.rows:
        check_not_left_open(game, sheet, row.index)
    last = sheet.rows[-1]
    try:
        if not game.id:
            get_kind(game).check_in_turn(replace(last, hand=game.blank_hand), last.hand)
    except Refused as refusal:
        raise HandRefused(last.index, refusal) from None
