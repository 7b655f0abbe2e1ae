"""A scorebook with nights, as database 0005 stored it, and what that release said about it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from scorekeeper.book import queries
from scorekeeper.book.sqlite_files import DATABASE_NAME
from scorekeeper.book.transfer.importing import import_file
from tests.conftest import running
from tests.tools.night import Night
from tests.tools.samples import TODAY
from tests.tools.table import Table, words

RELEASED = Path(__file__).parent / "released" / "with-nights"
THEN = json.loads((RELEASED / "as-it-answered.json").read_bytes())
EXPORTED = json.loads((RELEASED / "export-1.json").read_bytes())
RESULTS = {
    **THEN["games"],
    "nine": {"totals": [1000, 990], "finished": True, "winner": 0},
    "half-corrected": {"totals": [0, 0], "finished": False, "winner": None},
}


@pytest.fixture
def old(tmp_path, database_url):
    if database_url:
        with psycopg.connect(database_url) as connection:
            connection.execute((RELEASED / "postgres-0005.sql").read_bytes())
    else:
        with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as connection:
            connection.executescript((RELEASED / "sqlite-0005.sql").read_text(encoding="utf-8"))
    with running(tmp_path, database_url) as app:
        yield Table(app)


def list_results(table):
    return {g["id"]: {key: g["sheet"][key] for key in RESULTS["late"]} for g in table.games()}


def test_the_database_opens_whole(old):
    added = {"name": "Friday club", "evenings": {"late": "2026-11-20"}}
    assert old.page("/export.json").json == EXPORTED | added
    assert list_results(old) == RESULTS
    assert Night(old, "club").get()["standings"] == THEN["standings"]


def test_its_phones_links_and_queued_taps_still_work(old):
    phone = old.app.test_client()
    phone.set_cookie("scorekeeper", THEN["cookie"])
    assert phone.post("/games/in-play/tap", data={**THEN["queued_tap"], "value": "S"}).location
    assert old.get({"id": "in-play"})["hands"][3] == {"bidder": 1, "bid": 205, "trump": "S"}
    assert old.key == THEN["key"]
    for link in THEN["links"]:
        assert phone.get(link, follow_redirects=True).status_code == 200


def test_a_correction_that_it_left_half_made_is_asked_about(old):
    game = old.get({"id": "half-corrected"})
    assert "take a trick?" in words(old.page(game["url"]))
    assert "Finish hand 1" in words(old.page(game["url"] + "/stop"))
    old.tap(game, "none")
    assert (old.totals(game), old.get(game)["sheet"]["ended_by"]) == ([870, 480], "stopped")
    assert queries.get_game(old.book, game["id"]).evening == "2026-11-06"


def test_its_undo_history_keeps_the_evening_and_is_known_to_an_import(old):
    game = old.get({"id": "late"})
    old.press(game, "undo")
    assert queries.get_game(old.book, "late").evening == "2026-11-20"
    report = import_file(old.book, (RELEASED / "export-1.json").read_bytes(), TODAY, dry_run=True)
    assert [line.date for line in report.lines if "undone" in line.status] == ["2026-11-13"]


def test_only_a_night_with_no_score_moves_when_it_is_played(old):
    for night_id, number, date in (("club", 2, "2026-11-20"), ("pairs", 1, "2026-11-27")):
        night = Night(old, night_id)
        old.tap(night.game(night.draw(number)[1]), 0, 150, "S", 20, 20, 25)
        assert (night.get()["date"] == date) == (night_id == "club")


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_its_exports_import(table, kind):
    import_file(table.book, (RELEASED / f"export-1.{kind}").read_bytes(), TODAY, dry_run=False)
    exported = table.page("/export.json").json
    assert (exported == EXPORTED) if kind == "json" else (exported["games"] == EXPORTED["games"])
    assert list_results(table) == RESULTS
