import pytest

from tests.tools.client import extract_text, parse_hidden_fields
from tests.tools.samples import make_hand

JACKS_AND_NINES = "JS 9S JH 9H JC 9C JD 9D 10S 10H 10C 10D"
RUN_AND_40 = "AH 10H KH QH JH QS JD 9C 9C 10C 10C AS"
WEAK_HAND = "AS 10S JS 10H JH QH 10C JC QC 10D QD 9D"
THREE_ACES = "AS AH AC 10S 10H 10C 10D JS JH QC QD QD"
SIX_CLUBS = "AC AC 10C 10C KC QC JS JH QH 10D 10H 10S"


@pytest.fixture
def database_url():
    return None


def get_advice(client, cards, **more):
    return client.api_client.post("/api/advice", json={"cards": cards, **more}).json


def test_meld_names_each_meld_and_its_cards(client):
    assert client.api_client.post("/api/meld", json={"cards": "qs jd 9♠", "trump": "S"}).json == {
        "total": 50,
        "melds": [
            {"name": "Pinochle", "points": 40, "cards": ["QS", "JD"]},
            {"name": "Nine of trump", "points": 10, "cards": ["9S"]},
        ],
    }


@pytest.mark.parametrize(
    ("route", "body", "field", "cause"),
    [
        ("meld", {"cards": "AS 8S"}, "cards", "“8S” is not a card"),
        ("meld", {"cards": "QS QS q♠"}, "cards", "only 2 of the queen of spades"),
        ("meld", {"cards": f"{WEAK_HAND} AD"}, "cards", "13, and a hand holds 12"),
        ("meld", {"cards": "9S", "rules": "double-deck"}, "cards", "no nine of spades"),
        ("meld", {"cards": 5}, "cards", "must be text"),
        ("meld", {"cards": "", "trump": 1}, "trump", "S, H, D or C"),
        ("meld", {"cards": "", "suit": "S"}, "suit", "unknown key"),
        ("advice", {"cards": "AS"}, "cards", "all 12 cards, not 1"),
        ("advice", {"cards": WEAK_HAND, "partner": 172}, "partner", "steps of 5"),
        ("advice", {"cards": WEAK_HAND, "high_bid": "passed"}, "high_bid", "whole number"),
        ("advice", {"cards": WEAK_HAND, "rules": "colliers"}, "rules", "for Firehouse"),
    ],
)
def test_invalid_request_names_the_field_and_the_cause(client, route, body, field, cause):
    response = client.api_client.post(f"/api/{route}", json=body)
    assert (response.status_code, response.json["field"]) == (422, field)
    assert cause in response.json["error"]


THREE_ACES_RULE = {"house_rules": {"three_aces_bid": True}}


@pytest.mark.parametrize(
    ("cards", "given", "expected"),
    [
        (JACKS_AND_NINES, {}, ("meld", 150, 155, 150)),
        (JACKS_AND_NINES, {"high_bid": 150}, ("pass", None, 155, None)),
        (JACKS_AND_NINES, {"partner": "passed"}, ("pass", None, 155, None)),
        (JACKS_AND_NINES, {"partner": 155}, ("pass", None, None, None)),
        (JACKS_AND_NINES, {"partner": 170}, ("play", 225, 225, None)),
        (RUN_AND_40, {}, ("play", 315, 315, 310)),
        (RUN_AND_40, {"partner": 170, "high_bid": 175}, ("play", 385, 385, None)),
        (RUN_AND_40, {"high_bid": 315}, ("pass", None, None, None)),
        (WEAK_HAND, {}, ("pass", None, None, None)),
        (SIX_CLUBS.replace("JS", "9C"), {}, ("play", 155, 155, None)),
        (SIX_CLUBS, {}, ("pass", None, None, None)),
        (THREE_ACES, {}, ("pass", None, None, None)),
        (THREE_ACES, THREE_ACES_RULE, ("meld", 155, None, 155)),
        (THREE_ACES, {**THREE_ACES_RULE, "high_bid": 155}, ("pass", None, None, None)),
        (JACKS_AND_NINES, THREE_ACES_RULE, ("meld", 150, 165, 150)),
        (RUN_AND_40, {**THREE_ACES_RULE, "partner": 155}, ("play", 365, 365, None)),
    ],
)
def test_advice_follows_cards_and_earlier_bids(client, cards, given, expected):
    found = get_advice(client, cards, **given)
    assert (found["advice"], found["bid"], found["playing_bid"], found["meld_bid"]) == expected


def test_advice_lists_its_steps_and_any_shortfall(client):
    found = get_advice(client, RUN_AND_40, partner=170)
    assert (found["trump"], [step["points"] for step in found["steps"]]) == ("H", [275, 40, 70])
    assert (
        get_advice(client, WEAK_HAND)["not_available"]["playing"]
        == "115 is 35 short of the lowest bid, 150."
    )


def test_equal_bids_go_to_the_longer_suit_then_the_higher_cards(client):
    assert get_advice(client, "AS AS 10S JH JH QH QH 10C JC QC 10D QD")["trump"] == "H"
    assert get_advice(client, "10S JS JS 10H JH QH AC JC QC 10D QD QD")["trump"] == "C"


