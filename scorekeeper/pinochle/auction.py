"""Legal bids, the stuck dealer, and Firehouse's one round of bidding."""

from dataclasses import replace
from itertools import pairwise

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Calls, Hand
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Seat, Seating

BID_BASE = 100  # a meld bid is this plus the meld
THREE_ACES = 155


def check_bid(rules: Rules, bid: int, field: str) -> None:
    if bid < rules.min_bid:
        raise InputError(f"The lowest bid is {rules.min_bid}, so {bid} is too low.", field)
    if not rules.is_on_bid_step(bid):
        step = rules.get_bid_step(bid)
        where = "Bids this high" if step != rules.bid_steps[0][1] else "Bids"
        raise InputError(f"{where} go in steps of {step}, so {bid} cannot be bid.", field)


def check_bids_rise(rules: Rules, calls: Calls, field: str) -> None:
    for last, bid in pairwise([0, *(call for call in calls if call is not None)]):
        check_bid(rules, bid, field)
        if bid <= last:
            raise InputError(f"A bid must beat the one before: {bid} does not beat {last}.", field)


def is_stuck(rules: Rules, hand: Hand) -> bool:
    """Return whether nobody spoke the bid. A record need not say so where that is obvious."""
    if hand.stuck or hand.bid is None or hand.scores.has_any:
        return hand.stuck
    return hand.bid < rules.min_bid or (hand.auction is not None and not any(hand.auction))


def means_three_aces(rules: Rules, bid: int) -> bool:
    return rules.three_aces_bid and bid == THREE_ACES


def decode_meld_bid(rules: Rules, bid: int) -> int | None:
    """Return the meld that a bid promises partner, or None for a playing bid."""
    if means_three_aces(rules, bid):
        bid -= 5
    return max(0, bid - BID_BASE) if rules.has_one_bid_each and bid % 10 == 0 else None


def list_bidding_order(seating: Seating, dealer: Seat) -> list[Seat]:
    return [seating.get_seat_to_left(dealer, turn + 1) for turn in seating.seats]


def list_calls(seating: Seating, hand: Hand, dealer: Seat) -> Calls:
    """Return the bids and passes so far, in speaking order."""
    if hand.auction:
        return tuple(hand.auction[seat] for seat in list_bidding_order(seating, dealer))
    return hand.auction_so_far or ()


def find_highest_bid(calls: Calls) -> int:
    return max(filter(None, calls), default=0)


def clear_auction(hand: Hand) -> Hand:
    return replace(hand, auction=None, auction_so_far=None, passed=False, stuck=False)


def apply_calls(game: Game, hand: Hand, dealer: Seat, calls: Calls) -> Hand:
    """Return the hand after these calls. The last of the round fills in the winner."""
    check_bids_rise(game.rules, calls, "auction")
    hand = replace(clear_auction(hand), bidder=None, bid=None)
    if len(calls) < len(game.seats):
        return replace(hand, auction_so_far=calls)
    order = list_bidding_order(game.seating, dealer)
    by_seat = tuple(calls[order.index(seat)] for seat in game.seats)
    if top := find_highest_bid(calls):
        return replace(hand, auction=by_seat, bidder=by_seat.index(top), bid=top)
    return apply_all_pass(game, replace(hand, auction=by_seat), dealer)


def apply_all_pass(game: Game, hand: Hand, dealer: Seat) -> Hand:
    if stuck_bid := game.rules.stuck_bid:
        return replace(hand, stuck=True, bidder=dealer, bid=stuck_bid, moon=None)
    if hand.adjust.has_any:
        raise InputError("An all-pass does not count, so take its adjustment off first.", "adjust")
    blank = game.blank_hand
    return replace(blank, dealer=hand.dealer, passed=True, auction=hand.auction, note=hand.note)


def change_dealer(rules: Rules, hand: Hand, dealer: Seat) -> Hand:
    """Return the hand with a stuck bid moved to this dealer, or a partial auction cleared."""
    if is_stuck(rules, hand):
        return replace(hand, stuck=True, bidder=dealer)
    return replace(hand, auction_so_far=None)
