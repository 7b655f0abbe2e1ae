"""A correction takes effect whole or not at all, and asks what it needs to."""

import html
import re

import pytest

from tests.tools.night import CLUB, Night
from tests.tools.samples import FOUR_HANDS, THREE_HANDS, hand
from tests.tools.table import fields, words

THREE = {"rules": "three-handed", "players": ["Ann", "Ben", "Cal"]}
TWO = {"rules": "colliers", "seats": 2}


def follow(table, page, label):
    """Follow the link that has this label."""
    link = re.search(f'href="([^"]+)">(?:<svg.*?</svg><span>)?{label}', page.text)
    return table.page(html.unescape(link[1]))


def answer(table, game, page, value):
    return table.send(game, fields(page.text, "/tap"), value)


@pytest.mark.parametrize("way_out", ["Cancel", "Undo cards 250", None])
@pytest.mark.parametrize("status", [{}, {"stopped": True}, {"awarded": 1}, {"put_aside": True}])
def test_an_abandoned_correction_changes_nothing(table, status, way_out):
    game = table.create(*THREE_HANDS, **status)
    statistics = words(table.page("/statistics"))
    asked = table.change(game, 1, "cards.0", 250)
    assert "Did Nick & Sue take a trick?" in words(asked)
    assert "770" in words(asked)
    if way_out:
        assert "Cards, Ruth & Max 150" in words(follow(table, asked, way_out))
    assert (table.get(game), words(table.page("/statistics"))) == (game, statistics)


def test_a_correction_after_time_is_up_reaches_the_standings_only_when_whole(table):
    night = Night(table, players=CLUB[:4])
    night.play(night.draw(1)[0], *THREE_HANDS)
    table.post(night.url + "/rounds/1/time")
    game, before = night.game(night.draw(1)[0]), night.figures()
    asked = table.change(game, 1, "cards.1", 250)
    assert night.figures() == before
    answer(table, game, asked, "none")
    assert sorted({*night.figures().values()}) == [(115, 0), (730, 1)]


def test_a_whole_correction_is_one_step_for_undo(table):
    game = table.create(*FOUR_HANDS)
    done = answer(table, game, table.change(game, 1, "cards.0", 250), "1")
    assert (table.get(game)["sheet"]["ended_by"], "Undo cards 250" in words(done)) == (
        "railroad",
        True,
    )
    table.press(game, "undo")
    assert table.get(game)["hands"] == FOUR_HANDS


def test_undo_and_the_calculator_keep_the_earlier_answers_of_a_correction(table):
    game = table.create({"passed": True}, *THREE_HANDS, stopped=True)
    page = table.change(game, 1, "bidder", 0)
    for value in (285, "D"):
        page = answer(table, game, page, value)
    asked = fields(page.text, "/tap")
    back = follow(table, follow(table, page, "Calculator"), "‹ Game")
    assert fields(back.text, "/tap")["draft"] == asked["draft"]
    undone = follow(table, page, "Undo diamonds")
    assert (fields(undone.text, "/tap")["fact"], "Undo bid 285" in words(undone)) == ("trump", True)


@pytest.mark.parametrize("is_own", [True, False])
def test_a_correction_is_reported_lost_only_if_another_change_overtook_it(table, is_own):
    game = table.create(*FOUR_HANDS)
    asked = table.change(game, 1, "cards.0", 250)
    if is_own:
        answer(table, game, asked, "1")
    else:
        table.change(game, 1, "meld.0", 100)
    again = table.phone.get(asked.request.full_path, follow_redirects=True)
    assert ("your correction was not saved" in words(again)) is not is_own


def test_an_all_pass_becomes_a_played_hand_in_one_correction(table):
    game = table.create({"passed": True}, *THREE_HANDS, stopped=True)
    page = table.change(game, 1, "bidder", 0)
    for value in (285, "D"):
        page = answer(table, game, page, value)
    calculator = follow(table, page, "Calculator")
    page = answer(table, game, calculator, 30)
    for value in (40, 40):
        page = answer(table, game, page, value)
    pile = follow(table, page, "Count the pile")
    meaning = table.phone.get(
        game["url"] + "/meaning", query_string={**fields(pile.text, "/tap"), "value": 150}
    )
    assert (meaning.text, table.get(game)) == ("Set by 65. Nick & Sue: 100.", game)
    answer(table, game, pile, 150)
    assert table.totals(game) == [485, 720]


def test_a_refused_answer_keeps_the_correction_so_far(table):
    game = table.create(hand(0, 200, [60, 40, 20], [150, 60, 40]), **THREE)
    refused = answer(table, game, table.change(game, 1, "cards.0", 100), 200)
    assert (refused.status_code, table.get(game)) == (422, game)
    answer(table, game, refused, 80)
    assert table.get(game)["hands"][0]["cards"] == [100, 80, 70]


def test_a_correction_is_dropped_if_another_phone_changes_that_hand(table):
    game = table.create(*THREE_HANDS)
    asked = table.change(game, 1, "cards.0", 250)
    table.change(game, 1, "meld.1", 80)
    told = answer(table, game, asked, "none")
    assert (told.status_code, "correction was not saved" in words(told)) == (409, True)
    assert table.get(game)["hands"][0]["cards"] == [150, 100]


@pytest.mark.parametrize(
    ("bidder", "meld", "fact", "value"), [(0, 0, "meld.2", 60), (2, 60, "bidder", 0)]
)
@pytest.mark.parametrize(("no_tricks", "score"), [("1,2", 0), ("1", 60)])
def test_a_correction_asks_about_each_side_that_now_matters(
    table, bidder, meld, fact, value, no_tricks, score
):
    game = table.create(hand(bidder, 200, [40, 20, meld], [250, 0, 0], no_tricks=[1]), **THREE)
    asked = table.change(game, 1, fact, value)
    assert "Did Ben and Cal take a trick?" in words(asked)
    answer(table, game, asked, no_tricks)
    assert table.totals(game) == [290, 0, score]


