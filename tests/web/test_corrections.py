"""A correction takes effect whole or not at all, and asks what it needs to."""

import html
import re

import pytest

from tests.tools.client import extract_text, parse_hidden_fields
from tests.tools.night_client import CLUB, NightClient
from tests.tools.samples import FOUR_HANDS, THREE_HANDS, make_hand

THREE_HANDED = {"rules": "three-handed", "players": ["Ann", "Ben", "Cal"]}
TWO_HANDED = {"rules": "colliers", "seats": 2}


def follow_link(client, page, label):
    """Follow the link that has this label."""
    link = re.search(f'href="([^"]+)"[^>]*>(?: ?<svg.*?</svg>)?(?: ?<span>)? ?{label}', page.text)
    return client.get_page(html.unescape(link[1]))


def answer_page(client, game, page, value):
    return client.send_answer(game, parse_hidden_fields(page.text, "/tap"), value)


@pytest.mark.parametrize("way_out", ["Cancel", "Undo cards 250", None])
@pytest.mark.parametrize("status", [{}, {"stopped": True}, {"awarded": 1}, {"put_aside": True}])
def test_abandoned_correction_changes_nothing(client, status, way_out):
    game = client.create_game(*THREE_HANDS, **status)
    statistics = extract_text(client.get_page("/statistics"))
    asked = client.correct_fact(game, 1, "cards.0", 250)
    assert "Did Nick & Sue take a trick?" in extract_text(asked)
    assert "770" in extract_text(asked)
    if way_out:
        assert "Card points, Ruth & Max 150" in extract_text(follow_link(client, asked, way_out))
    assert (client.get_game(game), extract_text(client.get_page("/statistics"))) == (
        game,
        statistics,
    )


def test_correction_after_time_is_up_affects_standings_only_when_complete(client):
    night = NightClient(client, players=CLUB[:4])
    night.play(night.draw(1)[0], *THREE_HANDS)
    client.post(night.url + "/rounds/1/time")
    game, before = night.get_game(night.draw(1)[0]), night.get_points_and_wins()
    asked = client.correct_fact(game, 1, "cards.1", 250)
    assert night.get_points_and_wins() == before
    answer_page(client, game, asked, "none")
    assert sorted({*night.get_points_and_wins().values()}) == [(115, 0), (730, 1)]


def test_multistep_correction_is_undone_in_one_step(client):
    game = client.create_game(*FOUR_HANDS)
    done = answer_page(client, game, client.correct_fact(game, 1, "cards.0", 250), "1")
    assert (client.get_game(game)["sheet"]["ended_by"], "Undo cards 250" in extract_text(done)) == (
        "railroad",
        True,
    )
    client.press(game, "undo")
    assert client.get_game(game)["hands"] == FOUR_HANDS


def test_undo_and_the_calculator_keep_the_earlier_answers_of_a_correction(client):
    game = client.create_game({"passed": True}, *THREE_HANDS, stopped=True)
    page = client.correct_fact(game, 1, "bidder", 0)
    for value in (285, "D"):
        page = answer_page(client, game, page, value)
    asked = parse_hidden_fields(page.text, "/tap")
    back = follow_link(client, follow_link(client, page, "Calculator"), "‹ Game")
    assert parse_hidden_fields(back.text, "/tap")["draft"] == asked["draft"]
    undone = follow_link(client, page, "Undo diamonds")
    assert (
        parse_hidden_fields(undone.text, "/tap")["fact"],
        "Undo bid 285" in extract_text(undone),
    ) == ("trump", True)


@pytest.mark.parametrize("is_own", [True, False])
def test_correction_is_reported_lost_only_after_a_conflicting_change(client, is_own):
    game = client.create_game(*FOUR_HANDS)
    asked = client.correct_fact(game, 1, "cards.0", 250)
    if is_own:
        answer_page(client, game, asked, "1")
    else:
        client.correct_fact(game, 1, "meld.0", 100)
    again = client.phone.get(asked.request.full_path, follow_redirects=True)
    assert ("your correction was not saved" in extract_text(again)) is not is_own


