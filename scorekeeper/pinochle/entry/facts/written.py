"""What goes on the sheet just as the table gives it: bare scores, adjustments and notes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import final

from scorekeeper.pinochle.entry.facts.base import Answerable, BaseFact, SideFact, Word
from scorekeeper.pinochle.entry.facts.counting import Called, CardPoints
from scorekeeper.pinochle.entry.facts.melding import Meld, Nine, Share
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.validation.values import note


@final
class Score(SideFact[int | Word]):
    """A side's score in a hand known only by its scores. NONE goes back to meld and cards."""

    name, key = "score", HandKey.SCORES

    def read(self, typed: str) -> int | Word:
        return self.number_or(Word.NONE, typed)

    def said(self, game: Game, row: Row) -> int | None:
        return row.hand.scores[self.side]

    def applied(self, game: Game, row: Row, value: int | Word) -> Hand:
        hand = row.hand
        if isinstance(value, Word):
            return _without_scores(game, hand)
        return replace(
            game.blank_hand,
            scores=hand.scores.with_entry(self.side, value),
            dealer=hand.dealer,
            passed=hand.passed,
            stuck=hand.stuck,
            bidder=hand.bidder,
            bid=hand.bid,
            auction=hand.auction,
            auction_so_far=hand.auction_so_far,
            trump=hand.trump,
            adjust=hand.adjust,
            note=hand.note,
        )

    def overwrites(self, game: Game, row: Row) -> Sequence[Answerable]:
        table = game.seating
        return [*CardPoints.every(table), *Meld.every(table), *Share.every(table), Nine(), Called()]


def _without_scores(game: Game, hand: Hand) -> Hand:
    """A bid that was noted beside bare scores stays only if these rules allow it."""
    rules, hand = game.rules, replace(hand, scores=hand.scores.cleared())
    if not rules.bidding:
        return replace(hand, bidder=None, bid=None)
    allowed = hand.stuck or hand.bid is None or rules.bids(1, above=hand.bid - 1) == [hand.bid]
    return hand if allowed else replace(hand, bid=None)


@final
class Adjust(SideFact[int]):
    name, key = "adjust", HandKey.ADJUST

    def read(self, typed: str) -> int:
        return self.number(typed)

    def said(self, game: Game, row: Row) -> int | None:
        return row.hand.adjust[self.side] or None

    def applied(self, game: Game, row: Row, value: int) -> Hand:
        return replace(row.hand, adjust=row.hand.adjust.with_entry(self.side, value))


@final
class Note(BaseFact[str]):
    name, key = "note", HandKey.NOTE

    def read(self, typed: str) -> str:
        return note(typed)

    def said(self, game: Game, row: Row) -> str | None:
        return row.hand.note or None

    def applied(self, game: Game, row: Row, value: str) -> Hand:
        return replace(row.hand, note=value)
