import re

import pytest
from playwright.sync_api import expect

from tests.tools.samples import FOUR_HANDS, PLAYERS, REFERENCE, THREE_HANDS, hand, said
from tests.tools.starting import seat_players


@pytest.mark.quick
def test_a_whole_game_with_a_set_a_correction_a_reload_and_a_tie(phone):
    seat_players(phone, "Firehouse", PLAYERS)
    phone.sees("Ruth & Max against Nick & Sue")
    phone.tap("Sue deals")
    phone.enter(REFERENCE, PLAYERS)
    phone.sees("Set by 65")
    phone.tap("Nick", 285, "Spades", 60)
    phone.page.reload()
    phone.sees("Ruth & Max melded…")
    phone.tap(30, "Count the cards", 150)
    phone.shows_totals(-155, -145)
    phone.tap(
        re.compile("Correct it"),
        re.compile("Meld, Ruth"),
        "Another…",
        2,
        0,
        "+",
        2,
        0,
        "OK",
        "Done",
    )
    phone.shows_totals(-145, -145)
    for bidder in (2, 3):
        phone.enter(hand(bidder, 155, [40, 40], [125, 125]), PLAYERS)
    phone.sees("Extra hand")
    phone.enter(THREE_HANDS[0], PLAYERS)
    phone.sees("Ruth & Max win")
    phone.sees("Ahead by 190 after 5 hands, with the tie played off")
    phone.shows_totals(535, 345)


def test_the_side_that_is_behind_wins_by_railroad(phone):
    phone.open(said(*THREE_HANDS, start=[500, 0]))
    phone.enter(hand(1, 195, [20, 100], [0, 250]), PLAYERS)
    phone.tap("No trick: a railroad")
    phone.sees("Nick & Sue took every trick, from behind")
    phone.shows_totals(1290, 930)
    phone.tap("Undo no trick", "Yes, a trick")
    phone.sees("Ruth & Max win")


def test_the_reference_hand_takes_seven_taps_and_no_scrolling(phone):
    phone.open(said())
    for name in ("Ruth", 285, "Diamonds", 70, 40, "Count the cards", 150):
        assert not phone.scrolls()
        phone.tap(name)
    assert phone.stored()["hands"] == [REFERENCE]
    phone.shows_totals(-285, 140)


def test_remembered_players_take_six_taps_and_a_rematch_one(phone):
    finished = phone.create(said(*FOUR_HANDS))
    phone.tap("Start a game", "Sue", "Max", "Nick", "Ruth", "Max deals")
    assert (phone.stored()["players"], phone.stored()["first_dealer"]) == (PLAYERS[::-1], 1)
    phone.open(finished)
    phone.tap("Rematch")
    assert (phone.stored()["players"], phone.stored()["hands"]) == (PLAYERS, [])


def test_a_hand_can_be_entered_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.open(said())
    phone.tap("Ruth", 285, "Diamonds", "Another…")
    phone.page.get_by_role("textbox").fill("50+20")
    phone.tap("OK", 40, "Count the cards", 150)
    assert phone.stored()["hands"] == [REFERENCE]


def test_after_sixty_hands_the_totals_the_last_hand_and_the_step_are_in_sight(phone):
    phone.open(said(*[hand(0, 150, [40, 40], [125, 125])] * 60))
    assert not phone.scrolls()
    for part in (
        phone.page.locator(".scores"),
        phone.page.locator(".moment"),
        phone.control("Sue"),
    ):
        expect(part).to_be_in_viewport(ratio=0.95)


def test_a_hand_waits_through_a_reload_a_rotation_and_a_closed_tab(phone):
    phone.open(said())
    phone.tap("Ruth", 285, "Diamonds", 70)
    phone.page.reload()
    phone.page.set_viewport_size({"width": 664, "height": 390})
    phone.sees("Nick & Sue melded…")
    phone.page.close()
    phone.new_tab()
    phone.page.goto("/")
    phone.tap(re.compile("Carry on"))
    phone.sees("Nick & Sue melded…")


def test_a_second_tap_does_not_answer_the_next_step(phone):
    phone.open(said(hand(0, 285, None, None)))
    box = phone.control(70).bounding_box()
    phone.settle()
    # Holds each new step at its first moment, however slow this machine is.
    phone.page.evaluate(
        "document.addEventListener('screen', () => document.getAnimations()[0].pause())"
    )
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    phone.sees("Nick & Sue melded…")
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(phone.page.locator(".pressed")).to_have_count(0)
    assert phone.stored()["hands"][0]["meld"] == [70, None]


def test_a_tap_whose_reply_is_lost_is_retried_and_applied_once(phone):
    phone.open(said())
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
    phone.sees("What did Ruth bid?")
    assert (len(sent), phone.stored()["version"]) == (2, 2)


def test_going_back_and_starting_again_makes_no_second_game(phone):
    phone.create(said(*FOUR_HANDS))
    phone.tap("Start a game", *PLAYERS)
    form = phone.page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
    phone.tap("Sue deals")
    phone.page.evaluate(
        "(f) => fetch('/new', {method: 'POST', body: new URLSearchParams(f)})",
        {**form, "dealer": 3},
    )
    assert len(phone.server.api("GET", "/games", key=phone.key)[1]["games"]) == 2


def test_a_slow_double_tap_does_not_answer_the_next_step(phone):
    phone.open(said(hand(0, 285, [70, 40], None)))
    box = phone.control("Count the cards").bounding_box()
    phone.settle()
    phone.page.evaluate("""document.addEventListener("screen", () => document.getAnimations()
        .forEach((each) => { each.pause(); each.currentTime = 600; }))""")
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 30)
        phone.sees("Ruth & Max took…")
    expect(phone.page.locator(".pressed")).to_have_count(0)
    assert phone.stored()["version"] == 1


def test_undo_keeps_its_corner_when_redo_appears(new_phone):
    phone = new_phone(size=(320, 568))
    phone.open(said())
    phone.answer("Ruth", 200, "Diamonds", 120)
    box = phone.control("Undo meld 120").bounding_box()
    for _ in range(3):
        phone.page.wait_for_timeout(800)
        phone.page.touchscreen.tap(box["x"] + box["width"] - 20, box["y"] + 20)
        phone.settle()
    assert phone.stored()["hands"] == [{"bidder": 0}]


def test_back_brings_typed_names_back(phone):
    seat_players(phone, "Firehouse", PLAYERS)
    phone.tap("‹ Home")
    phone.page.roll_back()
    expect(phone.page.get_by_label("Player 1")).to_have_value("Ruth")
