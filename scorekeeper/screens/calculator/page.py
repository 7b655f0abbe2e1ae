"""The calculator's page, on its own or for a hand of a game."""

from dataclasses import dataclass, replace
from typing import Protocol

from scorekeeper.pinochle import meld
from scorekeeper.pinochle.advice import Advice, advise_bid
from scorekeeper.pinochle.cards import Cards, Suit
from scorekeeper.pinochle.entry.facts import Fact, map_facts_by_name
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.odds.chances import Odds
from scorekeeper.pinochle.odds.coverage import find_odds_seating
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Seating
from scorekeeper.screens.calculator import advice, odds, picks, players
from scorekeeper.screens.calculator.picks import CalculatorPicks, HolderQuestion
from scorekeeper.screens.controls import CalculatorTab, GameLink, TemplateData
from scorekeeper.screens.game.hand_view import HandView, view_current_hand, view_hand
from scorekeeper.screens.rule_choices import RulesPicker
from scorekeeper.screens.text import join_sentences, measure_longest_word, pluralize

TAB_LABELS = {
    CalculatorTab.CARDS: "By card",
    CalculatorTab.NAMES: "By meld",
    CalculatorTab.BID: "Bid advice",
}


@dataclass(frozen=True)
class MeldCount:
    """The meld with one suit as trump, or with none."""

    melds: list[meld.Meld]
    error: str = ""

    @property
    def total(self) -> int | None:
        return None if self.error else meld.sum_meld_points(self.melds)


class OddsSource(Protocol):
    def settle_cards_passed(self, rules: Rules) -> int | None: ...

    def compute_odds(self, rules: Rules, held: Cards, trump: Suit | None) -> Odds: ...


def build_standalone_page(
    rules: Rules, picker: RulesPicker | None, picked: CalculatorPicks, source: OddsSource
) -> TemplateData:
    page = _build_page(rules, None, picked, source)
    return TemplateData(**vars(page), game=None, picker=picker)


def build_page_for_game(
    record: GameRecord,
    hand_id: int | None,
    ask: str,
    draft: str,
    picked: CalculatorPicks,
    source: OddsSource,
) -> TemplateData:
    """Return the page for a hand, or for the one in play. `ask` is the question it came from."""
    game, row, current = record.game, record.find_row(hand_id), view_current_hand(record)
    view = view_hand(record, row, draft) if row else current
    asked = map_facts_by_name(game.seating).get(ask)
    deal = current.id if current else record.next_hand_id
    place = TemplateData(
        id=game.id,
        version=record.version,
        deal=deal,
        hand=view.id if view else deal,
        back=_build_back_link(view, asked) if view else GameLink(game.id),
    )
    page = _build_page(game.rules, game.seating, picked, source, view, asked)
    return TemplateData(**vars(page), game=place, picker=None)


def _build_back_link(view: HandView, asked: Fact | None) -> GameLink:
    if asked and view.is_current and not view.draft:
        return GameLink(view.game.id, view.id, ask=str(asked))
    if asked:
        return view.build_link(asked)
    return view.build_next_question_link() if view.draft else GameLink(view.game.id)


