"""A tour of the meld calculator."""

from tests.tools.samples import make_game_json, make_hand

RUN_CARDS = [f"{rank} of diamonds" for rank in ("Ace", "Ten", "King", "Queen", "Jack", "Nine")]


def visit_calculator_screens(phone):
    phone.open_game(make_game_json(make_hand(0, 285, None, None)))
    phone.tap("Calculator", *RUN_CARDS, "King of spades", "Queen of spades")
    yield "calculator"
    phone.tap("Tiles", "Around the World")
    yield "tiles"
    phone.tap("Bid", "Ruth", *["Ten of clubs", "Ace of clubs"] * 2)
    yield "advice"
    phone.page.goto("/calculator?rules=double-deck")
    yield "double-deck calculator"
