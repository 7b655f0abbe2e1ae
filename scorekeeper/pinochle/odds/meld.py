"""Counts the meld in packed cards quickly, by remembering what each part of a hand is worth."""

from collections.abc import Callable
from functools import partial

from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.meld import AROUNDS, count_meld, list_meld_cards, sum_meld_points
from scorekeeper.pinochle.odds.packing import (
    FIELD,
    PACKED,
    Mask,
    Packed,
    build_mask,
    pack_cards,
    unpack_cards,
)
from scorekeeper.pinochle.rules import MeldKind, Rules


class _PointsCache(dict[Packed, int]):
    def __init__(self, count_points: Callable[[Packed], int]) -> None:
        self._count_points = count_points

    def __missing__(self, cards: Packed) -> int:
        self[cards] = points = self._count_points(cards)
        return points


class MeldCounter:
    """A hand's meld is that of its trumps, plus each other marriage, around and pinochle."""

    def __init__(self, rules: Rules, trump: Suit) -> None:
        def count_trump_meld(cards: Packed) -> int:
            return sum_meld_points(count_meld(rules, unpack_cards(cards), trump))

        self._parts: list[tuple[Mask, _PointsCache]] = []
        self._parts.append((build_mask(suits=[trump]), _PointsCache(count_trump_meld)))
        melds = [(MeldKind.MARRIAGE, suit) for suit in Suit if suit is not trump]
        for kind, suit in (*melds, *((kind, trump) for kind in (*AROUNDS, MeldKind.PINOCHLE))):
            cards = list_meld_cards(kind, suit)
            count = partial(_count_copies, [PACKED[card] for card in cards], (0, *rules.meld[kind]))
            self._parts.append((FIELD * pack_cards(cards), _PointsCache(count)))
        self._parts_by_card = {
            card: [(mask, points) for mask, points in self._parts if card & mask]
            for card in PACKED.values()
        }

    def count(self, hand: Packed) -> int:
        return sum([points[hand & mask] for mask, points in self._parts])

    def count_loss(self, hand: Packed, card: Packed) -> int:
        """Return how much meld a hand loses without one of its cards."""
        loss = 0
        for mask, points in self._parts_by_card[card]:
            loss += points[hand & mask] - points[hand - card & mask]
        return loss


def _count_copies(meld: list[Packed], values: tuple[int, ...], cards: Packed) -> int:
    return values[min(cards // card & FIELD for card in meld)]
