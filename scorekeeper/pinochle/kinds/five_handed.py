"""Five-handed: everyone has a score of their own, and the bidder calls a partner for each hand."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.pinochle.game import Totals
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.kinds.base import ENDING_RULES, MissingFact
from scorekeeper.pinochle.kinds.bidding import BiddingGame
from scorekeeper.pinochle.result import (
    HandResult,
    LossReason,
    Outcome,
    SideScore,
    apply_adjustments,
)
from scorekeeper.pinochle.seating import Side, Team


class FiveHandedGame(BiddingGame):
    count_key = HandKey.BIDDER_CARDS
    extra_keys = frozenset((HandKey.BIDDER, HandKey.BID, HandKey.PARTNER, HandKey.BIDDER_CARDS))
    barred_keys = dict.fromkeys(
        (HandKey.CARDS, HandKey.NO_TRICKS), "only the bidder’s team counts its card points"
    )
    house_rules = ENDING_RULES | {
        *("meld", "run_extras", "min_bid", "bid_steps", "stuck_bid", "throw_in"),
        *("both_out", "bidder_must_go_out", "scale"),
    }

    def score_play(self, hand: Hand, totals: Totals) -> HandResult | None:
        team, bid, taken = self.find_bidding_team(hand), hand.bid, hand.bidder_cards
        if team is None or bid is None or (taken is None and not hand.thrown_in):
            return None
        if any(hand.meld[side] is None for side in self.list_melding_sides(hand)):
            return None
        melds = [meld for side in team.sides if (meld := hand.meld[side]) is not None]
        own = _score_share(sum(melds) if melds else None, taken)
        is_made, short_by = not hand.thrown_in and own.score >= bid, max(bid - own.score, 0)
        own = own if is_made else replace(own, score=-bid, is_set=True)
        rest = None if taken is None else self.rules.card_points - taken
        lines = (own if s in team.sides else _score_share(m, rest) for s, m in enumerate(hand.meld))
        outcome = Outcome.MADE if is_made else Outcome.SET
        return HandResult(outcome, apply_adjustments(lines, hand), short_by)

    def list_melding_sides(self, hand: Hand) -> list[Side]:
        excused = (hand.bidder, hand.partner) if hand.thrown_in else ()
        return [side for side in self.order_sides(hand) if side not in excused]

    def list_missing_contract(self, hand: Hand) -> Iterator[MissingFact]:
        yield from super().list_missing_contract(hand)
        if hand.partner is None:
            yield MissingFact(HandKey.PARTNER)

    def find_bidding_team(self, hand: Hand) -> Team | None:
        if hand.bidder is None or hand.partner is None:
            return None
        seats = tuple(dict.fromkeys((hand.bidder, hand.partner)))
        return Team(seats, sides=seats)


def _score_share(meld: int | None, cards: int | None) -> SideScore:
    """Return meld plus a team's card points, which are None if the hand was thrown in."""
    if cards == 0 and meld:
        return SideScore(0, meld, cards, loss=LossReason.NO_POINTS)
    return SideScore((meld or 0) + (cards or 0), meld, cards)
