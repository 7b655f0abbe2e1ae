"""One player's page. A partnership has the same one."""

from scorekeeper.book.statistics.career import Career
from scorekeeper.book.statistics.standings import Standing
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.rounding import average, percent
from scorekeeper.screens.statistics.form_line import form_line
from scorekeeper.screens.statistics.people import People, joined
from scorekeeper.screens.statistics.period import Period
from scorekeeper.screens.statistics.tables import GLANCE, Line, Listing, Table, table


def player_page(period: Period, found: Career, people: People) -> TemplateData:
    names, own = found.who, found.standing or Standing()
    tables = [
        table(Listing.PARTNERS, found.partnerships, people, most=GLANCE, besides=names),
        table(Listing.OPPONENTS, found.opponents, people, most=GLANCE),
        _averages(found),
    ]
    counts = {
        "Bids": {"Taken": own.bids, "Made": own.made, "Set": own.sets},
        "Railroads": {"Given": own.railroads_given, "Suffered": own.railroads_suffered},
    }
    return TemplateData(
        period=period,
        who=people.address(names),
        name=joined(names),
        members={name: people.address((name,)) for name in names if names[1:]},
        results=_results(own) if found.standing else {},
        form=form_line(found.results),
        tables=[each for each in tables if each.lines],
        counts={title: each for title, each in counts.items() if any(each.values())},
    )


def _results(own: Standing) -> dict[str, object]:
    tied = {"Tied": own.ties} if own.ties else {}
    return {"Won": own.wins, "Lost": own.losses, **tied, "Rate": percent(own.wins, own.games)}


def _averages(found: Career) -> Table:
    lines = [
        Line(scale.title, (average(own.bid_sum, own.bids), average(own.meld_sum, own.melds)))
        for scale, own in found.averages.items()
        if own.bids or own.melds
    ]
    return Table("Averages", ["Rules", "Bid", "Side’s meld"], lines)