def test_a_question_that_was_answered_is_not_asked_again(table):
    game = table.create(hand(0, 200, [40, 20, 60], [250, 0, 0], no_tricks=[1]), **THREE)
    table.change(game, 1, "meld.2", 80)
    assert table.totals(game) == [290, 0, 80]


@pytest.mark.parametrize(("meld", "called", "winner"), [(190, None, 0), (200, 0, 0), (200, 1, 1)])
def test_meld_laid_before_the_winning_nine_counts(table, meld, called, winner):
    game = table.create({"trump": "S"}, start=[990, 800], **TWO)
    table.send(game, table.form(game, "?hand=1&ask=more.1"), meld)
    page = table.send(game, table.form(game, "?hand=1&ask=nine"), 0)
    if called is not None:
        assert "Who called game first?" in words(page)
        assert not table.get(game)["sheet"]["finished"]
        answer(table, game, page, called)
    sheet = table.get(game)["sheet"]
    assert (sheet["totals"], sheet["winner"]) == ([1000, 800 + meld], winner)


def test_in_a_record_with_no_call_the_nine_wins(table):
    sheet = table.create({"nine": 0, "meld": [None, 240]}, start=[990, 800], **TWO)["sheet"]
    assert (sheet["totals"], sheet["winner"]) == ([1000, 1040], 0)


@pytest.mark.parametrize("seats", [2, 4])
def test_a_tie_over_the_target_is_played_off_to_the_last_trick(table, seats):
    game = table.create(
        {"trump": "S", "nine": 0, "meld": [100, 20]},
        rules="colliers",
        seats=seats,
        start=[1020] * 2,
    )
    page = words(table.page(game["url"]))
    assert ("Playoff" in page, "Call game" in page, "to go" in page) == (True, False, False)
    assert "playoff" in table.put(game, 1, {"meld": [100, 20], "called": 0}).json["error"]
    table.tap(game, 80)
    assert (table.totals(game), table.get(game)["sheet"]["finished"]) == ([1210, 1210], False)
    sheet = table.put(game, 2, {"nine": 0, "meld": [40, 0], "cards": [50, 200]}).json["sheet"]
    assert (sheet["totals"], sheet["winner"]) == ([1310, 1410], 1)


def test_new_totals_that_put_both_over_in_a_later_hand_ask_who_called(table):
    hands = [{"trump": "S", "meld": [60, 20], "cards": cards} for cards in ([150, 100], [50, 200])]
    game = table.create(*hands, start=[740, 600], stopped=True, **TWO)
    assert "Who called game first?" in words(table.change(game, 1, "meld.1", 200))
    assert not table.get(game)["sheet"]["finished"]
    table.change(game, 1, "meld.1", 20)
    assert table.get(game)["hands"] == hands
    table.change(game, 1, "meld.1", 200)
    table.tap(game, 1)
    assert (table.totals(game), table.get(game)["sheet"]["winner"]) == ([1060, 1120], 1)


def test_taking_back_one_turn_in_a_seat_leaves_the_others(table):
    turns = [
        {"seat": 2, "player": player, "from_hand": first}
        for first, player in ((2, "Pat"), (3, "Max"), (4, "Pat"))
    ]
    game = table.create(*FOUR_HANDS, substitutes=turns)
    page = table.page(game["url"] + "/substitute").text
    second_turn = fields(page[page.rindex("<form", 0, page.index("from hand 4")) :], "/drop")
    for _ in range(2):
        assert table.post(game["url"] + "/substitute/drop", **second_turn).status_code == 200
    assert table.get(game)["substitutes"] == turns[:2]


@pytest.mark.parametrize("new_deal", [(1, 255, "H"), (0, 305, "H"), (0, 285, "S"), (1,), ()])
def test_a_queued_meld_lands_in_no_other_deal(table, new_deal):
    game = table.create()
    table.tap(game, 0, 285, "H")
    queued = table.form(game)
    for _ in range(3):
        table.press(game, "undo")
    for value in new_deal:
        table.tap(game, value)
    before, told = table.get(game), table.send(game, queued, 70)
    assert (told.status_code, "it was not saved" in words(told)) == (409, True)
    assert table.get(game) == before


def test_a_queued_meld_outlasts_a_corrected_bid_and_an_undone_meld(table):
    game = table.create()
    table.tap(game, 0, 285, "H")
    queued = table.form(game)
    table.change(game, 1, "bid", 295)
    table.send(game, queued, 70)
    queued = table.form(game)
    table.change(game, 1, "meld.0", 80)
    table.press(game, "undo")
    table.send(game, queued, 40)
    assert table.get(game)["hands"] == [{"bidder": 0, "bid": 295, "trump": "H", "meld": [70, 40]}]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/names", {"wrong": "Max", "right": "Sue"}),
        ("/substitute", {"seat": 2, "player": "Pat", "first_hand": 1}),
    ],
)
def test_a_queued_bidder_lands_on_nobody_else(table, path, form):
    game = table.create()
    queued = table.form(game)
    table.post(game["url"] + path, **form)
    assert "seats have changed" in words(table.send(game, queued, 2))
    assert table.get(game)["hands"] == []


def test_a_queued_bid_goes_to_no_other_bidder(table):
    game = table.create()
    table.tap(game, 0)
    queued = table.form(game)
    table.change(game, 1, "bidder", 1)
    assert table.send(game, queued, 285).status_code == 409
    assert table.get(game)["hands"] == [{"bidder": 1}]
