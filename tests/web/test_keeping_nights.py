"""Nights in the export file, and through renames and merges."""

import json

import pytest

from scorekeeper.book import tables
from scorekeeper.book.transfer.importing import import_file
from scorekeeper.pinochle.errors import InputError
from tests.tools.night import CLUB, FAMILY, PAIRS, Night
from tests.tools.samples import REFERENCE, TODAY
from tests.tools.table import Table, words
from tests.web.test_importing import upload


def send(source, target, query="", update=True):
    file = source.page("/export.json" + query).data
    preview = import_file(target.book, file, TODAY, dry_run=True)
    report = import_file(target.book, file, TODAY, dry_run=False, update=update)
    assert (preview.new_nights, len(preview.remarks)) == (report.new_nights, len(report.remarks))
    return report


def rename(table, old, new):
    return table.post("/players", player=old, name=new, merge=f"{old} into {new}")


@pytest.mark.parametrize("who", [{"players": CLUB[:11]}, {"pairs": PAIRS}])
def test_a_night_is_restored_whole_and_only_once(app, table, who):
    night, other = Night(table, **who, name="Elks"), Table(app, new_book=True)
    night.round_on_paper(1)
    night.present(**{key: names[1:] for key, names in who.items()})
    first, second = night.draw(2)
    night.play(first, REFERENCE)
    table.post(f"/games/{second['game']}/state", to="deleted")
    assert [send(table, other).new_nights for _ in range(2)] == [1, 0]
    assert Night(other, night.id).get() == night.get()
    assert other.page("/export.json").data == table.page("/export.json").data


def test_a_night_travels_with_its_evening_and_comes_back_with_more_rounds(app, table):
    away = Table(app, new_book=True)
    Night(table, players=CLUB[:8], date="2026-01-01").round_on_paper(1)
    night = Night(table, players=FAMILY, date="2026-01-08")
    night.round_on_paper(1)
    night.draw(2)
    assert send(table, away, "?evening=2026-01-09").new == 2  # for the game still being played
    there = Night(away, night.id)
    there.paper(2, 1, 300, 200)
    there.present(players=[*FAMILY[1:], "Al"])
    there.round_on_paper(3)
    rename(table, "Ruth", "Ruthie")
    assert send(away, table).updated_nights == 1
    assert night.figures() == {
        name.replace("Ruth", "Ruthie"): figures for name, figures in there.figures().items()
    }
    assert night.get()["present"] == there.get()["present"]


def test_a_night_drawn_otherwise_here_is_named_and_left(app, table):
    night, away = Night(table, players=FAMILY, date="2026-01-08"), Table(app, new_book=True)
    send(table, away)
    Night(away, night.id).draw(1)
    night.round_on_paper(1)
    before = night.get()
    assert "2026-01-08 differs from the one here" in send(away, table).remarks[0]
    assert (night.get(), len(table.games())) == (before, 1)


def test_later_rounds_come_only_as_an_update(app, table):
    night, away = Night(table, players=FAMILY), Table(app, new_book=True)
    send(table, away)
    Night(away, night.id).draw(1)
    night.present(players=[*FAMILY, "Al"])
    assert send(away, table, update=False).further_nights == 1
    assert (night.get()["rounds"], table.games()) == ([], [])
    page = upload(table, away.page("/export.json").text)
    assert "Add 1 game and update 1 night" in words(page)
    table.post(page.request.path, update="yes")
    assert (len(night.get()["rounds"]), night.get()["present"]) == (1, [*FAMILY, "Al"])


def test_a_table_that_arrives_late_counts_in_its_night(app, table):
    night, away = Night(table, players=CLUB[:8], date=TODAY), Table(app, new_book=True)
    night.round_on_paper(1)
    for state in ("deleted", "kept"):
        table.post(f"/games/{night.draw(1)[0]['game']}/state", to=state)
        send(table, away, f"?evening={TODAY}")
        assert Night(away, night.id).figures() == night.figures()


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        (lambda r: r["byes"].append("Al"), "Round 1: “Al” is not one of"),
        (lambda r: r["byes"].append(r["tables"][0]["players"][0]), "is given twice"),
        (lambda r: r["tables"][0]["players"].pop(), "needs 4 entries"),
        (lambda r: r["tables"][1].update(game=r["tables"][0]["game"]), "is at two tables"),
        (lambda r: r["tables"].clear(), "It has no table"),
    ],
)
def test_a_file_with_an_impossible_round_adds_nothing(app, table, harm, why):
    Night(table, players=CLUB[:9]).draw(1)
    file, other = table.page("/export.json").json, Table(app, new_book=True)
    harm(file["nights"][0]["rounds"][0])
    with pytest.raises(InputError, match=f"Night 1: .*{why}"):
        import_file(other.book, json.dumps(file).encode(), TODAY, dry_run=False)
    assert other.games() == []


def test_a_damaged_night_is_named_and_its_games_are_saved(table):
    night = Night(table, players=FAMILY)
    [seated] = night.draw(1)
    night.paper(1, 1, 1, 2)
    with table.book.begin_write() as connection:
        connection.execute(tables.night.update().values(rounds="[[{"))
    backup = table.page("/export.json").json
    assert (len(backup["games"]), "The night of" in backup["left_out"][0]) == (1, True)
    for url in (night.url, "/export"):
        assert backup["left_out"][0] in words(table.page(url))
    urls = ("/", "/nights", "/new-night", f"/games/{seated['game']}")
    assert {table.page(url).status_code for url in urls} == {200}


def test_someone_who_has_only_sat_out_is_renamed(table):
    night = Night(table, players=FAMILY)
    night.round_on_paper(1)
    [bye], version = night.get()["rounds"][0]["byes"], table.page(night.url + "/version").text
    rename(table, bye, "Al")
    assert (night.get()["rounds"][0]["byes"], night.figures()["Al"]) == (["Al"], (255, 0.5))
    assert table.page(night.url + "/version").text != version


def test_one_person_entered_twice_gets_both_results(table):
    night = Night(table, players=FAMILY[:4])
    night.round_on_paper(1)
    night.present(players=["Ruthie", *FAMILY[1:4]])
    night.round_on_paper(2)
    ruth, ruthie = (night.figures()[name] for name in ("Ruth", "Ruthie"))
    rename(table, "Ruthie", "Ruth")
    assert night.figures()["Ruth"] == (ruth[0] + ruthie[0], ruth[1] + ruthie[1])
    assert night.get()["players"] == night.get()["present"] == FAMILY[:4]
    assert night.game(night.draw(2)[0])["players"] == night.draw(2)[0]["players"]


def test_two_who_were_in_one_round_are_not_merged(table):
    night = Night(table, players=CLUB[:8])
    first, second = night.draw(1)
    refused = rename(table, first["players"][0], second["players"][0])
    assert "so they are two people" in words(refused)
    assert night.draw(1) == [first, second]
