"""Games go to another scorebook as a file, are played on there, and come back."""

import io
import re
import subprocess
import sys

import pytest

from scorekeeper.book import saved_rules
from scorekeeper.book.spreadsheet.headings import AUTO_MAPPING
from scorekeeper.book.transfer.choices import ImportChoices
from scorekeeper.book.transfer.importing import import_file
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.book.transfer.uploads import Upload
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools.client import extract_text
from tests.tools.files import UPDATE, export_bytes, export_without_people
from tests.tools.samples import FOUR_HANDS, REFERENCE_HAND, THREE_HANDS, TODAY

OPENING_HANDS = (FOUR_HANDS[0], {"bidder": 1})
SUBSTITUTE_AL = [{"seat": 0, "player": "Al", "from_hand": 3}]


def import_update(client, data, **options):
    report = import_file(
        client.book, data, TODAY, **{"dry_run": False, "choices": UPDATE, **options}
    )
    return [line.status for line in report.lines]


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_update_applies_only_on_request_and_can_be_undone(client, remote, kind):
    game = client.create_game(*OPENING_HANDS, id="ours", date="2026-03-01")
    remote.create_game(
        *FOUR_HANDS, id="ours", date="2026-03-01", substitutes=SUBSTITUTE_AL, goal=6, note="Away"
    )
    before, data = export_without_people(client), export_bytes(remote, kind)
    for options in ({"choices": ImportChoices()}, {"dry_run": True}):
        assert (import_update(client, data, **options), export_without_people(client)) == (
            [ImportStatus.NEWER],
            before,
        )
    assert import_update(remote, export_bytes(client, kind)) == [ImportStatus.BEHIND]
    assert import_update(client, data) == [ImportStatus.UPDATED]
    assert export_without_people(client) == export_without_people(remote)
    assert client.get_game(game)["version"] > game["version"]
    assert import_update(client, data) == [ImportStatus.SAME]
    assert "Undo update" in extract_text(client.get_page(game["url"]))
    client.press(game, "undo")
    assert client.get_game(game)["hands"] == list(OPENING_HANDS)
    client.press(game, "redo")
    assert export_without_people(client) == export_without_people(remote)
    client.tap(game, 2)
    assert client.get_game(game)["hands"][4:] == [{"bidder": 2}]


def test_update_keeps_local_player_names(client, remote):
    game = client.create_game(*OPENING_HANDS, id="ours", substitutes=SUBSTITUTE_AL)
    jo = {"seat": 1, "player": "Jo", "from_hand": 2}
    remote.create_game(*THREE_HANDS, id="ours", substitutes=[jo, *SUBSTITUTE_AL])
    client.create_game(players=["Maxine", "B", "C", "D"])
    client.post("/players", player="Al", name="Albert")
    client.post("/players/merge", keep="Maxine", remove="Max")
    assert import_update(client, export_bytes(remote)) == [ImportStatus.UPDATED]
    now = client.get_game(game)
    assert now["players"] == ["Ruth", "Nick", "Maxine", "Sue"]
    assert [each["player"] for each in now["substitutes"]] == ["Jo", "Albert"]


def test_substitute_already_seated_after_a_rename_is_a_conflict(client, remote):
    client.create_game(*OPENING_HANDS, id="ours")
    remote.create_game(*THREE_HANDS, id="ours", substitutes=SUBSTITUTE_AL)
    client.post("/players", player="Nick", name="Al")
    assert import_update(client, export_bytes(remote)) == [ImportStatus.CHANGED]


def test_game_deleted_on_either_side_is_not_updated(client, remote):
    for name, deleter in (("a", client), ("b", remote)):
        client.create_game(id=name)
        deleter.post(remote.create_game(REFERENCE_HAND, id=name)["url"] + "/delete")
    assert import_update(client, export_bytes(remote)) == [
        ImportStatus.DELETED,
        ImportStatus.DELETED_THERE,
    ]


def test_tap_made_during_the_import_is_kept(client, remote):
    game = client.create_game(*OPENING_HANDS, id="ours")
    remote.create_game(*FOUR_HANDS, id="ours")
    statuses = import_update(client, export_bytes(remote), progress=lambda _: client.tap(game, 300))
    assert statuses == [ImportStatus.OVERTAKEN]
    assert client.get_game(game)["hands"][1:] == [{"bidder": 1, "bid": 300}]


