"""The facts of a hand, each of which one tap can answer.

To add one, write its class and name it in `Fact`.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from typing import ClassVar, Generic, Protocol, Self, TypeVar, final, get_args

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.card_points import fill_card_points, is_called_mid_hand
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.errors import InputError, quote
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey, Moon
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import BySide, Seat, Seating, Side
from scorekeeper.pinochle.validation.values import parse_choice, parse_note, parse_suit, parse_sum

Value = TypeVar("Value")


class Keyword(StrEnum):
    """Answers that are not numbers."""

    PASS = auto()
    MOON = auto()
    NONE = auto()
    YES = auto()


class Answerable(Protocol):
    def get_answer(self, game: Game, row: Row) -> str: ...


@dataclass(frozen=True)
class BaseFact(ABC, Generic[Value]):
    name: ClassVar[str]
    key: ClassVar[HandKey]  # the fact can be asked wherever a hand can have this

    @classmethod
    def list_all(cls, seating: Seating) -> list[Self]:
        return [cls()]

    def __str__(self) -> str:
        return self.name

    @abstractmethod
    def parse(self, typed: str) -> Value:
        """The value that a tap or some typing stands for. The hand as a whole is checked later."""

    @abstractmethod
    def get_value(self, game: Game, row: Row) -> Value | None:
        """The value that the hand has, if any."""

    @abstractmethod
    def apply(self, game: Game, row: Row, value: Value) -> Hand:
        """The hand with this value, less whatever contradicts it."""

    def list_overwritten(self, game: Game, row: Row) -> Sequence[Answerable]:
        """Other facts that an answer may wipe out. A phone must have seen those first."""
        return ()

    def format_value(self, value: Value) -> str:
        """One spelling for each value, so that 20+50 and 70 agree."""
        return str(value)

    def normalize(self, typed: str) -> str:
        return self.format_value(self.parse(typed))

    def get_answer(self, game: Game, row: Row) -> str:
        value = self.get_value(game, row)
        return "" if value is None else self.format_value(value)

    def apply_text(self, game: Game, row: Row, typed: str) -> Hand:
        return self.apply(game, row, self.parse(typed))

    def parse_number(self, typed: str) -> int:
        return parse_sum(typed, self.name)

    def parse_number_or_keyword(self, word: Keyword, typed: str) -> int | Keyword:
        return word if typed == word else self.parse_number(typed)


@dataclass(frozen=True)
class SideFact(BaseFact[Value]):
    side: Side

    @classmethod
    def list_all(cls, seating: Seating) -> list[Self]:
        return [cls(side) for side in seating.sides]

    def __str__(self) -> str:
        return f"{self.name}.{self.side}"


@dataclass(frozen=True)
class SeatFact(BaseFact[Value]):
    seat: Seat

    @classmethod
    def list_all(cls, seating: Seating) -> list[Self]:
        return [cls(seat) for seat in seating.seats]

    def __str__(self) -> str:
        return f"{self.name}.{self.seat}"


def cancel_game_call(game: Game, hand: Hand) -> Hand:
    """The hand played on, as if nobody had called game."""
    cards = hand.cards.clear_all() if is_called_mid_hand(game.rules, hand) else hand.cards
    return replace(hand, called=None, cards=cards)


@final
class CardPoints(SideFact[int]):
    name, key = "cards", HandKey.CARDS

    def parse(self, typed: str) -> int:
        return self.parse_number(typed)

    def get_value(self, game: Game, row: Row) -> int | None:
        return fill_card_points(game.rules, row.hand)[self.side]

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        rules, hand = game.rules, row.hand
        if row.is_open and is_called_mid_hand(rules, hand):
            hand = cancel_game_call(game, hand)  # a correction left the call short: play on
        if fill_card_points(rules, hand).is_complete and not is_called_mid_hand(rules, hand):
            hand = replace(hand, cards=hand.cards.clear_all(), called=None)  # a recount
        if game.melds_in_play:
            hand = replace(hand, meld=BySide(meld or 0 for meld in hand.meld))
        hand = replace(hand, cards=hand.cards.replace_at(self.side, value), no_tricks=())
        return replace(hand, cards=fill_card_points(rules, hand))


@final
class NoTricks(BaseFact[tuple[Side, ...]]):
    """The sides that took no trick."""

    name, key = "tricks", HandKey.NO_TRICKS

    def parse(self, typed: str) -> tuple[Side, ...]:
        return () if typed == Keyword.NONE else tuple(map(self.parse_number, typed.split(",")))

    def format_value(self, value: tuple[Side, ...]) -> str:
        return ",".join(map(str, value)) or Keyword.NONE

    def get_value(self, game: Game, row: Row) -> tuple[Side, ...] | None:
        return row.hand.no_tricks if row.hand.cards.is_complete else None

    def apply(self, game: Game, row: Row, value: tuple[Side, ...]) -> Hand:
        return replace(row.hand, cards=fill_card_points(game.rules, row.hand), no_tricks=value)


@final
class GameCaller(BaseFact[Side | Keyword]):
    """Which side called game first."""

    name, key = "called", HandKey.CALLED

    def parse(self, typed: str) -> Side | Keyword:
        return self.parse_number_or_keyword(Keyword.NONE, typed)

    def get_value(self, game: Game, row: Row) -> Side | None:
        return row.hand.called

    def apply(self, game: Game, row: Row, value: Side | Keyword) -> Hand:
        if isinstance(value, Keyword):
            return cancel_game_call(game, row.hand)
        return replace(row.hand, called=value, cards=fill_card_points(game.rules, row.hand))


@final
class MidHandCall(SideFact[int]):
    """A side calls game part-way through the tricks, with these card points so far."""

    name, key = "claim", HandKey.CALLED

    def parse(self, typed: str) -> int:
        return self.parse_number(typed)

    def get_value(self, game: Game, row: Row) -> None:
        return None

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        cards = row.hand.cards.clear_all().replace_at(self.side, value or None)
        return replace(row.hand, called=self.side, cards=cards, no_tricks=())

    def list_overwritten(self, game: Game, row: Row) -> Sequence[Answerable]:
        return [GameCaller(), *CardPoints.list_all(game.seating)]


@final
class TrumpNine(BaseFact[Side | Keyword]):
    name, key = "nine", HandKey.NINE

    def parse(self, typed: str) -> Side | Keyword:
        return self.parse_number_or_keyword(Keyword.NONE, typed)

    def get_value(self, game: Game, row: Row) -> Side | Keyword | None:
        return Keyword.NONE if row.hand.no_nine else row.hand.nine

    def apply(self, game: Game, row: Row, value: Side | Keyword) -> Hand:
        if isinstance(value, Keyword):
            return replace(row.hand, nine=None, no_nine=True)
        return replace(row.hand, nine=value, no_nine=False)


@final
class SideMeld(SideFact[int]):
    name, key = "meld", HandKey.MELD

    def parse(self, typed: str) -> int:
        return self.parse_number(typed)

    def get_value(self, game: Game, row: Row) -> int | None:
        return row.hand.meld[self.side]

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        shares = row.hand.player_meld
        for seat in game.seating.list_seats(self.side):
            shares = shares.replace_at(seat, None)
        return replace(
            row.hand, meld=row.hand.meld.replace_at(self.side, value), player_meld=shares
        )

    def list_overwritten(self, game: Game, row: Row) -> Sequence[Answerable]:
        return [PlayerMeld(seat) for seat in game.seating.list_seats(self.side)]


@final
class PlayerMeld(SeatFact[int]):
    """One player's part of a side's meld."""

    name, key = "share", HandKey.PLAYER_MELD

    def parse(self, typed: str) -> int:
        return self.parse_number(typed)

    def get_value(self, game: Game, row: Row) -> int | None:
        return row.hand.player_meld[self.seat]

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        hand, side = row.hand, game.seating.get_side(self.seat)
        shares = hand.player_meld.replace_at(self.seat, value)
        return replace(hand, meld=hand.meld.replace_at(side, None), player_meld=shares)

    def list_overwritten(self, game: Game, row: Row) -> Sequence[Answerable]:
        counted_together = self.get_value(game, row) is None
        return [SideMeld(game.seating.get_side(self.seat))] if counted_together else []


@final
class AddedMeld(SideFact[int]):
    """A piece of meld. Pieces add up for as long as the hand is in play."""

    name, key = "more", HandKey.MELD

    def parse(self, typed: str) -> int:
        return self.parse_number(typed)

    def get_value(self, game: Game, row: Row) -> None:
        return None

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        return SideMeld(self.side).apply(game, row, (row.hand.meld[self.side] or 0) + value)

    def list_overwritten(self, game: Game, row: Row) -> Sequence[Answerable]:
        return (
            []
            if row.is_open
            else [SideMeld(self.side), CardPoints(self.side), GameCaller(), TrumpNine()]
        )


@final
class HandScore(SideFact[int | Keyword]):
    """A side's score in a hand known only by its scores. NONE goes back to meld and cards."""

    name, key = "score", HandKey.SCORES

    def parse(self, typed: str) -> int | Keyword:
        return self.parse_number_or_keyword(Keyword.NONE, typed)

    def get_value(self, game: Game, row: Row) -> int | None:
        return row.hand.scores[self.side]

    def apply(self, game: Game, row: Row, value: int | Keyword) -> Hand:
        hand = row.hand
        if isinstance(value, Keyword):
            return _clear_scores(game, hand)
        return replace(
            game.blank_hand,
            scores=hand.scores.replace_at(self.side, value),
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

    def list_overwritten(self, game: Game, row: Row) -> Sequence[Answerable]:
        table = game.seating
        return [
            *CardPoints.list_all(table),
            *SideMeld.list_all(table),
            *PlayerMeld.list_all(table),
            TrumpNine(),
            GameCaller(),
        ]


def _clear_scores(game: Game, hand: Hand) -> Hand:
    """A bid that was noted beside bare scores stays only if these rules allow it."""
    rules, hand = game.rules, replace(hand, scores=hand.scores.clear_all())
    if not rules.has_bidding:
        return replace(hand, bidder=None, bid=None)
    allowed = hand.stuck or hand.bid is None or rules.list_bids(1, above=hand.bid - 1) == [hand.bid]
    return hand if allowed else replace(hand, bid=None)


@final
class Adjustment(SideFact[int]):
    name, key = "adjust", HandKey.ADJUST

    def parse(self, typed: str) -> int:
        return self.parse_number(typed)

    def get_value(self, game: Game, row: Row) -> int | None:
        return row.hand.adjust[self.side] or None

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        return replace(row.hand, adjust=row.hand.adjust.replace_at(self.side, value))


@final
class Note(BaseFact[str]):
    name, key = "note", HandKey.NOTE

    def parse(self, typed: str) -> str:
        return parse_note(typed)

    def get_value(self, game: Game, row: Row) -> str | None:
        return row.hand.note or None

    def apply(self, game: Game, row: Row, value: str) -> Hand:
        return replace(row.hand, note=value)


def _clear_auction(hand: Hand) -> Hand:
    return replace(auction.clear_calls(hand), passed=False, stuck=False)


def _list_scoring_facts(game: Game) -> list[Answerable]:
    table = game.seating
    return [
        *HandScore.list_all(table),
        *CardPoints.list_all(table),
        *SideMeld.list_all(table),
        *PlayerMeld.list_all(table),
    ]


def _clear_card_points(hand: Hand) -> Hand:
    return replace(hand, cards=hand.cards.clear_all(), no_tricks=())


@final
class Dealer(BaseFact[Seat]):
    name, key = "dealer", HandKey.DEALER

    def parse(self, typed: str) -> Seat:
        return self.parse_number(typed)

    def get_value(self, game: Game, row: Row) -> Seat:
        return row.dealer

    def apply(self, game: Game, row: Row, value: Seat) -> Hand:
        hand = auction.change_dealer(game.rules, row.hand, value)
        if hand.auction and auction.find_highest_bid(hand.auction):
            hand = auction.clear_calls(hand)  # they were not made in this dealer's order
        return replace(hand, dealer=None if value == row.before.dealer else value)


@final
class Bidder(BaseFact[Seat | Keyword]):
    name, key = "bidder", HandKey.BIDDER

    def parse(self, typed: str) -> Seat | Keyword:
        return self.parse_number_or_keyword(Keyword.PASS, typed)

    def get_value(self, game: Game, row: Row) -> Seat | Keyword | None:
        return Keyword.PASS if row.hand.passed else row.hand.bidder

    def apply(self, game: Game, row: Row, value: Seat | Keyword) -> Hand:
        hand = _clear_auction(row.hand)
        if isinstance(value, Keyword):
            return auction.apply_all_pass(game, hand, row.dealer)
        unspoken = auction.is_stuck(game.rules, row.hand)
        return replace(hand, bidder=value, bid=None if unspoken else hand.bid)

    def list_overwritten(self, game: Game, row: Row) -> Sequence[Answerable]:
        return _list_scoring_facts(game)  # which an all-pass takes away


@final
class Bid(BaseFact[int | Keyword]):
    name, key = "bid", HandKey.BID

    def parse(self, typed: str) -> int | Keyword:
        return self.parse_number_or_keyword(Keyword.MOON, typed)

    def get_value(self, game: Game, row: Row) -> int | Keyword | None:
        return Keyword.MOON if row.hand.moon else row.hand.bid

    def apply(self, game: Game, row: Row, value: int | Keyword) -> Hand:
        hand = _clear_auction(row.hand)
        if isinstance(value, Keyword):
            return replace(_clear_card_points(hand), bid=None, moon=Moon.ANNOUNCED, thrown_in=False)
        stuck = value == game.rules.stuck_bid and value < game.rules.min_bid
        return replace(hand, bid=value, moon=None, stuck=stuck)

    def list_overwritten(self, game: Game, row: Row) -> Sequence[Answerable]:
        return [Bidder()] if row.hand.passed else CardPoints.list_all(game.seating)  # by the moon


@final
class AuctionCall(SeatFact[int | Keyword]):
    """One player's bid or pass in Firehouse's auction."""

    name, key = "call", HandKey.AUCTION

    def get_turn(self, game: Game, row: Row) -> int:
        return auction.list_bidding_order(game.seating, row.dealer).index(self.seat)

    def parse(self, typed: str) -> int | Keyword:
        return self.parse_number_or_keyword(Keyword.PASS, typed)

    def get_value(self, game: Game, row: Row) -> int | Keyword | None:
        calls, turn = (
            auction.list_calls(game.seating, row.hand, row.dealer),
            self.get_turn(game, row),
        )
        return (calls[turn] or Keyword.PASS) if turn < len(calls) else None

    def apply(self, game: Game, row: Row, value: int | Keyword) -> Hand:
        calls, turn = (
            auction.list_calls(game.seating, row.hand, row.dealer),
            self.get_turn(game, row),
        )
        if turn > len(calls):
            name = game.get_lineup(row.index).get_name(self.seat)
            raise InputError(f"It is not {name}’s turn to bid yet.", "auction")
        bid = None if isinstance(value, Keyword) else value
        said = (*calls[:turn], bid, *calls[turn + 1 :])
        return auction.apply_calls(game, row.hand, row.dealer, said)

    def list_overwritten(self, game: Game, row: Row) -> Sequence[Answerable]:
        return [Bidder(), *_list_scoring_facts(game)]


@final
class Trump(BaseFact[Suit]):
    name, key = "trump", HandKey.TRUMP

    def parse(self, typed: str) -> Suit:
        return parse_suit(typed)

    def get_value(self, game: Game, row: Row) -> Suit | None:
        return row.hand.trump

    def apply(self, game: Game, row: Row, value: Suit) -> Hand:
        return replace(row.hand, trump=value)


@final
class ThrownIn(BaseFact[Keyword]):
    name, key = "thrown_in", HandKey.THROWN_IN

    def parse(self, typed: str) -> Keyword:
        return parse_choice(typed, self.name, "The answer", (Keyword.YES, Keyword.NONE))

    def get_value(self, game: Game, row: Row) -> Keyword | None:
        if row.hand.thrown_in:
            return Keyword.YES
        return Keyword.NONE if row.hand.cards.has_any else None

    def apply(self, game: Game, row: Row, value: Keyword) -> Hand:
        if value is Keyword.YES:
            return replace(_clear_card_points(row.hand), thrown_in=True)
        return replace(row.hand, thrown_in=False)


@final
class MoonResult(BaseFact[Moon]):
    name, key = "moon", HandKey.MOON

    def parse(self, typed: str) -> Moon:
        return parse_choice(typed, self.name, "The moon", (Moon.MADE, Moon.FAILED))

    def get_value(self, game: Game, row: Row) -> Moon | None:
        return None if row.hand.moon is Moon.ANNOUNCED else row.hand.moon

    def apply(self, game: Game, row: Row, value: Moon) -> Hand:
        return replace(row.hand, moon=value)


# In the order in which a hand's page lists them: the likeliest corrections first.
Fact = (
    Bidder
    | Bid
    | Trump
    | TrumpNine
    | SideMeld
    | AddedMeld
    | PlayerMeld
    | MoonResult
    | CardPoints
    | MidHandCall
    | ThrownIn
    | NoTricks
    | GameCaller
    | HandScore
    | Adjustment
    | Note
    | Dealer
    | AuctionCall
)


@cache
def map_facts_by_name(seating: Seating) -> dict[str, Fact]:
    """By the names that forms and addresses use."""
    return {str(fact): fact for kind in get_args(Fact) for fact in kind.list_all(seating)}


def parse_fact(game: Game, text: str) -> Fact:
    fact = map_facts_by_name(game.seating).get(text)
    if fact is None:
        raise InputError(f"{quote(text)} is not a fact of a hand.", "fact")
    get_kind(game).check_key_applies(fact.key)
    return fact
