"""What the table wants to know while a hand is played: who needs how much."""

from typing import NamedTuple

from ...pinochle.game import Game
from ...pinochle.rules.rules import SaveMeld
from ...pinochle.scoring import needs
from ...pinochle.scoring.result import counted_meld
from ...pinochle.scoring.sheet import Row
from ...pinochle.seating import Side
from ..words import verb


class Need(NamedTuple):
    """The first of `lines`, in parts, so that its figure can be read from the far chair."""

    who: str
    points: int
    what_for: str


def need(game: Game, row: Row) -> Need | None:
    needed = needs.to_make(game, row)
    if not needed or needs.out_of_reach(game, row):
        return None
    who, _, what_for = to_make(game, row).rpartition(f" {needed} to ")
    return Need(who, needed, f"to {what_for}")


def lines(game: Game, row: Row) -> list[str]:
    found = [to_make(game, row), *(_to_win(game, row, side) for side in game.sides)]
    return [line for line in found if line]


def to_make(game: Game, row: Row) -> str:
    rules, needed, bidders = game.rules, needs.to_make(game, row), needs.bidding_side(game, row)
    if needed is None or bidders is None:
        return ""
    name, need = game.lineup(row.index).side_name(bidders), verb(game.seating, "need")
    if needed == 0 and rules.save_meld is SaveMeld.TRICK:
        return f"The meld covers the bid: {name} {need} only one trick."
    if needed == 0:
        return f"The bid is safe: {name} {verb(game.seating, 'have')} it in meld."
    meld = row.hand.meld[bidders] or 0
    too_low = counted_meld(rules, meld) < meld
    why = f" Meld under {rules.min_meld} does not count." if too_low else ""
    if needs.out_of_reach(game, row):
        but = ", but for a railroad" if rules.railroad else ""
        return f"Out of reach{but}: {name} would need {needed}.{why}"
    return f"{name} {need} {needed} to make it.{why}"


def _to_win(game: Game, row: Row, side: Side) -> str:
    seating, name = game.seating, game.lineup(row.index).side_name(side)
    if game.rules.ends_at_once:
        needed = needs.to_go(game, row, side)
        state = f"{verb(seating, 'need')} {needed}" if needed else f"{verb(seating, 'have')} enough"
        return f"{name} {state} to call game." if needed <= game.rules.card_points else ""
    sure = needs.to_win(game, row, side)
    if sure is None:
        return ""
    return f"{name} {verb(seating, 'win')} the game with {sure or 'any trick'}."
