"""The calculator's page, on its own or for a hand of a game."""

from dataclasses import dataclass, replace

from scorekeeper.pinochle import meld
from scorekeeper.pinochle.advice import Advice, advise_bid
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rules import Rules
from scorekeeper.screens.calculator import advice, picks
from scorekeeper.screens.calculator.picks import CalculatorPicks
from scorekeeper.screens.controls import CalculatorTab, TemplateData
from scorekeeper.screens.game.hand_view import HandView, view_current_hand, view_hand
from scorekeeper.screens.rule_choices import RuleChoices, RulesPicker
from scorekeeper.screens.text import join_sentences, measure_longest_word, pluralize


@dataclass(frozen=True)
class MeldCount:
    """The meld with one suit as trump, or with none."""

    melds: list[meld.Meld]
    impossible: str = ""

    @property
    def total(self) -> int:
        return meld.sum_meld_points(self.melds)


def build_standalone_page(choices: RuleChoices, picked: CalculatorPicks) -> TemplateData:
    return _build_page(choices.rules, picked, picker=choices.picker)


def build_page_for_game(
    record: GameRecord, hand_id: int | None, picked: CalculatorPicks, draft: str = ""
) -> TemplateData:
    row = record.find_row(hand_id)
    view = view_hand(record, row, draft) if row else view_current_hand(record)
    return _build_page(record.game.rules, picked, record=record, view=view)


def _build_page(
    rules: Rules,
    picked: CalculatorPicks,
    *,
    picker: RulesPicker | None = None,
    record: GameRecord | None = None,
    view: HandView | None = None,
) -> TemplateData:
    max_cards = rules.count_max_cards(record.game.seating if record else None)
    modes = [tab for tab in CalculatorTab if tab is not CalculatorTab.BID or rules.has_one_bid_each]
    mode = picked.mode if picked.mode in modes else CalculatorTab.CARDS
    seated = picks.list_seated_players(view) if view else []
    holder = next((player for player in seated if player.seat == picked.holder), None)
    known = view.hand.trump if view else None
    no_trump = view is not None and view.hand.thrown_in and known is None
    can_add = known is not None or no_trump
    # Meld is laid on the table, and its Add names the player. Before that, cards are secret.
    needs_holder = view is not None and (mode is CalculatorTab.BID or not can_add)
    offered = meld.list_meld_tiles(rules, with_trump=not no_trump)
    held = picks.parse_held_cards(picked, rules, max_cards)
    named = picks.parse_picked_tiles(picked, offered)

    def count_meld(trump: Suit | None) -> MeldCount:
        if mode is not CalculatorTab.TILES:
            return MeldCount(meld.count_meld(rules, held, trump))
        try:
            return MeldCount(meld.count_named_melds(rules, named, trump, max_cards))
        except InputError as error:
            return MeldCount([], impossible=str(error))

    counts = {suit: count_meld(suit) for suit in ([None] if no_trump else Suit)}
    best, auction, advised = max(counts, key=lambda suit: counts[suit].total), None, None
    if mode is CalculatorTab.BID:
        checked = picked if holder else replace(picked, holder=None)
        auction = advice.build_auction_state(rules, view, checked)
        if held.total() == max_cards and (holder or not needs_holder):
            advised = advise_bid(rules, held, auction.partner, auction.high_bid)
            best = advice.choose_suit_to_show(advised)
    trump = None if no_trump else known or picked.trump or best
    has_picks = bool(named if mode is CalculatorTab.TILES else held)
    wait = "Once trump is named, the meld can be added to the hand from here." if view else None
    return TemplateData(
        game_id=record.game.id if record else None,
        version=record.version if record else None,
        correction=view.build_next_question_link() if view and view.draft else None,
        deal=f"{view.game.id} {view.id}" if view else rules.key,
        picker=picker,
        mode=mode,
        modes=modes,
        most=max_cards,
        cards=picks.build_card_buttons(rules, held),
        tiles=picks.build_tile_buttons(rules, offered, named, known),
        cards_held=" ".join(map(str, held.elements())),
        tiles_named=" ".join(named.elements()),
        tabs=[_build_suit_tab(suit, count, advised) for suit, count in counts.items() if suit],
        trump=trump,
        count=counts[trump],
        players=seated,
        letters=measure_longest_word(player.name for player in seated),
        holder=holder,
        asking=bool(seated) and (picked.changing_holder or (needs_holder and not holder)),
        trump_chosen=known or picked.trump,
        trump_known=known is not None,
        if_no_meld=_format_no_meld_hint(rules, mode, trump, has_picks),
        nine_apart=bool(rules.nine) and (view is None or view.hand.nine is not None),
        bidding=auction,
        advice=advice.build_advice_panel(advised, trump or advised.trump) if advised else None,
        add_for=picks.build_save_buttons(view, holder) if view and can_add else [],
        footnote=join_sentences(f"{rules.title}.", wait),
    )


def _build_suit_tab(suit: Suit, count: MeldCount, advised: Advice | None) -> TemplateData:
    if advised:
        length = pluralize(advised.lengths[suit], "card")
        return TemplateData(suit=suit, figure=advised.by_suit[suit].total, length=length)
    return TemplateData(suit=suit, figure=None if count.impossible else count.total, length="")


def _format_no_meld_hint(
    rules: Rules, mode: CalculatorTab, trump: Suit | None, has_picks: bool
) -> str:
    if has_picks:
        return f"No meld yet with {trump.word} as trump." if trump else "No meld yet."
    if mode is CalculatorTab.TILES:
        return "Tap each meld you hold, and again for a double."
    again = "two" if rules.is_single_deck else "more"
    return f"Tap the cards that meld. Tap again for {again}, and on round to none."
