"""Suits, ranks and cards."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    CLUBS = "C"
    DIAMONDS = "D"

    @property
    def word(self) -> str:
        return self.name.lower()


class Rank(StrEnum):
    """A card's rank, from the highest down."""

    ACE = "A"
    TEN = "10"
    KING = "K"
    QUEEN = "Q"
    JACK = "J"
    NINE = "9"

    @property
    def word(self) -> str:
        return self.name.lower()


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def name(self) -> str:
        return f"{self.rank.word} of {self.suit.word}"


Cards = Counter[Card]
