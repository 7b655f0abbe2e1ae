"""The one validator of hands. Taps, routes and imports all pass through it."""

from collections.abc import Collection
from dataclasses import replace
from typing import assert_never

from scorekeeper.pinochle.auction import check_bid, check_bids_rise, find_highest_bid
from scorekeeper.pinochle.errors import InputError, join_words
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey, Moon
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.limits import MAX_POINTS, MAX_TOTAL
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Lineup, Numbers, Seating
from scorekeeper.pinochle.validation.values import (
    parse_boolean,
    parse_choice,
    parse_integer,
    parse_list,
    parse_note,
    parse_object,
    parse_suit,
)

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


def parse_hand(game: Game, index: int, value: object) -> Hand:
    """A hand that is possible on its own, finished or not."""
    given = parse_object(value, "hands", "A hand", _KEYS)
    values = {
        k: _parse_hand_value(game.seating, _KEYS[k], v) for k, v in given.items() if v is not None
    }
    hand, lineup = Hand.from_valid_json(game.seating, values), game.get_lineup(index)
    _check_keys(game, [_KEYS[key] for key in hand.as_json()])
    hand = _fill_stuck_bid(game, hand)
    # Bare scores may come from a game that we do not know, whose bids went its own way.
    if hand.bid not in (None, game.rules.stuck_bid) and not hand.scores.has_any:
        check_bid(game.rules, hand.bid or 0, "bid")
    _check_auction(game, lineup, hand)
    _check_card_points(game, lineup, hand)
    return _total_player_meld(game, lineup, hand)


def set_stuck_bidder(row: Row, hand: Hand) -> Hand:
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
            raise InputError(f"A hand {what} cannot have “{extra[0]}”.", extra[0])


def _fill_stuck_bid(game: Game, hand: Hand) -> Hand:
    if not hand.stuck:
        return hand
    if hand.bid not in (None, stuck_bid := game.rules.stuck_bid):
        raise InputError(f"A stuck dealer has {stuck_bid}, not {hand.bid}.", "stuck")
    return replace(hand, bid=stuck_bid)


def _check_auction(game: Game, lineup: Lineup, hand: Hand) -> None:
    """What can be checked of an auction without knowing who dealt."""
    rules, so_far = game.rules, hand.auction_so_far or ()
    if len(so_far) >= len(game.seats):
        raise InputError(
            "Once everyone has spoken, the bids belong in “auction”.", "auction_so_far"
        )
    check_bids_rise(rules, so_far, "auction_so_far")
    if not hand.auction:
        return
    check_bids_rise(rules, tuple(sorted(n for n in hand.auction if n is not None)), "auction")
    if top := find_highest_bid(hand.auction):
        winner = hand.auction.index(top)
        if (hand.bidder, hand.bid, hand.stuck) != (winner, top, False):
            message = (
                f"{lineup.get_name(winner)} won the auction at {top}; bidder and bid must agree."
            )
            raise InputError(message, "auction")
    elif not hand.passed and (hand.bid is None or hand.bid != rules.stuck_bid):
        raise InputError("Everyone passed in the auction, but the hand says otherwise.", "auction")


def _check_card_points(game: Game, lineup: Lineup, hand: Hand) -> None:
    rules, taken = game.rules, hand.cards.total
    exact = hand.cards.is_complete and hand.called is None
    if taken > rules.card_points or (exact and taken != rules.card_points):
        known = [n for n in hand.cards if n is not None]
        said = (
            f"{join_words(known)} add up to {taken}, not" if known[1:] else f"{taken} are more than"
        )
        raise InputError(f"Card points of {said} {rules.card_points}.", "cards")
    _check_multiples(hand.cards, rules.card_step, "Card points go", "cards")
    shooter = hand.bidder if hand.moon is Moon.MADE else None
    if shooter is not None and taken != (hand.cards[game.seating.get_side(shooter)] or 0):
        raise InputError("The moon is every trick, so no other side has card points.", "moon")
    if len(hand.no_tricks) == len(game.sides):
        raise InputError("Somebody must have taken the tricks.", "no_tricks")
    for side in hand.no_tricks:
        if points := hand.cards[side]:
            message = (
                f"{lineup.format_side_name(side)} cannot have {points} in cards without a trick."
            )
            raise InputError(message, "no_tricks")


