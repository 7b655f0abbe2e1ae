"""What tables do that the rules do not mention."""

import io
import re

from pypdf import PdfReader

from tests.tools.samples import PLAYERS, REFERENCE, SIX_PLAYERS, hand, said
from tests.tools.starting import start_game


def test_a_substitute_bare_scores_and_an_early_stop_are_printed(phone):
    start_game(phone, "Firehouse", PLAYERS)
    phone.enter(hand(2, 285, [70, 40], [150, 100]), PLAYERS)
    phone.tap("Menu", "A substitute takes a seat", "Max")
    phone.page.get_by_label("Who takes the seat?").fill("Pat")
    phone.tap("Take the seat", "Just the scores…", 4, 1, 0, "OK", "−", 2, 0, 0, "OK")
    phone.shows_totals(125, -60)
    phone.enter(hand(2, 265, [100, 80], [170, 80]), ["Ruth", "Nick", "Pat", "Sue"])
    phone.tap("Nick", 200, "Menu", "Stop here, or award the game", re.compile("^Stop here"))
    phone.sees("Ruth & Pat win")
    (page,) = PdfReader(io.BytesIO(phone.page.pdf())).pages
    printed = " ".join(page.extract_text(extraction_mode="layout").split())
    for text in (
        "1 Ruth Max 285 diamonds 70 150 −285 −285",
        "Pat takes Max’s seat.",
        "2 Nick 410 125 −200 −60 Scores only",
        "3 Pat Pat 265",
        "Ruth & Pat won. Stopped after 3 hands, ahead by 295.",
    ):
        assert text in printed


def test_six_play_at_320_pixels(new_phone):
    phone = new_phone(size=(320, 568))
    start_game(phone, "Six-handed", SIX_PLAYERS)
    phone.enter(hand(5, 52, [12, 31], [24, 26]), SIX_PLAYERS)
    phone.shows_totals(36, 57)


def test_the_scores_can_be_cleared_from_the_keypad(phone):
    phone.open(said())
    phone.tap("Just the scores…", 5, "OK", "Clear the scores")
    phone.sees("Who won the bid?")
    assert phone.stored()["hands"] == []


def test_a_fault_in_the_program_is_shown_and_not_retried(phone):
    game, sent = phone.open(said(REFERENCE)), []
    page = '<div id="screen"><p class="alert">A fault of its own.</p></div>'
    phone.page.route("**/tap", lambda route: sent.append(route.fulfill(status=500, body=page)))
    phone.tap("Ruth", wait=False)
    phone.sees("A fault of its own.")
    phone.page.goto(game["url"])
    phone.page.wait_for_timeout(1500)
    assert len(sent) == 1
