"""What a number would mean, read back while it is being keyed in."""

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.answers import answer
from scorekeeper.pinochle.entry.drafts import decode_draft
from scorekeeper.pinochle.entry.facts import Fact
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.result import Outcome, Row
from scorekeeper.pinochle.scoring import needs
from scorekeeper.pinochle.scoring.sheet import play
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.game import forecast
from scorekeeper.screens.results import verdict
from scorekeeper.screens.words import sentences, signed


def meaning(record: Record, hand_id: int | None, name: str, typed: str, draft: str) -> str:
    """Empty for what is no answer, since it may be only the first digits of one."""
    game, row = record.game, record.row_of(hand_id)
    if row is None:
        return ""
    try:
        fact, row = facts.read_fact(game, name), decode_draft(record, row, draft).row
        after = play(game, row.index, answer(game, row, fact, typed), row.before)
    except Refused:
        return ""
    value = fact.spelled(typed)
    added_up = f"That is {value}." if "+" in typed else None
    return sentences(added_up, _of(game, after, fact, value))


def _of(game: Game, after: Row, fact: Fact, value: str) -> str:
    side_name = game.lineup(after.index).side_name
    match fact:
        case facts.Bid() | facts.Call() if game.rules.one_round and value.isdecimal():
            meld = auction.meld_shown(game.rules, int(value))
            return "Asks to name trump." if meld is None else f"Shows {meld} meld."
        case facts.Meld():
            return _of_meld(game, after, fact.side)
        case facts.Share():
            return _of_meld(game, after, game.seating.side_of(fact.seat))
        case facts.CardPoints():
            others = (
                f"{side_name(side)}: {points}."
                for side, points in enumerate(after.hand.cards)
                if side != fact.side and points is not None
            )
            said = {Outcome.MADE: "The bid is made.", Outcome.SET: f"{verdict(after)}."}
            return sentences(said.get(after.outcome), *others)
        case facts.Score() if (score := after.hand.scores[fact.side]) is not None:
            return f"That brings the total to {signed(after.before.totals[fact.side] + score)}."
    return ""


def _of_meld(game: Game, after: Row, side: Side) -> str:
    if not needs.is_bidding_side(game, after, side):
        return forecast.low_meld(game, after, side)
    need = forecast.need(game, after)
    return f"Leaves {need.points} {need.what_for}" if need else forecast.to_make(game, after)
