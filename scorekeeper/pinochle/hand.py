"""The recorded facts of one hand. None means not entered yet; it is never zero."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from typing import Any

from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.seating import BySeat, BySide, Seat, Seating, Side

Calls = tuple[int | None, ...]  # bids; here None is a pass


class Moon(StrEnum):
    MADE = auto()
    FAILED = auto()
    ANNOUNCED = auto()


class HandKey(StrEnum):
    """The fields of `Hand`, by the names they have in the routes and the export file."""

    DEALER = auto()
    PASSED = auto()
    STUCK = auto()
    BIDDER = auto()
    BID = auto()
    MOON = auto()
    AUCTION = auto()
    AUCTION_SO_FAR = auto()
    TRUMP = auto()
    PARTNER = auto()
    NINE = auto()
    NO_NINE = auto()
    MELD = auto()
    PLAYER_MELD = auto()
    BIDDER_MELD = auto()
    THROWN_IN = auto()
    UNSEEN = auto()
    CONCEDED = auto()
    RENEGE = auto()
    CARDS = auto()
    BIDDER_CARDS = auto()
    NO_TRICKS = auto()
    CALLED = auto()
    SCORES = auto()
    ADJUST = auto()
    NOTE = auto()


@dataclass(frozen=True, kw_only=True)
class Hand:
    """One hand, built from `blank`. Imported games' ids hash `as_json`, so keep the field order."""

    dealer: Seat | None = None  # only where the deal went out of turn
    passed: bool = False  # everyone did, and the cards were dealt again
    stuck: bool = False  # everyone passed, and the dealer has the bid
    bidder: Seat | None = None
    bid: int | None = None
    moon: Moon | None = None
    auction: Calls | None = None  # by seat, once all have spoken
    auction_so_far: Calls | None = None  # in speaking order, until then
    trump: Suit | None = None
    partner: Seat | None = None  # called for this hand; the bidder's own seat is playing alone
    nine: Side | None = None
    no_nine: bool = False
    meld: BySide
    player_meld: BySeat
    bidder_meld: int | None = None  # where only the bidder melds
    thrown_in: bool = False
    unseen: bool = False  # thrown in without a look at the widow
    conceded: bool = False  # by the defenders
    renege: Side | None = None
    cards: BySide
    bidder_cards: int | None = None  # where only the bidder's team counts
    no_tricks: tuple[Side, ...] = ()
    called: Side | None = None
    scores: BySide  # in place of meld and cards
    adjust: BySide
    note: str = ""

    @staticmethod
    @cache
    def blank(seating: Seating) -> "Hand":
        sides, seats = BySide.blank(seating.side_count), BySeat.blank(seating.players)
        return Hand(meld=sides, player_meld=seats, cards=sides, scores=sides, adjust=sides)

    @property
    def is_play_over(self) -> bool:
        """Return whether the tricks were played, or were cut short by other than a throw-in."""
        is_counted = self.cards.has_any or self.bidder_cards is not None
        return is_counted or self.conceded or self.renege is not None

    def as_json(self) -> dict[str, object]:
        """Return only the fields that have been entered."""
        entered: dict[str, object] = {}
        for key, value in vars(self).items():
            if isinstance(value, BySide | BySeat):
                value = list(value) if value.has_any else None
            if value or type(value) is int:
                entered[key] = list(value) if isinstance(value, tuple) else value
        return entered

    @staticmethod
    def from_valid_json(seating: Seating, stored: Mapping[str, Any]) -> "Hand":
        """Return the hand that `as_json` wrote. Outside data goes through `parse_hand` instead."""
        entered = dict(vars(Hand.blank(seating)))
        for key, value in stored.items():
            entered[key] = _TYPES[key](value) if key in _TYPES and value is not None else value
        return Hand(**entered)


_TYPES: Mapping[str, type] = {
    HandKey.MOON: Moon,
    HandKey.TRUMP: Suit,
    HandKey.PLAYER_MELD: BySeat,
    **dict.fromkeys((HandKey.MELD, HandKey.CARDS, HandKey.SCORES, HandKey.ADJUST), BySide),
    **dict.fromkeys((HandKey.AUCTION, HandKey.AUCTION_SO_FAR, HandKey.NO_TRICKS), tuple),
}
