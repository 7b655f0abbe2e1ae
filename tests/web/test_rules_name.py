"""The name that a game's house rules were saved under."""

import json

import pytest

from scorekeeper.book import saved_rules
from scorekeeper.book.transfer.importing import import_file
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools.client import ScorebookClient, extract_text
from tests.tools.files import UPDATE
from tests.tools.samples import FOUR_HANDS, PLAYERS, TODAY

NAME = "Gran’s"


def start_game(client, choice):
    seats = {f"players-{n}": name for n, name in enumerate(PLAYERS)}
    client.post("/new", rules=choice, dealer=0, **seats)
    return client.list_games()[0]


def import_data(client, data):
    return import_file(client.book, data, TODAY, dry_run=False)


@pytest.fixture
def game(client):
    saved_rules.save_rules(client.book, NAME, parse_rules(None, {"hands": 1}))
    return start_game(client, f"house:{NAME}")


def test_game_keeps_the_name_on_every_page_after_the_rules_are_deleted(client, game):
    saved_rules.delete_rules(client.book, NAME)
    assert f"{NAME}, 1 hand. Based on Firehouse." in extract_text(client.get_page(game["url"]))
    client.put_hand(game, 1, FOUR_HANDS[0])
    for url in (game["url"] + "/sheet", "/history", f"/rules?game={game['id']}", "/new"):
        text = extract_text(client.get_page(url))
        assert (NAME in text, "with house rules" in text) == (True, False), url
    client.post(game["url"] + "/rematch")
    assert [found["rules_name"] for found in client.list_games()] == [NAME, NAME]


def test_unnamed_rules_add_no_key(client):
    assert "rules_name" not in client.create_game(house_rules={"hands": 6})


def test_rules_with_equal_values_are_told_apart_by_name(client, game):
    for name, house in (("Al’s", {"hands": 1}), ("Plain", {})):
        saved_rules.save_rules(client.book, name, parse_rules(None, house))
    assert saved_rules.find_last_played(client.book).saved_as == NAME
    start_game(client, "firehouse")
    assert saved_rules.find_last_played(client.book).saved_as is None


def test_name_survives_a_backup_file(client, game):
    other = ScorebookClient(client.app, new_book=True)
    import_data(other, client.get_page("/export.json").data)
    assert other.get_game(game)["rules_name"] == NAME


def test_bad_name_is_refused(client):
    status, reply = client.call_api("POST", "/games", {"players": PLAYERS, "rules_name": 5})
    assert (status, reply["field"]) == (422, "rules_name")


def test_rules_stored_under_a_built_in_name_still_import_and_play(client):
    saved = {"name": "Firehouse", "rules": "firehouse", "house_rules": {"hands": 6}}
    import_data(client, json.dumps({"format": 1, "games": [], "saved_rules": [saved]}).encode())
    assert "Firehouse (your house rules)" in client.get_page("/rules").text
    assert start_game(client, "house:Firehouse")["house_rules"] == {"hands": 6}
    assert saved_rules.find_last_played(client.book).saved_as == "Firehouse"
    assert "Firehouse with house rules" in extract_text(client.get_page("/history"))


def test_name_survives_a_spreadsheet(client, game):
    other = ScorebookClient(client.app, new_book=True)
    import_data(other, client.get_page("/export.csv").data)
    assert other.get_game(game)["rules_name"] == NAME


def test_copy_without_the_name_is_the_same_game(client, game):
    unnamed = {key: value for key, value in client.get_game(game).items() if key != "rules_name"}
    data = json.dumps({"format": 1, "games": [unnamed]}).encode()
    import_file(client.book, data, TODAY, dry_run=False, choices=UPDATE)
    assert client.get_game(game) == game


def test_night_gives_the_name_to_its_games_and_keeps_it_in_a_backup(client, game):
    client.post("/new-night", rules=f"house:{NAME}", names="A\nB\nC\nD\nE", partners="players")
    other = ScorebookClient(client.app, new_book=True)
    import_data(other, client.get_page("/export.json").data)
    [night] = other.call_api("GET", "/nights")[1]["nights"]
    assert night["rules_name"] == NAME
    assert [found["rules_name"] for found in other.list_games()] == [NAME, NAME]
