"""Players keep their identity from one scorebook to another."""

import json

import pytest

from scorekeeper.book import players, renaming
from scorekeeper.book.transfer.report import ImportStatus
from tests.tools.client import extract_text
from tests.tools.files import export_bytes, export_without_people, list_statuses, receive, send
from tests.tools.night_client import FAMILY, NightClient
from tests.tools.samples import FOUR_HANDS, PLAYERS, THREE_HANDS, make_game_json


def list_names(client):
    return sorted(players.list_player_names(client.book))


@pytest.fixture
def game(client, remote):
    """A game that was begun here, sent away and finished there."""
    game = client.create_game(*THREE_HANDS)
    send(client, remote)
    remote.put_hand(game, 4, FOUR_HANDS[3])
    return game


@pytest.mark.parametrize("kind", ["json", "csv"])
@pytest.mark.parametrize("where", ["here", "there", "both"])
def test_rename_blocks_nothing_and_creates_nobody(client, remote, game, where, kind):
    remote.create_game(*FOUR_HANDS)
    if where != "there":
        renaming.rename_player(client.book, "Ruth", "Ruthie")
    if where != "here":
        renaming.rename_player(remote.book, "Ruth", "Grandma")
    before, report = list_names(client), send(remote, client, kind, update=True)
    assert list_statuses(report) == [ImportStatus.UPDATED, ImportStatus.NEW]
    assert (list_names(client), report.new_players) == (before, {})
    assert report.remarks[0].endswith(f"is called {client.get_game(game)['players'][0]} here.")


@pytest.mark.parametrize("is_merged_here", [True, False])
def test_merge_blocks_nothing_and_creates_nobody(client, remote, game, is_merged_here):
    client.create_game(players=["Ruthie", *PLAYERS[1:]])
    send(client, remote)
    renaming.merge_players(
        (client if is_merged_here else remote).book, keep="Ruthie", remove="Ruth"
    )
    before = list_names(client)
    assert list_statuses(send(remote, client, update=True)) == [
        ImportStatus.UPDATED,
        ImportStatus.SAME,
    ]
    assert list_names(client) == before


def test_old_name_may_go_to_someone_else(client, remote, game):
    renaming.rename_player(client.book, "Ruth", "Ruth B.")
    client.create_game(players=["Ruth", "A", "B", "C"])
    later = remote.create_game()
    send(remote, client, update=True)
    assert [client.get_game(each)["players"][0] for each in (game, later)] == ["Ruth B."] * 2
    report = send(client, remote)
    assert "The file’s Ruth is not the Ruth here, and is called Ruth 2." in report.remarks
    assert list_statuses(send(remote, client)) == [ImportStatus.SAME] * 3


def test_different_person_in_a_seat_is_a_conflict_and_is_quoted_as_in_the_file(
    client, remote, game
):
    remote.post(game["url"] + "/names", wrong="Ruth", right="Pat")
    (line,) = send(remote, client, update=True).lines
    assert (line.status, line.score[:9]) == (ImportStatus.CHANGED, "Pat & Max")
    send(remote, client, replace=True)
    assert client.get_game(game)["players"] == ["Pat", *PLAYERS[1:]]


def test_file_with_only_names_still_finds_a_renamed_player(client, remote, game):
    remote.create_game()
    renaming.rename_player(client.book, "Ruth", "Ruthie")
    report = receive(client, json.dumps(export_without_people(remote)), update=True)
    assert list_statuses(report) == [ImportStatus.UPDATED, ImportStatus.NEW]
    assert list_names(client) == ["Max", "Nick", "Ruthie", "Sue"]


def test_two_scorebooks_that_each_entered_ruth_have_one_ruth_from_then_on(client, remote):
    client.create_game()
    remote.create_game(players=["RUTH", *PLAYERS[1:]])
    send(remote, client)
    assert list_names(client) == sorted(PLAYERS)
    renaming.rename_player(client.book, "Ruth", "Grandma")
    client.create_game(players=["Ruth", "A", "B", "C"])
    later = remote.create_game()
    send(remote, client)
    assert client.get_game(later)["players"][0] == "Grandma"


def test_two_who_were_merged_here_stay_apart_in_a_game_that_has_both(client, remote):
    for name in ("Pat", "Patty"):
        client.create_game(players=[name, *PLAYERS[1:]])
    send(client, remote)
    renaming.merge_players(client.book, keep="Pat", remove="Patty")
    both = remote.create_game(players=["Patty", "Pat", "Max", "Sue"])
    send(remote, client)
    assert client.get_game(both)["players"] == both["players"]
    assert set(list_statuses(send(remote, client))) == {ImportStatus.SAME}


def test_night_is_the_same_after_a_merge_in_the_other_scorebook(client, remote):
    night = NightClient(client, players=FAMILY[:4])
    night.enter_round_totals(1)
    night.set_present(players=["Ruthie", *FAMILY[1:4]])
    night.enter_round_totals(2)
    send(client, remote)
    renaming.merge_players(remote.book, keep="Ruth", remove="Ruthie")
    for source, target in ((remote, client), (client, remote)):
        assert list_statuses(send(source, target)) == [ImportStatus.SAME] * 3


def test_restored_backup_keeps_ids_and_former_names_wherever_they_stand_in_it(client, remote):
    client.create_game()
    renaming.rename_player(client.book, "Ruth", "Ruthie")
    receive(remote, json.dumps(json.loads(export_bytes(client)), sort_keys=True))
    assert export_bytes(remote) == export_bytes(client)


def test_two_who_only_share_a_former_name_stay_two(client, remote):
    for holder, name in ((client, "Ruth"), (remote, "Alice")):
        holder.create_game(players=["Mom", *PLAYERS[1:]])
        renaming.rename_player(holder.book, "Mom", name)
    assert send(remote, client).new_players == {"Alice": 1}


@pytest.mark.parametrize("imported", [False, True])
def test_player_who_comes_back_under_another_spelling_is_one_player(client, imported):
    client.create_game()
    substitutes = [
        {"seat": 0, "player": "Pat", "from_hand": 2},
        {"seat": 0, "player": "ruth", "from_hand": 4},
    ]
    game = make_game_json(*FOUR_HANDS, id="back", substitutes=substitutes)
    if imported:
        receive(client, json.dumps({"games": [game]}))
    else:
        client.call_api("POST", "/games", game)
    assert client.get_game(game)["substitutes"][1]["player"] == "Ruth"
    assert "Ruth 1 1 100%" in extract_text(client.get_page("/statistics"))
