"""The leaderboard and the records, for all time, a year or an evening."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import assert_never

from scorekeeper.book import statistics
from scorekeeper.book.models import GameFilter
from scorekeeper.pinochle.errors import InputError, NotFoundError, quote
from scorekeeper.pinochle.validation.games import parse_date
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.text import format_percent, format_signed, pluralize


class PlayerDirectory:
    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = {str(n): name for n, name in names.items()}
        self._ids = {name: n for n, name in self._names.items()}

    def encode_ids(self, who: statistics.Names) -> str:
        """Empty if one of them was added or renamed a moment ago."""
        ids = [self._ids.get(name, "") for name in who]
        return "-".join(ids) if all(ids) else ""

    def decode_ids(self, address: str) -> statistics.Names:
        try:
            return tuple(sorted({self._names[n] for n in address.split("-")}, key=str.casefold))
        except KeyError:
            raise NotFoundError("This scorebook has no such player.") from None


def joined(who: statistics.Names) -> str:
    return " & ".join(who)


EVENINGS_OFFERED = 30  # the history links to the rest


@dataclass(frozen=True)
class StatisticsPeriod:
    chosen: str
    is_evening: bool
    since: str
    until: str
    games: GameFilter
    years: list[str]
    evenings: list[str]


def parse_period(chosen: str, dates: list[str], evenings: list[str]) -> StatisticsPeriod:
    """`chosen` is a year, a date, or empty for all time."""
    is_year = len(chosen) == 4
    ends = (f"{chosen}-01-01", f"{chosen}-12-31") if is_year else (chosen, chosen)
    try:
        since, until = (parse_date(day) if chosen else "" for day in ends)
    except InputError:
        message = f"{quote(chosen)} is not a year such as 2026, or a date such as 2026-12-25."
        raise InputError(message, "period") from None
    evening = [chosen] if chosen and not is_year else []
    return StatisticsPeriod(
        chosen=chosen,
        is_evening=bool(evening),
        since=since,
        until=until,
        games=GameFilter(evening=chosen) if evening else GameFilter(since=since, until=until),
        years=sorted({day[:4] for day in [*dates, chosen] if day}, reverse=True),
        evenings=sorted({*evenings[:EVENINGS_OFFERED], *evening}, reverse=True),
    )


Ranking = list[tuple[statistics.Names, statistics.PlayerTally]]
PREVIEW_ROWS = 6  # every partnership in a family of four


class RankingKind(StrEnum):
    PLAYERS = auto()
    PARTNERSHIPS = auto()
    BIDS = auto()
    PARTNERS = auto()
    OPPONENTS = auto()


@dataclass(frozen=True)
class RankingRow:
    name: str
    cells: Sequence[object]
    who: str = ""  # the address of their page
    place: int | None = None


@dataclass(frozen=True)
class RankingTable:
    title: str
    headings: list[str]
    lines: list[RankingRow]
    more: TemplateData | None = None


def build_ranking_table(
    listing: RankingKind,
    ranking: Ranking,
    people: PlayerDirectory,
    *,
    most: int,
    start: int = 0,
    besides: statistics.Names = (),
) -> RankingTable:
    """`besides` is left out of each name: on Ruth's page, Ruth & Max are just Max."""
    ties, end = any(own.ties for _, own in ranking), start + most
    title, column = _get_table_titles(listing)
    placed = listing in (RankingKind.PLAYERS, RankingKind.PARTNERSHIPS)
    places: dict[object, int] = {}
    for place, (_, own) in enumerate(ranking[:end], 1):
        places.setdefault(own.rank, place)  # equals share a place
    lines = [
        RankingRow(
            name=joined(tuple(name for name in who if name not in besides)),
            cells=list(_build_cells(listing, own, ties=ties).values()),
            who=people.encode_ids(who),
            place=places[own.rank] if placed and own.wins else None,
        )
        for who, own in ranking[start:end]
    ]
    if end >= len(ranking):
        more = None
    elif most == PREVIEW_ROWS:
        more = TemplateData(
            label=f"All {len(ranking):,} {column.lower()}s", listing=listing, start=0
        )
    else:
        more = TemplateData(
            label=f"The next {min(most, len(ranking) - end)}", listing=listing, start=end
        )
    return RankingTable(
        title, [column, *_build_cells(listing, statistics.PlayerTally(), ties=ties)], lines, more
    )


