"""Scores a hand with no bid, in which a side may reach the target before the end."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto

from scorekeeper.pinochle.card_points import played_out
from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.scoring.result import (
    Line,
    Outcome,
    Result,
    adjusted,
    full_line,
    meld_line,
    nine_for,
    railroading_side,
)
from scorekeeper.pinochle.seating import Side


class Check(Enum):
    """The moments at which the totals are looked at. With two players, meld waits for the cards."""

    NINE = auto()
    MELD = auto()
    CARDS = auto()


def is_playoff(game: Game, totals: Totals) -> bool:
    """Return whether a hand begins with the leaders tied at or over the target."""
    top = max(totals)
    return game.rules.ends_at_once and top >= game.rules.goal and totals.count(top) > 1


def score(game: Game, hand: Hand, totals: Totals) -> Result | None:
    if _ends_on_nine_in_play(game, hand, totals):
        result = _after_meld(game, hand)
        has_good_call = hand.called in _over(game, result, totals)
        return replace(result, went_out=hand.called if has_good_call else hand.nine)
    for check, result in _checks(game, hand, totals):
        over = _over(game, result, totals)
        if check is Check.CARDS and game.melds_in_play:
            first = _out_on_meld(game, hand, totals, over)
            if first is not None:
                counted = result if first in over else _after_meld(game, hand)
                return replace(counted, went_out=first, railroad=None)
        if result.railroad is not None:
            return result
        if len(over) == 1:
            return replace(result, went_out=over[0])
        if over:
            return replace(result, went_out=hand.called) if hand.called in over else None
    return _after_cards(game, hand) if played_out(game.rules, hand) else None


def rivals_for_game(game: Game, hand: Hand, totals: Totals) -> list[Side]:
    """The sides that passed the target at one check, if several did: one of them called first."""
    if not game.rules.ends_at_once or hand.scores.any_in:
        return []
    results = [result for _, result in _checks(game, hand, totals)]
    if _ends_on_nine_in_play(game, hand, totals):
        results = [_after_meld(game, hand)]
    over = next(filter(None, (_over(game, result, totals) for result in results)), [])
    return over if len(over) > 1 else []


def call_short_by(game: Game, hand: Hand, totals: Totals) -> int:
    if hand.called is None or game.rules.target is None:
        return 0
    results = (_after_meld(game, hand), _after_cards(game, hand))
    best = max(result.lines[hand.called].score for result in results)
    return max(0, game.rules.target - totals[hand.called] - best)


def _ends_on_nine_in_play(game: Game, hand: Hand, totals: Totals) -> bool:
    """Return whether the nine takes one of two players out. Meld may be on the table by then."""
    if hand.nine is None or not game.melds_in_play or is_playoff(game, totals):
        return False
    return hand.nine in _over(game, _after_nine(game, hand), totals)


def _checks(game: Game, hand: Hand, totals: Totals) -> Iterator[tuple[Check, Result]]:
    """Yield the hand as it stands at each check that it has reached. A playoff has none."""
    if is_playoff(game, totals):
        return
    yield Check.NINE, _after_nine(game, hand)
    ended = hand.called is not None or played_out(game.rules, hand)
    if (ended or hand.meld.all_in) and not game.melds_in_play:
        yield Check.MELD, _after_meld(game, hand)
    if ended:
        yield Check.CARDS, _after_cards(game, hand)


def _out_on_meld(game: Game, hand: Hand, totals: Totals, over: list[Side]) -> Side | None:
    """With two players: the caller, if over by meld; failing a good call, one who alone is."""
    by_meld = _over(game, _after_meld(game, hand), totals)
    if hand.called in by_meld:
        return hand.called
    return by_meld[0] if len(by_meld) == 1 and hand.called not in over else None


def _after_nine(game: Game, hand: Hand) -> Result:
    nines = (nine_for(game.rules, hand, side) for side in game.sides)
    return Result(Outcome.PLAYED, tuple(Line(nine, nine=nine) for nine in nines))


def _after_meld(game: Game, hand: Hand) -> Result:
    return Result(Outcome.PLAYED, tuple(meld_line(game.rules, hand, side) for side in game.sides))


def _after_cards(game: Game, hand: Hand) -> Result:
    lines = (full_line(game.rules, hand, side) for side in game.sides)
    railroad = railroading_side(game, hand) if played_out(game.rules, hand) else None
    return Result(Outcome.PLAYED, adjusted(lines, hand), railroad=railroad)


def _over(game: Game, result: Result, totals: Totals) -> list[Side]:
    target = game.rules.target
    return [s for s in game.sides if target and totals[s] + result.lines[s].score >= target]
