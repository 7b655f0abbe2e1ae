"""Several phones on one game, and a server that comes and goes."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.tools.phone import HOST
from tests.tools.samples import (
    FOUR_HANDS,
    PLAYERS,
    REFERENCE_HAND,
    THREE_HANDS,
    make_game_json,
    make_hand,
)
from tests.tools.server import Server

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def open_two_phones(new_phone):
    def open_game(game):
        one, other = new_phone(), new_phone()
        other.open_game(one.open_game(game))
        return one, other

    return open_game


def test_change_shows_on_the_other_phone_without_moving_its_buttons(open_two_phones):
    one, other = open_two_phones(make_game_json(make_hand(0, 285, None, None)))
    other.tap("Other team")
    place = other.find_control(40).bounding_box()
    one.tap(70)
    other.expect_text("meld 70")
    assert other.find_control(40).bounding_box() == place
    other.tap(40)
    one.expect_text("Ruth & Max need 215")


def tap_center(phone, box):
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize(
    ("game", "answer", "news"),
    [
        (make_game_json(make_hand(0, 285, None, None)), 80, "meld 80"),
        (make_game_json(), re.compile("^All pass"), "all pass"),
        (make_game_json({"trump": "D"}, seats=2, rules="colliers"), "+40", "meld +40"),
    ],
)
def test_answer_tapped_on_two_phones_is_entered_once(open_two_phones, game, answer, news):
    one, other = open_two_phones(game)
    other.wait_until_settled()
    place = other.find_control(answer).first.bounding_box()
    one.find_control(answer).first.tap()
    other.expect_notice(f"Another phone entered: {news}")
    other.page.wait_for_timeout(1000)
    tap_center(other, place)
    expect(other.page.locator("#notice")).to_be_empty()
    assert other.get_stored_game()["version"] == one.game["version"] + 1
    other.find_control(answer).first.tap()
    other.wait_until_settled()
    assert other.get_stored_game()["version"] == one.game["version"] + 2


@pytest.mark.parametrize(
    ("game", "answer"),
    [
        (make_game_json(make_hand(0, 285, None, None)), 80),
        (make_game_json(), re.compile("^All pass")),
    ],
)
def test_same_answer_from_a_stale_phone_is_entered_once(open_two_phones, game, answer):
    one, other = open_two_phones(game)
    other.page.evaluate(SET_HIDDEN, True)
    for phone in (one, other):
        phone.tap(answer)
    assert other.get_stored_game()["version"] == one.game["version"] + 1


def test_tap_from_a_stale_phone_shows_a_notice(open_two_phones):
    one, other = open_two_phones(make_game_json({"bidder": 0, "bid": 285}))
    other.page.evaluate(SET_HIDDEN, True)
    one.tap("Diamonds", 80)
    other.tap("Diamonds", wait=False)
    other.expect_notice("Another phone just entered something too.")
    tap_center(other, other.find_control(80).bounding_box())
    other.wait_until_settled()
    assert other.get_stored_game()["hands"][0]["meld"] == [80, None]


def test_page_with_an_error_keeps_updating_and_keeps_its_message(open_two_phones):
    one, other = open_two_phones(make_game_json(make_hand(0, 285, None, None)))
    other.tap("Other number", 7, "OK")
    message = other.page.locator(".alert").inner_text()
    one.tap(70)
    other.expect_notice("meld 70")
    one.tap(40)
    expect(other.find_control("Count the cards")).to_be_visible()
    other.expect_text(message)
    other.tap("Count the cards")
    expect(other.page.locator(".alert")).to_have_count(0)


def test_full_sheet_updates_live(open_two_phones):
    one, other = open_two_phones(make_game_json(make_hand(0, 285, [70, 40], None)))
    other.goto(f"{one.game['url']}/sheet")
    one.tap("Count the cards", 150)
    other.expect_text("−285")
    expect(other.find_control("Print")).to_be_visible()


@pytest.mark.parametrize(
    ("page", "control"),
    [("", "Rematch"), ("", "Menu"), ("/menu", "History"), ("/details", "Save")],
)
def test_link_or_form_does_not_navigate_while_the_server_is_down(
    new_phone, tmp_path, page, control
):
    with Server(tmp_path) as server:
        phone = new_phone(server)
        phone.goto(phone.create_game(make_game_json(*FOUR_HANDS))["url"] + page)
        phone.page.evaluate(SET_HIDDEN, True)  # so that it is not the poll that says so
        here = phone.page.url
        server.stop()
        phone.find_control(control).tap()
        phone.expect_notice("Can’t reach the scorebook")
        assert phone.page.url == here
        server.start()
        phone.tap(control)
        assert phone.page.url != here


def test_page_does_not_update_during_a_press_or_typing(open_two_phones):
    one, other = open_two_phones(make_game_json(make_hand(0, 285, None, None)))
    other.wait_until_settled()
    other.find_control(80).hover()
    other.page.mouse.down()
    one.tap(70)
    for _ in range(2):
        other.page.wait_for_event("requestfinished")
    other.expect_text("Meld for Ruth & Max?")
    other.page.mouse.up()
    other.expect_text("The sheet now has meld 70. You tapped meld 80.")
    other.tap("Keep meld 70", "Other number", 4)
    one.server.call_api(
        "PUT", f"/games/{one.game['id']}/hands/1", make_hand(0, 290, [70, None], None), one.key
    )
    expect(other.page.locator("#screen")).to_have_attribute("data-totals-version", re.compile("."))
    expect(other.page.get_by_role("textbox")).to_have_value("4")


def enable_large_type(phone):
    phone.context.add_cookies([{"name": "large", "value": "on", "domain": HOST, "path": "/"}])
    phone.page.reload()


def test_partly_typed_number_is_dropped_when_another_phone_answers(open_two_phones):
    one, other = open_two_phones(make_game_json({"bidder": 0}))
    enable_large_type(other)
    other.tap(2)
    one.answer(285)
    other.expect_notice("Your 2 was not sent. Another phone entered: bid 285")
    expect(other.find_control("Diamonds")).to_be_visible()


def test_partly_typed_correction_is_dropped_when_another_phone_answers(open_two_phones):
    one, other = open_two_phones(make_game_json(REFERENCE_HAND))
    for phone in (one, other):
        phone.goto(f"{one.game['url']}?hand=1&change=bid&by=keypad")
    other.tap(2)
    one.answer(375)
    other.expect_notice("Your 2 was not sent.")
    other.expect_value("[data-keypad]", "")


def test_unsent_note_stays_when_another_phone_writes_one(open_two_phones):
    one, other = open_two_phones(make_game_json(REFERENCE_HAND))
    other.goto(f"{one.game['url']}?hand=1&change=note")
    other.type("textarea", "Mine")
    one.server.call_api(
        "PUT", f"/games/{one.game['id']}/hands/1", {**REFERENCE_HAND, "note": "No"}, one.key
    )
    expect(other.page.locator("#screen")).to_have_attribute("data-totals-version", re.compile("."))
    other.expect_value("textarea", "Mine")


@pytest.mark.parametrize(("keys", "left"), [((1, 3, 0), "130"), (("Erase", 5), "265")])
def test_digit_replaces_a_rejected_number_and_erase_edits_it(open_two_phones, keys, left):
    one, other = open_two_phones(make_game_json(make_hand(0, 285, [70, 40], None)))
    enable_large_type(other)
    other.tap("Count the cards", 2, 6, 0, "OK")
    expect(other.page.locator(".alert")).to_be_visible()
    other.tap(*keys)
    expect(other.page.locator(".alert")).to_have_count(0)
    one.server.call_api("PATCH", f"/games/{one.game['id']}", {"start": [10, 20]}, one.key)
    other.expect_totals(10, 20)
    other.expect_value("[data-keypad]", left)


@pytest.mark.parametrize(("choice", "meld"), [("Don’t add it", 40), ("Add 40 too", 80)])
def test_same_meld_added_on_two_phones_asks_for_confirmation(open_two_phones, choice, meld):
    one, other = open_two_phones(make_game_json({"trump": "D"}, seats=2, rules="colliers"))
    other.page.evaluate(SET_HIDDEN, True)
    for phone in (one, other):
        phone.wait_until_settled()
        phone.find_control("+40").first.tap()
        phone.wait_until_settled()
    other.expect_text("Another phone just added 40. Add 40 too?")
    other.tap(choice)
    assert other.get_stored_game()["hands"][0]["meld"] == [meld, None]


def test_melds_for_different_players_merge_and_one_phone_may_repeat_a_meld(open_two_phones):
    one, other = open_two_phones(make_game_json({"trump": "D"}, seats=2, rules="colliers"))
    other.page.evaluate(SET_HIDDEN, True)
    for phone, player in ((one, 0), (one, 0), (other, 1)):
        phone.wait_until_settled()
        phone.find_control("+40").nth(player).tap()
        phone.wait_until_settled()
    assert other.get_stored_game()["hands"][0]["meld"] == [80, 40]


def test_concurrent_melds_merge_and_conflicting_answers_prompt_the_later_phone(open_two_phones):
    one, other = open_two_phones(make_game_json(make_hand(0, 285, None, None)))
    other.page.evaluate(SET_HIDDEN, True)
    other.tap("Other team")
    one.tap(70)
    other.tap(40, "Count the cards")
    one.tap("Count the cards", 150)
    other.tap(215)
    other.expect_text("The sheet now has cards 150. You tapped cards 215.")
    assert one.get_stored_game()["hands"] == [REFERENCE_HAND]
    other.tap("Change to cards 215")
    one.expect_totals(285, 75)


def test_hidden_tab_stops_polling_catches_up_and_its_stale_tap_keeps_its_hand(
    open_two_phones, new_phone
):
    one, waker = open_two_phones(make_game_json(THREE_HANDS[0]))
    tapper, polls = new_phone(), []
    tapper.open_game(one.game)
    for phone in (waker, tapper):
        phone.page.evaluate(SET_HIDDEN, True)
    waker.page.on("request", polls.append)
    for each in THREE_HANDS[1:]:
        one.enter_hand(each, PLAYERS)
    waker.expect_totals(350, 160)
    assert polls == []
    waker.page.evaluate(SET_HIDDEN, False)
    waker.expect_totals(770, 580)
    tapper.tap("Sue")
    tapper.expect_text("Hand 2: Who won the bid?")
    assert one.get_stored_game()["hands"] == THREE_HANDS


@pytest.mark.parametrize("close_the_tab", [False, True])
def test_tap_is_queued_while_the_server_is_down_and_sent_later(new_phone, tmp_path, close_the_tab):
    with Server(tmp_path) as server:
        phone = new_phone(server)
        game = phone.open_game(make_game_json(make_hand(0, 285, None, None)))
        server.stop()
        expect(phone.page.locator("#notice")).to_contain_text("Can’t reach the scorebook")
        phone.tap(70, wait=False)
        expect(phone.page.locator("#notice")).to_contain_text(
            "Not saved yet. Is the computer awake?"
        )
        phone.find_control(80).dispatch_event("click")
        phone.expect_text("Meld for Ruth & Max?")
        if close_the_tab:
            phone.page.close()
        server.start()
        if close_the_tab:
            phone.new_tab()
            phone.page.goto(game["url"])
        phone.expect_text("Meld for Nick & Sue?")
        expect(phone.page.locator("#notice")).to_be_empty()
        assert (
            phone.get_stored_game()["hands"][0]["meld"],
            phone.get_stored_game()["version"],
        ) == ([70, None], 2)


def test_tap_stays_queued_with_the_reason_when_the_disk_fails(phone):
    phone.open_game(make_game_json())
    page = "<p class=alert>The computer’s disk is full or failing.</p>"
    phone.page.route("**/tap", lambda route: route.fulfill(status=503, body=page))
    phone.tap("Ruth", wait=False)
    expect(phone.page.locator("#notice")).to_contain_text(
        "Not saved yet. The computer’s disk is full"
    )
    assert phone.get_stored_game()["hands"] == []
    phone.page.unroute("**/tap")
    phone.expect_text("What did Ruth bid?")


def test_queued_tap_survives_rejoining(phone):
    phone.open_game(make_game_json())
    phone.page.evaluate(SET_HIDDEN, True)
    phone.context.clear_cookies()
    phone.tap("Ruth", wait=False)
    phone.page.get_by_label("The key").fill(phone.key)
    phone.find_control("Join").tap()
    expect(phone.page.locator(".alert, .game-card, .table")).not_to_have_count(0)
    phone.page.wait_for_function("() => !localStorage.length")
    assert phone.server.call_api("GET", "/games", key=phone.key)[1]["games"][0]["hands"] == [
        {"bidder": 0}
    ]


def test_clock_that_is_a_day_off_does_not_reorder_hands(open_two_phones):
    one, other = open_two_phones(make_game_json(THREE_HANDS[0]))
    other.page.clock.set_system_time(datetime.now(UTC) - timedelta(days=1))
    other.enter_hand(THREE_HANDS[1], PLAYERS)
    one.expect_totals(500, 420)
    assert one.get_stored_game()["hands"] == THREE_HANDS[:2]


def test_new_years_eve_in_los_angeles_is_the_31st_everywhere(new_phone):
    phone = new_phone(timezone_id="America/Los_Angeles")
    phone.create_game(make_game_json(*FOUR_HANDS))
    phone.page.clock.set_system_time(datetime(2031, 1, 1, 5, 30, tzinfo=UTC))
    phone.tap("Start a game", *PLAYERS, "Start Sue deals")
    assert phone.get_stored_game()["date"] == "2030-12-31"
    for url in (
        phone.get_stored_game()["url"] + "/sheet",
        "/history",
        "/history/print",
        "/statistics",
    ):
        phone.page.goto(url)
        assert re.search("Dec(ember)? 31, 2030", phone.page.content()), url
    assert ",2030-12-31," in phone.page.evaluate("fetch('/export.csv').then((r) => r.text())")


def test_scoreboard_follows_the_game_until_its_link_is_turned_off(phone, new_phone):
    game, television = phone.open_game(make_game_json()), new_phone(join=False, size=(1280, 720))
    phone.tap("Menu", re.compile("Invite"), "Make a watch link")
    television.page.goto(phone.find_control(re.compile("^http.*watch")).inner_text())
    phone.server.call_api("PUT", f"/games/{game['id']}/hands/1", REFERENCE_HAND, phone.key)
    television.expect_text("Set by 65")
    assert television.page.locator(".board b").first.bounding_box()["height"] > 150
    phone.tap("Turn off the watch link")
    television.expect_text("has been turned off")


def test_other_phones_get_a_link_to_the_rematch(open_two_phones):
    one, other = open_two_phones(make_game_json(*FOUR_HANDS))
    one.tap("Swap partners and play")
    other.tap("Go to the next game")
    assert other.page.url == one.page.url


def test_correction_to_an_earlier_hand_is_announced_with_its_number(open_two_phones):
    one, other = open_two_phones(make_game_json(*THREE_HANDS))
    one.goto(f"{one.game['url']}?hand=1&change=bid&by=keypad")
    one.answer(375)
    other.expect_notice("Another phone entered: bid 375 in hand 1")
