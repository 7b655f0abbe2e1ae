"""The game page for old eyes: it fits any screen, reads from afar, and says what it heard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_screen import FAULTS
from tests.tools.samples import REFERENCE, THREE_HANDS, hand, said

NAMES = ["Bartholomew", "Wilhelmina", "Christopher", "Maximiliana", "Alexandrine", "Montgomerie"]
PLAY = "Count the cards"
# Each rule set's hand: the rules, the seats, the answers, and the totals afterwards.
HANDS = [
    ("firehouse", 4, [NAMES[0], 285, "Diamonds", 70, 40, PLAY, 150], [-285, 140]),
    ("partnership", 4, [NAMES[1], 300, "Clubs", 160, 40, PLAY, 140], [150, 300]),
    ("double-deck", 4, [NAMES[0], 65, "Clubs", 41, 22, PLAY, 27], [68, 45]),
    ("three-handed", 3, [NAMES[2], 240, "Clubs", 100, 40, 20, PLAY, 140, 60], [100, 70, 240]),
    ("six-handed", 6, [NAMES[5], 52, "Diamonds", 31, 12, PLAY, 26], [36, 57]),
    ("colliers", 2, ["Spades", PLAY, 130], [130, 120]),
    ("colliers", 3, ["Spades", NAMES[2], 40, 20, 0, PLAY, 100, 85], [140, 105, 75]),
    ("colliers", 4, ["Spades", "Nobody", 40, 20, PLAY, 135], [175, 135]),
]
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.querySelector(".frame"), NodeFilter.SHOW_TEXT);
    const [broken, range] = [[], new Range()];
    while (texts.nextNode()) {
        if (texts.currentNode.parentElement.closest(".sr, .rows thead")) continue;
        for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(`broken: ${word[0]}`);
        }
    }
    return broken;
}"""
LISTENING = "window.said = []; speechSynthesis.speak = ({ text }) => text && said.push(text)"


def faults(phone, width):
    found = phone.page.evaluate(FAULTS, width) + phone.page.evaluate(BROKEN_WORDS)
    return found + ["scrolls"] * phone.scrolls()


def at_once(phone):
    """Lifts the guard against double taps, which these tests would only wait out."""
    phone.page.evaluate("""() => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(".settling, .echo { display: none }");
        document.adoptedStyleSheets = [sheet];
    }""")


@pytest.mark.parametrize("large", [False, True], ids=["normal", "large"])
@pytest.mark.parametrize("size", [(390, 664), (320, 568), (260, 443)], ids=str)
def test_a_hand_of_every_rule_set_is_entered_without_scrolling(new_phone, size, large):
    phone, found = new_phone(size=size), {}
    if large:
        phone.tap("Large type")
    for rules, seats, answers, totals in HANDS:
        phone.open(said(rules=rules, players=NAMES[:seats]))
        at_once(phone)
        for answer in answers:
            found[rules, seats, answer] = faults(phone, size[0])
            phone.answer(answer)
        phone.shows_totals(*totals)
        found[rules, seats, "result"] = faults(phone, size[0])
    assert {step: wrong for step, wrong in found.items() if wrong} == {}


@pytest.mark.parametrize("size", [(320, 568), (260, 443), (664, 340)], ids=str)
def test_the_last_hand_s_longer_forecast_fits_too(new_phone, size):
    phone = new_phone(size=size)
    phone.open(said(*THREE_HANDS, hand(0, 385, [260, 60], None), players=NAMES[:4]))
    phone.sees("win the game with")
    assert faults(phone, size[0]) == []


def test_the_points_needed_read_from_the_far_chair(phone):
    phone.open(said(*THREE_HANDS, hand(0, 385, [260, 60], None), players=NAMES[:4]))
    needed = phone.page.locator(".need b")
    expect(needed).to_have_text("125")
    digits = needed.evaluate("""(figure) => {
        const pen = document.createElement("canvas").getContext("2d");
        const { fontWeight, fontSize, fontFamily } = getComputedStyle(figure);
        pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
        return pen.measureText(figure.textContent).actualBoundingBoxAscent;
    }""")
    assert digits >= 72


def test_large_type_reads_back_what_a_number_means_before_it_is_saved(phone):
    phone.tap("Large type")
    phone.open(said(hand(0, 285, [160, 40], None)))
    phone.tap(PLAY, 1, 2, 0)
    phone.sees("Set by 5. Nick & Sue: 130.")
    phone.tap("Erase", 5)
    phone.sees("The bid is made. Nick & Sue: 125.")
    phone.shows_totals(0, 0)
    phone.tap("OK")
    phone.shows_totals(285, 165)


