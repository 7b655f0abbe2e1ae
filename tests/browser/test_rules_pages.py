"""The printed rules sheet, and the house rules form."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from scorekeeper.pinochle.rule_sets import RULE_SETS
from tests.tools.house_rules import BUILT_IN
from tests.tools.samples import make_game_json

MANY_CHANGES = {
    **dict.fromkeys(("three_aces_bid", "throw_in", "set_to_opponents"), True),
    **{"min_bid": 200, "stuck_bid": 200, "moon": 500, "min_meld": 20, "min_cards": 20},
    **{"target": 1500, "both_out": "higher", "save_meld": "trick"},
    **{"counting": "eleven-four", "run_extras": "spare"},
    "meld": {kind: [100, 1200] for kind in RULE_SETS["firehouse"].meld},
}
LONGEST_IN_FULL_SIZE = {"railroad": True, "min_cards": 20}


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_rules_sheet_is_one_page_without_the_lesson(phone, paper, tmp_path):
    game = make_game_json(house_rules=MANY_CHANGES, rules_name="The Kowalski family’s rules")
    longest = make_game_json(rules="colliers", seats=2, house_rules=LONGEST_IN_FULL_SIZE)
    queries = [f"game={phone.create_game(one)['id']}" for one in (game, longest)]
    for key, rules in BUILT_IN.items():
        queries += [f"rules={key}&players={count}" for count in rules.player_counts]
    for number, query in enumerate(queries):
        phone.page.goto(f"/rules?{query}")
        pdf = phone.page.pdf(format=paper, path=tmp_path / f"{number}.pdf")
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]
        assert (len(pages), "Winning" in pages[0], "Ruth" in pages[0]) == (1, True, False), query


def test_printed_meld_columns_do_not_touch(new_phone):
    phone = new_phone(size=(700, 960))
    phone.page.goto("/rules?rules=double-deck")
    phone.page.emulate_media(media="print")
    edges = phone.page.locator(".meld tbody tr:first-child td:not(.cards)").evaluate_all(
        """(cells) => cells.map((cell) => {
            const text = new Range();
            text.selectNodeContents(cell);
            return text.getBoundingClientRect();
        })"""
    )
    assert min(edges[n + 1]["left"] - edges[n]["right"] for n in range(3)) >= 10


def test_form_shows_only_the_chosen_ending_without_scripts(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.page.goto("/house-rules/edit")
    hands, target = map(phone.page.get_by_label, ("Hands in a game", "Points to win"))
    expect(target).to_be_hidden()
    phone.page.get_by_text("At a winning score").tap()
    expect(target).to_be_visible()
    expect(hands).to_be_hidden()


def test_delete_is_confirmed_on_the_other_half_of_the_screen(phone):
    phone.page.goto("/house-rules/edit")
    phone.page.get_by_label("Name for these rules").fill("Ours")
    phone.tap("Save these rules")
    opener = phone.find_control("Delete these rules… (Ours)").bounding_box()
    phone.tap("Delete these rules… (Ours)")
    assert (
        phone.find_control("Delete these rules").bounding_box()["x"] > opener["x"] + opener["width"]
    )
    phone.tap("Delete these rules")
    expect(phone.page.get_by_role("heading", name="Ours")).to_have_count(0)
