"""A tour of the meld calculator."""

import re

from scorekeeper.pinochle.cards import Card, Rank, Suit
from tests.tools.photos import make_blank_photo, read_scene
from tests.tools.samples import make_game_json, make_hand

HEARTS_HAND = "KS QS AH 10H KH QH QH QC QC JC QD 9D"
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


def pick_cards(phone, text):
    phone.tap(*(Card(Rank(word[:-1]), Suit(word[-1])).name.capitalize() for word in text.split()))


def visit_odds_screens(phone):
    phone.open_game(make_game_json(rules="partnership"))
    yield "who won the bid"
    phone.tap("Bid advice", "Ruth")
    yield "no cards yet"
    pick_cards(phone, HEARTS_HAND)
    yield "passing"
    phone.tap(3)
    yield "odds"
    phone.page.get_by_label("Bid to beat").select_option("330")
    phone.expect_text("330 to beat")
    yield "bid to beat"
    phone.tap(re.compile("^spades", re.IGNORECASE))
    phone.expect_text("Pass")
    yield "another suit"


def take_photo(phone, photo):
    phone.wait_until_settled()
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo}
    with getattr(phone, "tab", phone.page).expect_file_chooser() as camera:
        phone.page.get_by_text("Take a photo").tap()
    camera.value.set_files(file)


def answer_photos_with(phone, **picks):
    """Stand in for the server's answer, since no scene is doubtful to every model."""
    phone.page.route("**/calculator/photo?*", lambda route: route.fulfill(json=picks))


def visit_photo_screens(phone):
    phone.open_game(make_game_json(make_hand(0, 285, None, None)))
    phone.tap("Calculator")
    yield "photo button"
    take_photo(phone, make_blank_photo())
    phone.expect_text("No cards found")
    yield "nothing found"
    take_photo(phone, read_scene("fan-of-12"))
    phone.expect_text("12 of 12 cards")
    yield "photo read"
    take_photo(phone, read_scene("fan-of-20"))
    phone.expect_text("Set aside")
    yield "too many cards"
    answer_photos_with(
        phone,
        cards="QS JD JD 9C",
        doubtful="JD 9C",
        news="Found 4 cards. Not sure of the jack of diamonds and nine of clubs: tap if wrong.",
    )
    take_photo(phone, read_scene("grid-of-meld"))
    phone.expect_text("4 of 12 cards")
    yield "doubtful cards"
    phone.tap("Nine of clubs")
    phone.expect_text("Not sure of the cards marked")
    yield "doubtful cards after a tap"
