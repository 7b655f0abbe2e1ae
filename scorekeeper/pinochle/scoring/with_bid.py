"""Scores a hand that one side bid for."""

from dataclasses import replace

from scorekeeper.pinochle.card_points import played_out
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, Moon
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.scoring.result import (
    Line,
    Outcome,
    Result,
    adjusted,
    counted_meld,
    full_line,
    meld_line,
    railroading_side,
)
from scorekeeper.pinochle.seating import Side


def score(game: Game, hand: Hand) -> Result | None:
    rules, stake = game.rules, game.rules.moon if hand.moon else hand.bid
    if hand.bidder is None or stake is None or hand.moon is Moon.ANNOUNCED:
        return None
    bidders = game.seating.side_of(hand.bidder)
    if hand.moon is Moon.MADE:
        lines = [Line(stake if side == bidders else 0) for side in game.sides]
        railroad = bidders if rules.railroad else None
        return Result(Outcome.MADE, adjusted(lines, hand), railroad=railroad)
    if hand.thrown_in or hand.moon is Moon.FAILED:
        if any(hand.meld[side] is None for side in game.sides if side != bidders):
            return None
        lines = [meld_line(rules, hand, side) for side in game.sides]
        lines[bidders] = Line(0, hand.meld[bidders])
        return Result(Outcome.SET, adjusted(_after_set(rules, lines, bidders, stake), hand))
    if not played_out(rules, hand):
        return None
    lines = [full_line(rules, hand, side) for side in game.sides]
    railroad = railroading_side(game, hand)
    if lines[bidders].score >= stake or railroad == bidders:
        return Result(Outcome.MADE, adjusted(lines, hand), railroad=railroad)
    return Result(
        Outcome.SET,
        adjusted(_after_set(rules, lines, bidders, stake), hand),
        short_by=_short_by(rules, lines[bidders], stake),
        railroad=railroad,
    )


def _after_set(rules: Rules, lines: list[Line], bidders: Side, stake: int) -> list[Line]:
    own = replace(lines[bidders], score=0 if rules.set_to_opponents else -stake, is_set=True)
    if rules.set_to_opponents:
        lines = [replace(line, score=line.score + stake, from_set=stake) for line in lines]
    return [*lines[:bidders], own, *lines[bidders + 1 :]]


def _short_by(rules: Rules, own: Line, stake: int) -> int:
    """Under the least card points, the miss is the cards that would have made it."""
    cards = own.cards or 0
    meld = counted_meld(rules, own.meld or 0) if own.cards_lost else own.score - cards
    return max(stake - meld, rules.min_cards) - cards
