"""Sample players, hands and games."""

from datetime import datetime

from scorekeeper.book.evenings import compute_evening
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.validation.games import parse_game

PLAYERS = ["Ruth", "Nick", "Max", "Sue"]
ALL_PLAYERS = [*PLAYERS, "Al", "Jo", "Pat", "Lee"]
TODAY = "2026-12-25"


def make_hand(bidder, bid, meld, cards, trump="D", **more):
    return {"bidder": bidder, "bid": bid, "trump": trump, "meld": meld, "cards": cards, **more}


REFERENCE_HAND = make_hand(0, 285, [70, 40], [150, 100])
# Runs 350, 160; then 500, 420; then 770, 580.
THREE_HANDS = [
    make_hand(0, 305, [200, 60], [150, 100], "H"),
    make_hand(1, 255, [40, 120], [110, 140], "S"),
    make_hand(2, 265, [100, 80], [170, 80], "C"),
]
FOUR_HANDS = [*THREE_HANDS, make_hand(3, 195, [20, 100], [120, 130])]  # 910, 810
FIVE_HANDED_HAND = {
    "bidder": 1,
    "bid": 42,
    "trump": "H",
    "partner": 3,
    "meld": [4, 20, 0, 8, 10],
    "bidder_cards": 30,
}
AUCTION_HAND = {"bidder": 1, "bid": 360, "trump": "S", "bidder_meld": 220, "bidder_cards": 140}
RAILROAD = make_hand(1, 195, [20, 100], [0, 250], "S", no_tricks=[0])


def make_game_json(*hands, seats=4, **more):
    """Return a game as the JSON API takes it."""
    return {"players": ALL_PLAYERS[:seats], "hands": list(hands), **more}


def get_tonight():
    """Return the date that the pages give a game. In the small hours, the API's is a day later."""
    return compute_evening(datetime.now())


def make_game(*hands, **more):
    return parse_game(make_game_json(*hands, **more), TODAY)


def make_sheet_json(*hands, **more):
    return score_game(make_game(*hands, **more)).as_json()


def compute_hand_scores(one_hand, **more):
    return make_sheet_json(one_hand, **more)["hands"][0]["scores"]
