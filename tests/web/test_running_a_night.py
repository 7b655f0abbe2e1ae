"""The organiser's pages, without scripts."""

import csv
import io
import re

import pytest

from tests.tools.night import CLUB, FAMILY, PAIRS, Night, sums
from tests.tools.samples import FOUR_HANDS, REFERENCE
from tests.tools.table import fields, words


def started(table, **form):
    return Night(table, table.post("/new-night", **form).request.path.rpartition("/")[2])


def ticked(page):
    return re.findall(r'name="who" value="([^"]+)" checked', page.text)


def swap(table, night, *who):
    seen = fields(table.page(night.url + "/swap").text)["seen"]
    return table.post(night.url + "/swap", who=list(who), seen=seen)


def test_ticks_and_a_pasted_list_make_one_night_however_often_sent(table):
    Night(table, players=CLUB)
    assert table.page("/new-night").text.count('name="who"') == 23
    form = {"who": CLUB[:7], "names": "Al\r\nJo", "once": "1", "rules": "ones:partnership"}
    night, again = started(table, **form), started(table, **form)
    assert again.id == night.id
    assert (night.get()["players"], night.get()["rounds"]) == ([*CLUB[:7], "Al", "Jo"], [])
    assert night.get()["house_rules"].items() >= {"scale": 1, "hands": 4}.items()


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ({"names": "Al"}, "four players or more, not 3"),
        ({"names": "Al\nJo\nruth"}, "ruth is given twice"),
        ({"names": "Al\nJo", "rules": "three-handed"}, "Three-handed is for 3 players"),
        ({"names": "\n".join(f"P{n}" for n in range(199))}, "200 people at most, not 201"),
        ({"names": "Al & Jo\nBo", "partners": "pairs"}, "“Bo” is not one pair"),
    ],
)
def test_a_refusal_keeps_all_that_was_typed(table, more, why):
    page = table.post("/new-night", who=["Ruth", "Max"], name="Elks", **more)
    assert (page.status_code, why in words(page)) == (422, True)
    assert (ticked(page), 'value="Elks"' in page.text) == (["Max", "Ruth"], True)
    assert " ".join(more["names"].split()) in words(page)


@pytest.mark.parametrize("who", [{"players": CLUB}, {"pairs": PAIRS}])
def test_next_week_starts_from_this_one(table, who):
    said = {"rules": "double-deck", "house_rules": {"target": 300}, "rank_by": "points"}
    last = Night(table, **who, **said, name="Elks", date="2026-01-08")
    assert f"/new-night?from={last.id}" in table.page("/new-night").text
    page = table.page(f"/new-night?from={last.id}")
    form = dict(re.findall(r'<select id="(\w+)".*?<option selected value="(.*?)"', page.text))
    form |= {"who": ticked(page), "partners": next(iter(who)), "name": "Elks"}
    form["names"] = re.search("<textarea.*?>(.*?)<", page.text, re.S)[1].replace("&amp;", "&")
    table.post(f"/new-night?from={last.id}", **form)
    new = table.api("GET", "/nights")[1]["nights"][0]
    assert new.items() >= said.items()
    assert (new["id"] != last.id, sorted(new["present"])) == (True, sorted(last.get()["present"]))


@pytest.mark.parametrize("house", [{}, {"hands": 4, "ties_stand": True, "target": None}])
def test_a_night_leaves_an_ordinary_new_game_its_own_rules(table, house):
    [seated] = Night(table, players=FAMILY, rules="partnership", house_rules=house).draw(1)
    opening = words(table.page(f"/games/{seated['game']}"))
    assert ("4 hands. A tie stands." in opening, "House rules" in opening) == (True, False)
    assert fields(table.page("/new").text, "/new")["rules"] == "partnership"


def test_two_organisers_ticking_people_undo_nothing_of_each_other(table):
    night = Night(table, players=CLUB[:8])
    url, was = night.url + "/present", CLUB[:8]
    table.post(url, was=was, who=was[1:], names="Al")
    table.post(url, was=was, who=was[:-1], names="Jo")
    assert night.get()["present"] == [*CLUB[1:7], "Al", "Jo"]


