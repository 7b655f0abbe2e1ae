"""What a phone showed of the deal beside a question, so that a late tap lands in no other."""

import zlib
from typing import NamedTuple

from scorekeeper.pinochle import card_points, errors, result
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.record import GameRecord


class TapContext(NamedTuple):
    """The deal as a phone showed it, as form text. A field is empty if nothing was entered."""

    version: str
    seats: str
    dealer: str
    calls: str
    bidder: str
    bid: str
    trump: str
    cards: str


def encode_context(record: GameRecord, row: result.Row) -> str:
    return ",".join(_read_context(record, row))


def check_context(record: GameRecord, row: result.Row, fact: facts.Fact, encoded: str) -> None:
    """Raise if an answer's question is no longer the one that was shown."""
    fields = encoded.split(",")
    if len(fields) != len(TapContext._fields):
        return  # a tap that was queued by an earlier release
    then, now = TapContext(*fields), _read_context(record, row)
    if then.seats != now.seats:
        message = "The seats have changed, so your tap was not saved. Check them and try again."
        raise errors.ConflictError(message)
    # An all-pass is asked about separately.
    needed: list[str] = [fact.depends_on] if fact.depends_on and not row.hand.passed else []
    # After an Undo this may be a new deal. Without one, another bid is only a correction.
    if then.version.isdecimal() and record.undone_at > int(then.version[:12]):
        needed += ["dealer", "calls", "bidder", "bid", "trump"]
    if any(getattr(then, name) not in ("", getattr(now, name)) for name in needed):
        message = "This hand has changed, so your tap was not saved. Check it and try again."
        raise errors.ConflictError(message)


def _read_context(record: GameRecord, row: result.Row) -> TapContext:
    game, hand = record.game, row.hand
    cards = card_points.fill_card_points(game.rules, hand)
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
