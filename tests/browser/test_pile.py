"""Counting the pile by its aces, tens and the rest."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_every_screen import FAULTS
from tests.tools.samples import hand, said
from tests.tools.server import Server

PLAYED = hand(0, 285, [70, 40], None)
GAMES = {
    "ten-five": said(PLAYED),
    "eleven-four": said(PLAYED, house_rules={"counting": "eleven-four"}),
    "double-deck": said(hand(0, 50, [30, 20], None), rules="double-deck"),
}
COVERED = """() => [...document.querySelectorAll(
    ".pile :is(button, select, .check), .pile-total :is(a, button)")].filter((control) => {
        control.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = control.getBoundingClientRect();
        return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).map((control) => control.outerHTML)"""
SQUEEZED = """() => {
    const parts = [...document.querySelectorAll(".pile, .pile-total")];
    for (const part of parts) Object.assign(part.style, { flex: "none", width: "300px" });
    return parts[1].getBoundingClientRect().bottom - parts[0].getBoundingClientRect().top;
}"""


def open_pile(phone, game):
    phone.goto(phone.open(game)["url"] + "?hand=1&ask=cards.0&by=pile")
    phone.settle()


def count(phone, ranks):
    return phone.page.get_by_role("combobox", name=ranks)


def test_picks_last_through_an_outage_a_reload_and_another_phones_change(new_phone, tmp_path):
    def still_135():
        expect(phone.control("Enter 135")).to_be_enabled()
        expect(count(phone, "Aces and tens")).to_have_value("9")
        expect(count(phone, "Kings and queens")).to_have_value("7")
        expect(phone.page.get_by_label("The last trick")).to_be_checked()

    with Server(tmp_path) as server:
        phone = new_phone(server)
        open_pile(phone, said(PLAYED))
        count(phone, "Aces and tens").select_option("9")
        server.stop()
        phone.tap("Fewer kings and queens", *["More kings and queens"] * 7)
        phone.page.get_by_label("The last trick").tap()
        phone.is_told("Cannot reach the scorebook")
        still_135()
        server.start()
        server.api("PUT", f"/games/{phone.game['id']}/hands/1", {**PLAYED, "meld": [150, 40]})
        phone.sees("Undo hand 1")
        still_135()
        phone.page.reload()
        still_135()
        phone.tap("Enter 135")
        phone.shows_totals(285, 155)


def test_the_pile_is_added_up_without_scripts(new_phone):
    phone = new_phone(java_script_enabled=False)
    open_pile(phone, GAMES["double-deck"])
    count(phone, "Aces").select_option("28")
    phone.page.get_by_label("The last trick").tap()
    phone.tap("Add them up", "Enter 30")
    phone.shows_totals(60, 40)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("scheme", "size"), [("light", (390, 664)), ("dark", (320, 568))])
def test_the_whole_counter_fits_and_nothing_covers_it(new_phone, game, scheme, size):
    phone = new_phone(color_scheme=scheme, size=size)
    open_pile(phone, GAMES[game])
    assert Axe().run(phone.page).response["violations"] == []
    assert phone.page.evaluate(FAULTS, size[0]) + phone.page.evaluate(COVERED) == []
    assert phone.page.evaluate(SQUEEZED) <= 330