@pytest.mark.parametrize("who", [{"players": CLUB[:9]}, {"pairs": PAIRS}])
def test_a_swap_moves_the_seats_of_the_games_too(table, who):
    night = Night(table, **who)
    first, _ = night.draw(1)
    byes, stale = night.get()["rounds"][0]["byes"], table.form({"url": f"/games/{first['game']}"})
    seen = fields(table.page(night.url + "/swap").text)["seen"]
    for _ in range(2):  # the second tap must not swap them back
        table.post(night.url + "/swap", who=[first["players"][0], byes[0]], seen=seen)
    [after] = night.get()["rounds"]
    assert first["players"][0] in after["byes"]
    assert set(byes) < set(after["tables"][0]["players"])
    assert night.game(first)["players"] == after["tables"][0]["players"]
    assert table.send(night.game(first), stale, 0).status_code == 409


def test_a_table_that_has_begun_is_neither_swapped_nor_taken_back(table):
    night = Night(table, players=CLUB[:8])
    first, second = tables = night.draw(1)
    table.tap(night.game(second), 0)
    assert "Table 2 has begun" in words(
        swap(table, night, first["players"][0], second["players"][0])
    )
    assert "Tick two to swap, not 1" in words(swap(table, night, first["players"][0]))
    assert "Table 2 has begun" in words(table.post(night.url, take_back=first["game"]))
    assert night.draw(1) == tables


def test_a_draw_that_nobody_has_played_leaves_no_trace(table):
    night = Night(table, players=CLUB[:8])
    night.round_on_paper(1)
    first, _ = night.draw(2)
    table.tap(night.game(first), 0)
    table.press(night.game(first), "undo")
    for _ in range(2):
        assert table.post(night.url, take_back=first["game"]).status_code == 200
    assert (len(night.get()["rounds"]), len(table.games())) == (1, 2)
    assert table.page("/export.json").json["deleted_games"] == []


def test_time_stops_every_open_table_and_paper_can_follow(table):
    night = Night(table, players=CLUB[:12])
    tables = night.draw(1)
    night.play(tables[0], *FOUR_HANDS)
    night.play(tables[1], REFERENCE, {"bidder": 0})
    night.play(tables[2], {"bidder": 2})  # a stray tap at a table that keeps paper
    assert "Still playing: tables 2 and 3" in words(table.page(night.url))
    assert "No score is entered at table 3" in words(table.page(night.url + "/rounds/1/time"))
    assert "Stopped with no score" in words(table.post(night.url + "/rounds/1/time"))
    assert [night.game(t)["sheet"]["ended_by"] for t in tables] == ["hands", "stopped", "stopped"]
    url = night.url + "/rounds/1/tables/3"
    form = fields(table.page(url).text) | {"sides-0-points": "1,020", "sides-1-minus": "y"}
    form["was"] = [0, 0]
    assert "Enter the total of" in words(table.post(url, **form))
    assert table.post(url, **form | {"sides-1-points": "145", "seen": "0"}).status_code == 422
    night.draw(2)
    assert "Round 1 has no score at table 3" in words(table.page(night.url))
    table.post(url, **form | {"sides-1-points": "145"})
    results = [[(910, 810), (-285, 140), (1020, -145)]]
    assert night.figures() == sums(night.get()["rounds"][:1], results)


def test_totals_overwrite_no_others_unseen_and_no_award(table):
    night = Night(table, players=FAMILY)
    [seated], url = night.draw(1), night.url + "/rounds/1/tables/1"
    form = fields(table.page(url).text) | {"sides-0-points": 310, "sides-1-points": 400}
    night.paper(1, 1, 300, 400)
    night.api("PATCH", f"/games/{seated['game']}", {"awarded": 0})
    told = words(table.post(url, **form | {"was": [0, 0]}))
    assert "has just entered 300 and 400" in told
    assert "stays awarded to" in told
    table.post(url, **form | {"was": [300, 400]})
    assert night.figures()[seated["players"][0]] == (310, 1)


def test_a_latecomer_can_take_a_seat_and_a_substitute_keeps_another(table):
    night = Night(table, players=[*FAMILY[:4], "Slip"])
    table.post(night.url, take_back=night.draw(1)[0]["game"])
    night.present(players=FAMILY[:4])
    [seated], jo = night.draw(1), [{"seat": 0, "player": "Jo", "from_hand": 1}]
    night.api("PATCH", f"/games/{seated['game']}", {"substitutes": jo})
    night.present(players=[*FAMILY[:4], "Al"])
    swap(table, night, "Al", seated["players"][1])
    assert night.get()["rounds"][0]["byes"] == [seated["players"][1]]
    assert (night.game(seated)["players"][1], night.game(seated)["substitutes"]) == ("Al", jo)
    assert "Slip" not in table.page("/new-night").text


