"""Upgrading a database from schema 0001, checked against answers recorded at that release."""

import csv
import io
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from scorekeeper.book import players
from scorekeeper.book.transfer.importing import import_file
from tests.conftest import open_app
from tests.tools.client import ScorebookClient, extract_text
from tests.tools.dumps import load_dump
from tests.tools.files import export_without_people
from tests.tools.samples import REFERENCE_HAND, TODAY
from tests.tools.server import build_environment

VARIED = Path(__file__).parents[1] / "released" / "varied"
RECORDED = json.loads((VARIED / "as-it-answered.json").read_bytes())
EXPORTED = json.loads((VARIED / "export-1.json").read_bytes())
# Two-handed Collier's, whose cards and call were dropped.
CORRECTED_RESULTS = {
    "call-ignored": {"totals": [1060, 1120], "winner": 1},
    "no-call": {"totals": [1060, 1120]},
}
RESULTS = {
    key: {**game, **CORRECTED_RESULTS.get(key, {})} for key, game in RECORDED["games"].items()
}


@pytest.fixture
def folder(tmp_path, database_url):
    load_dump(VARIED, "0001", tmp_path, database_url)
    return tmp_path


@pytest.fixture
def upgraded(folder, database_url):
    with open_app(folder, database_url) as app:
        yield ScorebookClient(app)


def list_results(client, keys=("version", "url", "totals", "winner", "ended_by")):
    return {g["id"]: {key: {**g, **g["sheet"]}[key] for key in keys} for g in client.list_games()}


def check_nothing_lost(client):
    assert list_results(client) == RESULTS
    expected = json.loads(json.dumps(EXPORTED))
    next(g for g in expected["games"] if g["id"] == "raised").update(house_rules={}, goal=6)
    assert export_without_people(client) == expected


def test_upgrade_keeps_every_game_and_saved_rule(upgraded):
    check_nothing_lost(upgraded)
    assert "Go to the next game" in extract_text(
        upgraded.press(upgraded.get_game({"id": "raised"}), "undo")
    )
    assert (
        upgraded.create_game(REFERENCE_HAND, players=["patricia", "New", "Max", "Sue"])["players"][
            0
        ]
        == "Patricia"
    )
    upgraded.post("/games/deleted/state", to="kept")
    assert "Undo note “Renege”" in extract_text(upgraded.get_page("/games/deleted"))


def test_upgrade_keeps_players_and_statistics(upgraded):
    known = players.list_player_names(upgraded.book)
    assert {"Patricia", "Patty", "Walt", "O’Brien", "100%"} <= set(known)
    assert not {"Pat", "Otto", "Ada"} & set(known)
    assert "O’Brien 3 1 33%" in extract_text(upgraded.get_page("/statistics"))
    assert upgraded.get_page("/history?player=Patricia").text.count("card result") == 2


def test_upgrade_keeps_keys_cookies_and_watch_links(upgraded, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000)  # within the cookie's year
    phone, stranger = upgraded.app.test_client(), upgraded.app.test_client()
    phone.set_cookie("scorekeeper", RECORDED["cookie"])
    tap = {"csrf_token": RECORDED["csrf_token"], "hand": 1, "fact": "bidder", "value": 2}
    assert phone.post("/games/pat/tap", data=tap).status_code == 303
    assert "Ruth & Max −35" in extract_text(stranger.get(f"/watch/{RECORDED['watch']}"))
    for key, player in zip(RECORDED["keys"], ("Nick", "Ada"), strict=True):
        game = stranger.get("/api/games/kept", headers={"Authorization": f"Bearer {key}"}).json
        assert game["players"][1] == player


@pytest.mark.slow
def test_upgrade_keeps_undo_and_redo_history(upgraded):
    before = upgraded.get_page("/export.json").json
    for game_id, steps in RECORDED["undone"].items():
        game = upgraded.get_game({"id": game_id})
        for label, totals, last_hand in steps:
            assert f"Undo {label}" in extract_text(upgraded.get_page(game["url"]))
            upgraded.press(game, "undo")
            assert (upgraded.get_totals(game), upgraded.get_game(game)["hands"][-1:]) == (
                totals,
                last_hand,
            )
        for _ in steps:
            upgraded.press(game, "redo")
    assert upgraded.get_page("/export.json").json == before


def test_undo_restores_the_original_player_after_a_rename(upgraded):
    game = upgraded.get_game({"id": "replaced"})
    seated = [
        upgraded.press(game, "undo") and upgraded.get_game(game)["players"][3] for _ in range(2)
    ]
    assert seated == ["Otto", "Patricia"]


def test_previously_imported_csv_adds_nothing(upgraded):
    report = import_file(upgraded.book, (VARIED / "typed.csv").read_bytes(), TODAY, dry_run=False)
    assert [line.status for line in report.lines] == ["already here"] * 6


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_released_exports_can_be_imported(client, kind):
    import_file(client.book, (VARIED / f"export-1.{kind}").read_bytes(), TODAY, dry_run=False)
    assert client.get_page("/export.json").json["games"] == EXPORTED["games"]
    keys = ("url", "totals", "winner", "ended_by")
    assert list_results(client, keys) == {
        k: {key: g[key] for key in keys} for k, g in RESULTS.items()
    }


def test_csv_keeps_its_columns_in_place(upgraded):
    then, now = (
        next(csv.reader(io.StringIO(data.decode())))
        for data in ((VARIED / "export-1.csv").read_bytes(), upgraded.get_page("/export.csv").data)
    )
    assert now[: len(then)] == then


KILL_DURING_UPGRADE = """
import os, signal
import sqlalchemy as sa
from scorekeeper.cli import main

@sa.event.listens_for(sa.Engine, "after_cursor_execute")
def kill(connection, cursor, statement, *_):
    if statement.startswith("UPDATE journal"):
        os.kill(os.getpid(), signal.SIGKILL)

main(["link"])
"""


@pytest.mark.slow
def test_killed_upgrade_is_retried_on_next_start(folder, database_url):
    command = [sys.executable, "-c", KILL_DURING_UPGRADE]
    killed = subprocess.run(command, env=build_environment(folder, database_url))
    assert killed.returncode == -signal.SIGKILL
    with open_app(folder, database_url) as app:
        check_nothing_lost(ScorebookClient(app))
