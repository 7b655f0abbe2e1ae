"""Who needs how many card points, and what a number would mean as it is keyed in."""

from typing import NamedTuple

from scorekeeper.pinochle import auction, needs
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.answers import apply_answer
from scorekeeper.pinochle.entry.drafts import decode_draft
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Outcome, Row, apply_meld_minimum
from scorekeeper.pinochle.rules import SaveMeld
from scorekeeper.pinochle.seating import Side
from scorekeeper.pinochle.sheet import score_row
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.results import describe_hand_result
from scorekeeper.screens.text import FEW_SIDES, conjugate_for, format_signed, join_sentences


class PointsNeeded(NamedTuple):
    """A sentence in parts, so that its figure can be read from the far chair."""

    who: str
    points: int
    what_for: str


def build_points_needed(game: Game, row: Row) -> PointsNeeded | None:
    """Return what the bidders need, or None if the bid is safe or out of reach."""
    kind = get_kind(game)
    needed, bidders = kind.count_points_to_make(row.hand), kind.find_bidding_team(row.hand)
    if not needed or bidders is None or needs.is_bid_out_of_reach(game, row):
        return None
    name = game.get_lineup(row.index).format_team_name(bidders)
    what_for = join_sentences("to make it.", _warn_of_low_meld(game, row, bidders.sides[0]))
    return PointsNeeded(f"{name} {conjugate_for(len(bidders.seats), 'need')}", needed, what_for)


def list_forecast_lines(game: Game, row: Row) -> list[str]:
    bid = "" if build_points_needed(game, row) else describe_bid_outlook(game, row)
    return [line for line in (bid, *get_words(game.rules).forecast_win(game, row)) if line]


def _warn_of_low_meld(game: Game, row: Row, side: Side) -> str:
    meld = row.hand.meld[side] or 0
    is_lost = apply_meld_minimum(game.rules, meld) < meld
    return f"Meld under {game.rules.min_meld} does not count." if is_lost else ""


def describe_bid_outlook(game: Game, row: Row) -> str:
    rules, kind = game.rules, get_kind(game)
    needed, bidders = kind.count_points_to_make(row.hand), kind.find_bidding_team(row.hand)
    if needed is None or bidders is None:
        return ""
    if parts := build_points_needed(game, row):
        return " ".join(map(str, parts))
    name, size = game.get_lineup(row.index).format_team_name(bidders), len(bidders.seats)
    if needed == 0 and rules.save_meld is SaveMeld.TRICK:
        return f"The meld covers the bid: {name} {conjugate_for(size, 'need')} only one trick."
    if needed == 0:
        return f"The bid is safe: {name} {conjugate_for(size, 'have')} it in meld."
    exception = ", except by a railroad (every trick)" if rules.railroad else ""
    warning = _warn_of_low_meld(game, row, bidders.sides[0])
    return join_sentences(f"Can’t make it{exception}: {name} would need {needed}.", warning)


def preview_answer(
    record: GameRecord, hand_id: int | None, name: str, typed: str, draft: str
) -> str:
    """Describe what `typed` would do. Blank if it is invalid, as it may be only half typed."""
    game, row = record.game, record.find_row(hand_id)
    if row is None:
        return ""
    try:
        fact, row = facts.parse_fact(game, name), decode_draft(record, row, draft).row
        after = score_row(game, row.index, apply_answer(game, row, fact, typed), row.before)
    except InputError:
        return ""
    value = fact.normalize(typed)
    added_up = f"That is {value}." if "+" in typed else None
    return join_sentences(added_up, _describe_effect(game, after, fact, value))


def _describe_effect(game: Game, after: Row, fact: facts.Fact, value: str) -> str:
    side_name = game.get_lineup(after.index).format_side_name
    match fact:
        case facts.Bid() | facts.AuctionCall() if game.rules.has_one_bid_each and value.isdecimal():
            meld = auction.decode_meld_bid(game.rules, int(value))
            return (
                "A playing bid: asks for trump." if meld is None else f"A meld bid: shows {meld}."
            )
        case facts.SideMeld():
            return _describe_meld_effect(game, after, fact.side)
        case facts.BidderMeld():
            return _describe_meld_effect(game, after, after.hand.bidder or 0)
        case facts.PlayerMeld():
            return _describe_meld_effect(game, after, game.seating.get_side(fact.seat))
        case facts.CardPoints() | facts.BidderCards():
            asked = fact.side if isinstance(fact, facts.CardPoints) else None
            others = (
                f"{side_name(side)}: {points}."
                for side, points in enumerate(after.hand.cards)
                if side != asked and points is not None and len(game.sides) <= FEW_SIDES
            )
            made = "The bid is made." if after.outcome is Outcome.MADE else None
            missed = (
                f"{describe_hand_result(game, after)}." if after.outcome is Outcome.SET else None
            )
            return join_sentences(made, missed, *others)
        case facts.HandScore() if (score := after.hand.scores[fact.side]) is not None:
            total = after.before.totals[fact.side] + score
            return f"That brings the total to {format_signed(total)}."
    return ""


def _describe_meld_effect(game: Game, after: Row, side: Side) -> str:
    if not needs.is_bidding_side(game, after, side):
        return _warn_of_low_meld(game, after, side)
    need = build_points_needed(game, after)
    return f"Leaves {need.points} {need.what_for}" if need else describe_bid_outlook(game, after)
