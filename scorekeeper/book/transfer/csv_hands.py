"""One row of a CSV file as a hand, in the shape that the validator reads."""

import re
from typing import Any

from ...pinochle.card_points import filled
from ...pinochle.cards import SUITS
from ...pinochle.game import Game
from ...pinochle.hand import Hand
from ...pinochle.refusal import listed
from ...pinochle.seating import name_key
from .csv_rows import CsvRow

_PASSES = ("pass", "passed", "all pass", "all passed")
_SUITS = {word: key for key, name in SUITS.items() for word in (name, name[:-1])}


def seat_in(game: Game, row: CsvRow, column: str) -> int | None:
    """The player that a cell names, or numbers."""
    cell = name_key(row.cells.get(column, ""))
    for labels in ([name_key(name) for name in game.players], [str(n + 1) for n in game.seats]):
        if cell in labels:
            return labels.index(cell)
    if row.given(column):
        raise row.refusal(column, listed(game.players, "or"))
    return None


def sides_in(game: Game, row: CsvRow, column: str) -> list[int]:
    """The sides that a cell numbers, or names by any of their players."""
    numbers = {str(side + 1): side for side in game.sides}
    labels = {
        name_key(name): game.side_of(seat) for seat, name in enumerate(game.players)
    } | numbers
    cell = name_key(row.given(column))
    cell = cell if cell in labels else cell.removesuffix(".0")
    words = [cell] if cell in labels else re.split(r"\s*(?:&|,|/|\band\b)\s*", cell)
    if cell and any(word not in labels for word in words):
        raise row.refusal(column, f"a side: {listed(numbers, 'or')}, or a player’s name")
    return sorted({labels[word] for word in words if word})


def hand_in(game: Game, row: CsvRow, *, typed: bool) -> dict[str, Any]:
    """A row that a person typed may leave out the card points that follow from the rest."""
    sides = len(game.sides)
    bidder = row.cells.get("bidder", "").lower()
    all_pass = bidder in _PASSES and bidder not in map(name_key, game.players)
    cards = tuple(row.each("cards", sides))
    cards = filled(game.rules, Hand(cards=cards)) if typed and not row.given("called") else cards
    pointless = [side for side in game.sides if not cards[side]]
    if row.yes("railroad") and len(pointless) != sides - 1:
        raise row.refusal("railroad", "empty unless one side has all the card points")
    return {
        "dealer": seat_in(game, row, "dealer"),
        "passed": all_pass or row.yes("passed"),
        "bidder": None if all_pass else seat_in(game, row, "bidder"),
        "bid": row.whole("bid"),
        "trump": _SUITS.get(row.given("trump").lower(), row.given("trump") or None),
        "meld": row.each("meld", sides),
        "cards": cards,
        "adjust": row.each("adjust", sides),
        "player_meld": row.each("player meld", len(game.seats)),
        "no_tricks": pointless if row.yes("railroad") else sides_in(game, row, "no tricks"),
        "thrown_in": row.yes("thrown in"),
        "nine": _one_side(game, row, "nine"),
        "called": _one_side(game, row, "called"),
        "moon": row.given("moon").lower() or None,
        "auction": _calls(row, "auction"),
        "auction_so_far": _calls(row, "auction so far"),
        "note": row.cells.get("note"),
    }


def _one_side(game: Game, row: CsvRow, column: str) -> int | None:
    found = sides_in(game, row, column)
    if len(found) > 1:
        raise row.refusal(column, "one side")
    return found[0] if found else None


def _calls(row: CsvRow, column: str) -> list[int | None] | None:
    words = row.given(column).lower().split()
    if not all(re.fullmatch(r"pass|[0-9]{1,9}", word) for word in words):
        raise row.refusal(column, "bids and passes, such as “170 pass 385 pass”")
    return [None if word == "pass" else int(word) for word in words] or None
