"""The facts of a hand, each of which one tap can answer.

To add one, write its class and name it in `Fact`.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from typing import Any, ClassVar, Generic, Self, TypeVar, get_args

from scorekeeper.pinochle import auction, errors
from scorekeeper.pinochle.card_points import fill_card_points, is_called_mid_hand
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey, Moon
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import BySide, Seat, Seating, Side
from scorekeeper.pinochle.validation.values import parse_choice, parse_note, parse_suit, parse_sum

Value = TypeVar("Value")
Facts = Sequence["BaseFact[Any]"]


class Keyword(StrEnum):
    """Answers that are not numbers."""

    PASS = auto()
    MOON = auto()
    NONE = auto()
    YES = auto()
    UNSEEN = auto()


@dataclass(frozen=True)
class BaseFact(ABC, Generic[Value]):
    name: ClassVar[str]
    depends_on: ClassVar[HandKey | None] = None  # if that changes, an answer means something else
    key: ClassVar[HandKey]  # the fact can be asked wherever a hand can have this

    @classmethod
    def list_all(cls, seating: Seating) -> list[Self]:
        return [cls()]

    def __str__(self) -> str:
        """Return the name that forms and the journal use."""
        return self.name

    @abstractmethod
    def parse(self, text: str) -> Value:
        """Return the value that tapped or typed text stands for. The hand is checked later."""

    @abstractmethod
    def get_value(self, game: Game, row: Row) -> Value | None:
        """Return the hand's value, if any. A fact that only adds to others never has one."""

    @abstractmethod
    def apply(self, game: Game, row: Row, value: Value) -> Hand:
        """Return the hand with this value, and without whatever contradicts it."""

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        """Return other facts that an answer may erase. A phone must have seen those first."""
        return ()

    def format_value(self, value: Value) -> str:
        """Return the one spelling of a value, so that 20+50 and 70 agree."""
        return str(value)

    def normalize(self, text: str) -> str:
        return self.format_value(self.parse(text))

    def get_answer(self, game: Game, row: Row) -> str:
        value = self.get_value(game, row)
        return "" if value is None else self.format_value(value)


class NumberFact(BaseFact[int]):
    def parse(self, text: str) -> int:
        return parse_sum(text, self.name)


class NumberOrKeywordFact(BaseFact[int | Keyword]):
    keyword: ClassVar[Keyword] = Keyword.NONE

    def parse(self, text: str) -> int | Keyword:
        return self.keyword if text == self.keyword else parse_sum(text, self.name)


@dataclass(frozen=True)
class SideFact(BaseFact[Value]):
    side: Side

    def __str__(self) -> str:
        return f"{self.name}.{self.side}"

    @classmethod
    def list_all(cls, seating: Seating) -> list[Self]:
        return [cls(side) for side in seating.sides]


@dataclass(frozen=True)
class SeatFact(BaseFact[Value]):
    seat: Seat

    def __str__(self) -> str:
        return f"{self.name}.{self.seat}"

    @classmethod
    def list_all(cls, seating: Seating) -> list[Self]:
        return [cls(seat) for seat in seating.seats]


def cancel_game_call(game: Game, hand: Hand) -> Hand:
    """Return the hand played on, as if nobody had called game."""
    cards = hand.cards.clear_all() if is_called_mid_hand(game.rules, hand) else hand.cards
    return replace(hand, called=None, cards=cards)


class CardPoints(SideFact[int], NumberFact):
    name, key = "cards", HandKey.CARDS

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
        cards = hand.cards.replace_at(self.side, value)
        hand = replace(hand, cards=cards, no_tricks=(), renege=None)
        return replace(hand, cards=fill_card_points(rules, hand))

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        return [Renege()]


class BidderCards(NumberFact):
    """The card points of the bidder's team, where nobody else counts."""

    name, key = "bidder_cards", HandKey.BIDDER_CARDS
    depends_on = HandKey.BIDDER

    def get_value(self, game: Game, row: Row) -> int | None:
        return row.hand.bidder_cards

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        return replace(row.hand, bidder_cards=value, conceded=False)

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        return [Conceded()]


class BidderMeld(NumberFact):
    """The bidder's meld, where nobody else melds."""

    name, key = "bidder_meld", HandKey.BIDDER_MELD
    depends_on = HandKey.TRUMP

    def get_value(self, game: Game, row: Row) -> int | None:
        return row.hand.bidder_meld

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        return replace(row.hand, bidder_meld=value)


class Partner(NumberFact):
    name, key = "partner", HandKey.PARTNER
    depends_on = HandKey.BIDDER

    def get_value(self, game: Game, row: Row) -> Seat | None:
        return row.hand.partner

    def apply(self, game: Game, row: Row, value: Seat) -> Hand:
        return replace(row.hand, partner=value)


