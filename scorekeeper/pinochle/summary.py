"""What one game adds to the statistics."""

from itertools import groupby
from typing import NamedTuple

from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Ending, Outcome, Row
from scorekeeper.pinochle.seating import Lineup, Seat
from scorekeeper.pinochle.sheet import Sheet


class BidTaken(NamedTuple):
    seat: Seat
    points: int  # 0 for the moon
    made: bool
    partner: Seat  # the one called for this hand, or else the bidder's own seat


class LineupSpan(NamedTuple):
    """Hands played with the same people in the same seats."""

    lineup: Lineup
    bids: list[BidTaken]
    melds: list[list[int | None]]  # by side and then by hand; None where it was not counted


class GameSummary(NamedTuple):
    lineup: Lineup  # whose result it is
    totals: Totals
    ending: Ending | None
    comeback: int  # the furthest the winner was behind, unless the game was awarded
    spans: list[LineupSpan]


def summarize_game(game: Game, sheet: Sheet) -> GameSummary:
    counted, winner = [row for row in sheet.rows if row.result], sheet.now.winner
    befores = [row.before.totals for row in counted]
    behind = [] if winner is None else [max(totals) - totals[winner] for totals in befores]
    spans = groupby(counted, lambda row: game.get_lineup(row.index))
    comeback = max(behind, default=0) if game.awarded is None else 0
    summaries = [_summarize_span(game, lineup, list(rows)) for lineup, rows in spans]
    return GameSummary(sheet.lineup, sheet.now.totals, sheet.now.ending, comeback, summaries)


def _summarize_span(game: Game, lineup: Lineup, rows: list[Row]) -> LineupSpan:
    bids, kind = [], get_kind(game)
    for row in rows:
        if (hand := row.hand).bidder is not None and row.outcome is not Outcome.PLAYED:
            points, is_made = 0 if hand.moon else hand.bid or 0, row.outcome is Outcome.MADE
            partner = hand.bidder if hand.partner is None else hand.partner
            bids.append(BidTaken(hand.bidder, points, is_made, partner))
    melds = [[kind.get_side_meld(row.hand, side) for row in rows] for side in game.sides]
    return LineupSpan(lineup, bids, melds)
