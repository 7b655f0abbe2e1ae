"""The organizer's pages, without scripts."""

import csv
import io
import re

import pytest

from scorekeeper.book.transfer.importing import import_file
from tests.tools.client import ScorebookClient, extract_text, parse_form_values, parse_hidden_fields
from tests.tools.night_client import CLUB, FAMILY, PAIRS, NightClient, compute_expected_standings
from tests.tools.samples import FOUR_HANDS, REFERENCE_HAND, TODAY


def start_night(client, **form):
    return NightClient(client, client.post("/new-night", **form).request.path.rpartition("/")[2])


def list_checked_names(page):
    return re.findall(r'name="who" value="([^"]+)" checked', page.text)


def swap_players(client, night, *who, number=1):
    url = f"{night.url}/rounds/{number}/swap"
    return client.post(
        url, who=list(who), seen=parse_hidden_fields(client.get_page(url).text)["seen"]
    )


def confirm_swap(client, preview, *who):
    return client.post(
        preview.request.path, **parse_hidden_fields(preview.text) | {"who": list(who)}
    )


def test_checked_and_pasted_names_create_one_night_even_if_resubmitted(client):
    NightClient(client, players=CLUB)
    assert client.get_page("/new-night").text.count('name="who"') == 23
    form = {"who": CLUB[:7], "names": "Al\r\nJo", "once": "1", "rules": "ones:partnership"}
    night, again = start_night(client, **form), start_night(client, **form)
    assert again.id == night.id
    assert (night.get_night()["players"], night.get_night()["rounds"]) == (
        [*CLUB[:7], "Al", "Jo"],
        [],
    )
    assert night.get_night()["house_rules"].items() >= {"scale": 1, "hands": 4}.items()


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ({"names": "Al"}, "four players or more, not 3"),
        ({"names": "Al\nJo\nruth"}, "ruth is listed twice"),
        ({"names": "Al\nJo", "rules": "three-handed"}, "Three-handed is for 3 players"),
        ({"names": "\n".join(f"P{n}" for n in range(199))}, "200 people at most, not 201"),
        ({"names": "Al & Jo\nBo", "partners": "pairs"}, "“Bo” is not a pair"),
    ],
)
def test_rejected_night_form_keeps_typed_values(client, more, why):
    page = client.post("/new-night", who=["Ruth", "Max"], name="Elks", **more)
    assert (page.status_code, why in extract_text(page)) == (422, True)
    assert (list_checked_names(page), 'value="Elks"' in page.text) == (["Max", "Ruth"], True)
    assert " ".join(more["names"].split()) in extract_text(page)


@pytest.mark.parametrize("who", [{"players": CLUB}, {"pairs": PAIRS}])
def test_new_night_can_copy_an_earlier_night(client, who):
    said = {"rules": "double-deck", "house_rules": {"target": 300}, "rank_by": "points"}
    last = NightClient(client, **who, **said, name="Elks", date="2026-01-08")
    assert f"/new-night?from={last.id}" in client.get_page("/new-night").text
    page = client.get_page(f"/new-night?from={last.id}")
    form = dict(re.findall(r'<select id="(\w+)".*?<option selected value="(.*?)"', page.text))
    form |= {"who": list_checked_names(page), "partners": next(iter(who)), "name": "Elks"}
    form["names"] = re.search("<textarea.*?>(.*?)<", page.text, re.S)[1].replace("&amp;", "&")
    client.post(f"/new-night?from={last.id}", **form)
    new = client.call_api("GET", "/nights")[1]["nights"][0]
    assert new.items() >= said.items()
    assert (new["id"] != last.id, sorted(new["present"])) == (
        True,
        sorted(last.get_night()["present"]),
    )


@pytest.mark.parametrize("house", [{}, {"hands": 4, "ties_stand": True, "target": None}])
def test_night_rules_do_not_change_new_game_defaults(client, house):
    [seated] = NightClient(client, players=FAMILY, rules="partnership", house_rules=house).draw(1)
    opening = extract_text(client.get_page(f"/games/{seated['game']}"))
    assert ("4 hands. A tie stands." in opening, "House rules" in opening) == (True, False)
    assert parse_hidden_fields(client.get_page("/new").text, "/new")["rules"] == "partnership"


