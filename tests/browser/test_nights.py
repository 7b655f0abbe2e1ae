"""Whole nights, by taps."""

import io
import re
from collections import Counter

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.tools.night import CLUB, FAMILY, Night, sums
from tests.tools.samples import FOUR_HANDS, hand, said

TABLE_ROWS = "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"


def night_on(phone):
    return Night(phone, phone.page.url.rpartition("/")[2])


def standings_shown(phone):
    """Of a night that is ranked by wins."""
    rows = phone.page.locator(".places:visible tbody tr").evaluate_all(TABLE_ROWS)
    return {
        name: (int(points.replace("−", "-")), float(wins.replace("½", ".5")))
        for _, name, points, wins in rows
    }


def tick(phone, *names):
    for name in names:
        phone.page.get_by_label(name, exact=True).tap()


def enter_totals(phone, table, totals, verb="Enter"):
    phone.tap(f"{verb} totals of table {table}")
    for side, total in enumerate(totals):
        phone.type(f"#sides-{side}-points", str(abs(total)))
        phone.page.locator(f"#sides-{side}-minus").set_checked(total < 0)
    phone.tap("Save")
    return totals


def printed(page):
    pages = PdfReader(io.BytesIO(page.pdf())).pages
    return [" ".join(each.extract_text(extraction_mode="layout").split()) for each in pages]


def test_five_people_play_five_rounds(phone):
    for players in (FAMILY[:4], FAMILY[1:]):
        phone.create(said(*FOUR_HANDS, players=players, date="2026-01-01"))
    phone.goto("/")
    phone.tap("Start a game", *FAMILY, "Take turns")
    night, results = night_on(phone), []
    phone.tap("Keep score")
    for number in range(1, 6):
        played = night.get()["rounds"][-1]
        players = played["tables"][0]["players"]
        for each in (*FOUR_HANDS[:3], hand(3, 195, [20, 60 + 20 * number], [120, 130])):
            phone.enter(each, players)
        results.append([(910, 770 + 20 * number)])
        phone.sees("Start the next game")
        assert standings_shown(phone) == sums(night.get()["rounds"], results)
        if number < 5:
            promised = phone.page.inner_text(".next-up")
            phone.tap("Start the next game")
            played = night.get()["rounds"][number]
            a, b, c, d = played["tables"][0]["players"]
            assert promised == f"Next: {a} & {c} against {b} & {d}. {played['byes'][0]} sits out."
    rounds = night.get()["rounds"]
    seats = [each["tables"][0]["players"] for each in rounds]
    assert len(Counter(frozenset(each[side::2]) for each in seats for side in (0, 1))) == 10
    assert sorted(each["byes"][0] for each in rounds) == sorted(FAMILY)


def test_a_club_of_twenty_three_plays_a_night(new_phone):
    organiser, player = new_phone(), new_phone(join=False, size=(320, 568))
    organiser.goto("/")
    organiser.tap("Club nights", "Start a night")
    organiser.type("#names", "\n".join(CLUB[:-1]))
    organiser.tap("Start")
    night = night_on(organiser)
    organiser.tap("Phones and TV", "Make the players’ link")
    player.goto(organiser.page.locator("form p a").inner_text())
    organiser.tap("‹ Night", "Draw round 1")

    tables = night.draw(1)
    me, opponent, partner, _ = players = tables[1]["players"]
    player.tap(me)
    player.sees(f"{me}, go to\nTable 2\n\nwith {partner}, against {opponent} &")
    player.tap("Keep score here")
    for each in FOUR_HANDS[:2]:
        player.enter(each, players)
    organiser.sees("Hand 3 of 4")
    for each in FOUR_HANDS[2:]:
        player.enter(each, players)
    organiser.sees("Still playing: tables 1, 3, 4 and 5.")
    results = [[(620, -145), (910, 810), (500, 500), (305, 1010), (-20, -155)]]
    for table in (1, 3, 4, 5):
        enter_totals(organiser, table, results[0][table - 1])

    leaver, latecomer = tables[0]["players"][0], CLUB[-1]
    organiser.tap(re.compile("^Who is here"))
    organiser.page.get_by_label("Find a name").fill(leaver[:3].lower())
    tick(organiser, leaver)
    organiser.type("#names", latecomer)
    organiser.tap("Save", "Draw round 2")
    player.sees("Round 2")  # it has left the finished game by itself

    [sitter, _], tables = night.get()["rounds"][1]["byes"], night.draw(2)
    mover = next(name for name in tables[0]["players"] if name != latecomer)
    organiser.tap("Swap two")
    tick(organiser, sitter, mover)
    organiser.tap("Swap")
    night.play(tables[0], *FOUR_HANDS[:2])
    results.append([(500, 420), *(enter_totals(organiser, n, (100 * n, 335)) for n in (2, 3, 4))])
    organiser.tap("Time is up…", "Stop 2 tables")
    results[1].append(enter_totals(organiser, 5, (45, 790)))

    rounds = night.get()["rounds"]
    organiser.tap("Round 1")
    results[0][0] = enter_totals(organiser, 1, (260, 415), "Correct")
    assert night.get()["rounds"] == rounds
    assert mover in rounds[1]["byes"]
    assert leaver not in str(rounds[1]) and latecomer in str(rounds[1]["tables"])

    expected = sums(rounds, results)
    organiser.tap("All the standings, to print or export")
    player.tap("Standings")
    assert standings_shown(organiser) == standings_shown(player) == expected
    assert len(expected) == 23
    expect(player.page.locator(".mine th")).to_have_text(me)
    [sheet] = printed(organiser.page)
    assert all(name in sheet for name in CLUB)


