"""Partnership auction, double deck and three-handed."""

import pytest

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.rule_sets import RULE_SETS
from tests.tools.samples import game_of, hand, scores_of, sheet_of

PARTNERS, DOUBLE = {"rules": "partnership"}, {"rules": "double-deck"}
THREE = {"rules": "three-handed", "seats": 3}
MOON = {**PARTNERS, "house_rules": {"moon": 500}}


def test_the_rule_sets_keep_their_values():
    assert {
        key: (
            tuple((table.players, table.cards_each) for table in r.seatings),
            r.count_max_cards(),
            r.card_points,
            r.card_step,
            r.meld_step,
            r.stuck_bid,
            r.hands or r.target,
        )
        for key, r in RULE_SETS.items()
    } == {
        "firehouse": (((4, 12),), 12, 250, 5, 10, None, 4),
        "colliers": (((2, 12), (3, 16), (4, 12)), 16, 250, 5, 10, None, 1000),
        "partnership": (((4, 12),), 12, 250, 10, 10, 250, 1500),
        "double-deck": (((4, 20),), 20, 50, 1, 1, 50, 500),
        "three-handed": (((3, 15),), 18, 250, 10, 10, 190, 1000),
        "six-handed": (((6, 16),), 16, 50, 1, 1, 50, 500),
    }
    assert [RULE_SETS[key].list_bids(2) for key in ("partnership", "three-handed")] == [
        [250, 260],
        [200, 210],
    ]
    assert RULE_SETS["double-deck"].list_bids(4, above=58) == [59, 60, 65, 70]


@pytest.mark.parametrize(
    ("game", "one", "scores"),
    [
        (PARTNERS, hand(0, 250, [100, 60], [250, 0]), [350, 60]),
        (PARTNERS, hand(0, 250, [100, 60], [250, 0], no_tricks=[1]), [350, 0]),
        (PARTNERS, hand(0, 250, [300, 60], [0, 250]), [300, 310]),
        (PARTNERS, hand(0, 250, [300, 60], [0, 250], no_tricks=[0]), [-250, 310]),
        (PARTNERS, hand(0, 400, [None, 60], None, None, thrown_in=True), [-400, 60]),
        (DOUBLE, hand(0, 50, [20, 19], [30, 20]), [50, 20]),
        (DOUBLE, hand(0, 50, [20, 40], [31, 19]), [51, 0]),
        (DOUBLE, hand(0, 50, [19, 20], [40, 10]), [-50, 0]),
        (DOUBLE, hand(0, 60, [100, 20], [19, 31]), [-60, 51]),
        (DOUBLE, hand(0, 60, [10, 19], None, thrown_in=True), [-60, 0]),
        (DOUBLE, hand(0, 60, [10, 20], None, thrown_in=True), [-60, 20]),
        (THREE, hand(1, 200, [40, 100, 20], [150, 100, 0], no_tricks=[2]), [190, 200, 0]),
        (THREE, hand(0, 190, [40, 100, 20], [140, 100, 10]), [-190, 200, 30]),
        ({"house_rules": {"save_meld": "points"}}, hand(0, 200, [0, 60], [250, 0]), [250, 0]),
        (MOON, hand(0, None, [100, 60], None, moon="made"), [500, 0]),
        (MOON, hand(0, None, [None, 60], None, moon="failed"), [-500, 60]),
    ],
)
def test_a_hand_scores(game, one, scores):
    assert scores_of(one, **game) == scores


@pytest.mark.parametrize(
    ("game", "one", "cause"),
    [
        (PARTNERS, {"passed": True}, "the dealer has 250"),
        (PARTNERS, {"bid": 255}, "steps of 10"),
        (PARTNERS, {"cards": [125, 125]}, "steps of 10"),
        (PARTNERS, {"thrown_in": True, "cards": [0, 250]}, "thrown in"),
        (MOON, {"bidder": 0, "moon": "made", "cards": [100, 150]}, "every trick"),
        (
            {"house_rules": {"stuck_bid": 150}},
            {"bidder": 1, "bid": 150, "auction": [None] * 4},
            "Only the dealer",
        ),
        (DOUBLE, {"bid": 61}, "steps of 5"),
        (DOUBLE, {"cards": [30, 30]}, "60, not 50"),
        (THREE, {"bidder": 1, "bid": 190}, "Only the dealer, Ruth"),
        (THREE, {"bidder": 0, "bid": 180}, "lowest bid is 200"),
    ],
)
def test_a_hand_is_refused(game, one, cause):
    with pytest.raises(InputError, match=cause):
        game_of(one, **game)


MADE, SET = hand(0, 250, [100, 100], [150, 100]), hand(0, 300, [100, 100], [150, 100])


@pytest.mark.parametrize(
    ("start", "one", "house", "winner"),
    [
        ([1250, 1400], MADE, {}, 0),
        ([1250, 1400], MADE, {"both_out": "higher"}, 1),
        ([1250, 1300], MADE, {"both_out": "higher"}, None),
        ([1240, 1300], MADE, {}, 1),
        ([1400, 1300], SET, {}, 1),
        ([1400, 1300], SET, {"bidder_must_go_out": True}, None),
        ([1250, 1600], MADE, {"bidder_must_go_out": True}, 0),
        ([0, 1440], hand(0, 400, [20, 60], None, thrown_in=True), {}, 1),
        ([0, 0], hand(0, 250, [0, 0], [250, 0], no_tricks=[1]), {}, None),
    ],
)
def test_who_wins_by_target(start, one, house, winner):
    assert sheet_of(one, **PARTNERS, start=start, house_rules=house)["winner"] == winner


@pytest.mark.parametrize(
    ("game", "meld", "cards", "answers"),
    [
        (PARTNERS, [100, 60], [250, None], [(), (1,)]),
        (PARTNERS, [100, 0], [250, None], []),
        (PARTNERS, [100, 60], [240, None], []),
        (DOUBLE, [100, 60], [50, None], []),
        (THREE, [100, 0, 20], [250, None, None], [(), (2,)]),
        (THREE, [100, 40, 20], [250, None, None], [(), (1,), (2,), (1, 2)]),
    ],
)
def test_tricks_are_asked_about_only_when_the_answer_changes_the_score(game, meld, cards, answers):
    found = game_of(hand(0, 250, meld, cards), **game)
    assert get_kind(found).list_trick_answers(found.hands[0], [0, 0, 0][: len(meld)]) == answers
