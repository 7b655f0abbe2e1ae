"""Classic auction: the bidder plays alone, and settles with everyone in chips after each hand."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Totals
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.kinds.base import ENDING_RULES, MissingFact
from scorekeeper.pinochle.kinds.bidding import BiddingGame
from scorekeeper.pinochle.result import HandResult, Outcome, Row, SideScore, apply_adjustments
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Seat, Side

KITTY_BID = 350  # the kitty pays and collects from this bid up
_SITTING_OUT = {3: (), 4: (0,), 5: (0, 2)}  # by players: places to the dealer's left


class ClassicAuctionGame(BiddingGame):
    count_key = HandKey.BIDDER_CARDS
    extra_keys = frozenset(
        (HandKey.BIDDER, HandKey.BID, HandKey.BIDDER_MELD, HandKey.BIDDER_CARDS, HandKey.CONCEDED)
    )
    barred_keys = dict.fromkeys(
        (HandKey.MELD, HandKey.PLAYER_MELD, HandKey.CARDS, HandKey.NO_TRICKS),
        "only the bidder melds and counts card points",
    )
    house_rules = ENDING_RULES | {
        *("meld", "run_extras", "min_bid", "bid_steps", "counting"),
        *("units", "spades_double", "kitty"),
    }

    def score_play(self, hand: Hand, totals: Totals) -> HandResult | None:
        bid, is_made = hand.bid, self._is_made(hand)
        if hand.bidder is None or bid is None or is_made is None:
            return None
        stake = count_units(self.rules, bid) * self._count_multiple(hand, is_made=is_made)
        from_each = 0 if hand.unseen else stake
        from_kitty = stake if hand.unseen or (self.rules.kitty and bid >= KITTY_BID) else 0
        won = from_each * (len(self.game.seats) - 1) + from_kitty
        own = SideScore(won, hand.bidder_meld, hand.bidder_cards, is_set=not is_made)
        lines = (own if seat == hand.bidder else SideScore(-from_each) for seat in self.game.seats)
        short_by = max(bid - (own.meld or 0) - (own.cards or 0), 0)
        outcome = Outcome.MADE if is_made else Outcome.SET
        return HandResult(outcome, apply_adjustments(lines, hand), 0 if is_made else short_by)

    def _is_made(self, hand: Hand) -> bool | None:
        """Return whether the bid was made, or None while that is not known."""
        bid, meld, cards = hand.bid, hand.bidder_meld, hand.bidder_cards
        if hand.thrown_in:
            return False
        if hand.trump is None or bid is None:
            return None
        if hand.conceded or (meld or 0) >= bid:
            return True
        return None if meld is None or cards is None else meld + cards >= bid

    def _count_multiple(self, hand: Hand, *, is_made: bool) -> int:
        """Return how many times the units the bidder collects, or pays if it is negative."""
        if hand.thrown_in:
            return -1
        spades = 2 if self.rules.spades_double and hand.trump is Suit.SPADES else 1
        return spades if is_made else -2 * spades

    def list_missing_facts(self, row: Row) -> Iterator[MissingFact]:
        yield from self.list_missing_contract(row.hand)
        if row.hand.bidder_meld is None:
            yield MissingFact(HandKey.BIDDER_MELD)

    def explain_unused_key(self, key: HandKey) -> str | None:
        is_allowed = key is HandKey.UNSEEN and self.rules.kitty
        return None if is_allowed else super().explain_unused_key(key)

    def check_hand(self, hand: Hand) -> None:
        if hand.unseen and not (hand.thrown_in and hand.bid == self.rules.min_bid):
            message = f"The widow goes unseen only when a bid of {self.rules.min_bid} is thrown in."
            raise InputError(message, "unseen")

    def check_in_turn(self, row: Row, hand: Hand) -> None:
        dealer = replace(row, hand=hand).dealer
        is_new = (hand.bidder, dealer) != (row.hand.bidder, row.dealer)
        if is_new and hand.bidder is not None and not hand.scores.has_any:
            name = self.game.get_lineup(row.index).get_name
            if hand.bidder not in self.list_playing_seats(dealer):
                message = f"{name(hand.bidder)} sits out when {name(dealer)} deals, so cannot bid."
                raise InputError(message, "bidder")

    def list_playing_seats(self, dealer: Seat) -> list[Seat]:
        seating = self.game.seating
        out = [seating.get_seat_to_left(dealer, places) for places in _SITTING_OUT[seating.players]]
        return [seat for seat in seating.seats if seat not in out]

    def get_side_meld(self, hand: Hand, side: Side) -> int | None:
        return hand.bidder_meld if side == hand.bidder else None


def count_units(rules: Rules, bid: int) -> int:
    """Return the chips that a bid is worth. One below the table takes its first row."""
    reached = (units for lowest, units in reversed(rules.units) if bid >= lowest)
    return next(reached, rules.units[0][1])


def count_kitty(totals: Totals) -> int:
    return -sum(totals)
