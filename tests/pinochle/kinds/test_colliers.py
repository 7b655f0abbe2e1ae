from dataclasses import replace

import pytest

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.validation.games import parse_game
from tests.tools.samples import TODAY, make_game, make_sheet_json


def score_one_hand(start, hand, seats=4):
    sheet = make_sheet_json(hand, rules="colliers", start=start, seats=seats)
    return sheet["hands"][0]["outcome"], sheet["totals"], sheet["winner"]


BOTH_OVER = {"meld": [20, 20], "cards": [130, 120]}


@pytest.mark.parametrize(
    ("start", "hand", "expected"),
    [
        ([0, 0], {"nine": 1, **BOTH_OVER}, ("played", [150, 150], None)),
        (
            [0, 0],
            {"meld": [40, 60], "cards": [250, 0], "no_tricks": [1]},
            ("played", [290, 60], None),
        ),
        ([990, 900], {"nine": 0}, ("played", [1000, 900], 0)),
        ([990, 900], {"nine": 0, "meld": [0, 200], "cards": [0, 250]}, ("played", [1000, 900], 0)),
        ([980, 950], {"meld": [40, None]}, ("open", [980, 950], None)),
        ([980, 950], {"meld": [40, 20]}, ("played", [1020, 970], 0)),
        (
            [980, 950],
            {"meld": [40, 20], "cards": [0, 250], "adjust": [-90, 0]},
            ("played", [1020, 970], 0),
        ),
        ([980, 980], {"meld": [40, 20]}, ("open", [980, 980], None)),
        ([980, 980], {"meld": [40, 20], "called": 1}, ("played", [1020, 1000], 1)),
        ([900, 900], BOTH_OVER, ("open", [900, 900], None)),
        ([900, 900], {**BOTH_OVER, "called": 1}, ("played", [1050, 1040], 1)),
        ([900, 900], {**BOTH_OVER, "adjust": [-60, 0]}, ("played", [990, 1040], 1)),
        (
            [900, 900],
            {"meld": [20, 20], "cards": [80, None], "called": 0},
            ("played", [1000, 920], 0),
        ),
        (
            [900, 900],
            {"meld": [20, 20], "cards": [80, 30], "called": 0},
            ("played", [1000, 950], 0),
        ),
    ],
)
def test_game_ends_at_the_first_check_that_a_side_passes(start, hand, expected):
    assert score_one_hand(start, hand) == expected


def test_with_two_players_the_meld_check_waits_for_the_cards_or_a_call():
    assert score_one_hand([980, 950], {"meld": [40, 20]}, 2) == ("open", [980, 950], None)
    assert score_one_hand([980, 950], {"meld": [40, None], "called": 0}, 2) == (
        "played",
        [1020, 950],
        0,
    )
    assert score_one_hand([980, 950], {"meld": [40, 20], "cards": [100, 150]}, 2) == (
        "played",
        [1120, 1120],
        0,
    )


def test_three_players_score_separately():
    assert score_one_hand([0, 0, 900], {"meld": [20, 40, 0], "cards": [50, 100, 100]}, 3) == (
        "played",
        [70, 140, 1000],
        2,
    )


def test_call_below_the_target_is_rejected_with_the_shortfall():
    with pytest.raises(InputError, match="Ruth & Max 30 short of 1,000"):
        score_one_hand([900, 900], {"meld": [20, 20], "cards": [50, None], "called": 0})


def test_correction_that_leaves_a_call_short_reopens_the_hand_and_still_exports():
    called = make_game({"meld": [100, 0], "called": 0}, rules="colliers", start=[900, 0])
    corrected = replace(called, start=(800, 0), id="kept")
    assert score_game(parse_game(corrected.as_json(), TODAY)).rows[0].outcome == "open"


def test_bidder_is_rejected():
    with pytest.raises(InputError, match="no bidding"):
        score_one_hand([0, 0], {"bidder": 0})
