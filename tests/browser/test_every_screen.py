from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.tools.night_screens import NIGHT_TOURS
from tests.tools.samples import said
from tests.tools.screens import AWKWARD, LONG, TOURS

FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
DOUBLE_TEXT = """addEventListener(
    "DOMContentLoaded", () => (document.documentElement.style.fontSize = "200%"))"""


@pytest.mark.parametrize("tour", TOURS + NIGHT_TOURS)
@pytest.mark.parametrize(("scheme", "size"), [("light", (390, 664)), ("dark", (320, 568))])
def test_axe_finds_nothing_and_nothing_is_cut_off(new_phone, tour, scheme, size):
    phone, axe, found = new_phone(color_scheme=scheme, size=size), Axe(), {}
    for name in tour(phone):
        phone.settle()
        violations = axe.run(phone.page).response["violations"]
        found[name] = [(each["id"], each["nodes"][0]["html"][:120]) for each in violations]
        found[name] += phone.page.evaluate(FAULTS, size[0])
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("tour", TOURS + NIGHT_TOURS)
@pytest.mark.parametrize("way", ["browser setting", "root size"])
def test_nothing_is_cut_off_with_text_twice_the_size(new_phone, tour, way):
    phone = new_phone(size=(320, 568), join=False)
    if way == "root size":  # which media queries do not see
        phone.page.add_init_script(DOUBLE_TEXT)
    else:
        phone.context.new_cdp_session(phone.page).send(
            "Page.setFontSizes", {"fontSizes": {"standard": 32}}
        )
    phone.page.goto(f"/join/{phone.key}")
    assert phone.page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    found = {name: phone.page.evaluate(FAULTS, 320) for name in tour(phone)}
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("players", [AWKWARD[0], [*AWKWARD[1], LONG[0]]])
def test_awkward_names_are_shown_as_typed_with_every_digit(new_phone, players):
    phone = new_phone(size=(320, 568))
    phone.open(said(players=players, start=[-1250, 10450]))
    phone.shows_totals(-1250, 10450)
    assert phone.page.locator(".round .fitted").all_inner_texts() == players
    assert phone.page.evaluate(FAULTS, 320) == []
