"""The games for which odds are worked out."""

from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import GameKind, Rules
from scorekeeper.pinochle.seating import Seating


def find_odds_seating(rules: Rules, seating: Seating | None = None) -> Seating | None:
    """Return the table of four in two teams, if the rules are for open bidding at one.

    With a `seating`, no other table counts.
    """
    if rules.kind is not GameKind.BIDDING or RULE_SETS[rules.key].player_counts != (4,):
        return None
    tables = [seating] if seating else rules.seatings
    return next((one for one in tables if (one.players, one.side_count) == (4, 2)), None)
