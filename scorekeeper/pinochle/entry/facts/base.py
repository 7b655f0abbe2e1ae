"""What every fact can do: be read, be applied, and be compared."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Seat, Seating, Side
from scorekeeper.pinochle.validation.values import added_up

Value = TypeVar("Value")


class Word(StrEnum):
    """Answers that are not numbers."""

    PASS = auto()
    MOON = auto()
    NONE = auto()
    YES = auto()


class Answerable(Protocol):
    def answer_so_far(self, game: Game, row: Row) -> str: ...


@dataclass(frozen=True)
class BaseFact(ABC, Generic[Value]):
    name: ClassVar[str]
    key: ClassVar[HandKey]  # the fact can be asked wherever a hand can have this

    @classmethod
    def every(cls, seating: Seating) -> list[Self]:
        return [cls()]

    def __str__(self) -> str:
        return self.name

    @abstractmethod
    def read(self, typed: str) -> Value:
        """The value that a tap or some typing stands for. The hand as a whole is checked later."""

    @abstractmethod
    def said(self, game: Game, row: Row) -> Value | None:
        """The value that the hand has, if any."""

    @abstractmethod
    def applied(self, game: Game, row: Row, value: Value) -> Hand:
        """The hand with this value, less whatever contradicts it."""

    def overwrites(self, game: Game, row: Row) -> Sequence[Answerable]:
        """Other facts that an answer may wipe out. A phone must have seen those first."""
        return ()

    def spell(self, value: Value) -> str:
        """One spelling for each value, so that 20+50 and 70 agree."""
        return str(value)

    def spelled(self, typed: str) -> str:
        return self.spell(self.read(typed))

    def answer_so_far(self, game: Game, row: Row) -> str:
        value = self.said(game, row)
        return "" if value is None else self.spell(value)

    def hand_with(self, game: Game, row: Row, typed: str) -> Hand:
        return self.applied(game, row, self.read(typed))

    def number(self, typed: str) -> int:
        return added_up(typed, self.name)

    def number_or(self, word: Word, typed: str) -> int | Word:
        return word if typed == word else self.number(typed)


@dataclass(frozen=True)
class SideFact(BaseFact[Value]):
    side: Side

    @classmethod
    def every(cls, seating: Seating) -> list[Self]:
        return [cls(side) for side in seating.sides]

    def __str__(self) -> str:
        return f"{self.name}.{self.side}"


@dataclass(frozen=True)
class SeatFact(BaseFact[Value]):
    seat: Seat

    @classmethod
    def every(cls, seating: Seating) -> list[Self]:
        return [cls(seat) for seat in seating.seats]

    def __str__(self) -> str:
        return f"{self.name}.{self.seat}"