def test_concurrent_attendance_changes_are_merged(client):
    night = NightClient(client, players=CLUB[:8])
    url, was = night.url + "/present", CLUB[:8]
    client.post(url, was=was, who=was[1:], names="Al")
    client.post(url, was=was, who=was[:-1], names="Jo")
    assert night.get_night()["present"] == [*CLUB[1:7], "Al", "Jo"]


@pytest.mark.parametrize("who", [{"players": CLUB[:9]}, {"pairs": PAIRS}])
def test_swap_moves_the_seats_of_the_games_too(client, who):
    night = NightClient(client, **who)
    first, _ = night.draw(1)
    byes, stale = (
        night.get_night()["rounds"][0]["byes"],
        client.get_form({"url": f"/games/{first['game']}"}),
    )
    seen = parse_hidden_fields(client.get_page(night.url + "/rounds/1/swap").text)["seen"]
    for _ in range(2):  # the second tap must not swap them back
        client.post(night.url + "/rounds/1/swap", who=[first["players"][0], byes[0]], seen=seen)
    [after] = night.get_night()["rounds"]
    assert first["players"][0] in after["byes"]
    assert set(byes) < set(after["tables"][0]["players"])
    assert night.get_game(first)["players"] == after["tables"][0]["players"]
    assert client.send_answer(night.get_game(first), stale, 0).status_code == 409


def test_started_table_asks_before_a_swap_and_blocks_undoing_the_draw(client):
    night = NightClient(client, players=CLUB[:8])
    first, second = tables = night.draw(1)
    client.tap(night.get_game(second), 0)
    assert "Play has started at table 2" in extract_text(
        swap_players(client, night, first["players"][0], second["players"][0])
    )
    assert "Choose two to swap. You chose 1." in extract_text(
        swap_players(client, night, first["players"][0])
    )
    assert "Table 2 has started playing" in extract_text(
        client.post(night.url, undo_draw=first["game"])
    )
    assert night.draw(1) == tables


def test_undoing_an_unplayed_draw_leaves_no_trace(client):
    night = NightClient(client, players=CLUB[:8])
    night.enter_round_totals(1)
    first, _ = night.draw(2)
    client.tap(night.get_game(first), 0)
    client.press(night.get_game(first), "undo")
    form = parse_hidden_fields(client.get_page(night.url + "/rounds/2/undo").text)
    for _ in range(2):
        assert client.post(night.url, **form).status_code == 200
    assert (len(night.get_night()["rounds"]), len(client.list_games())) == (1, 2)
    assert client.get_page("/export.json").json["deleted_games"] == []


def test_calling_time_stops_open_tables_and_totals_can_follow(client):
    night = NightClient(client, players=CLUB[:12])
    tables = night.draw(1)
    night.play(tables[0], *FOUR_HANDS)
    night.play(tables[1], REFERENCE_HAND, {"bidder": 0})
    night.play(tables[2], {"bidder": 2})  # a stray tap at a table that keeps paper
    assert "Still playing: tables 2 and 3" in extract_text(client.get_page(night.url))
    assert "No score is entered at table 3" in extract_text(
        client.get_page(night.url + "/rounds/1/time")
    )
    assert "Stopped with no score" in extract_text(client.post(night.url + "/rounds/1/time"))
    assert [night.get_game(t)["sheet"]["ended_by"] for t in tables] == [
        "hands",
        "stopped",
        "stopped",
    ]
    url = night.url + "/rounds/1/tables/3"
    form = parse_hidden_fields(client.get_page(url).text) | {
        "sides-0-points": "1,020",
        "sides-1-minus": "y",
    }
    form["was"] = [0, 0]
    assert "Enter the total for" in extract_text(client.post(url, **form))
    assert client.post(url, **form | {"sides-1-points": "145", "seen": "0"}).status_code == 422
    night.draw(2)
    assert "Round 1 has no score at table 3" in extract_text(client.get_page(night.url))
    client.post(url, **form | {"sides-1-points": "145"})
    results = [[(910, 810), (-285, 140), (1020, -145)]]
    assert night.get_points_and_wins() == compute_expected_standings(
        night.get_night()["rounds"][:1], results
    )


def test_entering_totals_reports_a_conflict_and_keeps_a_forfeit(client):
    night = NightClient(client, players=FAMILY)
    [seated], url = night.draw(1), night.url + "/rounds/1/tables/1"
    form = parse_hidden_fields(client.get_page(url).text) | {
        "sides-0-points": 310,
        "sides-1-points": 400,
    }
    night.enter_totals(1, 1, 300, 400)
    night.call_api("PATCH", f"/games/{seated['game']}", {"awarded": 0})
    told = extract_text(client.post(url, **form | {"was": [0, 0]}))
    assert "just entered 300 and 400" in told
    client.post(url, **form | {"was": [300, 400]})
    assert night.get_points_and_wins()[seated["players"][0]] == (310, 1)


