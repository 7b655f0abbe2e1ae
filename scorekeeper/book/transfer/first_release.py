"""The first release misread some typed rows. A file that it imported must still add nothing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from scorekeeper.book.transfer.spreadsheet.table import DITTOS
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.scoring.result import Outcome
from scorekeeper.pinochle.scoring.sheet import replay
from scorekeeper.pinochle.seating import BySide


def readings(game: Game) -> Iterator[Game]:
    """What the first release made of the same rows, or of the first of them."""
    blank, bare = game.blank_hand, replace(game, start=None, start_hands=0, awarded=None)
    yield replace(game, players=tuple(" and ".join(game.lineup(0).side(s)) for s in game.sides))
    if not game.hands:  # "no" under railroad made a hand of the totals
        yield replace(bare, hands=(blank,))
        return
    first, last = game.hands[0], game.hands[-1]
    if first.scores.all_in:  # a hand's scores were a game's totals, or were not read
        start = tuple(score or 0 for score in first.scores)
        totals = replace(bare, hands=(), note=game.note or first.note)
        yield replace(
            totals, start=start if any(start) else None, start_hands=game.rules.hands or 0
        )
        yield replace(game, hands=(replace(first, scores=blank.scores),))
    counted = (row.hand for row in replay(game).rows if row.outcome is not Outcome.VOID)
    yield replace(game, hands=tuple(counted))  # "round" did not hold a game together
    for meld in product(*({n, n or None} for n in last.meld)):  # a dash was a blank
        yield replace(game, hands=(*game.hands[:-1], replace(last, meld=BySide(meld))))


def could_have_made(here: Game, game: Game) -> bool:
    """For the rows of which it kept cells that are no part of the game as it is read now."""
    if any(name.lower() in DITTOS for name in here.players):
        return here.start == game.start
    only_meld = (
        len(here.hands) == 1 and here.hands[0].meld.any_in and not here.hands[0].cards.any_in
    )
    no_cards = not any(hand.cards.any_in for hand in game.hands)
    return only_meld and no_cards and here.players == game.players
