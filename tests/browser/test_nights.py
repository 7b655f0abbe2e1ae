"""Whole nights, by taps."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.tools.layout import print_to_text
from tests.tools.night_client import CLUB, FAMILY, NightClient, compute_expected_standings
from tests.tools.samples import FOUR_HANDS, make_game_json, make_hand

TABLE_ROWS = "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"


def get_open_night(phone):
    return NightClient(phone, phone.page.url.rpartition("/")[2])


def read_standings(phone):
    """Return each player's points and wins from the page of a night ranked by wins."""
    rows = phone.page.locator(".standings:visible tbody tr").evaluate_all(TABLE_ROWS)
    return {
        name: (int(points.replace("−", "-")), float(wins.replace("½", ".5")))
        for _, name, points, wins in rows
    }


def check_names(phone, *names):
    for name in names:
        phone.page.get_by_label(name, exact=True).tap()


def find_partner(table, name):
    return table["players"][table["players"].index(name) - 2]


def enter_totals(phone, table, totals, verb="Enter"):
    phone.tap(f"{verb} totals for table {table}")
    for side, total in enumerate(totals):
        phone.type(f"#sides-{side}-points", str(abs(total)))
        phone.page.locator(f"#sides-{side}-minus").set_checked(total < 0)
    phone.tap("Save totals")
    return totals


def test_five_people_play_five_rounds(phone):
    for players in (FAMILY[:4], FAMILY[1:]):
        phone.create_game(make_game_json(*FOUR_HANDS, players=players, date="2026-01-01"))
    phone.goto("/")
    phone.tap("Start a game", *FAMILY, "Take turns")
    night, results = get_open_night(phone), []
    phone.tap("Keep score")
    for number in range(1, 6):
        played = night.get_night()["rounds"][-1]
        players = played["tables"][0]["players"]
        for each in (*FOUR_HANDS[:3], make_hand(3, 195, [20, 60 + 20 * number], [120, 130])):
            phone.enter_hand(each, players)
        results.append([(910, 770 + 20 * number)])
        phone.expect_text("Start the next game")
        assert read_standings(phone) == compute_expected_standings(
            night.get_night()["rounds"], results
        )
        if number < 5:
            promised = phone.page.inner_text(".next-game")
            phone.tap("Start the next game")
            played = night.get_night()["rounds"][number]
            a, b, c, d = played["tables"][0]["players"]
            assert promised == f"Next: {a} & {c} against {b} & {d}. {played['byes'][0]} sits out."
    rounds = night.get_night()["rounds"]
    seats = [each["tables"][0]["players"] for each in rounds]
    assert len(Counter(frozenset(each[side::2]) for each in seats for side in (0, 1))) == 10
    assert sorted(each["byes"][0] for each in rounds) == sorted(FAMILY)


