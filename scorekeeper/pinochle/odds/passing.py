"""The cards that the bidder and partner pass to each other."""

from scorekeeper.pinochle.cards import Rank, Suit
from scorekeeper.pinochle.meld import list_meld_cards
from scorekeeper.pinochle.odds.meld import MeldCounter
from scorekeeper.pinochle.odds.packing import (
    FIELD,
    PACKED,
    Packed,
    build_mask,
    find_first,
    find_highest,
    pack_cards,
)
from scorekeeper.pinochle.rules import MeldKind, Rules

_PASSED_BACK = (build_mask([Rank.TEN, Rank.KING]), build_mask([Rank.QUEEN, Rank.JACK, Rank.NINE]))
# The most meld that is broken to keep an ace or a trump, as a share of the card points.
WINNER_WORTH = 0.4


class CardPasser:
    def __init__(self, rules: Rules, trump: Suit, meld: MeldCounter) -> None:
        self._count, self._meld = rules.pass_cards, meld
        self._winner_worth = WINNER_WORTH * rules.card_points
        self._trumps, self._aces = build_mask(suits=[trump]), build_mask([Rank.ACE])
        self._side_suits = [build_mask(suits=[suit]) for suit in Suit if suit is not trump]
        pinochle = list_meld_cards(MeldKind.PINOCHLE, trump)
        legs = FIELD * pack_cards(pinochle) if trump in (card.suit for card in pinochle) else 0
        spare = (Rank.TEN, Rank.NINE, Rank.JACK, Rank.KING, Rank.QUEEN)  # the likeliest meld last
        self._wanted = [self._trumps, legs, self._aces, *(build_mask([rank]) for rank in spare)]

    def exchange(self, bidder: Packed, partner: Packed) -> tuple[Packed, Packed]:
        """Return the two hands after passing."""
        for _ in range(self._count):
            card = find_first(partner, self._wanted).packed
            bidder, partner = bidder + card, partner - card
        back = self._choose_cards_back(bidder) if self._count else 0
        return bidder - back, partner + back

    def _choose_cards_back(self, hand: Packed) -> Packed:
        """Return side cards that are in no meld, counters first and short suits first."""
        kept, left = hand, self._count
        suits = sorted(self._side_suits, key=lambda suit: (hand & suit) % FIELD)
        for ranks in _PASSED_BACK:
            for suit in suits:
                untried = kept & suit & ranks
                while untried and left:
                    untried -= (card := find_highest(untried).packed)
                    if not self._meld.count_loss(kept, card):
                        kept, left = kept - card, left - 1
        for _ in range(left):
            kept -= self._choose_cheapest_card(kept)
        return hand - kept

    def _choose_cheapest_card(self, hand: Packed) -> Packed:
        """Return the card that breaks the least meld. An ace or a trump goes to save a big one."""
        winners = self._trumps | self._aces

        def compute_cost(card: Packed) -> tuple[float, int]:
            worth = self._winner_worth if card & winners else 0
            return self._meld.count_loss(hand, card) + worth, card & self._trumps

        return min((card for card in PACKED.values() if hand & card * FIELD), key=compute_cost)
