"""What the pages say differently for each kind of game."""

from typing import assert_never

from scorekeeper.pinochle.rules import GameKind, Rules
from scorekeeper.screens.kinds.bidding import BiddingWords
from scorekeeper.screens.kinds.classic_auction import ClassicAuctionWords
from scorekeeper.screens.kinds.colliers import ColliersWords
from scorekeeper.screens.kinds.firehouse import FirehouseWords
from scorekeeper.screens.kinds.five_handed import FiveHandedWords
from scorekeeper.screens.kinds.scores_only import ScoresOnlyWords


def get_words(rules: Rules) -> BiddingWords:
    match rules.kind:
        case GameKind.BIDDING:
            return BiddingWords(rules)
        case GameKind.FIREHOUSE:
            return FirehouseWords(rules)
        case GameKind.COLLIERS:
            return ColliersWords(rules)
        case GameKind.FIVE_HANDED:
            return FiveHandedWords(rules)
        case GameKind.CLASSIC_AUCTION:
            return ClassicAuctionWords(rules)
        case GameKind.SCORES_ONLY:
            return ScoresOnlyWords(rules)
    assert_never(rules.kind)
