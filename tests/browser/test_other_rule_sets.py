import re

import pytest

from tests.tools.new_game import start_game
from tests.tools.samples import PLAYERS, THREE_HANDS, make_game_json, make_hand


def add_melds(phone, player, *pieces):
    for piece in pieces:
        phone.wait_until_settled()
        phone.page.get_by_role("group", name=f"{player}’s meld").get_by_role(
            "button", name=piece
        ).tap()


def test_two_handed_colliers_is_called_in_mid_hand(phone):
    start_game(phone, "Collier’s 1921", PLAYERS[:2])
    for _ in range(2):
        phone.tap("Hearts")
        add_melds(phone, "Ruth", "+150", "+100", "Nine")
        phone.tap("Count the cards", 180)
    phone.expect_totals(880, 140)
    phone.tap("Clubs")
    add_melds(phone, "Ruth", "+40", "+20")
    phone.expect_text("60 to go")
    phone.tap("Call game", 55)
    phone.expect_text("5 short of 1,000")
    phone.tap("Erase", "Erase", 6, 0, "OK")
    phone.expect_text("Ruth wins")
    phone.expect_totals(1000, 140)


def test_three_handed_game_at_320_pixels(new_phone):
    phone = new_phone(size=(320, 568))
    start_game(phone, "Three-handed", PLAYERS[:3])
    phone.answer(
        "All pass: dealer bids 190", "Spades", 400, 40, 20, "Count the cards", 160, 90, "No trick"
    )
    phone.expect_totals(560, 130, 0)
    phone.answer("Nick", 400, "Throw in", 60, 190)
    phone.expect_totals(750, -270, 60)
    phone.answer("Ruth", 250, "Clubs", 150, 20, 20, "Count the cards", 100, 100)
    phone.expect_text("Ruth wins")
    phone.expect_totals(1000, -150, 130)


def test_double_deck_game(phone):
    start_game(phone, "Double deck", PLAYERS)
    phone.enter_hand(make_hand(1, 51, [18, 33], [31, 19]), PLAYERS)
    phone.expect_totals(31, -51)
    phone.answer(
        "Ruth", 100, "Hearts", "Other number", 450, "Yes, keep 450", 24, "Count the cards", 29
    )
    phone.expect_text("Ruth & Max win")
    phone.expect_totals(510, -6)


def test_firehouse_with_the_double_trump_marriage_at_300(phone):
    phone.tap(re.compile("House rules"), re.compile("Firehouse"))
    phone.page.get_by_label("Name for these rules").fill("Gran’s")
    phone.page.get_by_text("Meld values").tap()
    phone.page.get_by_label("Royal marriage, double").fill("300")
    phone.tap("Save these rules", "‹ Home")
    start_game(phone, "Gran’s", PLAYERS)
    phone.tap("Ruth", 385, "Hearts", "Calculator", *["King of hearts", "Queen of hearts"] * 2)
    phone.tap("Add 300 for Ruth", 0, 20, "Count the cards", 150)
    for one in THREE_HANDS:
        phone.enter_hand(one, PLAYERS)
    phone.expect_text("Ruth & Max win")
    phone.expect_totals(1220, 700)


COUNT_BUTTON = "Count the cards"


@pytest.mark.parametrize(
    ("rules", "seats", "taps", "totals"),
    [
        ("colliers", 2, ["Spades", COUNT_BUTTON, 130], [130, 120]),
        ("colliers", 3, ["Spades", "Max", 40, 20, 0, COUNT_BUTTON, 100, 85], [140, 105, 75]),
        ("colliers", 4, ["Spades", "Nobody", 40, 20, COUNT_BUTTON, 135], [175, 135]),
        ("partnership", 4, ["Nick", 300, "Clubs", 160, 40, COUNT_BUTTON, 140], [150, 300]),
        ("double-deck", 4, ["Ruth", 65, "Clubs", 41, 22, COUNT_BUTTON, 27], [68, 45]),
        (
            "three-handed",
            3,
            ["Max", 240, "Clubs", 100, 40, 20, COUNT_BUTTON, 140, 60],
            [100, 70, 240],
        ),
    ],
)
def test_ordinary_hand_takes_one_tap_more_than_its_facts(phone, rules, seats, taps, totals):
    phone.open_game(make_game_json(rules=rules, seats=seats))
    phone.tap(*taps)
    phone.expect_totals(*totals)