def _get_table_titles(listing: RankingKind) -> tuple[str, str]:
    """Of the table, and of its first column."""
    match listing:
        case RankingKind.PLAYERS:
            return "Players", "Player"
        case RankingKind.PARTNERSHIPS:
            return "Partnerships", "Team"
        case RankingKind.BIDS:
            return "Bids", "Bidder"
        case RankingKind.PARTNERS:
            return "With each partner", "Partner"
        case RankingKind.OPPONENTS:
            return "Head to head", "Opponent"
    assert_never(listing)


def _build_cells(
    listing: RankingKind, own: statistics.PlayerTally, *, ties: bool
) -> dict[str, object]:
    match listing:
        case RankingKind.PLAYERS | RankingKind.PARTNERSHIPS | RankingKind.PARTNERS:
            tied = {"Tied": own.ties} if ties else {}
            rate = format_percent(own.wins, own.games)
            return {"Games": own.games, "Won": own.wins, **tied, "Rate": rate}
        case RankingKind.BIDS:
            return {"Taken": own.bids, "Made": own.made, "Set": own.sets}
        case RankingKind.OPPONENTS:
            return {"Beat": own.wins, "Lost to": own.losses}
    assert_never(listing)


MAX_NAMES = 150  # in one table: even the longest then keep a page under 100 kB


def build_statistics_page(
    period: StatisticsPeriod, found: statistics.Statistics, people: PlayerDirectory
) -> TemplateData:
    tables = [
        build_ranking_table(
            RankingKind.PLAYERS, found.list_ranked(partners=False), people, most=MAX_NAMES
        ),
        build_ranking_table(
            RankingKind.PARTNERSHIPS, found.list_ranked(partners=True), people, most=PREVIEW_ROWS
        ),
        build_ranking_table(RankingKind.BIDS, found.rank_bidders(), people, most=PREVIEW_ROWS),
    ]
    basis = f"From {pluralize(found.finished, 'finished game')}."
    return TemplateData(
        period=period,
        heading="Standings",
        basis=basis,
        tables=[each for each in tables if each.lines],
        who="",
        listing=None,
    )


def build_ranking_page(
    period: StatisticsPeriod,
    listing: RankingKind,
    ranking: Ranking,
    people: PlayerDirectory,
    names: statistics.Names,
    start: int,
) -> TemplateData:
    widest = max((len(set(each) - set(names)) for each, _ in ranking), default=1)
    part = build_ranking_table(
        listing, ranking, people, most=MAX_NAMES // widest, start=start, besides=names
    )
    return TemplateData(
        period=period,
        heading=joined(names) or "Standings",
        basis=f"{start + 1:,} to {start + len(part.lines):,} of {len(ranking):,}.",
        tables=[part] if part.lines else [],
        who=people.encode_ids(names),
        listing=listing,
    )


def format_records(
    found: Mapping[statistics.PointScale, Mapping[statistics.RecordType, statistics.HeldRecord]],
) -> dict[str, list[TemplateData]]:
    return {
        scale.title: [
            _format_record(feat, held[feat]) for feat in statistics.RecordType if feat in held
        ]
        for scale, held in found.items()
    }


def _format_record(feat: statistics.RecordType, best: statistics.HeldRecord) -> TemplateData:
    holders = ", tied with ".join(map(joined, best.holders))
    return TemplateData(
        title=_get_record_title(feat),
        points=format_signed(best.points),
        holders=holders,
        date=best.date,
        game_id=best.game_id,
    )


def _get_record_title(feat: statistics.RecordType) -> str:
    match feat:
        case statistics.RecordType.HIGHEST_MELD:
            return "Highest meld"
        case statistics.RecordType.HIGHEST_BID_MADE:
            return "Highest bid made"
        case statistics.RecordType.BIGGEST_COMEBACK:
            return "Biggest comeback"
        case statistics.RecordType.HIGHEST_SCORE:
            return "Highest score"
        case statistics.RecordType.LOWEST_SCORE:
            return "Lowest score"
    assert_never(feat)
