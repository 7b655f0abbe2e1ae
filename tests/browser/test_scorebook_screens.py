import pytest

from tests.tools.layout import FAULTS, list_axe_violations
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
