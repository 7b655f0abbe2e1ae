"""A tour of the meld calculator."""

from tests.tools.samples import make_game_json, make_hand

RUN_CARDS = [f"{rank} of diamonds" for rank in ("Ace", "Ten", "King", "Queen", "Jack", "Nine")]


def visit_calculator_screens(phone):
    phone.open_game(make_game_json(make_hand(0, 285, None, None)))
    phone.tap("Calculator", *RUN_CARDS, "King of spades", "Queen of spades")
    yield "calculator"
    phone.tap("By meld", "Roundhouse (Around the World)")
    yield "melds by name"
    phone.tap("Bid advice", "Ruth", *["Ten of clubs", "Ace of clubs"] * 2)
    yield "advice"
    phone.tap("Ruth’s cards. Change player")
    yield "whose cards"
    phone.tap("Wrong name? Move these cards")
    yield "move cards"
    phone.page.goto("/calculator?rules=double-deck")
    phone.wait_until_settled()
    yield "kept cards"
    phone.tap("Show Ruth’s cards")
    yield "double-deck calculator"
    phone.tap("Clear")
    yield "cleared cards"
    phone.tap("Ace of clubs")
    phone.open_game(make_game_json(make_hand(0, 285, None, None)))
    phone.tap("Calculator", "Ace of clubs", "‹ Game", "Calculator", "Nick")
    yield "cards with no name"
