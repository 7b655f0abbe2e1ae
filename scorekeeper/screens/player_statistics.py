"""One player's page, with a chart of wins minus losses. A partnership has the same one."""

from itertools import accumulate

from scorekeeper.book.statistics import Career, GameResult, PlayerTally
from scorekeeper.pinochle.rounding import divide_and_round
from scorekeeper.screens import statistics
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.statistics import PlayerIdLookup, RankingKind, RankingRow, RankingTable
from scorekeeper.screens.text import format_average, format_percent, format_signed, pluralize

WIDTH, HEIGHT = 320, 130  # of the chart
LEFT, RIGHT, MARGIN = 56, 8, 12
STEPS = 120  # about one to every two pixels
LABEL_HEIGHT = 17


def build_player_page(
    period: statistics.StatisticsPeriod, career: Career, people: PlayerIdLookup
) -> TemplateData:
    names, tally = career.who, career.standing or PlayerTally()
    called = career.table.rank_called_partners()[: statistics.MAX_NAMES] if not names[1:] else []
    tables = [
        statistics.build_table(RankingKind.PARTNERS, career.partnerships, people, omit=names),
        statistics.build_table(RankingKind.CALLED, called, people, len(called), omit=names),
        statistics.build_table(RankingKind.OPPONENTS, career.opponents, people),
        _build_averages_table(career),
    ]
    tied, rate = {"Tied": tally.ties} if tally.ties else {}, format_percent(tally.wins, tally.games)
    results = {"Won": tally.wins, "Lost": tally.losses, **tied, "Win %": rate}
    counts = {
        "Bidding": {"Bids won": tally.bids, "Made": tally.made, "Set": tally.sets},
        "Railroads (taking every trick)": {
            "For": tally.railroads_given,
            "Against": tally.railroads_suffered,
        },
    }
    return TemplateData(
        period=period,
        who=people.encode_ids(names),
        name=" & ".join(names),
        members={name: people.encode_ids((name,)) for name in names if names[1:]},
        results=results if career.standing else {},
        chart=build_wins_chart(career.results),
        tables=[table for table in tables if table.lines],
        counts={title: figures for title, figures in counts.items() if any(figures.values())},
    )


def _build_averages_table(career: Career) -> RankingTable:
    rows = []
    for scale, sums in career.averages.items():
        if sums.bids or sums.melds:
            bid = format_average(sums.bid_sum, sums.bids)
            rows.append(RankingRow(scale.title, (bid, format_average(sums.meld_sum, sums.melds))))
    return RankingTable("Averages", ["Rules", "Bid", "Team meld"], rows)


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
    return TemplateData(
        points=[(x(game), y(leads[game])) for game in sorted(kept)],
        levels=[("Even", y(0)), *((format_signed(lead, plus=True), y(lead)) for lead in marked)],
        first=results[0][0],
        last=results[-1][0],
        now=_describe_lead(now),
    )


def _describe_lead(lead: int) -> str:
    if lead == 0:
        return "As many wins as losses."
    if lead > 0:
        return f"{pluralize(lead, 'more win')} than losses."
    return f"{-lead} more {'loss' if lead == -1 else 'losses'} than wins."