def test_meld_that_will_not_count_is_read_back_as_such(phone):
    phone.tap("Large type")
    phone.open(said(hand(0, 52, [30, None], None), rules="double-deck"))
    phone.tap(1, 5)
    expect(phone.page.locator("#meaning")).to_have_text("Meld under 20 does not count.")


def test_shares_refusals_and_a_hand_s_facts_break_no_word(new_phone):
    phone = new_phone(size=(320, 568))
    phone.tap("Large type")
    phone.open(said(REFERENCE, hand(0, 285, None, None), players=NAMES[:4]))
    phone.tap("By player…")
    assert faults(phone, 320) == []
    phone.answer(7)
    expect(phone.page.locator(".alert")).to_be_visible()
    assert faults(phone, 320) == []
    phone.tap("Sheet", re.compile("Correct hand 1"))
    assert faults(phone, 320) == ["scrolls"]


def test_a_digit_on_the_spot_of_the_last_step_s_tap_is_not_dropped(new_phone):
    phone = new_phone(size=(320, 568))
    phone.open(said())
    phone.page.evaluate("""document.addEventListener("screen", () => document.getAnimations()
        .forEach((each) => each.effect.target.matches(".echo") && each.pause()))""")
    phone.tap("Ruth")
    expect(phone.page.locator(".echo")).to_have_count(1)
    for key in (2, 8, 5, "OK"):
        box = phone.control(key).bounding_box()
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.sees("What is trump?")


def test_on_the_smallest_screen_the_other_answers_unfold(new_phone):
    phone = new_phone(size=(260, 443))
    phone.open(said(hand(0, 285, None, None)))
    phone.tap("Other answers", "By player…")
    phone.sees("Ruth melded…")


def test_the_grid_marks_the_least_that_makes_the_bid(phone):
    phone.open(said(hand(0, 285, [160, 40], None)))
    phone.tap(PLAY)
    expect(phone.page.locator(".makes")).to_have_text("125")


def test_each_side_s_step_has_that_side_s_colour(phone):
    def colours():
        shade = "(box) => getComputedStyle(box).getPropertyValue('--side')"
        return [phone.page.locator(box).evaluate(shade) for box in ("main", ".scores .side0")]

    phone.open(said(hand(0, 285, None, None)))
    step, first_side = colours()
    assert step == first_side
    phone.tap(70)
    assert colours()[0] not in (first_side, "")


def test_the_score_is_said_aloud_once_and_only_on_request(new_phone):
    quiet, speaking = new_phone(), new_phone()
    for phone in (quiet, speaking):
        phone.page.add_init_script(LISTENING)
    speaking.open(quiet.open(said(hand(0, 285, [70, 40], None))))
    speaking.tap("Menu", "Say the score aloud")
    speaking.page.goto(speaking.game["url"])
    quiet.tap(PLAY, 150)
    speaking.sees("Set by 65")
    quiet.tap("Nick")
    speaking.sees("What did Nick bid?")
    spoken = "Set by 65. Ruth and Max: minus 285. Nick and Sue: 140."
    assert [phone.page.evaluate("said") for phone in (quiet, speaking)] == [[], [spoken]]


@pytest.mark.parametrize("size", [(1024, 768), (768, 1024), (664, 340)], ids=str)
def test_a_wide_screen_has_the_sheet_beside_the_step(new_phone, size):
    phone = new_phone(size=size)
    phone.open(said(*THREE_HANDS))
    row, step = phone.page.locator(".rows tbody tr").last, phone.page.locator("main")
    expect(row).to_be_in_viewport()
    left, right = row.bounding_box(), step.bounding_box()
    assert left["x"] + left["width"] <= right["x"] + 1
    assert right["x"] + right["width"] == size[0]
    assert faults(phone, size[0]) == []


def test_a_change_that_erases_other_facts_says_so_first(phone):
    phone.open(said({**REFERENCE, "auction": [None, 285, None, None]} | {"bidder": 1}))
    phone.tap(re.compile("Correct it"), re.compile(r"^Bid\s+285"))
    phone.sees("A change erases the list of each player’s bid.")
    phone.tap("Cancel", re.compile("^Bidder"))
    phone.sees("All pass erases the rest of this hand.")
