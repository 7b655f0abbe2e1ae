"""Bid advice, and the state of the auction that it is based on."""

from dataclasses import dataclass, field

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.advice import Advice, AdviceChoice, PartnersCall, find_partners_bid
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
    calls = auction.list_calls(view.game.seating, view.hand, view.row.dealer) if view else ()
    if view is None or picks.holder is None or not (calls or picks.recording):
        return AuctionState(picks.partner, picks.high_bid, bids=rules.list_bids(BIDS_OFFERED))
    order = auction.list_bidding_order(view.game.seating, view.row.dealer)
    turn = order.index(picks.holder)
    to_speak = turn >= len(calls) and view.hand.bidder is None and view.is_current
    is_next = to_speak and turn == len(calls)
    return AuctionState(
        partner=find_partners_bid(view.game.seating, calls, turn),
        high_bid=auction.find_highest_bid(calls[:turn]) or None,
        form=view.build_form(AuctionCall(picks.holder)) if is_next else None,
        waiting_for=view.lineup.get_name(order[len(calls)]) if to_speak and not is_next else "",
    )


def choose_suit_to_show(advice: Advice) -> Suit:
    return advice.trump if advice.choice is AdviceChoice.PLAY else advice.long_suit or advice.trump


def build_advice_panel(advice: Advice, suit: Suit) -> TemplateData:
    """Return the advice as shown, with the playing bid worked out in `suit`."""
    figures = [(f"Playing bid in {suit.word}", advice.by_suit[suit]), ("Meld bid", advice.meld)]
    calls = []
    for bid in [*dict.fromkeys(figure.bid for _, figure in figures if figure.bid), None]:
        is_advised = bid == advice.bid and not _is_judgment_call(advice)
        tone = ButtonStyle.STRONG if is_advised else ButtonStyle.PLAIN
        calls.append(Choice(str(bid or Keyword.PASS), str(bid or "Pass"), tone))
    if advice.choice is AdviceChoice.MELD and suit is choose_suit_to_show(advice):
        figures.reverse()
    hints = advice.hints + _hint_at_longer_suit(advice)
    return TemplateData(heading=_format_heading(advice), hints=hints, figures=figures, calls=calls)


def _is_judgment_call(advice: Advice) -> bool:
    """Return whether the figures fall short but the hand is stronger than they say."""
    return advice.choice is AdviceChoice.PASS and bool(advice.hints)


def _hint_at_longer_suit(advice: Advice) -> tuple[str, ...]:
    suit = advice.long_suit
    if advice.choice is not AdviceChoice.PLAY or suit is None or suit is advice.trump:
        return ()
    total = advice.by_suit[suit].total
    return (f"Your {advice.lengths[suit]} {suit.word} are longer, and come to {total}.",)


def _format_heading(advice: Advice) -> str:
    if advice.choice is AdviceChoice.PLAY:
        return f"Bid {advice.bid}, for {advice.trump.word}"
    if advice.choice is AdviceChoice.MELD:
        return f"Bid {advice.bid}, to tell partner"
    return "Bid or pass: your call" if _is_judgment_call(advice) else "Best to pass"
