import html
import io
import re

import pytest

from scorekeeper.book import queries
from scorekeeper.book.models import GameFilter
from scorekeeper.book.statistics import compute_statistics
from tests.tools.client import ScorebookClient, extract_text, parse_hidden_fields
from tests.tools.samples import FOUR_HANDS, RAILROAD, THREE_HANDS

WON = {"start": [900, 800], "start_hands": 4}


def get_statistics(client, **which):
    return compute_statistics(queries.iter_summaries(client.book, GameFilter(**which)))


def list_game_ids(response):
    return re.findall(r'class="card result" href="/games/(\w+)', response.text)


def test_history_is_grouped_by_evening_and_pages_keep_the_filter(client):
    ids = [client.create_game(**WON, date=f"2026-03-{n // 10 + 1:02}")["id"] for n in range(25)]
    client.create_game(players=["A", "B", "C", "D"])
    first = client.get_page("/history?player=Ruth")
    assert re.findall(r"\w+day, March \d", extract_text(first)) == [
        "Tuesday, March 3",
        "Monday, March 2",
        "Sunday, March 1",
    ]
    older = client.get_page(html.unescape(re.search(r'href="([^"]+)">Older', first.text)[1]))
    assert list_game_ids(first) + list_game_ids(older) == ids[::-1]
    assert extract_text(client.get_page("/history/print?player=Ruth")).count("Ruth & Max 900") == 25


def test_history_filters_by_player_rules_and_date(client):
    old = client.create_game(date="2020-05-01", players=["100%", "Al", "Ruthie", "Jo"])["id"]
    new = client.create_game(date="2021-05-01", rules="colliers")["id"]
    for query, found in {
        "player=Ruth": [new],
        "player=100%25": [old],
        "rules=colliers": [new],
        "since=2021-05-01": [new],
        "until=2020-05-01": [old],
        "player=Al&rules=colliers": [],
        "player=&since=": [new, old],
    }.items():
        assert list_game_ids(client.get_page(f"/history?{query}")) == found, query
    for query in ("since=soon", "since=2021-01-01&until=2020-01-01", "player=%00", "after=1"):
        assert client.get_page(f"/history?{query}").status_code == 422


def test_deleted_game_is_excluded_until_restored(client):
    game = client.create_game(*FOUR_HANDS)
    assert "Restore this game" in extract_text(client.post(game["url"] + "/delete"))
    assert (
        client.list_games(),
        get_statistics(client).games,
        client.get_page(game["url"]).status_code,
    ) == (
        [],
        0,
        404,
    )
    client.post(game["url"] + "/state", to="kept")
    assert (client.get_game(game)["hands"], get_statistics(client).finished) == (FOUR_HANDS, 1)


def test_names_match_regardless_of_case_and_spaces(client):
    client.create_game(players=["Pat", "B", "C", "D"], **WON)
    assert client.create_game(players=["pat ", "B", "C", "D"], **WON)["players"][0] == "Pat"
    assert get_statistics(client).standings["Pat",].wins == 2


def test_rename_and_merge_keep_every_game(client):
    client.create_game(players=["Pat", "B", "C", "D"], **WON)
    client.create_game(players=["Patty", "B", "C", "D"], **WON)
    client.post("/players/merge", keep="pat", remove="Patty")
    client.post("/players", player="Pat", name="PAT")
    client.post("/players", player="B", name="Bea")
    assert [game["players"] for game in client.list_games()] == [["PAT", "Bea", "C", "D"]] * 2
    assert re.findall(
        '<option value="(.*?)">', client.get_page("/new").text.partition("<datalist")[2]
    ) == ["Bea", "C", "D", "PAT"]


@pytest.mark.parametrize(
    ("keep", "remove", "had"), [("Pat", "Patty", "2 games"), ("Patty", "Pat", "1 game")]
)
def test_merge_says_who_stays_and_then_does_that(client, keep, remove, had):
    for name in ("Pat", "Pat", "Patty"):
        client.create_game(players=[name, "B", "C", "D"], **WON)
    asked = client.get_page(f"/players/merge?keep={keep}&remove={remove}")
    assert f"{keep} stays {keep} has {had} now, and will have 3 games." in extract_text(asked)
    assert f"Merge and keep {keep}" in extract_text(asked)
    assert {game["players"][0] for game in client.list_games()} == {"Pat", "Patty"}
    done = client.post("/players/merge", **parse_hidden_fields(asked.text))
    assert "Merged." in extract_text(done)
    assert [game["players"][0] for game in client.list_games()] == [keep] * 3


def test_renaming_to_a_taken_name_changes_nothing_and_offers_the_merge(client):
    for name in ("Pat", "Patty"):
        client.create_game(players=[name, "B", "C", "D"])
    refused = client.post("/players", player="Patty", name="pat")
    assert "There is already a player named Pat." in extract_text(refused)
    assert re.findall(r"<option selected[^>]*>(\w+)", refused.text) == ["Patty", "Pat", "Patty"]
    assert {game["players"][0] for game in client.list_games()} == {"Pat", "Patty"}


@pytest.mark.parametrize(
    ("keep", "reason"),
    [
        ("Nick", "so they are two people"),
        ("ruth", "Choose two different players"),
        ("Ruthie", "That player is not in this scorebook"),
        ("", "Choose a player first"),
    ],
)
def test_impossible_merge_is_refused_and_never_renames(client, keep, reason):
    game = client.create_game()
    for refused in (
        client.get_page(f"/players/merge?keep={keep}&remove=Ruth"),
        client.post("/players/merge", keep=keep, remove="Ruth"),
    ):
        assert (refused.status_code, reason in extract_text(refused)) == (422, True)
    assert client.get_game(game) == game


def test_correction_shows_in_history_exports_and_statistics(client):
    game = client.create_game(*THREE_HANDS)
    client.correct_fact(game, 1, "meld.0", 140)
    for url in ("/history", "/history/print", "/history/print?sheets=1", "/export.csv"):
        words = re.findall(r"\w+", extract_text(client.get_page(url)))  # an id may hold any digits
        assert ("115" in words, "770" in words) == (True, False)
    assert client.get_page("/export.json").json["games"][0]["hands"][0]["meld"] == [140, 60]
    assert get_statistics(client).standings["Ruth",].sets == 1


def test_railroad_from_behind_is_that_sides_win_everywhere(app, client):
    client.create_game(RAILROAD, start=[900, 0])
    copies = [ScorebookClient(app, new_book=True) for _ in range(2)]
    for copy, kind in zip(copies, ("json", "csv"), strict=True):
        preview = copy.post(
            "/import", file=(io.BytesIO(client.get_page(f"/export.{kind}").data), "old")
        )
        assert ("Nick & Sue won by railroad" in extract_text(preview), copy.list_games()) == (
            True,
            [],
        )
        for _ in range(2):
            copy.post(preview.request.path)
    for each in (client, *copies):
        assert "Ruth & Max 920 Nick & Sue won 350 Railroad" in extract_text(
            each.get_page("/history")
        )
        assert "Nick & Sue won." in extract_text(each.get_page("/history/print?sheets=1"))
        found = get_statistics(each).standings
        assert (
            found["Sue",].wins,
            found["Sue",].railroads_given,
            found["Max",].railroads_suffered,
        ) == (1, 1, 1)


def test_undoing_a_replacement_does_not_undo_a_later_rename(client):
    game = client.create_game()
    client.post(game["url"] + "/names", wrong="Sue", right="Pat")
    client.post("/players", player="Ruth", name="Ruthie")
    client.press(game, "undo")
    assert client.get_game(game)["players"] == ["Ruthie", "Nick", "Max", "Sue"]
