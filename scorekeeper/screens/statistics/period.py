"""The choice of all time, a year or an evening, which every statistics page keeps."""

from dataclasses import dataclass

from scorekeeper.book.models import Filter
from scorekeeper.pinochle.refusal import Refused, shown
from scorekeeper.pinochle.validation.details import read_date

EVENINGS_OFFERED = 30  # the history links to the rest


@dataclass(frozen=True)
class Period:
    chosen: str
    is_evening: bool
    since: str
    until: str
    games: Filter
    years: list[str]
    evenings: list[str]


def read_period(chosen: str, dates: list[str], evenings: list[str]) -> Period:
    """`chosen` is a year, a date, or empty for all time."""
    is_year = len(chosen) == 4
    ends = (f"{chosen}-01-01", f"{chosen}-12-31") if is_year else (chosen, chosen)
    try:
        since, until = (read_date(day) if chosen else "" for day in ends)
    except Refused:
        message = f"{shown(chosen)} is not a year such as 2026, or a date such as 2026-12-25."
        raise Refused(message, "period") from None
    evening = [chosen] if chosen and not is_year else []
    return Period(
        chosen=chosen,
        is_evening=bool(evening),
        since=since,
        until=until,
        games=Filter(evening=chosen) if evening else Filter(since=since, until=until),
        years=sorted({day[:4] for day in [*dates, chosen] if day}, reverse=True),
        evenings=sorted({*evenings[:EVENINGS_OFFERED], *evening}, reverse=True),
    )
