"""The standings and the records, for all time, a year or an evening."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from scorekeeper.book.models import GameFilter
from scorekeeper.book.statistics import (
    HeldRecord,
    Names,
    PlayerTally,
    PointScale,
    RecordType,
    Statistics,
)
from scorekeeper.pinochle.errors import InputError, NotFoundError, quote
from scorekeeper.pinochle.validation.games import parse_date
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.text import format_percent, format_signed, pluralize

EVENINGS_OFFERED = 30  # the history links to the rest
PREVIEW_ROWS = 6  # every partnership in a family of four
MAX_NAMES = 150  # in one table: even the longest then keep a page under 100 kB
_RECORD_TITLES = {
    RecordType.HIGHEST_MELD: "Highest meld",
    RecordType.HIGHEST_BID_MADE: "Highest bid made",
    RecordType.BIGGEST_COMEBACK: "Biggest comeback",
    RecordType.HIGHEST_SCORE: "Highest score",
    RecordType.LOWEST_SCORE: "Lowest score",
}
Ranking = list[tuple[Names, PlayerTally]]


class PlayerIdLookup:
    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = {str(n): name for n, name in names.items()}
        self._ids = {name: n for n, name in self._names.items()}

    def encode_ids(self, who: Names) -> str:
        """Return these players' ids for a URL, or blank if one was just added or renamed."""
        ids = [self._ids.get(name, "") for name in who]
        return "-".join(ids) if all(ids) else ""

    def decode_ids(self, address: str) -> Names:
        try:
            return tuple(sorted({self._names[n] for n in address.split("-")}, key=str.casefold))
        except KeyError:
            raise NotFoundError("This scorebook has no such player.") from None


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
    """Return the period for `chosen`, which is a year, a date, or empty for all time."""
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


class RankingKind(StrEnum):
    PLAYERS = auto()
    PARTNERSHIPS = auto()
    BIDS = auto()
    CALLED = auto()
    PARTNERS = auto()
    OPPONENTS = auto()


_TITLE_AND_FIRST_COLUMN = {
    RankingKind.PLAYERS: ("Players", "Player"),
    RankingKind.PARTNERSHIPS: ("Teams", "Team"),
    RankingKind.BIDS: ("Bidding", "Bidder"),
    RankingKind.CALLED: ("Five-handed partners, by hand", "Pair"),
    RankingKind.PARTNERS: ("With each partner", "Partner"),
    RankingKind.OPPONENTS: ("Against each opponent", "Opponent"),
}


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


def build_table(
    kind: RankingKind,
    ranking: Ranking,
    people: PlayerIdLookup,
    limit: int = PREVIEW_ROWS,
    start: int = 0,
    omit: Names = (),
) -> RankingTable:
    """Return part of a ranking, with `omit` left out: on Ruth's page, Ruth & Max are just Max."""
    ties, end = any(tally.ties for _, tally in ranking), start + limit
    title, column = _TITLE_AND_FIRST_COLUMN[kind]
    has_places = kind in (RankingKind.PLAYERS, RankingKind.PARTNERSHIPS)
    places: dict[object, int] = {}
    for place, (_, tally) in enumerate(ranking[:end], 1):
        places.setdefault(tally.rank, place)  # equals share a place
    rows = [
        RankingRow(
            name=" & ".join(name for name in who if name not in omit),
            cells=list(_build_cells(kind, tally, ties=ties).values()),
            who="" if kind is RankingKind.CALLED else people.encode_ids(who),  # they share no games
            place=places[tally.rank] if has_places and tally.wins else None,
        )
        for who, tally in ranking[start:end]
    ]
    if limit == PREVIEW_ROWS:
        label, next_start = f"See all {len(ranking):,} {column.lower()}s", 0
    else:
        label, next_start = f"See the next {min(limit, len(ranking) - end)}", end
    more = TemplateData(label=label, listing=kind, start=next_start) if end < len(ranking) else None
    return RankingTable(title, [column, *_build_cells(kind, PlayerTally(), ties=ties)], rows, more)


def _build_cells(kind: RankingKind, tally: PlayerTally, *, ties: bool) -> dict[str, object]:
    if kind is RankingKind.BIDS:
        return {"Bids won": tally.bids, "Made": tally.made, "Set": tally.sets}
    if kind is RankingKind.CALLED:
        return {"Hands": tally.bids, "Made": tally.made, "Set": tally.sets}
    if kind is RankingKind.OPPONENTS:
        return {"Won": tally.wins, "Lost": tally.losses}
    tied, rate = {"Tied": tally.ties} if ties else {}, format_percent(tally.wins, tally.games)
    return {"Games": tally.games, "Won": tally.wins, **tied, "Win %": rate}


def build_statistics_page(
    period: StatisticsPeriod, found: Statistics, people: PlayerIdLookup
) -> TemplateData:
    tables = [
        build_table(RankingKind.PLAYERS, found.list_ranked(partners=False), people, MAX_NAMES),
        build_table(RankingKind.PARTNERSHIPS, found.list_ranked(partners=True), people),
        build_table(RankingKind.BIDS, found.rank_bidders(), people),
        build_table(RankingKind.CALLED, found.rank_called_partners(), people),
    ]
    tables = [table for table in tables if table.lines]
    basis = f"Based on {pluralize(found.finished, 'finished game')}."
    return TemplateData(
        period=period, heading="Standings", basis=basis, tables=tables, who="", listing=None
    )


def build_ranking_page(
    period: StatisticsPeriod,
    listing: RankingKind,
    ranking: Ranking,
    people: PlayerIdLookup,
    names: Names,
    start: int,
) -> TemplateData:
    widest = max((len(set(who) - set(names)) for who, _ in ranking), default=1)
    part = build_table(listing, ranking, people, MAX_NAMES // widest, start, omit=names)
    return TemplateData(
        period=period,
        heading=" & ".join(names) or "Standings",
        basis=f"Showing {start + 1:,} to {start + len(part.lines):,} of {len(ranking):,}.",
        tables=[part] if part.lines else [],
        who=people.encode_ids(names),
        listing=listing,
    )


def format_records(
    records: Mapping[PointScale, Mapping[RecordType, HeldRecord]],
) -> dict[str, list[TemplateData]]:
    return {
        scale.title: [
            _format_record(kind, held[kind], scale) for kind in RecordType if kind in held
        ]
        for scale, held in records.items()
    }


def _format_record(kind: RecordType, best: HeldRecord, scale: PointScale) -> TemplateData:
    is_chips = scale.is_in_chips and kind not in (
        RecordType.HIGHEST_MELD,
        RecordType.HIGHEST_BID_MADE,
    )
    return TemplateData(
        title=_RECORD_TITLES[kind],
        points=format_signed(best.points) + (" chips" if is_chips else ""),
        holders=", tied with ".join(map(" & ".join, best.holders)),
        date=best.date,
        game_id=best.game_id,
    )
