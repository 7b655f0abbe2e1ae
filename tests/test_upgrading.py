"""A varied scorebook that the first release stored, and what that release said about it."""

import csv
import io
import json
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from scorekeeper.book import players
from scorekeeper.book.sqlite_files import DATABASE_NAME
from scorekeeper.book.transfer.importing import import_file
from tests.conftest import running
from tests.tools.samples import REFERENCE, TODAY
from tests.tools.server import environment
from tests.tools.table import Table, words

VARIED = Path(__file__).parent / "released" / "varied"
THEN = json.loads((VARIED / "as-it-answered.json").read_bytes())
EXPORTED = json.loads((VARIED / "export-1.json").read_bytes())
# Two-handed Collier's, whose cards and call were dropped.
PUT_RIGHT = {
    "call-ignored": {"totals": [1060, 1120], "winner": 1},
    "no-call": {"totals": [1060, 1120]},
}
RESULTS = {key: {**game, **PUT_RIGHT.get(key, {})} for key, game in THEN["games"].items()}


@pytest.fixture
def folder(tmp_path, database_url):
    if database_url:
        with psycopg.connect(database_url) as connection:
            connection.execute((VARIED / "postgres-0001.sql").read_bytes())
    else:
        with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as connection:
            connection.executescript((VARIED / "sqlite-0001.sql").read_text(encoding="utf-8"))
    return tmp_path


@pytest.fixture
def old(folder, database_url):
    with running(folder, database_url) as app:
        yield Table(app)


def results(table, keys=("version", "url", "totals", "winner", "ended_by")):
    return {g["id"]: {key: {**g, **g["sheet"]}[key] for key in keys} for g in table.games()}


def check_whole(table):
    assert results(table) == RESULTS
    expected = json.loads(json.dumps(EXPORTED))
    next(g for g in expected["games"] if g["id"] == "raised").update(house_rules={}, goal=6)
    assert table.page("/export.json").json == expected


def test_every_game_and_saved_rule_is_there(old):
    check_whole(old)
    assert "Go to the next game" in words(old.press(old.get({"id": "raised"}), "undo"))
    assert (
        old.create(REFERENCE, players=["patricia", "New", "Max", "Sue"])["players"][0] == "Patricia"
    )
    old.post("/games/deleted/state", to="kept")
    assert "Undo note “Renege”" in words(old.page("/games/deleted"))


def test_players_and_statistics_carry_over(old):
    known = players.list_player_names(old.book)
    assert {"Patricia", "Patty", "Walt", "O’Brien", "100%"} <= set(known)
    assert not {"Pat", "Otto", "Ada"} & set(known)
    assert "O’Brien 3 1 33%" in words(old.page("/statistics"))
    assert old.page("/history?player=Patricia").text.count("card result") == 2


def test_keys_phones_and_watch_links_still_open_it(old, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000)  # within the cookie's year
    phone, stranger = old.app.test_client(), old.app.test_client()
    phone.set_cookie("scorekeeper", THEN["cookie"])
    tap = {"csrf_token": THEN["csrf_token"], "hand": 1, "fact": "bidder", "value": 2}
    assert phone.post("/games/pat/tap", data=tap).status_code == 303
    assert "Ruth & Max −35" in words(stranger.get(f"/watch/{THEN['watch']}"))
    for key, player in zip(THEN["keys"], ("Nick", "Ada"), strict=True):
        game = stranger.get("/api/games/kept", headers={"Authorization": f"Bearer {key}"}).json
        assert game["players"][1] == player


def test_undo_walks_back_as_it_did_and_redo_forward(old):
    before = old.page("/export.json").json
    for game_id, steps in THEN["undone"].items():
        game = old.get({"id": game_id})
        for label, totals, last_hand in steps:
            assert f"Undo {label}" in words(old.page(game["url"]))
            old.press(game, "undo")
            assert (old.totals(game), old.get(game)["hands"][-1:]) == (totals, last_hand)
        for _ in steps:
            old.press(game, "redo")
    assert old.page("/export.json").json == before


def test_undo_seats_the_person_who_had_that_name_then(old):
    game = old.get({"id": "replaced"})
    seated = [old.press(game, "undo") and old.get(game)["players"][3] for _ in range(2)]
    assert seated == ["Otto", "Patricia"]


def test_a_typed_file_that_it_imported_adds_nothing(old):
    report = import_file(old.book, (VARIED / "typed.csv").read_bytes(), TODAY, dry_run=False)
    assert [line.status for line in report.lines] == ["already here"] * 6


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_its_exports_import(table, kind):
    import_file(table.book, (VARIED / f"export-1.{kind}").read_bytes(), TODAY, dry_run=False)
    assert table.page("/export.json").json["games"] == EXPORTED["games"]
    keys = ("url", "totals", "winner", "ended_by")
    assert results(table, keys) == {k: {key: g[key] for key in keys} for k, g in RESULTS.items()}


def test_the_csv_keeps_its_columns_in_place(old):
    then, now = (
        next(csv.reader(io.StringIO(data.decode())))
        for data in ((VARIED / "export-1.csv").read_bytes(), old.page("/export.csv").data)
    )
    assert now[: len(then)] == then


KILLED_HALF_WAY = """
import os, signal
import sqlalchemy as sa
from scorekeeper.cli import main

@sa.event.listens_for(sa.Engine, "after_cursor_execute")
def kill(connection, cursor, statement, *_):
    if statement.startswith("UPDATE journal"):
        os.kill(os.getpid(), signal.SIGKILL)

main(["link"])
"""


def test_an_upgrade_that_is_killed_half_way_is_simply_done_again(folder, database_url):
    command = [sys.executable, "-c", KILLED_HALF_WAY]
    killed = subprocess.run(command, env=environment(folder, database_url))
    assert killed.returncode == -signal.SIGKILL
    with running(folder, database_url) as app:
        check_whole(Table(app))
