"""What each side needs from the cards, found by scoring the hand as it might end."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from ..game import Game
from ..hand import all_in, entry
from .score import counted_meld
from .sheet import Row, play


def needed_to_make(game: Game, row: Row) -> int | None:
    """The card points the bidder's side needs, which may be more than the deck holds."""
    rules, hand = game.rules, row.hand
    meld = None if hand.bidder is None else entry(hand.meld, game.side_of(hand.bidder))
    if meld is None or hand.bid is None or hand.thrown_in or hand.moon:
        return None
    to_save = 1 if rules.save_meld == "points" else 0
    needed = max(hand.bid - counted_meld(rules, meld), rules.min_cards, to_save)
    return needed + -needed % rules.card_step


def out_of_reach(game: Game, row: Row) -> bool:
    return (needed_to_make(game, row) or 0) > game.rules.card_points


def needed_to_win(game: Game, row: Row, side: int) -> int | None:
    """The fewest card points that win the game in this hand however the rest fall."""
    if not game.rules.bidding or not all_in(row.hand.meld) or row.hand.moon or row.hand.thrown_in:
        return None

    def wins(points: int, rival: int) -> bool:
        taken = {side: points, rival: game.rules.card_points - points}
        hand = replace(row.hand, cards=tuple(taken.get(s, 0) for s in game.sides), no_tricks=())
        return play(game, row.before, hand).after.winner == side

    return _least(game, lambda n: all(wins(n, rival) for rival in game.sides if rival != side))


def to_go(game: Game, row: Row, side: int) -> int:
    """How far a side is from the target, counting the open hand's nine and meld."""
    rules, hand = game.rules, row.hand
    laid = counted_meld(rules, entry(hand.meld, side) or 0) + (
        rules.nine if hand.nine == side else 0
    )
    return max(0, (rules.target or 0) - row.before.totals[side] - laid)


def _least(game: Game, enough: Callable[[int], bool]) -> int | None:
    points = range(0, game.rules.card_points + 1, game.rules.card_step)
    found = bisect_left(points, True, key=enough)
    return points[found] if found < len(points) else None
