import io
import re
from datetime import UTC, datetime
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from scorekeeper.book.evenings import compute_evening
from tests.tools.evening_screens import (
    NAMES,
    create_evening_games,
    visit_evening_screens,
    visit_watch_screens,
)
from tests.tools.layout import BROKEN_NAMES, FAULTS, list_axe_violations
from tests.tools.samples import FOUR_HANDS, PLAYERS, RAILROAD, THREE_HANDS, TODAY, make_game_json


def find_layout_faults(phone, width):
    return phone.page.evaluate(FAULTS, width) + phone.page.evaluate(BROKEN_NAMES, NAMES)


def create_watch_link(phone, game, button):
    phone.page.goto(f"/invite?game={game['id']}")
    phone.tap(button)
    return phone.find_control(re.compile("^http.*watch")).first.inner_text()


@pytest.mark.parametrize(
    ("tour", "scheme", "size", "large"),
    [
        (visit_evening_screens, "light", (390, 664), True),
        (visit_evening_screens, "dark", (320, 568), False),
        (visit_evening_screens, "light", (320, 568), True),
        (visit_watch_screens, "light", (1280, 720), False),
        (visit_watch_screens, "dark", (320, 568), False),
    ],
)
def test_evening_screens_pass_axe_and_split_no_name(new_phone, tour, scheme, size, large):
    phone, found = new_phone(color_scheme=scheme, size=size), {}
    if large:
        phone.tap(re.compile("Large type"))
    for name in tour(phone):
        phone.wait_until_settled()
        found[name] = list_axe_violations(phone)
        found[name] += find_layout_faults(phone, size[0])
        if tour is visit_watch_screens and phone.needs_scrolling():
            found[name].append("scrolls")
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize("large", [False, True])
def test_evening_page_splits_no_name_at_any_width(phone, large):
    longer = ["MARGUERITE", "Konstantinopoulos", "Schwarzenegger", "Al"]
    create_evening_games(phone)
    if large:
        phone.tap(re.compile("Large type"))
    for names in (NAMES, NAMES + longer):
        phone.goto(f"/history/evening?date={TODAY}")
        for width in (320, 360, 375, 390, 414, 430, 768):
            phone.page.set_viewport_size({"width": width, "height": 664})
            faults = phone.page.evaluate(FAULTS, width) + phone.page.evaluate(BROKEN_NAMES, names)
            assert faults == [], width
        phone.create_game(make_game_json(*FOUR_HANDS, players=longer, date=TODAY, start=[0, 2000]))
    phone.page.emulate_media(media="print")
    phone.page.set_viewport_size({"width": 700, "height": 900})  # A4 between its margins
    assert phone.page.evaluate(BROKEN_NAMES, names) == []


def test_printed_pages_split_no_name(new_phone):
    phone = new_phone(size=(700, 900), is_mobile=False)  # A4 between its margins
    create_evening_games(phone)
    phone.page.emulate_media(media="print")
    for url in ("print", "print?sheets=1", f"evening?date={TODAY}"):
        phone.page.goto(f"/history/{url}")
        assert find_layout_faults(phone, 700) == [], url


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_evening_prints_on_one_page(new_phone, paper):
    phone = new_phone(color_scheme="dark")
    create_evening_games(phone)
    phone.page.goto("/history")
    phone.tap(re.compile("^The evening"))
    (page,) = PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages
    text = " ".join(page.extract_text().split())
    for words in ("Friday, December 25, 2026", "won the most", "Pie after", "Highest meld"):
        assert words in text
    assert not re.search("Send|Print|Copy", text)


def test_evening_summary_can_be_shared_over_plain_http(new_phone):
    phone = new_phone(locale="fr-FR")
    phone.create_game(make_game_json(*FOUR_HANDS, date=TODAY))
    phone.open_game(make_game_json(*FOUR_HANDS, start=[0, 200], date=TODAY))
    phone.tap("See the evening’s results")
    lines = [
        "Pinochle, vendredi 25 décembre 2026",
        "Ruth & Max beat Nick & Sue, 910 to 810.",
        "Nick & Sue beat Ruth & Max, 1010 to 910.",
        "Games won: Max 1, Nick 1, Ruth 1, Sue 1.",
    ]
    for name in ("Text it", "Email it"):
        body = phone.find_control(name).get_attribute("href").partition("body=")[2]
        assert unquote(body).splitlines() == lines
    assert phone.page.evaluate("navigator.clipboard") is None
    phone.tap("Copy it")
    phone.expect_text("Copied")
    phone.page.goto(phone.game["url"] + "/details")
    phone.page.locator("textarea").press("Control+V")
    expect(phone.page.locator("textarea")).to_have_value("\n".join(lines))


