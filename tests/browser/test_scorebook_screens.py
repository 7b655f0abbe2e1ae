from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.tools.scorebook_screens import scorebook_screens
from tests.tools.server import Server

FAULTS = Path(__file__).with_name("layout_faults.js").read_text()


@pytest.mark.parametrize(
    ("scheme", "size", "text"),
    [("light", (390, 664), 16), ("dark", (320, 568), 16), ("light", (320, 568), 32)],
)
def test_axe_finds_nothing_and_nothing_is_cut_off(new_phone, tmp_path, scheme, size, text):
    with Server(tmp_path, "--public") as server:
        phone, axe, found = new_phone(server, color_scheme=scheme, size=size), Axe(), {}
        phone.context.new_cdp_session(phone.page).send(
            "Page.setFontSizes", {"fontSizes": {"standard": text}}
        )
        for name in scorebook_screens(phone):
            phone.settle()
            violations = axe.run(phone.page).response["violations"]
            found[name] = [(each["id"], each["nodes"][0]["html"][:120]) for each in violations]
            found[name] += phone.page.evaluate(FAULTS, size[0])
    assert {name: faults for name, faults in found.items() if faults} == {}