class Renege(NumberOrKeywordFact):
    """The side that failed to follow the rules of play, which ends the hand."""

    name, key = "renege", HandKey.RENEGE
    depends_on = HandKey.BIDDER

    def get_value(self, game: Game, row: Row) -> Side | None:
        return row.hand.renege

    def apply(self, game: Game, row: Row, value: Side | Keyword) -> Hand:
        if isinstance(value, Keyword):
            return replace(row.hand, renege=None)
        return replace(_clear_play(row.hand), renege=value)

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        return [*CardPoints.list_all(game.seating), ThrownIn()]


class NoTricks(BaseFact[tuple[Side, ...]]):
    name, key = "tricks", HandKey.NO_TRICKS
    depends_on = HandKey.CARDS

    def parse(self, text: str) -> tuple[Side, ...]:
        sides = [] if text in (Keyword.NONE, "") else text.split(",")
        return tuple(parse_sum(side, self.name) for side in sides)

    def format_value(self, value: tuple[Side, ...]) -> str:
        return ",".join(map(str, value)) or Keyword.NONE

    def get_value(self, game: Game, row: Row) -> tuple[Side, ...] | None:
        return row.hand.no_tricks if row.hand.cards.is_complete else None

    def apply(self, game: Game, row: Row, value: tuple[Side, ...]) -> Hand:
        return replace(row.hand, cards=fill_card_points(game.rules, row.hand), no_tricks=value)


class GameCaller(NumberOrKeywordFact):
    """Which side called game first."""

    name, key = "called", HandKey.CALLED
    depends_on = HandKey.CARDS

    def get_value(self, game: Game, row: Row) -> Side | None:
        return row.hand.called

    def apply(self, game: Game, row: Row, value: Side | Keyword) -> Hand:
        if isinstance(value, Keyword):
            return cancel_game_call(game, row.hand)
        return replace(row.hand, called=value, cards=fill_card_points(game.rules, row.hand))


class MidHandCall(SideFact[int], NumberFact):
    """A side's call of game partway through the tricks, with its card points so far."""

    name, key = "claim", HandKey.CALLED

    def get_value(self, game: Game, row: Row) -> None:
        return None

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        cards = row.hand.cards.clear_all().replace_at(self.side, value or None)
        return replace(row.hand, called=self.side, cards=cards, no_tricks=())

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        return [GameCaller(), *CardPoints.list_all(game.seating)]


class TrumpNine(NumberOrKeywordFact):
    name, key = "nine", HandKey.NINE

    def get_value(self, game: Game, row: Row) -> Side | Keyword | None:
        return Keyword.NONE if row.hand.no_nine else row.hand.nine

    def apply(self, game: Game, row: Row, value: Side | Keyword) -> Hand:
        side = None if isinstance(value, Keyword) else value
        return replace(row.hand, nine=side, no_nine=side is None)


class SideMeld(SideFact[int], NumberFact):
    name, key = "meld", HandKey.MELD
    depends_on = HandKey.TRUMP

    def get_value(self, game: Game, row: Row) -> int | None:
        return row.hand.meld[self.side]

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        meld, shares = row.hand.meld.replace_at(self.side, value), row.hand.player_meld
        for seat in game.seating.list_side_seats(self.side):
            shares = shares.replace_at(seat, None)
        return replace(row.hand, meld=meld, player_meld=shares)

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        return [PlayerMeld(seat) for seat in game.seating.list_side_seats(self.side)]


class PlayerMeld(SeatFact[int], NumberFact):
    """One player's part of a side's meld."""

    name, key = "share", HandKey.PLAYER_MELD
    depends_on = HandKey.TRUMP

    def get_value(self, game: Game, row: Row) -> int | None:
        return row.hand.player_meld[self.seat]

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        hand, side = row.hand, game.seating.get_side(self.seat)
        shares = hand.player_meld.replace_at(self.seat, value)
        return replace(hand, meld=hand.meld.replace_at(side, None), player_meld=shares)

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        counted_together = self.get_value(game, row) is None
        return [SideMeld(game.seating.get_side(self.seat))] if counted_together else []


class AddedMeld(SideFact[int], NumberFact):
    """A piece of meld. Pieces add up for as long as the hand is in play."""

    name, key = "more", HandKey.MELD
    depends_on = HandKey.TRUMP

    def get_value(self, game: Game, row: Row) -> None:
        return None

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        return SideMeld(self.side).apply(game, row, (row.hand.meld[self.side] or 0) + value)

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        finishing: Facts = [SideMeld(self.side), CardPoints(self.side), GameCaller(), TrumpNine()]
        return [] if row.is_open else finishing