def _build_page(
    rules: Rules,
    seating: Seating | None,
    picked: CalculatorPicks,
    source: OddsSource,
    view: HandView | None = None,
    asked: Fact | None = None,
) -> TemplateData:
    odds_seating = find_odds_seating(rules, seating)
    max_cards = (
        odds_seating.cards_each if odds_seating and seating else rules.count_max_cards(seating)
    )
    has_advice = rules.has_one_bid_each or odds_seating
    tabs = [tab for tab in CalculatorTab if tab is not CalculatorTab.BID or has_advice]
    mode = picked.mode if picked.mode in tabs else CalculatorTab.CARDS
    seated = players.list_players_likeliest_first(view, asked) if view else []
    holder = next((player for player in seated if player.seat == picked.holder), None)
    known_trump = view.hand.trump if view else None
    no_trump = view is not None and view.hand.thrown_in and known_trump is None
    can_save = known_trump is not None or no_trump
    # Meld is laid on the table, and its button names the player. Before that, cards are secret.
    needs_holder = bool(seated) and not holder and (mode is CalculatorTab.BID or not can_save)
    limits = meld.list_nameable_melds(rules, with_trump=not no_trump)
    held, set_aside = picks.parse_held_cards(picked, rules, max_cards)
    named, is_by_name = picks.parse_named_melds(picked, limits), mode is CalculatorTab.NAMES

    def count_meld(trump: Suit | None) -> MeldCount:
        if not is_by_name:
            return MeldCount(meld.count_meld(rules, held, trump))
        try:
            return MeldCount(meld.count_named_melds(rules, named, trump, max_cards))
        except InputError as error:
            return MeldCount([], f"{error} Tap a meld until it clears.")

    counts = {suit: count_meld(suit) for suit in ([None] if no_trump else Suit)}
    best, auction, advised = max(counts, key=lambda suit: counts[suit].total or 0), None, None
    if mode is CalculatorTab.BID:
        checked = picked if holder else replace(picked, holder=None)
        auction = advice.build_auction_state(rules, view, asked, checked)
        if rules.has_one_bid_each and held.total() == max_cards and not needs_holder:
            advised = advise_bid(rules, held, auction.partner, auction.high_bid)
            best = advice.choose_suit_to_show(advised)
    trump = None if no_trump else known_trump or picked.trump or best
    warning = join_sentences(
        players.warn_of_other_holder(view, asked, holder) if view and holder else None,
        "Melds that these rules do not have are set aside, and not counted."
        if is_by_name and picks.has_melds_over_limit(picked, limits)
        else None,
    )
    question = (picked.question if seated else None) or (
        HolderQuestion.WHOSE if needs_holder else None
    )
    is_full = odds_seating is not None and held.total() == odds_seating.cards_each
    shows_odds = mode is CalculatorTab.BID and is_full and not question
    panel = _build_odds_panel(rules, held, picked, source) if shows_odds else None
    return TemplateData(
        rules_title=rules.title,
        mode=mode,
        tabs={tab: TAB_LABELS[tab] for tab in tabs},
        max_cards=max_cards,
        card_buttons=picks.build_card_buttons(rules, held),
        meld_buttons=picks.build_meld_buttons(rules, limits, named, known_trump),
        held=list(held.elements()),
        set_aside=set_aside,
        named=list(named.elements()),
        chosen_trump=picked.trump,
        suits=[
            _build_suit_button(suit, count, advised, trump, known_trump)
            for suit, count in counts.items()
            if suit
        ],
        total=counts[trump].total,
        error=counts[trump].error,
        melds=[_build_meld_row(each) for each in counts[trump].melds],
        hint=_format_hint(rules, mode, trump, has_picks=bool(named if is_by_name else held)),
        tap_again=_explain_second_tap(rules),
        warning=warning,
        has_separate_nine=bool(rules.nine) and (view is None or view.hand.nine is not None),
        players=seated,
        letters=measure_longest_word(player.name for player in seated),
        holder=holder,
        question=question,
        auction=auction,
        asks_partners_bid=rules.has_one_bid_each,
        full_hand=odds_seating.cards_each if odds_seating else max_cards,
        odds=panel,
        passing=odds.build_passing_question() if shows_odds and not panel else None,
        advice=advice.build_advice_panel(advised, trump or advised.trump) if advised else None,
        saves=players.build_save_buttons(view, seated, asked, holder) if view and can_save else [],
    )


def _build_odds_panel(
    rules: Rules, held: Cards, picked: CalculatorPicks, source: OddsSource
) -> TemplateData | None:
    """Return the odds, or None until the table has said how many cards it passes."""
    if "pass_cards" not in rules.house:
        if picked.asks_about_passing or (count := source.settle_cards_passed(rules)) is None:
            return None
        rules = replace(rules, pass_cards=count)
    found = source.compute_odds(rules, held, picked.odds_suit)
    return odds.build_odds_panel(rules, held, found, picked.high_bid, is_best=not picked.odds_suit)


def _build_suit_button(
    suit: Suit, count: MeldCount, advised: Advice | None, trump: Suit | None, known: Suit | None
) -> TemplateData:
    points, caption = count.total, "is trump" if suit is known else "if trump"
    if advised:
        points, caption = advised.by_suit[suit].total, pluralize(advised.lengths[suit], "card")
    return TemplateData(
        suit=suit, points=points, caption=caption, is_shown=suit is trump, is_fixed=bool(known)
    )


def _build_meld_row(counted: meld.Meld) -> TemplateData:
    return TemplateData(
        name=picks.ROUNDHOUSE_LABEL if counted.kind is meld.ExtraMeld.WORLD else counted.name,
        sum=" + ".join(str(part.points) for part in counted.parts),
        cards=counted.cards,
        points=counted.points,
    )


def _format_hint(rules: Rules, mode: CalculatorTab, trump: Suit | None, *, has_picks: bool) -> str:
    """Return what to say in place of an empty list of melds."""
    if has_picks:
        return f"No meld yet with {trump.word} as trump." if trump else "No meld yet."
    first = "each meld you hold" if mode is CalculatorTab.NAMES else "the cards that make your meld"
    return f"Tap {first}. {_explain_second_tap(rules)}"


def _explain_second_tap(rules: Rules) -> str:
    again = "two" if rules.is_single_deck else f"more, up to {rules.copies}"
    return f"Tap again for {again}; once more to clear."
