"""Upgrading a database from schema 0005, checked against answers recorded at that release."""

import json
from pathlib import Path

import pytest

from scorekeeper.book import nights, queries
from scorekeeper.book.transfer.importing import import_file
from tests.conftest import open_app
from tests.tools.client import ScorebookClient, extract_text
from tests.tools.dumps import load_dump
from tests.tools.files import export_without_people
from tests.tools.night_client import NightClient
from tests.tools.samples import TODAY

RELEASED = Path(__file__).parents[1] / "released" / "with-nights"
RECORDED = json.loads((RELEASED / "as-it-answered.json").read_bytes())
EXPORTED = json.loads((RELEASED / "export-1.json").read_bytes())
RESULTS = {
    **RECORDED["games"],
    "nine": {"totals": [1000, 990], "finished": True, "winner": 0},
    "half-corrected": {"totals": [0, 0], "finished": False, "winner": None},
}


@pytest.fixture
def upgraded(tmp_path, database_url):
    load_dump(RELEASED, "0005", tmp_path, database_url)
    with open_app(tmp_path, database_url) as app:
        yield ScorebookClient(app)


def list_results(client):
    return {g["id"]: {key: g["sheet"][key] for key in RESULTS["late"]} for g in client.list_games()}


def test_upgrade_keeps_every_game_and_night(upgraded):
    added = {"name": "Friday club", "evenings": {"late": "2026-11-20"}}
    assert export_without_people(upgraded) == EXPORTED | added
    assert list_results(upgraded) == RESULTS
    assert NightClient(upgraded, "club").get_night()["standings"] == RECORDED["standings"]


def test_nights_keep_their_rounds_and_go_on_being_drawn(upgraded):
    for released in EXPORTED["nights"]:
        night = NightClient(upgraded, released["id"]).get_night()
        assert night.items() >= (released | {"movement": "draw", "bye": "average"}).items()


def test_only_a_night_with_a_score_ends_by_itself(upgraded, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 4e9)
    ended = {key: nights.get_night(upgraded.book, key).has_ended for key in ("club", "pairs")}
    assert ended == {"club": True, "pairs": False}


def test_upgrade_keeps_cookies_links_and_queued_taps(upgraded):
    phone = upgraded.app.test_client()
    phone.set_cookie("scorekeeper", RECORDED["cookie"])
    assert phone.post("/games/in-play/tap", data={**RECORDED["queued_tap"], "value": "S"}).location
    assert upgraded.get_game({"id": "in-play"})["hands"][3] == {
        "bidder": 1,
        "bid": 205,
        "trump": "S",
    }
    assert upgraded.key == RECORDED["key"]
    for link in RECORDED["links"]:
        assert phone.get(link, follow_redirects=True).status_code == 200


def test_incomplete_correction_prompts_after_upgrade(upgraded):
    game = upgraded.get_game({"id": "half-corrected"})
    assert "take a trick?" in extract_text(upgraded.get_page(game["url"]))
    assert "Finish hand 1" in extract_text(upgraded.get_page(game["url"] + "/stop"))
    upgraded.tap(game, "none")
    assert (upgraded.get_totals(game), upgraded.get_game(game)["sheet"]["ended_by"]) == (
        [870, 480],
        "stopped",
    )
    assert queries.get_game(upgraded.book, game["id"]).evening == "2026-11-06"


def test_undo_history_keeps_the_evening_and_is_checked_on_import(upgraded):
    game = upgraded.get_game({"id": "late"})
    upgraded.press(game, "undo")
    assert queries.get_game(upgraded.book, "late").evening == "2026-11-20"
    report = import_file(
        upgraded.book, (RELEASED / "export-1.json").read_bytes(), TODAY, dry_run=True
    )
    assert [line.date for line in report.lines if "undone" in line.status] == ["2026-11-13"]


def test_only_a_night_with_no_score_changes_date_when_played(upgraded):
    for night_id, number, date in (("club", 2, "2026-11-20"), ("pairs", 1, "2026-11-27")):
        night = NightClient(upgraded, night_id)
        upgraded.tap(night.get_game(night.draw(number)[1]), 0, 150, "S", 20, 20, 25)
        assert (night.get_night()["date"] == date) == (night_id == "club")


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_released_exports_can_be_imported(client, kind):
    import_file(client.book, (RELEASED / f"export-1.{kind}").read_bytes(), TODAY, dry_run=False)
    exported = export_without_people(client)
    assert (exported == EXPORTED) if kind == "json" else (exported["games"] == EXPORTED["games"])
    assert list_results(client) == RESULTS
