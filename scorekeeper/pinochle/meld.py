"""Counts the meld in one player's cards, or adds up melds that are named."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from functools import cache
from typing import Literal, NamedTuple

from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rules import MeldKind, Rules, RunExtras

AROUNDS = {
    MeldKind.ACES: Rank.ACE,
    MeldKind.KINGS: Rank.KING,
    MeldKind.QUEENS: Rank.QUEEN,
    MeldKind.JACKS: Rank.JACK,
}
MELD_NAMES = {
    **{kind: kind.replace("_", " ") for kind in MeldKind},
    MeldKind.DIX: "nine of trump",
    **{kind: f"{kind} around" for kind in AROUNDS},
}
WORLD_NAME = "Around the World"
_MULTIPLES = ("", "double ", "triple ", "quadruple ")
_MARRIAGES = (MeldKind.ROYAL_MARRIAGE, MeldKind.MARRIAGE)


class ExtraMeld(StrEnum):
    """A meld that players name, but that has no row in the meld table."""

    WORLD = auto()
    SPARE = auto()


# A meld picked by name. A suit stands for its marriage, and a rank for a spare trump beside a run.
NamedMeld = Suit | MeldKind | Literal[ExtraMeld.WORLD] | Rank


class Meld(NamedTuple):
    kind: MeldKind | ExtraMeld
    name: str
    points: int
    cards: tuple[Card, ...]
    parts: tuple["Meld", ...] = ()  # what Around the World is the sum of


def sum_meld_points(melds: Iterable[Meld]) -> int:
    return sum(meld.points for meld in melds)


@cache
def list_meld_cards(kind: MeldKind, suit: Suit) -> tuple[Card, ...]:
    """Return the cards of one such meld; `suit` matters to runs, marriages and the nine."""
    if kind in AROUNDS:
        return tuple(Card(AROUNDS[kind], other) for other in Suit)
    if kind is MeldKind.PINOCHLE:
        return Card(Rank.QUEEN, Suit.SPADES), Card(Rank.JACK, Suit.DIAMONDS)
    if kind is MeldKind.DIX:
        return (Card(Rank.NINE, suit),)
    if kind is MeldKind.RUN:
        return tuple(Card(rank, suit) for rank in Rank if rank is not Rank.NINE)
    return Card(Rank.KING, suit), Card(Rank.QUEEN, suit)


def count_meld_copies(held: Cards, kind: MeldKind, suit: Suit) -> int:
    return min(held[card] for card in list_meld_cards(kind, suit))


def count_meld(rules: Rules, held: Cards, trump: Suit | None) -> list[Meld]:
    def find(kind: MeldKind, suit: Suit = Suit.SPADES) -> list[Meld]:
        return _build_meld(rules, kind, suit, count_meld_copies(held, kind, suit))

    melds = _choose_trump_melds(rules, held, trump) if trump else []
    melds += [meld for suit in Suit if suit != trump for meld in find(MeldKind.MARRIAGE, suit)]
    melds += [meld for kind in (*AROUNDS, MeldKind.PINOCHLE) for meld in find(kind)]
    melds += find(MeldKind.DIX, trump) if trump else []
    married = all(count_meld_copies(held, MeldKind.MARRIAGE, suit) for suit in Suit)
    return _group_around_the_world(melds) if married else melds


def list_nameable_melds(rules: Rules, *, with_trump: bool = True) -> Mapping[NamedMeld, int]:
    """Return the melds that can be named, with the maximum count of each."""
    left_out = _MARRIAGES if with_trump else (*_MARRIAGES, MeldKind.RUN, MeldKind.DIX)
    limits: dict[NamedMeld, int] = dict.fromkeys(Suit, rules.copies)
    limits.update((kind, rules.copies) for kind in rules.meld if kind not in left_out)
    limits[ExtraMeld.WORLD] = 1
    if with_trump and rules.run_extras is RunExtras.SPARE:
        limits.update((rank, rules.copies - 1) for rank in (Rank.KING, Rank.QUEEN))
    return limits


def count_named_melds(
    rules: Rules, named: Counter[NamedMeld], trump: Suit | None, max_cards: int | None = None
) -> list[Meld]:
    """Return named melds, counted as their cards would be in a hand of `max_cards`."""
    held, max_cards = _infer_cards(named, trump), max_cards or rules.count_max_cards()
    for card, count in held.items():
        if count > rules.copies:
            raise InputError(f"That needs more of the {card.name} than the deck has.", "cards")
    if held.total() > max_cards:
        message = f"Those melds need {held.total()} cards, and a hand holds {max_cards}."
        raise InputError(message, "cards")
    return count_meld(rules, held, trump)


def group_melds_by_value(rules: Rules) -> dict[int, list[str]]:
    """Return the names of the single melds, keyed by their value."""
    found: dict[int, list[str]] = {}
    for kind, row in sorted(rules.meld.items(), key=lambda item: item[1][0]):
        if row[0]:
            found.setdefault(row[0], []).append(MELD_NAMES[kind])
    return found


def _infer_cards(named: Counter[NamedMeld], trump: Suit | None) -> Cards:
    """Return the fewest cards for these melds. A marriage is in addition to any run or world."""
    married, shared = Cards(), Cards()
    for meld, count in named.items():
        if isinstance(meld, Suit):
            married += Cards(list_meld_cards(MeldKind.MARRIAGE, meld) * count)
        elif isinstance(meld, Rank):
            married += Cards([Card(meld, trump)] * count if trump else [])
        elif meld is ExtraMeld.WORLD:
            for suit in (s for s in Suit if s != trump or not named[MeldKind.RUN]):
                married += Cards(list_meld_cards(MeldKind.MARRIAGE, suit))
        elif meld is MeldKind.RUN:
            married += Cards(list_meld_cards(meld, trump) * count if trump else [])
        else:
            shared |= Cards(list_meld_cards(meld, trump or Suit.SPADES) * count)
    return married | shared


def _build_meld(rules: Rules, kind: MeldKind, suit: Suit, count: int) -> list[Meld]:
    points = rules.meld[kind][count - 1] if count and kind in rules.meld else 0
    if not points:
        return []
    where = f" in {suit.word}" if kind in (MeldKind.RUN, MeldKind.MARRIAGE) else ""
    name = f"{_MULTIPLES[count - 1]}{MELD_NAMES[kind]}{where}".capitalize()
    cards = tuple(card for card in list_meld_cards(kind, suit) for _ in range(count))
    return [Meld(kind, name, points, cards)]


def _choose_trump_melds(rules: Rules, held: Cards, trump: Suit) -> list[Meld]:
    """Return the best trump melds. House values can make marriages worth more than a run."""
    pair = list_meld_cards(MeldKind.MARRIAGE, trump)
    pairs = count_meld_copies(held, MeldKind.MARRIAGE, trump)
    spares = tuple(card for card in pair for _ in range(held[card] - 1))
    run_counts = range(count_meld_copies(held, MeldKind.RUN, trump), -1, -1)
    ways = (_build_trump_melds(rules, trump, runs, pairs - runs, spares) for runs in run_counts)
    return max(ways, key=sum_meld_points)


def _build_trump_melds(
    rules: Rules, trump: Suit, runs: int, pairs: int, spares: tuple[Card, ...]
) -> list[Meld]:
    """Return the runs, with either `pairs` of king and queen or the `spares` beside them."""
    melds = _build_meld(rules, MeldKind.RUN, trump, runs)
    if rules.run_extras is RunExtras.SPARE and runs == 1:
        if worth := rules.meld[MeldKind.ROYAL_MARRIAGE][0] * len(spares):
            melds.append(Meld(ExtraMeld.SPARE, "Spare trump king or queen", worth, spares))
        return melds
    pairs += runs if rules.run_extras is RunExtras.MARRIAGE else 0
    return melds + _build_meld(rules, MeldKind.ROYAL_MARRIAGE, trump, pairs)


def _group_around_the_world(melds: list[Meld]) -> list[Meld]:
    parts = tuple(m for m in melds if m.kind in (*_MARRIAGES, MeldKind.KINGS, MeldKind.QUEENS))
    cards = Cards()
    for part in parts:
        cards |= Cards(part.cards)
    ordered = tuple(sorted(cards.elements(), key=lambda card: (list(Suit).index(card.suit), card)))
    world = Meld(ExtraMeld.WORLD, WORLD_NAME, sum_meld_points(parts), ordered, parts)
    return [world, *(meld for meld in melds if meld not in parts)] if parts else melds
