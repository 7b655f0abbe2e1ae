import io
import re
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import unquote

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from scorekeeper.book.evenings import compute_evening
from tests.tools.evening_screens import NAMES, an_evening, evening_screens, watch_screens
from tests.tools.samples import FOUR_HANDS, PLAYERS, RAILROAD, THREE_HANDS, TODAY, said

FAULTS, BROKEN = (
    Path(__file__).with_name(name).read_text() for name in ("layout_faults.js", "broken_names.js")
)


def faults(phone, width):
    return phone.page.evaluate(FAULTS, width) + phone.page.evaluate(BROKEN, NAMES)


def watch_link(phone, game, button):
    phone.page.goto(f"/invite?game={game['id']}")
    phone.tap(button)
    return phone.control(re.compile("^http.*watch")).first.inner_text()


@pytest.mark.parametrize(
    ("tour", "scheme", "size", "large"),
    [
        (evening_screens, "light", (390, 664), True),
        (evening_screens, "dark", (320, 568), False),
        (evening_screens, "light", (320, 568), True),
        (watch_screens, "light", (1280, 720), False),
        (watch_screens, "dark", (320, 568), False),
    ],
)
def test_axe_finds_nothing_and_no_name_breaks(new_phone, tour, scheme, size, large):
    phone, axe, found = new_phone(color_scheme=scheme, size=size), Axe(), {}
    if large:
        phone.tap(re.compile("Large type"))
    for name in tour(phone):
        phone.settle()
        violations = axe.run(phone.page).response["violations"]
        found[name] = [(each["id"], each["nodes"][0]["html"][:120]) for each in violations]
        found[name] += faults(phone, size[0])
        if tour is watch_screens and phone.scrolls():
            found[name].append("scrolls")
    assert {name: each for name, each in found.items() if each} == {}


def test_no_name_breaks_on_paper(new_phone):
    phone = new_phone(size=(700, 900), is_mobile=False)  # A4 between its margins
    an_evening(phone)
    phone.page.emulate_media(media="print")
    for url in ("print", "print?sheets=1", f"evening?date={TODAY}"):
        phone.page.goto(f"/history/{url}")
        assert faults(phone, 700) == [], url


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_the_evening_prints_on_one_page(new_phone, paper):
    phone = new_phone(color_scheme="dark")
    an_evening(phone)
    phone.page.goto("/history")
    phone.tap(re.compile("^The evening"))
    (page,) = PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages
    text = " ".join(page.extract_text().split())
    for words in ("Friday, December 25, 2026", "won the most", "Pie after", "Highest meld"):
        assert words in text
    assert not re.search("Send|Print|Copy", text)


def test_the_evening_can_be_sent_over_plain_http(new_phone):
    phone = new_phone(locale="fr-FR")
    phone.create(said(*FOUR_HANDS, date=TODAY))
    phone.open(said(*FOUR_HANDS, start=[0, 200], date=TODAY))
    phone.tap("The evening on one page")
    lines = [
        "Pinochle, vendredi 25 décembre 2026",
        "Ruth & Max beat Nick & Sue, 910 to 810.",
        "Nick & Sue beat Ruth & Max, 1010 to 910.",
        "Games won: Max 1, Nick 1, Ruth 1, Sue 1.",
    ]
    for name in ("Text it", "Email it"):
        body = phone.control(name).get_attribute("href").partition("body=")[2]
        assert unquote(body).splitlines() == lines
    assert phone.page.evaluate("navigator.clipboard") is None
    phone.tap("Copy")
    phone.sees("Copied")
    phone.page.goto(phone.game["url"] + "/details")
    phone.page.locator("textarea").press("Control+V")
    expect(phone.page.locator("textarea")).to_have_value("\n".join(lines))


def test_dates_are_the_phones_own_and_no_time_zone_moves_them(new_phone):
    phone = new_phone(locale="de-DE", timezone_id="America/Los_Angeles")
    phone.open(said(*THREE_HANDS, date="2020-12-25", start=[-900, 0]))
    phone.enter(FOUR_HANDS[3], PLAYERS)
    phone.sees("Freitag, 25. Dezember 2020")
    phone.create(said(*FOUR_HANDS, date="2020-12-25"))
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


