"""Keeps bids with those who made them when a correction moves the deal of other hands."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.entry.record import GameRecord, HandId
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.sheet import score_game


class DealerChangeEffects(NamedTuple):
    stuck_bid: int | None
    auction: bool


def pin_dealers(
    record: GameRecord, details: Game, hands: Mapping[HandId, Hand]
) -> dict[HandId, Hand]:
    """After a correction that names no dealer: a hand still being bid or played keeps its own."""
    kept = dict(hands)
    for hand_id in _find_changed_dealers(record, details, hands):
        row = record.find_row(hand_id)
        if row and _depends_on_dealer(details, row):
            kept[hand_id] = replace(row.hand, dealer=row.dealer)
    return kept


def move_bids_with_deal(
    record: GameRecord, details: Game, hands: Mapping[HandId, Hand], named: HandId | None = None
) -> dict[HandId, Hand]:
    """After another dealer is named: that hand, and any not yet played out, follow the new deal."""
    followed = dict(hands)
    for hand_id, dealer in _find_changed_dealers(record, details, hands).items():
        row = record.find_row(hand_id)
        if row and (hand_id == named or _depends_on_dealer(details, row)):
            followed[hand_id] = auction.change_dealer(details.rules, row.hand, dealer)
    return followed


def preview_dealer_change(record: GameRecord, named: Row) -> DealerChangeEffects:
    """What naming another dealer for this hand would do, so that the table can be told first."""
    game = record.game
    later = [row for row in record.sheet.rows[named.index + 1 :] if _depends_on_dealer(game, row)]
    hands = [row.hand for row in (named, *later)]
    stuck = (hand.bid for hand in hands if auction.is_stuck(game.rules, hand))
    return DealerChangeEffects(
        next(stuck, None), auction=any(hand.auction_so_far for hand in hands)
    )


def _depends_on_dealer(game: Game, row: Row) -> bool:
    return bool(row.hand.auction_so_far) or (row.is_open and auction.is_stuck(game.rules, row.hand))


def _find_changed_dealers(
    record: GameRecord, details: Game, hands: Mapping[HandId, Hand]
) -> dict[HandId, int]:
    """The new dealer of each hand that is itself unchanged, where that is someone else."""
    before = dict(zip(record.hand_ids, record.sheet.rows, strict=True))
    after = zip(hands, score_game(replace(details, hands=tuple(hands.values()))).rows, strict=True)
    return {
        hand_id: row.dealer
        for hand_id, row in after
        if (old := before.get(hand_id)) and old.hand == row.hand and old.dealer != row.dealer
    }
