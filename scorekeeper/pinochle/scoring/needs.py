"""What each side needs from the cards, found by scoring the hand as it might end."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.rules.rules import SaveMeld
from scorekeeper.pinochle.scoring.result import counted_meld, meld_line
from scorekeeper.pinochle.scoring.sheet import Row, play
from scorekeeper.pinochle.seating import BySide, Side


def bidding_side(game: Game, row: Row) -> Side | None:
    return None if row.hand.bidder is None else game.seating.side_of(row.hand.bidder)


def to_make(game: Game, row: Row) -> int | None:
    """The card points the bidder's side needs, which may be more than the deck holds."""
    rules, hand, bidders = game.rules, row.hand, bidding_side(game, row)
    meld = None if bidders is None else hand.meld[bidders]
    if meld is None or hand.bid is None or hand.thrown_in or hand.moon:
        return None
    to_save = 1 if rules.save_meld is SaveMeld.POINTS else 0
    needed = max(hand.bid - counted_meld(rules, meld), rules.min_cards, to_save)
    return needed + -needed % rules.card_step


def out_of_reach(game: Game, row: Row) -> bool:
    return (to_make(game, row) or 0) > game.rules.card_points


def to_win(game: Game, row: Row, side: Side) -> int | None:
    """The fewest card points that win the game in this hand however the rest fall."""
    if not game.rules.bidding or not row.hand.meld.all_in or row.hand.moon or row.hand.thrown_in:
        return None

    def wins(points: int, rival: Side) -> bool:
        taken = {side: points, rival: game.rules.card_points - points}
        hand = replace(row.hand, cards=BySide(taken.get(s, 0) for s in game.sides), no_tricks=())
        return play(game, row.index, hand, row.before).after.winner == side

    return _least(game, lambda n: all(wins(n, rival) for rival in game.sides if rival != side))


def to_go(game: Game, row: Row, side: Side) -> int:
    """How far a side is from the target, counting the open hand's nine and meld."""
    laid = meld_line(game.rules, row.hand, side).score
    return max(0, (game.rules.target or 0) - row.before.totals[side] - laid)


def _least(game: Game, enough: Callable[[int], bool]) -> int | None:
    points = range(0, game.rules.card_points + 1, game.rules.card_step)
    found = bisect_left(points, True, key=enough)
    return points[found] if found < len(points) else None
