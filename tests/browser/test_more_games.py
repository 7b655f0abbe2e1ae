"""Five-handed, classic auction, any other game and any seating, played on a phone."""

import io
import re

import pytest
from pypdf import PdfReader

from tests.tools.larger_table_screens import EIGHT_SCORES
from tests.tools.layout import FAULTS
from tests.tools.new_game import start_game
from tests.tools.samples import ALL_PLAYERS, PLAYERS, REFERENCE_HAND, make_game_json, make_hand

LONG_NAMES = ["Bartholomew", "Wilhelmina", "Max", "Montgomerie", "Al", "Jo", "Pat", "Lee"]
COUNT = "Count the cards"


def test_five_handed_to_500(phone):
    start_game(phone, "Five-handed", ALL_PLAYERS[:5])
    phone.answer("Nick", 42, "Hearts", "Sue", 20, 0, 8, 10, 4, COUNT, 30)
    phone.expect_totals(24, 58, 20, 58, 30)
    phone.answer("Max", 60, "Throw in", "Max", 8, 10, 4, 20)
    phone.expect_totals(28, 78, -40, 66, 40)
    for _ in range(2):
        phone.answer("Nick", 50, "Clubs", "Al", "Other number", 200, 0, 0, 0, 0, COUNT, 50)
    phone.expect_text("Nick wins")


def test_auction_until_it_is_stopped(phone):
    start_game(phone, "Classic auction", PLAYERS)
    assert phone.find_control("Ruth").is_disabled()
    phone.answer("Nick", 360, "Spades", 220, COUNT, 130)
    phone.expect_text("double bete")
    phone.answer("Max", 300, "Throw in", "Sue", 300, "Hearts", 200, "Others give up")
    phone.answer("Ruth", 300, "Clubs", 300)
    phone.tap("Menu", "Stop the game…", "Stop the game")
    phone.expect_text("Ruth is up 29 chips.")
    phone.expect_text("Nick is down 63 chips.")


def test_any_other_game_for_eight(phone):
    start_game(phone, "Any other game", ALL_PLAYERS)
    phone.answer(*range(1, 9))
    phone.tap("−", 9, "OK")
    phone.answer(*[0] * 7)
    phone.expect_totals(-8, *range(2, 9))
    phone.tap("Menu", "Stop the game…", "Stop the game")
    phone.expect_text("Lee wins")


def test_three_at_double_deck_is_set_up_in_under_twelve_taps_and_played(phone):
    phone.tap("Help me find our game", "3 players", re.compile("^Two decks, no nines"), "15")
    typed = {"You lose at minus": "300"}
    phone.expect_value("#target", "500")
    phone.page.get_by_label("You lose at minus").fill("300")
    phone.tap("Try these rules", "Yes, save our game")
    for seat, name in enumerate(PLAYERS[:3], 1):
        typed[seat] = phone.page.get_by_label(f"Player {seat}").fill(name)
    phone.tap("Start Ruth deals")
    assert phone.taps + len(typed) < 12  # each box takes a tap too
    assert phone.get_stored_game()["house_rules"] == {"sides": 3, "lose_at": -300}
    phone.answer("Nick", "Other number", 300, "Throw in", 20, 30)
    phone.expect_text("Ruth wins Nick fell to −300")


def test_renege_takes_three_taps(phone):
    phone.open_game(make_game_json(make_hand(0, 285, [70, 40], None)))
    phone.tap("Menu", "Somebody reneged", "Nick & Sue")
    phone.expect_totals(285, -285)


def test_rules_are_changed_after_a_hand(phone):
    phone.open_game(make_game_json(REFERENCE_HAND))
    phone.tap("Menu", "Change the rules")
    phone.page.get_by_label("Hands in a game").fill("6")
    phone.tap("Show the new totals", "Use these rules")
    phone.expect_text("Hand 2 of 6")


HANDS = [
    ("five-handed", 5, {}, ["Max", 42, "Hearts", "Al", 20, 0, 8, 10, 4, COUNT, 30]),
    ("auction", 5, {"kitty": True}, ["Al", 300, "Spades", 200, COUNT, 90]),
    ("auction", 3, {}, ["Max", 300, "Throw in"]),
    ("other", 2, {}, [5, 10]),
    ("other", 8, {}, [*range(8)]),
    ("six-handed", 6, {"sides": 3}, ["Max", 50, "Clubs", 20, 8, 4, COUNT, 30, 10]),
    ("double-deck", 8, {"sides": 2}, ["Max", 50, "Clubs", 20, 8, COUNT, 30]),
    ("six-handed", 8, {"sides": 8}, ["Max", 50, "Clubs", 10, *[0] * 7, COUNT, 40, 10]),
]


@pytest.mark.parametrize("size", [(390, 664), (320, 568)], ids=str)
@pytest.mark.parametrize(
    ("large", "names"), [(False, ALL_PLAYERS), (True, ALL_PLAYERS), (True, LONG_NAMES)]
)
def test_hand_needs_no_scrolling(new_phone, size, large, names):
    phone, found = new_phone(size=size), {}
    if large:
        phone.tap("Large type")
    for rules, seats, house, answers in HANDS:
        phone.open_game(make_game_json(rules=rules, players=names[:seats], house_rules=house))
        for number, answer in enumerate([*answers, None]):
            phone.wait_until_settled()
            faults = phone.page.evaluate(FAULTS, size[0]) + ["scrolls"] * phone.needs_scrolling()
            found[rules, seats, number] = faults
            if answer is not None:
                phone.answer(answer)
    assert {step: faults for step, faults in found.items() if faults} == {}


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_sheet_of_eight_sides_prints_on_one_page(new_phone, paper):
    phone, hands = new_phone(size=(700, 960)), [{"scores": EIGHT_SCORES}] * 12
    game = phone.create_game(make_game_json(*hands, rules="other", players=LONG_NAMES))
    phone.goto(game["url"] + "/sheet")
    phone.page.emulate_media(media="print")
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 700
    [page] = PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages
    assert all(word in page.extract_text() for word in (*LONG_NAMES, "125400", "−15000"))
