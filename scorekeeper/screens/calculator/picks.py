"""The cards and named melds that are picked in the calculator, and the buttons that pick them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from scorekeeper.pinochle.advice import PartnersCall
from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.meld import MELD_NAMES, WORLD_NAME, ExtraMeld, NamedMeld
from scorekeeper.pinochle.rules import MeldKind, Rules
from scorekeeper.screens.controls import CalculatorTab, TemplateData

ROUNDHOUSE_LABEL = f"Roundhouse ({WORLD_NAME})"
_CARDS_BY_TEXT = {str(Card(rank, suit)): Card(rank, suit) for rank in Rank for suit in Suit}


class HolderQuestion(StrEnum):
    """A question about whose cards they are, which covers the cards until it is answered."""

    WHOSE = auto()
    MOVE = auto()


@dataclass(frozen=True, kw_only=True)
class CalculatorPicks:
    """What has been picked, as the form holds it."""

    mode: CalculatorTab = CalculatorTab.CARDS
    cards: str = ""
    set_aside: str = ""  # cards that were picked under other rules, and do not fit these
    melds: str = ""
    card_tapped: str = ""  # where there is no script to count a tap
    meld_tapped: str = ""
    trump: Suit | None = None
    odds_suit: Suit | None = None  # in place of the best one
    asks_about_passing: bool = False
    partner: PartnersCall = None
    high_bid: int | None = None
    holder: int | None = None  # the seat whose cards these are, once somebody has said
    question: HolderQuestion | None = None


def parse_held_cards(
    picks: CalculatorPicks, rules: Rules, max_cards: int
) -> tuple[Cards, list[Card]]:
    """Return the cards that one hand can hold under these rules, and the rest, set aside."""

    def has_room_for(card: Card) -> bool:
        return card.rank in rules.ranks and held[card] < rules.copies and held.total() < max_cards

    held, set_aside = Cards(), _parse_cards(picks.set_aside)
    for card in _parse_cards(picks.cards):
        if has_room_for(card):
            held[card] += 1
        else:
            set_aside.append(card)
    for card in _parse_cards(picks.card_tapped):
        held[card] = held[card] + 1 if has_room_for(card) else 0
    return +held, set_aside


def _parse_cards(text: str) -> list[Card]:
    return [_CARDS_BY_TEXT[word] for word in text.split() if word in _CARDS_BY_TEXT]


def parse_named_melds(
    picks: CalculatorPicks, limits: Mapping[NamedMeld, int]
) -> Counter[NamedMeld]:
    """Return the named melds that are within the limits. A tap adds one, or clears them."""
    picked, named = Counter(picks.melds.split()), Counter[NamedMeld]()
    for meld, limit in limits.items():
        named[meld] = (min(picked[meld], limit) + (meld == picks.meld_tapped)) % (limit + 1)
    return +named


def has_melds_over_limit(picks: CalculatorPicks, limits: Mapping[NamedMeld, int]) -> bool:
    picked = Counter(picks.melds.split())
    return picked.total() > sum(min(picked[meld], limit) for meld, limit in limits.items())


def build_card_buttons(rules: Rules, held: Cards) -> list[TemplateData]:
    deck = (Card(rank, suit) for suit in Suit for rank in rules.ranks)
    return [TemplateData(card=card, count=held[card], limit=rules.copies) for card in deck]


def build_meld_buttons(
    rules: Rules, limits: Mapping[NamedMeld, int], named: Counter[NamedMeld], trump: Suit | None
) -> list[TemplateData]:
    return [
        TemplateData(
            value=meld,
            label=_format_meld_label(meld, trump),
            suit=meld if isinstance(meld, Suit) else None,
            points=rules.meld[meld][0] if isinstance(meld, MeldKind) else None,
            is_wide=meld in (MeldKind.RUN, ExtraMeld.WORLD),
            count=named[meld],
            limit=limit,
        )
        for meld, limit in limits.items()
    ]


def _format_meld_label(meld: NamedMeld, trump: Suit | None) -> str:
    if isinstance(meld, Suit):
        return "Royal marriage" if meld is trump else "Marriage"
    if isinstance(meld, MeldKind):
        return MELD_NAMES[meld].capitalize()
    return f"Extra trump {meld.word}" if isinstance(meld, Rank) else ROUNDHOUSE_LABEL
