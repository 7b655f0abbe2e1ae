from dataclasses import replace

import pytest
from hypothesis import given

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.meld import count_meld, sum_meld_points
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.validation.values import parse_cards
from tests.tools import strategies
from tests.tools.samples import AUCTION_HAND as HAND
from tests.tools.samples import compute_hand_scores, make_game, make_sheet_json

THROWN_IN = {"thrown_in": True, "bidder_cards": None, "bidder_meld": None}
KITTY = {"kitty": True}


@pytest.mark.parametrize(
    ("changes", "house", "scores"),
    [
        ({}, {}, [-10, 30, -10, -10]),
        ({}, KITTY, [-10, 40, -10, -10]),
        ({"bidder_cards": 130}, {}, [20, -60, 20, 20]),
        (THROWN_IN, {}, [5, -15, 5, 5]),
        (THROWN_IN | {"trump": None}, KITTY, [5, -20, 5, 5]),
        (THROWN_IN | {"bid": 300, "unseen": True}, KITTY, [0, -3, 0, 0]),
        ({"bid": 340}, KITTY, [-6, 18, -6, -6]),
        ({"trump": "H"}, {}, [-5, 15, -5, -5]),
        ({"trump": "H", "bidder_cards": 130}, {}, [10, -30, 10, 10]),
        ({}, {"spades_double": False}, [-5, 15, -5, -5]),
        ({"bidder_cards": None, "bidder_meld": 360}, {}, [-10, 30, -10, -10]),
        ({"bidder_cards": None, "conceded": True}, {}, [-10, 30, -10, -10]),
        ({"bid": 650, "bidder_meld": 700, "trump": "C"}, {}, [-30, 90, -30, -30]),
        ({"bid": 250}, {"min_bid": 250}, [-6, 18, -6, -6]),
        ({}, {"units": [[250, 2], [300, 3], [350, 4]]}, [-8, 24, -8, -8]),
        ({"trump": None}, {}, None),
        ({"bidder_cards": None}, {}, None),
    ],
)
def test_hand_scores(changes, house, scores):
    assert compute_hand_scores(HAND | changes, rules="auction", house_rules=house) == scores


@given(game=strategies.generate_games("auction"))
def test_hand_with_no_kitty_or_adjustment_adds_up_to_zero(game):
    hands = (replace(hand, adjust=game.blank_hand.adjust, unseen=False) for hand in game.hands)
    plain = replace(game, rules=replace(game.rules, kitty=False), hands=tuple(hands))
    played = [row for row in score_game(plain).rows if row.result and not row.hand.scores.has_any]
    assert [sum(row.result.scores) for row in played] == [0] * len(played)


@pytest.mark.parametrize(("seats", "playing"), [(3, [0, 1, 2]), (4, [0, 1, 3]), (5, [0, 1, 3])])
def test_dealer_and_one_more_sit_out(seats, playing):
    assert get_kind(make_game(rules="auction", seats=seats)).list_playing_seats(2) == playing


@pytest.mark.parametrize(
    ("changes", "house", "message"),
    [
        ({"bidder": 0}, {}, "Ruth sits out when Ruth deals"),
        ({"meld": [0, 220, 0, 0]}, {}, "only the bidder melds"),
        (THROWN_IN | {"bid": 300, "unseen": True}, {}, "no kitty"),
        (THROWN_IN | {"unseen": True}, KITTY, "only when a bid of 300 is thrown in"),
        ({"bid": 300, "unseen": True}, KITTY, "only when a bid of 300 is thrown in"),
        ({"conceded": True}, {}, "conceded cannot have “bidder_cards”"),
        ({"bidder_cards": 260}, {}, "only 250 card points"),
        ({"bidder_meld": 225}, {}, "steps of 10"),
        ({}, {"stuck_bid": 300}, "no use for “stuck_bid”"),
        ({}, {"units": [[350, 5], [300, 3]]}, "from the lowest bid up"),
    ],
)
def test_invalid_game_is_rejected(changes, house, message):
    with pytest.raises(InputError, match=message):
        make_game(HAND | changes, rules="auction", house_rules=house)


def test_game_goes_on_until_it_is_stopped():
    hands = [{"passed": True}, *[HAND | {"dealer": 0}] * 40]
    assert not make_sheet_json(*hands, rules="auction")["finished"]
    assert make_sheet_json(*hands, rules="auction", stopped=True)["winner"] == 1


def test_double_meld_is_twice_the_single():
    rules = RULE_SETS["auction"]
    assert sum_meld_points(count_meld(rules, parse_cards("QS QS JD JD", rules, 18), None)) == 80


@pytest.mark.parametrize("key", ["trump", "bid", "bidder_meld"])
def test_unfinished_hand_names_what_it_lacks(key):
    with pytest.raises(InputError, match=f"It has no {key.replace('_', ' ')}\\."):
        make_game(HAND | {key: None}, {"passed": True}, rules="auction")
