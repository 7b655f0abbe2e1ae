"""Everything about one player, or one partnership."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from scorekeeper.book.models import Summarised
from scorekeeper.book.statistics.scale import Scale
from scorekeeper.book.statistics.standings import (
    Names,
    Result,
    Standing,
    Statistics,
    bids_by,
    result_of,
    side_names,
)
from scorekeeper.pinochle.scoring.summary import Stretch, Summary
from scorekeeper.pinochle.seating import Lineup, Side


@dataclass(slots=True)
class Averages:
    bid_sum: int = 0
    bids: int = 0
    meld_sum: int = 0
    melds: int = 0


@dataclass
class Career:
    who: Names
    table: Statistics  # their own standing, and those of their partnerships
    results: list[tuple[str, Result]] = field(default_factory=list)  # dated, oldest first
    averages: dict[Scale, Averages] = field(default_factory=lambda: defaultdict(Averages))
    against: dict[Names, Standing] = field(default_factory=lambda: defaultdict(Standing))

    @property
    def standing(self) -> Standing | None:
        return self.table.standings.get(self.who)

    @property
    def partnerships(self) -> list[tuple[Names, Standing]]:
        """Those that a player has been in, most wins first."""
        return [row for row in self.table.ranked(partners=True) if row[0] != self.who]

    @property
    def opponents(self) -> list[tuple[Names, Standing]]:
        """The most played first."""
        return sorted(self.against.items(), key=lambda row: (-row[1].games, row[0]))


def career(games: Iterable[Summarised], who: Names) -> Career:
    found = Career(who, Statistics(wanted=set(who).issubset))
    for game in games:
        summary = game.summary
        found.table.add(summary)
        for stretch in summary.stretches:
            if (side := _side_of(stretch.lineup, who)) is not None:
                _add_points(found.averages[Scale.of(game.rules)], stretch, side, who)
        side = _side_of(summary.lineup, who)
        if side is not None and (result := result_of(summary, side)):
            found.results.append((game.date, result))
            _add_opponents(found, summary, side, result)
    return found


def _credited(lineup: Lineup, side: Side, who: Names) -> list[Names]:
    """A side as players if `who` is a player, and otherwise as a partnership."""
    names = side_names(lineup, side)
    return [names] if who[1:] else [(name,) for name in names]


def _side_of(lineup: Lineup, who: Names) -> Side | None:
    return next((s for s in lineup.seating.sides if who in _credited(lineup, s, who)), None)


def _add_opponents(found: Career, summary: Summary, own: Side, result: Result) -> None:
    """Count the game against each side that finished above or below, and none that was level."""
    for side in summary.lineup.seating.sides:
        theirs = result_of(summary, side)
        if theirs and theirs is not result:
            outcome = Result.WON if result.value > theirs.value else Result.LOST
            for opponent in _credited(summary.lineup, side, found.who):
                found.against[opponent].count(outcome)


def _add_points(averages: Averages, stretch: Stretch, side: Side, who: Names) -> None:
    bids = [bid.points for bid in bids_by(stretch, who) if bid.points]  # the moon has none
    averages.bid_sum += sum(bids)
    averages.bids += len(bids)
    melds = [meld for meld in stretch.melds[side] if meld is not None]
    averages.meld_sum += sum(melds)
    averages.melds += len(melds)
