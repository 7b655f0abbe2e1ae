"""The import pages, and export and import of a damaged scorebook."""

import json
import threading

import pytest
import sqlalchemy as sa

from scorekeeper.book import players, tables
from scorekeeper.book.spreadsheet.columns import TEMPLATE
from scorekeeper.book.transfer import importing, source, uploads
from scorekeeper.pinochle.errors import InputError
from tests.tools.client import ScorebookClient, extract_text
from tests.tools.night_client import FAMILY, NightClient
from tests.tools.samples import FOUR_HANDS, REFERENCE_HAND, TODAY, make_game_json


def make_backup(count):
    return json.dumps({"games": [make_game_json(id=f"g{n}", date=TODAY) for n in range(count)]})


def test_confirming_an_import_is_idempotent(client):
    preview = client.upload_text("\n".join(TEMPLATE).replace("1987", "1988"))
    url = preview.request.path
    assert (preview.request.method, client.list_games()) == ("GET", [])
    for page in (
        client.post(url),
        client.post(url),
        client.get_page(url),
        client.get_page(url + "/columns"),
    ):
        assert "2 games added." in extract_text(page)
    assert len(client.list_games()) == 2
    assert ScorebookClient(client.app, new_book=True).get_page(url).status_code == 404


def test_unknown_headings_open_the_column_mapping_page(client):
    asked = client.upload_text("Mano;Noi;Voi\n1;300;100\n2;-200;150")
    assert "Noi 300 · -200" in extract_text(asked)
    url, columns = asked.request.path, ["hand", "hand score 1", "hand score 2"]
    form = {"heading_row": 1, "column": columns, "team 1": "Ruth & Max", "team 2": "Nick & Sue"}
    refused = client.post(url + "/columns", **form)
    assert (refused.status_code, "Row 2 has no date" in extract_text(refused)) == (422, True)
    assert 'value="Nick &amp; Sue"' in refused.text
    assert "Ruth & Max 100, Nick & Sue 250" in extract_text(
        client.post(url + "/columns", date=TODAY, **form)
    )
    client.post(url)
    assert client.list_games()[0]["hands"] == [{"scores": [300, 100]}, {"scores": [-200, 150]}]


def test_skipping_every_column_is_refused_and_keeps_the_form(client):
    url = client.upload_text("Mano;Noi;Voi\n1;300;100").request.path
    refused = client.post(url + "/columns", heading_row=1, column=["", "", ""], date=TODAY)
    assert (refused.status_code, "Every column is skipped" in extract_text(refused)) == (422, True)
    assert f'value="{TODAY}"' in refused.text


def test_preview_of_a_file_without_games_says_so(client):
    assert "No games were found in this file." in extract_text(client.upload_text(make_backup(0)))


def test_preview_lists_games_nights_and_rules_in_one_sentence(app, client):
    NightClient(client, players=FAMILY).enter_round_totals(1)
    backup = client.get_page("/export.json").json
    backup["saved_rules"] = [{"name": "Ours", "rules": "firehouse", "house_rules": {"hands": 6}}]
    other = ScorebookClient(app, new_book=True)
    preview = other.upload_text(json.dumps(backup))
    contents = "1 game, 1 game night and 1 set of house rules"
    assert f"{contents} to add." in extract_text(preview)
    assert f"{contents} added." in extract_text(other.post(preview.request.path))
    again = extract_text(other.upload_text(json.dumps(backup)))
    assert "No new games to add. The file has 1 game in all." in again


@pytest.mark.parametrize(("data", "cause"), [("[1]", "A backup looks like"), ("", "is empty")])
def test_rejected_upload_shows_the_cause(client, data, cause):
    for response, said_why in (
        (client.post("/import"), "Choose a file"),
        (client.upload_text(data), cause),
    ):
        assert (response.status_code, said_why in extract_text(response)) == (422, True)


def test_long_import_shows_progress_blocks_no_tap_and_is_atomic(client, monkeypatch):
    game, url = (
        client.create_game(players=["A", "B", "C", "D"]),
        client.upload_text(make_backup(450)).request.path,
    )
    half_way, go_on, real = threading.Event(), threading.Event(), importing.import_file

    def import_slowly(*arguments, progress, **options):
        def wait(count):
            progress(count)
            if count == 300:
                half_way.set()
                go_on.wait(30)

        return real(*arguments, progress=wait, **options)

    monkeypatch.setattr(uploads, "import_file", import_slowly)
    monkeypatch.setattr(uploads, "PATIENCE_SECONDS", 0)
    before = set(threading.enumerate())
    client.post(url)
    assert half_way.wait(30)
    page = client.post(url)
    assert ("300 of 450 games read" in extract_text(page), page.headers["Refresh"]) == (True, "1")
    assert client.tap(game, 0).status_code == 200
    assert (len(client.list_games()), players.list_player_names(client.book)) == (
        1,
        ["A", "B", "C", "D"],
    )
    client.create_game(id="g7", note="Meanwhile")
    go_on.set()
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
    assert "games added" in extract_text(client.get_page(url))
    assert len(client.get_page("/export.json").json["games"]) == 451
    assert client.get_game({"id": "g7"})["note"] == "Meanwhile"


