"""Undoing an import."""

import json

import pytest

from scorekeeper.book import games, renaming, saved_rules, scorebooks
from scorekeeper.book.transfer.choices import Resolution
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.book.transfer.undoing import preview_undo, undo_import
from scorekeeper.pinochle.errors import NotFoundError
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools.client import ScorebookClient
from tests.tools.files import export_bytes, list_deleted, list_statuses, receive, send
from tests.tools.night_client import CLUB, NightClient
from tests.tools.samples import FOUR_HANDS, REFERENCE_HAND, THREE_HANDS, TODAY, make_game_json


def test_undo_leaves_the_scorebook_as_it_was_and_the_file_can_come_again(client, remote):
    updated, replaced = client.create_game(*THREE_HANDS[:2]), client.create_game(*FOUR_HANDS)
    client.put_hand(updated, 3, THREE_HANDS[2])
    remote.create_game(players=["Ruth", "A", "B", "C"])
    send(client, remote)
    remote.put_hand(updated, 4, FOUR_HANDS[3])
    remote.correct_fact(replaced, 2, "meld.0", 60)
    NightClient(remote, players=CLUB[:8]).enter_round_totals(1)
    saved_rules.save_rules(remote.book, "Ours", parse_rules(None, {"hands": 6}))
    scorebooks.rename_scorebook(remote.book, "Away")
    before, first = export_bytes(client), send(remote, client, replace=True)
    assert preview_undo(client.book, first.import_id) == undo_import(client.book, first.import_id)
    assert export_bytes(client) == before
    with pytest.raises(NotFoundError, match="already been undone"):
        undo_import(client.book, first.import_id)
    again = send(remote, client, replace=True)
    assert list_statuses(again) == list_statuses(first)
    undo_import(client.book, again.import_id)
    client.press(updated, "undo")
    assert client.get_game(updated)["hands"] == THREE_HANDS[:2]


def test_edited_games_are_named_and_left_with_the_copies_that_they_replaced(client, remote):
    replaced = client.create_game(*FOUR_HANDS, date=TODAY)
    send(client, remote)
    remote.correct_fact(replaced, 2, "meld.0", 60)
    added, _ = (remote.create_game(REFERENCE_HAND, date=TODAY) for _ in range(2))
    import_id = send(remote, client, replace=True).import_id
    client.tap(added, 1)
    client.correct_fact(replaced, 2, "meld.0", 80)
    report = undo_import(client.book, import_id)
    assert (report.removed, report.restored, len(report.edited)) == (1, 0, 2)
    assert {game["id"] for game in client.list_games()} == {added["id"], replaced["id"]}
    assert [loser["hands"] for loser in list_deleted(client)] == [FOUR_HANDS]


def test_rename_is_no_edit_and_imports_can_be_undone_from_the_last(client, remote):
    game = remote.create_game(*THREE_HANDS)
    first = send(remote, client).import_id
    remote.put_hand(game, 4, FOUR_HANDS[3])
    second = send(remote, client, update=True).import_id
    assert len(undo_import(client.book, first).edited) == 1
    renaming.rename_player(client.book, "Ruth", "Ruthie")
    undo_import(client.book, second)
    now = client.get_game(game)
    assert (now["players"][0], now["hands"]) == ("Ruthie", THREE_HANDS)
    undo_import(client.book, first)
    assert (client.list_games(), list_deleted(client)) == ([], [])


def test_restored_game_is_deleted_again(client):
    game = client.create_game(*FOUR_HANDS)
    file = export_bytes(client)
    client.post(game["url"] + "/delete")
    before, (line,) = export_bytes(client), receive(client, file).lines
    report = receive(client, file, resolutions={line.key: Resolution.TAKE_THEIRS})
    undo_import(client.book, report.import_id)
    assert (list_statuses(report), export_bytes(client)) == ([ImportStatus.RESTORED], before)


@pytest.mark.parametrize("is_played_on", [False, True])
def test_replaced_night_goes_back_whole_or_stays_whole(client, remote, is_played_on):
    here = NightClient(client, players=CLUB[:8], date=TODAY)
    send(client, remote)
    there = NightClient(remote, here.id)
    there.set_present(players=CLUB[10:18])
    there.enter_round_totals(1)
    here.play(here.draw(1)[0], REFERENCE_HAND)
    before, import_id = here.get_night(), send(remote, client, replace=True).import_id
    if is_played_on:
        here.enter_totals(1, 2, 5, 6)
        before = here.get_night()
    undo_import(client.book, import_id)
    assert (here.get_night(), len(client.list_games())) == (before, 2)
    assert len(list_deleted(client)) == is_played_on


def test_removed_games_watch_link_is_dead(client):
    file = json.dumps({"games": [make_game_json(id=f"g{n}") for n in range(450)]})
    import_id = receive(client, file).import_id
    page = client.post("/games/g7/watch", watch="on")
    link = "/watch/" + page.text.split("/watch/")[1][:18]
    assert client.get_page(link).status_code == 200
    assert undo_import(client.book, import_id).removed == 450
    assert (client.list_games(), client.get_page(link).status_code) == ([], 404)


def test_undo_of_an_earlier_import_leaves_a_table_that_a_later_one_replaced(client, remote):
    here = NightClient(client, players=CLUB[:4], date=TODAY)
    here.draw(1)
    send(client, remote)
    other = ScorebookClient(client.app, new_book=True)
    NightClient(other, id=here.id, players=CLUB[10:14], date=TODAY).enter_round_totals(1)
    NightClient(remote, here.id).enter_totals(1, 1, 5, 6)
    first = send(remote, client, update=True).import_id
    send(other, client, replace=True)
    before = export_bytes(client)
    assert (len(undo_import(client.book, first).edited), export_bytes(client)) == (2, before)


def test_undo_leaves_a_round_that_later_ones_were_played_after(client, remote):
    here = NightClient(client, players=CLUB[:4], date=TODAY)
    here.draw(1)
    send(client, remote)
    NightClient(remote, here.id).enter_round_totals(1)
    import_id = send(remote, client, update=True).import_id
    here.enter_round_totals(2)
    before = here.get_night()
    assert (len(undo_import(client.book, import_id).edited), here.get_night()) == (1, before)


@pytest.mark.parametrize("resolution", [Resolution.KEEP_OURS, Resolution.TAKE_THEIRS])
def test_undo_leaves_a_losing_copy_that_has_been_restored(client, remote, resolution):
    game = client.create_game(*FOUR_HANDS)
    send(client, remote)
    remote.correct_fact(game, 2, "meld.0", 60)
    (line,) = send(remote, client).lines
    import_id = send(remote, client, resolutions={line.key: resolution}).import_id
    games.restore_game(client.book, list_deleted(client)[0]["id"])
    games.delete_game(client.book, game["id"])
    before = export_bytes(client)
    assert (len(undo_import(client.book, import_id).edited), export_bytes(client)) == (1, before)
