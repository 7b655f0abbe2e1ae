"""Everything in which one table's pinochle differs from another's, as one value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import gcd
from typing import Any

from .cards import RANKS, SUITS

COUNTINGS: Mapping[str, Mapping[str, int]] = {
    "ten-five": {"A": 10, "10": 10, "K": 5, "Q": 5},
    "tens": {"A": 10, "10": 10, "K": 10},
    "eleven-four": {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2},
}

# What one, two, … of each meld are worth.
SINGLE_DECK_MELD: Mapping[str, tuple[int, ...]] = {
    "run": (150, 1500),
    "royal_marriage": (40, 80),
    "marriage": (20, 40),
    "dix": (10, 20),
    "pinochle": (40, 300),
    "aces": (100, 1000),
    "kings": (80, 800),
    "queens": (60, 600),
    "jacks": (40, 400),
}


@dataclass(frozen=True)
class Rules:
    """Games store every field, so a new field needs a default that scores old games as before."""

    key: str
    name: str
    summary: str
    house: Mapping[str, Any] = field(default_factory=dict)  # the overrides that led here

    deals: tuple[tuple[int, int], ...] = ((4, 12),)  # (players, cards dealt to each)
    widow: int = 0
    copies: int = 2
    ranks: tuple[str, ...] = tuple(RANKS)
    counting: str = "tens"
    scale: int = 10
    last_trick: int = 10

    meld: Mapping[str, tuple[int, ...]] = field(default_factory=lambda: SINGLE_DECK_MELD)
    run_extras: str = "none"
    save_meld: str = "always"
    min_meld: int = 0
    min_cards: int = 0

    bid_steps: tuple[tuple[int, int], ...] = ()  # (above this bid, by this step); none: no bidding
    min_bid: int = 0
    stuck_bid: int | None = None
    one_round: bool = False  # Firehouse's auction of playing bids and meld bids
    three_aces_bid: bool = False
    throw_in: bool = False
    moon: int | None = None
    nine: int = 0  # for the turned or exchanged nine

    railroad: bool = False
    hands: int | None = None
    target: int | None = None
    both_out: str = "bidder"
    bidder_must_go_out: bool = False

    @property
    def title(self) -> str:
        return f"{self.name} with house rules" if self.house else self.name

    @property
    def bidding(self) -> bool:
        return bool(self.bid_steps)

    @property
    def ends_at_once(self) -> bool:
        """With no bid to play out, reaching the target ends the game in mid-hand."""
        return not self.bidding and self.target is not None

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(players for players, _ in self.deals)

    def most_cards(self, players: int | None = None) -> int:
        """The most that one player can hold, at this table or at any."""
        return self.widow + max(cards for n, cards in self.deals if players in (n, None))

    @cached_property
    def counters(self) -> Mapping[str, int]:
        return {rank: n * self.scale // 10 for rank, n in COUNTINGS[self.counting].items()}

    @cached_property
    def card_points(self) -> int:
        return sum(self.counters.values()) * len(SUITS) * self.copies + self.last_trick

    @cached_property
    def card_step(self) -> int:
        return gcd(self.last_trick, *self.counters.values())

    @cached_property
    def meld_step(self) -> int:
        return gcd(*(value for row in self.meld.values() for value in row))

    def bid_step(self, bid: int) -> int:
        return next(step for above, step in reversed(self.bid_steps) if bid > above)

    def bids(self, count: int, above: int = 0) -> list[int]:
        """The lowest legal bids over `above`."""
        found: list[int] = []
        bid = max(self.min_bid, above + 1)
        while len(found) < count:
            if bid % self.bid_step(bid) == 0:
                found.append(bid)
            bid += 1
        return found
