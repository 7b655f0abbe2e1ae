"""The leaderboard, and the whole of any table that another page only begins."""

from scorekeeper.book.statistics.standings import Names, Statistics
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.statistics.people import People, joined
from scorekeeper.screens.statistics.period import Period
from scorekeeper.screens.statistics.tables import GLANCE, Listing, Ranking, table
from scorekeeper.screens.words import counted

MOST_NAMES = 150  # in one table: even the longest then keep a page under 100 kB


def statistics_page(period: Period, found: Statistics, people: People) -> TemplateData:
    tables = [
        table(Listing.PLAYERS, found.ranked(partners=False), people, most=MOST_NAMES),
        table(Listing.PARTNERSHIPS, found.ranked(partners=True), people, most=GLANCE),
        table(Listing.BIDS, found.rank_bidders(), people, most=GLANCE),
    ]
    basis = f"From {counted(found.finished, 'finished game')}."
    return TemplateData(
        period=period,
        heading="Standings",
        basis=basis,
        tables=[each for each in tables if each.lines],
        who="",
        listing=None,
    )


def list_page(
    period: Period, listing: Listing, ranking: Ranking, people: People, names: Names, start: int
) -> TemplateData:
    widest = max((len(set(each) - set(names)) for each, _ in ranking), default=1)
    part = table(listing, ranking, people, most=MOST_NAMES // widest, start=start, besides=names)
    return TemplateData(
        period=period,
        heading=joined(names) or "Standings",
        basis=f"{start + 1:,} to {start + len(part.lines):,} of {len(ranking):,}.",
        tables=[part] if part.lines else [],
        who=people.address(names),
        listing=listing,
    )
