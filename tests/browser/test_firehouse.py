import re

import pytest
from playwright.sync_api import expect

from tests.tools.new_game import seat_players
from tests.tools.phone import HOLD_GUARDS_AT
from tests.tools.samples import (
    FOUR_HANDS,
    PLAYERS,
    REFERENCE_HAND,
    THREE_HANDS,
    make_game_json,
    make_hand,
)


@pytest.mark.quick
def test_whole_game_with_a_set_a_correction_a_reload_and_a_tie(phone):
    seat_players(phone, "Firehouse", PLAYERS)
    phone.expect_text("Ruth & Max against Nick & Sue")
    phone.tap("Start Sue deals")
    phone.enter_hand(REFERENCE_HAND, PLAYERS)
    phone.expect_text("Set by 65")
    phone.tap("Nick", 285, "Spades", 60)
    phone.page.reload()
    phone.expect_text("Meld for Ruth & Max?")
    phone.tap(30, "Count the cards", 150)
    phone.expect_totals(-155, -145)
    phone.tap(
        re.compile("Correct it"),
        re.compile("Meld, Ruth"),
        "Other number",
        2,
        0,
        "+",
        2,
        0,
        "OK",
        "Done",
    )
    phone.expect_totals(-145, -145)
    for bidder in (2, 3):
        phone.enter_hand(make_hand(bidder, 155, [40, 40], [125, 125]), PLAYERS)
    phone.expect_text("Extra hand")
    phone.enter_hand(THREE_HANDS[0], PLAYERS)
    phone.expect_text("Ruth & Max win")
    phone.expect_text("Ahead by 190 after 5 hands, including a tiebreaker")
    phone.expect_totals(535, 345)


def test_side_that_is_behind_wins_by_railroad(phone):
    phone.open_game(make_game_json(*THREE_HANDS, start=[500, 0]))
    phone.enter_hand(make_hand(1, 195, [20, 100], [0, 250]), PLAYERS)
    phone.tap("No trick: a railroad")
    phone.expect_text("Nick & Sue took every trick, from behind")
    phone.expect_totals(1290, 930)
    phone.tap("Undo no trick", "Yes, a trick")
    phone.expect_text("Ruth & Max win")


def test_reference_hand_takes_seven_taps_and_no_scrolling(phone):
    phone.open_game(make_game_json())
    for name in ("Ruth", 285, "Diamonds", 70, 40, "Count the cards", 150):
        assert not phone.needs_scrolling()
        phone.tap(name)
    assert phone.get_stored_game()["hands"] == [REFERENCE_HAND]
    phone.expect_totals(-285, 140)


def test_remembered_players_take_six_taps_and_a_rematch_one(phone):
    finished = phone.create_game(make_game_json(*FOUR_HANDS))
    phone.tap("Start a game", "Sue", "Max", "Nick", "Ruth", "Start Max deals")
    assert (phone.get_stored_game()["players"], phone.get_stored_game()["first_dealer"]) == (
        PLAYERS[::-1],
        1,
    )
    phone.open_game(finished)
    phone.tap("Rematch")
    assert (phone.get_stored_game()["players"], phone.get_stored_game()["hands"]) == (PLAYERS, [])


def test_hand_can_be_entered_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.open_game(make_game_json())
    phone.tap("Ruth", 285, "Diamonds", "Other number")
    phone.page.get_by_role("textbox").fill("50+20")
    phone.tap("OK", 40, "Count the cards", 150)
    assert phone.get_stored_game()["hands"] == [REFERENCE_HAND]


def test_totals_last_hand_and_step_are_visible_after_sixty_hands(phone):
    phone.open_game(make_game_json(*[make_hand(0, 150, [40, 40], [125, 125])] * 60))
    assert not phone.needs_scrolling()
    for part in (
        phone.page.locator(".scores"),
        phone.page.locator(".last-hand"),
        phone.find_control("Sue"),
    ):
        expect(part).to_be_in_viewport(ratio=0.95)


def test_open_hand_survives_reload_rotation_and_closed_tab(phone):
    phone.open_game(make_game_json())
    phone.tap("Ruth", 285, "Diamonds", 70)
    phone.page.reload()
    phone.page.set_viewport_size({"width": 664, "height": 390})
    phone.expect_text("Meld for Nick & Sue?")
    phone.page.close()
    phone.new_tab()
    phone.page.goto("/")
    phone.tap(re.compile("Resume game"))
    phone.expect_text("Meld for Nick & Sue?")


def test_second_tap_does_not_answer_the_next_step(phone):
    phone.open_game(make_game_json(make_hand(0, 285, None, None)))
    box = phone.find_control(70).bounding_box()
    phone.wait_until_settled()
    phone.page.evaluate(HOLD_GUARDS_AT, 0)
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    phone.expect_text("Meld for Nick & Sue?")
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(phone.page.locator(".pressed")).to_have_count(0)
    assert phone.get_stored_game()["hands"][0]["meld"] == [70, None]


def test_tap_whose_reply_is_lost_is_retried_and_applied_once(phone):
    phone.open_game(make_game_json())
    sent = []

    def lose_the_first_reply(route):
        sent.append(route.request)
        if len(sent) > 1:
            return route.continue_()
        path = route.request.url.partition(str(phone.server.port))[2]
        phone.server.send(
            "POST", path, route.request.post_data, {**route.request.headers, "Cookie": cookie}
        )
        return route.abort()

    cookie = "scorekeeper=" + phone.context.cookies()[0]["value"]
    phone.page.route("**/tap", lose_the_first_reply)
    phone.tap("Ruth")
    phone.expect_text("What did Ruth bid?")
    assert (len(sent), phone.get_stored_game()["version"]) == (2, 2)


def test_resubmitting_the_new_game_form_creates_no_second_game(phone):
    phone.create_game(make_game_json(*FOUR_HANDS))
    phone.tap("Start a game", *PLAYERS)
    form = phone.page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
    phone.tap("Start Sue deals")
    phone.page.evaluate(
        "(f) => fetch('/new', {method: 'POST', body: new URLSearchParams(f)})",
        {**form, "dealer": 3},
    )
    assert len(phone.server.call_api("GET", "/games", key=phone.key)[1]["games"]) == 2


def test_slow_double_tap_does_not_answer_the_next_step(phone):
    phone.open_game(make_game_json(make_hand(0, 285, [70, 40], None)))
    box = phone.find_control("Count the cards").bounding_box()
    phone.wait_until_settled()
    phone.page.evaluate(HOLD_GUARDS_AT, 600)
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 30)
        phone.expect_text("Card points for Ruth & Max?")
    expect(phone.page.locator(".pressed")).to_have_count(0)
    assert phone.get_stored_game()["version"] == 1


def test_undo_stays_in_place_when_redo_appears(new_phone):
    phone = new_phone(size=(320, 568))
    phone.open_game(make_game_json())
    phone.answer("Ruth", 200, "Diamonds", 120)
    box = phone.find_control("Undo meld 120").bounding_box()
    for _ in range(3):
        phone.page.wait_for_timeout(800)
        phone.page.touchscreen.tap(box["x"] + box["width"] - 20, box["y"] + 20)
        phone.wait_until_settled()
    assert phone.get_stored_game()["hands"] == [{"bidder": 0}]


def test_back_restores_typed_names(phone):
    seat_players(phone, "Firehouse", PLAYERS)
    phone.tap("‹ Home")
    phone.page.go_back()
    expect(phone.page.get_by_label("Player 1")).to_have_value("Ruth")
