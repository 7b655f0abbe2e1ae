"""The game page fits any screen, is legible from a distance, and previews answers."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.web.settings import ROOT
from tests.tools.layout import FAULTS
from tests.tools.phone import HOLD_GUARDS_AT
from tests.tools.samples import REFERENCE_HAND, THREE_HANDS, make_game_json, make_hand

NAMES = ["Bartholomew", "Wilhelmina", "Christopher", "Maximiliana", "Alexandrine", "Montgomerie"]
COUNT_BUTTON = "Count the cards"
# Each rule set's hand: the rules, the seats, the answers, and the totals afterwards.
HANDS = [
    ("firehouse", 4, [NAMES[0], 285, "Diamonds", 70, 40, COUNT_BUTTON, 150], [-285, 140]),
    ("partnership", 4, [NAMES[1], 300, "Clubs", 160, 40, COUNT_BUTTON, 140], [150, 300]),
    ("double-deck", 4, [NAMES[0], 65, "Clubs", 41, 22, COUNT_BUTTON, 27], [68, 45]),
    (
        "three-handed",
        3,
        [NAMES[2], 240, "Clubs", 100, 40, 20, COUNT_BUTTON, 140, 60],
        [100, 70, 240],
    ),
    ("six-handed", 6, [NAMES[5], 52, "Diamonds", 31, 12, COUNT_BUTTON, 26], [36, 57]),
    ("colliers", 2, ["Spades", COUNT_BUTTON, 130], [130, 120]),
    ("colliers", 3, ["Spades", NAMES[2], 40, 20, 0, COUNT_BUTTON, 100, 85], [140, 105, 75]),
    ("colliers", 4, ["Spades", "Nobody", 40, 20, COUNT_BUTTON, 135], [175, 135]),
]
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.querySelector(".frame"), NodeFilter.SHOW_TEXT);
    const [broken, range] = [[], new Range()];
    while (texts.nextNode()) {
        if (texts.currentNode.parentElement.closest(".visually-hidden, thead")) continue;
        for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(`broken: ${word[0]}`);
        }
    }
    return broken;
}"""
RECORD_SPEECH = "window.said = []; speechSynthesis.speak = ({ text }) => text && said.push(text)"


def find_layout_faults(phone, width):
    found = phone.page.evaluate(FAULTS, width) + phone.page.evaluate(BROKEN_WORDS)
    return found + ["scrolls"] * phone.needs_scrolling()


@pytest.mark.parametrize("large", [False, True], ids=["normal", "large"])
@pytest.mark.parametrize("size", [(390, 664), (320, 568), (260, 443)], ids=str)
def test_hand_of_every_rule_set_is_entered_without_scrolling(new_phone, size, large):
    phone, found = new_phone(size=size), {}
    if large:
        phone.tap("Large type")
    for rules, seats, answers, totals in HANDS:
        phone.open_game(make_game_json(rules=rules, players=NAMES[:seats]))
        for answer in answers:
            found[rules, seats, answer] = find_layout_faults(phone, size[0])
            phone.answer(answer)
        phone.expect_totals(*totals)
        found[rules, seats, "result"] = find_layout_faults(phone, size[0])
    assert {step: wrong for step, wrong in found.items() if wrong} == {}


@pytest.mark.parametrize("size", [(320, 568), (260, 443), (664, 340)], ids=str)
def test_last_hand_forecast_fits_the_screen(new_phone, size):
    phone = new_phone(size=size)
    phone.open_game(
        make_game_json(*THREE_HANDS, make_hand(0, 385, [260, 60], None), players=NAMES[:4])
    )
    phone.expect_text("To win the game, Bartholomew & Christopher need")
    assert find_layout_faults(phone, size[0]) == []


def test_points_needed_are_at_least_72_pixels_tall(phone):
    phone.open_game(
        make_game_json(*THREE_HANDS, make_hand(0, 385, [260, 60], None), players=NAMES[:4])
    )
    needed = phone.page.locator(".need b")
    expect(needed).to_have_text("125")
    digits = needed.evaluate("""(figure) => {
        const pen = document.createElement("canvas").getContext("2d");
        const { fontWeight, fontSize, fontFamily } = getComputedStyle(figure);
        pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
        return pen.measureText(figure.textContent).actualBoundingBoxAscent;
    }""")
    assert digits >= 72


def test_large_type_previews_the_result_before_saving(phone):
    phone.tap("Large type")
    phone.open_game(make_game_json(make_hand(0, 285, [160, 40], None)))
    phone.tap(COUNT_BUTTON, 1, 2, 0)
    phone.expect_text("Set by 5. Nick & Sue: 130.")
    phone.tap("Erase", 5)
    phone.expect_text("The bid is made. Nick & Sue: 125.")
    phone.expect_totals(0, 0)
    phone.tap("OK")
    phone.expect_totals(285, 165)


