"""A night's byes, and a season against a sum done separately."""

import math
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.pinochle.night.attendance import set_present
from scorekeeper.pinochle.night.models import ByeRule, Movement
from scorekeeper.pinochle.night.season import (
    Season,
    SeasonNight,
    SeasonRankBy,
    compute_season_standings,
)
from scorekeeper.pinochle.night.standings import compute_standings
from tests.tools.drawn_nights import make_entrants, make_night, play_round


@pytest.mark.parametrize(
    ("rule", "results", "points"),
    [
        ("average", [(620, -145)], 238),
        ("winners", [(620, -145)], 620),
        ("average", [(620, -145), (0, 0)], 238),
        ("winners", [(620, -145), (0, 0), (100, 305)], 463),
        ("winners", [(-20, -155), (-5, -5)], -12),
        ("average", [(50, -50), (100, 0)], 25),
        ("average", [(0, 0), (0, 0)], 0),
        ("winners", [(0, 0)], 0),
    ],
)
def test_bye_earns_half_a_win_and_its_rules_points(rule, results, points):
    night, scores = make_night(make_entrants(4 * len(results) + 1), bye=rule), {}
    night = play_round(night, scores, lambda number: results[number - 1])
    [bye] = [standing for standing in compute_standings(night, scores) if standing.byes]
    assert (bye.points, bye.wins) == (points, 0.5)


def round_half_up(total, count):
    return math.floor(Fraction(total, count) + Fraction(1, 2)) if count else 0


def list_round_results(night, scores):
    """Yield a name, points and wins for each round that each person played or sat out."""
    for played in night.rounds:
        totals = [scores[table.game].totals for table in played.tables]
        for table, both in zip(played.tables, totals, strict=True):
            for seat, name in enumerate(table.players):
                ours, theirs = both[seat % 2], both[1 - seat % 2]
                yield name, ours, (ours > theirs) + (ours == theirs) / 2
        sides = slice(1, 2) if night.bye == "winners" else slice(2)
        counted = [n for both in totals if both != (0, 0) for n in sorted(both)[sides]]
        for name in played.byes:
            yield name, round_half_up(sum(counted), len(counted)), 0.5


def add_up_season(nights, best, rank_by):
    rows = []
    for player in {name for results in nights for name, _, _ in results}:
        own = [[one for one in results if one[0] == player] for results in nights]
        order = sorted((-sum(one[1] for one in r), n) for n, r in enumerate(own) if r)[:best]
        rounds = [one for _, n in order for one in own[n]]
        points, wins = sum(one[1] for one in rounds), sum(one[2] for one in rounds)
        counts = {"nights": len(order), "rounds": len(rounds)}
        average = round_half_up(points, len(rounds))
        rows.append(
            {"player": player, "points": points, "wins": wins, "average": average, **counts}
        )
    ranked = [row | {"rank": 1 + sum(o[rank_by] > row[rank_by] for o in rows)} for row in rows]
    return sorted(ranked, key=lambda row: (row["rank"], row["player"].lower()))


def play_random_night(chance, number):
    everyone = make_entrants(chance.randint(4, 11), pairs=chance.random() < 0.3)
    choices = {"movement": chance.choice(list(Movement)), "bye": chance.choice(list(ByeRule))}
    night, scores = make_night(everyone, number, **choices), {}
    for _ in range(chance.randint(0, 3)):
        night = set_present(night, chance.sample(everyone, chance.randint(4, len(everyone))))
        night = play_round(night, scores, lambda _: chance.choices([0, 0, -145, 100, 205], k=2))
    return night, scores


@given(st.integers(0, 10**6), st.none() | st.integers(1, 4), st.sampled_from(SeasonRankBy))
@settings(max_examples=120)
def test_season_matches_a_sum_done_separately(seed, best, rank_by):
    chance = random.Random(seed)
    played = [play_random_night(chance, number) for number in range(chance.randint(1, 6))]
    nights = [SeasonNight(n.id, n.date, "", compute_standings(n, scores)) for n, scores in played]
    found = compute_season_standings(Season(best=best, rank_by=rank_by), nights)
    results = [list(list_round_results(*night)) for night in played]
    assert [standing.as_json() for standing in found] == add_up_season(results, best, rank_by)
