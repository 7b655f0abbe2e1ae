"""Wins, bids and railroads, for each player and partnership."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum

from scorekeeper.book.models import Summarised
from scorekeeper.pinochle.result import EndedBy
from scorekeeper.pinochle.scoring.summary import BidTaken, Stretch, Summary
from scorekeeper.pinochle.seating import Lineup, Side

Names = tuple[str, ...]  # one player, or partners in alphabetical order


class Result(Enum):
    """Each is worth its value in wins less losses."""

    WON = 1
    TIED = 0
    LOST = -1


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
    def losses(self) -> int:
        return self.games - self.wins - self.ties

    @property
    def sets(self) -> int:
        return self.bids - self.made

    @property
    def rank(self) -> tuple[int, bool, int]:
        """Lowest is best: the most wins, from the fewest games, and last those with no game."""
        return -self.wins, not self.games, self.games

    def count(self, result: Result, *, railroad: bool = False) -> None:
        self.games += 1
        self.wins += result is Result.WON
        self.ties += result is Result.TIED
        self.railroads_given += railroad and result is Result.WON
        self.railroads_suffered += railroad and result is Result.LOST


@dataclass
class Statistics:
    wanted: Callable[[Names], bool]  # not everyone, since a club has thousands of partnerships
    games: int = 0
    finished: int = 0
    standings: dict[Names, Standing] = field(default_factory=lambda: defaultdict(Standing))

    def ranked(self, *, partners: bool) -> list[tuple[Names, Standing]]:
        """The players or the partnerships, most wins first."""
        rows = [row for row in self.standings.items() if partners == (len(row[0]) > 1)]
        return sorted(rows, key=lambda row: (row[1].rank, row[0]))

    def rank_bidders(self) -> list[tuple[Names, Standing]]:
        bidders = [row for row in self.ranked(partners=False) if row[1].bids]
        return sorted(bidders, key=lambda row: (-row[1].made, row[1].sets))

    def add(self, summary: Summary) -> None:
        self.games += 1
        self.finished += summary.ending is not None
        for stretch in summary.stretches:
            self._add_bids(stretch)
        railroad = summary.ending is not None and summary.ending.by is EndedBy.RAILROAD
        for side in summary.lineup.seating.sides:
            result = result_of(summary, side)
            for standing in self._seat(summary.lineup, side).values():
                if result:
                    standing.count(result, railroad=railroad)

    def _add_bids(self, stretch: Stretch) -> None:
        for side in stretch.lineup.seating.sides:
            for who, standing in self._seat(stretch.lineup, side).items():
                for bid in bids_by(stretch, who):
                    standing.bids += 1
                    standing.made += bid.made

    def _seat(self, lineup: Lineup, side: Side) -> dict[Names, Standing]:
        """Whoever has had a seat is listed, even with no finished game."""
        names = side_names(lineup, side)
        credited = [*((name,) for name in names), names]
        return {who: self.standings[who] for who in credited if self.wanted(who)}


def gather(games: Iterable[Summarised], *, partners: bool = True) -> Statistics:
    found = Statistics(lambda who: partners or len(who) == 1)
    for game in games:
        found.add(game.summary)
    return found


def side_names(lineup: Lineup, side: Side) -> Names:
    return tuple(sorted(lineup.side(side), key=str.casefold))


def bids_by(stretch: Stretch, who: Names) -> Iterator[BidTaken]:
    return (bid for bid in stretch.bids if stretch.lineup.names[bid.seat] in who)


def result_of(summary: Summary, side: Side) -> Result | None:
    if summary.ending is None:
        return None
    if summary.ending.winner is None:
        return Result.TIED if summary.totals[side] == max(summary.totals) else Result.LOST
    return Result.WON if side == summary.ending.winner else Result.LOST
