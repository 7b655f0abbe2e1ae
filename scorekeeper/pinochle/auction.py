"""Legal bids, the stuck dealer, and Firehouse's one round of bidding."""

from dataclasses import replace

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
    if bid % (step := rules.get_bid_step(bid)):
        where = "Bids this high" if step != rules.bid_steps[0][1] else "Bids"
        raise InputError(f"{where} go in steps of {step}, so {bid} cannot be bid.", field)


def check_bids_rise(rules: Rules, said: Calls, field: str) -> None:
    last = 0
    for bid in said:
        if bid is not None:
            check_bid(rules, bid, field)
            if bid <= last:
                raise InputError(
                    f"A bid must beat the one before: {bid} does not beat {last}.", field
                )
            last = bid


def is_stuck(rules: Rules, hand: Hand) -> bool:
    """Whether nobody spoke the bid. A record need not say so where that is plain."""
    if hand.stuck or hand.bid is None or hand.scores.has_any:
        return hand.stuck
    return hand.bid < rules.min_bid or (
        hand.auction is not None and not find_highest_bid(hand.auction)
    )


def means_three_aces(rules: Rules, bid: int) -> bool:
    return rules.three_aces_bid and bid == THREE_ACES


def decode_meld_bid(rules: Rules, bid: int) -> int | None:
    """The meld that a bid promises partner; None for a playing bid."""
    if means_three_aces(rules, bid):
        bid -= 5
    return max(0, bid - BID_BASE) if rules.has_one_bid_each and bid % 10 == 0 else None


def list_bidding_order(seating: Seating, dealer: Seat) -> list[Seat]:
    """The seats in speaking order."""
    return [seating.get_seat_to_left(dealer, turn + 1) for turn in seating.seats]


def list_calls(seating: Seating, hand: Hand, dealer: Seat) -> Calls:
    """The bids and passes so far, in speaking order."""
    if hand.auction:
        return tuple(hand.auction[seat] for seat in list_bidding_order(seating, dealer))
    return hand.auction_so_far or ()


def find_highest_bid(said: Calls) -> int:
    return max(filter(None, said), default=0)


def clear_calls(hand: Hand) -> Hand:
    return replace(hand, auction=None, auction_so_far=None)


def apply_calls(game: Game, hand: Hand, dealer: Seat, said: Calls) -> Hand:
    """The hand after these calls. The last of the round fills in the winner."""
    check_bids_rise(game.rules, said, "auction")
    hand = replace(clear_calls(hand), passed=False, stuck=False, bidder=None, bid=None)
    if len(said) < len(game.seats):
        return replace(hand, auction_so_far=said)
    order = list_bidding_order(game.seating, dealer)
    by_seat = tuple(said[order.index(seat)] for seat in game.seats)
    if top := find_highest_bid(said):
        return replace(hand, auction=by_seat, bidder=by_seat.index(top), bid=top)
    return apply_all_pass(game, replace(hand, auction=by_seat), dealer)


def apply_all_pass(game: Game, hand: Hand, dealer: Seat) -> Hand:
    if stuck_bid := game.rules.stuck_bid:
        return replace(hand, stuck=True, bidder=dealer, bid=stuck_bid, moon=None)
    if hand.adjust.has_any:
        raise InputError("An all-pass does not count, so take its adjustment off first.", "adjust")
    return replace(
        game.blank_hand, dealer=hand.dealer, passed=True, auction=hand.auction, note=hand.note
    )


def change_dealer(rules: Rules, hand: Hand, dealer: Seat) -> Hand:
    """A stuck bid follows the deal. Spoken ones never do: an auction under way starts again."""
    if is_stuck(rules, hand):
        return replace(hand, stuck=True, bidder=dealer)
    return replace(hand, auction_so_far=None)
