"""Several phones on one game, and a server that comes and goes."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.tools.phone import HOST
from tests.tools.samples import FOUR_HANDS, PLAYERS, REFERENCE, THREE_HANDS, hand, said
from tests.tools.server import Server

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def two(new_phone):
    def at(game):
        one, other = new_phone(), new_phone()
        other.open(one.open(game))
        return one, other

    return at


def test_a_change_shows_on_the_other_phone_without_moving_its_buttons(two):
    one, other = two(said(hand(0, 285, None, None)))
    other.tap("Switch side")
    place = other.control(40).bounding_box()
    one.tap(70)
    other.sees("meld 70")
    assert other.control(40).bounding_box() == place
    other.tap(40)
    one.sees("Ruth & Max need 215")


def touch(phone, box):
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize(
    ("game", "answer", "news"),
    [
        (said(hand(0, 285, None, None)), 80, "meld 80"),
        (said(), re.compile("^All pass"), "all pass"),
        (said({"trump": "D"}, seats=2, rules="colliers"), "+40", "meld +40"),
    ],
)
def test_an_answer_tapped_on_two_phones_is_entered_once(two, game, answer, news):
    one, other = two(game)
    other.settle()
    place = other.control(answer).first.bounding_box()
    one.control(answer).first.tap()
    other.is_told(f"From another phone: {news}")
    other.page.wait_for_timeout(1000)
    touch(other, place)
    expect(other.page.locator("#notice")).to_be_empty()
    assert other.stored()["version"] == one.game["version"] + 1
    other.control(answer).first.tap()
    other.settle()
    assert other.stored()["version"] == one.game["version"] + 2


@pytest.mark.parametrize(
    ("game", "answer"), [(said(hand(0, 285, None, None)), 80), (said(), re.compile("^All pass"))]
)
def test_nor_twice_when_the_second_phone_has_not_heard_of_the_first(two, game, answer):
    one, other = two(game)
    other.page.evaluate(HIDE, True)
    for phone in (one, other):
        phone.tap(answer)
    assert other.stored()["version"] == one.game["version"] + 1


def test_a_tap_that_finds_the_game_further_on_says_so(two):
    one, other = two(said({"bidder": 0, "bid": 285}))
    other.page.evaluate(HIDE, True)
    one.tap("Diamonds", 80)
    other.tap("Diamonds", wait=False)
    other.is_told("Another phone has just entered something too.")
    touch(other, other.control(80).bounding_box())
    other.settle()
    assert other.stored()["hands"][0]["meld"] == [80, None]


def test_a_refused_phone_follows_the_game_and_keeps_its_message(two):
    one, other = two(said(hand(0, 285, None, None)))
    other.tap("Another…", 7, "OK")
    message = other.page.locator(".alert").inner_text()
    one.tap(70)
    other.is_told("meld 70")
    one.tap(40)
    expect(other.control("Count the cards")).to_be_visible()
    other.sees(message)
    other.tap("Count the cards")
    expect(other.page.locator(".alert")).to_have_count(0)


def test_the_whole_sheet_follows_the_game(two):
    one, other = two(said(hand(0, 285, [70, 40], None)))
    other.goto(f"{one.game['url']}/sheet")
    one.tap("Count the cards", 150)
    other.sees("−285")
    expect(other.control("Print")).to_be_visible()


@pytest.mark.parametrize(
    ("page", "control"),
    [("", "Rematch"), ("", "Menu"), ("/menu", "History"), ("/details", "Save")],
)
def test_a_link_or_form_stays_put_while_the_computer_sleeps(new_phone, tmp_path, page, control):
    with Server(tmp_path) as server:
        phone = new_phone(server)
        phone.goto(phone.create(said(*FOUR_HANDS))["url"] + page)
        phone.page.evaluate(HIDE, True)  # so that it is not the poll that says so
        here = phone.page.url
        server.stop()
        phone.control(control).tap()
        phone.is_told("Cannot reach the scorebook")
        assert phone.page.url == here
        server.start()
        phone.tap(control)
        assert phone.page.url != here


def test_nothing_changes_under_a_finger_or_a_half_typed_number(two):
    one, other = two(said(hand(0, 285, None, None)))
    other.settle()
    other.control(80).hover()
    other.page.mouse.down()
    one.tap(70)
    for _ in range(2):
        other.page.wait_for_event("requestfinished")
    other.sees("Ruth & Max melded…")
    other.page.mouse.up()
    other.sees("The sheet now has meld 70. You tapped meld 80.")
    other.tap("Keep meld 70", "Another…", 4)
    one.server.api(
        "PUT", f"/games/{one.game['id']}/hands/1", hand(0, 290, [70, None], None), one.key
    )
    expect(other.page.locator("#screen")).to_have_attribute("data-totals", re.compile("."))
    expect(other.page.get_by_role("textbox")).to_have_value("4")


def large_type(phone):
    phone.context.add_cookies([{"name": "large", "value": "on", "domain": HOST, "path": "/"}])
    phone.page.reload()


def test_a_half_keyed_number_gives_way_once_its_question_is_answered(two):
    one, other = two(said({"bidder": 0}))
    large_type(other)
    other.tap(2)
    one.answer(285)
    other.is_told("Your 2 was not sent. From another phone: bid 285")
    expect(other.control("Diamonds")).to_be_visible()


def test_so_does_a_half_keyed_correction(two):
    one, other = two(said(REFERENCE))
    for phone in (one, other):
        phone.goto(f"{one.game['url']}?hand=1&change=bid&by=keypad")
    other.tap(2)
    one.answer(375)
    other.is_told("Your 2 was not sent.")
    other.holds("[data-keypad]", "")


def test_an_unsent_note_stays_when_another_phone_writes_one(two):
    one, other = two(said(REFERENCE))
    other.goto(f"{one.game['url']}?hand=1&change=note")
    other.type("textarea", "Mine")
    one.server.api("PUT", f"/games/{one.game['id']}/hands/1", {**REFERENCE, "note": "No"}, one.key)
    expect(other.page.locator("#screen")).to_have_attribute("data-totals", re.compile("."))
    other.holds("textarea", "Mine")


@pytest.mark.parametrize(("keys", "left"), [((1, 3, 0), "130"), (("Erase", 5), "265")])
def test_a_digit_replaces_a_refused_number_and_erase_edits_it(two, keys, left):
    one, other = two(said(hand(0, 285, [70, 40], None)))
    large_type(other)
    other.tap("Count the cards", 2, 6, 0, "OK")
    expect(other.page.locator(".alert")).to_be_visible()
    other.tap(*keys)
    expect(other.page.locator(".alert")).to_have_count(0)
    one.server.api("PATCH", f"/games/{one.game['id']}", {"start": [10, 20]}, one.key)
    other.shows_totals(10, 20)
    other.holds("[data-keypad]", left)


@pytest.mark.parametrize(("choice", "meld"), [("Do not add it", 40), ("Add 40 as well", 80)])
def test_one_piece_of_meld_tapped_on_two_phones_at_once_is_asked_about(two, choice, meld):
    one, other = two(said({"trump": "D"}, seats=2, rules="colliers"))
    other.page.evaluate(HIDE, True)
    for phone in (one, other):
        phone.settle()
        phone.control("+40").first.tap()
        phone.settle()
    other.sees("Another phone has just added 40. Add 40 as well?")
    other.tap(choice)
    assert other.stored()["hands"][0]["meld"] == [meld, None]


def test_pieces_for_different_players_merge_and_one_phone_may_repeat_a_piece(two):
    one, other = two(said({"trump": "D"}, seats=2, rules="colliers"))
    other.page.evaluate(HIDE, True)
    for phone, player in ((one, 0), (one, 0), (other, 1)):
        phone.settle()
        phone.control("+40").nth(player).tap()
        phone.settle()
    assert other.stored()["hands"][0]["meld"] == [80, 40]


def test_two_melds_at_once_are_both_kept_and_two_answers_are_put_to_the_later_phone(two):
    one, other = two(said(hand(0, 285, None, None)))
    other.page.evaluate(HIDE, True)
    other.tap("Switch side")
    one.tap(70)
    other.tap(40, "Count the cards")
    one.tap("Count the cards", 150)
    other.tap(215)
    other.sees("The sheet now has cards 150. You tapped cards 215.")
    assert one.stored()["hands"] == [REFERENCE]
    other.tap("Change to cards 215")
    one.shows_totals(285, 75)


def test_a_sleeping_phone_rests_catches_up_and_its_stale_tap_stays_on_its_hand(two, new_phone):
    one, waker = two(said(THREE_HANDS[0]))
    tapper, polls = new_phone(), []
    tapper.open(one.game)
    for phone in (waker, tapper):
        phone.page.evaluate(HIDE, True)
    waker.page.on("request", polls.append)
    for each in THREE_HANDS[1:]:
        one.enter(each, PLAYERS)
    waker.shows_totals(350, 160)
    assert polls == []
    waker.page.evaluate(HIDE, False)
    waker.shows_totals(770, 580)
    tapper.tap("Sue")
    tapper.sees("Hand 2: Who won the bid?")
    assert one.stored()["hands"] == THREE_HANDS


@pytest.mark.parametrize("close_the_tab", [False, True])
def test_a_tap_made_while_the_server_is_down_is_kept_and_sent(new_phone, tmp_path, close_the_tab):
    with Server(tmp_path) as server:
        phone = new_phone(server)
        game = phone.open(said(hand(0, 285, None, None)))
        server.stop()
        expect(phone.page.locator("#notice")).to_contain_text("Cannot reach the scorebook")
        phone.tap(70, wait=False)
        expect(phone.page.locator("#notice")).to_contain_text(
            "Not saved yet. Is the computer awake?"
        )
        phone.control(80).dispatch_event("click")
        phone.sees("Ruth & Max melded…")
        if close_the_tab:
            phone.page.close()
        server.start()
        if close_the_tab:
            phone.new_tab()
            phone.page.goto(game["url"])
        phone.sees("Nick & Sue melded…")
        expect(phone.page.locator("#notice")).to_be_empty()
        assert (phone.stored()["hands"][0]["meld"], phone.stored()["version"]) == ([70, None], 2)


def test_a_tap_that_the_disk_refuses_is_kept_with_the_reason(phone):
    phone.open(said())
    page = "<p class=alert>The computer’s disk is full or failing.</p>"
    phone.page.route("**/tap", lambda route: route.fulfill(status=503, body=page))
    phone.tap("Ruth", wait=False)
    expect(phone.page.locator("#notice")).to_contain_text(
        "Not saved yet. The computer’s disk is full"
    )
    assert phone.stored()["hands"] == []
    phone.page.unroute("**/tap")
    phone.sees("What did Ruth bid?")


def test_a_kept_tap_survives_having_to_join_again(phone):
    phone.open(said())
    phone.page.evaluate(HIDE, True)
    phone.context.clear_cookies()
    phone.tap("Ruth", wait=False)
    phone.page.get_by_label("The key").fill(phone.key)
    phone.control("Join").tap()
    expect(phone.page.locator(".alert, .carry-on, .table")).not_to_have_count(0)
    phone.page.wait_for_function("() => !localStorage.length")
    assert phone.server.api("GET", "/games", key=phone.key)[1]["games"][0]["hands"] == [
        {"bidder": 0}
    ]


def test_a_clock_that_is_a_day_off_does_not_reorder_hands(two):
    one, other = two(said(THREE_HANDS[0]))
    other.page.clock.set_system_time(datetime.now(UTC) - timedelta(days=1))
    other.enter(THREE_HANDS[1], PLAYERS)
    one.shows_totals(500, 420)
    assert one.stored()["hands"] == THREE_HANDS[:2]


def test_new_years_eve_in_los_angeles_is_the_31st_everywhere(new_phone):
    phone = new_phone(timezone_id="America/Los_Angeles")
    phone.create(said(*FOUR_HANDS))
    phone.page.clock.set_system_time(datetime(2031, 1, 1, 5, 30, tzinfo=UTC))
    phone.tap("Start a game", *PLAYERS, "Sue deals")
    assert phone.stored()["date"] == "2030-12-31"
    for url in (phone.stored()["url"] + "/sheet", "/history", "/history/print", "/statistics"):
        phone.page.goto(url)
        assert re.search("Dec(ember)? 31, 2030", phone.page.content()), url
    assert ",2030-12-31," in phone.page.evaluate("fetch('/export.csv').then((r) => r.text())")


def test_the_scoreboard_follows_the_game_until_its_link_is_turned_off(phone, new_phone):
    game, television = phone.open(said()), new_phone(join=False, size=(1280, 720))
    phone.tap("Menu", re.compile("Invite"), "Make a watch link")
    television.page.goto(phone.control(re.compile("^http.*watch")).inner_text())
    phone.server.api("PUT", f"/games/{game['id']}/hands/1", REFERENCE, phone.key)
    television.sees("Set by 65")
    assert television.page.locator(".board b").first.bounding_box()["height"] > 150
    phone.tap("Turn the watch link off")
    television.sees("has been turned off")


def test_the_other_phones_are_led_to_the_rematch(two):
    one, other = two(said(*FOUR_HANDS))
    one.tap("Swap partners")
    other.tap("Go to the next game")
    assert other.page.url == one.page.url


def test_a_correction_to_an_earlier_hand_is_announced_with_its_number(two):
    one, other = two(said(*THREE_HANDS))
    one.goto(f"{one.game['url']}?hand=1&change=bid&by=keypad")
    one.answer(375)
    other.is_told("From another phone: bid 375 in hand 1")
