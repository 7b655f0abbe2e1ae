"""One player's page, with a chart of wins less losses. A partnership has the same one."""

from itertools import accumulate

from scorekeeper.book.statistics import Career, GameResult, PlayerTally
from scorekeeper.pinochle.rounding import divide_and_round
from scorekeeper.screens import statistics
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.text import format_average, format_percent, format_signed


def build_player_page(
    period: statistics.StatisticsPeriod, found: Career, people: statistics.PlayerDirectory
) -> TemplateData:
    names, own = found.who, found.standing or PlayerTally()
    tables = [
        statistics.build_ranking_table(
            statistics.RankingKind.PARTNERS,
            found.partnerships,
            people,
            most=statistics.PREVIEW_ROWS,
            besides=names,
        ),
        statistics.build_ranking_table(
            statistics.RankingKind.OPPONENTS, found.opponents, people, most=statistics.PREVIEW_ROWS
        ),
        _build_averages_table(found),
    ]
    counts = {
        "Bids": {"Taken": own.bids, "Made": own.made, "Set": own.sets},
        "Railroads": {"Given": own.railroads_given, "Suffered": own.railroads_suffered},
    }
    return TemplateData(
        period=period,
        who=people.encode_ids(names),
        name=statistics.joined(names),
        members={name: people.encode_ids((name,)) for name in names if names[1:]},
        results=_format_results(own) if found.standing else {},
        form=build_wins_chart(found.results),
        tables=[each for each in tables if each.lines],
        counts={title: each for title, each in counts.items() if any(each.values())},
    )


def _format_results(own: PlayerTally) -> dict[str, object]:
    tied = {"Tied": own.ties} if own.ties else {}
    return {
        "Won": own.wins,
        "Lost": own.losses,
        **tied,
        "Rate": format_percent(own.wins, own.games),
    }


def _build_averages_table(found: Career) -> statistics.RankingTable:
    lines = [
        statistics.RankingRow(
            scale.title,
            (format_average(own.bid_sum, own.bids), format_average(own.meld_sum, own.melds)),
        )
        for scale, own in found.averages.items()
        if own.bids or own.melds
    ]
    return statistics.RankingTable("Averages", ["Rules", "Bid", "Side’s meld"], lines)


WIDTH, HEIGHT = 320, 130
LEFT, RIGHT, MARGIN = 56, 8, 12
STEPS = 120  # about one to every two pixels
LABEL_HEIGHT = 17


def build_wins_chart(results: list[tuple[str, GameResult]]) -> TemplateData | None:
    games = len(results)
    if games < 2:
        return None
    leads = list(accumulate((result.value for _, result in results), initial=0))
    low, high, now = min(leads), max(leads), leads[-1]

    def x(game: int) -> int:
        return LEFT + divide_and_round(game * (WIDTH - LEFT - RIGHT), games)

    def y(lead: int) -> int:
        return MARGIN + divide_and_round((high - lead) * (HEIGHT - 2 * MARGIN), high - low or 1)

    # The peak and the trough are kept, so that the line reaches the marks on the axis.
    kept = {leads.index(low), leads.index(high), *(n * games // STEPS for n in range(STEPS + 1))}
    marked = [lead for lead in (high, low) if abs(y(lead) - y(0)) >= LABEL_HEIGHT]
    more, fewer = ("won", "lost") if now > 0 else ("lost", "won")
    return TemplateData(
        points=[(x(game), y(leads[game])) for game in sorted(kept)],
        levels=[("Even", y(0)), *((format_signed(lead, plus=True), y(lead)) for lead in marked)],
        first=results[0][0],
        last=results[-1][0],
        now=f"{abs(now)} more {more} than {fewer}." if now else "As many won as lost.",
    )
