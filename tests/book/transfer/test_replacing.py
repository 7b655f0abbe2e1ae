"""Choosing between two copies of a game or night."""

import pytest

from scorekeeper.book.transfer.choices import Resolution
from scorekeeper.book.transfer.report import ImportStatus
from tests.tools.client import extract_text
from tests.tools.files import export_bytes, list_deleted, list_statuses, receive, send
from tests.tools.night_client import CLUB, FAMILY, NightClient
from tests.tools.samples import FOUR_HANDS, REFERENCE_HAND, THREE_HANDS, TODAY
from tests.tools.server import run_command


def send_and_choose(source, target, resolution):
    """Import with the same choice for everything that offers one."""
    file = export_bytes(source)
    first = receive(target, file)
    keys = [line.key for line in (*first.lines, *first.night_lines) if line.key]
    return receive(target, file, resolutions=dict.fromkeys(keys, resolution))


@pytest.fixture
def game(client, remote):
    """A game whose second hand was corrected in the other scorebook."""
    game = client.create_game(*FOUR_HANDS)
    send(client, remote)
    remote.correct_fact(game, 2, "meld.0", 60)
    return game


def test_replaced_game_is_kept_under_a_new_id_and_no_file_brings_it_back(client, remote, game):
    older = export_bytes(client)
    (line,) = send(remote, client, update=True).lines
    assert "The copies differ in hand 2’s meld." in str(line)
    assert list_statuses(send(remote, client, replace=True)) == [ImportStatus.REPLACED]
    [loser] = list_deleted(client)
    assert (client.get_totals(game), loser["hands"]) == ([930, 810], FOUR_HANDS)
    assert loser["id"] != game["id"]
    assert list_statuses(receive(client, older, update=True)) == [ImportStatus.CHANGED]
    assert "Undo import" in extract_text(client.get_page(game["url"]))
    client.press(game, "undo")
    assert client.get_game(game)["hands"] == FOUR_HANDS


def test_keeping_the_game_here_puts_the_files_copy_under_deleted_games_once(client, remote, game):
    for _ in range(2):
        report = send_and_choose(remote, client, Resolution.KEEP_OURS)
        assert (list_statuses(report), client.get_totals(game)) == (
            [ImportStatus.SET_ASIDE],
            [910, 810],
        )
        assert [loser["hands"] for loser in list_deleted(client)] == [
            remote.get_game(game)["hands"]
        ]


def test_choice_does_not_apply_to_a_game_that_changed_after_the_preview(client, remote, game):
    (line,) = send(remote, client).lines
    client.correct_fact(game, 1, "meld.1", 80)
    report = send(remote, client, resolutions={line.key: Resolution.TAKE_THEIRS})
    assert (list_statuses(report), client.get_totals(game)) == ([ImportStatus.CHANGED], [910, 830])
    assert "changed here after the preview" in report.remarks[0]


def test_game_that_went_further_here_is_left_unless_that_is_chosen(client, remote):
    game = client.create_game(*FOUR_HANDS)
    send(client, remote)
    for hand in (4, 3):
        remote.press(game, "remove", f"?hand={hand}")
    assert list_statuses(send(remote, client, replace=True)) == [ImportStatus.BEHIND]
    send_and_choose(remote, client, Resolution.TAKE_THEIRS)
    assert client.get_game(game)["hands"] == FOUR_HANDS[:2]
    assert [loser["hands"] for loser in list_deleted(client)] == [FOUR_HANDS]
    client.tap(game, 2)
    assert client.get_game(game)["hands"][2:] == [{"bidder": 2}]


def test_deleted_game_is_left_unless_it_is_restored_as_the_file_has_it(client, remote, game):
    client.post(game["url"] + "/delete")
    assert list_statuses(send(remote, client, replace=True)) == [ImportStatus.DELETED]
    assert list_statuses(send_and_choose(remote, client, Resolution.TAKE_THEIRS)) == [
        ImportStatus.RESTORED
    ]
    assert client.get_totals(game) == [930, 810]
    assert [loser["hands"] for loser in list_deleted(client)] == [FOUR_HANDS]


@pytest.mark.parametrize("other", [{"rules": "partnership"}, {"rules": "colliers", "seats": 3}])
def test_copy_under_other_rules_or_seats_can_replace_a_game(client, remote, other):
    game = client.create_game(*THREE_HANDS, id="ours")
    client.tap(game, 3, 195, "D", 100)
    theirs = remote.create_game(id="ours", note="Again", **other)
    for _ in range(2):
        send(remote, client, replace=True)
    assert client.get_game(game) | {"version": 1} == theirs
    assert (client.get_page(game["url"]).status_code, len(list_deleted(client))) == (200, 1)


