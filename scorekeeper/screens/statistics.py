"""Standings, records and averages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar, assert_never

from ..book import queries, statistics
from ..book.database import Scorebook
from ..book.statistics import Feat, Names, Points, Scale, Statistics
from ..pinochle.rules.rule_sets import RULE_SETS
from ..pinochle.validation.details import read_date
from .words import counted, short_date, signed

EVENINGS_OFFERED = 30
Figures = TypeVar("Figures")


@dataclass(frozen=True)
class Table:
    title: str
    headings: list[str]
    rows: list[tuple[str, Sequence[object]]]


@dataclass(frozen=True)
class RecordHeld:
    title: str
    points: str
    holders: str
    date: str
    game_id: str


@dataclass(frozen=True)
class StatisticsPage:
    period: str
    years: list[str]
    evenings: list[str]
    heading: str
    basis: str
    standings: list[Table]
    records: dict[str, list[RecordHeld]]
    sections: dict[str, list[Table]]
    duels: list[list[tuple[str, int, str, int]]]


def statistics_page(book: Scorebook, period: str) -> StatisticsPage:
    """`period` is a year, a date, or empty for all time."""
    is_year, dates = len(period) == 4, queries.dates(book)
    ends = (f"{period}-01-01", f"{period}-12-31") if is_year else (period, period)
    since, until = (read_date(day) if period else "" for day in ends)
    found = statistics.gather(book, queries.Filter(since=since, until=until))
    evening = [period] if period and not is_year else []
    scales = {_scale_name(scale): points for scale, points in found.points.items()}
    return StatisticsPage(
        period=period,
        years=sorted({day[:4] for day in [*dates, period] if day}, reverse=True),
        evenings=sorted({*dates[:EVENINGS_OFFERED], *evening}, reverse=True),
        heading=f"Standings, {short_date(period) if evening else period or 'all time'}",
        basis=f"From {counted(found.finished, 'finished game')}.",
        standings=standings(found),
        records={name: _records(points) for name, points in scales.items() if points.records},
        sections={
            "Bids": _tables(
                found.ranked, ["Taken", "Made", "Set"], lambda s: (s.bids, s.made, s.sets)
            ),
            **{f"Averages: {name}": _averages(p) for name, p in scales.items() if p.averages},
            "Railroads": _tables(
                found.ranked,
                ["Given", "Suffered"],
                lambda s: (s.railroads_given, s.railroads_suffered),
            ),
        },
        duels=[
            [(_joined(one), won, _joined(other), lost) for one, won, other, lost in duels]
            for partners in (True, False)
            if (duels := found.head_to_head(partners=partners))
        ],
    )


def standings(found: Statistics) -> list[Table]:
    ties = any(standing.ties for standing in found.standings.values())
    return _tables(
        found.ranked,
        ["Games", "Won", *(["Tied"] if ties else []), "Rate"],
        lambda s: (
            s.games,
            s.wins,
            *([s.ties] if ties else []),
            f"{s.percent}%" if s.games else "–",
        ),
    )


def _tables(
    ranked: Callable[..., Iterable[tuple[Names, Figures]]],
    headings: list[str],
    cells: Callable[[Figures], Sequence[object]],
) -> list[Table]:
    """One for players and one for partnerships, where there are any."""
    tables = (
        Table(title, headings, [(_joined(who), cells(own)) for who, own in ranked(partners=pairs)])
        for title, pairs in (("Player", False), ("Partners", True))
    )
    return [table for table in tables if table.rows]


def _joined(names: Names) -> str:
    return " & ".join(names)


def _scale_name(scale: Scale) -> str:
    usual = RULE_SETS.get(scale.rule_set, scale).scale == scale.scale
    return scale.name if usual else f"{scale.name}, in {'ones' if scale.scale == 1 else 'tens'}"


def _averages(points: Points) -> list[Table]:
    def average(value: float | None) -> str:
        return "–" if value is None else f"{value:.0f}" if value >= 100 else f"{value:.1f}"

    return _tables(
        points.ranked, ["Bid", "Side’s meld"], lambda a: (average(a.bid), average(a.meld))
    )


def _records(points: Points) -> list[RecordHeld]:
    return [
        RecordHeld(
            _title(feat),
            signed(best.points),
            _joined(best.names),
            short_date(best.date),
            best.game_id,
        )
        for feat in Feat
        if (best := points.records.get(feat))
    ]


def _title(feat: Feat) -> str:
    match feat:
        case Feat.HIGHEST_MELD:
            return "Highest meld"
        case Feat.HIGHEST_BID_MADE:
            return "Highest bid made"
        case Feat.BIGGEST_COMEBACK:
            return "Biggest comeback"
        case Feat.LOWEST_SCORE:
            return "Lowest score"
    assert_never(feat)
