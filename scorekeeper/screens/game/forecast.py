"""What the table wants to know while a hand is played: who needs how much."""

from typing import NamedTuple

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row, counted_meld
from scorekeeper.pinochle.rules.rules import SaveMeld
from scorekeeper.pinochle.scoring import needs
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.words import sentences, verb


class Need(NamedTuple):
    """A sentence in parts, so that its figure can be read from the far chair."""

    who: str
    points: int
    what_for: str


def need(game: Game, row: Row) -> Need | None:
    """None if the bid is safe, or out of reach."""
    needed, bidders = (
        get_kind(game).count_points_to_make(row.hand),
        get_kind(game).find_bidding_team(row.hand),
    )
    if not needed or bidders is None or needs.out_of_reach(game, row):
        return None
    who = f"{game.lineup(row.index).team_name(bidders)} {verb(game.seating, 'need')}"
    return Need(who, needed, sentences("to make it.", low_meld(game, row, bidders.sides[0])))


def beside_the_need(game: Game, row: Row) -> list[str]:
    bid = "" if need(game, row) else to_make(game, row)
    return [line for line in (bid, *get_words(game.rules).forecast_win(game, row)) if line]


def low_meld(game: Game, row: Row, side: Side) -> str:
    rules, meld = game.rules, row.hand.meld[side] or 0
    return (
        f"Meld under {rules.min_meld} does not count." if counted_meld(rules, meld) < meld else ""
    )


def to_make(game: Game, row: Row) -> str:
    rules, needed, bidders = (
        game.rules,
        get_kind(game).count_points_to_make(row.hand),
        get_kind(game).find_bidding_team(row.hand),
    )
    if needed is None or bidders is None:
        return ""
    if parts := need(game, row):
        return " ".join(map(str, parts))
    name = game.lineup(row.index).team_name(bidders)
    if needed == 0 and rules.save_meld is SaveMeld.TRICK:
        return f"The meld covers the bid: {name} {verb(game.seating, 'need')} only one trick."
    if needed == 0:
        return f"The bid is safe: {name} {verb(game.seating, 'have')} it in meld."
    but = ", but for a railroad" if rules.railroad else ""
    return sentences(
        f"Out of reach{but}: {name} would need {needed}.", low_meld(game, row, bidders.sides[0])
    )
