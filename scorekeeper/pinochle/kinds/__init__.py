"""The kinds of game. Each keeps its steps, scoring and checks in a module of its own."""

from typing import assert_never

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds.base import BaseGame
from scorekeeper.pinochle.kinds.bidding import BiddingGame
from scorekeeper.pinochle.kinds.colliers import ColliersGame
from scorekeeper.pinochle.kinds.firehouse import FirehouseGame
from scorekeeper.pinochle.rules import GameKind


def get_kind(game: Game) -> BaseGame:
    """Return what enters, scores and checks the hands of this game."""
    match game.rules.kind:
        case GameKind.BIDDING:
            return BiddingGame(game)
        case GameKind.FIREHOUSE:
            return FirehouseGame(game)
        case GameKind.COLLIERS:
            return ColliersGame(game)
    assert_never(game.rules.kind)
