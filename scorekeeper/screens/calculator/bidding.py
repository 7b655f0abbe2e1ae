"""Bid advice, and what it is given against."""

from dataclasses import dataclass, field
from typing import assert_never

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.advice import Advice, Advised, PartnersCall, partners_call
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry.facts import Call
from scorekeeper.pinochle.entry.facts.base import Word
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.screens.calculator.picks import Picks
from scorekeeper.screens.controls import Choice, TapForm, TemplateData, Tone
from scorekeeper.screens.game.hand_view import HandView

BIDS_OFFERED = 80


@dataclass(frozen=True)
class Bidding:
    """The recorded auction as one seat has heard it, or else what was picked from `bids`."""

    partner: PartnersCall
    high_bid: int | None
    bids: list[int] = field(default_factory=list)
    form: TapForm | None = None  # when it is that seat's turn to speak
    waiting_for: str = ""


def bidding(rules: Rules, view: HandView | None, picks: Picks) -> Bidding:
    said = auction.calls(view.game.seating, view.hand, view.row.dealer) if view else ()
    if view is None or picks.holder is None or not (said or picks.recording):
        return Bidding(picks.partner, picks.high_bid, bids=rules.bids(BIDS_OFFERED))
    order = auction.speakers(view.game.seating, view.row.dealer)
    turn = order.index(picks.holder)
    to_speak = turn >= len(said) and view.hand.bidder is None and view.is_current
    is_next = to_speak and turn == len(said)
    return Bidding(
        partner=partners_call(view.game.seating, said, turn),
        high_bid=auction.highest(said[:turn]) or None,
        form=view.form(Call(picks.holder)) if is_next else None,
        waiting_for=view.lineup.name(order[len(said)]) if to_speak and not is_next else "",
    )


def suit_to_show(advice: Advice) -> Suit:
    return advice.trump if advice.choice is Advised.PLAY else advice.long_suit or advice.trump


def advice_shown(advice: Advice, suit: Suit) -> TemplateData:
    """With the playing bid worked out in `suit`."""

    def tone(bid: int | None) -> Tone:
        return Tone.STRONG if bid == advice.bid and not _is_open(advice) else Tone.PLAIN

    figures = [(f"Playing bid in {suit.word}", advice.by_suit[suit]), ("Meld bid", advice.meld)]
    bids = dict.fromkeys(figure.bid for _, figure in figures if figure.bid)
    calls = [Choice(str(bid), str(bid), tone(bid)) for bid in bids]
    meld_first = advice.choice is Advised.MELD and suit is suit_to_show(advice)
    return TemplateData(
        heading=_heading(advice),
        hints=advice.hints + _longer_suit(advice),
        figures=figures[::-1] if meld_first else figures,
        calls=[*calls, Choice(Word.PASS, "Pass", tone(None))],
    )


def _is_open(advice: Advice) -> bool:
    """The figures fall short, but the hand is stronger than they say."""
    return advice.choice is Advised.PASS and bool(advice.hints)


def _longer_suit(advice: Advice) -> tuple[str, ...]:
    suit = advice.long_suit
    if advice.choice is not Advised.PLAY or suit is None or suit is advice.trump:
        return ()
    total = advice.by_suit[suit].total
    return (f"Your {advice.lengths[suit]} {suit.word} are longer, and come to {total}.",)


def _heading(advice: Advice) -> str:
    match advice.choice:
        case Advised.PLAY:
            return f"Bid {advice.bid}, for {advice.trump.word}"
        case Advised.MELD:
            return f"Bid {advice.bid}, to tell partner"
        case Advised.PASS:
            return "Bid or pass: your call" if _is_open(advice) else "Best to pass"
    assert_never(advice.choice)