def test_late_import_failure_rolls_back_the_update(client, remote, monkeypatch):
    client.create_game(*OPENING_HANDS, id="ours")
    remote.create_game(*FOUR_HANDS, id="ours")
    remote.create_game()
    saved_rules.save_rules(remote.book, "Ours", parse_rules(None, {"hands": 6}))
    before = export_bytes(client)
    monkeypatch.setattr("scorekeeper.book.transfer.applying.add_rules", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        import_update(client, export_bytes(remote))
    assert export_bytes(client) == before


@pytest.mark.parametrize(
    ("button", "totals", "told"),
    [({"update": "yes"}, [910, 810], "1 game updated"), ({}, [350, 160], "import it again")],
)
def test_preview_shows_both_scores_and_adds_with_or_without_updating(
    client, remote, button, totals, told
):
    game = client.create_game(*OPENING_HANDS, id="ours")
    remote.create_game(*FOUR_HANDS, id="ours")
    remote.create_game()
    preview = client.post("/import", file=(io.BytesIO(export_bytes(remote)), "renamed.txt"))
    for shown in (
        "Here: Ruth & Max 350, Nick & Sue 160, unfinished In the file: Ruth & Max 910",
        "Add 1 game and update 1 game Add 1 game without updating",
    ):
        assert shown in extract_text(preview)
    assert told in extract_text(client.post(preview.request.path, **button))
    assert (client.get_totals(game), len(client.list_games())) == (totals, 2)


def test_file_with_nothing_new_offers_only_the_update(client, remote):
    client.create_game(*OPENING_HANDS, id="ours")
    remote.create_game(*FOUR_HANDS, id="ours")
    preview = client.post("/import", file=(io.BytesIO(export_bytes(remote)), "games.json"))
    assert re.search("1 game to update. .* Update 1 game", extract_text(preview))
    assert "Add" not in extract_text(preview)
    assert "1 game updated." in extract_text(client.post(preview.request.path, update="yes"))


def test_evening_export_includes_games_in_progress(client, remote):
    day, other = "2026-03-01", "2026-02-01"
    client.create_game(*FOUR_HANDS, id="over", date=other)
    client.create_game(id="aside", date=other, put_aside=True)
    client.create_game(id="playing", date=other)
    client.create_game(*FOUR_HANDS, id="then", date=day)
    client.post(client.create_game(date=day)["url"] + "/delete")
    file = client.get_page(f"/export.json?evening={day}")
    assert f"pinochle-evening-{day}.json" in file.headers["Content-Disposition"]
    assert [game["id"] for game in file.json["games"]] == ["playing", "then"]
    assert (file.json["deleted_games"], import_update(remote, file.data)) == (
        [],
        [ImportStatus.NEW] * 2,
    )
    assert "is not a date" in extract_text(client.get_page("/export.json?evening=tonight"))


def list_share_links(page):
    return re.findall(r'href="([^"]+)" download[^>]* data-share="(\w+)"', page.text)


def test_export_page_offers_the_latest_evening_and_the_scorebook(client):
    book = ("/export.json", "book")
    assert list_share_links(client.get_page("/export")) == [book]
    client.create_game(date="2020-03-01")
    client.create_game(date="2999-01-01")
    evening = ("/export.json?evening=2020-03-01", "evening")
    assert list_share_links(client.get_page("/export")) == [evening, book]
    assert list_share_links(client.get_page("/history/evening?date=2020-03-01")) == [evening]
    assert "Send games from Mar 1, 2020" in extract_text(client.get_page("/export"))
    client.create_game()
    assert "Send tonight’s games" in extract_text(client.get_page("/export"))


def test_upload_can_be_imported_without_threads(client, remote, tmp_path, monkeypatch):
    remote.create_game(REFERENCE_HAND)
    upload = Upload.receive(client.book, tmp_path, io.BytesIO(export_bytes(remote)), "away.json")
    monkeypatch.setattr("scorekeeper.book.transfer.uploads.threading", None)
    upload.start_import(TODAY, AUTO_MAPPING, UPDATE, in_background=False)
    assert (upload.read_progress(), upload.read_result().added, len(client.list_games())) == (
        None,
        True,
        1,
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("web.app", "book.transfer|screens.importing|ftfy|openpyxl"),
        ("cli", "spreadsheet|ftfy|openpyxl"),
    ],
)
def test_startup_does_not_load_file_import_modules(module, unwanted):
    code = f"import sys, scorekeeper.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert f"scorekeeper.{module}" in loaded
    assert [name for name in loaded if re.search(unwanted, name)] == []


@pytest.mark.parametrize("state", ["aside", "corrected"])
def test_tonights_games_include_an_earlier_one_that_was_touched_tonight(client, state):
    client.create_game(*FOUR_HANDS, id="untouched", date="2020-03-08")
    if state == "aside":
        game = client.create_game(*THREE_HANDS, date="2020-03-01")
        client.tap(game, 3)
        client.post(game["url"] + "/state", to="aside")
    else:
        game = client.create_game(*FOUR_HANDS, date="2020-03-01")
        client.correct_fact(game, 1, "meld.0", 220)
    page = client.get_page("/export")
    assert "Send tonight’s games" in extract_text(page)
    file = client.get_page(list_share_links(page)[0][0]).json
    assert [each["id"] for each in file["games"]] == [game["id"]]


def test_evening_export_names_only_its_own_players(client):
    client.create_game(*FOUR_HANDS, players=["A", "B", "C", "D"], date="2020-03-08")
    client.create_game(*FOUR_HANDS, date="2020-03-01")
    people = client.get_page("/export.json?evening=2020-03-01").json["people"]
    assert [person["name"] for person in people] == ["Max", "Nick", "Ruth", "Sue"]
