"""Standings and records, added up from each game's stored tally."""

import json
from collections import defaultdict
from dataclasses import dataclass, field

from ..pinochle.game import sides_for
from ..pinochle.rules.rule_sets import RULE_SETS
from ..pinochle.rules.rules import Rules
from ..pinochle.scoring.summary import Tally
from . import queries
from .database import Scorebook
from .kept import load_players, load_rules

Names = tuple[str, ...]  # one player, or two partners in alphabetical order


@dataclass(slots=True)
class Standing:
    games: int = 0  # finished ones only
    wins: int = 0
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
class Record:
    points: int
    names: Names
    date: str
    game_id: str


@dataclass
class Points:
    """Whatever is measured in points, which compare only within one rule set and scale."""

    averages: dict[Names, Averages] = field(default_factory=lambda: defaultdict(Averages))
    records: dict[str, Record] = field(default_factory=dict)

    def ranked(self, size: int) -> list[tuple[Names, Averages]]:
        return [
            (names, self.averages[names]) for names in sorted(self.averages) if len(names) == size
        ]

    def offer(
        self, title: str, points: int, names: Names, date: str, game_id: str, sign: int = 1
    ) -> None:
        held = self.records.get(title)
        if held is None or points * sign > held.points * sign:  # the first to reach it keeps it
            self.records[title] = Record(points, names, date, game_id)


@dataclass
class Statistics:
    games: int = 0
    finished: int = 0
    standings: dict[Names, Standing] = field(default_factory=lambda: defaultdict(Standing))
    beat: dict[tuple[Names, Names], int] = field(default_factory=lambda: defaultdict(int))
    points: dict[str, Points] = field(default_factory=lambda: defaultdict(Points))

    def ranked(self, size: int) -> list[tuple[Names, Standing]]:
        """The players (1) or the partnerships (2), most wins first."""
        rows = [row for row in self.standings.items() if len(row[0]) == size]
        return sorted(rows, key=lambda row: (-row[1].wins, row[1].games, row[0]))

    def head_to_head(self, size: int) -> list[tuple[Names, int, Names, int]]:
        """Each pair of opponents once, the leader first, and the most played first."""
        rows = []
        for one, other in {tuple(sorted(pair)) for pair in self.beat if len(pair[0]) == size}:
            won, lost = self.beat.get((one, other), 0), self.beat.get((other, one), 0)
            rows.append((one, won, other, lost) if won >= lost else (other, lost, one, won))
        return sorted(rows, key=lambda row: (-row[1] - row[3], row[0], row[2]))


def gather(book: Scorebook, which: queries.Filter) -> Statistics:
    found = Statistics()
    for game_id, date, stored_players, rules, stored_tally in queries.tallies(book, which):
        players, tally = load_players(stored_players), json.loads(stored_tally)
        count = sides_for(len(players))
        sides = [tuple(sorted(players[side::count], key=str.casefold)) for side in range(count)]
        # A side's doings count for each of its players, and for the partnership.
        credited = [[(name,) for name in side] + [side] * (len(side) > 1) for side in sides]
        points = found.points[_scale_name(load_rules(rules))]
        _add_hands(found, points, players, credited, tally)
        _add_result(found, credited, tally)
        _add_records(points, players, sides, tally, date, game_id)
    return found


def _scale_name(rules: Rules) -> str:
    usual = RULE_SETS.get(rules.key, rules).scale == rules.scale
    return rules.name if usual else f"{rules.name}, without the last zero"


def _add_hands(
    found: Statistics, points: Points, players: Names, credited: list[list[Names]], tally: Tally
) -> None:
    for seat, bid, made in tally["bids"]:
        for who in ((players[seat],), *credited[seat % len(credited)][2:]):
            standing, averages = found.standings[who], points.averages[who]
            standing.bids += 1
            standing.made += made
            averages.bid_sum += bid
            averages.bids += bid > 0
    for side, melds in zip(credited, tally["melds"], strict=True):
        for who in side if melds else ():
            averages = points.averages[who]
            averages.meld_sum += sum(melds)
            averages.melds += len(melds)


def _add_result(found: Statistics, credited: list[list[Names]], tally: Tally) -> None:
    winner = tally["winner"]
    found.games += 1
    found.finished += winner is not None
    for side, members in enumerate(credited):
        for who in members:
            standing = found.standings[who]  # listed even with no finished game
            if winner is None:
                continue
            standing.games += 1
            if side == winner:
                standing.wins += 1
                standing.railroads_given += tally["railroad"]
                continue
            standing.railroads_suffered += tally["railroad"]
            for victor in credited[winner]:
                if len(victor) == len(who):
                    found.beat[victor, who] += 1


def _add_records(
    points: Points, players: Names, sides: list[Names], tally: Tally, date: str, game_id: str
) -> None:
    for side, melds in zip(sides, tally["melds"], strict=True):
        if any(melds):
            points.offer("Highest meld", max(melds), side, date, game_id)
    for seat, bid, made in tally["bids"]:
        if made and bid:
            points.offer("Highest bid made", bid, (players[seat],), date, game_id)
    if tally["winner"] is not None:
        if tally["comeback"]:
            points.offer(
                "Biggest comeback", tally["comeback"], sides[tally["winner"]], date, game_id
            )
        lowest = min(tally["totals"])
        points.offer(
            "Lowest score", lowest, sides[tally["totals"].index(lowest)], date, game_id, -1
        )
