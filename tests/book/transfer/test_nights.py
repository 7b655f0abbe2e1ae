"""Nights in the export file, and through renames and merges."""

import json

import pytest

from scorekeeper.book import tables
from scorekeeper.book.transfer.choices import ImportChoices
from scorekeeper.book.transfer.importing import import_file
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.pinochle.errors import InputError
from tests.tools.client import ScorebookClient, extract_text
from tests.tools.night_client import CLUB, FAMILY, PAIRS, NightClient
from tests.tools.samples import REFERENCE_HAND, TODAY


def transfer(source, target, query="", update=True):
    file = source.get_page("/export.json" + query).data
    preview = import_file(target.book, file, TODAY, dry_run=True)
    report = import_file(target.book, file, TODAY, dry_run=False, choices=ImportChoices(update))
    assert preview.remarks == report.remarks
    return report


def rename_player(client, old, new):
    return client.post("/players", player=old, name=new)


@pytest.mark.parametrize("who", [{"players": CLUB[:11]}, {"pairs": PAIRS}])
def test_night_is_imported_completely_and_only_once(app, client, who):
    night, other = NightClient(client, **who, name="Elks"), ScorebookClient(app, new_book=True)
    night.enter_round_totals(1)
    night.set_present(**{key: names[1:] for key, names in who.items()})
    first, second = night.draw(2)
    night.play(first, REFERENCE_HAND)
    client.post(f"/games/{second['game']}/delete")
    assert [transfer(client, other).night_counts[ImportStatus.NEW] for _ in range(2)] == [1, 0]
    assert NightClient(other, night.id).get_night() == night.get_night()
    assert other.get_page("/export.json").data == client.get_page("/export.json").data


def test_night_exports_with_its_evening_and_updates_with_more_rounds(app, client):
    away = ScorebookClient(app, new_book=True)
    NightClient(client, players=CLUB[:8], date="2026-01-01").enter_round_totals(1)
    night = NightClient(client, players=FAMILY, date="2026-01-08")
    night.enter_round_totals(1)
    night.draw(2)
    assert transfer(client, away, "?evening=2026-01-09").new == 2  # for the game still being played
    there = NightClient(away, night.id)
    there.enter_totals(2, 1, 300, 200)
    there.set_present(players=[*FAMILY[1:], "Al"])
    there.enter_round_totals(3)
    rename_player(client, "Ruth", "Ruthie")
    assert transfer(away, client).night_counts[ImportStatus.UPDATED] == 1
    assert night.get_points_and_wins() == {
        name.replace("Ruth", "Ruthie"): figures
        for name, figures in there.get_points_and_wins().items()
    }
    assert night.get_night()["present"] == there.get_night()["present"]


def test_later_rounds_are_imported_only_as_an_update(app, client):
    night, away = NightClient(client, players=FAMILY), ScorebookClient(app, new_book=True)
    transfer(client, away)
    NightClient(away, night.id).draw(1)
    night.set_present(players=[*FAMILY, "Al"])
    assert transfer(away, client, update=False).night_counts[ImportStatus.NEWER] == 1
    assert (night.get_night()["rounds"], client.list_games()) == ([], [])
    page = client.upload_text(away.get_page("/export.json").text)
    assert "Update 1 game night" in extract_text(page)
    client.post(page.request.path, update="yes")
    assert (len(night.get_night()["rounds"]), night.get_night()["present"]) == (1, [*FAMILY, "Al"])


def test_table_imported_later_counts_in_its_night(app, client):
    night, away = (
        NightClient(client, players=CLUB[:8], date=TODAY),
        ScorebookClient(app, new_book=True),
    )
    night.enter_round_totals(1)
    for action in ("delete", "state"):
        client.post(f"/games/{night.draw(1)[0]['game']}/{action}", to="kept")
        transfer(client, away, f"?evening={TODAY}")
        assert NightClient(away, night.id).get_points_and_wins() == night.get_points_and_wins()


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        (lambda r: r["byes"].append("Al"), "Round 1: “Al” is not one of"),
        (lambda r: r["byes"].append(r["tables"][0]["players"][0]), "is listed twice"),
        (lambda r: r["tables"][0]["players"].pop(), "needs 4 entries"),
        (lambda r: r["tables"][1].update(game=r["tables"][0]["game"]), "is at two tables"),
        (lambda r: r["tables"].clear(), "It has no table"),
    ],
)
def test_file_with_an_impossible_round_adds_nothing(app, client, harm, why):
    NightClient(client, players=CLUB[:9]).draw(1)
    file, other = client.get_page("/export.json").json, ScorebookClient(app, new_book=True)
    harm(file["nights"][0]["rounds"][0])
    with pytest.raises(InputError, match=f"Game night 1: .*{why}"):
        import_file(other.book, json.dumps(file).encode(), TODAY, dry_run=False)
    assert other.list_games() == []


def test_export_reports_a_damaged_night_and_includes_its_games(client):
    night = NightClient(client, players=FAMILY)
    [seated] = night.draw(1)
    night.enter_totals(1, 1, 1, 2)
    with client.book.begin_write() as connection:
        connection.execute(tables.night.update().values(rounds="[[{"))
    backup = client.get_page("/export.json").json
    assert (len(backup["games"]), "The night from" in backup["left_out"][0]) == (1, True)
    for url in (night.url, "/export"):
        assert backup["left_out"][0] in extract_text(client.get_page(url))
    urls = ("/", "/nights", "/new-night", f"/games/{seated['game']}")
    assert {client.get_page(url).status_code for url in urls} == {200}


def test_player_with_only_a_bye_can_be_renamed(client):
    night = NightClient(client, players=FAMILY)
    night.enter_round_totals(1)
    [bye], version = (
        night.get_night()["rounds"][0]["byes"],
        client.get_page(night.url + "/version").text,
    )
    rename_player(client, bye, "Al")
    assert (night.get_night()["rounds"][0]["byes"], night.get_points_and_wins()["Al"]) == (
        ["Al"],
        (255, 0.5),
    )
    assert client.get_page(night.url + "/version").text != version


def test_merged_players_combine_their_night_results(client):
    night = NightClient(client, players=FAMILY[:4])
    night.enter_round_totals(1)
    night.set_present(players=["Ruthie", *FAMILY[1:4]])
    night.enter_round_totals(2)
    ruth, ruthie = (night.get_points_and_wins()[name] for name in ("Ruth", "Ruthie"))
    client.post("/players/merge", keep="Ruth", remove="Ruthie")
    assert night.get_points_and_wins()["Ruth"] == (ruth[0] + ruthie[0], ruth[1] + ruthie[1])
    assert night.get_night()["players"] == night.get_night()["present"] == FAMILY[:4]
    assert night.get_game(night.draw(2)[0])["players"] == night.draw(2)[0]["players"]


def test_players_in_the_same_round_cannot_be_merged(client):
    night = NightClient(client, players=CLUB[:8])
    first, second = night.draw(1)
    names = {"keep": first["players"][0], "remove": second["players"][0]}
    for refused in (
        client.phone.get("/players/merge", query_string=names),
        client.post("/players/merge", **names),
    ):
        assert "so they are two people" in extract_text(refused)
    assert night.draw(1) == [first, second]