class HandScore(SideFact[int | Keyword], NumberOrKeywordFact):
    """A side's score in a hand known only by its scores. NONE goes back to meld and cards."""

    name, key = "score", HandKey.SCORES

    def get_value(self, game: Game, row: Row) -> int | None:
        return row.hand.scores[self.side]

    def apply(self, game: Game, row: Row, value: int | Keyword) -> Hand:
        if isinstance(value, Keyword):
            return _clear_scores(game, row.hand)
        hand = row.hand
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

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        return [*_list_play_facts(game), TrumpNine(), GameCaller()]


def _clear_scores(game: Game, hand: Hand) -> Hand:
    """Return the hand without bare scores. A bid beside them stays only if the rules allow it."""
    rules, hand = game.rules, replace(hand, scores=hand.scores.clear_all())
    if not rules.has_bidding:
        return replace(hand, bidder=None, bid=None, trump=hand.trump if rules.has_meld else None)
    allowed = hand.stuck or hand.bid is None or rules.list_bids(1, above=hand.bid - 1) == [hand.bid]
    return hand if allowed else replace(hand, bid=None)


class Adjustment(SideFact[int], NumberFact):
    name, key = "adjust", HandKey.ADJUST

    def get_value(self, game: Game, row: Row) -> int | None:
        return row.hand.adjust[self.side] or None

    def apply(self, game: Game, row: Row, value: int) -> Hand:
        return replace(row.hand, adjust=row.hand.adjust.replace_at(self.side, value))


class Note(BaseFact[str]):
    name, key = "note", HandKey.NOTE

    def parse(self, text: str) -> str:
        return parse_note(text)

    def get_value(self, game: Game, row: Row) -> str | None:
        return row.hand.note or None

    def apply(self, game: Game, row: Row, value: str) -> Hand:
        return replace(row.hand, note=value)


def _list_play_facts(game: Game) -> Facts:
    """Return the facts of the meld and the tricks."""
    kinds = (CardPoints, SideMeld, PlayerMeld, BidderCards, BidderMeld, Partner, Renege, Conceded)
    return [fact for kind in kinds for fact in kind.list_all(game.seating)]


def _clear_play(hand: Hand) -> Hand:
    """Return the hand without anything that says how its tricks went, or that they were skipped."""
    hand = replace(hand, cards=hand.cards.clear_all(), no_tricks=(), bidder_cards=None)
    return replace(hand, thrown_in=False, unseen=False, conceded=False, renege=None)


class Dealer(NumberFact):
    name, key = "dealer", HandKey.DEALER

    def get_value(self, game: Game, row: Row) -> Seat:
        return row.dealer

    def apply(self, game: Game, row: Row, value: Seat) -> Hand:
        hand = auction.change_dealer(game.rules, row.hand, value)
        if hand.auction and auction.find_highest_bid(hand.auction):
            hand = replace(hand, auction=None, auction_so_far=None)  # not in this dealer's order
        return replace(hand, dealer=None if value == row.before.dealer else value)


class Bidder(NumberOrKeywordFact):
    name, key, keyword = "bidder", HandKey.BIDDER, Keyword.PASS

    def get_value(self, game: Game, row: Row) -> Seat | Keyword | None:
        return Keyword.PASS if row.hand.passed else row.hand.bidder

    def apply(self, game: Game, row: Row, value: Seat | Keyword) -> Hand:
        hand = auction.clear_auction(row.hand)
        if isinstance(value, Keyword):
            return auction.apply_all_pass(game, hand, row.dealer)
        unspoken = auction.is_stuck(game.rules, row.hand)
        partner = hand.partner if value == hand.bidder else None  # each bidder calls their own
        return replace(hand, bidder=value, bid=None if unspoken else hand.bid, partner=partner)

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        return [*HandScore.list_all(game.seating), *_list_play_facts(game)]  # by an all-pass


class Bid(NumberOrKeywordFact):
    name, key, keyword = "bid", HandKey.BID, Keyword.MOON
    depends_on = HandKey.BIDDER

    def get_value(self, game: Game, row: Row) -> int | Keyword | None:
        return Keyword.MOON if row.hand.moon else row.hand.bid

    def apply(self, game: Game, row: Row, value: int | Keyword) -> Hand:
        hand = auction.clear_auction(row.hand)
        if isinstance(value, Keyword):
            return replace(_clear_play(hand), bid=None, moon=Moon.ANNOUNCED)
        stuck = value == game.rules.stuck_bid and value < game.rules.min_bid
        unseen = hand.unseen and value == hand.bid
        return replace(hand, bid=value, moon=None, stuck=stuck, unseen=unseen)

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        by_the_moon: Facts = [*CardPoints.list_all(game.seating), Renege()]
        return [Bidder()] if row.hand.passed else by_the_moon


