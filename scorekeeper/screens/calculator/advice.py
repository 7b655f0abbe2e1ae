"""Bid advice, and the state of the auction that it is based on."""

from dataclasses import dataclass, field

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.advice import Advice, AdviceChoice, PartnersCall, find_partners_bid
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry.facts import AuctionCall, Fact, Keyword
from scorekeeper.pinochle.rules import Rules
from scorekeeper.screens.calculator.picks import CalculatorPicks
from scorekeeper.screens.controls import ButtonStyle, Choice, TapForm, TemplateData
from scorekeeper.screens.game.hand_view import HandView

BIDS_OFFERED = 80
PLAYING_BID_MEANING = "ends in 5, and says that you want to name trump"
MELD_BID_MEANING = "ends in 0, and tells your partner how much meld you have"


@dataclass(frozen=True)
class AuctionState:
    """The recorded auction as one seat has heard it, or else what was picked from `bids`."""

    partner: PartnersCall
    high_bid: int | None
    bids: list[int] = field(default_factory=list)
    form: TapForm | None = None  # when it is that seat's turn to bid
    waiting_for: str = ""


def build_auction_state(
    rules: Rules, view: HandView | None, asked: Fact | None, picks: CalculatorPicks
) -> AuctionState:
    calls = auction.list_calls(view.game.seating, view.hand, view.row.dealer) if view else ()
    if view is None or picks.holder is None or not (calls or isinstance(asked, AuctionCall)):
        return AuctionState(picks.partner, picks.high_bid, bids=rules.list_bids(BIDS_OFFERED))
    order = auction.list_bidding_order(view.game.seating, view.row.dealer)
    turn = order.index(picks.holder)
    may_bid = turn >= len(calls) and view.hand.bidder is None and view.is_current
    is_next = may_bid and turn == len(calls)
    return AuctionState(
        partner=find_partners_bid(view.game.seating, calls, turn),
        high_bid=auction.find_highest_bid(calls[:turn]) or None,
        form=view.build_form(AuctionCall(picks.holder)) if is_next else None,
        waiting_for=view.lineup.get_name(order[len(calls)]) if may_bid and not is_next else "",
    )


def choose_suit_to_show(advice: Advice) -> Suit:
    return advice.trump if advice.choice is AdviceChoice.PLAY else advice.long_suit or advice.trump


def build_advice_panel(advice: Advice, suit: Suit) -> TemplateData:
    """Return one recommendation, then its sums. The playing bid is worked out in `suit`."""
    playing = TemplateData(
        title=f"Playing bid in {suit.word}",
        meaning=PLAYING_BID_MEANING,
        calculation=advice.by_suit[suit],
        has_suits=True,
    )
    meld = TemplateData(
        title="Meld bid", meaning=MELD_BID_MEANING, calculation=advice.meld, has_suits=False
    )
    sums = [meld, playing] if advice.choice is AdviceChoice.MELD else [playing, meld]
    heading, reason = _describe_recommendation(advice)
    return TemplateData(
        heading=heading,
        reason=reason,
        hint=_format_hints(advice) if advice.bid else "",
        sums=sums,
        calls=_build_call_choices(advice, [advice.bid, *(each.calculation.bid for each in sums)]),
    )


def _build_call_choices(advice: Advice, bids: list[int | None]) -> list[Choice]:
    choices = []
    for bid in [*dict.fromkeys(filter(None, bids)), None]:
        is_advised = bid == advice.bid and not _is_judgment_call(advice)
        tone = ButtonStyle.STRONG if is_advised else ButtonStyle.PLAIN
        choices.append(Choice(str(bid or Keyword.PASS), f"Bid {bid}" if bid else "Pass", tone))
    return choices


def _is_judgment_call(advice: Advice) -> bool:
    """Return whether the figures fall short but the hand is stronger than they say."""
    return advice.choice is AdviceChoice.PASS and bool(advice.hints)


def _format_hints(advice: Advice) -> str:
    suit, hints = advice.long_suit, list(advice.hints)
    if advice.choice is AdviceChoice.PLAY and suit and suit is not advice.trump:
        total = advice.by_suit[suit].total
        hints.append(f"Your {advice.lengths[suit]} {suit.word} are longer, and come to {total}.")
    return " ".join(hints)


def _describe_recommendation(advice: Advice) -> tuple[str, str]:
    """Return what to do, and what that means."""
    if advice.choice is AdviceChoice.PLAY:
        return f"Bid {advice.bid}", f"If you win the bid, name {advice.trump.word} as trump."
    if advice.choice is AdviceChoice.MELD:
        return f"Bid {advice.bid}", "This tells your partner what you hold."
    if _is_judgment_call(advice):
        return "Bid or pass: your call", " ".join(["The sums fall short.", *advice.hints])
    if advice.playing.bid:
        return "Best to pass", "You have no run or long suit to make trump."
    return "Best to pass", "These cards do not add up to a high enough bid."