def test_fixed_pairs_are_tapped_together(phone):
    Night(phone, players=CLUB)
    phone.goto("/new-night")
    tick(phone, "Fixed pairs")
    for name in ("Ruth", "Max", "Ed", "Dot", "Dot", "Zoë", "Otto"):
        phone.page.locator(".ticks").get_by_text(name, exact=True).tap()
    phone.tap("Start")
    assert night_on(phone).get()["pairs"] == [["Ruth", "Max"], ["Zoë", "Otto"]]


def test_the_notices_print_every_name_and_keep_slips_whole(phone):
    night = Night(phone, players=[*CLUB, *(f"Guest {n}" for n in range(37))])
    tables = night.draw(1)
    phone.goto(night.url + "/rounds/1/seating")
    seating = " ".join(printed(phone.page))
    phone.goto(night.url + "/rounds/1/slips")
    slips = printed(phone.page)
    assert all(page.count("Table ") == page.count("Final total") == 2 for page in slips[:-1])
    for number, table in enumerate(tables, 1):
        [slip] = [page for page in slips if f"Table {number} " in page]
        assert all(name in slip and f"{name} {number}" in seating for name in table["players"])


def test_the_board_is_live_and_shows_everyone_in_turns(phone, new_phone):
    night = Night(phone, players=[f"Player {n}" for n in range(120)])
    night.round_on_paper(1)
    phone.goto(night.url + "/links")
    phone.tap("Make the board’s link")
    board = new_phone(join=False, size=(1280, 720), is_mobile=False)
    board.goto(phone.page.locator("form p a").inner_text())
    night.draw(2)
    board.sees("Tables for round 2")
    in_sight = """(rows) => rows.filter((row) => {
        const [box, part] = [row, row.closest(".turns")].map((e) => e.getBoundingClientRect());
        return box.left > part.left - 1 && box.right < part.right + 1 && box.bottom < innerHeight;
    }).map((row) => row.textContent)"""
    seen = set()
    for turn in range(12):
        board.page.evaluate(f"Date.now = () => {turn * 8000}")
        board.page.wait_for_timeout(700)
        seen |= set(board.page.locator(".at-table, .place").evaluate_all(in_sight))
    assert len(seen) == 30 + 120


def test_a_night_runs_on_one_phone_alone(pocket):
    pocket.tap("Club nights", "Start a night")
    pocket.type("#names", ", ".join(CLUB[:9]))
    pocket.tap("Start", "Draw round 1")
    assert pocket.control("Phones and TV").count() == 0
    enter_totals(pocket, 1, (620, -145))
    enter_totals(pocket, 2, (300, 305))
    pocket.kill()
    pocket.switch_on()
    pocket.visit()
    pocket.tap(re.compile("^Club night After round 1"), "Draw round 2", "Print tally slips")
    assert "Table 2" in printed(pocket.tab)[0]
    pocket.tap("‹ Night", "All the standings, to print or export")
    assert ",270,0.5,0,1" in pocket.download("Export as CSV").decode()
