"""What the calculator says and picks once a photo has been read."""

from collections.abc import Sequence
from typing import TypedDict

from scorekeeper.photo.corners import CardRead
from scorekeeper.pinochle.errors import join_words
from scorekeeper.screens.text import pluralize

NO_CARDS = "No cards found. Show each card’s corner, in good light, and fill the picture with them."
MOST_NAMED = 2  # more doubtful cards than this are only marked


class PhotoPicks(TypedDict):
    cards: str
    doubtful: str
    news: str


def build_photo_picks(read: Sequence[CardRead], max_cards: int) -> PhotoPicks:
    """Return the picks, the sure cards first, so that any set aside are the doubtful ones."""
    sure = [each.card for each in read if each.is_sure]
    doubtful = [each.card for each in read if not each.is_sure]
    news = f"Found {pluralize(len(read), 'card')}"
    if not read:
        news = NO_CARDS
    elif len(read) > max_cards:
        news += f", but a hand holds only {max_cards}. Show one hand, or check the rules."
    elif len(doubtful) > MOST_NAMED:
        news += ". Tap any marked “?” that is wrong."
    elif doubtful:
        names = join_words(dict.fromkeys(card.name for card in doubtful))
        news += f". Not sure of the {names}: tap if wrong."
    else:
        news += ". Check them below."
    cards = " ".join(map(str, sure + doubtful))
    return PhotoPicks(cards=cards, doubtful=" ".join(map(str, doubtful)), news=news)
