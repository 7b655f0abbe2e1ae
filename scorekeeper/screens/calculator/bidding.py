"""Bid advice, and what it is given against."""

from dataclasses import dataclass, field
from typing import assert_never

from ...pinochle import auction
from ...pinochle.advice import Advice, Advised, Figure, PartnersCall, partners_call
from ...pinochle.entry.facts import Call
from ...pinochle.entry.facts.base import Word
from ...pinochle.rules.rules import Rules
from ..controls import Choice, TapForm, Tone
from ..game.hand_view import HandView
from .picks import Picks

BIDS_OFFERED = 80


@dataclass(frozen=True)
class Bidding:
    """The recorded auction as one seat has heard it, or else what was picked from `bids`."""

    partner: PartnersCall
    high_bid: int | None
    bids: list[int] = field(default_factory=list)
    players: tuple[str, ...] = ()
    seat: int | None = None
    form: TapForm | None = None  # when it is that seat's turn to speak


@dataclass(frozen=True)
class AdviceShown:
    heading: str
    hints: tuple[str, ...]
    figures: list[tuple[str, Figure]]  # the one advised first
    calls: list[Choice]


def bidding(rules: Rules, view: HandView | None, picks: Picks) -> Bidding:
    said = auction.calls(view.game.seating, view.hand, view.row.dealer) if view else ()
    if view is None or not (said or picks.seat is not None):
        return Bidding(picks.partner, picks.high_bid, bids=rules.bids(BIDS_OFFERED))
    order = auction.speakers(view.game.seating, view.row.dealer)
    turn = order.index(picks.seat) if picks.seat in order else min(len(said), len(order) - 1)
    is_next = turn == len(said) and view.hand.bidder is None and view.is_current
    return Bidding(
        partner=partners_call(view.game.seating, said, turn),
        high_bid=auction.highest(said[:turn]) or None,
        players=view.lineup.names,
        seat=order[turn],
        form=view.form(Call(order[turn])) if is_next else None,
    )


def advice_shown(advice: Advice) -> AdviceShown:
    def tone(bid: int | None) -> Tone:
        return Tone.STRONG if bid == advice.bid else Tone.PLAIN

    figures = [(f"Playing bid in {advice.trump.word}", advice.playing), ("Meld bid", advice.meld)]
    bids = dict.fromkeys(figure.bid for _, figure in figures if figure.bid)
    calls = [Choice(str(bid), str(bid), tone(bid)) for bid in bids]
    return AdviceShown(
        heading=_heading(advice),
        hints=advice.hints,
        figures=figures[::-1] if advice.choice is Advised.MELD else figures,
        calls=[*calls, Choice(Word.PASS, "Pass", tone(None))],
    )


def _heading(advice: Advice) -> str:
    match advice.choice:
        case Advised.PLAY:
            return f"Bid {advice.bid}, for {advice.trump.word}"
        case Advised.MELD:
            return f"Bid {advice.bid}, to tell partner"
        case Advised.PASS:
            return "Best to pass"
    assert_never(advice.choice)
