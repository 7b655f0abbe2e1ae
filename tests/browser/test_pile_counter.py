"""Counting the pile by its aces, tens and the rest."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.tools.layout import FAULTS
from tests.tools.samples import make_game_json, make_hand
from tests.tools.server import Server

PLAYED = make_hand(0, 285, [70, 40], None)
GAMES = {
    "ten-five": make_game_json(PLAYED),
    "eleven-four": make_game_json(PLAYED, house_rules={"counting": "eleven-four"}),
    "double-deck": make_game_json(make_hand(0, 50, [30, 20], None), rules="double-deck"),
}
FIND_COVERED_CONTROLS = """() => [...document.querySelectorAll(
    ".pile :is(button, select, .check), .pile-total :is(a, button)")].filter((control) => {
        control.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = control.getBoundingClientRect();
        return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).map((control) => control.outerHTML)"""
MEASURE_NARROW_HEIGHT = """() => {
    const parts = [...document.querySelectorAll(".pile, .pile-total")];
    for (const part of parts) Object.assign(part.style, { flex: "none", width: "300px" });
    return parts[1].getBoundingClientRect().bottom - parts[0].getBoundingClientRect().top;
}"""


def open_pile(phone, game):
    phone.goto(phone.open_game(game)["url"] + "?hand=1&ask=cards.0&by=pile")
    phone.wait_until_settled()


def find_count_select(phone, ranks):
    return phone.page.get_by_role("combobox", name=ranks)


def test_picks_last_through_an_outage_a_reload_and_another_phones_change(new_phone, tmp_path):
    def expect_picks_kept():
        expect(phone.find_control("Enter 135")).to_be_enabled()
        expect(find_count_select(phone, "Aces and tens")).to_have_value("9")
        expect(find_count_select(phone, "Kings and queens")).to_have_value("7")
        expect(phone.page.get_by_label("The last trick")).to_be_checked()

    with Server(tmp_path) as server:
        phone = new_phone(server)
        open_pile(phone, make_game_json(PLAYED))
        find_count_select(phone, "Aces and tens").select_option("9")
        server.stop()
        phone.tap("Fewer kings and queens", *["More kings and queens"] * 7)
        phone.page.get_by_label("The last trick").tap()
        phone.expect_notice("Can’t reach the scorebook")
        expect_picks_kept()
        server.start()
        server.call_api("PUT", f"/games/{phone.game['id']}/hands/1", {**PLAYED, "meld": [150, 40]})
        phone.expect_text("Undo hand 1")
        expect_picks_kept()
        phone.page.reload()
        expect_picks_kept()
        phone.tap("Enter 135")
        phone.expect_totals(285, 155)


def test_pile_is_added_up_without_scripts(new_phone):
    phone = new_phone(java_script_enabled=False)
    open_pile(phone, GAMES["double-deck"])
    find_count_select(phone, "Aces").select_option("28")
    phone.page.get_by_label("The last trick").tap()
    phone.tap("Add them up", "Enter 30")
    phone.expect_totals(60, 40)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("scheme", "size"), [("light", (390, 664)), ("dark", (320, 568))])
def test_pile_counter_fits_and_is_not_covered(new_phone, game, scheme, size):
    phone = new_phone(color_scheme=scheme, size=size)
    open_pile(phone, GAMES[game])
    assert Axe().run(phone.page).response["violations"] == []
    assert phone.page.evaluate(FAULTS, size[0]) + phone.page.evaluate(FIND_COVERED_CONTROLS) == []
    assert phone.page.evaluate(MEASURE_NARROW_HEIGHT) <= 330
