"""A file that holds something removed or undone here is a conflict, and never an update."""

import io
import json

import pytest

from scorekeeper.book.transfer.importing import import_file
from tests.tools.night import CLUB, Night
from tests.tools.samples import FOUR_HANDS, THREE_HANDS, TODAY, hand
from tests.tools.table import Table, words

DETAILS = {"first_dealer": 0, "goal": 4, "date": TODAY}


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_a_removed_hand_is_not_offered_back(table, kind):
    game = table.create(*THREE_HANDS)
    file = table.page(f"/export.{kind}").data
    table.press(game, "remove", "?hand=3")
    preview = table.post("/import", file=(io.BytesIO(file), "older"))
    assert "holds something removed or undone here" in words(preview)
    assert 'name="update"' not in preview.text
    import_file(table.book, file, TODAY, dry_run=False, update=True)
    assert table.get(game)["hands"] == THREE_HANDS[:2]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/tap", {"hand": 4, "fact": "bidder", "value": 1}),
        ("/tap", {"hand": 1, "fact": "note", "value": "Oops", "correcting": ""}),
        ("/stop", {"version": 1}),
        ("/stop", {"award": 0}),
        ("/state", {"to": "aside"}),
        ("/details", DETAILS | {"goal": 6}),
        ("/details", DETAILS | {"note": "Oops"}),
        ("/substitute", {"seat": 2, "player": "Pat", "first_hand": 4}),
    ],
)
def test_nothing_that_was_undone_comes_back(table, path, form):
    game = table.create(*THREE_HANDS, date=TODAY)
    table.post(game["url"] + path, **form)
    file = table.page("/export.json").data
    table.press(game, "undo")
    before = table.get(game)
    (line,) = import_file(table.book, file, TODAY, dry_run=False, update=True).lines
    assert ("undone here" in line.status, table.get(game)) == (True, before)


def test_another_hand_played_elsewhere_is_still_an_update(table):
    game = table.create(*THREE_HANDS, hand(0, 155, [20, 20], [125, 125]))
    table.press(game, "remove", "?hand=4")
    phone = Table(table.app, new_book=True)
    import_file(phone.book, table.page("/export.json").data, TODAY, dry_run=False)
    phone.put(game, 4, FOUR_HANDS[3])
    import_file(table.book, phone.page("/export.json").data, TODAY, dry_run=False, update=True)
    assert table.get(game)["hands"] == FOUR_HANDS


def test_a_draw_that_was_taken_back_does_not_come_back(table):
    night = Night(table, players=CLUB[:8])
    first_game = night.draw(1)[0]["game"]
    file = table.page("/export.json").data
    table.post(night.url, take_back=first_game)
    report = import_file(table.book, file, TODAY, dry_run=False, update=True)
    assert "taken back here" in report.remarks[0]
    assert (night.get()["rounds"], table.games()) == ([], [])


def test_a_hand_that_only_moved_up_the_sheet_blocks_no_update(table):
    game = table.create(*THREE_HANDS[:2])
    table.tap(game, 3, 195, "D", 100, 20, 130)
    table.press(game, "remove", "?hand=1")
    further = table.get(game) | {"hands": [*table.get(game)["hands"], hand(3, 205, None, None)]}
    file = json.dumps({"games": [further]}).encode()
    assert import_file(table.book, file, TODAY, dry_run=False, update=True).updated == 1


def test_a_file_cut_short_in_a_character_is_refused(table):
    refused = table.post("/import", file=(io.BytesIO("ab".encode("utf-16")[:-1]), "cut"))
    assert (refused.status_code, "not a text file" in words(refused)) == (422, True)
