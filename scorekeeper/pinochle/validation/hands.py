"""The one validator of hands. Taps, routes and imports all pass through it."""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

from .. import auction
from ..game import Game
from ..hand import KEYS, Hand, Numbers, all_in, entry, tidy, total, with_entry
from ..limits import MOST_POINTS
from ..refusal import Refused, listed
from ..scoring.score import call_short_by
from ..scoring.sheet import Row
from .cards import read_suit
from .values import flag, items, json_object, note, one_of, whole


def read_hand(game: Game, value: object) -> Hand:
    """A hand that is possible on its own, finished or not."""
    given = {k: v for k, v in json_object(value, "hands", "A hand", KEYS).items() if v is not None}
    hand = _typed(game, given)
    said = hand.as_json()
    check_keys_apply(game, said)
    _check_bid(game, hand)
    _check_cards(game, hand)
    _check_nothing_extra(hand, said)
    return _with_shares_added(game, hand)


def check_in_turn(game: Game, row: Row, hand: Hand) -> None:
    """The checks that depend on earlier hands, for `hand` as it is entered in place of `row`."""
    old, dealer = row.hand, row.before.dealer if hand.dealer is None else hand.dealer
    bidding = ("dealer", "bidder", "bid", "auction")
    if any(getattr(hand, key) != getattr(old, key) for key in bidding):
        auction.check_order(game, auction.calls(game, hand, dealer), "auction")
        nobody_bid = bool(hand.auction) and not auction.highest(hand.auction)
        stuck = hand.bid and (nobody_bid or hand.bid < game.rules.min_bid)
        if stuck and hand.bidder not in (dealer, None):
            raise Refused(
                f"Only the dealer, {game.players[dealer]}, can be stuck with {hand.bid}. "
                f"The lowest bid is {game.rules.min_bid}.",
                "bid",
            )
    short = 0 if row.outcome == "void" else call_short_by(game, hand, row.before.totals)
    if short and hand.called is not None:
        raise Refused(
            f"That leaves {game.side_name(hand.called)} {short} short of "
            f"{game.rules.target:,}, so it is not game yet.",
            "called",
        )


def _typed(game: Game, given: Mapping[str, Any]) -> Hand:
    seats, sides = len(game.seats), len(game.sides)

    def numbers(key: str, what: str, by_seat: bool = False) -> Numbers:
        size, each = (seats, "one per seat") if by_seat else (sides, "one per side")
        values = items(given[key], key, None if key == "auction_so_far" else size, each)
        low = -MOST_POINTS if key == "adjust" else 0
        return tuple(n if n is None else whole(n, key, what, low, MOST_POINTS) for n in values)

    def read(key: str, value: object) -> Any:
        match key:
            case "dealer" | "bidder":
                return whole(value, key, f"The {key}’s seat", 0, seats - 1)
            case "nine" | "called":
                return whole(value, key, f"The side in “{key}”", 0, sides - 1)
            case "bid":
                return whole(value, key, "The bid", 0, MOST_POINTS)
            case "trump":
                return read_suit(value)
            case "moon":
                return one_of(value, key, "The moon", ("made", "failed", "announced"))
            case "passed" | "thrown_in":
                return flag(value, key)
            case "meld" | "player_meld":
                return tidy(numbers(key, "Meld", by_seat=key == "player_meld"))
            case "cards":
                return tidy(numbers(key, "Card points"))
            case "auction" | "auction_so_far":
                return numbers(key, "A bid", by_seat=True)
            case "adjust":
                points = tuple(n or 0 for n in numbers(key, "An adjustment"))
                return points if any(points) else ()
            case "no_tricks":
                named = [whole(n, key, "A side", 0, sides - 1) for n in items(value, key)]
                if len(set(named)) < len(named):
                    raise Refused("“no_tricks” names a side twice.", key)
                return tuple(sorted(named))
        return note(value)

    return Hand(**{key: read(key, value) for key, value in given.items()})