def test_all_pass_becomes_a_played_hand_in_one_correction(client):
    game = client.create_game({"passed": True}, *THREE_HANDS, stopped=True)
    page = client.correct_fact(game, 1, "bidder", 0)
    for value in (285, "D"):
        page = answer_page(client, game, page, value)
    calculator = follow_link(client, page, "Calculator")
    page = answer_page(client, game, calculator, 30)
    for value in (40, 40):
        page = answer_page(client, game, page, value)
    pile = follow_link(client, page, "Add up the pile")
    meaning = client.phone.get(
        game["url"] + "/meaning",
        query_string={**parse_hidden_fields(pile.text, "/tap"), "value": 150},
    )
    assert (meaning.text, client.get_game(game)) == ("Set by 65. Nick & Sue: 100.", game)
    answer_page(client, game, pile, 150)
    assert client.get_totals(game) == [485, 720]


def test_rejected_answer_keeps_the_correction_draft(client):
    game = client.create_game(make_hand(0, 200, [60, 40, 20], [150, 60, 40]), **THREE_HANDED)
    refused = answer_page(client, game, client.correct_fact(game, 1, "cards.0", 100), 200)
    assert (refused.status_code, client.get_game(game)) == (422, game)
    answer_page(client, game, refused, 80)
    assert client.get_game(game)["hands"][0]["cards"] == [100, 80, 70]


def test_correction_is_dropped_if_another_phone_changes_that_hand(client):
    game = client.create_game(*THREE_HANDS)
    asked = client.correct_fact(game, 1, "cards.0", 250)
    client.correct_fact(game, 1, "meld.1", 80)
    told = answer_page(client, game, asked, "none")
    assert (told.status_code, "correction was not saved" in extract_text(told)) == (409, True)
    assert client.get_game(game)["hands"][0]["cards"] == [150, 100]


@pytest.mark.parametrize(
    ("bidder", "meld", "fact", "value"), [(0, 0, "meld.2", 60), (2, 60, "bidder", 0)]
)
@pytest.mark.parametrize(("no_tricks", "score"), [("1,2", 0), ("1", 60)])
def test_correction_asks_about_each_side_that_now_matters(
    client, bidder, meld, fact, value, no_tricks, score
):
    game = client.create_game(
        make_hand(bidder, 200, [40, 20, meld], [250, 0, 0], no_tricks=[1]), **THREE_HANDED
    )
    asked = client.correct_fact(game, 1, fact, value)
    assert "Did Ben and Cal take a trick?" in extract_text(asked)
    answer_page(client, game, asked, no_tricks)
    assert client.get_totals(game) == [290, 0, score]


def test_question_that_was_answered_is_not_asked_again(client):
    game = client.create_game(
        make_hand(0, 200, [40, 20, 60], [250, 0, 0], no_tricks=[1]), **THREE_HANDED
    )
    client.correct_fact(game, 1, "meld.2", 80)
    assert client.get_totals(game) == [290, 0, 80]


@pytest.mark.parametrize(("meld", "called", "winner"), [(190, None, 0), (200, 0, 0), (200, 1, 1)])
def test_meld_laid_before_the_winning_nine_counts(client, meld, called, winner):
    game = client.create_game({"trump": "S"}, start=[990, 800], **TWO_HANDED)
    client.send_answer(game, client.get_form(game, "?hand=1&ask=more.1"), meld)
    page = client.send_answer(game, client.get_form(game, "?hand=1&ask=nine"), 0)
    if called is not None:
        assert "Who called game first?" in extract_text(page)
        assert not client.get_game(game)["sheet"]["finished"]
        answer_page(client, game, page, called)
    sheet = client.get_game(game)["sheet"]
    assert (sheet["totals"], sheet["winner"]) == ([1000, 800 + meld], winner)


def test_nine_of_trump_wins_when_no_call_is_recorded(client):
    sheet = client.create_game({"nine": 0, "meld": [None, 240]}, start=[990, 800], **TWO_HANDED)[
        "sheet"
    ]
    assert (sheet["totals"], sheet["winner"]) == ([1000, 1040], 0)


