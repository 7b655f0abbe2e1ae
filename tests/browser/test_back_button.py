"""The browser's Back, in Chromium and in WebKit, which over http keeps every page it leaves."""

import re

import pytest

from tests.tools.phone import SUITS
from tests.tools.samples import FOUR_HANDS, PLAYERS, REFERENCE_HAND, make_game_json, make_hand


def call_game_api(phone, method="GET", path="", body=None):
    status, game = phone.server.call_api(
        method, f"/games/{phone.game['id']}{path}", body, phone.key
    )
    assert status < 300, game
    return game


def test_calculator_still_adds_after_back(any_browser_phone):
    phone = any_browser_phone
    phone.open_game(make_game_json(make_hand(0, 285, None, None)))
    phone.tap("Calculator", "Queen of spades", "Jack of diamonds", "Add 40 for Ruth")
    phone.expect_text("Undo Ruth’s meld 40")
    phone.go_back()
    phone.tap("King of spades", "Queen of spades", "Add 20 for Max")
    phone.expect_text("Undo Max’s meld 20")
    assert call_game_api(phone)["hands"][0]["player_meld"] == [40, None, 20, None]


def test_calculator_hides_previous_players_cards_after_back(any_browser_phone):
    phone = any_browser_phone
    phone.open_game(make_game_json(first_dealer=3))
    phone.tap("Bid advice", "Ruth", "Queen of spades", "Jack of diamonds")
    phone.expect_text("2 of 12")
    phone.tap("‹ Game")
    phone.expect_text("Who won the bid?")
    phone.go_back()
    phone.expect_text("Whose cards?")
    phone.expect_text("cards kept")
    phone.tap("Nick")
    phone.expect_text("0 of 12")


@pytest.mark.parametrize(
    ("path", "link"), [("/", "Start a game"), ("{}", "Menu"), ("{}/sheet", "‹ Game")]
)
def test_totals_are_current_after_back(any_browser_phone, path, link):
    phone = any_browser_phone
    phone.goto(path.format(phone.open_game(make_game_json())["url"]))
    phone.tap(link)
    call_game_api(phone, "PUT", "/hands/1", REFERENCE_HAND)
    phone.go_back()
    phone.expect_text("−285")


def test_form_is_refreshed_and_keeps_typed_values_after_back(any_browser_phone):
    phone = any_browser_phone
    phone.goto(
        phone.open_game(make_game_json(start=[100, 200], start_hands=1))["url"] + "/carried-over"
    )
    phone.type("[name=totals-0]", "5")
    phone.tap("‹ Game")
    phone.expect_text("Undo")
    call_game_api(phone, "PATCH", body={"start_hands": 2})
    phone.go_back()
    phone.expect_value("[name=hands]", "2")
    phone.expect_value("[name=totals-0]", "5")


def test_unsent_note_is_restored_until_it_is_saved(any_browser_phone):
    phone = any_browser_phone
    phone.goto(phone.open_game(make_game_json(REFERENCE_HAND))["url"] + "?hand=1")
    phone.tap("Note Add")
    phone.type("textarea", "Sue reneged")
    phone.go_back()
    phone.tap("Note Add")
    phone.expect_value("textarea", "Sue reneged")
    phone.tap("Save note")
    assert call_game_api(phone)["hands"][0]["note"] == "Sue reneged"
    phone.tap("Note Sue reneged")
    phone.expect_value("textarea", "Sue reneged")


def test_unsent_note_does_not_replace_one_from_another_phone(any_browser_phone):
    phone = any_browser_phone
    phone.goto(phone.open_game(make_game_json(REFERENCE_HAND))["url"] + "?hand=1")
    phone.tap("Note Add")
    phone.type("textarea", "Mine")
    phone.go_back()
    call_game_api(phone, "PUT", "/hands/1", {**REFERENCE_HAND, "note": "Theirs"})
    phone.tap("Note Theirs")
    phone.expect_value("textarea", "Theirs\nMine")


def test_full_game_with_back_pressed_in_every_hand(any_browser_phone):
    phone = any_browser_phone
    phone.open_game(make_game_json())
    for each in FOUR_HANDS:
        side = each["bidder"] % 2
        phone.tap(PLAYERS[each["bidder"]], each["bid"], SUITS[each["trump"]])
        phone.tap(each["meld"][side], each["meld"][1 - side], "Count the cards")
        phone.go_back()
        phone.tap("Count the cards", each["cards"][side])
    phone.expect_text("Ruth & Max win")
    assert call_game_api(phone)["sheet"]["totals"] == [910, 810]


def test_reload_does_not_mix_the_scales_of_house_rules(new_phone):
    phone = new_phone()
    phone.goto("/house-rules/edit?from=three-handed")
    in_tens = phone.page.input_value("[name=target]")
    phone.tap(re.compile("^Short scoring"))
    phone.type("[name=target]", "150")
    phone.page.reload()
    phone.wait_until_settled()
    shown = [phone.page.input_value(f"[name={name}]") for name in ("scale", "target")]
    assert shown in (["10", in_tens], ["1", "150"])
