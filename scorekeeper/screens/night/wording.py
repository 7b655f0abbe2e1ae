"""Words for how players move between tables, and for what sitting out earns."""

from scorekeeper.pinochle.night.models import ByeRule, Movement, Night
from scorekeeper.pinochle.night.movement import NoTable, find_destinations
from scorekeeper.screens.text import join_sentences

_MOVEMENT_RULES = {
    Movement.LADDER: "Winners move up one table, and stay at table 1. "
    "Losers stay, except that table 1’s go to the last table.",
    Movement.CIRCLE: "Winners move to the next table, and from the last to table 1. Losers stay.",
}
_BYE_POINTS = {ByeRule.AVERAGE: "average points", ByeRule.WINNERS: "average winning total"}
_NO_TABLE = {  # under someone's name, and on their own phone
    NoTable.SITS_OUT: ("Sits out", "You sit out the next round."),
    NoTable.HAS_LEFT: ("Has left", "You are not in the next round."),
    NoTable.NOT_KNOWN: ("Not known yet", "Your next table will show here."),
}


def describe_movement(night: Night) -> str:
    """Return the rule for moving after a round, or "" if every round is drawn."""
    if not night.moves_by_results:
        return ""
    return join_sentences(
        _MOVEMENT_RULES[night.movement],
        "After a tie, the team named first moves as the winners.",
        "Partners stay together." if night.has_fixed_pairs else "Everyone takes a new partner.",
        "Those coming in fill any gaps.",
    )


def describe_table_moves(night: Night, number: int, table_count: int) -> str:
    """Return where the two teams go from one table, or "" if every round is drawn."""
    if not night.moves_by_results:
        return ""
    to = find_destinations(night.movement, number, table_count)
    winners, losers = ("stay here" if n == number else f"go to table {n}" for n in to)
    return f"Winners {winners}. Losers {losers}."


def describe_bye_credit(night: Night) -> str:
    return f"half a win and the round’s {_BYE_POINTS[night.bye]}"


def label_place(place: int | NoTable) -> str:
    return _NO_TABLE[place][0] if isinstance(place, NoTable) else f"Table {place}"


def tell_own_place(place: int | NoTable) -> str:
    return (
        _NO_TABLE[place][1] if isinstance(place, NoTable) else f"Next, you play at table {place}."
    )
