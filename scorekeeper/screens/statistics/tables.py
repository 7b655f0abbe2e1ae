"""Tables of players and partnerships. A long one comes in parts, so that no page is endless."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import assert_never

from scorekeeper.book.statistics.standings import Names, Standing
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.rounding import percent
from scorekeeper.screens.statistics.people import People, joined

Ranking = list[tuple[Names, Standing]]
GLANCE = 6  # every partnership in a family of four


class Listing(StrEnum):
    PLAYERS = auto()
    PARTNERSHIPS = auto()
    BIDS = auto()
    PARTNERS = auto()
    OPPONENTS = auto()


@dataclass(frozen=True)
class Line:
    name: str
    cells: Sequence[object]
    who: str = ""  # the address of their page
    place: int | None = None


@dataclass(frozen=True)
class Table:
    title: str
    headings: list[str]
    lines: list[Line]
    more: TemplateData | None = None


def table(
    listing: Listing,
    ranking: Ranking,
    people: People,
    *,
    most: int,
    start: int = 0,
    besides: Names = (),
) -> Table:
    """`besides` is left out of each name: on Ruth's page, Ruth & Max are just Max."""
    ties, end = any(own.ties for _, own in ranking), start + most
    title, column = _titles(listing)
    placed = listing in (Listing.PLAYERS, Listing.PARTNERSHIPS)
    places: dict[object, int] = {}
    for place, (_, own) in enumerate(ranking[:end], 1):
        places.setdefault(own.rank, place)  # equals share a place
    lines = [
        Line(
            name=joined(tuple(name for name in who if name not in besides)),
            cells=list(_cells(listing, own, ties=ties).values()),
            who=people.address(who),
            place=places[own.rank] if placed and own.wins else None,
        )
        for who, own in ranking[start:end]
    ]
    if end >= len(ranking):
        more = None
    elif most == GLANCE:
        more = TemplateData(
            label=f"All {len(ranking):,} {column.lower()}s", listing=listing, start=0
        )
    else:
        more = TemplateData(
            label=f"The next {min(most, len(ranking) - end)}", listing=listing, start=end
        )
    return Table(title, [column, *_cells(listing, Standing(), ties=ties)], lines, more)


def _titles(listing: Listing) -> tuple[str, str]:
    """Of the table, and of its first column."""
    match listing:
        case Listing.PLAYERS:
            return "Players", "Player"
        case Listing.PARTNERSHIPS:
            return "Partnerships", "Team"
        case Listing.BIDS:
            return "Bids", "Bidder"
        case Listing.PARTNERS:
            return "With each partner", "Partner"
        case Listing.OPPONENTS:
            return "Head to head", "Opponent"
    assert_never(listing)


def _cells(listing: Listing, own: Standing, *, ties: bool) -> dict[str, object]:
    match listing:
        case Listing.PLAYERS | Listing.PARTNERSHIPS | Listing.PARTNERS:
            tied = {"Tied": own.ties} if ties else {}
            rate = percent(own.wins, own.games)
            return {"Games": own.games, "Won": own.wins, **tied, "Rate": rate}
        case Listing.BIDS:
            return {"Taken": own.bids, "Made": own.made, "Set": own.sets}
        case Listing.OPPONENTS:
            return {"Beat": own.wins, "Lost to": own.losses}
    assert_never(listing)
