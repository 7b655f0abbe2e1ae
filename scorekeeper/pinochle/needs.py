"""What each side needs from the cards, found by scoring the hand as it might end."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row, score_meld_only
from scorekeeper.pinochle.seating import BySide, Side
from scorekeeper.pinochle.sheet import score_row


def is_bidding_side(game: Game, row: Row, side: Side) -> bool:
    """Return whether a side plays for the bid in this hand."""
    team = get_kind(game).find_bidding_team(row.hand)
    return team is not None and side in team.sides


def is_bid_out_of_reach(game: Game, row: Row) -> bool:
    return (get_kind(game).count_points_to_make(row.hand) or 0) > game.rules.card_points


def count_points_to_win(game: Game, row: Row, side: Side) -> int | None:
    """The fewest card points that win the game in this hand however the rest fall."""
    if (
        row.hand.bidder is None
        or not row.hand.meld.is_complete
        or row.hand.moon
        or row.hand.thrown_in
    ):
        return None

    def wins(points: int, rival: Side) -> bool:
        taken = {side: points, rival: game.rules.card_points - points}
        hand = replace(row.hand, cards=BySide(taken.get(s, 0) for s in game.sides), no_tricks=())
        return score_row(game, row.index, hand, row.before).after.winner == side

    return _find_least_card_points(
        game, lambda n: all(wins(n, rival) for rival in game.sides if rival != side)
    )


def count_points_to_target(game: Game, row: Row, side: Side) -> int:
    """How far a side is from the target, counting the open hand's nine and meld."""
    laid = score_meld_only(game.rules, row.hand, side).score
    return max(0, (game.rules.target or 0) - row.before.totals[side] - laid)


def _find_least_card_points(game: Game, enough: Callable[[int], bool]) -> int | None:
    points = range(0, game.rules.card_points + 1, game.rules.card_step)
    found = bisect_left(points, True, key=enough)
    return points[found] if found < len(points) else None
