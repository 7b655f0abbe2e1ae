"""Bid advice, and what it is given against."""

from dataclasses import dataclass, field
from typing import assert_never

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.advice import Advice, AdviceChoice, PartnersCall, get_partner_call
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry.facts import AuctionCall, Keyword
from scorekeeper.pinochle.rules import Rules
from scorekeeper.screens.calculator.picks import CalculatorPicks
from scorekeeper.screens.controls import ButtonStyle, Choice, TapForm, TemplateData
from scorekeeper.screens.game.hand_view import HandView

BIDS_OFFERED = 80


@dataclass(frozen=True)
class AuctionState:
    """The recorded auction as one seat has heard it, or else what was picked from `bids`."""

    partner: PartnersCall
    high_bid: int | None
    bids: list[int] = field(default_factory=list)
    form: TapForm | None = None  # when it is that seat's turn to speak
    waiting_for: str = ""


def build_auction_state(
    rules: Rules, view: HandView | None, picks: CalculatorPicks
) -> AuctionState:
    said = auction.list_calls(view.game.seating, view.hand, view.row.dealer) if view else ()
    if view is None or picks.holder is None or not (said or picks.recording):
        return AuctionState(picks.partner, picks.high_bid, bids=rules.list_bids(BIDS_OFFERED))
    order = auction.list_bidding_order(view.game.seating, view.row.dealer)
    turn = order.index(picks.holder)
    to_speak = turn >= len(said) and view.hand.bidder is None and view.is_current
    is_next = to_speak and turn == len(said)
    return AuctionState(
        partner=get_partner_call(view.game.seating, said, turn),
        high_bid=auction.find_highest_bid(said[:turn]) or None,
        form=view.build_form(AuctionCall(picks.holder)) if is_next else None,
        waiting_for=view.lineup.get_name(order[len(said)]) if to_speak and not is_next else "",
    )


def choose_suit_to_show(advice: Advice) -> Suit:
    return advice.trump if advice.choice is AdviceChoice.PLAY else advice.long_suit or advice.trump


def build_advice_panel(advice: Advice, suit: Suit) -> TemplateData:
    """With the playing bid worked out in `suit`."""

    def tone(bid: int | None) -> ButtonStyle:
        return (
            ButtonStyle.STRONG
            if bid == advice.bid and not _is_judgment_call(advice)
            else ButtonStyle.PLAIN
        )

    figures = [(f"Playing bid in {suit.word}", advice.by_suit[suit]), ("Meld bid", advice.meld)]
    bids = dict.fromkeys(figure.bid for _, figure in figures if figure.bid)
    calls = [Choice(str(bid), str(bid), tone(bid)) for bid in bids]
    meld_first = advice.choice is AdviceChoice.MELD and suit is choose_suit_to_show(advice)
    return TemplateData(
        heading=_format_heading(advice),
        hints=advice.hints + _hint_at_longer_suit(advice),
        figures=figures[::-1] if meld_first else figures,
        calls=[*calls, Choice(Keyword.PASS, "Pass", tone(None))],
    )


def _is_judgment_call(advice: Advice) -> bool:
    """The figures fall short, but the hand is stronger than they say."""
    return advice.choice is AdviceChoice.PASS and bool(advice.hints)


def _hint_at_longer_suit(advice: Advice) -> tuple[str, ...]:
    suit = advice.long_suit
    if advice.choice is not AdviceChoice.PLAY or suit is None or suit is advice.trump:
        return ()
    total = advice.by_suit[suit].total
    return (f"Your {advice.lengths[suit]} {suit.word} are longer, and come to {total}.",)


def _format_heading(advice: Advice) -> str:
    match advice.choice:
        case AdviceChoice.PLAY:
            return f"Bid {advice.bid}, for {advice.trump.word}"
        case AdviceChoice.MELD:
            return f"Bid {advice.bid}, to tell partner"
        case AdviceChoice.PASS:
            return "Bid or pass: your call" if _is_judgment_call(advice) else "Best to pass"
    assert_never(advice.choice)
