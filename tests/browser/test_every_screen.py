import pytest

from tests.tools.layout import DOUBLE_TEXT, FAULTS, list_axe_violations
from tests.tools.samples import make_game_json
from tests.tools.screens import LONG_NAMES, UNUSUAL_NAMES
from tests.tools.tours import TOURS


@pytest.mark.parametrize("tour", TOURS)
@pytest.mark.parametrize(("scheme", "size"), [("light", (390, 664)), ("dark", (320, 568))])
def test_every_screen_passes_axe_and_layout_checks(new_phone, tour, scheme, size):
    phone, found = new_phone(color_scheme=scheme, size=size), {}
    for name in tour(phone):
        phone.wait_until_settled()
        found[name] = list_axe_violations(phone)
        found[name] += phone.page.evaluate(FAULTS, size[0])
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("tour", TOURS)
@pytest.mark.parametrize("way", ["browser setting", "root size"])
def test_nothing_is_clipped_at_double_text_size(new_phone, tour, way):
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


@pytest.mark.parametrize("players", [UNUSUAL_NAMES[0], [*UNUSUAL_NAMES[1], LONG_NAMES[0]]])
def test_unusual_names_and_long_totals_are_shown_in_full(new_phone, players):
    phone = new_phone(size=(320, 568))
    phone.open_game(make_game_json(players=players, start=[-1250, 10450]))
    phone.expect_totals(-1250, 10450)
    assert phone.page.locator(".seating-chart .fitted").all_inner_texts() == players
    assert phone.page.evaluate(FAULTS, 320) == []
