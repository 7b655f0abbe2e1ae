"""Shares and averages, as the statistics print them."""

from scorekeeper.pinochle.rounding import rounded


def percent(part: int, whole: int) -> str:
    return f"{rounded(100 * part, whole)}%" if whole else "–"


def average(total: int, count: int) -> str:
    """Of points that are never negative: to a tenth below 100, and whole from there."""
    if not count:
        return "–"
    ones, tenths = divmod(rounded(10 * total, count), 10)
    return f"{ones}.{tenths}" if ones < 100 else str(rounded(total, count))