def test_preview_says_when_meld_will_not_count(phone):
    phone.tap("Large type")
    phone.open_game(make_game_json(make_hand(0, 52, [30, None], None), rules="double-deck"))
    phone.tap(1, 5)
    expect(phone.page.locator("#meaning")).to_have_text("Meld under 20 does not count.")


def test_player_meld_error_and_correction_pages_split_no_word(new_phone):
    phone = new_phone(size=(320, 568))
    phone.tap("Large type")
    phone.open_game(
        make_game_json(REFERENCE_HAND, make_hand(0, 285, None, None), players=NAMES[:4])
    )
    phone.tap("By player")
    assert find_layout_faults(phone, 320) == []
    phone.answer(7)
    expect(phone.page.locator(".alert")).to_be_visible()
    assert find_layout_faults(phone, 320) == []
    phone.tap("Sheet", re.compile("Correct hand 1"))
    assert find_layout_faults(phone, 320) == ["scrolls"]


def test_digit_tapped_at_the_previous_tap_position_is_accepted(new_phone):
    phone = new_phone(size=(320, 568))
    phone.open_game(make_game_json())
    phone.page.evaluate(HOLD_GUARDS_AT, 600)  # only the spot is still covered
    phone.wait_until_settled()
    phone.find_control("Ruth").tap()
    phone.expect_text("What did Ruth bid?")
    expect(phone.page.locator("#spot-guard")).to_be_visible()
    for key in (2, 8, 5, "OK"):
        box = phone.find_control(key).bounding_box()
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.expect_text("What is trump?")


def test_other_answers_expand_on_the_smallest_screen(new_phone):
    phone = new_phone(size=(260, 400))
    phone.open_game(make_game_json(make_hand(0, 285, None, None)))
    phone.tap("More", "By player")
    phone.expect_text("Meld for Ruth?")


def test_grid_marks_the_values_that_make_the_bid(phone):
    phone.open_game(make_game_json(make_hand(0, 285, [160, 40], None)))
    phone.tap(COUNT_BUTTON)
    expect(phone.page.locator(".enough").first).to_have_text("125")
    shades = phone.page.locator(".grid button").evaluate_all(
        "(cells) => cells.map((cell) => getComputedStyle(cell).color)"
    )
    assert len(set(shades)) == 1  # a cell drawn in reverse would look already chosen


def test_step_uses_the_color_of_its_side(phone):
    def read_colors():
        shade = "(box) => getComputedStyle(box).getPropertyValue('--side')"
        return [phone.page.locator(box).evaluate(shade) for box in ("main", ".scores .side0")]

    phone.open_game(make_game_json(make_hand(0, 285, None, None)))
    step, first_side = read_colors()
    assert step == first_side
    phone.tap(70)
    assert read_colors()[0] not in (first_side, "")


def test_score_is_spoken_once_and_only_when_enabled(new_phone):
    quiet, speaking = new_phone(), new_phone()
    for phone in (quiet, speaking):
        phone.page.add_init_script(RECORD_SPEECH)
    speaking.open_game(quiet.open_game(make_game_json(make_hand(0, 285, [70, 40], None))))
    speaking.tap("Menu", "Say the score aloud")
    speaking.page.goto(speaking.game["url"])
    quiet.tap(COUNT_BUTTON, 150)
    speaking.expect_text("Set by 65")
    quiet.tap("Nick")
    speaking.expect_text("What did Nick bid?")
    spoken = "Set by 65. Ruth and Max: minus 285. Nick and Sue: 140."
    assert [phone.page.evaluate("said") for phone in (quiet, speaking)] == [[], [spoken]]


@pytest.mark.parametrize("size", [(1024, 768), (768, 1024), (664, 340)], ids=str)
def test_wide_screen_has_the_sheet_beside_the_step(new_phone, size):
    phone = new_phone(size=size)
    phone.open_game(make_game_json(*THREE_HANDS))
    row, step = phone.page.locator(".latest-rows tbody tr").last, phone.page.locator("main")
    expect(row).to_be_in_viewport()
    left, right = row.bounding_box(), step.bounding_box()
    assert left["x"] + left["width"] <= right["x"] + 1
    assert right["x"] + right["width"] == size[0]
    assert find_layout_faults(phone, size[0]) == []


