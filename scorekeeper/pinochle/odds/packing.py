"""Cards packed into one integer, so that thousands of deals can be played in a moment.

Each kind of card has a field that holds its count. So `+` and `-` add and remove cards, and `&`
with a mask picks some out. Within a suit, a higher rank has a higher field.
"""

from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit

Packed = int
Mask = int
FIELD_BITS = 5
FIELD = (1 << FIELD_BITS) - 1  # more than any hand holds, so `packed % FIELD` counts its cards
_DECK = [Card(rank, suit) for suit in Suit for rank in reversed(Rank)]
PACKED = {card: 1 << FIELD_BITS * n for n, card in enumerate(_DECK)}


class CardInfo(NamedTuple):
    card: Card
    packed: Packed
    suit: Mask
    higher: Mask  # the cards of its suit that beat it


def pack_cards(cards: Iterable[Card]) -> Packed:
    return sum(PACKED[card] for card in cards)


def unpack_cards(packed: Packed) -> Cards:
    return +Cards({card: packed // one & FIELD for card, one in PACKED.items()})


def build_mask(ranks: Iterable[Rank] = Rank, suits: Iterable[Suit] = Suit) -> Mask:
    return FIELD * pack_cards(Card(rank, suit) for rank in ranks for suit in suits)


def _describe_card(card: Card) -> CardInfo:
    above = list(Rank)[: list(Rank).index(card.rank)]
    return CardInfo(
        card, PACKED[card], build_mask(suits=[card.suit]), build_mask(above, [card.suit])
    )


_INFO = [_describe_card(card) for card in _DECK]
_BY_BIT_LENGTH = [_INFO[0], *(info for info in _INFO for _ in range(FIELD_BITS))]


def find_highest(packed: Packed) -> CardInfo:
    """Return the highest of some cards of one suit."""
    return _BY_BIT_LENGTH[packed.bit_length()]


def find_lowest(packed: Packed) -> CardInfo:
    return _BY_BIT_LENGTH[(packed & -packed).bit_length()]


def find_first(packed: Packed, groups: Iterable[Mask]) -> CardInfo:
    """Return a card from the first of these groups that has any. The groups hold every card."""
    for group in groups:
        if found := packed & group:
            break
    return _BY_BIT_LENGTH[found.bit_length()]