def test_club_of_twenty_three_plays_a_night(new_phone):
    organizer, player = new_phone(), new_phone(join=False, size=(320, 568))
    organizer.goto("/")
    organizer.tap("Game nights", "Start a game night")
    organizer.type("#names", "\n".join(CLUB[:-1]))
    organizer.tap("Start")
    night = get_open_night(organizer)
    organizer.tap("Phones and TV", "Make the players’ link")
    player.goto(organizer.page.locator("form p a").inner_text())
    organizer.tap("‹ Game night", "Seat round 1")

    tables = night.draw(1)
    me, opponent, partner, _ = players = tables[1]["players"]
    player.tap(me)
    player.expect_text(f"{me}, go to\nTable 2\n\nwith {partner}, against {opponent} &")
    player.tap("Keep score here")
    for each in FOUR_HANDS[:2]:
        player.enter_hand(each, players)
    organizer.expect_text("Hand 3 of 4")
    for each in FOUR_HANDS[2:]:
        player.enter_hand(each, players)
    organizer.expect_text("Still playing: tables 1, 3, 4 and 5.")
    results = [[(620, -145), (910, 810), (500, 500), (305, 1010), (-20, -155)]]
    for table in (1, 3, 4, 5):
        enter_totals(organizer, table, results[0][table - 1])

    leaver, latecomer = tables[0]["players"][0], CLUB[-1]
    organizer.tap(re.compile("^Who is here"))
    organizer.page.get_by_label("Find a name").fill(leaver[:3].lower())
    check_names(organizer, leaver)
    organizer.type("#names", latecomer)
    organizer.tap("Save players", "Seat round 2")
    player.expect_text("Round 2")  # it has left the finished game by itself

    [sitter, _], earlier, tables = night.get_night()["rounds"][1]["byes"], tables, night.draw(2)
    # A swap that repeats a partnership would ask first.
    had = {find_partner(table, sitter) for table in earlier if sitter in table["players"]}
    movers = (name for name in tables[0]["players"] if find_partner(tables[0], name) not in had)
    mover = next(name for name in movers if name != latecomer)
    organizer.tap("Swap seats")
    check_names(organizer, sitter, mover)
    organizer.tap("Swap them")
    night.play(tables[0], *FOUR_HANDS[:2])
    results.append([(500, 420), *(enter_totals(organizer, n, (100 * n, 335)) for n in (2, 3, 4))])
    organizer.tap("Time is up…", "Stop 2 tables")
    results[1].append(enter_totals(organizer, 5, (45, 790)))

    rounds = night.get_night()["rounds"]
    organizer.tap("Round 1")
    results[0][0] = enter_totals(organizer, 1, (260, 415), "Fix")
    assert night.get_night()["rounds"] == rounds
    assert mover in rounds[1]["byes"]
    assert leaver not in str(rounds[1]) and latecomer in str(rounds[1]["tables"])

    expected = compute_expected_standings(rounds, results)
    organizer.tap("See or print the full standings")
    player.tap("Standings")
    assert read_standings(organizer) == read_standings(player) == expected
    assert len(expected) == 23
    expect(player.page.locator(".mine th")).to_have_text(me)
    [sheet] = print_to_text(organizer.page)
    assert all(name in sheet for name in CLUB)


def play_ladder_round(organizer, player, night, number):
    """Seat and score a round, check that the player is told where to go, and return its totals."""
    organizer.tap(f"Seat round {number}")
    tables = night.draw(number)
    me = tables[1]["players"][0]
    if number > 1:
        player.expect_text(f"Game night · Round {number}")  # it leaves the finished game by itself
    player.goto(player.link + "/who")
    player.tap(me, "Keep score here")
    night.play(tables[1], *FOUR_HANDS[:3])
    player.expect_text("Hand 4 of 4")
    player.page.reload()
    player.enter_hand(FOUR_HANDS[3], tables[1]["players"])
    names, places = (player.page.locator(f".next-places {tag}") for tag in ("dt", "dd"))
    expect(places).to_have_count(4)
    player.promised.append(
        dict(zip(names.all_inner_texts(), places.all_inner_texts(), strict=True))
    )
    first = enter_totals(organizer, 1, (300 + 5 * number, 620))
    return [first, (910, 810), enter_totals(organizer, 3, (455, -145 * number))]


def test_fourteen_people_play_a_ladder_on_two_dates_and_print_the_season(new_phone):
    organizer, player, people = new_phone(), new_phone(join=False, size=(320, 568)), CLUB[:14]
    points, wins = Counter(), Counter()
    for date in ("2026-01-09", "2026-01-16"):
        organizer.goto("/new-night")
        if points:
            organizer.tap(re.compile("^Copy the last game night"))
        else:
            organizer.type("#names", "\n".join(people))
            organizer.page.get_by_label("Changing tables").select_option("ladder")
        organizer.tap("Start")
        night = get_open_night(organizer)
        organizer.tap("Settings for this game night")
        organizer.type("#date", date)
        organizer.tap("Save changes", "Phones and TV", "Make the players’ link")
        player.link, player.promised = organizer.page.locator("form p a").inner_text(), []
        organizer.tap("‹ Game night")
        results = [play_ladder_round(organizer, player, night, number) for number in (1, 2, 3)]
        rounds = night.get_night()["rounds"]
        for promised, played in zip(player.promised, rounds[1:], strict=False):
            tables = enumerate(played["tables"], 1)
            places = {name: f"Table {n}" for n, table in tables for name in table["players"]}
            assert promised == {name: places.get(name, "Sits out") for name in promised}
            assert set(list(promised.values())[:2]) <= {"Table 1", "Sits out"}
        for name, (own_points, own_wins) in compute_expected_standings(rounds, results).items():
            points[name] += own_points
            wins[name] += own_wins
        organizer.tap("End the night…", "End the night")
        player.expect_text("Final standings")

    organizer.tap("See the season’s standings")
    [sheet] = print_to_text(organizer.page)
    assert "2 nights, Jan 9, 2026 to Jan 16, 2026" in sheet
    for name in people:
        rank = 1 + sum(other > points[name] for other in points.values())
        won = f"{wins[name]:g}".replace("0.5", "½").replace(".5", "½")
        figures = f"{points[name]} {(points[name] + 3) // 6}".replace("-", "−")
        assert f"{rank} {name} 2 6 {won} {figures} " in sheet


