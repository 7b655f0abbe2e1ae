"""A file that holds something removed or undone here is a conflict, and never an update."""

import io
import json

import pytest

from scorekeeper.book.transfer.importing import import_file
from tests.tools.client import ScorebookClient, extract_text
from tests.tools.files import UPDATE
from tests.tools.night_client import CLUB, NightClient
from tests.tools.samples import FOUR_HANDS, THREE_HANDS, TODAY, make_hand

DETAILS = {"first_dealer": 0, "goal": 4, "date": TODAY}


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_import_does_not_restore_a_removed_hand(client, kind):
    game = client.create_game(*THREE_HANDS)
    file = client.get_page(f"/export.{kind}").data
    client.press(game, "remove", "?hand=3")
    preview = client.post("/import", file=(io.BytesIO(file), "older"))
    assert "something that was removed or undone here" in extract_text(preview)
    assert "Update 1 game" not in extract_text(preview)
    import_file(client.book, file, TODAY, dry_run=False, choices=UPDATE)
    assert client.get_game(game)["hands"] == THREE_HANDS[:2]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/tap", {"hand": 4, "fact": "bidder", "value": 1}),
        ("/tap", {"hand": 1, "fact": "note", "value": "Oops", "correcting": ""}),
        ("/stop", {"version": 1}),
        ("/forfeit", {"winner": 0, "version": 1}),
        ("/state", {"to": "aside"}),
        ("/details", DETAILS | {"goal": 6}),
        ("/details", DETAILS | {"note": "Oops"}),
        ("/substitute", {"seat": 2, "player": "Pat", "first_hand": 4}),
    ],
)
def test_import_does_not_restore_an_undone_change(client, path, form):
    game = client.create_game(*THREE_HANDS, date=TODAY)
    client.post(game["url"] + path, **form)
    file = client.get_page("/export.json").data
    client.press(game, "undo")
    before = client.get_game(game)
    (line,) = import_file(client.book, file, TODAY, dry_run=False, choices=UPDATE).lines
    assert ("undone here" in line.status, client.get_game(game)) == (True, before)


def test_different_hand_played_elsewhere_is_still_an_update(client):
    game = client.create_game(*THREE_HANDS, make_hand(0, 155, [20, 20], [125, 125]))
    client.press(game, "remove", "?hand=4")
    phone = ScorebookClient(client.app, new_book=True)
    import_file(phone.book, client.get_page("/export.json").data, TODAY, dry_run=False)
    phone.put_hand(game, 4, FOUR_HANDS[3])
    import_file(
        client.book, phone.get_page("/export.json").data, TODAY, dry_run=False, choices=UPDATE
    )
    assert client.get_game(game)["hands"] == FOUR_HANDS


def test_import_does_not_restore_an_undone_draw(client):
    night = NightClient(client, players=CLUB[:8])
    first_game = night.draw(1)[0]["game"]
    file = client.get_page("/export.json").data
    client.post(night.url, undo_draw=first_game)
    report = import_file(client.book, file, TODAY, dry_run=False, choices=UPDATE)
    assert "undone here" in report.night_lines[0].status
    assert (night.get_night()["rounds"], client.list_games()) == ([], [])


def test_renumbered_hand_does_not_block_an_update(client):
    game = client.create_game(*THREE_HANDS[:2])
    client.tap(game, 3, 195, "D", 100, 20, 130)
    client.press(game, "remove", "?hand=1")
    further = client.get_game(game) | {
        "hands": [*client.get_game(game)["hands"], make_hand(3, 205, None, None)]
    }
    file = json.dumps({"games": [further]}).encode()
    assert (
        import_file(client.book, file, TODAY, dry_run=False, choices=UPDATE).lines[0].status
        == "updated"
    )


def test_import_rejects_file_truncated_within_a_character(client):
    refused = client.post("/import", file=(io.BytesIO("ab".encode("utf-16")[:-1]), "cut"))
    assert (refused.status_code, "not a text file" in extract_text(refused)) == (422, True)
