"""Every promise of the draw, checked by counting the rounds afresh."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.pinochle.night.attendance import set_present
from scorekeeper.pinochle.night.draw import draw_next_round
from scorekeeper.pinochle.night.matching import extend_matching
from scorekeeper.pinochle.night.models import flatten_entrants
from scorekeeper.pinochle.night.swaps import swap_entrants
from tests.tools.drawn_nights import make_entrants, make_night


def draw_rounds(night, rounds):
    for _ in range(rounds):
        night = replace(night, rounds=(*night.rounds, draw_next_round(night, {})))
    return night


def iter_pairings(night, one_round):
    """Yield each pair of partners, or the first players of two fixed pairs that meet."""
    for a, b, c, d in (table.players for table in one_round.tables):
        if night.has_fixed_pairs:
            assert (a[1:], b[1:]) == (c[1:], d[1:])
            yield frozenset((min(a, c), min(b, d)))
        else:
            yield from (frozenset((a, c)), frozenset((b, d)))


def count_pairings(night):
    return Counter(each for one in night.rounds for each in iter_pairings(night, one))


def count_oppositions(night):
    sides = (table.sides for _, _, table in night.iter_tables())
    return Counter(frozenset(two) for us, them in sides for two in product(us, them))


def count_max_pairs(people, may_pair):
    @cache
    def count_among(left):
        if len(left) < 2:
            return 0
        first, *rest = left
        others = (each for each in rest if may_pair(first, each))
        paired = (1 + count_among(tuple(n for n in rest if n != each)) for each in others)
        return max([count_among(tuple(rest)), *paired])

    return count_among(tuple(people))


@pytest.mark.parametrize("size", [n for n in range(4, 65) if n % 4 < 2])
def test_in_a_full_night_everyone_partners_everyone_once(size):
    night = draw_rounds(make_night(make_entrants(size), size), size - 1 + size % 2)
    assert list(count_pairings(night).values()) == [1] * (size * (size - 1) // 2)
    byes = [name for each in night.rounds for name in each.byes]
    assert sorted(byes) == (sorted(flatten_entrants(night.entrants)) if size % 2 else [])


@pytest.mark.parametrize("size", range(2, 33))
def test_fixed_pairs_all_meet_once_before_any_twice(size):
    night = make_night(make_entrants(size, pairs=True), size)
    for cycle in (1, 2):
        night = draw_rounds(night, size - 1 + size % 2)
        assert list(count_pairings(night).values()) == [cycle] * (size * (size - 1) // 2)


@pytest.mark.parametrize("size", range(12, 65))
def test_in_six_rounds_nobody_repeats_a_partner_or_faces_anyone_three_times(size):
    for seed in range(8 if size < 20 else 1):
        night = draw_rounds(make_night(make_entrants(size), seed), 6)
        assert max(count_pairings(night).values()) == 1
        assert max(count_oppositions(night).values()) <= (2 if size < 40 else 1)


@pytest.mark.parametrize(("size", "rounds"), [(6, 7), (7, 7), (10, 11), (11, 13)])
@pytest.mark.parametrize("seed", range(4))
def test_small_groups_avoid_repeat_partners_as_long_as_possible(size, rounds, seed):
    night = draw_rounds(make_night(make_entrants(size), seed), rounds)
    assert max(count_pairings(night).values()) == 1
    for before, after in pairwise(night.rounds):
        assert not set(before.byes) & set(after.byes)


@pytest.mark.parametrize("size", [5, 8, 9, 16])
def test_swap_in_round_one_causes_no_repeat_partners(size):
    night = draw_rounds(make_night(make_entrants(size)), 1)
    first = night.rounds[0].people
    night = draw_rounds(swap_entrants(night, 1, first[0], first[-1]), size - 2 + size % 2)
    assert night.rounds[0].people[0] == first[-1]
    assert set(count_pairings(night).values()) == {1}


@pytest.mark.parametrize(("size", "pairs"), [(6, True), (8, True), (8, False), (12, False)])
@pytest.mark.parametrize("seed", range(5))
def test_valid_swap_in_round_two_causes_no_repeat_partners(size, pairs, seed):
    night = draw_rounds(make_night(make_entrants(size, pairs), seed), 2)
    first, second, *_ = night.rounds[1].tables
    swaps = (
        swap_entrants(night, 2, one, other) for one in first.players for other in second.players
    )
    night = next(each for each in swaps if max(count_pairings(each).values()) == 1)
    assert set(count_pairings(draw_rounds(night, size - 3)).values()) == {1}


@pytest.mark.parametrize(("size", "rounds"), [(4, 3), (5, 5), (8, 7), (9, 9)])
def test_in_a_small_full_night_everyone_faces_everyone_twice(size, rounds):
    night = draw_rounds(make_night(make_entrants(size)), rounds)
    assert list(count_oppositions(night).values()) == [2] * (size * (size - 1) // 2)


def test_first_round_differs_from_night_to_night():
    firsts = {draw_next_round(make_night(make_entrants(5), seed), {}).byes for seed in range(40)}
    assert len(firsts) == 5


@pytest.mark.slow
@given(
    size=st.integers(4, 64) | st.integers(4, 13),
    pairs=st.booleans(),
    churn=st.sampled_from([0, 0.1, 0.4]),
    seed=st.integers(0, 10**6),
)
@settings(max_examples=150)
def test_byes_and_pairings_stay_fair_as_attendance_changes(size, pairs, churn, seed):
    chance, per_table = random.Random(seed), 2 if pairs else 4
    everyone = make_entrants(size // 2 if pairs else size, pairs)
    night, byes = make_night(everyone, seed), {}
    for _ in range(12):
        here = [each for each in everyone if chance.random() >= churn]
        night = set_present(night, here if len(here) >= per_table else everyone)
        people = [each[0] for each in night.present]
        byes = dict.fromkeys(people, max(byes.values(), default=0)) | byes
        sat_out = night.rounds[-1].byes if night.rounds else ()
        in_line = {name: (name in sat_out, byes[name]) for name in people}
        before, night = count_pairings(night), draw_rounds(night, 1)
        latest = night.rounds[-1]
        idle = [name for name in latest.byes if name in people]

        assert sorted(latest.people) == sorted(flatten_entrants(night.present))
        assert len(idle) == len(people) % per_table
        fewest = sorted(in_line.values())[: len(idle)]
        assert sorted(in_line[name] for name in idle) == fewest

        new = sum(each not in before for each in iter_pairings(night, latest))
        if new < (len(people) - len(idle)) // 2:  # then no fair byes would have done better
            assert len(people) <= 20
            for others in combinations(people, len(idle)):
                if sorted(in_line[name] for name in others) == fewest:
                    rest = [name for name in people if name not in others]
                    best = count_max_pairs(
                        rest, lambda a, b, met=before: {a, b} not in map(set, met)
                    )
                    assert best <= new if max(before.values()) == 1 else best < len(rest) // 2
        for name in idle:
            byes[name] += 1


@given(st.integers(2, 12), st.floats(0.1, 0.6), st.randoms(use_true_random=False))
@settings(max_examples=400)
def test_matching_is_maximum(size, density, chance):
    links = {two for two in combinations(range(size), 2) if chance.random() < density}

    def are_linked(one, other):
        return (min(one, other), max(one, other)) in links

    mates = {}
    extend_matching(
        mates, {one: [n for n in range(size) if are_linked(one, n)] for one in range(size)}
    )
    assert all(are_linked(one, other) and mates[other] == one for one, other in mates.items())
    assert len(mates) // 2 == count_max_pairs(range(size), are_linked)