def _check_multiples(numbers: Numbers, step: int, what: str, field: str) -> None:
    for n in numbers:
        if n and n % step:
            raise InputError(f"{what} in steps of {step}, so {n} is not possible.", field)


def _total_player_meld(game: Game, lineup: Lineup, hand: Hand) -> Hand:
    _check_multiples(hand.player_meld, game.rules.meld_step, "Meld goes", "player_meld")
    _check_multiples(hand.meld, game.rules.meld_step, "Meld goes", "meld")
    for side in game.sides if hand.player_meld.has_any else ():
        shares = Numbers(hand.player_meld[seat] for seat in game.seating.list_seats(side))
        meld, added = hand.meld[side], shares.total
        if meld is None and shares.is_complete:
            parse_integer(added, "player_meld", "A side’s meld", 0, MAX_POINTS)
            hand = replace(hand, meld=hand.meld.replace_at(side, added))
        elif meld is not None and (added > meld or (shares.is_complete and added != meld)):
            message = (
                f"The shares of {lineup.format_side_name(side)} add up to {added}, not {meld}."
            )
            raise InputError(message, "player_meld")
    return hand


def _parse_hand_value(seating: Seating, key: HandKey, value: object) -> object:
    last_side = seating.sides[-1]

    def by_side(what: str, low: int = 0, high: int = MAX_POINTS) -> list[int | None]:
        return _parse_optional_numbers(
            parse_list(value, key, len(seating.sides), "one per side"), key, what, low, high
        )

    def by_seat(what: str) -> list[int | None]:
        return _parse_optional_numbers(
            parse_list(value, key, seating.players, "one per seat"), key, what
        )

    match key:
        case HandKey.DEALER | HandKey.BIDDER:
            return parse_integer(value, key, f"The {key}’s seat", 0, seating.seats[-1])
        case HandKey.BID:
            return parse_integer(value, key, "The bid", 0, MAX_POINTS)
        case HandKey.TRUMP:
            return parse_suit(value)
        case HandKey.MELD:
            return by_side("Meld")
        case HandKey.CARDS:
            return by_side("Card points")
        case HandKey.PLAYER_MELD:
            return by_seat("Meld")
        case HandKey.SCORES:
            return by_side("A score", -MAX_TOTAL, MAX_TOTAL)
        case HandKey.ADJUST:
            points = by_side("An adjustment", -MAX_POINTS)
            return [n or 0 for n in points] if any(points) else [None] * len(points)
        case HandKey.AUCTION:
            return by_seat("A bid")
        case HandKey.AUCTION_SO_FAR:
            return _parse_optional_numbers(parse_list(value, key), key, "A bid") or None
        case HandKey.NINE | HandKey.CALLED:
            return parse_integer(value, key, f"The side in “{key}”", 0, last_side)
        case HandKey.NO_TRICKS:
            named = [parse_integer(n, key, "A side", 0, last_side) for n in parse_list(value, key)]
            if len(set(named)) < len(named):
                raise InputError("“no_tricks” names a side twice.", key)
            return sorted(named)
        case HandKey.MOON:
            return parse_choice(value, key, "The moon", Moon)
        case HandKey.PASSED | HandKey.STUCK | HandKey.THROWN_IN | HandKey.NO_NINE:
            return parse_boolean(value, key)
        case HandKey.NOTE:
            return parse_note(value)
    assert_never(key)


def _parse_optional_numbers(
    values: list[object], key: HandKey, what: str, low: int = 0, high: int = MAX_POINTS
) -> list[int | None]:
    return [None if n is None else parse_integer(n, key, what, low, high) for n in values]
