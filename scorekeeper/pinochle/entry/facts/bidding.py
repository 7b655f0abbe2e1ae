"""The deal, the bid and trump."""

from collections.abc import Sequence
from dataclasses import replace
from typing import final

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry.facts.base import Answerable, BaseFact, SeatFact, Word
from scorekeeper.pinochle.entry.facts.counting import CardPoints
from scorekeeper.pinochle.entry.facts.melding import Meld, Share
from scorekeeper.pinochle.entry.facts.written import Score
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey, Moon
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Seat
from scorekeeper.pinochle.validation.cards import read_suit
from scorekeeper.pinochle.validation.values import one_of


def _bid_afresh(hand: Hand) -> Hand:
    return replace(auction.without_calls(hand), passed=False, stuck=False)


def _played(game: Game) -> list[Answerable]:
    table = game.seating
    return [*Score.every(table), *CardPoints.every(table), *Meld.every(table), *Share.every(table)]


def _unplayed(hand: Hand) -> Hand:
    return replace(hand, cards=hand.cards.cleared(), no_tricks=())


@final
class Dealer(BaseFact[Seat]):
    name, key = "dealer", HandKey.DEALER

    def read(self, typed: str) -> Seat:
        return self.number(typed)

    def said(self, game: Game, row: Row) -> Seat:
        return row.dealer

    def applied(self, game: Game, row: Row, value: Seat) -> Hand:
        hand = auction.dealt_by_another(game.rules, row.hand, value)
        if hand.auction and auction.highest(hand.auction):
            hand = auction.without_calls(hand)  # they were not made in this dealer's order
        return replace(hand, dealer=None if value == row.before.dealer else value)


@final
class Bidder(BaseFact[Seat | Word]):
    name, key = "bidder", HandKey.BIDDER

    def read(self, typed: str) -> Seat | Word:
        return self.number_or(Word.PASS, typed)

    def said(self, game: Game, row: Row) -> Seat | Word | None:
        return Word.PASS if row.hand.passed else row.hand.bidder

    def applied(self, game: Game, row: Row, value: Seat | Word) -> Hand:
        hand = _bid_afresh(row.hand)
        if isinstance(value, Word):
            return auction.all_pass(game, hand, row.dealer)
        unspoken = auction.is_stuck(game.rules, row.hand)
        return replace(hand, bidder=value, bid=None if unspoken else hand.bid)

    def overwrites(self, game: Game, row: Row) -> Sequence[Answerable]:
        return _played(game)  # which an all-pass takes away


@final
class Bid(BaseFact[int | Word]):
    name, key = "bid", HandKey.BID

    def read(self, typed: str) -> int | Word:
        return self.number_or(Word.MOON, typed)

    def said(self, game: Game, row: Row) -> int | Word | None:
        return Word.MOON if row.hand.moon else row.hand.bid

    def applied(self, game: Game, row: Row, value: int | Word) -> Hand:
        hand = _bid_afresh(row.hand)
        if isinstance(value, Word):
            return replace(_unplayed(hand), bid=None, moon=Moon.ANNOUNCED, thrown_in=False)
        stuck = value == game.rules.stuck_bid and value < game.rules.min_bid
        return replace(hand, bid=value, moon=None, stuck=stuck)

    def overwrites(self, game: Game, row: Row) -> Sequence[Answerable]:
        return [Bidder()] if row.hand.passed else CardPoints.every(game.seating)  # by the moon


@final
class Call(SeatFact[int | Word]):
    """One player's bid or pass in Firehouse's auction."""

    name, key = "call", HandKey.AUCTION

    def turn(self, game: Game, row: Row) -> int:
        return auction.speakers(game.seating, row.dealer).index(self.seat)

    def read(self, typed: str) -> int | Word:
        return self.number_or(Word.PASS, typed)

    def said(self, game: Game, row: Row) -> int | Word | None:
        calls, turn = auction.calls(game.seating, row.hand, row.dealer), self.turn(game, row)
        return (calls[turn] or Word.PASS) if turn < len(calls) else None

    def applied(self, game: Game, row: Row, value: int | Word) -> Hand:
        calls, turn = auction.calls(game.seating, row.hand, row.dealer), self.turn(game, row)
        if turn > len(calls):
            name = game.lineup(row.index).name(self.seat)
            raise Refused(f"It is not {name}’s turn to bid yet.", "auction")
        bid = None if isinstance(value, Word) else value
        said = (*calls[:turn], bid, *calls[turn + 1 :])
        return auction.with_calls(game, row.hand, row.dealer, said)

    def overwrites(self, game: Game, row: Row) -> Sequence[Answerable]:
        return [Bidder(), *_played(game)]


@final
class Trump(BaseFact[Suit]):
    name, key = "trump", HandKey.TRUMP

    def read(self, typed: str) -> Suit:
        return read_suit(typed)

    def said(self, game: Game, row: Row) -> Suit | None:
        return row.hand.trump

    def applied(self, game: Game, row: Row, value: Suit) -> Hand:
        return replace(row.hand, trump=value)


@final
class ThrownIn(BaseFact[Word]):
    name, key = "thrown_in", HandKey.THROWN_IN

    def read(self, typed: str) -> Word:
        return one_of(typed, self.name, "The answer", (Word.YES, Word.NONE))

    def said(self, game: Game, row: Row) -> Word | None:
        if row.hand.thrown_in:
            return Word.YES
        return Word.NONE if row.hand.cards.any_in else None

    def applied(self, game: Game, row: Row, value: Word) -> Hand:
        if value is Word.YES:
            return replace(_unplayed(row.hand), thrown_in=True)
        return replace(row.hand, thrown_in=False)


@final
class MoonResult(BaseFact[Moon]):
    name, key = "moon", HandKey.MOON

    def read(self, typed: str) -> Moon:
        return one_of(typed, self.name, "The moon", (Moon.MADE, Moon.FAILED))

    def said(self, game: Game, row: Row) -> Moon | None:
        return None if row.hand.moon is Moon.ANNOUNCED else row.hand.moon

    def applied(self, game: Game, row: Row, value: Moon) -> Hand:
        return replace(row.hand, moon=value)
