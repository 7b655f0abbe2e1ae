"""Standings and records, added up from each game's stored summary."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ..pinochle.rules.rules import Rules
from ..pinochle.scoring.sheet import EndedBy
from ..pinochle.scoring.summary import Stretch, Summary
from ..pinochle.seating import Lineup, Side
from . import queries
from .database import Scorebook
from .queries import Summarised

Names = tuple[str, ...]  # one player, or partners in alphabetical order


class Feat(Enum):
    HIGHEST_MELD = auto()
    HIGHEST_BID_MADE = auto()
    BIGGEST_COMEBACK = auto()
    LOWEST_SCORE = auto()


class Scale(NamedTuple):
    """Points compare only within one rule set, counted one way."""

    rule_set: str
    name: str
    scale: int

    @staticmethod
    def of(rules: Rules) -> "Scale":
        return Scale(rules.key, rules.name, rules.scale)


@dataclass(slots=True)
class Standing:
    games: int = 0  # finished ones only
    wins: int = 0
    ties: int = 0
    bids: int = 0
    made: int = 0
    railroads_given: int = 0
    railroads_suffered: int = 0

    @property
    def sets(self) -> int:
        return self.bids - self.made

    @property
    def percent(self) -> int | None:
        return (200 * self.wins + self.games) // (2 * self.games) if self.games else None


@dataclass(slots=True)
class Averages:
    bid_sum: int = 0
    bids: int = 0
    meld_sum: int = 0
    melds: int = 0

    @property
    def bid(self) -> float | None:
        return self.bid_sum / self.bids if self.bids else None

    @property
    def meld(self) -> float | None:
        return self.meld_sum / self.melds if self.melds else None


@dataclass(frozen=True)
class Best:
    points: int
    names: Names
    date: str
    game_id: str


@dataclass
class Points:
    """Whatever is measured in points."""

    averages: dict[Names, Averages] = field(default_factory=lambda: defaultdict(Averages))
    records: dict[Feat, Best] = field(default_factory=dict)

    def ranked(self, *, partners: bool) -> list[tuple[Names, Averages]]:
        everyone = sorted(self.averages)
        return [(names, self.averages[names]) for names in everyone if partners == (len(names) > 1)]

    def offer(self, feat: Feat, points: int, names: Names, game: Summarised) -> None:
        held, sign = self.records.get(feat), -1 if feat is Feat.LOWEST_SCORE else 1
        if held is None or points * sign > held.points * sign:  # the first to reach it keeps it
            self.records[feat] = Best(points, names, game.date, game.id)


@dataclass
class Statistics:
    games: int = 0
    finished: int = 0
    standings: dict[Names, Standing] = field(default_factory=lambda: defaultdict(Standing))
    beat: dict[tuple[Names, Names], int] = field(default_factory=lambda: defaultdict(int))
    points: dict[Scale, Points] = field(default_factory=lambda: defaultdict(Points))

    def ranked(self, *, partners: bool) -> list[tuple[Names, Standing]]:
        """The players or the partnerships, most wins first."""
        rows = [row for row in self.standings.items() if partners == (len(row[0]) > 1)]
        return sorted(rows, key=lambda row: (-row[1].wins, row[1].games, row[0]))

    def head_to_head(self, *, partners: bool) -> list[tuple[Names, int, Names, int]]:
        """Each pair of opponents once, the leader first, and the most played first."""
        rows = []
        for one, other in {tuple(sorted(p)) for p in self.beat if partners == (len(p[0]) > 1)}:
            won, lost = self.beat.get((one, other), 0), self.beat.get((other, one), 0)
            rows.append((one, won, other, lost) if won >= lost else (other, lost, one, won))
        return sorted(rows, key=lambda row: (-row[1] - row[3], row[0], row[2]))


def gather(book: Scorebook, which: queries.Filter) -> Statistics:
    found = Statistics()
    for game in queries.summaries(book, which):
        points = found.points[Scale.of(game.rules)]
        for stretch in game.summary.stretches:
            _add_melds(points, stretch, game)
            _add_bids(found, points, stretch, game)
        _add_result(found, game.summary)
        _add_final_records(points, game)
    return found


def _side(lineup: Lineup, side: Side) -> Names:
    return tuple(sorted(lineup.side(side), key=str.casefold))


def _credited(lineup: Lineup, side: Side) -> list[Names]:
    """A side's doings count for each of its players, and for the partnership."""
    names = _side(lineup, side)
    return list({*((name,) for name in names), names})


def _add_melds(points: Points, stretch: Stretch, game: Summarised) -> None:
    for side, melds in enumerate(stretch.melds):
        for who in _credited(stretch.lineup, side) if melds else ():
            averages = points.averages[who]
            averages.meld_sum += sum(melds)
            averages.melds += len(melds)
        if any(melds):
            points.offer(Feat.HIGHEST_MELD, max(melds), _side(stretch.lineup, side), game)


def _add_bids(found: Statistics, points: Points, stretch: Stretch, game: Summarised) -> None:
    lineup = stretch.lineup
    for bid in stretch.bids:
        bidder = (lineup.name(bid.seat),)
        for who in {bidder, _side(lineup, lineup.seating.side_of(bid.seat))}:
            standing, averages = found.standings[who], points.averages[who]
            standing.bids += 1
            standing.made += bid.made
            averages.bid_sum += bid.points
            averages.bids += bid.points > 0
        if bid.made and bid.points:
            points.offer(Feat.HIGHEST_BID_MADE, bid.points, bidder, game)


def _add_result(found: Statistics, summary: Summary) -> None:
    ending, sides = summary.ending, summary.lineup.seating.sides
    credited = [_credited(summary.lineup, side) for side in sides]
    found.games += 1
    found.finished += ending is not None
    for side in sides:
        for who in credited[side]:
            standing = found.standings[who]  # listed even with no finished game
            if ending is None:
                continue
            standing.games += 1
            if ending.winner is None:
                standing.ties += summary.totals[side] == max(summary.totals)
            elif side == ending.winner:
                standing.wins += 1
                standing.railroads_given += ending.by is EndedBy.RAILROAD
            else:
                standing.railroads_suffered += ending.by is EndedBy.RAILROAD
                for victor in credited[ending.winner]:
                    if len(victor) == len(who):
                        found.beat[victor, who] += 1


def _add_final_records(points: Points, game: Summarised) -> None:
    summary = game.summary
    if summary.ending is None:
        return
    if summary.ending.winner is not None and summary.comeback:
        winners = _side(summary.lineup, summary.ending.winner)
        points.offer(Feat.BIGGEST_COMEBACK, summary.comeback, winners, game)
    lowest = min(summary.totals)
    points.offer(
        Feat.LOWEST_SCORE, lowest, _side(summary.lineup, summary.totals.index(lowest)), game
    )