def test_hints_do_not_change_the_advice(client):
    long_suit = get_advice(client, "AC AC 10C 10C KC KC JC JC JS JH 10D 10H")
    aces = get_advice(client, "AS AS AH AH AC AC 10S 10H 10C 10D QD QD")
    assert "8 clubs" in long_suit["hints"][0]
    assert "Six aces" in aces["hints"][0]
    assert (long_suit["advice"], aces["advice"], get_advice(client, WEAK_HAND)["hints"]) == (
        "pass",
        "pass",
        [],
    )


def test_recorded_auction_offers_only_higher_bids_and_fills_in_the_hand(client):
    game = client.create_game(first_dealer=1)
    page = client.correct_fact(game, 1, "call.2", 170).text
    assert "Max shows 70 meld" in page
    assert ('value="170"' in page, 'value="175"' in page) == (False, True)
    assert client.tap(game, 165).status_code == 422
    client.tap(game, "pass", 385, "pass")
    assert client.get_game(game)["hands"] == [
        {"bidder": 0, "bid": 385, "auction": [385, None, 170, None]}
    ]


def test_auction_of_four_passes_is_dealt_again(client):
    game = client.create_game({"auction_so_far": [None] * 3})
    client.tap(game, "pass")
    assert client.get_game(game)["hands"] == [{"passed": True, "auction": [None] * 4}]


def test_counting_a_player_again_replaces_their_meld(client):
    game = client.create_game(make_hand(0, 285, None, None, player_meld=[220, None, 20, None]))
    client.correct_fact(game, 1, "share.0", 180)
    assert client.get_game(game)["hands"][0]["meld"] == [200, None]


def test_calculator_works_as_a_plain_form(client):
    page = client.post("/calculator", cards="QS QS JD", card="JD", trump="H").text
    assert ("Double pinochle" in page, 'value="QS QS JD JD"' in page) == (True, True)
    assert 'name="cards" value="JD"' in client.post("/calculator", cards="QS QS JD", card="QS").text


def test_plain_form_asks_whose_cards_and_drops_them_for_another_player(client):
    url = f"/calculator?game={client.create_game()['id']}&mode=bid&ask=call.1"
    assert "data-asking" in client.get_page(url).text
    mine = client.post(url, cards=RUN_AND_40, holder=2).text
    assert ("data-asking" in mine, "Max’s" in mine, "Bid 315" in mine) == (False, True, True)
    assert 'name="cards" value=""' in client.post(url, cards=RUN_AND_40, holder=2, seat=1).text
    assert "data-asking" in client.post(url, holder=9).text
    moved = client.post(url, cards=RUN_AND_40, holder=[2, 1]).text
    assert ("Nick’s" in moved, "Bid 315" in moved) == (True, True)


def test_plain_form_sets_aside_what_other_rules_cannot_hold(client):
    fields = {"cards": "QS QS QS JD", "rules": ["double-deck", "firehouse"], "recount": ""}
    fields = parse_hidden_fields(client.post("/calculator", **fields).text)
    assert (fields["cards"], fields["set_aside"]) == ("QS QS JD", "QS")
    page = client.post("/calculator", **{**fields, "rules": "double-deck", "recount": ""})
    assert parse_hidden_fields(page.text)["cards"] == "QS QS QS JD"


def test_named_melds_that_the_rules_lack_are_reported(client):
    page = extract_text(client.post("/calculator", mode="names", melds="run run run"))
    assert ("set aside" in page, "Double run" in page) == (True, True)


def test_reply_to_a_card_tap_holds_only_the_count(client):
    game = client.create_game(make_hand(0, 285, None, None))
    fields = {"csrf_token": client.token, "cards": "QS JD", "count_only": ""}
    url, headers = f"/calculator?game={game['id']}", {"X-Swap": "narrow"}
    reply = client.phone.post(url, data=fields, headers=headers).text
    assert ("Pinochle" in reply, "<form" in reply, "The deck" in reply) == (True, False, False)


def test_advice_leads_with_one_bid_and_explains_both_kinds(client):
    page = extract_text(client.post("/calculator", mode="bid", cards=RUN_AND_40))
    parts = ["Bid 315", "name hearts", "Playing bid in hearts: ends in 5", "Meld bid: ends in 0"]
    assert sorted(parts, key=page.index) == parts


@pytest.mark.parametrize(
    "cards", ["AC AC 10C 10C KC KC JC JC JS JH 10D 10H", "AS AS AH AH AC AC 10S 10H 10C 10D QD QD"]
)
def test_hand_worth_a_bid_is_never_best_to_pass(client, cards):
    page = extract_text(client.post("/calculator", mode="bid", cards=cards))
    assert [text in page for text in ("your call", "is worth a", "Best to pass")] == [
        True,
        True,
        False,
    ]


def test_rules_page_follows_the_games_own_values(client):
    game = client.create_game(
        house_rules={"min_bid": 200, "meld": {"pinochle": [50, 350]}, "railroad": False}
    )
    page = extract_text(client.get_page(f"/rules?game={game['id']}"))
    assert ("Lowest bid: 200" in page, "50 Double 350" in page) == (True, True)
    assert "railroad. It wins" not in page
