"""A hand's facts in words, as a list to correct."""

from dataclasses import dataclass
from typing import NamedTuple, assert_never

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.card_points import fill_card_points
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.corrections import may_insert_before
from scorekeeper.pinochle.entry.record import hash_hand
from scorekeeper.pinochle.entry.steps import list_correctable_facts
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.seating import BySide, Side
from scorekeeper.screens.controls import GameLink, TemplateData
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.results import describe_team
from scorekeeper.screens.running_sheet import build_sheet_of_rows
from scorekeeper.screens.text import format_signed


class FactLine(NamedTuple):
    title: str
    text: str  # empty while it is not known


@dataclass(frozen=True)
class FactsStep:
    """Every fact of one hand, each a tap away from being corrected."""

    hand_id: int
    heading: str
    row: TemplateData | None
    lines: list[tuple[FactLine, GameLink]]
    fingerprint: str | None  # None if there is nothing to remove
    may_insert: bool
    is_read_only: bool = False

    @property
    def key(self) -> str:
        return f"{self.hand_id} facts"


def build_facts_step(view: HandView) -> FactsStep:
    recorded = view.record.is_recorded(view.row)
    correctable = list_correctable_facts(view.game, view.row)
    sheet = build_sheet_of_rows(view.record, [view.row], view.lineup) if recorded else None
    lines = [(_describe_fact(view, fact), view.build_link(fact)) for fact in correctable]
    fingerprint = hash_hand(view.hand) if recorded else None
    heading = f"{'Hand' if view.is_current else 'Correcting hand'} {view.row.number}"
    return FactsStep(
        view.id, heading, sheet, lines, fingerprint, may_insert_before(view.record, view.row)
    )


def _describe_fact(view: HandView, fact: facts.Fact) -> FactLine:
    game, hand, lineup = view.game, view.hand, view.lineup
    answer = fact.get_answer(game, view.row)
    match fact:
        case facts.Bidder() if hand.bidder is not None:
            name, stuck = lineup.get_name(hand.bidder), auction.is_stuck(game.rules, hand)
            return FactLine("Bidder", f"{name}, stuck" if stuck else name)
        case facts.Bidder():
            return FactLine("Bidder", "All pass" if hand.passed else "")
        case facts.Bid():
            return FactLine("Bid", answer.capitalize())
        case facts.Trump():
            return FactLine("Trump", hand.trump.word.capitalize() if hand.trump else "")
        case facts.TrumpNine() if hand.nine is not None:
            return FactLine("The nine", lineup.format_side_name(hand.nine))
        case facts.TrumpNine():
            return FactLine("The nine", "Nobody" if hand.no_nine else "")
        case facts.SideMeld() | facts.AddedMeld():
            return _describe_points(view, "Meld", hand.meld, fact.side)
        case facts.PlayerMeld():
            return FactLine(f"{lineup.get_name(fact.seat)}’s meld", answer)
        case facts.MoonResult():
            return FactLine("The moon", answer.capitalize())
        case facts.CardPoints() | facts.MidHandCall():
            return _describe_points(
                view, "Card points", fill_card_points(game.rules, hand), fact.side
            )
        case facts.ThrownIn():
            thrown = "Widow unseen" if hand.unseen else "Yes" if hand.thrown_in else "No"
            return FactLine("Thrown in", thrown)
        case facts.Conceded():
            return FactLine("The others gave up", "Yes" if hand.conceded else "No")
        case facts.Renege():
            offender = "Nobody" if hand.renege is None else lineup.format_side_name(hand.renege)
            return FactLine("Reneged", offender)
        case facts.Partner():
            return FactLine("Partner", describe_team(game, view.row).removeprefix("with "))
        case facts.BidderMeld():
            return FactLine("Meld", answer)
        case facts.BidderCards():
            return FactLine("Card points", answer)
        case facts.NoTricks():
            names = [lineup.format_side_name(side) for side in hand.no_tricks or ()]
            return FactLine("Took no trick", join_words(names or ["Nobody"]) if answer else "")
        case facts.GameCaller():
            caller = "" if hand.called is None else lineup.format_side_name(hand.called)
            return FactLine("Called game", caller)
        case facts.HandScore() if hand.scores.has_any or not game.rules.has_meld:
            return _describe_points(view, "Score", hand.scores, fact.side)
        case facts.HandScore():
            return FactLine("Enter scores only", "")
        case facts.Adjustment():
            points = format_signed(fact.get_value(game, view.row), plus=True)
            return FactLine(f"Penalty or bonus, {lineup.format_side_name(fact.side)}", points)
        case facts.Note():
            return FactLine("Note", hand.note)
        case facts.Dealer():
            return FactLine("Dealer", lineup.get_name(view.row.dealer))
        case facts.AuctionCall():
            return FactLine(f"{lineup.get_name(fact.seat)}’s bid", answer)
    assert_never(fact)


def _describe_points(view: HandView, title: str, numbers: BySide, side: Side) -> FactLine:
    return FactLine(f"{title}, {view.lineup.format_side_name(side)}", format_signed(numbers[side]))
