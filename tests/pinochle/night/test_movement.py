"""The ladder and the circle, and the turns that every movement shares."""

import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.night.attendance import set_present
from scorekeeper.pinochle.night.models import Movement, TableScore, flatten_entrants
from scorekeeper.pinochle.night.movement import find_next_places
from scorekeeper.pinochle.night.swaps import swap_entrants
from tests.tools.drawn_nights import make_entrants, make_night, play_round

MOVING = (Movement.LADDER, Movement.CIRCLE)


def choose_totals_by(chance):
    return lambda _: (chance.choice([100, 200, 300]), chance.choice([100, 200, 300]))


def map_tables(played):
    return {name: n for n, table in enumerate(played.tables, 1) for name in table.players}


def map_destinations(movement, played, scores):
    """Return each player's next table, worked out apart from the product."""
    last, sent = len(played.tables), {}
    for n, table in enumerate(played.tables, 1):
        us, them = scores[table.game].totals
        for seat, name in enumerate(table.players):
            won = (us >= them) == (seat % 2 == 0)
            if movement == "circle":
                sent[name] = (1 if n == last else n + 1) if won else n
            else:
                sent[name] = max(n - 1, 1) if won else last if n == 1 else n
    return sent


def list_partners(*rounds):
    return [frozenset(side) for one in rounds for table in one.tables for side in table.sides]


@pytest.mark.parametrize(
    ("movement", "winners_go", "losers_go"),
    [("ladder", [1, 1, 2], [3, 2, 3]), ("circle", [2, 3, 1], [1, 2, 3])],
)
def test_winners_and_losers_go_to_their_tables(movement, winners_go, losers_go):
    night, scores = make_night(make_entrants(12), movement=movement), {}
    for _ in range(2):
        night = play_round(night, scores, {1: (5, 900), 2: (400, 400), 3: (620, -145)}.get)
    first, now = night.rounds[0].tables, map_tables(night.rounds[1])
    winners, losers = zip(first[0].sides[::-1], first[1].sides, first[2].sides, strict=True)
    assert [{now[name] for name in side} for side in winners] == [{n} for n in winners_go]
    assert [{now[name] for name in side} for side in losers] == [{n} for n in losers_go]


@pytest.mark.parametrize("movement", Movement)
@given(
    size=st.integers(4, 30),
    pairs=st.booleans(),
    churn=st.sampled_from([0, 0.1, 0.4]),
    seed=st.integers(0, 10**6),
)
@settings(max_examples=60)
def test_each_movement_keeps_its_promises_as_people_come_and_go(movement, size, pairs, churn, seed):
    chance, per_table = random.Random(seed), 2 if pairs else 4
    everyone = make_entrants(size // 2 if pairs else size, pairs)
    night, scores, byes = make_night(everyone, seed, movement=movement), {}, {}
    for _ in range(7):
        here = [each for each in everyone if chance.random() >= churn]
        before = set_present(night, here if len(here) >= per_table else everyone)
        night = play_round(before, scores, choose_totals_by(chance))
        latest, people = night.rounds[-1], flatten_entrants(night.present)
        byes = dict.fromkeys(people, max(byes.values(), default=0)) | byes
        sat_out = before.rounds[-1].byes if before.rounds else ()
        in_line = {name: (name in sat_out, byes[name]) for name in people}

        assert sorted(latest.people) == sorted(people)
        assert len(latest.byes) == len(people) % 4
        assert sorted(map(in_line.get, latest.byes)) == sorted(in_line.values())[: len(people) % 4]
        if pairs:
            assert set(list_partners(latest)) <= set(map(frozenset, everyone))
        if before.rounds and movement in MOVING:
            check_movement(before, latest, scores)
        for name in latest.byes:
            byes[name] += 1


def check_movement(before, latest, scores):
    now, sent = map_tables(latest), map_destinations(before.movement, before.rounds[-1], scores)
    with_room = {name: n for name, n in sent.items() if name in now and n <= len(latest.tables)}
    assert with_room.items() <= now.items()
    promised = find_next_places(before, scores)
    assert {name: n for entrant, n in promised.tables.items() for name in entrant} == with_room
    assert flatten_entrants(promised.byes) == list(latest.byes)
    if before.has_fixed_pairs:
        return
    kept, earlier = set(list_partners(before.rounds[-1])), set(list_partners(*before.rounds))
    for a, b, c, d in (table.players for table in latest.tables):
        ways = [
            {frozenset((a, x)), frozenset((y, z))} for x, y, z in ((c, b, d), (b, c, d), (d, b, c))
        ]
        assert not ways[0] & kept
        assert len(ways[0] & earlier) == min(len(way & earlier) for way in ways if not way & kept)


@pytest.mark.parametrize("movement", MOVING)
def test_table_knows_its_places_while_the_others_still_play(movement):
    scores = {}
    night = play_round(make_night(make_entrants(14), movement=movement), scores, lambda _: (1, 2))
    playing = scores | dict.fromkeys(("1.1", "1.3"), TableScore((0, 0), False, None))
    early, late = find_next_places(night, playing), find_next_places(night, scores)
    table = night.list_entrants(night.get_table(1, 2).players)
    assert list(map(early.tables.get, table)) == list(map(late.tables.get, table))
    assert early.byes == late.byes


@pytest.mark.parametrize("movement", Movement)
def test_someone_back_from_a_long_break_does_not_sit_out_twice_running(movement):
    everyone, scores = make_entrants(8), {}
    night = make_night(everyone, movement=movement)
    for here in [everyone] + [everyone[1:]] * 7 + [everyone[:5]] * 4:
        night = play_round(set_present(night, here), scores, lambda _: (1, 2))
    assert [one.byes == ("P0",) for one in night.rounds[-4:]] == [True, False, True, False]
    assert not any(set(one.byes) & set(other.byes) for one, other in pairwise(night.rounds))


@pytest.mark.parametrize("movement", Movement)
@pytest.mark.parametrize("size", [4, 5, 8, 9, 12, 14, 23, 40])
def test_first_deals_are_spread_evenly(movement, size):
    night, scores = make_night(make_entrants(size), size, movement=movement), {}
    for _ in range(8):
        night = play_round(night, scores, choose_totals_by(random.Random(len(scores))))
        deals = Counter(table.players[0] for _, _, table in night.iter_tables())
        counts = [deals[name] for name in night.all_players]
        assert max(counts) - min(counts) <= (1 if size < 6 else 2)
    assert min(counts) >= 1


@pytest.mark.parametrize("later_rounds", [0, 1])
def test_swap_gives_no_bye_to_someone_who_has_left(later_rounds):
    night = play_round(make_night(make_entrants(5)), {}, lambda _: (1, 2))
    gone, [sitter] = night.get_table(1, 1).players[0], night.rounds[0].byes
    night = set_present(night, [entrant for entrant in night.present if gone not in entrant])
    night = play_round(night, {}, lambda _: (1, 2)) if later_rounds else night
    after = swap_entrants(night, 1, gone, sitter).rounds[0]
    assert (after.tables[0].players[0], after.byes) == (sitter, ())


def test_swap_needs_someone_with_a_seat():
    night = play_round(make_night(make_entrants(5)), {}, lambda _: (1, 2))
    with pytest.raises(InputError, match="Neither has a seat"):
        swap_entrants(set_present(night, make_entrants(6)), 1, "P5", night.rounds[0].byes[0])
