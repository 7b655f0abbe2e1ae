"""The one validator of hands. Taps, routes and imports all pass through it."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import assert_never

from scorekeeper.pinochle import kinds, result
from scorekeeper.pinochle.auction import check_bid, check_bids_rise, find_highest_bid
from scorekeeper.pinochle.errors import InputError, join_words
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import VALUE_TYPES, Hand, HandKey, Moon, ValueType
from scorekeeper.pinochle.limits import MAX_POINTS, MAX_TOTAL
from scorekeeper.pinochle.seating import Lineup, Numbers, Seating
from scorekeeper.pinochle.validation import values

_Size = tuple[int | None, str]  # how many entries a list needs, and how a message explains that
_KEYS = {str(key): key for key in HandKey}
_ALL_PASS_KEYS = {HandKey.PASSED, HandKey.DEALER, HandKey.AUCTION, HandKey.NOTE}
_CONTRACT_KEYS = {HandKey.BIDDER, HandKey.BID, HandKey.STUCK, HandKey.AUCTION}
_SCORE_KEYS = {HandKey.SCORES, HandKey.DEALER, HandKey.TRUMP, HandKey.ADJUST, HandKey.NOTE}
_KEYS_WITH_SCORES = _SCORE_KEYS | _CONTRACT_KEYS
_PLAY_KEYS = {HandKey.CARDS, HandKey.BIDDER_CARDS, HandKey.NO_TRICKS, HandKey.MOON}
# For a key: how a message describes a hand that has it, and the keys that it rules out.
_BARRED = {
    HandKey.PASSED: ("that everyone passed", set(HandKey) - _ALL_PASS_KEYS),
    HandKey.SCORES: ("entered as scores only", set(HandKey) - _KEYS_WITH_SCORES),
    HandKey.THROWN_IN: ("that was thrown in", {*_PLAY_KEYS, HandKey.CONCEDED, HandKey.RENEGE}),
    HandKey.RENEGE: ("that ended in a renege", _PLAY_KEYS),
    HandKey.CONCEDED: ("that the defenders conceded", _PLAY_KEYS),
    HandKey.AUCTION_SO_FAR: ("that is still being bid", _CONTRACT_KEYS),
    HandKey.STUCK: ("in which the dealer was stuck", {HandKey.MOON}),
    HandKey.NO_NINE: ("in which nobody scored the nine", {HandKey.NINE}),
}


def parse_hand(game: Game, index: int, value: object) -> Hand:
    """Return a hand that is possible on its own, finished or not."""
    given = values.drop_nulls(values.parse_object(value, "hands", "A hand", _KEYS))
    parsed = {key: _parse_hand_value(game.seating, _KEYS[key], v) for key, v in given.items()}
    hand, lineup = Hand.from_valid_json(game.seating, parsed), game.get_lineup(index)
    _check_keys(game, [_KEYS[key] for key in hand.as_json()])
    if hand.stuck:
        if hand.bid not in (None, stuck_bid := game.rules.stuck_bid):
            raise InputError(f"A stuck dealer’s bid is {stuck_bid}, not {hand.bid}.", "stuck")
        hand = replace(hand, bid=stuck_bid)
    # Bare scores may come from a game that we do not know, whose bids went its own way.
    if hand.bid not in (None, game.rules.stuck_bid) and not hand.scores.has_any:
        check_bid(game.rules, hand.bid or 0, "bid")
    _check_auction(game, lineup, hand)
    _check_card_points(game, lineup, hand)
    kinds.get_kind(game).check_hand(hand)
    return _total_player_meld(game, lineup, hand)


def set_stuck_bidder(row: result.Row, hand: Hand) -> Hand:
    """Return the hand with its dealer as a stuck bidder, if it names none or a former dealer."""
    dealer = replace(row, hand=hand).dealer
    moved = row.hand.stuck and (hand.dealer is not None or dealer != row.dealer)
    former = (row.dealer, row.before.dealer) if moved else ()
    return replace(hand, bidder=dealer) if hand.stuck and hand.bidder in (None, *former) else hand


def _check_keys(game: Game, keys: Collection[HandKey]) -> None:
    for key in keys:
        if HandKey.SCORES not in keys or key not in (HandKey.BIDDER, HandKey.BID, HandKey.TRUMP):
            kinds.get_kind(game).check_key_applies(key)
    for first, (what, barred) in _BARRED.items():
        if first in keys and (extra := [key for key in keys if key in barred]):
            raise InputError(f"A hand {what} cannot have “{extra[0]}”.", extra[0])


def _check_auction(game: Game, lineup: Lineup, hand: Hand) -> None:
    """Raise if the auction is impossible whoever dealt."""
    rules, so_far = game.rules, hand.auction_so_far or ()
    if len(so_far) >= len(game.seats):
        message = "Once everyone has bid or passed, the bids belong in “auction”."
        raise InputError(message, "auction_so_far")
    check_bids_rise(rules, so_far, "auction_so_far")
    if not hand.auction:
        return
    check_bids_rise(rules, tuple(sorted(n for n in hand.auction if n is not None)), "auction")
    if top := find_highest_bid(hand.auction):
        winner = hand.auction.index(top)
        if (hand.bidder, hand.bid, hand.stuck) != (winner, top, False):
            message = f"{lineup.get_name(winner)} won the bid at {top}"
            raise InputError(f"{message}, so the bidder and bid must agree.", "auction")
    elif not hand.passed and (hand.bid is None or hand.bid != rules.stuck_bid):
        raise InputError("Everyone passed in the auction, but the hand says otherwise.", "auction")


def _check_card_points(game: Game, lineup: Lineup, hand: Hand) -> None:
    rules, taken = game.rules, hand.cards.total + (hand.bidder_cards or 0)
    field = HandKey.CARDS if hand.bidder_cards is None else HandKey.BIDDER_CARDS
    exact = hand.cards.is_complete and hand.called is None
    if taken > rules.card_points or (exact and taken != rules.card_points):
        known = [n for n in hand.cards if n is not None]
        message = f"A hand has only {rules.card_points} card points, so {taken} is too many."
        if known[1:]:
            message = (
                f"Card points of {join_words(known)} add up to {taken}, not {rules.card_points}."
            )
        raise InputError(message, field)
    _check_multiples([*hand.cards, hand.bidder_cards], rules.card_step, "Card points go", field)
    shooter = hand.bidder if hand.moon is Moon.MADE else None
    if shooter is not None and taken != (hand.cards[game.seating.get_side(shooter)] or 0):
        raise InputError(
            "Making the moon takes every trick, so nobody else has card points.", "moon"
        )
    if len(hand.no_tricks) == len(game.sides):
        raise InputError("Somebody must have taken the tricks.", "no_tricks")
    for side in hand.no_tricks:
        if points := hand.cards[side]:
            name = lineup.format_side_name(side)
            raise InputError(
                f"{name} cannot have {points} card points without taking a trick.", "no_tricks"
            )


def _check_multiples(numbers: Iterable[int | None], step: int, what: str, field: str) -> None:
    for n in numbers:
        if n and n % step:
            raise InputError(f"{what} in steps of {step}, so {n} is not possible.", field)


def _total_player_meld(game: Game, lineup: Lineup, hand: Hand) -> Hand:
    _check_multiples(hand.player_meld, game.rules.meld_step, "Meld goes", "player_meld")
    _check_multiples(hand.meld, game.rules.meld_step, "Meld goes", "meld")
    _check_multiples([hand.bidder_meld], game.rules.meld_step, "Meld goes", "bidder_meld")
    for side in game.sides if hand.player_meld.has_any else ():
        shares = Numbers(hand.player_meld[seat] for seat in game.seating.list_side_seats(side))
        meld, added = hand.meld[side], shares.total
        if meld is None and shares.is_complete:
            values.parse_integer(added, "player_meld", "A team’s meld", 0, MAX_POINTS)
            hand = replace(hand, meld=hand.meld.replace_at(side, added))
        elif meld is not None and (added > meld or (shares.is_complete and added != meld)):
            name = lineup.format_side_name(side)
            raise InputError(
                f"The melds entered for {name} add up to {added}, not {meld}.", "player_meld"
            )
    return hand


def _parse_hand_value(seating: Seating, key: HandKey, value: object) -> object:
    last_side = seating.sides[-1]
    by_side, by_seat = (seating.side_count, "one per side"), (seating.players, "one per seat")

    def parse_numbers(what: str, size: _Size, low: int = 0, high: int = MAX_POINTS) -> Numbers:
        items = values.parse_list(value, key, *size)
        parsed = (n if n is None else values.parse_integer(n, key, what, low, high) for n in items)
        return Numbers(parsed)

    match key:
        case HandKey.DEALER | HandKey.BIDDER:
            return values.parse_integer(value, key, f"The {key}’s seat", 0, seating.seats[-1])
        case HandKey.TRUMP:
            return values.parse_suit(value)
        case HandKey.MELD | HandKey.PLAYER_MELD:
            return parse_numbers("Meld", by_side if key is HandKey.MELD else by_seat)
        case HandKey.CARDS:
            return parse_numbers("Card points", by_side)
        case HandKey.SCORES:
            return parse_numbers("A score", by_side, -MAX_TOTAL, MAX_TOTAL)
        case HandKey.ADJUST:
            points = parse_numbers("An adjustment", by_side, -MAX_POINTS)
            return [n or 0 for n in points] if any(points) else [None] * len(points)
        case HandKey.AUCTION:
            return parse_numbers("A bid", by_seat)
        case HandKey.AUCTION_SO_FAR:
            return parse_numbers("A bid", size=(None, "")) or None
        case HandKey.NO_TRICKS:
            items = values.parse_list(value, key)
            named = [values.parse_integer(n, key, "A side", 0, last_side) for n in items]
            if len(set(named)) < len(named):
                raise InputError("“no_tricks” names a side twice.", key)
            return sorted(named)
        case HandKey.MOON:
            return values.parse_choice(value, key, "The moon", Moon)
        case HandKey.PASSED:
            return values.parse_boolean(value, key)
        case HandKey.NOTE:
            return values.parse_note(value)
    return _parse_typed_value(seating, key, value)


def _parse_typed_value(seating: Seating, key: HandKey, value: object) -> object:
    name = key.replace("_", " ")
    match value_type := VALUE_TYPES[key]:
        case ValueType.SEAT:
            return values.parse_integer(value, key, f"The {name}’s seat", 0, seating.seats[-1])
        case ValueType.SIDE:
            return values.parse_integer(value, key, f"The side in “{key}”", 0, seating.sides[-1])
        case ValueType.POINTS:
            return values.parse_integer(value, key, f"The {name}", 0, MAX_POINTS)
        case ValueType.FLAG:
            return values.parse_boolean(value, key)
    assert_never(value_type)
