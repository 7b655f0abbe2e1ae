"""A tour of sending and importing games."""

import json
import re

from playwright.sync_api import expect

from tests.tools.night_client import CLUB, NightClient
from tests.tools.samples import FOUR_HANDS, REFERENCE_HAND, THREE_HANDS, make_game_json
from tests.tools.screens import UNUSUAL_NAMES

TYPED = "date,team 1,team 2,total 1,total 2\n1987-12-25,Ruth & Max,Nick & Sue,910,810\n"


def preview_file(phone, name, text):
    phone.goto("/export")
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    phone.page.locator("#file").set_input_files(file)
    phone.tap("Preview the games")


def visit_import_screens(phone):
    phone.goto("/export")
    phone.tap(re.compile("^How to send games"))
    yield "how to send"
    preview_file(phone, "old.csv", TYPED + "Average,,,9O0,8OO")
    yield "import mistakes"
    phone.tap("Set dates, players or rules")
    expect(phone.page.get_by_role("heading", name="If the file does not say")).to_be_in_viewport()
    phone.tap("Leave out some rows")
    phone.page.get_by_label("Row 3").uncheck()
    yield "import rows"
    phone.tap("Preview the games")
    yield "import preview"
    phone.tap("Label the columns, or choose rules")
    yield "import columns"
    phone.tap("Preview the games", "Add 1 game")
    preview_file(phone, "old.csv", TYPED.replace("910", "970"))
    yield "mended game"

    open_game = phone.create_game(make_game_json(*THREE_HANDS))
    finished = json.dumps({"games": [open_game | {"hands": FOUR_HANDS}]})
    preview_file(phone, "evening.json", finished)
    phone.expect_text("Update 1 game")
    yield "update preview"

    game = phone.create_game(make_game_json(*FOUR_HANDS))
    other = phone.create_game(make_game_json(REFERENCE_HAND, players=UNUSUAL_NAMES[0]))
    game["hands"][1] |= {"bid": 265, "meld": [40, 100]}
    other |= {"hands": THREE_HANDS[:2], "note": "Pie after hand two"}
    night = NightClient(phone, players=CLUB[:5], name="Elks")
    copy = night.get_night() | {"rank_by": "points", "present": CLUB[:4]}
    games = [game, other, open_game | {"hands": THREE_HANDS[:2]}]
    preview_file(phone, "evening.json", json.dumps({"nights": [copy], "games": games}))
    yield "two copies"
    phone.tap("Use all 3 from the file")
    phone.expect_text("2 games and 1 game night replaced.")
    yield "import finished"
    phone.call_api("PATCH", f"/games/{other['id']}", {"stopped": True})
    phone.tap("Undo this import…")
    yield "undo an import"
    phone.tap("Undo the import")
    yield "past imports"
