"""What each side needs from the cards, found by scoring the hand as it might end."""

from bisect import bisect_left
from dataclasses import replace

from scorekeeper.pinochle import kinds, result, sheet
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import HandKey
from scorekeeper.pinochle.seating import BySide, Side


def is_bidding_side(game: Game, row: result.Row, side: Side) -> bool:
    team = kinds.get_kind(game).find_bidding_team(row.hand)
    return team is not None and side in team.sides


def is_bid_out_of_reach(game: Game, row: result.Row) -> bool:
    return (kinds.get_kind(game).count_points_to_make(row.hand) or 0) > game.rules.card_points


def count_points_to_win(game: Game, row: result.Row, side: Side) -> int | None:
    """Return the fewest card points that win the game in this hand however the rest fall."""
    hand, rules = row.hand, game.rules
    if hand.bidder is None or not hand.meld.is_complete or hand.moon or hand.thrown_in:
        return None
    if not kinds.get_kind(game).has_key(HandKey.CARDS):
        return None

    def wins(points: int, rival: Side) -> bool:
        taken = {side: points, rival: rules.card_points - points}
        ended = replace(hand, cards=BySide(taken.get(s, 0) for s in game.sides), no_tricks=())
        return sheet.score_row(game, row.index, ended, row.before).after.winner == side

    rivals = [rival for rival in game.sides if rival != side]
    counts = range(0, rules.card_points + 1, rules.card_step)
    found = bisect_left(counts, True, key=lambda n: all(wins(n, rival) for rival in rivals))
    return counts[found] if found < len(counts) else None


def count_points_to_target(game: Game, row: result.Row, side: Side) -> int:
    """Return how far a side is from the target, counting the open hand's nine and meld."""
    laid = result.score_meld_only(game.rules, row.hand, side).score
    return max(0, (game.rules.target or 0) - row.before.totals[side] - laid)