@pytest.mark.slow
def test_command_names_the_first_difference_and_replaces_on_request(client, remote, game, tmp_path):
    for name, holder in (("ours", client), ("theirs", remote)):
        (tmp_path / name).write_bytes(export_bytes(holder))
    run_command(tmp_path / "home", "import", tmp_path / "ours")
    for flags, line, summary in (
        (["--update"], "differ in hand 2’s meld", "add --replace"),
        (["--replace", "--dry-run"], "(would replace the copy here)", "Would replace 1 game."),
        (["--replace"], "Max 930, Nick & Sue 810  Ruth & Max won  (replaced)", "Replaced 1 game."),
        ([], "(already here)", "Added 0 of 1"),
    ):
        done = run_command(tmp_path / "home", "import", tmp_path / "theirs", *flags)
        assert (done.returncode, line in done.stdout, summary in done.stderr) == (0, True, True)


@pytest.fixture
def nights(client, remote):
    """A night after its first round, here and in the other scorebook."""
    night = NightClient(client, players=CLUB[:9], date=TODAY)
    night.enter_round_totals(1)
    send(client, remote)
    return night, NightClient(remote, night.id)


def test_update_brings_who_is_present_and_the_ranking(client, remote, nights):
    here, there = nights
    older = export_bytes(client)
    there.set_present(players=[*CLUB[1:9], "Al"])
    remote.post(
        there.url + "/details",
        name="Elks",
        date=TODAY,
        rank_by="points",
        movement="draw",
        bye="average",
    )
    assert there.get_night()["rank_by"] != here.get_night()["rank_by"]
    assert send(remote, client, update=True).night_lines[0].status is ImportStatus.UPDATED
    assert here.get_night() == there.get_night()
    assert receive(client, older, replace=True).night_lines[0].status is ImportStatus.BEHIND


def test_details_changed_on_both_sides_conflict(client, remote, nights):
    here, there = nights
    here.set_present(players=CLUB[:8])
    there.set_present(players=CLUB[1:9])
    assert send(remote, client, update=True).night_lines[0].status is ImportStatus.CHANGED
    send(remote, client, replace=True)
    assert here.get_night() == there.get_night()


@pytest.mark.parametrize("resolution", [Resolution.KEEP_OURS, Resolution.TAKE_THEIRS])
@pytest.mark.parametrize("player", [0, 1])
def test_conflict_of_details_loses_no_round(client, remote, nights, player, resolution):
    here, there = nights
    here.set_present(players=CLUB[:8])
    there.set_present(players=CLUB[1:9])
    nights[player].enter_round_totals(2)
    rounds = nights[player].get_night()["rounds"]
    send_and_choose(remote, client, resolution)
    present = CLUB[:8] if resolution is Resolution.KEEP_OURS else CLUB[1:9]
    assert (here.get_night()["present"], here.get_night()["rounds"]) == (present, rounds)
    assert (len(client.list_games()), list_deleted(client)) == (4, [])


def test_round_drawn_alike_on_both_sides_is_one_round(client, remote, nights):
    for table, night in enumerate(nights, 1):
        night.draw(2)
        night.enter_totals(2, table, 500, 100 * table)
    send(remote, client, update=True)
    send(client, remote, update=True)
    assert (nights[0].get_night(), len(client.list_games())) == (nights[1].get_night(), 4)


@pytest.mark.parametrize("resolution", [None, Resolution.KEEP_OURS, Resolution.TAKE_THEIRS])
@pytest.mark.parametrize("is_redrawn", [False, True])
def test_round_drawn_differently_is_never_doubled(client, remote, nights, is_redrawn, resolution):
    here, there = nights
    if is_redrawn:  # which gives its games other ids
        remote.post(there.url, undo_draw=there.draw(2)[0]["game"])
    there.set_present(players=CLUB[10:18])
    there.enter_round_totals(2)
    here.play(here.draw(2)[0], REFERENCE_HAND)
    before = here.get_night()
    send_and_choose(remote, client, resolution)
    assert len(client.list_games()) == 4
    if resolution is Resolution.TAKE_THEIRS:
        assert here.get_night() == there.get_night()
        assert [loser["hands"] for loser in list_deleted(client)] == [[REFERENCE_HAND]]
    else:
        assert (here.get_night(), len(list_deleted(client))) == (before, 2 if resolution else 0)


def test_spreadsheet_cannot_reseat_a_nights_table(client, remote):
    night = NightClient(client, players=FAMILY)
    [table] = night.draw(1)
    remote.create_game(REFERENCE_HAND, id=table["game"], players=table["players"][::-1])
    assert list_statuses(send(remote, client, "csv", replace=True)) == [ImportStatus.RESEATED]
