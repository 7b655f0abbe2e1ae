"""Bare scores, substitutes, early stops, six players, and the house rules that go with them."""

import pytest

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools.samples import (
    FOUR_HANDS,
    RAILROAD,
    REFERENCE_HAND,
    THREE_HANDS,
    compute_hand_scores,
    make_game,
    make_hand,
    make_sheet_json,
)

TIED_HAND = make_hand(0, 150, [40, 40], [125, 125])


def compute_ending(*hands, **more):
    sheet = make_sheet_json(*hands, **more)
    return sheet["finished"], sheet["winner"], sheet["ended_by"]


def test_score_only_hand_counts_and_passes_the_deal():
    sheet = make_sheet_json(
        {"scores": [-33, 7], "bidder": 0, "bid": 21, "adjust": [3, 0]}, REFERENCE_HAND
    )
    assert sheet["hands"][0] == {
        "dealer": 0,
        "outcome": "played",
        "scores": [-30, 7],
        "totals": [-30, 7],
    }
    assert sheet["hands"][1]["dealer"] == 1
    assert make_sheet_json({"scores": [0, None]})["hands"][0]["outcome"] == "open"
    assert compute_ending(*[{"scores": [1, 0]}] * 4) == (True, 0, "hands")


@pytest.mark.parametrize(
    ("rules", "house", "scores", "winner"),
    [
        ("partnership", {}, [1500, 1600], 1),
        ("partnership", {"bidder_must_go_out": True}, [0, 1500], 1),
        ("partnership", {}, [1500, 1500], None),
        ("colliers", {}, [1000, 1010], 1),
    ],
)
def test_highest_total_over_the_target_wins_after_a_score_only_hand(rules, house, scores, winner):
    one = {"scores": scores, "bidder": 0, "bid": 300}
    assert make_sheet_json(one, rules=rules, house_rules=house)["winner"] == winner


@pytest.mark.parametrize(
    ("hands", "more", "expected"),
    [
        (THREE_HANDS, {"stopped": True}, (True, 0, "stopped")),
        ([TIED_HAND], {"stopped": True}, (True, None, "stopped")),
        ([RAILROAD], {"stopped": True, "start": [900, 0]}, (True, 1, "railroad")),
        (FOUR_HANDS, {"awarded": 1}, (True, 1, "stopped")),
        ([], {"awarded": 0, "stopped": True}, (True, 0, "stopped")),
        ([TIED_HAND] * 4, {"house_rules": {"ties_stand": True}}, (True, None, "hands")),
        ([TIED_HAND] * 3, {"house_rules": {"ties_stand": True}}, (False, None, None)),
    ],
)
def test_ending_of_stopped_awarded_and_tied_games(hands, more, expected):
    assert compute_ending(*hands, **more) == expected


def test_stop_keeps_the_hand_in_progress_and_does_not_count_it():
    sheet = make_sheet_json(REFERENCE_HAND, make_hand(0, 200, [900, 0], None), stopped=True)
    assert (sheet["hands"][1]["outcome"], sheet["totals"]) == ("open", [-285, 140])


@pytest.mark.parametrize(
    ("hands", "from_hand", "start_hands", "credited"),
    [
        (FOUR_HANDS, 4, 0, "Max"),
        (FOUR_HANDS, 3, 0, "Pat"),
        (FOUR_HANDS, 5, 0, "Max"),
        ([{"passed": True}] * 3 + FOUR_HANDS, 6, 0, "Pat"),
        ([REFERENCE_HAND], 1, 3, "Max"),
        ([REFERENCE_HAND] * 2, 1, 2, "Pat"),
    ],
)
def test_seat_result_goes_to_the_player_with_most_hands(hands, from_hand, start_hands, credited):
    substitutes = [{"seat": 2, "player": "Pat", "from_hand": from_hand}]
    game = make_game(*hands, substitutes=substitutes, start_hands=start_hands)
    assert score_game(game).lineup.get_name(2) == credited


def make_substitutes(*each):
    return {"substitutes": [{"seat": s, "player": p, "from_hand": n} for s, p, n in each]}