def test_swap_partners_just_after_another_phones_rematch_is_told(phone, new_phone):
    late, game = new_phone(), phone.open(said(*FOUR_HANDS))
    late.page.route("**/version", lambda route: route.fulfill(body="1", content_type="text/plain"))
    late.open(game)
    phone.tap("Rematch")
    late.tap("Swap partners")
    expect(late.page.get_by_role("alert")).to_contain_text("the partners were not swapped")
    late.tap("Swap partners instead")
    phone.sees("Next: Ruth & Sue v Max & Nick")
    phone.tap("Go to the next game")
    assert phone.stored()["id"] == late.stored()["id"]


def test_a_mistaken_rematch_is_undone_on_every_phone(phone, new_phone):
    other, game = new_phone(), phone.open(said(*FOUR_HANDS))
    other.open(game)
    phone.tap("Rematch")
    other.tap("Undo rematch")
    for each in (phone, other):
        each.sees("The rematch was undone")
        each.shows_totals(910, 810)
    phone.tap("Swap partners")
    assert phone.stored()["players"] == ["Ruth", "Max", "Sue", "Nick"]


def test_a_tv_follows_the_evening_and_a_games_link_keeps_its_game(phone, new_phone):
    game = phone.create(said(*FOUR_HANDS, date=compute_evening(datetime.now(UTC))))
    old, new = (new_phone(join=False, size=(1280, 720)) for _ in range(2))
    old.page.goto(watch_link(phone, game, "Make one for this game only"))
    new.page.goto(watch_link(phone, game, "Make one that follows the evening"))
    phone.open(game)
    phone.tap("Swap partners")
    new.sees("Ruth & Sue")
    new.sees("Max 1")
    phone.open(game)
    phone.tap("Undo rematch")
    new.sees("Ruth & Max win")
    phone.tap("Rematch")
    new.sees("Hand 1 of 4")
    old.page.reload()
    old.sees("Ruth & Max win")
    assert "Games won" not in old.page.content()


def test_a_game_started_after_midnight_is_one_of_tonights(new_phone):
    phone = new_phone(timezone_id="UTC")
    phone.create(said(*FOUR_HANDS, date="2030-12-31"))
    phone.page.clock.set_system_time(datetime(2031, 1, 1, 0, 30, tzinfo=UTC))
    phone.page.goto("/")
    phone.tap("Start a game", *PLAYERS, "Sue deals")
    phone.server.api("PUT", f"/games/{phone.stored()['id']}/hands/1", RAILROAD, phone.key)
    expect(phone.page.locator(".tonight li")).to_have_text(["1 Max", "1 Nick", "1 Ruth", "1 Sue"])


def test_last_weeks_game_finished_tonight_is_one_of_tonights(phone):
    for _ in range(2):
        phone.create(said(*FOUR_HANDS, date="2020-12-18"))
    phone.create(said(RAILROAD, date=compute_evening(datetime.now(UTC))))
    phone.open(said(*THREE_HANDS, date="2020-12-18"))
    phone.enter(FOUR_HANDS[3], PLAYERS)
    expect(phone.page.locator(".tonight li")).to_have_text(["1 Max", "1 Nick", "1 Ruth", "1 Sue"])
    phone.tap("The evening on one page")
    phone.sees("Begun Dec 18, 2020")


def test_the_evenings_figures_stand_apart(new_phone):
    phone = new_phone()
    phone.create(said(*FOUR_HANDS, date=TODAY))
    phone.goto(f"/history/evening?date={TODAY}")
    gaps = phone.page.locator(".ranking tbody tr").first.evaluate(
        """row => [...row.querySelectorAll("td")].map(cell => {
            const text = new Range();
            text.selectNodeContents(cell);
            return text.getBoundingClientRect();
        }).flatMap((box, n, all) => n ? [box.left - all[n - 1].right] : [])"""
    )
    assert min(gaps) >= 12, gaps
