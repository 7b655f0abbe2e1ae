"""Standings, careers and records, added up from each game's stored summary."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from scorekeeper.book.models import SummarizedGame
from scorekeeper.pinochle.result import EndedBy
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Lineup, Side
from scorekeeper.pinochle.summary import BidTaken, GameSummary, LineupSpan

Names = tuple[str, ...]  # one player, or partners in alphabetical order
Records = dict["RecordType", "HeldRecord"]


class PointScale(NamedTuple):
    rule_set: str
    name: str
    scale: int
    is_in_chips: bool

    @staticmethod
    def from_rules(rules: Rules) -> "PointScale":
        return PointScale(rules.key, rules.name, rules.scale, rules.is_in_chips)

    @property
    def title(self) -> str:
        usual = RULE_SETS.get(self.rule_set, self).scale == self.scale
        scoring = "short" if self.scale == 1 else "full"
        return self.name if usual else f"{self.name}, {scoring} scoring"


class GameResult(Enum):
    """How a game ended for a side. Each value is its worth in wins minus losses."""

    WON = 1
    TIED = 0
    LOST = -1


@dataclass(slots=True)
class PlayerTally:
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
        """Return a sort key: the most wins first, from the fewest games, and no games last."""
        return -self.wins, not self.games, self.games

    def add_result(self, result: GameResult, *, railroad: bool = False) -> None:
        self.games += 1
        self.wins += result is GameResult.WON
        self.ties += result is GameResult.TIED
        self.railroads_given += railroad and result is GameResult.WON
        self.railroads_suffered += railroad and result is GameResult.LOST


@dataclass
class Statistics:
    wanted: Callable[[Names], bool]  # not everyone, since a club has thousands of partnerships
    games: int = 0
    finished: int = 0
    standings: dict[Names, PlayerTally] = field(default_factory=lambda: defaultdict(PlayerTally))
    # Pairs made by calling a partner. They count hands, as `bids` and `made`, and never games.
    called: dict[Names, PlayerTally] = field(default_factory=lambda: defaultdict(PlayerTally))

    def rank_called_partners(self) -> list[tuple[Names, PlayerTally]]:
        return sorted(self.called.items(), key=lambda row: (-row[1].made, row[1].sets, row[0]))

    def list_ranked(self, *, partners: bool) -> list[tuple[Names, PlayerTally]]:
        """Return the players or the partnerships, most wins first."""
        rows = [row for row in self.standings.items() if partners == (len(row[0]) > 1)]
        return sorted(rows, key=lambda row: (row[1].rank, row[0]))

    def rank_bidders(self) -> list[tuple[Names, PlayerTally]]:
        bidders = [row for row in self.list_ranked(partners=False) if row[1].bids]
        return sorted(bidders, key=lambda row: (-row[1].made, row[1].sets))

    def add_game(self, summary: GameSummary) -> None:
        self.games += 1
        self.finished += summary.ending is not None
        credited = self._list_tallies(summary.lineup)
        for span in summary.spans:
            sides = credited if span.lineup is summary.lineup else self._list_tallies(span.lineup)
            for bid in span.bids:
                if bid.partner != bid.seat:
                    self._add_called_hand(span.lineup, bid)
                for who, tally in sides[span.lineup.seating.get_side(bid.seat)].items():
                    if span.lineup.names[bid.seat] in who:
                        tally.bids += 1
                        tally.made += bid.made
        railroad = summary.ending is not None and summary.ending.by is EndedBy.RAILROAD
        for side, tallies in enumerate(credited):
            if result := _get_side_result(summary, side):
                for tally in tallies.values():
                    tally.add_result(result, railroad=railroad)

    def _add_called_hand(self, lineup: Lineup, bid: BidTaken) -> None:
        pair = tuple(sorted(map(lineup.get_name, (bid.seat, bid.partner)), key=str.casefold))
        if self.wanted(pair):
            self.called[pair].bids += 1
            self.called[pair].made += bid.made

    def _list_tallies(self, lineup: Lineup) -> list[dict[Names, PlayerTally]]:
        return [self._get_side_tallies(lineup, side) for side in lineup.seating.sides]

    def _get_side_tallies(self, lineup: Lineup, side: Side) -> dict[Names, PlayerTally]:
        """Return a side's tallies, adding any that are new, even with no finished game."""
        names = _sort_side_names(lineup, side)
        credited = [*((name,) for name in names), names]
        return {who: self.standings[who] for who in credited if self.wanted(who)}


def compute_statistics(games: Iterable[SummarizedGame], *, partners: bool = True) -> Statistics:
    statistics = Statistics(lambda who: partners or len(who) == 1)
    for game in games:
        statistics.add_game(game.summary)
    return statistics


def _sort_side_names(lineup: Lineup, side: Side) -> Names:
    return tuple(sorted(lineup.list_side_players(side), key=str.casefold))


def _filter_bids(span: LineupSpan, who: Names) -> Iterator[BidTaken]:
    return (bid for bid in span.bids if span.lineup.names[bid.seat] in who)


def _get_side_result(summary: GameSummary, side: Side) -> GameResult | None:
    if summary.ending is None:
        return None
    if summary.ending.winner is None:
        return GameResult.TIED if summary.totals[side] == max(summary.totals) else GameResult.LOST
    return GameResult.WON if side == summary.ending.winner else GameResult.LOST