@pytest.mark.parametrize("total", [6200, 413])
def test_an_unlikely_total_is_asked_about_and_can_replace_hands(table, total):
    night = Night(table, players=FAMILY)
    [seated], url = night.draw(1), night.url + "/rounds/1/tables/1"
    night.play(seated, REFERENCE)
    typed = {"sides-0-points": total, "sides-1-points": 400, "was": [-285, 140]}
    asked = table.post(url, **fields(table.page(url).text) | typed)
    assert f"{total} would be unusual" in words(asked)
    assert "take the place of the 1 hand entered" in words(asked)
    table.post(url, **fields(asked.text) | typed)
    assert night.game(seated)["sheet"]["totals"] == [total, 400]
    table.press(night.game(seated), "undo")
    assert night.game(seated)["hands"] == [REFERENCE]


def test_a_draw_is_offered_again_once_someone_in_it_has_left(table):
    night = Night(table, players=FAMILY)
    [seated] = night.draw(1)
    gone = seated["players"][0]
    night.present(players=[name for name in FAMILY if name != gone])
    assert f"no longer here: {gone}. Draw again" in words(table.page(night.url))
    for _ in range(2):
        table.post(night.url, take_back=seated["game"], draw=1)
    assert (gone in str(night.get()["rounds"]), len(table.games())) == (False, 1)


def test_a_game_that_is_opened_again_is_named_as_holding_up_the_night(table):
    night = Night(table, players=FAMILY)
    for number in (1, 2):
        night.round_on_paper(number)
    first, second = (night.game(night.draw(number)[0]) for number in (1, 2))
    table.press(first, "undo")
    assert "has not finished round 1" in words(table.page(second["url"]))
    assert "Round 1 is open again at table 1. Go to round 1" in words(table.page(night.url))


def test_new_names_are_shown_before_the_draw_and_a_club_crowds_out_no_family(table):
    table.create(date="2026-01-01")
    night = Night(table, players=[*CLUB[:7], "Ruht"])
    assert "New to this scorebook: Pat, Alma, Otto and Ruht." in words(table.page(night.url))
    night.draw(1)
    chips = re.findall('aria-pressed="false">(\\w+)</button>', table.page("/new").text)
    assert chips[:4] == sorted(FAMILY[:4])


def test_a_table_has_no_rematch_and_no_other_names(table):
    night = Night(table, players=FAMILY)
    [seated] = night.draw(1)
    night.paper(1, 1, 1, 2)
    url = f"/games/{seated['game']}"
    assert table.post(url + "/rematch").status_code == 409
    refused = table.post(url + "/names", wrong=seated["players"][0], right="Al")
    assert "A night drew these seats" in words(refused)


def test_only_a_night_with_no_score_is_deleted(table):
    night = Night(table, players=FAMILY)
    night.round_on_paper(1)
    [second] = night.draw(2)
    assert "has scores in it" in words(table.post(night.url + "/details", delete="yes"))
    [first] = night.draw(1)
    table.post(f"/games/{first['game']}/state", to="deleted")
    table.post(night.url + "/details", delete="yes")
    assert {table.api("GET", url)[0] for url in (night.url, f"/games/{second['game']}")} == {404}
    assert "Rematch" in words(table.post(f"/games/{first['game']}/state", to="kept"))


def test_the_home_page_has_a_clubs_night_and_a_familys_game(table):
    Night(table, players=CLUB, name="Elks").draw(1)
    Night(table, players=FAMILY).draw(1)
    home = words(table.page("/"))
    assert ("Elks Round 1" in home, home.count("Carry on")) == (True, 1)


def test_standings_open_in_a_spreadsheet_as_text_and_numbers(table):
    night = Night(table, players=["=1+1", "Zoë", 'Al "Ace", Jr', "-", "@x"], rank_by="points")
    night.round_on_paper(1)
    text = table.page(night.url + "/standings.csv").data.decode("utf-8-sig")
    heading, *rows = csv.reader(io.StringIO(text))
    assert heading == ["rank", "player", "points", "wins", "played", "byes"]
    assert {row[1] for row in rows} == {"'=1+1", "Zoë", 'Al "Ace", Jr', "'-", "'@x"}
    assert [row[2:4] for row in rows[1:4]] == [["655", "1"], ["255", "0.5"], ["-145", "0"]]