def count_rows(client, name):
    with client.book.begin_read() as connection:
        return connection.scalar(sa.text(f"SELECT count(*) FROM {name}"))


def test_error_late_in_a_long_file_rolls_back_the_import(client):
    with pytest.raises(InputError, match="Game 451"):
        importing.import_file(
            client.book, make_backup(450)[:-2].encode() + b",{}]}", TODAY, dry_run=False
        )
    assert [count_rows(client, name) for name in ("game", "seat", "scorebook")] == [0, 0, 1]


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_own_export_imports_regardless_of_size_limits_or_names(app, client, monkeypatch, kind):
    for _ in range(3):
        client.create_game(*FOUR_HANDS, players=["\u095b" * 31, "Zoë", "Max", "Sue"])
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 500)
    monkeypatch.setattr(importing, "MAX_GAMES", 2)
    other, exported = ScorebookClient(app, new_book=True), client.get_page(f"/export.{kind}").text
    other.post(other.upload_text(exported).request.path)
    assert other.list_games() == client.list_games()
    assert "too large" in extract_text(other.upload_text(" " + exported))


@pytest.mark.parametrize("hands", ['[[1,{"bid', "[7]"])
def test_export_reports_a_damaged_game_and_includes_the_rest(app, client, hands):
    good, bad = client.create_game(REFERENCE_HAND), client.create_game(id="torn", date="2026-03-01")
    with client.book.begin_write() as connection:
        torn = tables.game.update().where(tables.game.c.id == "torn")
        connection.execute(torn.values(hands=hands))
    named = "The game from 2026-03-01 (Ruth, Nick, Max, Sue; id torn) is damaged."
    assert all(named in extract_text(client.get_page(url)) for url in ("/export", bad["url"]))
    backup = client.get_page("/export.json")
    assert ([g["id"] for g in backup.json["games"]], backup.json["left_out"]) == (
        [good["id"]],
        [named],
    )
    assert client.get_page("/export.csv").text.count("\n") == 2
    assert {
        client.get_page(url).status_code for url in ("/", "/new", "/history", "/statistics")
    } == {200}
    assert "1 game to add" in extract_text(
        ScorebookClient(app, new_book=True).upload_text(backup.text)
    )


def test_straight_and_curly_apostrophes_match_one_player(client):
    client.create_game(players=["O'Brien", "B", "C", "D"])
    assert client.create_game(players=["O’Brien", "B", "C", "D"])["players"][0] == "O'Brien"
    both = json.dumps(
        {"games": [make_game_json(id="old", players=["O'Brien", "O’Brien", "C", "D"])]}
    )
    assert "O’Brien 2 & D" in extract_text(client.upload_text(both))


def test_deleted_game_neither_blocks_a_merge_nor_suggests_its_players(client):
    slip = client.create_game(REFERENCE_HAND, players=["Pat", "Patty", "Gone", "D"])
    client.post(slip["url"] + "/delete")
    for name in ("Pat", "Patty"):
        client.create_game(players=[name, "B", "C", "D"])
    client.post("/players/merge", keep="Pat", remove="Patty")
    assert sorted(players.list_player_names(client.book)) == ["B", "C", "D", "Pat"]
    client.post(slip["url"] + "/state", to="kept")
    assert client.get_game(slip)["players"] == slip["players"]
    assert "Patty" in client.get_page("/statistics").text


def test_future_date_needs_confirmation_in_the_form_but_not_the_api(client):
    game = client.create_game(date="2999-01-01")
    url = game["url"] + "/details"
    form = {"first_dealer": 0, "goal": 4, "date": "2027-01-02", "now": "2027-01-01T23:00"}
    assert "Jan 2, 2027 is in the future" in extract_text(client.post(url, **form))
    assert client.get_game(game)["date"] == "2999-01-01"
    client.post(url, confirmed="2027-01-02", **form)
    assert client.get_game(game)["date"] == "2027-01-02"


def test_blank_corner_does_not_make_a_game_the_heading_row(client):
    page = client.upload_text("Our games\n,Us,Them,Ours,Theirs\nMarch,Al & Jo,Bo & Cy,910,810")
    assert '<option value="2" selected>' in page.text
