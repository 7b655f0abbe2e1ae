"""Legal bids, and Firehouse's one round of bidding."""

from dataclasses import replace

from .game import Game
from .hand import Hand, Numbers
from .refusal import Refused
from .rules.rules import Rules

BID_BASE = 100  # a meld bid is this plus the meld
THREE_ACES = 155


def check_bid(rules: Rules, bid: int, field: str) -> None:
    if bid < rules.min_bid:
        raise Refused(f"The lowest bid is {rules.min_bid}, so {bid} is too low.", field)
    if bid % (step := rules.bid_step(bid)):
        where = "Bids this high" if step != rules.bid_steps[0][1] else "Bids"
        raise Refused(f"{where} go in steps of {step}, so {bid} cannot be bid.", field)


def means_three_aces(rules: Rules, bid: int) -> bool:
    return rules.three_aces_bid and bid == THREE_ACES


def meld_shown(rules: Rules, bid: int) -> int | None:
    """The meld that a bid promises partner; None for a playing bid."""
    if means_three_aces(rules, bid):
        bid -= 5
    return max(0, bid - BID_BASE) if rules.one_round and bid % 10 == 0 else None


def speaker(game: Game, dealer: int, turn: int) -> int:
    return game.left_of(dealer, turn + 1)


def calls(game: Game, hand: Hand, dealer: int) -> Numbers:
    """The bids and passes so far, in speaking order."""
    if hand.auction:
        return tuple(hand.auction[speaker(game, dealer, turn)] for turn in game.seats)
    return hand.auction_so_far


def highest(said: Numbers) -> int:
    return max(filter(None, said), default=0)


def with_calls(game: Game, hand: Hand, dealer: int, said: Numbers) -> Hand:
    """The hand after these calls. The last of the round fills in the winner."""
    check_order(game, said, "auction")
    hand = replace(hand, passed=False, bidder=None, bid=None, auction=(), auction_so_far=said)
    if len(said) < len(game.seats):
        return hand
    by_seat = tuple(said[(seat - dealer - 1) % len(said)] for seat in game.seats)
    hand = replace(hand, auction=by_seat, auction_so_far=())
    if top := highest(said):
        return replace(hand, bidder=by_seat.index(top), bid=top)
    return all_pass(game, hand, dealer)


def all_pass(game: Game, hand: Hand, dealer: int) -> Hand:
    if game.rules.stuck_bid:
        return replace(hand, bidder=dealer, bid=game.rules.stuck_bid, moon=None)
    if hand.adjust:
        raise Refused("An all-pass does not count, so take its adjustment off first.", "adjust")
    return Hand(dealer=hand.dealer, passed=True, auction=hand.auction, note=hand.note)


def check_order(game: Game, said: Numbers, field: str) -> None:
    last = 0
    for bid in said:
        if bid is not None:
            check_bid(game.rules, bid, field)
            if bid <= last:
                raise Refused(f"A bid must beat the one before: {bid} does not beat {last}.", field)
            last = bid


def check_agrees(game: Game, hand: Hand) -> None:
    """What can be checked of an auction without knowing who dealt."""
    if len(hand.auction_so_far) >= len(game.seats):
        raise Refused("Once everyone has spoken, the bids belong in “auction”.", "auction_so_far")
    check_order(game, hand.auction_so_far, "auction_so_far")
    if not hand.auction:
        return
    check_order(game, tuple(sorted(n for n in hand.auction if n is not None)), "auction")
    if top := highest(hand.auction):
        winner = hand.auction.index(top)
        if (hand.bidder, hand.bid) != (winner, top):
            message = f"{game.players[winner]} won the auction at {top}; bidder and bid must agree."
            raise Refused(message, "auction")
    elif not hand.passed and (hand.bid is None or hand.bid != game.rules.stuck_bid):
        raise Refused("Everyone passed in the auction, but the hand says otherwise.", "auction")