def test_fixing_totals_shows_which_was_below_zero(client):
    night = NightClient(client, players=FAMILY)
    night.draw(1)
    night.enter_totals(1, 1, 620, -145)
    page = client.get_page(night.url + "/rounds/1/tables/1")
    assert re.findall(r'checked id="([\w-]+)"', page.text) == ["sides-1-minus"]


def test_late_player_can_be_swapped_in_and_substitute_is_kept(client):
    night = NightClient(client, players=[*FAMILY[:4], "Slip"])
    client.post(night.url, undo_draw=night.draw(1)[0]["game"])
    night.set_present(players=FAMILY[:4])
    [seated], jo = night.draw(1), [{"seat": 0, "player": "Jo", "from_hand": 1}]
    night.call_api("PATCH", f"/games/{seated['game']}", {"substitutes": jo})
    night.set_present(players=[*FAMILY[:4], "Al"])
    swap_players(client, night, "Al", seated["players"][1])
    assert night.get_night()["rounds"][0]["byes"] == [seated["players"][1]]
    assert (night.get_game(seated)["players"][1], night.get_game(seated)["substitutes"]) == (
        "Al",
        jo,
    )
    assert "Slip" not in client.get_page("/new-night").text


@pytest.mark.parametrize("total", [6200, 413])
def test_unlikely_total_needs_confirmation_and_can_replace_hands(client, total):
    night = NightClient(client, players=FAMILY)
    [seated], url = night.draw(1), night.url + "/rounds/1/tables/1"
    night.play(seated, REFERENCE_HAND)
    typed = {"sides-0-points": total, "sides-1-points": 400, "was": [-285, 140]}
    asked = client.post(url, **parse_hidden_fields(client.get_page(url).text) | typed)
    assert f"{total} would be unusual" in extract_text(asked)
    assert "will replace the 1 hand entered" in extract_text(asked)
    form = parse_hidden_fields(asked.text) | typed
    assert client.post(url, **form).status_code == 422  # a second tap on Save confirms nothing
    client.post(url, **form, confirmed=re.search('"confirmed" value="(.*?)"', asked.text)[1])
    assert night.get_game(seated)["sheet"]["totals"] == [total, 400]
    client.press(night.get_game(seated), "undo")
    assert night.get_game(seated)["hands"] == [REFERENCE_HAND]


def test_draw_is_offered_again_once_someone_in_it_has_left(client):
    night = NightClient(client, players=FAMILY)
    [seated] = night.draw(1)
    gone = seated["players"][0]
    night.set_present(players=[name for name in FAMILY if name != gone])
    assert f"no longer here: {gone}. Redo seating…" in extract_text(client.get_page(night.url))
    form = parse_hidden_fields(client.get_page(night.url + "/rounds/1/undo?reseat").text)
    for _ in range(2):
        client.post(night.url, **form)
    assert (gone in str(night.get_night()["rounds"]), len(client.list_games())) == (False, 1)


def test_reopened_game_is_reported_as_blocking_the_night(client):
    night = NightClient(client, players=FAMILY)
    for number in (1, 2):
        night.enter_round_totals(number)
    first, second = (night.get_game(night.draw(number)[0]) for number in (1, 2))
    client.press(first, "undo")
    assert "has not finished round 1" in extract_text(client.get_page(second["url"]))
    assert "Round 1 is no longer finished at table 1. Go to round 1" in extract_text(
        client.get_page(night.url)
    )


def test_new_names_are_listed_before_the_draw_and_regulars_are_suggested_first(client):
    client.create_game(date="2026-01-01")
    night = NightClient(client, players=[*CLUB[:7], "Ruht"])
    assert "New players: Pat, Alma, Otto and Ruht." in extract_text(client.get_page(night.url))
    night.draw(1)
    chips = re.findall('aria-pressed="false">(\\w+)</button>', client.get_page("/new").text)
    assert set(chips[:4]) == set(FAMILY[:4])


