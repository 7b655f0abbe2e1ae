"""The odds of a bid, in the API and the calculator."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.book.nights import NightLink
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.odds.chances import Odds
from scorekeeper.web import odds
from scorekeeper.web.settings import MAX_WAITING
from tests.tools.calculator_screens import HEARTS_HAND
from tests.tools.client import ScorebookClient, extract_text, parse_hidden_fields
from tests.tools.night_client import CLUB, NightClient, enable_link

pytestmark = pytest.mark.parametrize("database_url", [None])
REQUEST = {"cards": HEARTS_HAND, "rules": "partnership", "house_rules": {"pass_cards": 3}}
POOR_HAND = "9S 9S JS 9H 9H JH 9C 9C JC 9D 9D KD"


def show_advice(client, game=None, **picks):
    url = f"/calculator?game={game['id']}" if game else "/calculator?rules=partnership"
    return extract_text(client.post(url, **{"mode": "bid", "cards": HEARTS_HAND, **picks}))


def test_api_gives_a_suit_two_bids_and_every_chance(client):
    status, answer = client.call_api("POST", "/odds", REQUEST)
    assert (status, answer["trump"], answer["chances"][0]["bid"]) == (200, "H", 250)
    for key, least in (("safe_bid", 0.9), ("stretch_bid", 0.6)):
        assert answer[key] == max(n["bid"] for n in answer["chances"] if n["chance"] >= least)
    poor = client.call_api(
        "POST", "/odds", {"cards": POOR_HAND, "rules": "partnership", "trump": "♠"}
    )[1]
    assert (poor["trump"], poor["safe_bid"], poor["stretch_bid"]) == ("S", None, None)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"rules": None, "house_rules": None}, "rules"),
        ({"cards": "AS KS"}, "cards"),
        ({"cards": f"{HEARTS_HAND} AS"}, "cards"),
        ({"trump": "X"}, "trump"),
        ({"partner": 250}, "partner"),
    ],
)
def test_api_refuses_bad_input(client, change, field):
    status, answer = client.call_api("POST", "/odds", REQUEST | change)
    assert (status, answer["field"]) == (422, field)


def test_sixty_first_request_in_a_minute_is_refused(client, monkeypatch):
    monkeypatch.setattr(odds, "compute_odds", lambda *_: Odds(Suit.HEARTS, {}))
    assert {client.call_api("POST", "/odds", REQUEST)[0] for _ in range(60)} == {200}
    refused = client.api_client.post("/api/odds", json=REQUEST)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "60")
    assert "60 times a minute" in refused.json["error"]
    assert "60 times a minute" in show_advice(client, passed=3)


def test_requests_beyond_those_waiting_are_refused_at_once(app, monkeypatch):
    finish = threading.Event()
    monkeypatch.setattr(odds, "compute_odds", lambda *_: finish.wait(60) and Odds(Suit.HEARTS, {}))

    def ask(client):
        status, _ = client.call_api("POST", "/odds", REQUEST)
        finish.set()
        return status

    clients = [ScorebookClient(app) for _ in range(MAX_WAITING + 1)]
    with ThreadPoolExecutor(len(clients)) as pool:
        assert sorted(pool.map(ask, clients)) == [200] * MAX_WAITING + [429]


def test_table_is_asked_about_passing_once(app, client):
    game = client.create_game(rules="partnership")
    assert "Do you pass cards?" in show_advice(client, game, holder=0)
    answered = show_advice(client, game, holder=0, passed=3)
    expected = client.call_api("POST", "/odds", REQUEST)[1]
    figures = "Safe to {safe_bid} (about 9 in 10) Worth going to {stretch_bid} (about 6 in 10)"
    assert f"In hearts {figures.format(**expected)}" in answered
    assert "%" not in answered
    assert "unknown, 3 cards passed, average play" in show_advice(ScorebookClient(app))
    assert "Do you pass cards?" in show_advice(client, passed="ask")
    assert "Do you pass cards?" in show_advice(ScorebookClient(app, new_book=True))
    assert "from 0 to 4" in show_advice(client, passed=9)


def test_guest_at_a_night_answers_about_passing_for_one_phone(app, client):
    night, phone = NightClient(client, players=CLUB, rules="partnership"), app.test_client()
    url = f"/calculator?game={night.draw(1)[0]['game']}"
    phone.get(f"/night/{enable_link(client, night, NightLink.PLAYERS)}", follow_redirects=True)
    picks = parse_hidden_fields(phone.get(url).text) | {"mode": "bid", "cards": HEARTS_HAND}
    phone.post(url, data=picks | {"holder": 0, "passed": 2})
    assert "2 cards passed" in phone.post(url, data=picks | {"holder": 0}).text
    assert "Do you pass cards?" in show_advice(client)


def test_house_rule_answers_the_question(client):
    client.post("/calculator?rules=partnership", mode="bid", cards=HEARTS_HAND, passed=0)
    game = client.create_game(rules="partnership", house_rules={"pass_cards": 4})
    text = show_advice(client, game, holder=0)
    assert ("4 cards passed" in text, "Change passing rule" in text) == (True, False)


@pytest.mark.parametrize(
    ("picks", "verdict"),
    [
        ({"cards": POOR_HAND}, r"Pass In your best suit, \w+, 250 is too risky"),
        (
            {"high": 900},
            r"Pass In your best suit, hearts, this hand is worth only \d+, .* 910.* 900 to beat →",
        ),
        ({"high": 330}, r"No bid is safe, not even 340\. Worth going to 3\d0"),
        ({"suit": "C"}, "In clubs.* Show the best suit"),
    ],
)
def test_verdict(client, picks, verdict):
    assert re.search(verdict, show_advice(client, passed=3, **picks))


def test_hand_that_takes_every_trick_is_safe_at_any_bid_if_a_railroad_wins(client):
    game = client.create_game(rules="partnership", house_rules={"pass_cards": 4, "railroad": True})
    text = show_advice(client, game, holder=0, cards="AH AH 10H KH QH JH 9H AS AS AC AD 9D")
    assert ("Safe to any bid" in text, "20000" in text) == (True, False)


def test_nothing_is_worked_out_until_a_player_claims_the_cards(client):
    game = client.create_game(rules="partnership", house_rules={"pass_cards": 3})
    assert "Safe to" not in show_advice(client, game)


@pytest.mark.parametrize(
    ("game", "is_offered"),
    [
        ({"rules": "partnership"}, True),
        ({"rules": "double-deck"}, True),
        ({"rules": "partnership", "house_rules": {"sides": 2}}, True),
        ({"rules": "partnership", "house_rules": {"sides": 2}, "seats": 6}, False),
        ({"rules": "partnership", "house_rules": {"sides": 4}}, False),
        ({"rules": "three-handed", "seats": 3}, False),
        ({"rules": "six-handed", "seats": 6}, False),
    ],
)
def test_button_is_absent_from_games_that_are_not_covered(client, game, is_offered):
    game = client.create_game(**game)
    for url in (game["url"], f"/calculator?game={game['id']}"):
        assert ("Bid advice" in extract_text(client.get_page(url))) == is_offered
