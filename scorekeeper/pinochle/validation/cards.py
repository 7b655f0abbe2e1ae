"""Reads suits and cards as people write them."""

import re

from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.refusal import Refused, shown
from scorekeeper.pinochle.rules.rules import Rules

_SYMBOLS = str.maketrans("♠♥♣♦♤♡♧♢", "SHCDSHCD", "\ufe0e\ufe0f")


def read_suit(value: object) -> Suit:
    try:
        return Suit(value.translate(_SYMBOLS).upper() if isinstance(value, str) else "")
    except ValueError:
        raise Refused(f"Trump must be S, H, D or C, not {shown(value)}.", "trump") from None


def read_cards(value: object, rules: Rules, most: int) -> Cards:
    """One player's cards, from text such as "AS, 10s TS A♠" or a list of such words."""
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise Refused(f"Cards must be text such as “AS 10S KS”, not {shown(value)}.", "cards")
    words = re.findall(r"[^\s,]+", value)
    if len(words) > most:
        raise Refused(f"Too many cards: {len(words)}, and a hand holds {most}.", "cards")
    held = Cards(map(_card, words))
    for card, count in held.items():
        if card.rank not in rules.ranks:
            raise Refused(f"This deck has no {card.name} ({card}).", "cards")
        if count > rules.copies:
            raise Refused(f"The deck has only {rules.copies} of the {card.name} ({card}).", "cards")
    return held


def _card(word: str) -> Card:
    plain = re.sub("^T", "10", word.translate(_SYMBOLS).upper())
    try:
        return Card(Rank(plain[:-1]), Suit(plain[-1:]))
    except ValueError:
        raise Refused(f"{shown(word)} is not a card. Write AS, 10H or Q♠.", "cards") from None
