"""Keeps bids with those who made them when a correction moves the deal of other hands."""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.entry.record import GameRecord, HandId, Hands
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.sheet import score_game


class DealerChangeEffects(NamedTuple):
    stuck_bid: int | None
    auction: bool


def pin_dealers(record: GameRecord, details: Game, hands: Hands) -> Hands:
    """Keep the dealer of each hand whose bid depends on it, after a correction naming none."""
    pinned = (
        row
        for row, dealer in _find_changed_dealers(record, details, hands)
        if _depends_on_dealer(details, row) or _sits_bidder_out(details, row, dealer)
    )
    return hands | {record.get_hand_id(row): replace(row.hand, dealer=row.dealer) for row in pinned}


def move_bids_with_deal(
    record: GameRecord, details: Game, hands: Hands, named: HandId | None = None
) -> Hands:
    """Make the named hand, and any not yet played out, follow a newly named dealer."""
    followed = dict(hands)
    for row, dealer in _find_changed_dealers(record, details, hands):
        if (hand_id := record.get_hand_id(row)) == named or _depends_on_dealer(details, row):
            followed[hand_id] = auction.change_dealer(details.rules, row.hand, dealer)
    return followed


def preview_dealer_change(record: GameRecord, named: Row) -> DealerChangeEffects:
    """Return what naming another dealer would do, so that the table can be told first."""
    game = record.game
    later = [row for row in record.sheet.rows[named.index + 1 :] if _depends_on_dealer(game, row)]
    hands = [row.hand for row in (named, *later)]
    stuck = (hand.bid for hand in hands if auction.is_stuck(game.rules, hand))
    return DealerChangeEffects(next(stuck, None), any(hand.auction_so_far for hand in hands))


def _depends_on_dealer(game: Game, row: Row) -> bool:
    return bool(row.hand.auction_so_far) or (row.is_open and auction.is_stuck(game.rules, row.hand))


def _sits_bidder_out(game: Game, row: Row, dealer: int) -> bool:
    return row.hand.bidder not in (None, *get_kind(game).list_playing_seats(dealer))


def _find_changed_dealers(record: GameRecord, game: Game, hands: Hands) -> list[tuple[Row, int]]:
    """Return the old row and new dealer of each hand of which only the dealer changes."""
    before = dict(zip(record.hand_ids, record.sheet.rows, strict=True))
    after = zip(hands, score_game(replace(game, hands=tuple(hands.values()))).rows, strict=True)
    both = ((before[hand_id], new) for hand_id, new in after if hand_id in before)
    unchanged = ((old, new.dealer) for old, new in both if old.hand == new.hand)
    return [(old, dealer) for old, dealer in unchanged if dealer != old.dealer]
