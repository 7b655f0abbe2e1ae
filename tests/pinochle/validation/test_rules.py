from dataclasses import replace

import pytest

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.validation.rules import parse_rules


def test_scale_one_drops_the_last_zero_from_built_in_values_only():
    rules = parse_rules("three-handed", {"scale": 1, "target": 120, "meld": {"jacks": [5, 50]}})
    assert (rules.meld["run"], rules.meld["jacks"], rules.card_points) == ((15, 150), (5, 50), 25)
    assert (rules.list_bids(2), rules.stuck_bid, rules.target) == ([20, 21], 19, 120)
    assert parse_rules("colliers", {"scale": 1, "counting": "tens"}).nine == 1


def test_title_is_the_saved_name_or_else_says_what_was_changed():
    given = [(None, None), ({"scale": 1}, None), ({"moon": 500}, None), ({"moon": 500}, "Ours")]
    assert [parse_rules("partnership", *pair).title for pair in given] == [
        "Partnership auction",
        "Partnership auction, short scoring",
        "Partnership auction with house rules",
        "Ours",
    ]


def test_name_and_summary_do_not_make_rules_differ():
    assert replace(parse_rules(None, None, "Ours"), summary="As once worded.") == parse_rules()


def test_target_and_hand_count_clear_each_other():
    by_target, by_hands = parse_rules(None, {"target": 900}), parse_rules("colliers", {"hands": 6})
    assert (by_target.hands, by_target.target, by_hands.hands, by_hands.target) == (
        None,
        900,
        6,
        None,
    )


def test_card_and_meld_steps_follow_point_values():
    rules = parse_rules(None, {"counting": "eleven-four", "meld": {"dix": [5, 10]}})
    assert (rules.card_points, rules.card_step, rules.meld_step) == (250, 1, 5)


def test_stuck_bid_follows_a_lowered_minimum_and_can_be_turned_off():
    assert parse_rules("partnership", {"min_bid": 200}).stuck_bid == 200
    assert parse_rules("partnership", {"stuck_bid": None}).stuck_bid is None


@pytest.mark.parametrize(
    ("key", "house", "cause"),
    [
        ("firehouse", {"hands": 4, "target": 1000}, "not both"),
        ("firehouse", {"hands": None}, "needs an end"),
        ("firehouse", {"hands": 0}, "from 1 to 250"),
        ("firehouse", {"scale": 1, "counting": "tens"}, "bids go by 5"),
        ("firehouse", {"min_bid": 152}, "steps of 5"),
        ("firehouse", {"min_cards": 300}, "there are 250"),
        ("firehouse", {"meld": {"run": [150]}}, "needs 2 entries"),
        ("firehouse", {"meld": {"run": [150, 15]}}, "worth less"),
        ("firehouse", {"meld": {"run": [-1, 15]}}, "not -1"),
        ("firehouse", {"meld": {"flush": [1, 2]}}, "unknown key"),
        ("firehouse", {"railroad": "yes"}, "true or false"),
        ("colliers", {"min_bid": 100}, "no bidding"),
        ("colliers", {"both_out": "bidder"}, "no bidding"),
        ("colliers", {"scale": 1}, "every counter"),
        ("partnership", {"three_aces_bid": True}, "Firehouse bidding"),
        ("partnership", {"stuck_bid": 300}, "more than the lowest bid"),
        ("double-deck", {"counting": "ten-five"}, "single deck"),
        ("double-deck", {"meld": {"dix": [1, 2, 3, 4]}}, "unknown key"),
    ],
)
def test_invalid_house_rules_are_rejected_with_the_reason(key, house, cause):
    with pytest.raises(InputError, match=cause):
        parse_rules(key, house)
