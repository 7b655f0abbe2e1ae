"""What the table said about one hand. None means not said yet; it is never zero."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

Numbers = tuple[int | None, ...]


@dataclass(frozen=True)
class Hand:
    dealer: int | None = None  # only where the deal went out of turn
    passed: bool = False
    bidder: int | None = None
    bid: int | None = None
    moon: str | None = None  # announced, then made or failed
    auction: Numbers = ()  # by seat; None is a pass
    auction_so_far: Numbers = ()  # in speaking order, until all have spoken
    trump: str | None = None
    nine: int | None = None
    meld: Numbers = ()
    player_meld: Numbers = ()
    thrown_in: bool = False
    cards: Numbers = ()
    no_tricks: tuple[int, ...] = ()
    called: int | None = None
    adjust: tuple[int, ...] = ()
    note: str = ""

    def as_json(self) -> dict[str, Any]:
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in vars(self).items()
            if value or type(value) is int
        }

    @classmethod
    def from_trusted(cls, stored: Mapping[str, Any]) -> "Hand":
        """The reverse of `as_json`. Anything from outside goes through `check.read_hand`."""
        facts: dict[str, Any] = {k: tuple(v) if type(v) is list else v for k, v in stored.items()}
        return cls(**facts)


KEYS = tuple(field.name for field in fields(Hand))


def entry(numbers: Numbers, at: int) -> int | None:
    return numbers[at] if numbers else None


def with_entry(numbers: Numbers, size: int, at: int, value: int | None) -> Numbers:
    return tidy(tuple(value if i == at else entry(numbers, i) for i in range(size)))


def tidy(numbers: Numbers) -> Numbers:
    """Nothing but blanks is the same as nothing."""
    return numbers if any(n is not None for n in numbers) else ()


def all_in(numbers: Numbers) -> bool:
    return bool(numbers) and None not in numbers


def total(numbers: Numbers) -> int:
    return sum(n or 0 for n in numbers)
