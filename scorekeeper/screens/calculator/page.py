"""The calculator's page, on its own or for a hand of a game."""

from collections import Counter
from dataclasses import dataclass

from ...pinochle import meld
from ...pinochle.advice import advise
from ...pinochle.cards import Cards, Suit
from ...pinochle.entry import steps
from ...pinochle.entry.facts import MoreMeld, Share
from ...pinochle.entry.record import Record
from ...pinochle.refusal import Refused
from ...pinochle.rules.rules import Rules
from ...pinochle.seating import Seat
from ..controls import Mode, TapForm, Tone
from ..game.hand_view import HandView, in_play
from ..rule_choices import RuleChoices, RulesPicker
from ..words import sentences
from .bidding import AdviceShown, Bidding, advice_shown, bidding
from .picks import (
    CardButton,
    Picks,
    TileButton,
    card_buttons,
    held_cards,
    named_tiles,
    tile_buttons,
)


@dataclass(frozen=True)
class Count:
    """The meld with one suit as trump."""

    suit: Suit
    melds: list[meld.Meld]
    impossible: str = ""

    @property
    def total(self) -> int:
        return meld.points_of(self.melds)


@dataclass(frozen=True)
class AddFor:
    name: str
    form: TapForm
    replacing: int | None
    tone: Tone


@dataclass(frozen=True)
class CalculatorPage:
    game_id: str | None
    version: int | None
    deal: str  # picks are kept on the phone until this changes
    picker: RulesPicker | None
    mode: Mode
    modes: list[Mode]
    most: int
    cards: list[CardButton]
    tiles: list[TileButton]
    cards_held: str  # as the form sends them back
    tiles_named: str
    counts: list[Count]
    count: Count  # the one that is shown
    trump_chosen: Suit | None
    trump_known: bool
    if_no_meld: str
    nine_apart: bool
    bidding: Bidding | None
    advice: AdviceShown | None
    add_for: list[AddFor]
    footnote: str


def on_its_own(choices: RuleChoices, picks: Picks) -> CalculatorPage:
    return _page(choices.rules, picks, picker=choices.picker)


def for_game(record: Record, hand_id: int | None, picks: Picks) -> CalculatorPage:
    row = record.row_of(hand_id)
    view = HandView(record, row) if row else in_play(record)
    return _page(record.game.rules, picks, record=record, view=view)


def _page(
    rules: Rules,
    picks: Picks,
    *,
    picker: RulesPicker | None = None,
    record: Record | None = None,
    view: HandView | None = None,
) -> CalculatorPage:
    most = rules.most_cards(record.game.seating if record else None)
    modes = [mode for mode in Mode if mode is not Mode.BID or rules.one_round]
    mode = picks.mode if picks.mode in modes else Mode.CARDS
    held, named = held_cards(picks, rules, most), named_tiles(picks, rules)
    counts = {suit: _count(rules, mode, held, named, suit) for suit in Suit}
    against = bidding(rules, view, picks) if mode is Mode.BID else None
    advice = None
    if against and held.total() == most:
        advice = advise(rules, held, against.partner, against.high_bid)
    known = view.hand.trump if view else None
    best = advice.trump if advice else max(Suit, key=lambda suit: counts[suit].total)
    trump = known or picks.trump or best
    wait = "Once trump is named, the meld can be added to the hand from here." if view else None
    return CalculatorPage(
        game_id=record.game.id if record else None,
        version=record.version if record else None,
        deal=f"{view.game.id} {view.id}" if view else rules.key,
        picker=picker,
        mode=mode,
        modes=modes,
        most=most,
        cards=card_buttons(rules, held),
        tiles=tile_buttons(rules, named, known),
        cards_held=" ".join(map(str, held.elements())),
        tiles_named=" ".join(named.elements()),
        counts=list(counts.values()),
        count=counts[trump],
        trump_chosen=known or picks.trump,
        trump_known=known is not None,
        if_no_meld=_if_no_meld(rules, mode, trump, bool(named if mode is Mode.TILES else held)),
        nine_apart=bool(rules.nine) and (view is None or view.hand.nine is not None),
        bidding=against,
        advice=advice_shown(advice) if advice else None,
        add_for=[_add_for(view, seat) for seat in view.game.seats] if view and known else [],
        footnote=sentences(f"{rules.title}.", wait),
    )


def _count(rules: Rules, mode: Mode, held: Cards, named: Counter[meld.Tile], suit: Suit) -> Count:
    if mode is not Mode.TILES:
        return Count(suit, meld.count_meld(rules, held, suit))
    try:
        return Count(suit, meld.add_up(rules, named, suit))
    except Refused as refusal:
        return Count(suit, [], impossible=str(refusal))


def _if_no_meld(rules: Rules, mode: Mode, trump: Suit, anything_picked: bool) -> str:
    if anything_picked:
        return f"No meld yet with {trump.word} as trump."
    if mode is Mode.TILES:
        return "Tap each meld you hold, and again for a double."
    again = "two" if rules.single_deck else "more"
    return f"Tap the cards that meld. Tap again for {again}, and on round to none."


def _add_for(view: HandView, seat: Seat) -> AddFor:
    game, side = view.game, view.game.seating.side_of(seat)
    tone = Tone.STRONG if seat in steps.seats_melding(game, view.row) else Tone.MINOR
    if game.melds_in_play:
        return AddFor(view.lineup.name(seat), view.form(MoreMeld(side)), None, tone)
    share = view.hand.player_meld[seat]
    replacing = view.hand.meld[side] if share is None else share
    return AddFor(view.lineup.name(seat), view.form(Share(seat)), replacing, tone)
