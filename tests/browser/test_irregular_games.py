"""Substitutes, score-only hands, early stops and server errors."""

import io

from pypdf import PdfReader

from tests.tools.new_game import start_game
from tests.tools.samples import ALL_PLAYERS, PLAYERS, REFERENCE_HAND, make_game_json, make_hand


def test_substitute_score_only_hand_and_early_stop_are_printed(phone):
    start_game(phone, "Firehouse", PLAYERS)
    phone.enter_hand(make_hand(2, 285, [70, 40], [150, 100]), PLAYERS)
    phone.tap("Menu", "Bring in a substitute", "Max")
    phone.page.get_by_label("Who takes the seat?").fill("Pat")
    phone.tap("Seat the substitute", "Enter scores only", 4, 1, 0, "OK", "−", 2, 0, 0, "OK")
    phone.expect_totals(125, -60)
    phone.enter_hand(make_hand(2, 265, [100, 80], [170, 80]), ["Ruth", "Nick", "Pat", "Sue"])
    phone.tap("Nick", 200, "Menu", "Stop the game…", "Stop the game")
    phone.expect_text("Ruth, Max & Pat win")
    (page,) = PdfReader(io.BytesIO(phone.page.pdf())).pages
    printed = " ".join(page.extract_text(extraction_mode="layout").split())
    for text in (
        "1 Ruth Max 285 diamonds 70 150 −285 −285",
        "Pat takes Max’s seat.",
        "2 Nick 410 125 −200 −60 Scores only",
        "3 Pat Pat 265",
        "Ruth, Max & Pat won. Stopped after 3 hands, ahead by 295.",
    ):
        assert text in printed


def test_six_handed_game_works_at_320_pixels(new_phone):
    phone = new_phone(size=(320, 568))
    start_game(phone, "Six-handed", ALL_PLAYERS[:6])
    phone.enter_hand(make_hand(5, 52, [12, 31], [24, 26]), ALL_PLAYERS)
    phone.expect_totals(36, 57)


def test_scores_can_be_cleared_from_the_keypad(phone):
    phone.open_game(make_game_json())
    phone.tap("Enter scores only", 5, "OK", "Clear the scores")
    phone.expect_text("Who won the bid?")
    assert phone.get_stored_game()["hands"] == []


def test_server_error_is_shown_and_not_retried(phone):
    game, sent = phone.open_game(make_game_json(REFERENCE_HAND)), []
    page = '<div id="screen"><p class="alert">A fault of its own.</p></div>'
    phone.page.route("**/tap", lambda route: sent.append(route.fulfill(status=500, body=page)))
    phone.tap("Ruth", wait=False)
    phone.expect_text("A fault of its own.")
    phone.page.goto(game["url"])
    phone.page.wait_for_timeout(1500)
    assert len(sent) == 1
