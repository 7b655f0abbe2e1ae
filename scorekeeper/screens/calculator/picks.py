"""What has been picked in the calculator, and the buttons that pick it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.pinochle import meld
from scorekeeper.pinochle.advice import PartnersCall
from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.meld import Tile
from scorekeeper.pinochle.rules.rules import MeldKind, Rules
from scorekeeper.pinochle.validation.cards import read_cards
from scorekeeper.screens.controls import Mode, TemplateData


@dataclass(frozen=True, kw_only=True)
class Picks:
    """As the form holds them."""

    mode: Mode = Mode.CARDS
    cards: str = ""
    tiles: str = ""
    card_tapped: str = ""  # where there is no script to count a tap
    tile_tapped: str = ""
    trump: Suit | None = None
    partner: PartnersCall = None
    high_bid: int | None = None
    holder: int | None = None  # the seat whose cards these are, once somebody has said
    changing_holder: bool = False
    recording: bool = False  # each bid is being written down, though none may be yet


def held_cards(picks: Picks, rules: Rules, most: int) -> Cards:
    """A tap adds one of a card, and goes round to none."""
    held = read_cards(picks.cards, rules, most)
    for card in read_cards(picks.card_tapped, rules, most):
        held[card] = held[card] + 1 if held[card] < rules.copies and held.total() < most else 0
    return +held


def named_tiles(picks: Picks, offered: Mapping[Tile, int]) -> Counter[Tile]:
    named = Counter([*picks.tiles.split(), picks.tile_tapped])
    return +Counter({tile: named[tile] % (most + 1) for tile, most in offered.items()})


def card_buttons(rules: Rules, held: Cards) -> list[TemplateData]:
    deck = (Card(rank, suit) for suit in Suit for rank in rules.ranks)
    return [TemplateData(card=card, count=held[card], most=rules.copies) for card in deck]


def tile_buttons(
    rules: Rules, offered: Mapping[Tile, int], named: Counter[Tile], trump: Suit | None
) -> list[TemplateData]:
    return [
        TemplateData(
            value=tile,
            label=_label(tile, trump),
            suit=tile if isinstance(tile, Suit) else None,
            worth=rules.meld[tile][0] if isinstance(tile, MeldKind) else None,
            count=named[tile],
            most=most,
        )
        for tile, most in offered.items()
    ]


def _label(tile: Tile, trump: Suit | None) -> str:
    if isinstance(tile, Suit):
        return "Royal marriage" if tile is trump else "Marriage"
    if isinstance(tile, MeldKind):
        return meld.NAMES[tile].capitalize()
    return f"Spare {tile.word}" if isinstance(tile, Rank) else meld.WORLD_NAME
