"""Keeps bids with those who made them when a correction moves the deal of other hands."""

from collections.abc import Mapping
from dataclasses import replace

from .. import auction
from ..game import Game
from ..hand import Hand
from ..scoring.sheet import replay
from .record import HandId, Record


def keeping_dealers(
    record: Record, details: Game, hands: Mapping[HandId, Hand]
) -> dict[HandId, Hand]:
    """After a correction that names no dealer: an auction under way keeps the one it began with."""
    kept = dict(hands)
    for hand_id, dealer in _moved(record, details, hands).items():
        row = record.row_of(hand_id)
        if row and row.hand.auction_so_far and dealer != row.dealer:
            kept[hand_id] = replace(row.hand, dealer=row.dealer)
    return kept


def following_the_deal(
    record: Record, details: Game, hands: Mapping[HandId, Hand], named: HandId | None = None
) -> dict[HandId, Hand]:
    """After another dealer is named: that hand, and any not yet played out, follow the new deal."""
    followed = dict(hands)
    for hand_id, dealer in _moved(record, details, hands).items():
        row, hand = record.row_of(hand_id), hands[hand_id]
        stuck = auction.is_stuck(details.rules, hand)
        if hand.auction_so_far or hand_id == named or (stuck and row and row.is_open):
            followed[hand_id] = auction.dealt_by_another(details.rules, hand, dealer)
    return followed


def _moved(record: Record, details: Game, hands: Mapping[HandId, Hand]) -> dict[HandId, int]:
    """The new dealer of each hand that is itself unchanged, where that is someone else."""
    before = dict(zip(record.hand_ids, record.sheet.rows, strict=True))
    after = zip(hands, replay(replace(details, hands=tuple(hands.values()))).rows, strict=True)
    return {
        hand_id: row.dealer
        for hand_id, row in after
        if (old := before.get(hand_id)) and old.hand == row.hand and old.dealer != row.dealer
    }
