"""What the table wants to know while a hand is played: who needs how much."""

from ..pinochle.game import Game
from ..pinochle.hand import entry
from ..pinochle.scoring import needs as outlook
from ..pinochle.scoring.score import counted_meld
from ..pinochle.scoring.sheet import Row
from .words import verb


def to_make(game: Game, row: Row) -> str:
    rules, needed = game.rules, outlook.needed_to_make(game, row)
    if needed is None or row.hand.bidder is None:
        return ""
    name = game.side_name(game.side_of(row.hand.bidder))
    if needed == 0:
        if rules.save_meld == "trick":
            return f"The meld covers the bid: {name} {verb(game, 'need')} only one trick."
        return f"The bid is safe: {name} {verb(game, 'have')} it in meld."
    meld = entry(row.hand.meld, game.side_of(row.hand.bidder)) or 0
    why = f" Meld under {rules.min_meld} does not count." * (counted_meld(rules, meld) < meld)
    if outlook.out_of_reach(game, row):
        but = ", but for a railroad" if rules.railroad else ""
        return f"Out of reach{but}: {name} would need {needed}.{why}"
    return f"{name} {verb(game, 'need')} {needed} to make it.{why}"


def to_win(game: Game, row: Row) -> list[str]:
    lines = []
    for side in game.sides:
        name = game.side_name(side)
        if game.rules.ends_at_once:
            needed = outlook.to_go(game, row, side)
            if needed <= game.rules.card_points:
                state = (
                    f"{verb(game, 'need')} {needed}" if needed else f"{verb(game, 'have')} enough"
                )
                lines.append(f"{name} {state} to call game.")
        elif (sure := outlook.needed_to_win(game, row, side)) is not None:
            with_what = f"with {sure}" if sure else "with any trick"
            lines.append(f"{name} {verb(game, 'win')} the game {with_what}.")
    return lines
