import html
import io
import re

from scorekeeper.book import queries
from scorekeeper.book.models import GameFilter
from scorekeeper.book.statistics import compute_statistics
from tests.tools.samples import FOUR_HANDS, RAILROAD, THREE_HANDS
from tests.tools.table import Table, words

WON = {"start": [900, 800], "start_hands": 4}


def figures(table, **which):
    return compute_statistics(queries.iter_summaries(table.book, GameFilter(**which)))


def listed(response):
    return re.findall(r'class="card result" href="/games/(\w+)', response.text)


def test_history_is_grouped_by_evening_and_pages_keep_the_filter(table):
    ids = [table.create(**WON, date=f"2026-03-{n // 10 + 1:02}")["id"] for n in range(25)]
    table.create(players=["A", "B", "C", "D"])
    first = table.page("/history?player=Ruth")
    assert re.findall(r"\w+day \d March", words(first)) == [
        "Tuesday 3 March",
        "Monday 2 March",
        "Sunday 1 March",
    ]
    older = table.page(html.unescape(re.search(r'href="([^"]+)">Older', first.text)[1]))
    assert listed(first) + listed(older) == ids[::-1]
    assert words(table.page("/history/print?player=Ruth")).count("Ruth & Max 900") == 25


def test_filters(table):
    old = table.create(date="2020-05-01", players=["100%", "Al", "Ruthie", "Jo"])["id"]
    new = table.create(date="2021-05-01", rules="colliers")["id"]
    for query, found in {
        "player=Ruth": [new],
        "player=100%25": [old],
        "rules=colliers": [new],
        "since=2021-05-01": [new],
        "until=2020-05-01": [old],
        "player=Al&rules=colliers": [],
        "player=&since=": [new, old],
    }.items():
        assert listed(table.page(f"/history?{query}")) == found, query
    for query in ("since=soon", "since=2021-01-01&until=2020-01-01", "player=%00", "after=1"):
        assert table.page(f"/history?{query}").status_code == 422


def test_a_deleted_game_counts_for_nothing_until_it_is_brought_back(table):
    game = table.create(*FOUR_HANDS)
    assert "Bring it back" in words(table.post(game["url"] + "/state", to="deleted"))
    assert (table.games(), figures(table).games, table.page(game["url"]).status_code) == (
        [],
        0,
        404,
    )
    table.post(game["url"] + "/state", to="kept")
    assert (table.get(game)["hands"], figures(table).finished) == (FOUR_HANDS, 1)


def test_pat_and_pat_with_a_space_are_one_player(table):
    table.create(players=["Pat", "B", "C", "D"], **WON)
    assert table.create(players=["pat ", "B", "C", "D"], **WON)["players"][0] == "Pat"
    assert figures(table).standings["Pat",].wins == 2


def test_rename_and_merge_keep_every_game(table):
    table.create(players=["Pat", "B", "C", "D"], **WON)
    table.create(players=["Patty", "B", "C", "D"], **WON)
    asked = table.post("/players", player="Patty", name="pat")
    assert (
        "cannot be undone" in words(asked),
        len(figures(table).list_ranked(partners=False)),
    ) == (
        True,
        5,
    )
    table.post("/players", player="Patty", name="pat", merge="Patty into pat")
    table.post("/players", player="Pat", name="PAT")
    table.post("/players", player="B", name="Bea")
    assert [game["players"] for game in table.games()] == [["PAT", "Bea", "C", "D"]] * 2
    assert re.findall(
        '<option value="(.*?)">', table.page("/new").text.partition("<datalist")[2]
    ) == ["Bea", "C", "D", "PAT"]
    assert "two people" in words(table.post("/players", player="C", name="D", merge="C into D"))


def test_a_correction_agrees_everywhere(table):
    game = table.create(*THREE_HANDS)
    table.change(game, 1, "meld.0", 140)
    for url in ("/history", "/history/print", "/history/print?sheets=1", "/export.csv"):
        assert (
            "115" in words(table.page(url)).replace(game["id"], ""),
            "770" in words(table.page(url)).replace(game["id"], ""),
        ) == (True, False)
    assert table.page("/export.json").json["games"][0]["hands"][0]["meld"] == [140, 60]
    assert figures(table).standings["Ruth",].sets == 1


def test_a_railroad_from_behind_is_that_sides_win_everywhere(app, table):
    table.create(RAILROAD, start=[900, 0])
    copies = [Table(app, new_book=True) for _ in range(2)]
    for copy, kind in zip(copies, ("json", "csv"), strict=True):
        preview = copy.post("/import", file=(io.BytesIO(table.page(f"/export.{kind}").data), "old"))
        assert ("Nick & Sue won by railroad" in words(preview), copy.games()) == (True, [])
        for _ in range(2):
            copy.post(preview.request.path)
    for each in (table, *copies):
        assert "Ruth & Max 920 Nick & Sue won 350 Railroad" in words(each.page("/history"))
        assert "Nick & Sue won." in words(each.page("/history/print?sheets=1"))
        found = figures(each).standings
        assert (
            found["Sue",].wins,
            found["Sue",].railroads_given,
            found["Max",].railroads_suffered,
        ) == (1, 1, 1)


def test_undoing_a_replacement_does_not_undo_a_later_rename(table):
    game = table.create()
    table.post(game["url"] + "/names", wrong="Sue", right="Pat")
    table.post("/players", player="Ruth", name="Ruthie")
    table.press(game, "undo")
    assert table.get(game)["players"] == ["Ruthie", "Nick", "Max", "Sue"]
