"""Card points, tricks, and calling game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import final

from scorekeeper.pinochle.card_points import called_part_way, filled
from scorekeeper.pinochle.entry.facts.base import Answerable, BaseFact, SideFact, Word
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import BySide, Side


def uncalled(game: Game, hand: Hand) -> Hand:
    """The hand played on, as if nobody had called game."""
    cards = hand.cards.cleared() if called_part_way(game.rules, hand) else hand.cards
    return replace(hand, called=None, cards=cards)


@final
class CardPoints(SideFact[int]):
    name, key = "cards", HandKey.CARDS

    def read(self, typed: str) -> int:
        return self.number(typed)

    def said(self, game: Game, row: Row) -> int | None:
        return filled(game.rules, row.hand)[self.side]

    def applied(self, game: Game, row: Row, value: int) -> Hand:
        rules, hand = game.rules, row.hand
        if row.is_open and called_part_way(rules, hand):
            hand = uncalled(game, hand)  # a correction left the call short: play on
        if filled(rules, hand).all_in and not called_part_way(rules, hand):
            hand = replace(hand, cards=hand.cards.cleared(), called=None)  # a recount
        if game.melds_in_play:
            hand = replace(hand, meld=BySide(meld or 0 for meld in hand.meld))
        hand = replace(hand, cards=hand.cards.with_entry(self.side, value), no_tricks=())
        return replace(hand, cards=filled(rules, hand))


@final
class Tricks(BaseFact[tuple[Side, ...]]):
    """The sides that took no trick."""

    name, key = "tricks", HandKey.NO_TRICKS

    def read(self, typed: str) -> tuple[Side, ...]:
        return () if typed == Word.NONE else tuple(map(self.number, typed.split(",")))

    def spell(self, value: tuple[Side, ...]) -> str:
        return ",".join(map(str, value)) or Word.NONE

    def said(self, game: Game, row: Row) -> tuple[Side, ...] | None:
        return row.hand.no_tricks if row.hand.cards.all_in else None

    def applied(self, game: Game, row: Row, value: tuple[Side, ...]) -> Hand:
        return replace(row.hand, cards=filled(game.rules, row.hand), no_tricks=value)


@final
class Called(BaseFact[Side | Word]):
    """Which side called game first."""

    name, key = "called", HandKey.CALLED

    def read(self, typed: str) -> Side | Word:
        return self.number_or(Word.NONE, typed)

    def said(self, game: Game, row: Row) -> Side | None:
        return row.hand.called

    def applied(self, game: Game, row: Row, value: Side | Word) -> Hand:
        if isinstance(value, Word):
            return uncalled(game, row.hand)
        return replace(row.hand, called=value, cards=filled(game.rules, row.hand))


@final
class Claim(SideFact[int]):
    """A side calls game part-way through the tricks, with these card points so far."""

    name, key = "claim", HandKey.CALLED

    def read(self, typed: str) -> int:
        return self.number(typed)

    def said(self, game: Game, row: Row) -> None:
        return None

    def applied(self, game: Game, row: Row, value: int) -> Hand:
        cards = row.hand.cards.cleared().with_entry(self.side, value or None)
        return replace(row.hand, called=self.side, cards=cards, no_tricks=())

    def overwrites(self, game: Game, row: Row) -> Sequence[Answerable]:
        return [Called(), *CardPoints.every(game.seating)]
