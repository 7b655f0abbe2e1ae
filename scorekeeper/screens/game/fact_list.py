"""A hand's facts in words, as a list to correct."""

from dataclasses import dataclass
from typing import NamedTuple, assert_never

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.card_points import filled
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.correctable import correctable
from scorekeeper.pinochle.entry.facts import Fact
from scorekeeper.pinochle.entry.record import fingerprint
from scorekeeper.pinochle.refusal import listed
from scorekeeper.pinochle.seating import BySide, Side
from scorekeeper.screens.controls import GameLink
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.running_sheet import RunningSheet, one_row
from scorekeeper.screens.words import signed


class Said(NamedTuple):
    title: str
    text: str  # empty while it is not known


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


def _said(view: HandView, fact: Fact) -> Said:
    game, hand, lineup = view.game, view.hand, view.lineup
    answer = fact.answer_so_far(game, view.row)
    match fact:
        case facts.Bidder() if hand.bidder is not None:
            name, stuck = lineup.name(hand.bidder), auction.is_stuck(game.rules, hand)
            return Said("Bidder", f"{name}, stuck" if stuck else name)
        case facts.Bidder():
            return Said("Bidder", "All pass" if hand.passed else "")
        case facts.Bid():
            return Said("Bid", answer.capitalize())
        case facts.Trump():
            return Said("Trump", hand.trump.word.capitalize() if hand.trump else "")
        case facts.Nine() if hand.nine is not None:
            return Said("The nine", lineup.side_name(hand.nine))
        case facts.Nine():
            return Said("The nine", "Nobody" if hand.no_nine else "")
        case facts.Meld() | facts.MoreMeld():
            return _by_side(view, "Meld", hand.meld, fact.side)
        case facts.Share():
            return Said(f"{lineup.name(fact.seat)}’s share", answer)
        case facts.MoonResult():
            return Said("The moon", answer.capitalize())
        case facts.CardPoints() | facts.Claim():
            return _by_side(view, "Cards", filled(game.rules, hand), fact.side)
        case facts.ThrownIn():
            return Said("Thrown in", "Yes" if hand.thrown_in else "No")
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
            return Said(f"Adjustment, {lineup.side_name(fact.side)}", points)
        case facts.Note():
            return Said("Note", hand.note)
        case facts.Dealer():
            return Said("Dealer", lineup.name(view.row.dealer))
        case facts.Call():
            return Said(f"{lineup.name(fact.seat)} said", answer)
    assert_never(fact)


def _by_side(view: HandView, title: str, numbers: BySide, side: Side) -> Said:
    return Said(f"{title}, {view.lineup.side_name(side)}", signed(numbers[side]))
