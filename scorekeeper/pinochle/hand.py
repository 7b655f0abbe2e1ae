"""The recorded facts of one hand. None means not entered yet; it is never zero."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import Enum, StrEnum, auto
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.seating import BySeat, BySide, Seat, Seating, Side

Calls = tuple[int | None, ...]  # bids; here None is a pass


class Moon(StrEnum):
    MADE = auto()
    FAILED = auto()
    ANNOUNCED = auto()


class HandKey(StrEnum):
    """The fields of `Hand`, by the names they have in the routes and the export file.

    A new one goes last, since the CSV export's last columns are in this order.
    """

    DEALER = auto()
    PASSED = auto()
    STUCK = auto()
    BIDDER = auto()
    BID = auto()
    MOON = auto()
    AUCTION = auto()
    AUCTION_SO_FAR = auto()
    TRUMP = auto()
    NINE = auto()
    NO_NINE = auto()
    MELD = auto()
    PLAYER_MELD = auto()
    THROWN_IN = auto()
    CARDS = auto()
    NO_TRICKS = auto()
    CALLED = auto()
    SCORES = auto()
    ADJUST = auto()
    NOTE = auto()
    RENEGE = auto()
    PARTNER = auto()
    BIDDER_MELD = auto()
    BIDDER_CARDS = auto()
    CONCEDED = auto()
    UNSEEN = auto()


class ValueType(Enum):
    """The annotation on a field of `Hand` that needs no reader or CSV column written for it."""

    SEAT = auto()
    SIDE = auto()
    POINTS = auto()
    FLAG = auto()


Flag = Annotated[bool, ValueType.FLAG]
Points = Annotated[int | None, ValueType.POINTS]
OneSeat = Annotated[Seat | None, ValueType.SEAT]
OneSide = Annotated[Side | None, ValueType.SIDE]


@dataclass(frozen=True, kw_only=True)
class Hand:
    """One hand, built from `blank`. Imported games' ids hash `as_json`, so keep the field order."""

    dealer: Seat | None = None  # only where the deal went out of turn
    passed: bool = False  # everyone did, and the cards were dealt again
    stuck: Flag = False  # everyone passed, and the dealer has the bid
    bidder: Seat | None = None
    bid: Points = None
    moon: Moon | None = None
    auction: Calls | None = None  # by seat, once all have spoken
    auction_so_far: Calls | None = None  # in speaking order, until then
    trump: Suit | None = None
    partner: OneSeat = None  # called for this hand; the bidder's own seat is playing alone
    nine: OneSide = None
    no_nine: Flag = False
    meld: BySide
    player_meld: BySeat
    bidder_meld: Points = None  # where only the bidder melds
    thrown_in: Flag = False
    unseen: Flag = False  # thrown in without a look at the widow
    conceded: Flag = False  # by the defenders
    renege: OneSide = None
    cards: BySide
    bidder_cards: Points = None  # where only the bidder's team counts
    no_tricks: tuple[Side, ...] = ()
    called: OneSide = None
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
            if not value and type(value) is not int:
                continue
            if not isinstance(value, tuple):
                entered[key] = value
            elif not isinstance(value, BySide | BySeat) or value.has_any:
                entered[key] = list(value)
        return entered

    @staticmethod
    def from_valid_json(seating: Seating, stored: Mapping[str, Any]) -> "Hand":
        """Return the hand that `as_json` wrote. Outside data goes through `parse_hand` instead."""
        entered = dict(vars(Hand.blank(seating)))
        for key, value in stored.items():
            entered[key] = _TYPES[key](value) if key in _TYPES and value is not None else value
        return Hand(**entered)


VALUE_TYPES: Mapping[HandKey, ValueType] = {
    HandKey(f.name): get_args(f.type)[1] for f in fields(Hand) if get_origin(f.type) is Annotated
}
_TYPES: Mapping[str, type] = {
    HandKey.MOON: Moon,
    HandKey.TRUMP: Suit,
    HandKey.PLAYER_MELD: BySeat,
    **dict.fromkeys((HandKey.MELD, HandKey.CARDS, HandKey.SCORES, HandKey.ADJUST), BySide),
    **dict.fromkeys((HandKey.AUCTION, HandKey.AUCTION_SO_FAR, HandKey.NO_TRICKS), tuple),
}