@pytest.mark.parametrize("seats", [2, 4])
def test_tie_over_the_target_is_played_off_to_the_last_trick(client, seats):
    game = client.create_game(
        {"trump": "S", "nine": 0, "meld": [100, 20]},
        rules="colliers",
        seats=seats,
        start=[1020] * 2,
    )
    page = extract_text(client.get_page(game["url"]))
    assert ("Playoff" in page, "Call game" in page, "to go" in page) == (True, False, False)
    assert "playoff" in client.put_hand(game, 1, {"meld": [100, 20], "called": 0}).json["error"]
    client.tap(game, 80)
    assert (client.get_totals(game), client.get_game(game)["sheet"]["finished"]) == (
        [1210, 1210],
        False,
    )
    sheet = client.put_hand(game, 2, {"nine": 0, "meld": [40, 0], "cards": [50, 200]}).json["sheet"]
    assert (sheet["totals"], sheet["winner"]) == ([1310, 1410], 1)


def test_new_totals_that_put_both_over_in_a_later_hand_ask_who_called(client):
    hands = [{"trump": "S", "meld": [60, 20], "cards": cards} for cards in ([150, 100], [50, 200])]
    game = client.create_game(*hands, start=[740, 600], stopped=True, **TWO_HANDED)
    assert "Who called game first?" in extract_text(client.correct_fact(game, 1, "meld.1", 200))
    assert not client.get_game(game)["sheet"]["finished"]
    client.correct_fact(game, 1, "meld.1", 20)
    assert client.get_game(game)["hands"] == hands
    client.correct_fact(game, 1, "meld.1", 200)
    client.tap(game, 1)
    assert (client.get_totals(game), client.get_game(game)["sheet"]["winner"]) == ([1060, 1120], 1)


def test_removing_one_substitution_keeps_the_others(client):
    turns = [
        {"seat": 2, "player": player, "from_hand": first}
        for first, player in ((2, "Pat"), (3, "Max"), (4, "Pat"))
    ]
    game = client.create_game(*FOUR_HANDS, substitutes=turns)
    page = client.get_page(game["url"] + "/substitute").text
    second_turn = parse_hidden_fields(
        page[page.rindex("<form", 0, page.index("from hand 4")) :], "/drop"
    )
    for _ in range(2):
        assert client.post(game["url"] + "/substitute/drop", **second_turn).status_code == 200
    assert client.get_game(game)["substitutes"] == turns[:2]


@pytest.mark.parametrize("new_deal", [(1, 255, "H"), (0, 305, "H"), (0, 285, "S"), (1,), ()])
def test_queued_meld_is_rejected_after_a_new_deal(client, new_deal):
    game = client.create_game()
    client.tap(game, 0, 285, "H")
    queued = client.get_form(game)
    for _ in range(3):
        client.press(game, "undo")
    for value in new_deal:
        client.tap(game, value)
    before, told = client.get_game(game), client.send_answer(game, queued, 70)
    assert (told.status_code, "tap was not saved" in extract_text(told)) == (409, True)
    assert client.get_game(game) == before


def test_queued_meld_survives_a_corrected_bid_and_an_undone_meld(client):
    game = client.create_game()
    client.tap(game, 0, 285, "H")
    queued = client.get_form(game)
    client.correct_fact(game, 1, "bid", 295)
    client.send_answer(game, queued, 70)
    queued = client.get_form(game)
    client.correct_fact(game, 1, "meld.0", 80)
    client.press(game, "undo")
    client.send_answer(game, queued, 40)
    assert client.get_game(game)["hands"] == [
        {"bidder": 0, "bid": 295, "trump": "H", "meld": [70, 40]}
    ]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/names", {"wrong": "Max", "right": "Sue"}),
        ("/substitute", {"seat": 2, "player": "Pat", "first_hand": 1}),
    ],
)
def test_queued_bidder_is_rejected_after_seats_change(client, path, form):
    game = client.create_game()
    queued = client.get_form(game)
    client.post(game["url"] + path, **form)
    assert "seats have changed" in extract_text(client.send_answer(game, queued, 2))
    assert client.get_game(game)["hands"] == []


def test_queued_bid_is_rejected_after_the_bidder_changes(client):
    game = client.create_game()
    client.tap(game, 0)
    queued = client.get_form(game)
    client.correct_fact(game, 1, "bidder", 1)
    assert client.send_answer(game, queued, 285).status_code == 409
    assert client.get_game(game)["hands"] == [{"bidder": 1}]
