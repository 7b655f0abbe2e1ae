"""Turns the corners that the model found into cards. Both editions run this."""

import cmath
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from typing import NamedTuple

from scorekeeper.pinochle.cards import Card, Rank, Suit

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")  # in the model's order
LEAST_CHANCE = 0.5
SURE_CHANCE = 0.9
SAME_SPOT = 0.3  # of an index's height

# From a card's top left index to its others, in index heights.
ACROSS, DOWN = 3.1, 4.1j
DISTANCES = (0.35, 1.75)  # times the usual, from jumbo indexes to small ones
MAX_SLANT = math.radians(24)
MAX_TWIST = math.radians(32)
MAX_GROWTH = 1.6


class Corner(NamedTuple):
    """An index: a rank with its suit under it. Points in the photo are complex numbers."""

    middle: complex
    down: complex  # from the top of the rank to the bottom of the suit
    is_right: bool
    rank: str
    suit: Suit
    chance: float  # that it is an index, and this card's


class CardRead(NamedTuple):
    card: Card
    is_sure: bool


def find_cards(rows: Iterable[Sequence[float]]) -> list[CardRead]:
    """Return each card from 9 to ace once, however many of its corners show."""
    corners = _drop_repeats(_drop_unlikely([parse_corner(row) for row in rows]))
    best = (max(group, key=lambda corner: corner.chance) for group in _group_by_card(corners))
    return [
        CardRead(Card(Rank(corner.rank), corner.suit), corner.chance >= SURE_CHANCE)
        for corner in sorted(best, key=lambda corner: corner.middle.real)
        if corner.rank in list(Rank)
    ]


def parse_corner(row: Sequence[float]) -> Corner:
    x, y, height, angle, is_index, is_right, *chances = row
    rank_chance, rank = max(zip(chances[: len(RANKS)], RANKS, strict=True))
    suit_chance, suit = max(zip(chances[len(RANKS) :], Suit, strict=True))
    chance = is_index * rank_chance * suit_chance
    return Corner(complex(x, y), cmath.rect(height, angle), is_right > 0.5, rank, suit, chance)


def _drop_unlikely(corners: Sequence[Corner]) -> list[Corner]:
    """Return the likely corners. A deck's are all one size, so the rest are pips and pictures."""
    likely = [corner for corner in corners if corner.chance >= LEAST_CHANCE]
    heights = sorted(abs(corner.down) for corner in likely if corner.chance >= SURE_CHANCE)
    if not heights:
        return likely
    usual = heights[len(heights) // 2]
    return [corner for corner in likely if 1 / MAX_GROWTH < abs(corner.down) / usual < MAX_GROWTH]


def _drop_repeats(corners: Iterable[Corner]) -> list[Corner]:
    kept: list[Corner] = []
    for corner in sorted(corners, key=lambda corner: -corner.chance):
        if not any(_is_same_spot(corner, other) for other in kept):
            kept.append(corner)
    return kept


def _is_same_spot(one: Corner, other: Corner) -> bool:
    offset = _measure_offset(other, one)
    return abs(offset.real) < SAME_SPOT and abs(offset.imag) < 2 * SAME_SPOT


def _group_by_card(corners: Sequence[Corner]) -> set[frozenset[Corner]]:
    """Join corners while every two in a group fit one card. Those with least choice go first."""
    fitting = [pair for pair in combinations(corners, 2) if _measure_misfit(*pair) < 1]
    choices = Counter(corner for pair in fitting for corner in pair)
    fitting.sort(key=lambda pair: (min(choices[each] for each in pair), _measure_misfit(*pair)))
    groups = {corner: frozenset([corner]) for corner in corners}
    for one, other in fitting:
        if all(_measure_misfit(*pair) < 1 for pair in product(groups[one], groups[other])):
            joined = groups[one] | groups[other]
            groups |= dict.fromkeys(joined, joined)
    return set(groups.values())


def _measure_misfit(one: Corner, other: Corner) -> float:
    """Return how far two corners are from being those of one card. Under 1, they could be."""
    if one is other or (one.rank, one.suit) != (other.rank, other.suit):
        return math.inf
    turn = other.down / one.down
    is_opposite, differs_in_side = turn.real < 0, one.is_right != other.is_right
    across = -ACROSS if one.is_right else ACROSS
    if is_opposite:
        # The left corner is by far the likeliest, so it is tried whatever side was read.
        expected = [ACROSS + DOWN, DOWN if differs_in_side else across + DOWN]
    elif differs_in_side:
        expected = [across]
    else:
        return math.inf
    offset = (
        _measure_offset(one, other) + _measure_offset(other, one) * (1 if is_opposite else -1)
    ) / 2
    ratios = [offset / place for place in expected]
    slants = [
        abs(cmath.phase(ratio)) for ratio in ratios if DISTANCES[0] < abs(ratio) < DISTANCES[1]
    ]
    return max(
        min(slants, default=math.inf) / MAX_SLANT,
        abs(cmath.phase(-turn if is_opposite else turn)) / MAX_TWIST,
        abs(math.log(abs(turn), MAX_GROWTH)),
    )


def _measure_offset(start: Corner, end: Corner) -> complex:
    """Return where `end` is, in heights of `start` and with `start` upright."""
    return (end.middle - start.middle) / start.down * 1j
