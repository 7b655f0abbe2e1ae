"""What a night prints, and its board on a TV."""

import pytest
from playwright.sync_api import expect

from tests.tools.layout import print_to_text
from tests.tools.night_client import CLUB, NightClient

CROWD = [*CLUB, *(f"Guest {n}" for n in range(177))]
LONG_NAME = "Wilhelmina Bartholomew-Featherstonehaugh of Oconomowoc"


def open_board(phone, new_phone, night, size=(1280, 720)):
    phone.goto(night.url + "/links")
    phone.tap("Make the TV link")
    board = new_phone(join=False, size=size, is_mobile=False)
    board.goto(phone.page.locator("form p a").inner_text())
    return board


@pytest.mark.parametrize("movement", ["draw", "ladder"])
def test_long_names_print_on_as_many_pages_as_short_ones(phone, movement):
    counts = []
    for length in (0, 16, 21, 54):
        names = [f"{LONG_NAME[:length]} P{n}" for n in range(62)]
        night = NightClient(phone, players=names, name=names[0], movement=movement)
        night.enter_round_totals(1)
        counts.append([])
        for page in ("/rounds/1/seating", "/rounds/1/slips", "/standings"):
            phone.goto(night.url + page)
            counts[-1].append(len(print_to_text(phone.page)))
    assert counts == [counts[0]] * 4
    assert counts[0][1] == (8 if movement == "draw" else 15)


def test_score_sheets_for_a_ladder_say_where_to_go_and_leave_later_rounds_blank(phone):
    night = NightClient(phone, players=CLUB[:12], movement="ladder")
    night.draw(1)
    phone.goto(night.url + "/rounds/1/slips")
    first, second, _ = print_to_text(phone.page)
    assert "Winners stay here. Losers go to table 3." in first
    assert "Winners go to table 1. Losers stay here. Winners move up one table" in second
    assert "Round Team Total Team Total 2 3 4 5 6" in second


@pytest.mark.parametrize("count", [30, 70, 120, 200])
def test_season_prints_on_one_page(phone, count):
    NightClient(phone, players=[LONG_NAME, *CROWD[: count - 1]]).enter_round_totals(1)
    phone.goto("/season?best=10")
    [sheet] = print_to_text(phone.page)
    assert all(name in sheet for name in CROWD[: count - 1])


@pytest.mark.parametrize(("count", "least_percent"), [(8, 5.5), (60, 3.5)])
def test_board_shows_every_table_at_once_in_large_type(phone, new_phone, count, least_percent):
    night = NightClient(phone, players=CROWD[:count], id="the-same-draw")
    night.enter_round_totals(1)
    night.draw(2)
    board = open_board(phone, new_phone, night, (1920, 1080))
    expect(board.page.locator("[data-page-number]").first).to_be_empty()
    measure = "(rows) => rows.map((row) => parseFloat(getComputedStyle(row).fontSize))"
    sizes = board.page.locator(".table-team, .standing").evaluate_all(measure)
    assert round(min(sizes) / 10.8, 1) >= least_percent


def test_seating_list_and_score_sheets_print_every_name_without_splitting(phone):
    night = NightClient(phone, players=[*CLUB, *(f"Guest {n}" for n in range(37))])
    tables = night.draw(1)
    phone.goto(night.url + "/rounds/1/seating")
    seating = " ".join(print_to_text(phone.page))
    phone.goto(night.url + "/rounds/1/slips")
    slips = print_to_text(phone.page)
    assert all(page.count("Table ") == page.count("Final total") == 2 for page in slips[:-1])
    for number, table in enumerate(tables, 1):
        [slip] = [page for page in slips if f"Table {number} " in page]
        assert all(name in slip and f"{name} {number}" in seating for name in table["players"])


def test_board_updates_live_and_cycles_through_all_players(phone, new_phone):
    night = NightClient(phone, players=[f"Player {n}" for n in range(120)])
    night.enter_round_totals(1)
    board = open_board(phone, new_phone, night)
    night.draw(2)
    board.expect_text("Tables for round 2")
    in_sight = """(rows) => rows.filter((row) => {
        const [box, part] = [row, row.closest(".paged")].map((e) => e.getBoundingClientRect());
        return box.left > part.left - 1 && box.right < part.right + 1 && box.bottom < innerHeight;
    }).map((row) => row.textContent)"""
    seen = set()
    for turn in range(12):
        board.page.evaluate(f"Date.now = () => {turn * 8000}")
        board.page.wait_for_timeout(700)
        seen |= set(board.page.locator(".table-card, .standing").evaluate_all(in_sight))
    assert len(seen) == 30 + 120


def test_board_says_when_it_is_offline_and_when_its_link_is_off(phone, new_phone):
    night = NightClient(phone, players=CLUB)
    board = open_board(phone, new_phone, night)
    expect(board.page.locator(".too-old")).to_be_hidden()
    board.context.set_offline(True)
    board.expect_notice("Can’t reach the scorebook")
    night.draw(1)
    board.context.set_offline(False)
    board.expect_text("Tables for round 1")
    expect(board.page.locator("#notice")).to_be_empty()
    phone.tap("Turn off the TV link…", "Turn off the link")
    board.expect_text("This link has been turned off")
