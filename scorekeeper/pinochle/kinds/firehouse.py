"""Firehouse: a game of bidding in which each player speaks once, and each bid may be recorded."""

from collections.abc import Iterator

from scorekeeper.pinochle import auction, result
from scorekeeper.pinochle.hand import HandKey
from scorekeeper.pinochle.kinds.base import MissingFact
from scorekeeper.pinochle.kinds.bidding import BiddingGame


class FirehouseGame(BiddingGame):
    extra_keys = BiddingGame.extra_keys | {HandKey.AUCTION, HandKey.AUCTION_SO_FAR}

    def list_missing_facts(self, row: result.Row) -> Iterator[MissingFact]:
        if spoken := row.hand.auction_so_far:
            order = auction.list_bidding_order(self.game.seating, row.dealer)
            yield MissingFact(HandKey.AUCTION, order[len(spoken)])
        yield from super().list_missing_facts(row)
