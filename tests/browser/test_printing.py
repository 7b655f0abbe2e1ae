"""Real PDFs, printed from dark mode."""

import io
import re

import pytest
from pypdf import PdfReader

from scorekeeper.pinochle.rule_sets import RULE_SETS
from tests.tools.samples import (
    FOUR_HANDS,
    PLAYERS,
    RAILROAD,
    REFERENCE_HAND,
    make_game_json,
    make_hand,
)
from tests.tools.screens import LONG_NAMES

pytestmark = pytest.mark.parametrize("paper", ["Letter", "A4"])


@pytest.fixture
def phone(new_phone):
    return new_phone(color_scheme="dark", locale="de-DE")


@pytest.fixture
def print_pages(phone, paper, tmp_path):
    def print_url(url):
        phone.page.goto(url)
        pdf = phone.page.pdf(
            format=paper,
            print_background=True,
            path=tmp_path / f"{len(list(tmp_path.iterdir()))}.pdf",
        )
        texts = [
            page.extract_text(extraction_mode="layout") for page in PdfReader(io.BytesIO(pdf)).pages
        ]
        return [" ".join(text.split()) for text in texts]

    return print_url


def test_one_game_is_one_page_with_every_fact(phone, print_pages):
    hands = [{**REFERENCE_HAND, "adjust": [0, -20], "note": "Renege"}, {"passed": True}, RAILROAD]
    game = phone.create_game(
        make_game_json(
            *hands, first_dealer=3, date="2026-12-25", note="Snowed in", house_rules={"hands": 6}
        )
    )
    for url in (game["url"], game["url"] + "/sheet"):
        (page,) = print_pages(url)
        for text in (
            "Freitag, 25. Dezember 2026",
            "Ruth, Nick, Max and Sue",
            "House rules. Hands in a game: 6.",
            "Set by 65",
            "1 Sue Ruth 285 diamonds 70 150 −285 −285 40 100",
            "Nick & Sue adjusted by −20",
            "Renege",
            "Ruth All pass",
            "Railroad",
            "2 Ruth Nick 195 spades 20 0 20 −265 100 250 350 470",
            "Nick & Sue won.",
            "Snowed in",
        ):
            assert text in page
        assert not re.search("Menu|Undo|Rematch|Print|Home", page)


def test_forty_hands_have_names_on_every_page_and_no_split_row(phone, print_pages):
    even = make_hand(0, 150, [40, 40], [125, 125], note="First line\nLast line")
    pages = print_pages(phone.create_game(make_game_json(*[even] * 40))["url"])
    assert 2 <= len(pages) <= 3
    for page in pages:
        assert "Ruth & Max Nick & Sue" in page
        assert page.count("Made") == page.count("First line") == page.count("Last line")
    assert sum(page.count("Made") for page in pages) == 40
    assert (
        len(print_pages(phone.create_game(make_game_json(*[{**even, "note": ""}] * 40))["url"]))
        == 1
    )
    phone.page.emulate_media(media="print")
    colors = phone.page.evaluate(
        "((s) => [s.color, s.backgroundColor])(getComputedStyle(document.body))"
    )
    assert colors == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]


@pytest.mark.parametrize("sides", [2, 3])
@pytest.mark.parametrize("has_notes", [False, True])
def test_no_page_is_blank_at_any_length(phone, print_pages, sides, has_notes):
    names = [*LONG_NAMES, "Maximilianus", "Sue"] if has_notes else PLAYERS
    note = "A renege, found after the count" if has_notes else ""
    hand = make_hand(0, 400, [40] * sides, [120, 130] if sides == 2 else [120, 100, 30], note=note)
    setup = {"players": names[:4], "house_rules": {"hands": 60}}
    if sides == 3:
        setup = {"players": names[:3], "rules": "three-handed", "house_rules": {"target": 20000}}
    lengths = (10, 12, 14, 15, 18, 20, 21, 22, 23, 27, 33, 45)
    for day, length in enumerate(lengths, 1):
        date = f"2026-03-{day:02}"
        game = make_game_json(*[hand] * length, date=date, note=f"{note}\n" * 5, **setup)
        url = phone.create_game(game)["url"]
        # Each length from one of the three pages in turn, since a PDF is slow to make.
        urls = (url, f"{url}/sheet", f"/history/print?sheets=1&since={date}")
        for each in urls if length == 21 else [urls[day % 3]]:
            pages = print_pages(each)
            assert all(re.search("Set by|Standings", page) for page in pages), (each, length)
            assert "Pinochle" in pages[0]
            assert sum(page.count("Set by") for page in pages) == length
    assert all(re.search("Set by|Standings", p) for p in print_pages("/history/print?sheets=1"))


def test_twenty_two_hands_fit_on_one_page(phone, print_pages):
    game = phone.create_game(make_game_json(*[REFERENCE_HAND] * 22, house_rules={"hands": 22}))
    assert len(print_pages(game["url"])) == 1


def test_note_of_many_lines_leaves_no_page_blank(phone, print_pages):
    note = "Pie\n" * 120
    game = phone.create_game(make_game_json({**REFERENCE_HAND, "note": note}, note=note))
    (page,) = print_pages(game["url"])
    assert page.count("Pie") == 240


def test_printout_includes_the_latest_tap(phone, paper):
    phone.open_game(make_game_json(make_hand(0, 285, [70, 40], None)))
    phone.tap("Count the cards", 150)
    (page,) = PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages
    assert "Set by 65" in page.extract_text()
    assert "Who won" not in page.extract_text()


def test_widest_sheet_fits_the_paper(phone, print_pages):
    played = {"trump": "D", "nine": 2, "meld": [1000, 300, 0], "cards": [100, 90, 60]}
    game = make_game_json(
        *[played] * 8,
        rules="colliers",
        players=[*LONG_NAMES, "Max"],
        house_rules={"target": 20000},
        start=[-1250, 10450, 0],
    )
    (page,) = print_pages(phone.create_game(game)["url"])
    assert "7550" in page
    phone.page.emulate_media(media="print")
    phone.page.set_viewport_size({"width": 700, "height": 900})  # A4 between its margins
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 700


def test_filtered_history_prints_every_game_and_ends_with_standings(phone, print_pages):
    for _ in range(45):
        phone.create_game(make_game_json(*FOUR_HANDS))
    phone.create_game(make_game_json(players=["Al", "Bo", "Cy", "Di"]))
    for url, each_game in (
        ("/history?player=Ruth", "After 4 hands"),
        ("/history/print?player=Ruth", "After 4 hands"),
        ("/history/print?player=Ruth&sheets=1", "Ruth & Max won."),
    ):
        pages = print_pages(url)
        assert sum(page.count(each_game) for page in pages) == 45
        assert re.search("Standings.*Ruth 45 45 100%", pages[-1])
        assert all("Ruth" in page and "Bo" not in page for page in pages)


def test_rules_page_and_blank_sheet_are_one_page_each(phone, print_pages):
    busy = {
        "three_aces_bid": True,
        "moon": 500,
        "throw_in": True,
        "min_meld": 20,
        "min_cards": 20,
        "save_meld": "trick",
    }
    for query in (
        *(f"rules={key}" for key in RULE_SETS),
        f"game={phone.create_game(make_game_json(house_rules=busy))['id']}",
    ):
        (rules,), (blank,) = print_pages(f"/rules?{query}"), print_pages(f"/blank-sheet?{query}")
        key = query.removeprefix("rules=")
        assert "Winning" in rules
        assert ("Meld Cards Score Total" in blank) == (
            key not in ("five-handed", "auction", "other")
        )
        assert ("Bidder" in blank) == (key not in ("colliers", "other"))
