"""A shuffle that the same seed always repeats, so that a draw can be shown before it is made."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def shuffle_with_seed(items: Sequence[Item], seed: str) -> list[Item]:
    lots = [hashlib.sha256(f"{seed} {place}".encode()).digest() for place in range(len(items))]
    return [items[place] for place in sorted(range(len(items)), key=lots.__getitem__)]
