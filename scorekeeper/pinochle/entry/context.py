"""What a phone showed of the deal beside a question, so that a late tap lands in no other."""

import zlib
from typing import NamedTuple

from scorekeeper.pinochle.card_points import fill_card_points
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.errors import ConflictError
from scorekeeper.pinochle.result import Row


class TapContext(NamedTuple):
    """Each field is text for a form, and is empty where nothing had been entered."""

    version: str
    seats: str
    dealer: str
    calls: str
    bidder: str
    bid: str
    trump: str
    cards: str


def encode_context(record: GameRecord, row: Row) -> str:
    return ",".join(_read_context(record, row))


def check_context(record: GameRecord, row: Row, fact: facts.Fact, shown: str) -> None:
    """Refuse an answer whose question is no longer the one that was shown."""
    fields = shown.split(",")
    if len(fields) != len(TapContext._fields):
        return  # a tap that was queued by an earlier release
    then, now = TapContext(*fields), _read_context(record, row)
    if then.seats != now.seats:
        raise ConflictError(
            "The seats have changed since that tap, so it was not saved. Look again."
        )
    needed = [] if row.hand.passed else _list_dependencies(fact)  # an all-pass is asked about
    # After an Undo this may be a new deal. Without one, another bid is only a correction.
    if then.version.isdecimal() and record.undone_at > int(then.version[:12]):
        needed += ["dealer", "calls", "bidder", "bid", "trump"]
    if any(getattr(then, name) not in ("", getattr(now, name)) for name in needed):
        raise ConflictError(
            "This hand has changed since that tap, so it was not saved. Look again."
        )


def _list_dependencies(fact: facts.Fact) -> list[str]:
    """Return the fields of `Context` without which an answer means something else."""
    match fact:
        case facts.AuctionCall():
            return ["dealer"]
        case facts.Bid() | facts.ThrownIn() | facts.MoonResult():
            return ["bidder"]
        case facts.SideMeld() | facts.PlayerMeld() | facts.AddedMeld():
            return ["trump"]
        case facts.NoTricks() | facts.GameCaller():
            return ["cards"]
    return []


def _read_context(record: GameRecord, row: Row) -> TapContext:
    game, hand = record.game, row.hand
    cards = fill_card_points(game.rules, hand)
    return TapContext(
        version=str(record.version),
        seats=_checksum(game.get_lineup(row.index).names),
        dealer=str(row.dealer),
        calls=_checksum(hand.auction_so_far) if hand.auction_so_far else "",
        bidder=facts.Bidder().get_answer(game, row),
        bid=facts.Bid().get_answer(game, row),
        trump=hand.trump or "",
        cards=_checksum(cards) if cards.is_complete else "",
    )


def _checksum(values: tuple[object, ...]) -> str:
    return f"{zlib.crc32(ascii(values).encode()):x}"