def test_change_warns_before_erasing_other_facts(phone):
    phone.open_game(
        make_game_json({**REFERENCE_HAND, "auction": [None, 285, None, None]} | {"bidder": 1})
    )
    phone.tap(re.compile("Correct it"), re.compile(r"^Bid\s+285"))
    phone.expect_text("A change erases the list of each player’s bid.")
    phone.tap("Cancel", re.compile("^Bidder"))
    phone.expect_text("All pass erases the rest of this hand.")


@pytest.mark.parametrize(
    ("answers", "typed"), [([], 7), (["Ruth"], 151), ([0, 0, COUNT_BUTTON], 999)]
)
def test_keys_stay_on_the_smallest_screen_after_a_refusal(new_phone, answers, typed):
    phone = new_phone(size=(260, 443))
    phone.tap("Large type")
    hands = [] if answers == ["Ruth"] else [make_hand(0, 285, None, None)]
    phone.open_game(make_game_json(*hands, players=["Ruth", *NAMES[:3]]))
    phone.answer(*answers, typed)
    for part in (phone.page.locator(".alert"), phone.page.locator(".keys")):
        expect(part).to_be_in_viewport(ratio=1)
    assert find_layout_faults(phone, 260) == []


@pytest.mark.parametrize("size", [(390, 664), (260, 443)], ids=str)
def test_large_type_enlarges_words(new_phone, size):
    def measure_words():
        phone.open_game(make_game_json(make_hand(0, 285, None, None)))
        size = "(words) => parseFloat(getComputedStyle(words).fontSize)"
        parts = ("h1", ".question p", ".bar a", ".scores .name", ".button-row a")
        return [phone.page.locator(part).first.evaluate(size) for part in parts]

    phone = new_phone(size=size)
    normal = measure_words()
    phone.goto("/")
    phone.tap("Large type")
    assert min(large / small for large, small in zip(measure_words(), normal, strict=True)) > 1.04


@pytest.mark.parametrize("size", [(390, 664), (260, 443)], ids=str)
@pytest.mark.parametrize("label", [COUNT_BUTTON, "Call game"])
def test_counting_and_calling_game_can_be_canceled(new_phone, size, label):
    phone = new_phone(size=size)
    phone.open_game(make_game_json({"trump": "H"}, rules="colliers", seats=2, start=[900, 900]))
    phone.tap(label, "Cancel")
    phone.expect_text("Hearts are trump")
    assert phone.get_stored_game()["version"] == 1


def test_two_handed_player_is_offered_going_out_on_meld(phone):
    phone.open_game(make_game_json({"trump": "H"}, rules="colliers", seats=2, start=[900, 800]))
    phone.page.get_by_role("link", name="Other").first.tap()
    phone.expect_text("100 more is enough to go out.")
    phone.answer(100, "Go out on meld", "End the game on meld")
    phone.expect_text("Ruth wins")
    phone.expect_totals(1000, 800)


def test_every_bid_in_the_grid_looks_alike(phone):
    phone.open_game(make_game_json({"bidder": 0}))
    looks = phone.page.locator(".grid button").evaluate_all(
        "(cells) => cells.map((cell) => getComputedStyle(cell).backgroundColor)"
    )
    assert (len(looks), len(set(looks))) == (48, 1)


def test_phone_turned_on_its_side_is_sent_the_sheet(phone):
    phone.open_game(make_game_json(*THREE_HANDS))
    phone.tap("Ruth")
    expect(phone.page.locator(".latest-rows")).to_have_count(0)
    phone.page.set_viewport_size({"width": 664, "height": 390})
    expect(phone.page.locator(".latest-rows tbody tr")).to_have_count(3)


def test_hand_is_entered_without_the_form_features_that_ios_15_lacks(phone):
    phone.page.add_init_script(
        "delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter"
    )
    phone.create_game(make_game_json(*THREE_HANDS))
    phone.goto("/new")
    phone.tap("Ruth", "Nick", "Max", "Sue", "Start Sue deals")
    phone.enter_hand(REFERENCE_HAND, ["Ruth"])
    phone.expect_totals(-285, 140)
    expect(phone.page.locator(".too-old")).to_be_hidden()


def test_browser_without_a_needed_feature_is_told_that_it_is_too_old(phone):
    def remove_feature(route):
        css = (
            (ROOT / "static" / "base.css")
            .read_text()
            .replace("(aspect-ratio: 1)", "(unheard-of: 1)")
        )
        route.fulfill(body=css, content_type="text/css")

    phone.page.route("**/base.css", remove_feature)
    phone.goto("/")
    expect(phone.page.get_by_text("This browser is too old")).to_be_visible()