@pytest.mark.parametrize(
    ("hands", "more", "cause"),
    [
        ([], make_substitutes((2, "nick", 2)), "would be in two seats"),
        ([], make_substitutes((2, "Max", 2)), "Max already has that seat"),
        ([], make_substitutes((2, "Al", 2), (2, "Jo", 2)), "cannot both take one seat"),
        ([], make_substitutes((4, "Al", 2)), "seat must be from 0 to 3"),
        ([], make_substitutes((2, "Al", 0)), "first hand must be from 1"),
        ([], {"substitutes": [{"seat": 2}]}, "name must be text"),
        ([], {"awarded": 2}, "from 0 to 1"),
        ([], {"goal": 3}, "can only be raised"),
        ([{**REFERENCE_HAND, "scores": [1, 2]}], {}, "as scores only cannot have “meld”"),
        ([{"scores": [1.5, 2]}], {}, "whole number"),
        ([{"stuck": True}], {}, "dealt again when all pass"),
        ([{"stuck": True, "bid": 300}], {"rules": "partnership"}, "is 250, not 300"),
        ([{"stuck": True, "bidder": 1}], {"rules": "partnership"}, "Only the dealer, Ruth"),
        ([{"no_nine": True, "nine": 0}], {"rules": "colliers"}, "nobody scored the nine"),
        ([], {"rules": "colliers", "house_rules": {"set_to_opponents": True}}, "no bidding"),
    ],
)
def test_invalid_game_is_rejected(hands, more, cause):
    with pytest.raises(InputError, match=cause):
        make_game(*hands, **more)


def test_replaced_player_may_return_in_another_seat():
    game = make_game(**make_substitutes((2, "Pat", 2), (1, "Max", 3)))
    assert game.get_lineup(2).names == ("Ruth", "Max", "Pat", "Sue")


def test_stuck_hand_need_not_name_its_bidder_or_bid():
    stuck = {"stuck": True, "meld": [0, 0], "cards": [150, 100]}
    assert make_sheet_json(stuck, stuck, rules="partnership")["totals"] == [-100, -150]


SET_TO_OPPONENTS = {"set_to_opponents": True}


@pytest.mark.parametrize(
    ("rules", "house", "one", "scores"),
    [
        ("firehouse", SET_TO_OPPONENTS, REFERENCE_HAND, [0, 425]),
        (
            "partnership",
            SET_TO_OPPONENTS,
            make_hand(0, 400, [20, 60], [250, 0], no_tricks=[1]),
            [0, 400],
        ),
        ("double-deck", SET_TO_OPPONENTS, make_hand(0, 70, [20, 30], [40, 10]), [0, 70]),
        (
            "three-handed",
            SET_TO_OPPONENTS,
            make_hand(1, 200, [20, 0, 40], None, thrown_in=True),
            [220, 0, 240],
        ),
        (
            "partnership",
            {**SET_TO_OPPONENTS, "moon": 500},
            make_hand(0, None, [0, 60], None, moon="failed"),
            [0, 560],
        ),
        ("double-deck", {"scale": 10}, make_hand(0, 500, [200, 190], [300, 200]), [500, 200]),
        ("six-handed", {}, make_hand(4, 50, [35, 11], [15, 35]), [50, 46]),
        ("six-handed", {}, make_hand(5, 50, [11, 9], [0, 50], no_tricks=[0]), [0, 59]),
    ],
)
def test_hand_scores_follow_house_rules(rules, house, one, scores):
    seats = parse_rules(rules).player_counts[0]
    assert compute_hand_scores(one, rules=rules, house_rules=house, seats=seats) == scores


def test_double_deck_in_tens_adds_a_zero_to_every_value():
    rules = parse_rules("double-deck", {"scale": 10})
    assert (rules.card_points, rules.meld["run"], rules.target) == (
        500,
        (150, 1500, 2250, 3000),
        5000,
    )
    assert rules.list_bids(4, above=580) == [590, 600, 650, 700]


@pytest.mark.parametrize(
    ("more", "totals", "winner"),
    [
        ({"called": 1}, [1060, 1120], 1),
        ({"called": 0}, [1060, 1120], 0),
        ({}, [1060, 1120], 0),
        ({"adjust": [-100, 0]}, [1010, 920], 0),
        ({"meld": [40, 20]}, [950, 900], None),
    ],
)
def test_with_two_players_meld_and_cards_are_one_check(more, totals, winner):
    one = {"meld": [60, 20], "cards": [50, 200], **more}
    sheet = make_sheet_json(one, rules="colliers", seats=2, start=[950, 900])
    assert (sheet["totals"], sheet["winner"]) == (totals, winner)
