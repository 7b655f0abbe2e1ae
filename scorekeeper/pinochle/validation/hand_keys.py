"""Each key of a hand on its own: what it may hold, and under which rules."""

from typing import assert_never

from scorekeeper.pinochle.hand import HandKey, Moon
from scorekeeper.pinochle.limits import MOST_POINTS, MOST_TOTAL
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.seating import Seating
from scorekeeper.pinochle.validation.cards import read_suit
from scorekeeper.pinochle.validation.values import flag, items, note, one_of, whole


def read_value(seating: Seating, key: HandKey, value: object) -> object:
    last_side = seating.sides[-1]

    def by_side(what: str, low: int = 0, high: int = MOST_POINTS) -> list[int | None]:
        return _numbers(items(value, key, len(seating.sides), "one per side"), key, what, low, high)

    def by_seat(what: str) -> list[int | None]:
        return _numbers(items(value, key, seating.players, "one per seat"), key, what)

    match key:
        case HandKey.DEALER | HandKey.BIDDER:
            return whole(value, key, f"The {key}’s seat", 0, seating.seats[-1])
        case HandKey.BID:
            return whole(value, key, "The bid", 0, MOST_POINTS)
        case HandKey.TRUMP:
            return read_suit(value)
        case HandKey.MELD:
            return by_side("Meld")
        case HandKey.CARDS:
            return by_side("Card points")
        case HandKey.PLAYER_MELD:
            return by_seat("Meld")
        case HandKey.SCORES:
            return by_side("A score", -MOST_TOTAL, MOST_TOTAL)
        case HandKey.ADJUST:
            points = by_side("An adjustment", -MOST_POINTS)
            return [n or 0 for n in points] if any(points) else [None] * len(points)
        case HandKey.AUCTION:
            return by_seat("A bid")
        case HandKey.AUCTION_SO_FAR:
            return _numbers(items(value, key), key, "A bid") or None
        case HandKey.NINE | HandKey.CALLED:
            return whole(value, key, f"The side in “{key}”", 0, last_side)
        case HandKey.NO_TRICKS:
            named = [whole(n, key, "A side", 0, last_side) for n in items(value, key)]
            if len(set(named)) < len(named):
                raise Refused("“no_tricks” names a side twice.", key)
            return sorted(named)
        case HandKey.MOON:
            return one_of(value, key, "The moon", Moon)
        case HandKey.PASSED | HandKey.STUCK | HandKey.THROWN_IN | HandKey.NO_NINE:
            return flag(value, key)
        case HandKey.NOTE:
            return note(value)
    assert_never(key)


def _numbers(
    values: list[object], key: HandKey, what: str, low: int = 0, high: int = MOST_POINTS
) -> list[int | None]:
    return [None if n is None else whole(n, key, what, low, high) for n in values]