def test_night_game_rejects_rematch_and_name_changes(client):
    night = NightClient(client, players=FAMILY)
    [seated] = night.draw(1)
    night.enter_totals(1, 1, 1, 2)
    url = f"/games/{seated['game']}"
    assert client.post(url + "/rematch").status_code == 409
    refused = client.post(url + "/names", wrong=seated["players"][0], right="Al")
    assert (refused.status_code >= 400, night.get_game(seated)["players"]) == (
        True,
        seated["players"],
    )


def test_only_a_night_with_no_score_is_deleted(client):
    night = NightClient(client, players=FAMILY)
    night.enter_round_totals(1)
    [second] = night.draw(2)
    assert "has scores" in extract_text(client.post(night.url + "/delete"))
    [first] = night.draw(1)
    client.post(f"/games/{first['game']}/delete")
    client.post(night.url + "/delete")
    assert {client.call_api("GET", url)[0] for url in (night.url, f"/games/{second['game']}")} == {
        404
    }
    assert "Rematch" in extract_text(client.post(f"/games/{first['game']}/state", to="kept"))


def test_home_page_shows_a_club_night_and_a_family_game(client):
    NightClient(client, players=CLUB, name="Elks").draw(1)
    NightClient(client, players=FAMILY).draw(1)
    home = extract_text(client.get_page("/"))
    assert ("Elks Round 1" in home, home.count("Resume game")) == (True, 1)


def test_standings_csv_escapes_formulas_and_keeps_numbers(client):
    night = NightClient(
        client, players=["=1+1", "Zoë", 'Al "Ace", Jr', "-", "@x"], rank_by="points"
    )
    night.enter_round_totals(1)
    text = client.get_page(night.url + "/standings.csv").data.decode("utf-8-sig")
    heading, *rows = csv.reader(io.StringIO(text))
    assert heading == ["rank", "player", "points", "wins", "played", "byes"]
    assert {row[1] for row in rows} == {"'=1+1", "Zoë", 'Al "Ace", Jr', "'-", "'@x"}
    assert [row[2:4] for row in rows[1:4]] == [["655", "1"], ["255", "0.5"], ["-145", "0"]]


@pytest.mark.parametrize("on_paper", [True, False])
def test_wrong_seats_are_fixed_after_the_table_is_scored(client, on_paper):
    night = NightClient(client, players=CLUB[:4])
    [seated] = night.draw(1)
    night.enter_totals(1, 1, 910, 810) if on_paper else night.play(seated, *FOUR_HANDS)
    a, b, c, d = seated["players"]
    later = night.draw(2)
    preview = swap_players(client, night, b, c)
    assert f"{a} & {b} won with 910 {c} & {d} 810" in extract_text(preview)
    assert night.get_game(seated)["players"] == [a, b, c, d]
    for _ in range(2):  # the second tap must not swap them back
        confirm_swap(client, preview, b, c)
    assert night.get_game(seated)["players"] == [a, c, b, d]
    assert night.get_points_and_wins() == {a: (910, 1), b: (910, 1), c: (810, 0), d: (810, 0)}
    assert night.draw(2) == later


def test_swap_warns_of_a_repeated_partner(client):
    night = NightClient(client, players=CLUB[:8])
    night.enter_round_totals(1)
    one, _, old_partner, _ = night.draw(1)[0]["players"]
    [seats] = [table["players"] for table in night.draw(2) if one in table["players"]]
    new_partner = seats[seats.index(one) - 2]
    text = extract_text(swap_players(client, night, old_partner, new_partner, number=2))
    assert re.search(
        f"({one} and {old_partner}|{old_partner} and {one}) are also partners in round 1", text
    )


def test_totals_and_a_named_winner_are_saved_together(client):
    night = NightClient(client, players=CLUB[:4])
    [seated], url = night.draw(1), night.url + "/rounds/1/tables/1"
    typed = {"sides-0-points": 620, "sides-1-points": 300, "was": [0, 0]}
    client.post(url, **parse_form_values(client.get_page(url).text) | typed | {"winner": 1})
    assert [night.get_points_and_wins()[n] for n in seated["players"][:2]] == [(620, 0), (300, 1)]
    shown = parse_form_values(client.get_page(url).text)
    assert shown["winner"] == "1"
    client.post(url, **shown | {"winner": "", "was": [620, 300]})
    assert night.get_points_and_wins()[seated["players"][0]] == (620, 1)


