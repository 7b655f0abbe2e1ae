"""Meld, and Collier's nine."""

from collections.abc import Sequence
from dataclasses import replace
from typing import final

from scorekeeper.pinochle.entry.facts.base import Answerable, BaseFact, SeatFact, SideFact, Word
from scorekeeper.pinochle.entry.facts.counting import Called, CardPoints
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Side


@final
class Nine(BaseFact[Side | Word]):
    name, key = "nine", HandKey.NINE

    def read(self, typed: str) -> Side | Word:
        return self.number_or(Word.NONE, typed)

    def said(self, game: Game, row: Row) -> Side | Word | None:
        return Word.NONE if row.hand.no_nine else row.hand.nine

    def applied(self, game: Game, row: Row, value: Side | Word) -> Hand:
        if isinstance(value, Word):
            return replace(row.hand, nine=None, no_nine=True)
        return replace(row.hand, nine=value, no_nine=False)


@final
class Meld(SideFact[int]):
    name, key = "meld", HandKey.MELD

    def read(self, typed: str) -> int:
        return self.number(typed)

    def said(self, game: Game, row: Row) -> int | None:
        return row.hand.meld[self.side]

    def applied(self, game: Game, row: Row, value: int) -> Hand:
        shares = row.hand.player_meld
        for seat in game.seating.seats_of(self.side):
            shares = shares.with_entry(seat, None)
        return replace(
            row.hand, meld=row.hand.meld.with_entry(self.side, value), player_meld=shares
        )

    def overwrites(self, game: Game, row: Row) -> Sequence[Answerable]:
        return [Share(seat) for seat in game.seating.seats_of(self.side)]


@final
class Share(SeatFact[int]):
    """One player's part of a side's meld."""

    name, key = "share", HandKey.PLAYER_MELD

    def read(self, typed: str) -> int:
        return self.number(typed)

    def said(self, game: Game, row: Row) -> int | None:
        return row.hand.player_meld[self.seat]

    def applied(self, game: Game, row: Row, value: int) -> Hand:
        hand, side = row.hand, game.seating.side_of(self.seat)
        shares = hand.player_meld.with_entry(self.seat, value)
        return replace(hand, meld=hand.meld.with_entry(side, None), player_meld=shares)

    def overwrites(self, game: Game, row: Row) -> Sequence[Answerable]:
        counted_together = self.said(game, row) is None
        return [Meld(game.seating.side_of(self.seat))] if counted_together else []


@final
class MoreMeld(SideFact[int]):
    """A piece of meld. Pieces add up for as long as the hand is in play."""

    name, key = "more", HandKey.MELD

    def read(self, typed: str) -> int:
        return self.number(typed)

    def said(self, game: Game, row: Row) -> None:
        return None

    def applied(self, game: Game, row: Row, value: int) -> Hand:
        return Meld(self.side).applied(game, row, (row.hand.meld[self.side] or 0) + value)

    def overwrites(self, game: Game, row: Row) -> Sequence[Answerable]:
        return [] if row.is_open else [Meld(self.side), CardPoints(self.side), Called(), Nine()]
