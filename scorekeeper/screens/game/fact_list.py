"""A hand's facts in words: as chips while it is played, and as a list to correct."""

from dataclasses import dataclass
from typing import NamedTuple, assert_never

from ...pinochle import auction
from ...pinochle.card_points import filled
from ...pinochle.cards import Suit
from ...pinochle.entry import facts
from ...pinochle.entry.correctable import correctable
from ...pinochle.entry.facts import Fact
from ...pinochle.entry.record import fingerprint
from ...pinochle.refusal import listed
from ...pinochle.seating import BySide, Side
from ..controls import GameLink
from ..running_sheet import RunningSheet, one_row
from ..words import signed
from .hand_view import HandView


class Said(NamedTuple):
    title: str
    text: str  # empty while it is not known
    chip: str = ""  # how it reads among the facts so far, if it belongs there


@dataclass(frozen=True)
class Chip:
    title: str
    text: str
    suit: Suit | None  # drawn in place of the text
    link: GameLink
    being_asked: bool


@dataclass(frozen=True)
class HandFacts:
    """Every fact of one hand, each a tap away from being corrected."""

    hand_id: int
    number: int
    row: RunningSheet | None
    lines: list[tuple[Said, GameLink]]
    fingerprint: str | None  # None if there is nothing to remove

    @property
    def key(self) -> str:
        return f"{self.hand_id} facts"


def hand_facts(view: HandView) -> HandFacts:
    recorded = view.record.is_recorded(view.row)
    return HandFacts(
        hand_id=view.id,
        number=view.row.number,
        row=one_row(view.record, view.row) if recorded else None,
        lines=[(_said(view, fact), view.link(fact)) for fact in correctable(view.game, view.row)],
        fingerprint=fingerprint(view.hand) if recorded else None,
    )


def chips(view: HandView, asked: Fact | None = None) -> list[Chip]:
    return [
        Chip(
            title=said.title,
            text=said.chip,
            suit=view.hand.trump if isinstance(fact, facts.Trump) else None,
            link=view.link(fact),
            being_asked=fact == asked,
        )
        for fact in correctable(view.game, view.row)
        if (said := _said(view, fact)).chip
    ]


def _said(view: HandView, fact: Fact) -> Said:
    game, hand, lineup = view.game, view.hand, view.lineup
    answer = fact.answer_so_far(game, view.row)
    match fact:
        case facts.Bidder() if hand.bidder is not None:
            name, stuck = lineup.name(hand.bidder), auction.is_stuck(game.rules, hand)
            return Said("Bidder", f"{name}, stuck" if stuck else name, name)
        case facts.Bidder():
            return Said("Bidder", "All pass" if hand.passed else "")
        case facts.Bid():
            return Said("Bid", answer.capitalize(), answer.capitalize())
        case facts.Trump():
            trump = hand.trump.word.capitalize() if hand.trump else ""
            return Said("Trump", trump, trump)
        case facts.Nine() if hand.nine is not None:
            return Said("The nine", lineup.side_name(hand.nine), "Nine")
        case facts.Nine():
            return Said("The nine", "Nobody", "No nine") if hand.no_nine else Said("The nine", "")
        case facts.Meld() | facts.MoreMeld():
            return _by_side(view, "Meld", hand.meld, fact.side)
        case facts.Share():
            name, added = lineup.name(fact.seat), hand.meld[game.seating.side_of(fact.seat)]
            return Said(f"{name}’s share", answer, f"{name} {answer}" if added is None else "")
        case facts.MoonResult():
            return Said("The moon", answer.capitalize())
        case facts.CardPoints() | facts.Claim():
            return _by_side(view, "Cards", filled(game.rules, hand), fact.side)
        case facts.ThrownIn():
            return (
                Said("Thrown in", "Yes", "Thrown in") if hand.thrown_in else Said("Thrown in", "No")
            )
        case facts.Tricks():
            names = listed(map(lineup.side_name, hand.no_tricks)) if hand.no_tricks else "Nobody"
            return Said("Took no trick", names if answer else "")
        case facts.Called():
            return Said("Called game", "" if hand.called is None else lineup.side_name(hand.called))
        case facts.Score() if hand.scores.any_in:
            return _by_side(view, "Score", hand.scores, fact.side)
        case facts.Score():
            return Said("Just the scores", "")
        case facts.Adjust():
            points = signed(fact.said(game, view.row), plus=True)
            chip = f"Adjust {points}" if points else ""
            return Said(f"Adjustment, {lineup.side_name(fact.side)}", points, chip)
        case facts.Note():
            return Said("Note", hand.note)
        case facts.Dealer():
            return Said("Dealer", lineup.name(view.row.dealer))
        case facts.Call():
            name = lineup.name(fact.seat)
            return Said(f"{name} said", answer, f"{name} {answer}" if hand.auction_so_far else "")
    assert_never(fact)


def _by_side(view: HandView, title: str, numbers: BySide, side: Side) -> Said:
    """In the order of the sheet's columns, with a dash holding the place of a side not yet in."""
    text = signed(numbers[side])
    chip = f"{title if side == 0 else ''} {text or '–'}".strip() if numbers.any_in else ""
    return Said(f"{title}, {view.lineup.side_name(side)}", text, chip)
