"""The leaderboard, and the whole of any table that another page only begins."""

from dataclasses import dataclass
from typing import assert_never

from scorekeeper.book.database import Scorebook
from scorekeeper.book.statistics.career import career
from scorekeeper.book.statistics.standings import Names, Statistics, gather
from scorekeeper.screens.statistics.people import People, joined
from scorekeeper.screens.statistics.period import Period, read_period
from scorekeeper.screens.statistics.tables import GLANCE, Listing, Ranking, Table, table
from scorekeeper.screens.words import counted

MOST_NAMES = 150  # in one table: even the longest then keep a page under 100 kB


@dataclass(frozen=True)
class TablesPage:
    period: Period
    heading: str
    basis: str
    tables: list[Table]
    who: str = ""
    listing: Listing | None = None


def statistics_page(book: Scorebook, chosen: str) -> TablesPage:
    period = read_period(book, chosen)
    found, people = gather(book, period.games), People(book)
    tables = [
        table(Listing.PLAYERS, found.ranked(partners=False), people, most=MOST_NAMES),
        table(Listing.PARTNERSHIPS, found.ranked(partners=True), people, most=GLANCE),
        table(Listing.BIDS, _bidders(found), people, most=GLANCE),
    ]
    basis = f"From {counted(found.finished, 'finished game')}."
    return TablesPage(period, "Standings", basis, [each for each in tables if each.lines])


def list_page(book: Scorebook, chosen: str, listing: Listing, who: str, start: int) -> TablesPage:
    period, people = read_period(book, chosen), People(book)
    names = people.at(who) if listing in (Listing.PARTNERS, Listing.OPPONENTS) else ()
    ranking = _ranking(book, period, listing, names)
    widest = max((len(set(each) - set(names)) for each, _ in ranking), default=1)
    part = table(listing, ranking, people, most=MOST_NAMES // widest, start=start, besides=names)
    return TablesPage(
        period=period,
        heading=joined(names) or "Standings",
        basis=f"{start + 1:,} to {start + len(part.lines):,} of {len(ranking):,}.",
        tables=[part] if part.lines else [],
        who=people.address(names),
        listing=listing,
    )


def _ranking(book: Scorebook, period: Period, listing: Listing, who: Names) -> Ranking:
    match listing:
        case Listing.PLAYERS:
            return gather(book, period.games, partners=False).ranked(partners=False)
        case Listing.PARTNERSHIPS:
            return gather(book, period.games).ranked(partners=True)
        case Listing.BIDS:
            return _bidders(gather(book, period.games, partners=False))
        case Listing.PARTNERS:
            return career(book, period.games, who).partnerships
        case Listing.OPPONENTS:
            return career(book, period.games, who).opponents
    assert_never(listing)


def _bidders(found: Statistics) -> Ranking:
    bidders = [row for row in found.ranked(partners=False) if row[1].bids]
    return sorted(bidders, key=lambda row: (-row[1].made, row[1].sets))