@dataclass(slots=True)
class PointSums:
    bid_sum: int = 0
    bids: int = 0
    meld_sum: int = 0
    melds: int = 0

    def add_span(self, span: LineupSpan, side: Side, who: Names) -> None:
        bids = [bid.points for bid in _filter_bids(span, who) if bid.points]  # the moon has none
        self.bid_sum += sum(bids)
        self.bids += len(bids)
        melds = [meld for meld in span.melds[side] if meld is not None]
        self.meld_sum += sum(melds)
        self.melds += len(melds)


@dataclass
class Career:
    who: Names
    table: Statistics  # their own standing, and those of their partnerships
    results: list[tuple[str, GameResult]] = field(default_factory=list)  # dated, oldest first
    averages: dict[PointScale, PointSums] = field(default_factory=lambda: defaultdict(PointSums))
    against: dict[Names, PlayerTally] = field(default_factory=lambda: defaultdict(PlayerTally))

    @property
    def standing(self) -> PlayerTally | None:
        return self.table.standings.get(self.who)

    @property
    def partnerships(self) -> list[tuple[Names, PlayerTally]]:
        """Return the partnerships that a player has been in, most wins first."""
        return [row for row in self.table.list_ranked(partners=True) if row[0] != self.who]

    @property
    def opponents(self) -> list[tuple[Names, PlayerTally]]:
        """Return the opponents, the most played first."""
        return sorted(self.against.items(), key=lambda row: (-row[1].games, row[0]))

    def add_game(self, game: SummarizedGame) -> None:
        summary, who = game.summary, self.who
        self.table.add_game(summary)
        for span in summary.spans:
            if (side := _find_side(span.lineup, who)) is not None:
                self.averages[PointScale.from_rules(game.rules)].add_span(span, side, who)
        own = _find_side(summary.lineup, who)
        if own is None or not (result := _get_side_result(summary, own)):
            return
        self.results.append((game.date, result))
        for side in summary.lineup.seating.sides:
            theirs = _get_side_result(summary, side)
            if theirs and theirs is not result:  # a side that finished level does not count
                outcome = GameResult.WON if result.value > theirs.value else GameResult.LOST
                for opponent in _split_side_names(summary.lineup, side, who):
                    self.against[opponent].add_result(outcome)


def compute_career(games: Iterable[SummarizedGame], who: Names) -> Career:
    career = Career(who, Statistics(wanted=set(who).issubset))
    for game in games:
        career.add_game(game)
    return career


def _split_side_names(lineup: Lineup, side: Side, who: Names) -> list[Names]:
    """Return a side as players if `who` is a player, and otherwise as a partnership."""
    names = _sort_side_names(lineup, side)
    return [names] if who[1:] else [(name,) for name in names]


def _find_side(lineup: Lineup, who: Names) -> Side | None:
    return next((s for s in lineup.seating.sides if who in _split_side_names(lineup, s, who)), None)


class RecordType(Enum):
    HIGHEST_MELD = auto()
    HIGHEST_BID_MADE = auto()
    BIGGEST_COMEBACK = auto()
    HIGHEST_SCORE = auto()
    LOWEST_SCORE = auto()


class HeldRecord(NamedTuple):
    points: int
    holders: list[Names]  # several only if they reached it in the same hand
    date: str
    game_id: str


def compute_records(games: Iterable[SummarizedGame]) -> dict[PointScale, Records]:
    """Return each record, held by whoever reached it first."""
    found: dict[PointScale, Records] = defaultdict(dict)
    for game in games:
        scale = PointScale.from_rules(game.rules)
        for kind, points, holders in _list_record_candidates(game.summary):
            held, sign = found[scale].get(kind), -1 if kind is RecordType.LOWEST_SCORE else 1
            is_earlier = held and points == held.points and game.evening < held.date
            if held is None or points * sign > held.points * sign or is_earlier:
                found[scale][kind] = HeldRecord(points, holders, game.evening, game.id)
    return found


def _list_sides_with(lineup: Lineup, by_side: Sequence[int | None], points: int) -> list[Names]:
    return [_sort_side_names(lineup, side) for side, value in enumerate(by_side) if value == points]


def _list_record_candidates(summary: GameSummary) -> Iterator[tuple[RecordType, int, list[Names]]]:
    """Yield what could be a record in one game, in the order of its hands."""
    for span in summary.spans:
        if top := max(filter(None, chain(*span.melds)), default=0):
            first = next(hand for hand in zip(*span.melds, strict=True) if top in hand)
            yield RecordType.HIGHEST_MELD, top, _list_sides_with(span.lineup, first, top)
        for bid in span.bids:
            if bid.made and bid.points:
                yield RecordType.HIGHEST_BID_MADE, bid.points, [(span.lineup.get_name(bid.seat),)]
    if summary.ending is None:
        return
    if (winner := summary.ending.winner) is not None and summary.comeback:
        winners = _sort_side_names(summary.lineup, winner)
        yield RecordType.BIGGEST_COMEBACK, summary.comeback, [winners]
    if summary.ending.by is not EndedBy.STOPPED:  # or a game given up after one hand would count
        for kind, pick in ((RecordType.HIGHEST_SCORE, max), (RecordType.LOWEST_SCORE, min)):
            total = pick(summary.totals)
            yield kind, total, _list_sides_with(summary.lineup, summary.totals, total)
