"""Which of a hand's facts are worth showing, so that they can be given or corrected."""

from typing import assert_never

from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.facts import Fact, all_facts
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row


def correctable(game: Game, row: Row) -> list[Fact]:
    """The likeliest corrections first."""
    possible = (
        f for f in all_facts(game.seating).values() if not get_kind(game).explain_unused_key(f.key)
    )
    return [fact for fact in possible if _belongs(game, row, fact)]


def _belongs(game: Game, row: Row, fact: Fact) -> bool:
    hand, totals = row.hand, row.before.totals
    counted = not hand.passed and not hand.scores.any_in  # by its meld and cards
    match fact:
        case facts.Bidder() | facts.Dealer() | facts.Note():
            return True
        case facts.Bid() | facts.Trump() | facts.Adjust():
            return not hand.passed
        case facts.Nine() | facts.Meld():
            return counted
        case facts.Share():
            return game.seating.has_partners and fact.said(game, row) is not None
        case facts.Call():
            return fact.said(game, row) is not None
        case facts.MoonResult():
            return hand.moon is not None
        case facts.CardPoints():
            return counted and not hand.moon and not hand.thrown_in
        case facts.ThrownIn():
            return counted and not hand.moon
        case facts.Tricks():
            return bool(get_kind(game).list_trick_answers(hand, totals))
        case facts.Called():
            return hand.called is not None or bool(
                get_kind(game).list_possible_callers(hand, totals)
            )
        case facts.Score():
            may_begin = fact.side == 0 and not hand.passed and not hand.auction_so_far
            return hand.scores.any_in or may_begin
        case facts.MoreMeld() | facts.Claim():  # each leaves its mark in other facts
            return False
    assert_never(fact)
