"""Games go to another scorebook as a file, are played on there, and come back."""

import io
import re
import subprocess
import sys
from datetime import datetime

import pytest

from scorekeeper.book import evenings, saved_rules
from scorekeeper.book.spreadsheet.headings import AUTO_MAPPING
from scorekeeper.book.transfer.importing import import_file
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.book.transfer.uploads import Upload
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools.samples import FOUR_HANDS, REFERENCE, THREE_HANDS, TODAY
from tests.tools.table import Table, words

BEGUN = (FOUR_HANDS[0], {"bidder": 1})
AL = [{"seat": 0, "player": "Al", "from_hand": 3}]


@pytest.fixture
def away(app):
    return Table(app, new_book=True)


def file_of(table, kind="json"):
    return table.page(f"/export.{kind}").data


def updated(table, data, **options):
    report = import_file(table.book, data, TODAY, **{"dry_run": False, "update": True, **options})
    return [line.status for line in report.lines]


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_an_update_is_taken_only_when_asked_for_and_can_be_undone(table, away, kind):
    game = table.create(*BEGUN, id="ours", date="2026-03-01")
    away.create(*FOUR_HANDS, id="ours", date="2026-03-01", substitutes=AL, goal=6, note="Away")
    before, data = file_of(table), file_of(away, kind)
    for options in ({"update": False}, {"dry_run": True}):
        assert (updated(table, data, **options), file_of(table)) == ([ImportStatus.FURTHER], before)
    assert updated(away, file_of(table, kind)) == [ImportStatus.BEHIND]
    assert (updated(table, data), file_of(table)) == ([ImportStatus.UPDATED], file_of(away))
    assert table.get(game)["version"] > game["version"]
    assert updated(table, data) == [ImportStatus.SAME]
    assert "the update" in words(table.page(game["url"]))
    table.press(game, "undo")
    assert file_of(table) == before
    table.press(game, "redo")
    assert file_of(table) == file_of(away)
    table.tap(game, 2)
    assert table.get(game)["hands"][4:] == [{"bidder": 2}]


def test_an_update_keeps_the_names_as_they_are_here(table, away):
    game = table.create(*BEGUN, id="ours", substitutes=AL)
    jo = {"seat": 1, "player": "Jo", "from_hand": 2}
    away.create(*THREE_HANDS, id="ours", substitutes=[jo, *AL])
    table.create(players=["Maxine", "B", "C", "D"])
    table.post("/players", player="Al", name="Albert")
    table.post("/players", player="Max", name="Maxine", merge="Max into Maxine")
    assert updated(table, file_of(away)) == [ImportStatus.UPDATED]
    now = table.get(game)
    assert now["players"] == ["Ruth", "Nick", "Maxine", "Sue"]
    assert [each["player"] for each in now["substitutes"]] == ["Jo", "Albert"]


def test_a_substitute_who_is_already_seated_under_that_name_is_a_difference(table, away):
    table.create(*BEGUN, id="ours")
    away.create(*THREE_HANDS, id="ours", substitutes=AL)
    table.post("/players", player="Nick", name="Al")
    assert updated(table, file_of(away)) == [ImportStatus.CHANGED]


def test_a_game_deleted_on_either_side_is_not_updated(table, away):
    for name, deleter in (("a", table), ("b", away)):
        table.create(id=name)
        deleter.post(away.create(REFERENCE, id=name)["url"] + "/state", to="deleted")
    assert updated(table, file_of(away)) == [ImportStatus.DELETED, ImportStatus.CHANGED]


def test_a_tap_made_during_the_import_is_kept(table, away):
    game = table.create(*BEGUN, id="ours")
    away.create(*FOUR_HANDS, id="ours")
    statuses = updated(table, file_of(away), progress=lambda _: table.tap(game, 300))
    assert statuses == [ImportStatus.OVERTAKEN]
    assert table.get(game)["hands"][1:] == [{"bidder": 1, "bid": 300}]


