"""Suits, ranks and cards. A card is its rank then its suit: "AS", "10D"."""

import re
from collections import Counter

from .reading import Refused, shown

SUITS = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
RANKS = {"A": "ace", "10": "ten", "K": "king", "Q": "queen", "J": "jack", "9": "nine"}
SYMBOLS = str.maketrans("♠♥♣♦♤♡♧♢", "SHCDSHCD", "\ufe0e\ufe0f")

Cards = Counter[str]


def card_name(card: str) -> str:
    return f"{RANKS[card[:-1]]} of {SUITS[card[-1]]}"


def read_suit(value: object) -> str:
    suit = value.translate(SYMBOLS).upper() if isinstance(value, str) else ""
    if suit not in SUITS:
        raise Refused(f"Trump must be S, H, D or C, not {shown(value)}.", "trump")
    return suit


def read_cards(value: object, ranks: tuple[str, ...], copies: int, most: int) -> Cards:
    """One player's cards, from text such as "AS, 10s TS A♠" or a list of such words."""
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise Refused(f"Cards must be text such as “AS 10S KS”, not {shown(value)}.", "cards")
    words = re.findall(r"[^\s,]+", value)
    if len(words) > most:
        raise Refused(f"Too many cards: {len(words)}, and a hand holds {most}.", "cards")
    held: Cards = Counter()
    for word in words:
        card = re.sub("^T", "10", word.translate(SYMBOLS).upper())
        if card[:-1] not in RANKS or card[-1:] not in SUITS:
            raise Refused(f"{shown(word)} is not a card. Write AS, 10H or Q♠.", "cards")
        if card[:-1] not in ranks:
            raise Refused(f"This deck has no {card_name(card)} ({card}).", "cards")
        held[card] += 1
        if held[card] > copies:
            raise Refused(f"The deck has only {copies} of the {card_name(card)} ({card}).", "cards")
    return held
