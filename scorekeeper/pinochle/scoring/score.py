"""Scores one hand of any kind."""

from dataclasses import replace
from itertools import combinations

from scorekeeper.pinochle.card_points import filled
from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.scoring import with_bid, without_bid
from scorekeeper.pinochle.scoring.result import Line, Outcome, Result, adjusted
from scorekeeper.pinochle.seating import Side


def score_hand(game: Game, hand: Hand, totals: Totals) -> Result | None:
    """The result of a hand played from these totals, or None while a fact is missing."""
    if hand.scores.any_in:
        lines = adjusted((Line(score or 0) for score in hand.scores), hand)
        return Result(Outcome.PLAYED, lines) if hand.scores.all_in else None
    if game.rules.bidding:
        return with_bid.score(game, hand)
    return without_bid.score(game, hand, totals)


def trick_answers(game: Game, hand: Hand, totals: Totals) -> list[tuple[Side, ...]]:
    """The answers to "who took no trick?" that score differently. Empty: no need to ask."""
    answers: dict[object, tuple[Side, ...]] = {}
    for sides, outcome in score_trick_answers(game, hand, totals).items():
        answers.setdefault(outcome, sides)
    return list(answers.values()) if len(answers) > 1 else []


def score_trick_answers(game: Game, hand: Hand, totals: Totals) -> dict[tuple[Side, ...], object]:
    """Return how the hand comes out for each set of sides that may have taken no trick."""
    cards = filled(game.rules, hand)
    pointless = [side for side in game.sides if cards[side] == 0]
    if not pointless or not cards.all_in:
        return {}
    outcomes: dict[tuple[Side, ...], object] = {}
    for count in range(len(pointless) + 1):
        for sides in combinations(pointless, count):
            result = score_hand(game, replace(hand, cards=cards, no_tricks=sides), totals)
            outcomes[sides] = result and (result.scores, result.railroad)
    return outcomes


def possible_callers(game: Game, hand: Hand, totals: Totals) -> list[Side]:
    """The answers to "who called game?", counting card points that are only implied."""
    counted = replace(hand, cards=filled(game.rules, hand))
    return without_bid.rivals_for_game(game, counted, totals)
