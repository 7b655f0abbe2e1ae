import re

import pytest
from flask import render_template

from scorekeeper.pinochle.example import build_example_hand
from scorekeeper.screens.rules_page import build_rules_page
from scorekeeper.screens.text import format_signed
from tests.tools.client import extract_text
from tests.tools.house_rules import BUILT_IN, sample_house_rules


def read_lesson(client, **game):
    return extract_text(client.get_page(f"/rules?game={client.create_game(**game)['id']}"))


def test_lesson_explains_every_term_and_works_a_hand_through(client):
    text = extract_text(client.get_page("/rules"))
    for words in (
        "You and your partner want the most points after 4 hands.",
        "A trick is one card from each player",
        "Nick wins. Nobody played trump",
        "Sue wins. Sue had no spades",
        "Meld is points for holding certain cards",
        "A bid ending in 5 is a playing bid",
        "A bid ending in 0 is a meld bid",
        "Taking every trick in a hand is a railroad",
        "Ruth bids 345.",
        "Meld Cards Score Ruth & Max 240 150 390 Nick & Sue 30 100 130",
        " −345 Nick & Sue",
    ):
        assert words in text
    assert "differs" not in text


def test_lesson_shows_the_scores_and_melds_of_any_rules(client):
    for rules in [*BUILT_IN.values(), *sample_house_rules(60)]:
        for seating in rules.seatings:
            with client.app.test_request_context("/rules"):
                page = build_rules_page(rules, seating.players, game_id="g")
                html = render_template("rules/page.html", page=page)
            text = " ".join(re.sub("<[^>]+>", " ", re.sub("</?b>", "", html)).split())
            example = build_example_hand(rules, seating)
            for play in filter(None, (example.play, example.set_play)):
                for score in play.result.scores:
                    assert f"<b>{format_signed(score)}</b>" in html
            for values in filter(any, rules.meld.values()):
                assert f"{values[0]} Double {values[1]}" in text
            assert ("railroad. It wins" in text) == rules.railroad
            assert not re.search(r"None\b(?!, deal)|\bsides?\b", text)


@pytest.mark.parametrize(
    ("rules", "seats", "told", "untold"),
    [
        ("colliers", 2, "draws from the stock", "artner|team|bidder"),
        ("colliers", 3, "each plays alone", "artner|team|stock"),
        ("colliers", 4, "Partners count their meld separately", "alone|stock"),
        ("three-handed", 3, "discards 3", "artner|team|stock"),
    ],
)
def test_lesson_matches_the_player_count(client, rules, seats, told, untold):
    picked = extract_text(client.get_page(f"/rules?rules={rules}&players={seats}"))
    text = read_lesson(client, rules=rules, seats=seats)
    assert (told in picked, told in text, re.findall(untold, text)) == (True, True, [])


def test_lesson_says_how_house_rules_differ(client):
    house = {"min_bid": 200, "hands": 4, "target": None, "meld": {"pinochle": [50, 350]}}
    text = read_lesson(client, house_rules=house)
    assert (
        "How this differs from standard Firehouse Pinochle: 50, double 350 "
        "Standard: 40, double 300 "
        "Lowest bid: 200 Standard: 150 The aim"
    ) in text


def test_example_admits_a_bid_that_house_rules_put_out_of_reach(client):
    text = read_lesson(client, house_rules={"min_bid": 1000})
    assert ("There are only 250" in text, "What if" in text) == (True, False)


def test_example_stops_where_the_game_would(client):
    text = read_lesson(client, rules="colliers", house_rules={"target": 200})
    assert ("That ends the game: Ruth & Max win." in text, "have taken" in text) == (True, False)


def test_colliers_is_offered_as_the_two_handed_game(client):
    for url in ("/rules", "/calculator", "/blank-sheet", "/house-rules", "/new?seats=4"):
        assert re.search("Collier’s 1921.{0,20} ?.?two-handed", extract_text(client.get_page(url)))
    assert "Each player bids just once" in client.get_page("/new?seats=4").text
