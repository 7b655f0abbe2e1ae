import pytest

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools.samples import FIVE_HANDED_HAND as HAND
from tests.tools.samples import compute_hand_scores, make_game, make_sheet_json

FIVE = {"rules": "five-handed", "seats": 5}


@pytest.mark.parametrize(
    ("changes", "scores"),
    [
        ({}, [24, 58, 20, 58, 30]),
        ({"bidder_cards": 13}, [41, -42, 37, -42, 47]),
        ({"bidder_cards": 14}, [40, 42, 36, 42, 46]),
        ({"partner": 1}, [24, 50, 20, 28, 30]),
        ({"bidder_cards": 50}, [0, 78, 0, 78, 0]),
        ({"bidder_cards": 0, "meld": [4, 60, 0, 8, 10]}, [54, -42, 50, -42, 60]),
        (
            {"bidder_cards": None, "thrown_in": True, "meld": [4, None, 0, None, 10]},
            [4, -42, 0, -42, 10],
        ),
        ({"adjust": [0, 0, 0, -5, 0]}, [24, 58, 20, 53, 30]),
        ({"partner": None}, None),
        ({"partner": None, "bidder_cards": None, "thrown_in": True}, None),
        ({"meld": [4, 20, None, 8, 10]}, None),
    ],
)
def test_hand_scores(changes, scores):
    assert compute_hand_scores(HAND | changes, **FIVE) == scores


@pytest.mark.parametrize(("start", "winner"), [([0, 450, 0, 490, 0], 1), ([490, 0, 0, 445, 0], 0)])
def test_only_the_bidder_goes_out_first(start, winner):
    assert make_sheet_json(HAND, start=start, **FIVE)["winner"] == winner


def test_dealer_is_stuck_with_35():
    assert make_game({"stuck": True}, first_dealer=2, **FIVE).hands[0].as_json() == {
        "stuck": True,
        "bidder": 2,
        "bid": 35,
    }


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"cards": [10] * 5}, "cards"),
        ({"bidder_cards": 51}, "bidder_cards"),
        ({"thrown_in": True}, "bidder_cards"),
        ({"partner": 5}, "partner"),
        ({"renege": 0, "bidder_cards": None}, "renege"),
        ({"bid": 34}, "bid"),
    ],
)
def test_invalid_hand_is_rejected(changes, field):
    with pytest.raises(InputError) as refusal:
        make_game(HAND | changes, **FIVE)
    assert refusal.value.field == field


@pytest.mark.parametrize("house", [{"min_meld": 0}, {"moon": 500}, {"sides": 5}, {"kitty": False}])
def test_other_house_rules_are_refused(house):
    with pytest.raises(InputError, match="Five-handed has no use for"):
        parse_rules("five-handed", house)