class AuctionCall(SeatFact[int | Keyword], NumberOrKeywordFact):
    """One player's bid or pass in Firehouse's auction."""

    name, key, keyword = "call", HandKey.AUCTION, Keyword.PASS
    depends_on = HandKey.DEALER

    def get_turn(self, game: Game, row: Row) -> int:
        return auction.list_bidding_order(game.seating, row.dealer).index(self.seat)

    def get_value(self, game: Game, row: Row) -> int | Keyword | None:
        calls = auction.list_calls(game.seating, row.hand, row.dealer)
        turn = self.get_turn(game, row)
        return (calls[turn] or Keyword.PASS) if turn < len(calls) else None

    def apply(self, game: Game, row: Row, value: int | Keyword) -> Hand:
        calls = auction.list_calls(game.seating, row.hand, row.dealer)
        if (turn := self.get_turn(game, row)) > len(calls):
            name = game.get_lineup(row.index).get_name(self.seat)
            raise errors.InputError(f"It is not {name}’s turn to bid yet.", "auction")
        calls = (*calls[:turn], None if isinstance(value, Keyword) else value, *calls[turn + 1 :])
        return auction.apply_calls(game, row.hand, row.dealer, calls)

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        return [Bidder(), *Bidder().list_overwritten(game, row)]


class Trump(BaseFact[Suit]):
    name, key = "trump", HandKey.TRUMP

    def parse(self, text: str) -> Suit:
        return parse_suit(text)

    def get_value(self, game: Game, row: Row) -> Suit | None:
        return row.hand.trump

    def apply(self, game: Game, row: Row, value: Suit) -> Hand:
        return replace(row.hand, trump=value)


class ThrownIn(BaseFact[Keyword]):
    name, key = "thrown_in", HandKey.THROWN_IN
    depends_on = HandKey.BIDDER

    def parse(self, text: str) -> Keyword:
        answers = (Keyword.YES, Keyword.UNSEEN, Keyword.NONE)
        return parse_choice(text, self.name, "The answer", answers)

    def get_value(self, game: Game, row: Row) -> Keyword | None:
        if row.hand.thrown_in:
            return Keyword.UNSEEN if row.hand.unseen else Keyword.YES
        return Keyword.NONE if row.hand.is_play_over else None

    def apply(self, game: Game, row: Row, value: Keyword) -> Hand:
        if value is Keyword.NONE:
            return replace(row.hand, thrown_in=False, unseen=False)
        return replace(_clear_play(row.hand), thrown_in=True, unseen=value is Keyword.UNSEEN)


class Conceded(BaseFact[Keyword]):
    """Whether the defenders gave up."""

    name, key = "conceded", HandKey.CONCEDED
    depends_on = HandKey.BIDDER

    def parse(self, text: str) -> Keyword:
        return parse_choice(text, self.name, "The answer", (Keyword.YES, Keyword.NONE))

    def get_value(self, game: Game, row: Row) -> Keyword | None:
        return Keyword.YES if row.hand.conceded else None

    def apply(self, game: Game, row: Row, value: Keyword) -> Hand:
        is_conceded = value is Keyword.YES
        return replace(_clear_play(row.hand) if is_conceded else row.hand, conceded=is_conceded)

    def list_overwritten(self, game: Game, row: Row) -> Facts:
        return [BidderCards(), ThrownIn()]


class MoonResult(BaseFact[Moon]):
    name, key = "moon", HandKey.MOON
    depends_on = HandKey.BIDDER

    def parse(self, text: str) -> Moon:
        return parse_choice(text, self.name, "The moon", (Moon.MADE, Moon.FAILED))

    def get_value(self, game: Game, row: Row) -> Moon | None:
        return None if row.hand.moon is Moon.ANNOUNCED else row.hand.moon

    def apply(self, game: Game, row: Row, value: Moon) -> Hand:
        return replace(row.hand, moon=value)


# In the order in which a hand's page lists them: the likeliest corrections first.
_ContractFact = Bidder | Bid | Trump | Partner
_MeldFact = TrumpNine | SideMeld | AddedMeld | PlayerMeld | BidderMeld
_PlayFact = MoonResult | CardPoints | BidderCards | MidHandCall | NoTricks | GameCaller
_UnplayedFact = ThrownIn | Conceded | Renege
_RareFact = HandScore | Adjustment | Note | Dealer | AuctionCall
Fact = _ContractFact | _MeldFact | _PlayFact | _UnplayedFact | _RareFact
CountFact = CardPoints | BidderCards


@cache
def map_facts_by_name(seating: Seating) -> dict[str, Fact]:
    """Return every fact, keyed by the name that forms and URLs use."""
    return {str(fact): fact for kind in get_args(Fact) for fact in kind.list_all(seating)}


def parse_fact(game: Game, text: str) -> Fact:
    if (fact := map_facts_by_name(game.seating).get(text)) is None:
        raise errors.InputError(f"{errors.quote(text)} is not a fact of a hand.", "fact")
    get_kind(game).check_key_applies(fact.key)
    return fact