def test_dates_use_the_phone_locale_and_ignore_its_time_zone(new_phone):
    phone = new_phone(locale="de-DE", timezone_id="America/Los_Angeles")
    phone.open_game(make_game_json(*THREE_HANDS, date="2020-12-25", start=[-900, 0]))
    phone.enter_hand(FOUR_HANDS[3], PLAYERS)
    phone.expect_text("Freitag, 25. Dezember 2020")
    phone.create_game(make_game_json(*FOUR_HANDS, date="2020-12-25"))
    for url in (
        *("/history", "/history/print?since=2020-12-25", "/history/print?sheets=1"),
        *(
            "/statistics?period=2020-12-25",
            "/statistics/records",
            "/history/evening?date=2020-12-25",
        ),
    ):
        phone.page.goto(url)
        text = phone.page.locator("#screen").text_content()
        assert (bool(re.search(r"25\.( Dezember |12\.)2020", text)), "Dec" in text) == (True, False)


def test_swap_partners_reports_a_concurrent_rematch(phone, new_phone):
    late, game = new_phone(), phone.open_game(make_game_json(*FOUR_HANDS))
    late.page.route("**/version", lambda route: route.fulfill(body="1", content_type="text/plain"))
    late.open_game(game)
    phone.tap("Rematch")
    late.tap("Swap partners and play")
    expect(late.page.get_by_role("alert")).to_contain_text("the partners were not swapped")
    late.tap("Swap partners instead")
    phone.expect_text("Next: Ruth & Sue vs. Max & Nick")
    phone.tap("Go to the next game")
    assert phone.get_stored_game()["id"] == late.get_stored_game()["id"]


def test_mistaken_rematch_is_undone_on_every_phone(phone, new_phone):
    other, game = new_phone(), phone.open_game(make_game_json(*FOUR_HANDS))
    other.open_game(game)
    phone.tap("Rematch")
    other.tap("Undo rematch")
    for each in (phone, other):
        each.expect_text("the rematch was undone")
        each.expect_totals(910, 810)
    phone.tap("Swap partners and play")
    assert phone.get_stored_game()["players"] == ["Ruth", "Max", "Sue", "Nick"]


def test_evening_link_follows_rematches_and_game_link_does_not(phone, new_phone):
    game = phone.create_game(make_game_json(*FOUR_HANDS))
    old, new = (new_phone(join=False, size=(1280, 720)) for _ in range(2))
    old.page.goto(create_watch_link(phone, game, "Make a link for this game only"))
    new.page.goto(create_watch_link(phone, game, "Make a link that follows rematches"))
    phone.open_game(game)
    phone.tap("Swap partners and play")
    new.expect_text("Ruth & Sue")
    new.expect_text("Max 1")
    phone.open_game(game)
    phone.tap("Undo rematch")
    new.expect_text("Ruth & Max win")
    phone.tap("Rematch")
    new.expect_text("Hand 1 of 4")
    old.page.reload()
    old.expect_text("Ruth & Max win")
    assert "Games won" not in old.page.content()


def test_game_started_after_midnight_counts_in_the_same_evening(new_phone):
    phone = new_phone(timezone_id="UTC")
    phone.create_game(make_game_json(*FOUR_HANDS, date="2030-12-31"))
    phone.page.clock.set_system_time(datetime(2031, 1, 1, 0, 30, tzinfo=UTC))
    phone.page.goto("/")
    phone.tap("Start a game", *PLAYERS, "Start Sue deals")
    phone.server.call_api(
        "PUT", f"/games/{phone.get_stored_game()['id']}/hands/1", RAILROAD, phone.key
    )
    expect(phone.page.locator(".tonight li")).to_have_text(["1 Max", "1 Nick", "1 Ruth", "1 Sue"])


def test_old_game_finished_tonight_counts_tonight(phone):
    for _ in range(2):
        phone.create_game(make_game_json(*FOUR_HANDS, date="2020-12-18"))
    phone.create_game(make_game_json(RAILROAD, date=compute_evening(datetime.now(UTC))))
    phone.open_game(make_game_json(*THREE_HANDS, date="2020-12-18"))
    phone.enter_hand(FOUR_HANDS[3], PLAYERS)
    expect(phone.page.locator(".tonight li")).to_have_text(["1 Max", "1 Nick", "1 Ruth", "1 Sue"])
    phone.tap("See the evening’s results")
    phone.expect_text("Started Dec 18, 2020")


def test_evening_ranking_columns_do_not_touch(new_phone):
    phone = new_phone()
    phone.create_game(make_game_json(*FOUR_HANDS, date=TODAY))
    phone.goto(f"/history/evening?date={TODAY}")
    gaps = phone.page.locator(".ranking tbody tr").first.evaluate(
        """row => [...row.querySelectorAll("td")].map(cell => {
            const text = new Range();
            text.selectNodeContents(cell);
            return text.getBoundingClientRect();
        }).flatMap((box, n, all) => n ? [box.left - all[n - 1].right] : [])"""
    )
    assert min(gaps) >= 12, gaps
