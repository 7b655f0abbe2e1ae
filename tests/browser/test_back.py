"""The browser's Back, in Chromium and in WebKit, which over http keeps every page it leaves."""

import re

import pytest

from tests.tools.phone import SUITS
from tests.tools.samples import FOUR_HANDS, PLAYERS, REFERENCE, hand, said


def elsewhere(phone, method="GET", path="", body=None):
    status, game = phone.server.api(method, f"/games/{phone.game['id']}{path}", body, phone.key)
    assert status < 300, game
    return game


def test_the_calculator_still_adds_after_back(either_phone):
    phone = either_phone
    phone.open(said(hand(0, 285, None, None)))
    phone.tap("Calculator", "Queen of spades", "Jack of diamonds", "Add 40 for Ruth")
    phone.sees("Undo Ruth’s meld 40")
    phone.back()
    phone.tap("King of spades", "Queen of spades", "Add 20 for Max")
    phone.sees("Undo Max’s meld 20")
    assert elsewhere(phone)["hands"][0]["player_meld"] == [40, None, 20, None]


def test_the_calculator_hides_the_last_players_cards_after_back(either_phone):
    phone = either_phone
    phone.open(said(first_dealer=3))
    phone.tap("Advice", "Ruth", "Queen of spades", "Jack of diamonds")
    phone.sees("2 of 12")
    phone.tap("‹ Game")
    phone.sees("Who won the bid?")
    phone.back()
    phone.sees("Whose cards?")
    phone.sees("cards kept")
    phone.tap("Nick")
    phone.sees("0 of 12")


@pytest.mark.parametrize(
    ("path", "link"), [("/", "Start a game"), ("{}", "Menu"), ("{}/sheet", "‹ Game")]
)
def test_totals_are_current_after_back(either_phone, path, link):
    phone = either_phone
    phone.goto(path.format(phone.open(said())["url"]))
    phone.tap(link)
    elsewhere(phone, "PUT", "/hands/1", REFERENCE)
    phone.back()
    phone.sees("−285")


def test_a_form_comes_back_current_and_with_what_was_typed(either_phone):
    phone = either_phone
    phone.goto(phone.open(said(start=[100, 200], start_hands=1))["url"] + "/carried-over")
    phone.type("[name=totals-0]", "5")
    phone.tap("‹ Game")
    phone.sees("Undo")
    elsewhere(phone, "PATCH", body={"start_hands": 2})
    phone.back()
    phone.holds("[name=hands]", "2")
    phone.holds("[name=totals-0]", "5")


def test_an_unsent_note_is_there_again_until_it_is_saved(either_phone):
    phone = either_phone
    phone.goto(phone.open(said(REFERENCE))["url"] + "?hand=1")
    phone.tap("Note Add")
    phone.type("textarea", "Sue reneged")
    phone.back()
    phone.tap("Note Add")
    phone.holds("textarea", "Sue reneged")
    phone.tap("OK")
    assert elsewhere(phone)["hands"][0]["note"] == "Sue reneged"
    phone.tap("Note Sue reneged")
    phone.holds("textarea", "Sue reneged")


def test_an_unsent_note_does_not_replace_one_from_another_phone(either_phone):
    phone = either_phone
    phone.goto(phone.open(said(REFERENCE))["url"] + "?hand=1")
    phone.tap("Note Add")
    phone.type("textarea", "Mine")
    phone.back()
    elsewhere(phone, "PUT", "/hands/1", {**REFERENCE, "note": "Theirs"})
    phone.tap("Note Theirs")
    phone.holds("textarea", "Theirs\nMine")


def test_a_whole_game_with_a_step_back(either_phone):
    phone = either_phone
    phone.open(said())
    for each in FOUR_HANDS:
        side = each["bidder"] % 2
        phone.tap(PLAYERS[each["bidder"]], each["bid"], SUITS[each["trump"]])
        phone.tap(each["meld"][side], each["meld"][1 - side], "Count the cards")
        phone.back()
        phone.tap("Count the cards", each["cards"][side])
    phone.sees("Ruth & Max win")
    assert elsewhere(phone)["sheet"]["totals"] == [910, 810]


def test_a_reload_does_not_mix_the_scales_of_house_rules(new_phone):
    phone = new_phone()
    phone.goto("/house-rules/edit?from=three-handed")
    in_tens = phone.page.input_value("[name=target]")
    phone.tap(re.compile("^Ones"))
    phone.type("[name=target]", "150")
    phone.page.reload()
    phone.settle()
    shown = [phone.page.input_value(f"[name={name}]") for name in ("scale", "target")]
    assert shown in (["10", in_tens], ["1", "150"])