def test_phone_at_a_table_follows_a_swap(phone, new_phone):
    night, player = NightClient(phone, players=CLUB[:8]), new_phone(join=False)
    me, other = (table["players"][0] for table in night.draw(1))
    phone.goto(night.url + "/links")
    phone.tap("Make the players’ link")
    player.goto(phone.page.locator("form p a").inner_text())
    player.tap(me, "Keep score here")
    phone.tap("See what the players see", "‹ Organizer’s page", "Swap seats")
    check_names(phone, me, other)
    phone.tap("Swap them")
    player.expect_text(f"{me}, go to\nTable 2")


def test_fixed_pairs_are_chosen_by_tapping_two_names(phone):
    NightClient(phone, players=CLUB)
    phone.goto("/new-night")
    check_names(phone, "Same partners")
    for name in ("Ruth", "Max", "Ed", "Dot", "Dot", "Zoë", "Otto"):
        phone.page.locator(".name-choices").get_by_text(name, exact=True).tap()
    phone.tap("Start")
    assert get_open_night(phone).get_night()["pairs"] == [["Ruth", "Max"], ["Zoë", "Otto"]]


def double_tap_slowly(phone, url, name):
    """Tap a control's right edge, and the same spot again once nothing guards it.

    Then check that the page which asked has no Yes anywhere under the control, however scrolled.
    """
    phone.goto(url)
    phone.wait_until_settled()
    phone.find_control(name).scroll_into_view_if_needed()
    box = phone.find_control(name).bounding_box()
    spot = box["x"] + box["width"] - 4, box["y"] + box["height"] / 2
    with phone.page.expect_navigation():
        phone.page.touchscreen.tap(*spot)
    phone.wait_until_settled()
    assert phone.page.locator(".confirm button").bounding_box()["x"] > box["x"] + box["width"], name
    phone.page.touchscreen.tap(*spot)
    phone.page.wait_for_load_state("networkidle")


@pytest.mark.parametrize("size", [(320, 568), (1024, 768)])
def test_slow_double_tap_ends_and_deletes_nothing(new_phone, size):
    phone = new_phone(size=size)
    night = NightClient(phone, players=CLUB[:8])
    tables = night.draw(1)
    night.set_present(players=CLUB[:9])
    phone.goto(night.url + "/links")
    phone.tap("Make the players’ link", "Make the TV link")

    def get_state():
        phone.goto(night.url + "/links")
        links = phone.page.locator("form p a").all_inner_texts()
        return night.get_night(), [night.get_game(table) for table in tables], links

    before = get_state()
    for page, name in (
        ("", "Time is up…"),
        ("", "Undo seating…"),
        ("", "Redo seating…"),
        ("/details", "Delete this game night…"),
        ("/links", "Turn off the players’ link…"),
        ("/links", "Turn off the TV link…"),
        ("", "End the night…"),
    ):
        double_tap_slowly(phone, night.url + page, name)
        assert get_state() == before, name
    phone.goto(night.url)
    phone.tap("Undo seating…", "Undo seating", "Settings for this game night")
    assert night.get_night()["rounds"] == []
    phone.tap("Delete this game night…", "Delete the game night")
    assert phone.call_api("GET", night.url)[0] == 404


def test_night_runs_in_the_pocket_edition(pocket):
    pocket.tap("Game nights", "Start a game night")
    pocket.type("#names", ", ".join(CLUB[:9]))
    pocket.tap("Start", "Seat round 1")
    assert pocket.find_control("Phones and TV").count() == 0
    enter_totals(pocket, 1, (620, -145))
    enter_totals(pocket, 2, (300, 305))
    pocket.kill()
    pocket.launch_browser()
    pocket.visit()
    pocket.tap(re.compile("^Game night After round 1"), "Seat round 2", "Print score sheets")
    assert "Table 2" in print_to_text(pocket.tab)[0]
    pocket.tap("‹ Game night", "See or print the full standings")
    assert ",270,0.5,0,1" in pocket.download("Save as a spreadsheet CSV").decode()
