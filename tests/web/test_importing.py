"""The import pages, and what export and import make of a scorebook in trouble."""

import io
import json
import threading

import pytest
import sqlalchemy as sa

from scorekeeper.book import players, tables
from scorekeeper.book.spreadsheet.columns import TEMPLATE
from scorekeeper.book.transfer import importing, source, uploads
from scorekeeper.pinochle.errors import InputError
from tests.tools.samples import FOUR_HANDS, REFERENCE, TODAY, said
from tests.tools.table import Table, words


def upload(table, data):
    return table.post("/import", file=(io.BytesIO(data.encode()), "old"))


def many(count):
    return json.dumps({"games": [said(id=f"g{n}", date=TODAY) for n in range(count)]})


def test_add_can_be_tapped_twice_reloaded_and_gone_back_from(table):
    preview = upload(table, "\n".join(TEMPLATE))
    url = preview.request.path
    assert (preview.request.method, table.games()) == ("GET", [])
    for page in (table.post(url), table.post(url), table.page(url), table.page(url + "/columns")):
        assert "2 games added, of 2" in words(page)
    assert len(table.games()) == 2
    assert Table(table.app, new_book=True).page(url).status_code == 404


def test_unknown_headings_lead_to_saying_what_each_column_is(table):
    asked = upload(table, "Mano;Noi;Voi\n1;300;100\n2;-200;150")
    assert "Noi 300 · -200" in words(asked)
    url, columns = asked.request.path, ["hand", "hand score 1", "hand score 2"]
    form = {"heading_row": 1, "column": columns, "team 1": "Ruth & Max", "team 2": "Nick & Sue"}
    refused = table.post(url + "/columns", **form)
    assert (refused.status_code, "Row 2 has no date" in words(refused)) == (422, True)
    assert 'value="Nick &amp; Sue"' in refused.text
    assert "Ruth & Max 100, Nick & Sue 250" in words(
        table.post(url + "/columns", date=TODAY, **form)
    )
    table.post(url)
    assert table.games()[0]["hands"] == [{"scores": [300, 100]}, {"scores": [-200, 150]}]


@pytest.mark.parametrize(("data", "cause"), [("[1]", "A backup looks like"), ("", "is empty")])
def test_a_refused_upload_says_why(table, data, cause):
    for response, said_why in (
        (table.post("/import"), "Choose a file"),
        (upload(table, data), cause),
    ):
        assert (response.status_code, said_why in words(response)) == (422, True)


def test_a_long_import_shows_progress_holds_up_no_tap_and_appears_whole(table, monkeypatch):
    game, url = table.create(players=["A", "B", "C", "D"]), upload(table, many(450)).request.path
    half_way, go_on, real = threading.Event(), threading.Event(), importing.import_file

    def slowly(*arguments, progress, **options):
        def wait(count):
            progress(count)
            if count == 300:
                half_way.set()
                go_on.wait(30)

        return real(*arguments, progress=wait, **options)

    monkeypatch.setattr(uploads, "import_file", slowly)
    monkeypatch.setattr(uploads, "PATIENCE_SECONDS", 0)
    before = set(threading.enumerate())
    table.post(url)
    assert half_way.wait(30)
    page = table.post(url)
    assert ("300 of 450 games read" in words(page), page.headers["Refresh"]) == (True, "1")
    assert table.tap(game, 0).status_code == 200
    assert (len(table.games()), players.list_player_names(table.book)) == (1, ["A", "B", "C", "D"])
    table.create(id="g7", note="Meanwhile")
    go_on.set()
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
    assert "games added" in words(table.page(url))
    assert len(table.page("/export.json").json["games"]) == 451
    assert table.get({"id": "g7"})["note"] == "Meanwhile"


def count(table, name):
    with table.book.begin_read() as connection:
        return connection.scalar(sa.text(f"SELECT count(*) FROM {name}"))


def test_a_refusal_late_in_a_long_file_leaves_nothing_behind(table):
    with pytest.raises(InputError, match="Game 451"):
        importing.import_file(table.book, many(450)[:-2].encode() + b",{}]}", TODAY, dry_run=False)
    assert [count(table, name) for name in ("game", "seat", "scorebook")] == [0, 0, 1]


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_an_export_is_taken_back_whatever_its_size_or_names(app, table, monkeypatch, kind):
    for _ in range(3):
        table.create(*FOUR_HANDS, players=["\u095b" * 31, "Zoë", "Max", "Sue"])
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 500)
    monkeypatch.setattr(importing, "MAX_GAMES", 2)
    other, exported = Table(app, new_book=True), table.page(f"/export.{kind}").text
    other.post(upload(other, exported).request.path)
    assert other.games() == table.games()
    assert "too large" in words(upload(other, " " + exported))


@pytest.mark.parametrize("hands", ['[[1,{"bid', "[7]"])
def test_a_damaged_game_is_named_and_the_rest_are_saved(app, table, hands):
    good, bad = table.create(REFERENCE), table.create(id="torn", date="2026-03-01")
    with table.book.begin_write() as connection:
        torn = tables.game.update().where(tables.game.c.id == "torn")
        connection.execute(torn.values(hands=hands))
    named = "The game of 2026-03-01 (Ruth, Nick, Max, Sue; id torn) is damaged."
    assert all(named in words(table.page(url)) for url in ("/export", bad["url"]))
    backup = table.page("/export.json")
    assert ([g["id"] for g in backup.json["games"]], backup.json["left_out"]) == (
        [good["id"]],
        [named],
    )
    assert table.page("/export.csv").text.count("\n") == 2
    assert {table.page(url).status_code for url in ("/", "/new", "/history", "/statistics")} == {
        200
    }
    assert "1 game to add" in words(upload(Table(app, new_book=True), backup.text))


def test_either_apostrophe_is_one_player(table):
    table.create(players=["O'Brien", "B", "C", "D"])
    assert table.create(players=["O’Brien", "B", "C", "D"])["players"][0] == "O'Brien"
    both = json.dumps({"games": [said(id="old", players=["O'Brien", "O’Brien", "C", "D"])]})
    assert "O’Brien 2 & D" in words(upload(table, both))


def test_a_deleted_game_neither_blocks_a_merge_nor_keeps_its_players_on_offer(table):
    slip = table.create(REFERENCE, players=["Pat", "Patty", "Gone", "D"])
    table.post(slip["url"] + "/state", to="deleted")
    for name in ("Pat", "Patty"):
        table.create(players=[name, "B", "C", "D"])
    table.post("/players", player="Patty", name="Pat", merge="Patty into Pat")
    assert sorted(players.list_player_names(table.book)) == ["B", "C", "D", "Pat"]
    table.post(slip["url"] + "/state", to="kept")
    assert table.get(slip)["players"] == slip["players"]
    assert "Patty" in table.page("/statistics").text


def test_a_page_asks_about_a_date_to_come_and_a_route_takes_it(table):
    game = table.create(date="2999-01-01")
    url = game["url"] + "/details"
    form = {"first_dealer": 0, "goal": 4, "date": "2027-01-02", "now": "2027-01-01T23:00"}
    assert "2 Jan 2027 is in the future" in words(table.post(url, **form))
    assert table.get(game)["date"] == "2999-01-01"
    table.post(url, confirmed="2027-01-02", **form)
    assert table.get(game)["date"] == "2027-01-02"
