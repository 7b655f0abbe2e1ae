"""Reneges, any seating, and the house rules that change a bid's score or end a game early."""

import pytest

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.validation.nights import parse_night_rules
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools.samples import compute_hand_scores, make_game, make_hand, make_sheet_json

UNPLAYED = make_hand(0, 285, [70, 40], None)
MADE = make_hand(0, 285, [70, 40], [230, 20])
MOON = {"bidder": 0, "trump": "S", "meld": [70, 40]}


@pytest.mark.parametrize(
    ("hand", "house", "scores"),
    [
        (UNPLAYED | {"renege": 0}, {}, [-285, 40]),
        (UNPLAYED | {"renege": 1}, {}, [285, -285]),
        (UNPLAYED | {"renege": 1, "meld": [400, None]}, {}, [400, -285]),
        (UNPLAYED | {"renege": 1, "meld": [None, 40]}, {}, None),
        (UNPLAYED | {"renege": 1, "meld": [400, 0]}, {"bidder_scores": "bid"}, [285, -285]),
        (UNPLAYED | {"renege": 0}, {"min_meld": 50, "save_meld": "trick"}, [-285, 0]),
        (UNPLAYED | {"renege": 0}, {"set_to_opponents": True}, [0, 325]),
        (UNPLAYED | {"renege": 1}, {"set_to_opponents": True}, [355, 0]),
        (UNPLAYED | {"renege": 0}, {"throw_in": True, "throw_in_bonus": 50}, [-285, 40]),
        (UNPLAYED | {"thrown_in": True}, {"throw_in": True, "throw_in_bonus": 50}, [-285, 90]),
        (MADE, {"bidder_scores": "bid"}, [285, 60]),
        (MOON | {"moon": "made"}, {"moon": 500, "bidder_scores": "bid"}, [500, 0]),
        (MOON | {"moon": "made"}, {"moon": 500, "moon_bonus": True}, [820, 0]),
        (MOON | {"moon": "made", "meld": None}, {"moon": 500, "moon_bonus": True}, None),
        (MOON | {"moon": "failed"}, {"moon": 500, "moon_failed": 1500}, [-1500, 40]),
        (
            MOON | {"moon": "failed"},
            {"moon": 500, "moon_failed": 200, "set_to_opponents": True},
            [0, 240],
        ),
        (
            MOON | {"moon": "failed"},
            {"moon": 500, "throw_in": True, "throw_in_bonus": 50},
            [-500, 40],
        ),
        (MADE, {"pass_cards": 3, "notes": "No table talk"}, [300, 60]),
    ],
)
def test_hand_scores(hand, house, scores):
    assert compute_hand_scores(hand, house_rules=house) == scores


@pytest.mark.parametrize(("side", "outcome"), [(0, "set"), (1, "made")])
def test_renege_decides_the_outcome(side, outcome):
    assert make_sheet_json(UNPLAYED | {"renege": side})["hands"][0]["outcome"] == outcome


@pytest.mark.parametrize(
    ("hand", "game"),
    [
        (MADE | {"renege": 0}, {}),
        (MOON | {"moon": "failed", "renege": 0}, {"house_rules": {"moon": 500}}),
        ({"trump": "S", "meld": [20, 20], "renege": 0}, {"rules": "colliers"}),
    ],
)
def test_renege_does_not_apply(hand, game):
    with pytest.raises(InputError, match="renege"):
        make_game(hand, **game)


@pytest.mark.parametrize(
    ("scores", "house", "ending"),
    [
        ([-300, 10, 20], {"lose_at": -300}, (2, "mercy")),
        ([-299, 10, 20], {"lose_at": -300}, (None, None)),
        ([-300, 20, 20], {"lose_at": -300}, (None, None)),
        ([210, 10, 0], {"win_by": 200}, (0, "mercy")),
        ([210, 11, 0], {"win_by": 200}, (None, None)),
        ([500, 10, -400], {"win_by": 200, "lose_at": -300}, (0, "target")),
    ],
)
def test_mercy(scores, house, ending):
    game = {"rules": "double-deck", "seats": 3, "house_rules": {"sides": 3, **house}}
    sheet = make_sheet_json({"scores": scores}, **game)
    assert (sheet["winner"], sheet["ended_by"]) == ending


def test_totals_from_paper_are_not_checked_for_mercy():
    assert not make_sheet_json(start=[-400, 0], house_rules={"lose_at": -300})["finished"]


def test_three_pairs_sit_across_from_each_other():
    hand = make_hand(4, 50, [10, 30, 0], [10, 30, 10])
    game = {"rules": "six-handed", "seats": 6, "house_rules": {"sides": 3}}
    assert compute_hand_scores(hand, **game) == [20, 60, 10]


def test_any_seating_lets_a_hand_hold_half_the_deck():
    rules = parse_rules("double-deck", {"sides": 2})
    assert (rules.player_counts, rules.count_max_cards()) == ((2, 4, 6, 8), 40)


def test_bid_steps_decide_the_legal_bids():
    house = {"scale": 1, "min_bid": 28, "bid_steps": [[28, 1], [30, 5]]}
    assert parse_rules("partnership", house).list_bids(5) == [28, 29, 30, 35, 40]


@pytest.mark.parametrize(
    ("key", "house", "message"),
    [
        ("firehouse", {"bid_steps": [[0, 10]]}, "no bid steps"),
        ("firehouse", {"sides": 2}, "its own seating"),
        ("three-handed", {"sides": 3}, "its own seating"),
        ("three-handed", {"pass_cards": 3}, "no cards can be passed"),
        ("colliers", {"lose_at": -300}, "no mercy rules"),
        ("colliers", {"win_by": 300}, "no mercy rules"),
        ("firehouse", {"kitty": True}, "not settled in chips"),
        ("firehouse", {"lose_at": 300}, "must be from -100,000 to -1"),
        ("firehouse", {"moon_bonus": True}, "need points for shooting the moon"),
        ("firehouse", {"throw_in_bonus": 50}, "needs throwing in"),
        ("partnership", {"pass_cards": 5}, "from 0 to 4"),
        ("partnership", {"pass_cards": 3, "sides": 5}, "nobody has a partner"),
        ("partnership", {"sides": 9}, "from 2 to 8"),
        ("partnership", {"bid_steps": []}, "1 to 20 rows"),
        ("partnership", {"bid_steps": [[0, 0]]}, "each value must be from 1"),
        ("partnership", {"bid_steps": [[0, 20]]}, "250 cannot be bid"),
        ("partnership", {"notes": 5}, "must be text"),
        ("five-handed", {"target": None}, "needs an end"),
    ],
)
def test_rules_that_cannot_work_are_refused(key, house, message):
    with pytest.raises(InputError, match=message):
        parse_rules(key, house)


@pytest.mark.parametrize(
    ("key", "house"), [("auction", {}), ("other", {}), ("partnership", {"sides": 4})]
)
def test_night_needs_two_sides(key, house):
    with pytest.raises(InputError, match="needs two sides"):
        parse_night_rules(key, house)
