"""The calculator's page, on its own or for a hand of a game."""

from collections import Counter
from dataclasses import dataclass, replace

from scorekeeper.pinochle import meld
from scorekeeper.pinochle.advice import Advice, advise
from scorekeeper.pinochle.cards import Cards, Suit
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.screens.calculator.bidding import advice_shown, bidding, suit_to_show
from scorekeeper.screens.calculator.picks import (
    Picks,
    card_buttons,
    held_cards,
    named_tiles,
    tile_buttons,
)
from scorekeeper.screens.calculator.players import add_for, players
from scorekeeper.screens.controls import Mode, TemplateData
from scorekeeper.screens.game.hand_view import HandView, in_play, view_hand
from scorekeeper.screens.rule_choices import RuleChoices, RulesPicker
from scorekeeper.screens.words import counted, longest_word, sentences


@dataclass(frozen=True)
class Count:
    """The meld with one suit as trump, or with none."""

    melds: list[meld.Meld]
    impossible: str = ""

    @property
    def total(self) -> int:
        return meld.points_of(self.melds)


def on_its_own(choices: RuleChoices, picks: Picks) -> TemplateData:
    return _page(choices.rules, picks, picker=choices.picker)


def for_game(record: Record, hand_id: int | None, picks: Picks, draft: str = "") -> TemplateData:
    row = record.row_of(hand_id)
    view = view_hand(record, row, draft) if row else in_play(record)
    return _page(record.game.rules, picks, record=record, view=view)


def _page(
    rules: Rules,
    picks: Picks,
    *,
    picker: RulesPicker | None = None,
    record: Record | None = None,
    view: HandView | None = None,
) -> TemplateData:
    most = rules.most_cards(record.game.seating if record else None)
    modes = [mode for mode in Mode if mode is not Mode.BID or rules.one_round]
    mode = picks.mode if picks.mode in modes else Mode.CARDS
    seated = players(view) if view else []
    holder = next((player for player in seated if player.seat == picks.holder), None)
    known = view.hand.trump if view else None
    no_trump = view is not None and view.hand.thrown_in and known is None
    can_add = known is not None or no_trump
    # Meld is laid on the table, and its Add names the player. Before that, cards are secret.
    needs_holder = view is not None and (mode is Mode.BID or not can_add)
    offered = meld.tiles(rules, with_trump=not no_trump)
    held, named = held_cards(picks, rules, most), named_tiles(picks, offered)
    counts = {s: _count(rules, mode, held, named, s, most) for s in ([None] if no_trump else Suit)}
    against = advice = None
    if mode is Mode.BID:
        against = bidding(rules, view, picks if holder else replace(picks, holder=None))
        if held.total() == most and (holder or not needs_holder):
            advice = advise(rules, held, against.partner, against.high_bid)
    best = suit_to_show(advice) if advice else max(counts, key=lambda suit: counts[suit].total)
    trump = None if no_trump else known or picks.trump or best
    wait = "Once trump is named, the meld can be added to the hand from here." if view else None
    return TemplateData(
        game_id=record.game.id if record else None,
        version=record.version if record else None,
        correction=view.link_to_next_question() if view and view.draft else None,
        deal=f"{view.game.id} {view.id}" if view else rules.key,
        picker=picker,
        mode=mode,
        modes=modes,
        most=most,
        cards=card_buttons(rules, held),
        tiles=tile_buttons(rules, offered, named, known),
        cards_held=" ".join(map(str, held.elements())),
        tiles_named=" ".join(named.elements()),
        tabs=[_tab(suit, count, advice) for suit, count in counts.items() if suit],
        trump=trump,
        count=counts[trump],
        players=seated,
        letters=longest_word(player.name for player in seated),
        holder=holder,
        asking=bool(seated) and (picks.changing_holder or (needs_holder and not holder)),
        trump_chosen=known or picks.trump,
        trump_known=known is not None,
        if_no_meld=_if_no_meld(rules, mode, trump, bool(named if mode is Mode.TILES else held)),
        nine_apart=bool(rules.nine) and (view is None or view.hand.nine is not None),
        bidding=against,
        advice=advice_shown(advice, trump or advice.trump) if advice else None,
        add_for=add_for(view, holder) if view and can_add else [],
        footnote=sentences(f"{rules.title}.", wait),
    )


def _count(
    rules: Rules, mode: Mode, held: Cards, named: Counter[meld.Tile], trump: Suit | None, most: int
) -> Count:
    if mode is not Mode.TILES:
        return Count(meld.count_meld(rules, held, trump))
    try:
        return Count(meld.add_up(rules, named, trump, most))
    except Refused as refusal:
        return Count([], impossible=str(refusal))


def _tab(suit: Suit, count: Count, advice: Advice | None) -> TemplateData:
    if advice:
        return TemplateData(
            suit=suit,
            figure=advice.by_suit[suit].total,
            length=counted(advice.lengths[suit], "card"),
        )
    return TemplateData(suit=suit, figure=None if count.impossible else count.total, length="")


def _if_no_meld(rules: Rules, mode: Mode, trump: Suit | None, anything_picked: bool) -> str:
    if anything_picked:
        return f"No meld yet with {trump.word} as trump." if trump else "No meld yet."
    if mode is Mode.TILES:
        return "Tap each meld you hold, and again for a double."
    again = "two" if rules.single_deck else "more"
    return f"Tap the cards that meld. Tap again for {again}, and on round to none."
