"""The one validator of hands. Taps, routes and imports all pass through it."""

from collections.abc import Collection
from dataclasses import replace

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey, Moon
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.limits import MOST_POINTS
from scorekeeper.pinochle.refusal import Refused, listed
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Entries, Lineup
from scorekeeper.pinochle.validation.hand_keys import read_value
from scorekeeper.pinochle.validation.values import json_object, whole

_KEYS = {str(key): key for key in HandKey}
_WITH_AN_ALL_PASS = {HandKey.PASSED, HandKey.DEALER, HandKey.AUCTION, HandKey.NOTE}
_OF_THE_CONTRACT = {HandKey.BIDDER, HandKey.BID, HandKey.STUCK, HandKey.AUCTION}
_WITH_SCORES = {HandKey.SCORES, HandKey.DEALER, HandKey.TRUMP, HandKey.ADJUST, HandKey.NOTE}
# What a hand that says the first cannot also say.
_BARRED = {
    HandKey.PASSED: ("that everyone passed", set(HandKey) - _WITH_AN_ALL_PASS),
    HandKey.SCORES: ("known only by its scores", set(HandKey) - _WITH_SCORES - _OF_THE_CONTRACT),
    HandKey.THROWN_IN: ("that was thrown in", {HandKey.CARDS, HandKey.NO_TRICKS, HandKey.MOON}),
    HandKey.AUCTION_SO_FAR: ("still being bid for", _OF_THE_CONTRACT),
    HandKey.STUCK: ("in which the dealer was stuck", {HandKey.MOON}),
    HandKey.NO_NINE: ("in which nobody scored the nine", {HandKey.NINE}),
}


def read_hand(game: Game, index: int, value: object) -> Hand:
    """A hand that is possible on its own, finished or not."""
    given = json_object(value, "hands", "A hand", _KEYS)
    values = {k: read_value(game.seating, _KEYS[k], v) for k, v in given.items() if v is not None}
    hand, lineup = Hand.from_trusted(game.seating, values), game.lineup(index)
    _check_keys(game, [_KEYS[key] for key in hand.as_json()])
    hand = _with_stuck_bid(game, hand)
    # Bare scores may come from a game that we do not know, whose bids went its own way.
    if hand.bid not in (None, game.rules.stuck_bid) and not hand.scores.any_in:
        auction.check_bid(game.rules, hand.bid or 0, "bid")
    _check_auction(game, lineup, hand)
    _check_cards(game, lineup, hand)
    return _with_shares_added(game, lineup, hand)


def with_stuck_dealer(row: Row, hand: Hand) -> Hand:
    """A stuck hand need not name its bidder, nor name them again when it names another dealer."""
    dealer = replace(row, hand=hand).dealer
    moved = row.hand.stuck and (hand.dealer is not None or dealer != row.dealer)
    former = (row.dealer, row.before.dealer) if moved else ()
    return replace(hand, bidder=dealer) if hand.stuck and hand.bidder in (None, *former) else hand


def _check_keys(game: Game, said: Collection[HandKey]) -> None:
    for key in said:
        if HandKey.SCORES not in said or key not in (HandKey.BIDDER, HandKey.BID):
            get_kind(game).check_key_applies(key)
    for first, (what, barred) in _BARRED.items():
        if first in said and (extra := [key for key in said if key in barred]):
            raise Refused(f"A hand {what} cannot have “{extra[0]}”.", extra[0])


def _with_stuck_bid(game: Game, hand: Hand) -> Hand:
    if not hand.stuck:
        return hand
    if hand.bid not in (None, stuck_bid := game.rules.stuck_bid):
        raise Refused(f"A stuck dealer has {stuck_bid}, not {hand.bid}.", "stuck")
    return replace(hand, bid=stuck_bid)


def _check_auction(game: Game, lineup: Lineup, hand: Hand) -> None:
    """What can be checked of an auction without knowing who dealt."""
    rules, so_far = game.rules, hand.auction_so_far or ()
    if len(so_far) >= len(game.seats):
        raise Refused("Once everyone has spoken, the bids belong in “auction”.", "auction_so_far")
    auction.check_order(rules, so_far, "auction_so_far")
    if not hand.auction:
        return
    auction.check_order(rules, tuple(sorted(n for n in hand.auction if n is not None)), "auction")
    if top := auction.highest(hand.auction):
        winner = hand.auction.index(top)
        if (hand.bidder, hand.bid, hand.stuck) != (winner, top, False):
            message = f"{lineup.name(winner)} won the auction at {top}; bidder and bid must agree."
            raise Refused(message, "auction")
    elif not hand.passed and (hand.bid is None or hand.bid != rules.stuck_bid):
        raise Refused("Everyone passed in the auction, but the hand says otherwise.", "auction")


def _check_cards(game: Game, lineup: Lineup, hand: Hand) -> None:
    rules, taken = game.rules, hand.cards.total
    exact = hand.cards.all_in and hand.called is None
    if taken > rules.card_points or (exact and taken != rules.card_points):
        known = [n for n in hand.cards if n is not None]
        said = f"{listed(known)} add up to {taken}, not" if known[1:] else f"{taken} are more than"
        raise Refused(f"Card points of {said} {rules.card_points}.", "cards")
    _check_steps(hand.cards, rules.card_step, "Card points go", "cards")
    shooter = hand.bidder if hand.moon is Moon.MADE else None
    if shooter is not None and taken != (hand.cards[game.seating.side_of(shooter)] or 0):
        raise Refused("The moon is every trick, so no other side has card points.", "moon")
    if len(hand.no_tricks) == len(game.sides):
        raise Refused("Somebody must have taken the tricks.", "no_tricks")
    for side in hand.no_tricks:
        if points := hand.cards[side]:
            message = f"{lineup.side_name(side)} cannot have {points} in cards without a trick."
            raise Refused(message, "no_tricks")


def _check_steps(numbers: Entries, step: int, what: str, field: str) -> None:
    for n in numbers:
        if n and n % step:
            raise Refused(f"{what} in steps of {step}, so {n} is not possible.", field)


def _with_shares_added(game: Game, lineup: Lineup, hand: Hand) -> Hand:
    _check_steps(hand.player_meld, game.rules.meld_step, "Meld goes", "player_meld")
    _check_steps(hand.meld, game.rules.meld_step, "Meld goes", "meld")
    for side in game.sides if hand.player_meld.any_in else ():
        shares = Entries(hand.player_meld[seat] for seat in game.seating.seats_of(side))
        meld, added = hand.meld[side], shares.total
        if meld is None and shares.all_in:
            whole(added, "player_meld", "A side’s meld", 0, MOST_POINTS)
            hand = replace(hand, meld=hand.meld.with_entry(side, added))
        elif meld is not None and (added > meld or (shares.all_in and added != meld)):
            message = f"The shares of {lineup.side_name(side)} add up to {added}, not {meld}."
            raise Refused(message, "player_meld")
    return hand