def test_a_failure_at_the_last_takes_the_update_back_too(table, away, monkeypatch):
    table.create(*BEGUN, id="ours")
    away.create(*FOUR_HANDS, id="ours")
    away.create()
    saved_rules.save_rules(away.book, "Ours", parse_rules(None, {"hands": 6}))
    before = file_of(table)
    monkeypatch.setattr(saved_rules, "add_rules", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        updated(table, file_of(away))
    assert file_of(table) == before


@pytest.mark.parametrize(
    ("button", "totals", "told"),
    [({"update": "yes"}, [910, 810], "1 game updated"), ({}, [350, 160], "import it again")],
)
def test_the_preview_shows_both_scores_and_adds_with_or_without_updating(
    table, away, button, totals, told
):
    game = table.create(*BEGUN, id="ours")
    away.create(*FOUR_HANDS, id="ours")
    away.create()
    preview = table.post("/import", file=(io.BytesIO(file_of(away)), "renamed.txt"))
    for shown in (
        "Here: Ruth & Max 350, Nick & Sue 160, unfinished In the file: Ruth & Max 910",
        "Add 1 game and update 1 Add 1 game without updating",
    ):
        assert shown in words(preview)
    assert told in words(table.post(preview.request.path, **button))
    assert (table.totals(game), len(table.games())) == (totals, 2)


def test_a_file_with_nothing_new_offers_only_the_update(table, away):
    table.create(*BEGUN, id="ours")
    away.create(*FOUR_HANDS, id="ours")
    preview = table.post("/import", file=(io.BytesIO(file_of(away)), "games.json"))
    assert re.search("1 game to update, of 1 .* Update 1 game", words(preview))
    assert "Add" not in words(preview)
    assert "1 game updated, of 1" in words(table.post(preview.request.path, update="yes"))


def test_an_evening_travels_with_the_games_still_being_played(table, away):
    day, other = "2026-03-01", "2026-02-01"
    table.create(*FOUR_HANDS, id="over", date=other)
    table.create(id="aside", date=other, put_aside=True)
    table.create(id="playing", date=other)
    table.create(*FOUR_HANDS, id="then", date=day)
    table.post(table.create(date=day)["url"] + "/state", to="deleted")
    file = table.page(f"/export.json?evening={day}")
    assert f"pinochle-evening-{day}.json" in file.headers["Content-Disposition"]
    assert [game["id"] for game in file.json["games"]] == ["playing", "then"]
    assert (file.json["deleted_games"], updated(away, file.data)) == ([], [ImportStatus.NEW] * 2)
    assert "is not a date" in words(table.page("/export.json?evening=tonight"))


def shared(page):
    return re.findall(r'href="([^"]+)" download[^>]* data-share="(\w+)"', page.text)


def test_the_latest_evening_and_the_book_are_offered(table):
    book = ("/export.json", "book")
    assert shared(table.page("/export")) == [book]
    table.create(date="2020-03-01")
    table.create(date="2999-01-01")
    evening = ("/export.json?evening=2020-03-01", "evening")
    assert shared(table.page("/export")) == [evening, book]
    assert shared(table.page("/history/evening?date=2020-03-01")) == [evening]
    assert "Games of 1 Mar 2020" in words(table.page("/export"))
    table.create(date=evenings.compute_evening(datetime.now()))
    assert "Tonight’s games" in words(table.page("/export"))


def test_an_upload_can_do_without_threads(table, away, tmp_path, monkeypatch):
    away.create(REFERENCE)
    upload = Upload.receive(table.book, tmp_path, io.BytesIO(file_of(away)))
    monkeypatch.setattr("scorekeeper.book.transfer.uploads.threading", None)
    upload.start_import(TODAY, AUTO_MAPPING, add=True, in_background=False)
    assert (upload.read_progress(), upload.read_result().added, len(table.games())) == (
        None,
        True,
        1,
    )


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("web.app", "book.transfer|screens.importing|ftfy|openpyxl"),
        ("cli", "spreadsheet|ftfy|openpyxl"),
    ],
)
def test_starting_loads_nothing_that_only_files_need(module, unwanted):
    code = f"import sys, scorekeeper.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert f"scorekeeper.{module}" in loaded
    assert [name for name in loaded if re.search(unwanted, name)] == []
