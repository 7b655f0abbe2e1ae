"""From a photo to saved meld, served and in the pocket edition."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.tools.calculator_screens import answer_photos_with, take_photo
from tests.tools.new_game import start_game
from tests.tools.photos import make_blank_photo, read_scene
from tests.tools.samples import PLAYERS, make_game_json, make_hand

FAN = read_scene("fan-of-12")  # in hearts: a run, a marriage and a double pinochle
SAVE_FAN = "Add 470 for Ruth"


def open_calculator(phone):
    phone.open_game(make_game_json(make_hand(0, 285, None, None, trump="H")))
    phone.tap("Calculator")


def test_photo_becomes_meld_only_when_it_is_saved(phone):
    open_calculator(phone)
    before = phone.get_stored_game()
    with phone.page.expect_request("**/calculator/photo?*") as sent:
        take_photo(phone, FAN)
    phone.expect_text("Found 12 cards")
    assert sent.value.headers["content-type"] == "image/jpeg"
    expect(phone.page.locator("#countQS")).to_contain_text("2")
    assert phone.get_stored_game() == before
    phone.tap(SAVE_FAN)
    phone.expect_text("470")
    assert phone.get_stored_game()["version"] == before["version"] + 1


def test_photo_that_fails_or_is_undone_leaves_the_picks(phone):
    open_calculator(phone)
    phone.tap("By meld", "Pinochle", "By card", "Nine of hearts")
    for photo, news in ((b"words", "could not be opened"), (make_blank_photo(), "No cards found")):
        take_photo(phone, photo)
        phone.expect_text(news)
        phone.expect_text("1 of 12 cards")
    take_photo(phone, FAN)
    phone.expect_text("12 of 12 cards")
    phone.tap("Undo photo")
    phone.expect_text("1 of 12 cards")
    phone.context.set_offline(True)
    take_photo(phone, FAN)
    phone.expect_text("Can’t reach the scorebook")


def test_doubtful_card_is_marked_until_it_is_tapped(phone):
    open_calculator(phone)
    phone.tap("Bid advice", "Ruth")
    answer_photos_with(phone, cards="QS JD", doubtful="JD", news="Found 2 cards.")
    take_photo(phone, FAN)
    marks = phone.page.locator("#countQS, #countJD")
    expect(marks).to_have_text(["✓", "?"])
    expect(phone.find_control("By card")).to_have_attribute("aria-pressed", "true")
    with phone.page.expect_file_chooser():
        phone.tap("Retake")
    phone.tap("Jack of diamonds")
    expect(marks).to_have_text(["✓", "×2"])


def test_doubt_marks_stay_explained_until_they_are_accepted(phone):
    open_calculator(phone)
    answer_photos_with(phone, cards="QS JD", doubtful="JD", news="Found 2 cards.")
    take_photo(phone, FAN)
    phone.expect_text("Found 2 cards.")
    phone.tap("Nine of hearts")
    phone.expect_text("Not sure of the cards marked “?”.")
    phone.tap("Keep them")
    expect(phone.page.locator("#countQS, #countJD")).to_have_text(["✓", "✓"])
    expect(phone.page.locator("#news")).to_be_hidden()


@pytest.mark.parametrize("slow", ["**/photo.js", "**/calculator/photo?*"])
def test_slow_photo_is_not_shown_to_the_next_player(phone, slow):
    open_calculator(phone)
    phone.tap("Choose player", "Ruth")
    held = []
    phone.page.route(slow, lambda route: held.append(route))
    with phone.page.expect_request(slow):
        take_photo(phone, FAN)
    phone.tap("Ruth’s cards. Change player", "Nick")
    held[0].continue_()
    phone.expect_text("that photo was not used")
    phone.expect_text("0 of 12 cards")


def test_pocket_edition_asks_before_its_download_and_then_reads_offline(new_pocket, host):
    pocket = new_pocket()
    pocket.visit()
    start_game(pocket, "Firehouse", PLAYERS)
    pocket.answer("Ruth", 285, "Hearts", "Calculator")
    take_photo(pocket, FAN)
    pocket.expect_text(re.compile(r"one download of [56]\.\d MB"))
    assert not any("/photo-" in path for path in host.requested)
    host.truncated_suffix = ".onnx.packed"
    pocket.tap("Download")
    pocket.expect_text("The download did not finish")
    host.truncated_suffix = ()
    take_photo(pocket, read_scene("grid-of-meld"))
    pocket.tap("Download")
    pocket.expect_text("Found 8 cards")
    pocket.tap("Clear")

    host.stop()
    pocket.reload()
    take_photo(pocket, FAN)
    pocket.expect_text("Found 12 cards")
    pocket.tap(SAVE_FAN)
    pocket.expect_text("470")
    assert {urlsplit(url).netloc for url in pocket.requested} == {urlsplit(host.url).netloc}
