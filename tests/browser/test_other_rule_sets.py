import re

import pytest

from tests.tools.samples import PLAYERS, THREE_HANDS, hand, said
from tests.tools.starting import start_game


def lay_down(phone, player, *pieces):
    for piece in pieces:
        phone.settle()
        phone.page.get_by_role("group", name=f"{player} melds").get_by_role(
            "button", name=piece
        ).tap()


def test_two_handed_colliers_is_called_in_mid_hand(phone):
    start_game(phone, "Collier’s 1921", PLAYERS[:2])
    for _ in range(2):
        phone.tap("Hearts")
        lay_down(phone, "Ruth", "+150", "+100", "Nine")
        phone.tap("Count the cards", 180)
    phone.shows_totals(880, 140)
    phone.tap("Clubs")
    lay_down(phone, "Ruth", "+40", "+20")
    phone.sees("60 to go")
    phone.tap("Call game", 55)
    phone.sees("5 short of 1,000")
    phone.tap("Erase", "Erase", 6, 0, "OK")
    phone.sees("Ruth wins")
    phone.shows_totals(1000, 140)


def test_a_three_handed_game_at_320_pixels(new_phone):
    phone = new_phone(size=(320, 568))
    start_game(phone, "Three-handed", PLAYERS[:3])
    phone.answer(
        "All pass: dealer has 190", "Spades", 400, 40, 20, "Count the cards", 160, 90, "No trick"
    )
    phone.shows_totals(560, 130, 0)
    phone.answer("Nick", 400, "Throw in", 60, 190)
    phone.shows_totals(750, -270, 60)
    phone.answer("Ruth", 250, "Clubs", 150, 20, 20, "Count the cards", 100, 100)
    phone.sees("Ruth wins")
    phone.shows_totals(1000, -150, 130)


def test_a_double_deck_game(phone):
    start_game(phone, "Double deck", PLAYERS)
    phone.enter(hand(1, 51, [18, 33], [31, 19]), PLAYERS)
    phone.shows_totals(31, -51)
    phone.answer("Ruth", 100, "Hearts", "Another…", 450, 24, "Count the cards", 29)
    phone.sees("Ruth & Max win")
    phone.shows_totals(510, -6)


def test_firehouse_with_the_double_trump_marriage_at_300(phone):
    phone.tap(re.compile("House rules"), re.compile("Firehouse"))
    phone.page.get_by_label("Call these rules").fill("Gran’s")
    phone.page.get_by_text("Meld values").tap()
    phone.page.get_by_label("Royal marriage, double").fill("300")
    phone.tap("Save", "‹ Home")
    start_game(phone, "Gran’s", PLAYERS)
    phone.tap("Ruth", 385, "Hearts", "Calculator", *["King of hearts", "Queen of hearts"] * 2)
    phone.tap("Add 300 for Ruth", 0, 20, "Count the cards", 150)
    for one in THREE_HANDS:
        phone.enter(one, PLAYERS)
    phone.sees("Ruth & Max win")
    phone.shows_totals(1220, 700)


PLAY = "Count the cards"


@pytest.mark.parametrize(
    ("rules", "seats", "taps", "totals"),
    [
        ("colliers", 2, ["Spades", PLAY, 130], [130, 120]),
        ("colliers", 3, ["Spades", "Max", 40, 20, 0, PLAY, 100, 85], [140, 105, 75]),
        ("colliers", 4, ["Spades", "Nobody", 40, 20, PLAY, 135], [175, 135]),
        ("partnership", 4, ["Nick", 300, "Clubs", 160, 40, PLAY, 140], [150, 300]),
        ("double-deck", 4, ["Ruth", 65, "Clubs", 41, 22, PLAY, 27], [68, 45]),
        ("three-handed", 3, ["Max", 240, "Clubs", 100, 40, 20, PLAY, 140, 60], [100, 70, 240]),
    ],
)
def test_an_ordinary_hand_takes_one_tap_more_than_its_facts(phone, rules, seats, taps, totals):
    phone.open(said(rules=rules, seats=seats))
    phone.tap(*taps)
    phone.shows_totals(*totals)
