import pytest

from scorekeeper.pinochle.errors import InputError
from tests.tools.samples import REFERENCE_HAND, make_game, make_sheet_json


@pytest.mark.parametrize("seats", range(2, 9))
def test_scores_add_up_with_no_end(seats):
    sheet = make_sheet_json(*[{"scores": list(range(seats))}] * 30, rules="other", seats=seats)
    assert (sheet["totals"], sheet["finished"]) == ([30 * n for n in range(seats)], False)


@pytest.mark.parametrize(
    ("house", "ended_by"),
    [({"target": 100}, "target"), ({"hands": 1}, "hands"), ({"lose_at": -5}, "mercy")],
)
def test_house_rules_give_sides_and_an_end(house, ended_by):
    hand = {"scores": [-7, 101], "bidder": 0, "bid": 7, "trump": "S"}
    sheet = make_sheet_json(hand, rules="other", seats=8, house_rules={"sides": 2, **house})
    assert (sheet["winner"], sheet["ended_by"]) == (1, ended_by)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ({"hands": [{"meld": [20, 20]}], "seats": 2}, "by its scores alone"),
        ({"hands": [REFERENCE_HAND], "seats": 2}, "no bidding"),
        ({"house_rules": {"meld": {}}}, "no use for “meld”"),
        ({"house_rules": {"sides": 3}}, "with 3 sides is for 3 or 6 players, not 4"),
        ({"goal": 6}, "has no goal"),
    ],
)
def test_invalid_game_is_rejected(game, message):
    with pytest.raises(InputError, match=message):
        make_game(rules="other", **game)
