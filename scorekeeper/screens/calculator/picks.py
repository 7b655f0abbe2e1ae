"""What has been picked in the calculator and by whom, and the buttons that pick and save it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.pinochle.advice import PartnersCall
from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.entry import steps
from scorekeeper.pinochle.entry.facts import AddedMeld, PlayerMeld
from scorekeeper.pinochle.meld import MELD_NAMES, WORLD_NAME, Tile
from scorekeeper.pinochle.rules import MeldKind, Rules
from scorekeeper.pinochle.seating import Seat, Side
from scorekeeper.pinochle.validation.values import parse_cards
from scorekeeper.screens.controls import CalculatorTab, TemplateData
from scorekeeper.screens.game.hand_view import HandView


@dataclass(frozen=True, kw_only=True)
class CalculatorPicks:
    """What has been picked, as the form holds it."""

    mode: CalculatorTab = CalculatorTab.CARDS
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


def parse_held_cards(picks: CalculatorPicks, rules: Rules, max_cards: int) -> Cards:
    """Return the cards held. A tap adds one of a card, and wraps around to none."""
    held = parse_cards(picks.cards, rules, max_cards)
    for card in parse_cards(picks.card_tapped, rules, max_cards):
        held[card] = held[card] + 1 if held[card] < rules.copies and held.total() < max_cards else 0
    return +held


def parse_picked_tiles(picks: CalculatorPicks, offered: Mapping[Tile, int]) -> Counter[Tile]:
    named = Counter([*picks.tiles.split(), picks.tile_tapped])
    return +Counter({tile: named[tile] % (limit + 1) for tile, limit in offered.items()})


def build_card_buttons(rules: Rules, held: Cards) -> list[TemplateData]:
    deck = (Card(rank, suit) for suit in Suit for rank in rules.ranks)
    return [TemplateData(card=card, count=held[card], most=rules.copies) for card in deck]


def build_tile_buttons(
    rules: Rules, offered: Mapping[Tile, int], named: Counter[Tile], trump: Suit | None
) -> list[TemplateData]:
    return [
        TemplateData(
            value=tile,
            label=_format_tile_label(tile, trump),
            suit=tile if isinstance(tile, Suit) else None,
            worth=rules.meld[tile][0] if isinstance(tile, MeldKind) else None,
            count=named[tile],
            most=limit,
        )
        for tile, limit in offered.items()
    ]


def _format_tile_label(tile: Tile, trump: Suit | None) -> str:
    if isinstance(tile, Suit):
        return "Royal marriage" if tile is trump else "Marriage"
    if isinstance(tile, MeldKind):
        return MELD_NAMES[tile].capitalize()
    return f"Spare {tile.word}" if isinstance(tile, Rank) else WORLD_NAME


@dataclass(frozen=True)
class SeatedPlayer:
    seat: Seat
    side: Side
    name: str


def list_seated_players(view: HandView) -> list[SeatedPlayer]:
    side_of = view.game.seating.get_side
    return [SeatedPlayer(seat, side_of(seat), name) for seat, name in enumerate(view.lineup.names)]


def build_save_buttons(view: HandView, holder: SeatedPlayer | None) -> list[TemplateData]:
    """Return a button per player, by side. The holder's stands out, or else those melding now."""
    likely_seats = [holder.seat] if holder else steps.list_seats_melding(view.game, view.row)
    buttons = []
    for player in sorted(list_seated_players(view), key=lambda player: player.side):
        if view.game.melds_in_play:
            form, replacing = view.build_form(AddedMeld(player.side)), None
        else:
            share = view.hand.player_meld[player.seat]
            replacing = view.hand.meld[player.side] if share is None else share
            form = view.build_form(PlayerMeld(player.seat))
        likely = player.seat in likely_seats
        buttons.append(TemplateData(player=player, form=form, replacing=replacing, likely=likely))
    return buttons
