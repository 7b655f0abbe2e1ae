"""One row of a spreadsheet as a hand, in the shape that the validator reads."""

import re
from dataclasses import replace
from typing import assert_never

from scorekeeper.book.transfer.spreadsheet.columns import ALL_PASS
from scorekeeper.book.transfer.spreadsheet.rows import DASHES, TypedRow
from scorekeeper.pinochle.card_points import filled
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import HandKey
from scorekeeper.pinochle.refusal import listed
from scorekeeper.pinochle.seating import BySide, Lineup, Seat, Side, name_key

_SUITS = {word: suit for suit in Suit for word in (suit.word, suit.word[:-1])}
_COLUMNS = {key: key.replace("_", " ") for key in HandKey}


def seat_in(lineup: Lineup, row: TypedRow, column: str) -> Seat | None:
    """The player that a cell names, or numbers."""
    if column not in row.cells:
        return None
    cell, numbers = name_key(row.cells[column]), [str(n + 1) for n in lineup.seating.seats]
    for labels in ([name_key(name) for name in lineup.names], numbers):
        if cell in labels:
            return labels.index(cell)
    if row.given(column):
        raise row.refusal(column, listed(lineup.names, "or"))
    return None


def sides_in(lineup: Lineup, row: TypedRow, column: str) -> list[Side]:
    """The sides that a cell numbers, or names by any of their players."""
    if not (cell := name_key(row.given(column))):
        return []
    numbers = {str(side + 1): side for side in lineup.seating.sides}
    named = {name_key(name): lineup.seating.side_of(n) for n, name in enumerate(lineup.names)}
    labels = named | numbers
    cell = cell if cell in labels else cell.removesuffix(".0")
    words = [cell] if cell in labels else re.split(r"\s*(?:&|,|/|\band\b)\s*", cell)
    if any(word not in labels for word in words):
        raise row.refusal(column, f"a side: {listed(numbers, 'or')}, or a player’s name")
    return sorted({labels[word] for word in words if word})


def side_in(lineup: Lineup, row: TypedRow, column: str) -> Side | None:
    found = sides_in(lineup, row, column)
    if len(found) > 1:
        raise row.refusal(column, "one side")
    return found[0] if found else None


def hand_in(game: Game, index: int, row: TypedRow, *, typed: bool) -> dict[str, object]:
    """A row that a person typed may leave out the card points that follow from the rest."""
    lineup = game.lineup(index)
    said = {str(key): _value(lineup, row, key) for key in _COLUMNS}
    cards = BySide(row.each("cards", len(game.sides)))
    if typed and not row.given("called"):
        said["cards"] = cards = filled(game.rules, replace(game.blank_hand, cards=cards))
    if typed and (cards.any_in or row.yes("thrown in")):
        said["meld"] = _with_dashes_as_zero(lineup, row)
    if row.yes("railroad"):
        said["no_tricks"] = pointless = [side for side in game.sides if not cards[side]]
        if len(pointless) != len(game.sides) - 1:
            raise row.refusal("railroad", "empty unless one side has all the card points")
    return said


def _value(lineup: Lineup, row: TypedRow, key: HandKey) -> object:
    column, seating = _COLUMNS[key], lineup.seating
    match key:
        case HandKey.MELD | HandKey.CARDS | HandKey.ADJUST:
            return row.each(column, len(seating.sides))
        case HandKey.PLAYER_MELD:
            return row.each(column, seating.players)
        case HandKey.SCORES:
            return _scores(row, len(seating.sides)) if row.yes("scores only") else None
        case HandKey.DEALER:
            return seat_in(lineup, row, column)
        case HandKey.BIDDER:
            return None if _all_pass(lineup, row) else seat_in(lineup, row, column)
        case HandKey.PASSED:
            return _all_pass(lineup, row) or row.yes(column) or None
        case HandKey.STUCK | HandKey.THROWN_IN | HandKey.NO_NINE:
            return row.yes(column) or None
        case HandKey.BID:
            return row.whole(column)
        case HandKey.TRUMP:
            return _SUITS.get(row.given(column).lower(), row.given(column) or None)
        case HandKey.NO_TRICKS:
            return sides_in(lineup, row, column) or None
        case HandKey.NINE | HandKey.CALLED:
            return side_in(lineup, row, column)
        case HandKey.MOON:
            return row.given(column).lower() or None
        case HandKey.AUCTION | HandKey.AUCTION_SO_FAR:
            return _calls(row, column)
        case HandKey.NOTE:
            return row.cells.get(column)
    assert_never(key)


def _with_dashes_as_zero(lineup: Lineup, row: TypedRow) -> list[int | None]:
    """Except for a bidder who threw in, whose meld is never counted."""
    bidder = seat_in(lineup, row, "bidder") if row.yes("thrown in") else None
    uncounted = None if bidder is None else lineup.seating.side_of(bidder)
    return [
        0 if row.cells.get(f"meld {side + 1}") in DASHES and side != uncounted else meld
        for side, meld in enumerate(row.each("meld", len(lineup.seating.sides)))
    ]


def _all_pass(lineup: Lineup, row: TypedRow) -> bool:
    bidder = row.cells.get("bidder", "").lower()
    return bidder in ALL_PASS and bidder not in map(name_key, lineup.names)


def _scores(row: TypedRow, sides: int) -> list[int | None]:
    """A row's scores take in its adjustment, which a hand keeps apart."""
    pairs = zip(row.each("score", sides), row.each("adjust", sides), strict=True)
    return [None if score is None else score - (adjust or 0) for score, adjust in pairs]


def _calls(row: TypedRow, column: str) -> list[int | None] | None:
    words = row.given(column).lower().split()
    if not all(re.fullmatch(r"pass|[0-9]{1,9}", word) for word in words):
        raise row.refusal(column, "bids and passes, such as “170 pass 385 pass”")
    return [None if word == "pass" else int(word) for word in words] or None
