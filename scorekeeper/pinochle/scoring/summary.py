"""The figures that one game adds to the statistics, by seat and side rather than by name."""

from typing import TypedDict

from ..game import Game
from ..hand import entry
from .sheet import Sheet


class Tally(TypedDict):
    totals: list[int]
    winner: int | None
    railroad: bool
    comeback: int  # the furthest the winner was behind
    bids: list[tuple[int, int, bool]]  # seat, bid (0 for the moon), made
    melds: list[list[int]]  # by side, one for each hand in which it was counted


def tally(game: Game, sheet: Sheet) -> Tally:
    rows = [row for row in sheet.rows if row.result]
    winner = sheet.now.winner
    behind = [max(r.before.totals) - r.before.totals[winner] for r in rows if winner is not None]
    return {
        "totals": list(sheet.now.totals),
        "winner": winner,
        "railroad": sheet.now.ended_by == "railroad",
        "comeback": max(behind, default=0),
        "bids": [
            (row.hand.bidder, 0 if row.hand.moon else row.hand.bid or 0, row.outcome == "made")
            for row in rows
            if row.hand.bidder is not None
        ],
        "melds": [
            [meld for row in rows if (meld := entry(row.hand.meld, side)) is not None]
            for side in game.sides
        ],
    }
