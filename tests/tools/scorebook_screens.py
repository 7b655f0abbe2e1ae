"""The screens about whose scorebook a phone is in. They need a server started with --public."""

from tests.tools.samples import REFERENCE_HAND, make_game_json
from tests.tools.screens import LONG_NAMES


def visit_scorebook_screens(phone):
    phone.create_game(make_game_json(REFERENCE_HAND))
    phone.page.goto("/")
    yield "home"
    phone.tap("Settings")
    phone.page.get_by_label("This scorebook’s name").fill("")
    phone.tap("Save the name")
    yield "name refused"
    phone.page.get_by_label("This scorebook’s name").fill(LONG_NAMES[0])
    phone.tap("Save the name")
    yield "a long name"
    phone.page.goto("/join")
    phone.page.get_by_label("Name your scorebook").fill("Friday club")
    yield "join or start"
    phone.tap("Start a scorebook")
    yield "leave and start"
    phone.tap("Leave and start", "‹ Home", "Settings", "Replace the key…")
    yield "replace the key"
    phone.tap("Replace the key")
    yield "the new key"
    phone.page.goto(f"/join/{phone.key}")
    yield "leave and join"
    phone.tap("Stay here", "Settings", "Sign this phone out…")
    yield "sign out"
    phone.tap("Sign out")
    phone.expect_text("Welcome to the table")