def check_keys_apply(game: Game, said: Container[str]) -> None:
    rules = game.rules
    for keys, applies, lacks in (
        (("bidder", "bid", "passed"), rules.bidding, "there is no bidding"),
        (("passed",), not rules.stuck_bid, f"the dealer has {rules.stuck_bid} when all pass"),
        (("auction", "auction_so_far"), rules.one_round, "the auction is not recorded"),
        (("thrown_in",), rules.throw_in, "a hand cannot be thrown in"),
        (("moon",), rules.moon, "nobody shoots the moon"),
        (("nine",), rules.nine, "no nine is turned or exchanged"),
        (("called",), rules.ends_at_once, "nobody calls game"),
    ):
        for key in () if applies else keys:
            if key in said:
                raise Refused(f"Under these rules {lacks}.", key)


def _check_nothing_extra(hand: Hand, said: Mapping[str, Any]) -> None:
    scored = [key for key in KEYS if key not in ("passed", "dealer", "auction", "note")]
    for holds, what, barred in (
        (hand.passed, "that everyone passed", scored),
        (hand.thrown_in, "that was thrown in", ("cards", "no_tricks", "moon")),
        (hand.auction_so_far, "still being bid for", ("bidder", "bid", "auction")),
    ):
        for key in barred if holds else ():
            if key in said:
                raise Refused(f"A hand {what} cannot have “{key}”.", key)


def _check_bid(game: Game, hand: Hand) -> None:
    if hand.bid is not None and hand.bid != game.rules.stuck_bid:
        auction.check_bid(game.rules, hand.bid, "bid")
    auction.check_agrees(game, hand)


def _check_cards(game: Game, hand: Hand) -> None:
    rules, taken = game.rules, total(hand.cards)
    exact = all_in(hand.cards) and hand.called is None
    if taken > rules.card_points or (exact and taken != rules.card_points):
        known = [n for n in hand.cards if n is not None]
        said = f"{listed(known)} add up to {taken}, not" if known[1:] else f"{taken} are more than"
        raise Refused(f"Card points of {said} {rules.card_points}.", "cards")
    _check_steps(hand.cards, rules.card_step, "Card points go", "cards")
    swept = hand.moon == "made" and hand.bidder is not None and hand.cards
    if swept and taken != (entry(hand.cards, game.side_of(hand.bidder or 0)) or 0):
        raise Refused("The moon is every trick, so no other side has card points.", "moon")
    if len(hand.no_tricks) == len(game.sides):
        raise Refused("Somebody must have taken the tricks.", "no_tricks")
    for side in hand.no_tricks:
        if points := entry(hand.cards, side):
            message = f"{game.side_name(side)} cannot have {points} in cards without a trick."
            raise Refused(message, "no_tricks")


def _check_steps(numbers: Numbers, step: int, what: str, field: str) -> None:
    for n in numbers:
        if n and n % step:
            raise Refused(f"{what} in steps of {step}, so {n} is not possible.", field)


def _with_shares_added(game: Game, hand: Hand) -> Hand:
    _check_steps(hand.player_meld, game.rules.meld_step, "Meld goes", "player_meld")
    _check_steps(hand.meld, game.rules.meld_step, "Meld goes", "meld")
    for side in game.sides if hand.player_meld else ():
        shares = tuple(hand.player_meld[seat] for seat in game.seats_of(side))
        meld, added = entry(hand.meld, side), total(shares)
        if meld is None and all_in(shares):
            whole(added, "player_meld", "A side’s meld", 0, MOST_POINTS)
            hand = replace(hand, meld=with_entry(hand.meld, len(game.sides), side, added))
        elif meld is not None and (added > meld or (all_in(shares) and added != meld)):
            message = f"The shares of {game.side_name(side)} add up to {added}, not {meld}."
            raise Refused(message, "player_meld")
    return hand
