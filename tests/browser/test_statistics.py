import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader

from tests.browser.test_every_screen import DOUBLE_TEXT, FAULTS
from tests.tools.samples import FOUR_HANDS, PLAYERS, RAILROAD, said
from tests.tools.screens import AWKWARD, LONG


def tour(phone):
    """Yields each screen's name once the phone is showing it."""
    for address in ("/statistics", "/statistics/records"):
        phone.page.goto(address)
        yield f"empty {address}"
    for other in (*PLAYERS, *AWKWARD[1]):
        phone.create(said(*FOUR_HANDS, players=[LONG[0], LONG[1], other, "<b>Al"]))
    phone.create(said(RAILROAD, players=AWKWARD[0], start=[-1250, 10450]))
    phone.create(said(players=AWKWARD[0], start=[500, 500], stopped=True))
    for label in ("Standings", LONG[0], "All 8 partners", "Max", "Records"):
        with phone.page.expect_navigation():
            phone.control(label).first.tap()
        yield label


@pytest.mark.parametrize(("scheme", "size"), [("light", (390, 664)), ("dark", (320, 568))])
def test_axe_finds_nothing_and_nothing_is_cut_off(new_phone, scheme, size):
    phone, axe, found = new_phone(color_scheme=scheme, size=size), Axe(), {}
    for name in tour(phone):
        violations = axe.run(phone.page).response["violations"]
        found[name] = [(each["id"], each["nodes"][0]["html"][:120]) for each in violations]
        found[name] += phone.page.evaluate(FAULTS, size[0])
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_nothing_is_cut_off_with_text_twice_the_size(new_phone):
    phone = new_phone(size=(320, 568))
    phone.page.add_init_script(DOUBLE_TEXT)
    found = {name: phone.page.evaluate(FAULTS, 320) for name in tour(phone)}
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_a_name_stays_on_one_line_beside_every_column(new_phone):
    phone, players = new_phone(size=(320, 568)), ["Bartholomew", *PLAYERS[1:]]
    phone.create(said(*FOUR_HANDS, players=players))
    phone.create(said(players=players, start=[500, 500], stopped=True))
    phone.page.goto("/statistics")
    phone.sees("Tied")
    lines = phone.control("Bartholomew").evaluate("""(link) => {
        const range = new Range();
        range.selectNodeContents(link);
        return range.getClientRects().length;
    }""")
    assert lines == 1
    assert phone.page.evaluate(FAULTS, 320) == []


def test_choosing_a_year_stays_with_the_player(phone):
    for year in (2025, 2026):
        phone.create(said(*FOUR_HANDS, date=f"{year}-06-01"))
    phone.page.goto("/statistics")
    phone.control("Sue").first.tap()
    phone.sees("Sue, all time")
    phone.page.get_by_label("For", exact=True).select_option("2025")
    phone.sees("Sue, 2025")


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_a_club_of_120_prints_on_two_pages(new_phone, paper):
    phone, names = new_phone(color_scheme="dark"), [f"Member{n:03}" for n in range(120)]
    for n in range(0, len(names), 4):
        phone.create(said(*FOUR_HANDS, players=names[n : n + 4]))
    phone.page.goto("/statistics")
    pages = [
        each.extract_text() for each in PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages
    ]
    assert len(pages) == 2
    assert [name for name in names if name not in "".join(pages)] == []
