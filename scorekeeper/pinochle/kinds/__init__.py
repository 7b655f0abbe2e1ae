"""The kinds of game. Each keeps its steps, scoring and checks in a module of its own."""

from typing import assert_never

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds.base import BaseGame
from scorekeeper.pinochle.kinds.bidding import BiddingGame
from scorekeeper.pinochle.kinds.classic_auction import ClassicAuctionGame
from scorekeeper.pinochle.kinds.colliers import ColliersGame
from scorekeeper.pinochle.kinds.firehouse import FirehouseGame
from scorekeeper.pinochle.kinds.five_handed import FiveHandedGame
from scorekeeper.pinochle.kinds.scores_only import ScoresOnlyGame
from scorekeeper.pinochle.rules import GameKind


def get_kind(game: Game) -> BaseGame:
    """Return what enters, scores and checks the hands of this game."""
    return get_kind_class(game.rules.kind)(game)


def get_kind_class(kind: GameKind) -> type[BaseGame]:
    match kind:
        case GameKind.BIDDING:
            return BiddingGame
        case GameKind.FIREHOUSE:
            return FirehouseGame
        case GameKind.COLLIERS:
            return ColliersGame
        case GameKind.FIVE_HANDED:
            return FiveHandedGame
        case GameKind.CLASSIC_AUCTION:
            return ClassicAuctionGame
        case GameKind.SCORES_ONLY:
            return ScoresOnlyGame
    assert_never(kind)
