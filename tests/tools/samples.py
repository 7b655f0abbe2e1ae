"""Sample players, hands and games."""

from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.validation.games import parse_game

PLAYERS = ["Ruth", "Nick", "Max", "Sue"]
SIX_PLAYERS = [*PLAYERS, "Al", "Jo"]
TODAY = "2026-12-25"


def hand(bidder, bid, meld, cards, trump="D", **more):
    return {"bidder": bidder, "bid": bid, "trump": trump, "meld": meld, "cards": cards, **more}


REFERENCE = hand(0, 285, [70, 40], [150, 100])
# Runs 350, 160; then 500, 420; then 770, 580.
THREE_HANDS = [
    hand(0, 305, [200, 60], [150, 100], "H"),
    hand(1, 255, [40, 120], [110, 140], "S"),
    hand(2, 265, [100, 80], [170, 80], "C"),
]
FOUR_HANDS = [*THREE_HANDS, hand(3, 195, [20, 100], [120, 130])]  # 910, 810
RAILROAD = hand(1, 195, [20, 100], [0, 250], "S", no_tricks=[0])


def said(*hands, seats=4, **more):
    """A game as a program would send it."""
    return {"players": SIX_PLAYERS[:seats], "hands": list(hands), **more}


def game_of(*hands, **more):
    return parse_game(said(*hands, **more), TODAY)


def sheet_of(*hands, **more):
    return score_game(game_of(*hands, **more)).as_json()


def scores_of(one_hand, **more):
    return sheet_of(one_hand, **more)["hands"][0]["scores"]
