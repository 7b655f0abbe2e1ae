"""A season's standings, added up from its nights'. A season is never stored."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper.pinochle.night.standings import NightStanding, dump_wins, list_ranks
from scorekeeper.pinochle.rounding import divide_and_round
from scorekeeper.pinochle.seating import normalize_name


class SeasonRankBy(StrEnum):
    """What a season is ranked by. Each value names a figure of `SeasonStanding`."""

    POINTS = auto()
    WINS = auto()
    AVERAGE = auto()


@dataclass(frozen=True, kw_only=True)
class Season:
    """Which nights count, and how. A blank date or name limits nothing."""

    since: str = ""
    until: str = ""
    name: str = ""
    best: int | None = None  # how many of each person's nights count
    rank_by: SeasonRankBy = SeasonRankBy.POINTS

    def has_night(self, date: str, name: str) -> bool:
        is_named = not self.name or normalize_name(name) == normalize_name(self.name)
        return is_named and self.since <= date <= (self.until or date)


class SeasonNight(NamedTuple):
    id: str
    date: str
    name: str
    standings: list[NightStanding]


class NightResult(NamedTuple):
    """How one person did on one night."""

    night: SeasonNight
    standing: NightStanding
    counts: bool = True  # false if it is not among their best


@dataclass(frozen=True)
class SeasonStanding:
    player: str
    results: list[NightResult]  # oldest first
    nights: int
    points: int
    wins: float
    rounds: int
    rank: int = 0

    @property
    def average(self) -> int:
        return divide_and_round(self.points, self.rounds)

    def as_json(self) -> dict[str, object]:
        return {
            "rank": self.rank,
            "player": self.player,
            "nights": self.nights,
            "points": self.points,
            "wins": dump_wins(self.wins),
            "rounds": self.rounds,
            "average": self.average,
        }


def compute_season_standings(season: Season, nights: Iterable[SeasonNight]) -> list[SeasonStanding]:
    """Return the standings in rank order, from the season's nights, oldest first."""
    results: dict[str, list[NightResult]] = defaultdict(list)
    for night in nights:
        for standing in (standing for standing in night.standings if standing.rounds):
            for name in standing.entrant:
                results[name].append(NightResult(night, standing))

    def get_figure(standing: SeasonStanding) -> float:
        figure: float = getattr(standing, season.rank_by)
        return figure

    standings = (_add_up_nights(name, own, season.best) for name, own in results.items())
    ranked = sorted(standings, key=lambda s: (-get_figure(s), normalize_name(s.player)))
    ranks = list_ranks(list(map(get_figure, ranked)))
    return [replace(standing, rank=rank) for standing, rank in zip(ranked, ranks, strict=True)]


def _add_up_nights(player: str, results: list[NightResult], best: int | None) -> SeasonStanding:
    # The sort is stable, so of two nights with the same points the earlier counts.
    counted = sorted(results, key=lambda result: -result.standing.points)[:best]
    night_ids = {result.night.id for result in counted}
    return SeasonStanding(
        player,
        [result._replace(counts=result.night.id in night_ids) for result in results],
        nights=len(counted),
        points=sum(result.standing.points for result in counted),
        wins=sum(result.standing.wins for result in counted),
        rounds=sum(result.standing.rounds for result in counted),
    )
