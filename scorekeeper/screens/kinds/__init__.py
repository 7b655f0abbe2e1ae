"""What the pages say differently for each kind of game."""

from typing import assert_never

from scorekeeper.pinochle.rules import GameKind, Rules
from scorekeeper.screens.kinds.bidding import BiddingWords
from scorekeeper.screens.kinds.colliers import ColliersWords
from scorekeeper.screens.kinds.firehouse import FirehouseWords


def get_words(rules: Rules) -> BiddingWords:
    match rules.kind:
        case GameKind.BIDDING:
            return BiddingWords(rules)
        case GameKind.FIREHOUSE:
            return FirehouseWords(rules)
        case GameKind.COLLIERS:
            return ColliersWords(rules)
    assert_never(rules.kind)
