"""Plays out a deal's tricks with a plain strategy. The bidder has seat 0, and leads.

For speed it has its own test of who wins a trick. A property test holds that equal to `tricks`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.pinochle.cards import Rank, Suit
from scorekeeper.pinochle.odds.packing import (
    FIELD,
    PACKED,
    CardInfo,
    Mask,
    Packed,
    build_mask,
    find_first,
    find_highest,
    find_lowest,
)
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Seat

BIDDER = 0
_FOLLOWERS = [[(leader + n) % 4 for n in (1, 2, 3)] for leader in range(4)]
_LOW_CARDS = build_mask([Rank.QUEEN, Rank.JACK, Rank.NINE])
_LOWEST_FIRST = [build_mask([rank]) for rank in reversed(Rank)]


class PlayResult(NamedTuple):
    points: list[int]  # by side, the bidder's first
    tricks: list[int]


class TrickPlayer:
    """Plays all four seats. Each choice uses only that seat's cards and what has been played."""

    def __init__(self, rules: Rules, trump: Suit) -> None:
        self._last_trick, self._trumps = rules.last_trick, build_mask(suits=[trump])
        self._points = {one: rules.counters.get(card.rank, 0) for card, one in PACKED.items()}
        self._side_suits = [build_mask(suits=[suit]) for suit in Suit if suit is not trump]
        spare_counters = [build_mask([rank]) for rank in rules.counters if rank is not Rank.ACE]
        self._counters_first = [*spare_counters, *_LOWEST_FIRST]
        self._unplayed: Packed = 0
        self._may_hold: list[Mask] = []  # for each seat, as far as its play has shown

    def play_deal(self, dealt: Sequence[Packed]) -> PlayResult:
        hands, trumps, card_points = list(dealt), self._trumps, self._points
        self._unplayed, self._may_hold = sum(hands), [-1] * 4
        points, tricks, winner, may_hold = [0, 0], [0, 0], BIDDER, self._may_hold
        while hand := hands[leader := winner]:
            _, card, suit, above_lead = self.choose_lead(leader, hand)
            hands[leader] -= card
            self._unplayed -= card
            value, beating = card_points[card], above_lead  # of its suit, the cards that would win
            is_trumped = False
            for seat in _FOLLOWERS[leader]:
                hand = hands[seat]
                if legal := hand & above_lead:
                    pass
                elif legal := hand & suit:
                    may_hold[seat] &= ~above_lead
                elif legal := hand & trumps:
                    may_hold[seat] &= ~suit
                    beating = beating if is_trumped else trumps
                    legal, is_trumped = legal & beating or legal, True
                else:
                    may_hold[seat] &= ~(suit | trumps)
                    legal = hand
                _, card, _, higher = self.choose_follow(
                    seat, hand, legal, leader, winner, beating, suit
                )
                hands[seat] -= card
                self._unplayed -= card
                value += card_points[card]
                if card & beating:
                    winner, beating = seat, higher
            points[winner % 2] += value
            tricks[winner % 2] += 1
        points[winner % 2] += self._last_trick
        return PlayResult(points, tricks)

    def choose_lead(self, seat: Seat, hand: Packed) -> CardInfo:
        trumps, hidden = self._trumps, self._unplayed - hand
        left, right = hidden & self._may_hold[seat - 3], hidden & self._may_hold[seat - 1]
        threats, own_trumps = left | right, hand & trumps
        is_strong = (
            seat == BIDDER and own_trumps and 2 * (own_trumps % FIELD) >= (hidden & trumps) % FIELD
        )
        draws_trumps = is_strong and threats & trumps
        if draws_trumps and not (top := find_highest(own_trumps)).higher & threats:
            return top
        longest = longest_length = 0
        for suit in self._side_suits:
            if cards := hand & suit:
                top = find_highest(cards)
                if not top.higher & threats:
                    may_be_trumped = (left & trumps and not left & suit) or (
                        right & trumps and not right & suit
                    )
                    if not may_be_trumped:
                        return top
                if (length := cards % FIELD) > longest_length:
                    longest, longest_length = cards, length
        if draws_trumps:  # force out the high ones
            low = own_trumps & _LOW_CARDS
            return find_highest(low) if low else find_lowest(own_trumps)
        if not longest and not (top := find_highest(own_trumps)).higher & threats:
            return top
        return find_lowest(longest or own_trumps)

    def choose_follow(
        self,
        seat: Seat,
        hand: Packed,
        legal: Packed,
        leader: Seat,
        winner: Seat,
        beating: Mask,
        suit: Mask,
    ) -> CardInfo:
        """Win as cheaply as possible, or give a counter to a trick that partner is sure of."""
        if winning := legal & beating:
            return find_lowest(winning)
        if winner == seat ^ 2:
            following = (seat + 1) % 4
            if following == leader:
                return find_first(legal, self._counters_first)
            theirs = self._unplayed - hand & self._may_hold[following]
            if not (
                theirs & beating
                or (theirs & self._trumps and not theirs & suit and not beating & self._trumps)
            ):
                return find_first(legal, self._counters_first)
        return find_first(legal, _LOWEST_FIRST)
