import pytest

from tests.tools.layout import FAULTS, list_axe_violations
from tests.tools.samples import make_game_json
from tests.tools.scorebook_screens import visit_scorebook_screens
from tests.tools.server import Server


@pytest.mark.parametrize(
    ("scheme", "size", "text"),
    [("light", (390, 664), 16), ("dark", (320, 568), 16), ("light", (320, 568), 32)],
)
def test_scorebook_screens_pass_axe_and_layout_checks(new_phone, tmp_path, scheme, size, text):
    with Server(tmp_path, "--public") as server:
        phone, found = new_phone(server, color_scheme=scheme, size=size), {}
        phone.context.new_cdp_session(phone.page).send(
            "Page.setFontSizes", {"fontSizes": {"standard": text}}
        )
        for name in visit_scorebook_screens(phone):
            phone.wait_until_settled()
            found[name] = list_axe_violations(phone)
            found[name] += phone.page.evaluate(FAULTS, size[0])
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("size", [(320, 568), (844, 390)])
def test_confirming_button_is_never_under_the_one_that_asked(new_phone, tmp_path, size):
    def check(url, asks, confirms, prepare=lambda: None):
        phone.goto(url)
        prepare()
        first = phone.find_control(asks).bounding_box()
        phone.tap(asks)
        assert phone.find_control(confirms).bounding_box()["x"] > first["x"] + first["width"], asks

    with Server(tmp_path, "--public") as server:
        phone = new_phone(server, size=size)
        for name in ("Pat", "Patty"):
            phone.create_game(make_game_json(players=[name, "B", "C", "D"]))
        check("/players?keep=Pat&remove=Patty", "Merge players…", "Merge and keep Pat")
        check("/scorebook", "Replace the key…", "Replace the key")
        check("/scorebook", "Sign this phone out…", "Sign out")
        check("/join", "Start a scorebook", "Leave and start")
        phone.tap("Leave and start")
        check("/join", "Join", "Leave and join", lambda: phone.type("#key", phone.key))
