import pytest

from scorekeeper.pinochle import needs
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.sheet import score_game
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


def list_dealers(sheet):
    return [row["dealer"] for row in sheet["hands"]]


@pytest.mark.parametrize(
    ("cards", "outcome", "scores"),
    [
        ([150, 100], "set", [-285, 140]),
        ([215, 35], "made", [285, 75]),
        ([210, 40], "set", [-285, 80]),
    ],
)
def test_bid_is_made_at_exactly_its_value(cards, outcome, scores):
    row = make_sheet_json({**REFERENCE_HAND, "cards": cards})["hands"][0]
    assert (row["outcome"], row["scores"], row["totals"]) == (outcome, scores, scores)


def test_totals_accumulate_and_the_deal_passes_left():
    sheet = make_sheet_json(*THREE_HANDS, first_dealer=3)
    assert [row["totals"] for row in sheet["hands"]] == [[350, 160], [500, 420], [770, 580]]
    assert list_dealers(sheet) == [3, 0, 1]
    assert (sheet["finished"], sheet["winner"], sheet["ended_by"]) == (False, None, None)


def test_deal_continues_from_a_dealer_out_of_turn():
    assert list_dealers(
        make_sheet_json(REFERENCE_HAND, {**REFERENCE_HAND, "dealer": 3}, REFERENCE_HAND)
    ) == [0, 3, 0]


def test_all_pass_is_not_one_of_the_four_and_the_same_player_deals():
    sheet = make_sheet_json(THREE_HANDS[0], {"passed": True}, *THREE_HANDS[1:])
    assert list_dealers(sheet) == [0, 1, 1, 2]
    assert (sheet["hands"][1]["outcome"], sheet["hands"][1]["scores"]) == ("passed", None)
    assert not sheet["finished"]


def test_higher_total_wins_after_four_hands():
    sheet = make_sheet_json(*FOUR_HANDS)
    assert (sheet["totals"], sheet["winner"], sheet["ended_by"]) == ([910, 810], 0, "hands")


def test_extra_hands_are_played_while_the_lead_is_tied():
    even = make_hand(0, 150, [40, 40], [125, 125])
    assert not make_sheet_json(*[even] * 5)["finished"]
    assert make_sheet_json(*[even] * 5, REFERENCE_HAND)["winner"] == 1


def test_250_in_cards_alone_is_no_railroad():
    assert not make_sheet_json(make_hand(1, 195, [20, 100], [0, 250]))["finished"]


def test_railroad_wins_from_behind():
    sheet = make_sheet_json(RAILROAD, start=[900, 0])
    assert (sheet["totals"], sheet["winner"], sheet["ended_by"]) == ([920, 350], 1, "railroad")


def test_bidder_who_railroads_is_never_set():
    row = make_sheet_json(make_hand(0, 400, [20, 40], [250, 0], no_tricks=[1]))["hands"][0]
    assert (row["outcome"], row["scores"]) == ("made", [270, 40])


def test_other_side_can_railroad_the_bidder():
    sheet = make_sheet_json(make_hand(0, 200, [20, 40], [0, 250], no_tricks=[0]))
    assert (sheet["totals"], sheet["winner"]) == ([-200, 290], 1)


def test_hands_after_the_deciding_one_are_kept_and_not_counted():
    sheet = make_sheet_json(RAILROAD, REFERENCE_HAND, {"passed": True})
    assert [row["outcome"] for row in sheet["hands"]] == ["made", "void", "void"]
    assert (sheet["totals"], sheet["hands"][1]["scores"]) == ([20, 350], None)


def test_adjustment_never_decides_a_set():
    assert compute_hand_scores({**REFERENCE_HAND, "adjust": [100, -15]}) == [-185, 125]
    assert compute_hand_scores({**REFERENCE_HAND, "cards": [215, 35], "adjust": [-50, 0]}) == [
        235,
        75,
    ]


def test_totals_and_hands_carry_over_from_paper():
    assert make_sheet_json(start=[700, 800], start_hands=4)["winner"] == 1
    assert not make_sheet_json(start=[800, 800], start_hands=4)["finished"]
    sheet = make_sheet_json(REFERENCE_HAND, start=[700, 200], start_hands=3)
    assert (sheet["totals"], sheet["winner"]) == ([415, 340], 0)


def test_zero_meld_is_a_value_and_blank_is_not():
    assert compute_hand_scores(make_hand(0, 150, [0, 0], [150, 100])) == [150, 100]
    sheet = make_sheet_json(make_hand(0, 150, [0, None], [150, 100]))
    assert (sheet["hands"][0]["outcome"], sheet["totals"]) == ("open", [0, 0])


@pytest.mark.parametrize(
    ("meld", "needed", "lost"), [(70, 215, False), (300, 0, False), (0, 285, True)]
)
def test_points_needed_to_make_the_bid(meld, needed, lost):
    game = make_game(make_hand(0, 285, [meld, 40], None))
    row = score_game(game).rows[0]
    assert (
        get_kind(game).count_points_to_make(row.hand),
        needs.is_bid_out_of_reach(game, row),
    ) == (
        needed,
        lost,
    )


def test_what_each_side_needs_to_win_is_known_only_in_the_last_hand():
    last = make_hand(3, 325, [20, 190], None)
    for hands, needed in ((THREE_HANDS, [120, 140]), (THREE_HANDS[:2], [None, None])):
        game = make_game(*hands, last)
        assert [
            needs.count_points_to_win(game, score_game(game).rows[-1], s) for s in (0, 1)
        ] == needed
