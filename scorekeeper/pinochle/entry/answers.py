"""The hand once one of its facts is answered."""

from dataclasses import replace

from ..game import Game
from ..hand import Hand
from ..scoring.result import Outcome
from ..scoring.score import possible_callers, score_hand, trick_answers
from ..scoring.sheet import Row
from ..scoring.without_bid import call_short_by
from ..seating import Side
from ..validation.hands import check_in_turn, read_hand
from .facts import Called, CardPoints, Claim, Fact, Tricks
from .facts.counting import uncalled


def answer(game: Game, row: Row, fact: Fact, typed: str) -> Hand:
    """The row's hand with one fact answered, checked as a whole."""
    hand = read_hand(game, row.index, fact.hand_with(game, row, typed).as_json())
    may_fall_short = not isinstance(fact, Claim | Called) and row.outcome is not Outcome.VOID
    if may_fall_short and call_short_by(game, hand, row.before.totals):
        hand = uncalled(game, hand)
    # A record may leave a doubt unsettled, so one side's points stay blank until the table answers.
    side = _side_in_doubt(game, row, hand) if hand.cards.all_in else None
    if side is not None and not isinstance(fact, Tricks):
        newly = isinstance(fact, CardPoints) or _side_in_doubt(game, row, row.hand) is None
        hand = replace(hand, cards=hand.cards.with_entry(side, None)) if newly else hand
    check_in_turn(game, row, hand)
    return hand


def _side_in_doubt(game: Game, row: Row, hand: Hand) -> Side | None:
    """One that may have taken no trick, or may have called game, where that changes the score."""
    totals = row.before.totals
    if not hand.no_tricks and (answers := trick_answers(game, hand, totals)):
        return answers[-1][0]
    if hand.called is None and (callers := possible_callers(game, hand, totals)):
        return callers[-1] if score_hand(game, hand, totals) else None
    return None
