import io

import pytest
from pypdf import PdfReader

from tests.tools.layout import DOUBLE_TEXT, FAULTS, list_axe_violations
from tests.tools.samples import FOUR_HANDS, PLAYERS, RAILROAD, make_game_json
from tests.tools.screens import LONG_NAMES, UNUSUAL_NAMES


def visit_statistics_screens(phone):
    """Yields each screen's name once the phone is showing it."""
    for address in ("/statistics", "/statistics/records"):
        phone.page.goto(address)
        yield f"empty {address}"
    for other in (*PLAYERS, *UNUSUAL_NAMES[1]):
        phone.create_game(
            make_game_json(*FOUR_HANDS, players=[LONG_NAMES[0], LONG_NAMES[1], other, "<b>Al"])
        )
    phone.create_game(make_game_json(RAILROAD, players=UNUSUAL_NAMES[0], start=[-1250, 10450]))
    phone.create_game(make_game_json(players=UNUSUAL_NAMES[0], start=[500, 500], stopped=True))
    for label in ("Standings", LONG_NAMES[0], "See all 8 partners", "Max", "Records"):
        with phone.page.expect_navigation():
            phone.find_control(label).first.tap()
        yield label


@pytest.mark.parametrize(("scheme", "size"), [("light", (390, 664)), ("dark", (320, 568))])
def test_statistics_pages_pass_axe_and_layout_checks(new_phone, scheme, size):
    phone, found = new_phone(color_scheme=scheme, size=size), {}
    for name in visit_statistics_screens(phone):
        found[name] = list_axe_violations(phone)
        found[name] += phone.page.evaluate(FAULTS, size[0])
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_nothing_is_clipped_at_double_text_size(new_phone):
    phone = new_phone(size=(320, 568))
    phone.page.add_init_script(DOUBLE_TEXT)
    found = {name: phone.page.evaluate(FAULTS, 320) for name in visit_statistics_screens(phone)}
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_name_stays_on_one_line_beside_every_column(new_phone):
    phone, players = new_phone(size=(320, 568)), ["Bartholomew", *PLAYERS[1:]]
    phone.create_game(make_game_json(*FOUR_HANDS, players=players))
    phone.create_game(make_game_json(players=players, start=[500, 500], stopped=True))
    phone.page.goto("/statistics")
    phone.expect_text("Tied")
    lines = phone.find_control("Bartholomew").evaluate("""(link) => {
        const range = new Range();
        range.selectNodeContents(link);
        return range.getClientRects().length;
    }""")
    assert lines == 1
    assert phone.page.evaluate(FAULTS, 320) == []


def test_choosing_a_year_keeps_the_selected_player(phone):
    for year in (2025, 2026):
        phone.create_game(make_game_json(*FOUR_HANDS, date=f"{year}-06-01"))
    phone.page.goto("/statistics")
    phone.find_control("Sue").first.tap()
    phone.expect_text("Sue, all time")
    phone.page.get_by_label("Period", exact=True).select_option("2025")
    phone.expect_text("Sue, 2025")


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_club_of_120_prints_on_two_pages(new_phone, paper):
    phone, names = new_phone(color_scheme="dark"), [f"Member{n:03}" for n in range(120)]
    for n in range(0, len(names), 4):
        phone.create_game(make_game_json(*FOUR_HANDS, players=names[n : n + 4]))
    phone.page.goto("/statistics")
    pages = [
        each.extract_text() for each in PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages
    ]
    assert len(pages) == 2
    assert [name for name in names if name not in "".join(pages)] == []