@pytest.mark.parametrize("joining", [False, True])
def test_pasted_list_is_cleaned_and_shown_before_it_is_used(client, joining):
    night = NightClient(client, players=CLUB[:4])
    url = night.url + "/present" if joining else "/new-night"
    shown = client.post(url, names="Playing Friday:\n1 - Edna\n(2) Al\n#3 Jo\n● Bo\n[x] \u2060Cy")
    assert "Took out “Playing Friday:” and the list’s numbers and marks" in extract_text(shown)
    assert client.call_api("GET", "/nights")[1]["nights"][0]["players"] == CLUB[:4]
    client.post(url, **parse_form_values(shown.text))
    newest = client.call_api("GET", "/nights")[1]["nights"][0]
    assert newest["players"][-5:] == ["Edna", "Al", "Jo", "Bo", "Cy"]


def test_copied_night_has_the_same_pairs_movement_and_byes(client):
    pairs = [["Mary & Jo", "1 Al"], ["- Ed", "Smith, John"], ["Bo and Cy", "Di:"]]
    said = {"pairs": pairs, "movement": "circle", "bye": "winners"}
    url = f"/new-night?from={NightClient(client, **said, date='2026-01-08').id}"
    client.post(url, **parse_form_values(client.get_page(url).text))
    new, old = client.call_api("GET", "/nights")[1]["nights"]
    assert new.items() >= said.items() and old.items() >= said.items()


@pytest.mark.parametrize(
    ("house", "title"),
    [
        ({}, "Partnership auction"),
        ({"scale": 1}, "Partnership auction, short scoring"),
        ({"hands": 6}, "Partnership auction with house rules"),
    ],
)
def test_night_without_house_rules_is_named_for_its_rule_set(client, house, title):
    NightClient(client, players=FAMILY, rules="partnership", house_rules=house).enter_round_totals(
        1
    )
    assert f"· {title}</small>" in client.get_page("/history").text


def test_movement_and_byes_can_be_changed_and_survive_a_backup(client):
    night = NightClient(client, players=CLUB[:9])
    assert night.get_night().items() >= {"movement": "draw", "bye": "average"}.items()
    night.enter_round_totals(1)
    form = parse_form_values(client.get_page(night.url + "/details").text)
    client.post(night.url + "/details", **form | {"movement": "ladder", "bye": "winners"})
    assert night.get_points_and_wins()[night.get_night()["rounds"][0]["byes"][0]] == (673, 0.5)
    other = ScorebookClient(client.app, new_book=True)
    import_file(other.book, client.get_page("/export.json").data, TODAY, dry_run=False)
    assert NightClient(other, night.id).get_night() == night.get_night()
    assert night.get_night()["movement"] == "ladder"


@pytest.mark.parametrize("key", ["movement", "bye"])
def test_unknown_movement_or_bye_rule_is_refused(client, key):
    status, reply = client.call_api("POST", "/nights", {"players": FAMILY, key: "swiss"})
    assert (status, reply["field"]) == (422, key)


def test_finished_table_says_where_each_player_goes(client):
    night = NightClient(client, players=CLUB[:14], movement="ladder")
    tables = night.draw(1)
    url = f"/games/{tables[1]['game']}"
    night.enter_totals(1, 2, 100, 620)
    promised = re.findall(r"<dt.*?>(.*?)</dt> <dd> (.*?) </dd>", client.get_page(url).text)
    for number in (1, 3):
        night.enter_totals(1, number, 100, 620)
    places = {n: f"Table {t}" for t, one in enumerate(night.draw(2), 1) for n in one["players"]}
    assert dict(promised) == {name: places.get(name, "Sits out") for name in tables[1]["players"]}
    assert promised == re.findall(r"<dt.*?>(.*?)</dt> <dd> (.*?) </dd>", client.get_page(url).text)


def test_line_that_is_more_than_a_name_is_shown_once_for_checking(client):
    shown = client.post("/new-night", names="Dot 555-1234\nEd (Jr.)\nAl\nJo\nSent from my iPhone")
    doubts = "“Dot 555-1234”, “Ed (Jr.)” and “Sent from my iPhone”. Check the 5 names"
    assert doubts in extract_text(shown)
    client.post("/new-night", **parse_form_values(shown.text) | {"names": "Dot\nEd (Jr.)\nAl\nJo"})
    [night] = client.call_api("GET", "/nights")[1]["nights"]
    assert night["players"] == ["Dot", "Ed (Jr.)", "Al", "Jo"]
