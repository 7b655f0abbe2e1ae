"""Partnership auction, double deck and three-handed."""

import pytest

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.rule_sets import RULE_SETS
from tests.tools.samples import compute_hand_scores, make_game, make_hand, make_sheet_json

PARTNERSHIP, DOUBLE_DECK = {"rules": "partnership"}, {"rules": "double-deck"}
THREE_HANDED = {"rules": "three-handed", "seats": 3}
MOON = {**PARTNERSHIP, "house_rules": {"moon": 500}}


def test_rule_sets_keep_their_values():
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
        "five-handed": (((5, 16),), 16, 50, 1, 1, 35, 500),
        "auction": (((3, 15), (4, 15), (5, 15)), 18, 250, 10, 10, None, None),
        "other": (tuple((n, 0) for n in range(2, 9)), 0, 250, 10, 10, None, None),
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
        (PARTNERSHIP, make_hand(0, 250, [100, 60], [250, 0]), [350, 60]),
        (PARTNERSHIP, make_hand(0, 250, [100, 60], [250, 0], no_tricks=[1]), [350, 0]),
        (PARTNERSHIP, make_hand(0, 250, [300, 60], [0, 250]), [300, 310]),
        (PARTNERSHIP, make_hand(0, 250, [300, 60], [0, 250], no_tricks=[0]), [-250, 310]),
        (PARTNERSHIP, make_hand(0, 400, [None, 60], None, None, thrown_in=True), [-400, 60]),
        (DOUBLE_DECK, make_hand(0, 50, [20, 19], [30, 20]), [50, 20]),
        (DOUBLE_DECK, make_hand(0, 50, [20, 40], [31, 19]), [51, 0]),
        (DOUBLE_DECK, make_hand(0, 50, [19, 20], [40, 10]), [-50, 0]),
        (DOUBLE_DECK, make_hand(0, 60, [100, 20], [19, 31]), [-60, 51]),
        (DOUBLE_DECK, make_hand(0, 60, [10, 19], None, thrown_in=True), [-60, 0]),
        (DOUBLE_DECK, make_hand(0, 60, [10, 20], None, thrown_in=True), [-60, 20]),
        (
            THREE_HANDED,
            make_hand(1, 200, [40, 100, 20], [150, 100, 0], no_tricks=[2]),
            [190, 200, 0],
        ),
        (THREE_HANDED, make_hand(0, 190, [40, 100, 20], [140, 100, 10]), [-190, 200, 30]),
        ({"house_rules": {"save_meld": "points"}}, make_hand(0, 200, [0, 60], [250, 0]), [250, 0]),
        (MOON, make_hand(0, None, [100, 60], None, moon="made"), [500, 0]),
        (MOON, make_hand(0, None, [None, 60], None, moon="failed"), [-500, 60]),
    ],
)
def test_hand_scores_match_the_rules(game, one, scores):
    assert compute_hand_scores(one, **game) == scores


@pytest.mark.parametrize(
    ("game", "one", "cause"),
    [
        (PARTNERSHIP, {"passed": True}, "the dealer is stuck with 250"),
        (PARTNERSHIP, {"bid": 255}, "steps of 10"),
        (PARTNERSHIP, {"cards": [125, 125]}, "steps of 10"),
        (PARTNERSHIP, {"thrown_in": True, "cards": [0, 250]}, "thrown in"),
        (MOON, {"bidder": 0, "moon": "made", "cards": [100, 150]}, "every trick"),
        (
            {"house_rules": {"stuck_bid": 150}},
            {"bidder": 1, "bid": 150, "auction": [None] * 4},
            "Only the dealer",
        ),
        (DOUBLE_DECK, {"bid": 61}, "steps of 5"),
        (DOUBLE_DECK, {"cards": [30, 30]}, "60, not 50"),
        (THREE_HANDED, {"bidder": 1, "bid": 190}, "Only the dealer, Ruth"),
        (THREE_HANDED, {"bidder": 0, "bid": 180}, "lowest bid is 200"),
    ],
)
def test_invalid_hand_is_rejected(game, one, cause):
    with pytest.raises(InputError, match=cause):
        make_game(one, **game)


MADE, SET = make_hand(0, 250, [100, 100], [150, 100]), make_hand(0, 300, [100, 100], [150, 100])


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
        ([0, 1440], make_hand(0, 400, [20, 60], None, thrown_in=True), {}, 1),
        ([0, 0], make_hand(0, 250, [0, 0], [250, 0], no_tricks=[1]), {}, None),
    ],
)
def test_winner_of_a_game_played_to_a_target(start, one, house, winner):
    assert make_sheet_json(one, **PARTNERSHIP, start=start, house_rules=house)["winner"] == winner


@pytest.mark.parametrize(
    ("game", "meld", "cards", "answers"),
    [
        (PARTNERSHIP, [100, 60], [250, None], [(), (1,)]),
        (PARTNERSHIP, [100, 0], [250, None], []),
        (PARTNERSHIP, [100, 60], [240, None], []),
        (DOUBLE_DECK, [100, 60], [50, None], []),
        (THREE_HANDED, [100, 0, 20], [250, None, None], [(), (2,)]),
        (THREE_HANDED, [100, 40, 20], [250, None, None], [(), (1,), (2,), (1, 2)]),
    ],
)
def test_tricks_are_asked_about_only_when_the_answer_changes_the_score(game, meld, cards, answers):
    found = make_game(make_hand(0, 250, meld, cards), **game)
    assert get_kind(found).list_trick_answers(found.hands[0], [0, 0, 0][: len(meld)]) == answers
