"""One fact of a hand at a time: what it is now, and the hand once it is answered."""

import re
from dataclasses import replace
from typing import NamedTuple

from . import auction
from .card_points import called_part_way, filled, trick_answers
from .cards import SUITS
from .check import check_in_turn, check_keys_apply, read_hand
from .game import Game
from .hand import Hand, all_in, entry, with_entry
from .reading import Refused, added_up, shown
from .score import call_short_by
from .sheet import Row

_PLAIN = (
    "dealer",
    "bidder",
    "bid",
    "trump",
    "nine",
    "thrown_in",
    "moon",
    "tricks",
    "called",
    "note",
)
_BY_SIDE = (
    "meld",
    "more",
    "cards",
    "claim",
    "adjust",
)  # more: a piece of meld; claim: calling game
_BY_SEAT = ("share", "call")  # call: a turn in the auction, counted from the dealer's left
WORDS = ("pass", "moon", "none")  # answers that stand where a number could


class Fact(NamedTuple):
    name: str
    at: int = 0

    def __str__(self) -> str:
        return self.name if self.name in _PLAIN else f"{self.name}.{self.at}"


def read_fact(game: Game, text: str) -> Fact:
    name, _, at = text.partition(".")
    places = game.sides if name in _BY_SIDE else game.seats if name in _BY_SEAT else ()
    if text not in _PLAIN and at not in map(str, places):
        raise Refused(f"{shown(text)} is not a fact of a hand.", "fact")
    check_keys_apply(game, [{"call": "auction", "claim": "called"}.get(name, name)])
    return Fact(name, int(at or 0))


def value_of(game: Game, row: Row, fact: Fact) -> str:
    """The answer so far, spelled as a tap would give it; empty while there is none."""
    hand, at = row.hand, fact.at
    value: object
    match fact.name:
        case "bidder":
            value = "pass" if hand.passed else hand.bidder
        case "bid":
            value = "moon" if hand.moon else hand.bid
        case "call":
            said = auction.calls(game, hand, row.dealer)
            decided = "none" if hand.passed or hand.bidder is not None else None
            value = (said[at] or "pass") if at < len(said) else decided
        case "meld" | "more":
            value = entry(hand.meld, at)
        case "share":
            value, meld = entry(hand.player_meld, at), entry(hand.meld, game.side_of(at))
            if value is None and meld is not None:
                value = f"{meld} together"
        case "cards":
            value = entry(filled(game.rules, hand), at)
        case "claim":
            value = None if hand.called is None else f"called by {game.side_name(hand.called)}"
        case "tricks":
            value = tricks_value(hand.no_tricks) if all_in(hand.cards) else None
        case "thrown_in":
            value = "yes" if hand.thrown_in else None
        case "moon":
            value = None if hand.moon == "announced" else hand.moon
        case "adjust":
            value = entry(hand.adjust, at) or None
        case _:
            value = getattr(hand, fact.name)
    return "" if value is None else str(value)


def tricks_value(no_tricks: tuple[int, ...]) -> str:
    return ",".join(map(str, no_tricks)) or "none"


def spelled(fact: Fact, typed: str) -> str:
    """One spelling for each answer, so that 20+50 and 70 agree."""
    if fact.name in ("trump", "thrown_in", "moon", "tricks", "note") or typed in WORDS:
        return typed
    return str(added_up(typed, fact.name))


def describe(game: Game, fact: Fact, value: str) -> str:
    """An answer in a few words, to follow "Undo"."""
    name, number = fact.name, int(value) if value.isdecimal() else None
    if not value:
        return "nothing"
    if value == "pass":
        return "all pass" if name == "bidder" else "pass"
    if name in ("bidder", "dealer") and number is not None and number in game.seats:
        return f"{name} {game.players[number]}"
    if name in ("nine", "called"):
        who = "nobody" if number is None or number not in game.sides else game.side_name(number)
        return f"nine for {who}" if name == "nine" else f"game called by {who}"
    return {
        "trump": SUITS.get(value, "trump"),
        "call": "a bid already won" if value == "none" else f"bid {value}",
        "share": f"meld {value}",
        "more": f"meld +{value}",
        "claim": "calling game" if number is not None else f"game {value}",
        "tricks": "a trick taken" if value == "none" else "no trick",
        "thrown_in": "throwing in" if value == "yes" else "playing on",
        "adjust": f"adjustment {value}",
        "note": f"note {shown(value)}",
    }.get(name, f"{name} {value}")


def answer(game: Game, row: Row, fact: Fact, value: str) -> Hand:
    """The row's hand with one fact answered, checked as a whole."""
    hand = read_hand(game, _changed(game, row, fact, value).as_json())
    totals = row.before.totals
    if fact.name not in ("claim", "called") and row.outcome != "void":
        hand = _without_short_call(game, hand, totals)
    # A side's points stay blank until it is known whether it took a trick, if that now matters.
    if fact.name != "tricks" and all_in(hand.cards) and not hand.no_tricks:
        answers = trick_answers(game, hand, totals)
        if answers and (fact.name == "cards" or not trick_answers(game, row.hand, totals)):
            blank = with_entry(hand.cards, len(game.sides), answers[-1][0], None)
            hand = replace(hand, cards=blank)
    check_in_turn(game, row, hand)
    return hand


def _without_short_call(game: Game, hand: Hand, totals: tuple[int, ...]) -> Hand:
    if not call_short_by(game, hand, totals):
        return hand
    return replace(hand, called=None, cards=() if called_part_way(game.rules, hand) else hand.cards)


def _changed(game: Game, row: Row, fact: Fact, value: str) -> Hand:
    hand, at, sides = row.hand, fact.at, len(game.sides)
    rebid = replace(hand, passed=False, auction=(), auction_so_far=())
    match fact.name, value:
        case "bidder", "pass":
            return auction.all_pass(game, rebid, row.dealer)
        case "bid", "moon":
            return replace(rebid, bid=None, moon="announced", thrown_in=False)
        case "moon", _:
            return replace(hand, moon=value)
        case "trump", _:
            return replace(hand, trump=value)
        case "note", _:
            return replace(hand, note=value)
        case "thrown_in", "yes":
            return replace(hand, thrown_in=True, cards=(), no_tricks=())
        case "thrown_in", "none":
            return replace(hand, thrown_in=False)
        case "tricks", _ if re.fullmatch(r"none|[0-2](,[0-2])?", value):
            no_tricks = tuple(map(int, re.findall(r"\d", value)))
            return replace(hand, cards=filled(game.rules, hand), no_tricks=no_tricks)
        case "nine", "none":
            return replace(hand, nine=None)
        case "called", "none":
            cards = () if called_part_way(game.rules, hand) else hand.cards
            return replace(hand, called=None, cards=cards)
        case "call", _:
            said = auction.calls(game, hand, row.dealer)
            if at > len(said):
                raise Refused("It is not that player’s turn to bid yet.", "auction")
            bid = None if value == "pass" else added_up(value, "bid")
            return auction.with_calls(game, hand, row.dealer, (*said[:at], bid, *said[at + 1 :]))

    number = added_up(value, fact.name)
    match fact.name:
        case "dealer":
            dealer = None if number == row.before.dealer else number
            return replace(hand, dealer=dealer, auction=(), auction_so_far=())
        case "bidder":
            stuck = hand.bid is not None and hand.bid < game.rules.min_bid
            return replace(rebid, bidder=number, bid=None if stuck else hand.bid)
        case "bid":
            return replace(rebid, bid=number, moon=None)
        case "nine":
            return replace(hand, nine=number)
        case "called":
            return replace(hand, called=number)
        case "meld" | "more":
            number += (entry(hand.meld, at) or 0) if fact.name == "more" else 0
            shares = tuple(
                None if game.side_of(s) == at else n for s, n in enumerate(hand.player_meld)
            )
            return replace(hand, meld=with_entry(hand.meld, sides, at, number), player_meld=shares)
        case "share":
            shares = with_entry(hand.player_meld, len(game.seats), at, number)
            meld = with_entry(hand.meld, sides, game.side_of(at), None)
            return replace(hand, meld=meld, player_meld=shares)
        case "cards":
            return _with_cards(game, row, at, number)
        case "claim":
            cards = with_entry((), sides, at, number or None)
            return replace(hand, called=at, cards=cards, no_tricks=())
        case "adjust":
            adjust = with_entry(hand.adjust, sides, at, number)
            return replace(hand, adjust=tuple(n or 0 for n in adjust))
    raise Refused(f"{shown(value)} does not answer that question.", fact.name)


def _with_cards(game: Game, row: Row, side: int, points: int) -> Hand:
    rules, hand = game.rules, row.hand
    if row.outcome == "open" and called_part_way(rules, hand):
        hand = replace(hand, called=None, cards=())  # a correction left the call short: play on
    recount = all_in(filled(rules, hand)) and not called_part_way(rules, hand)
    hand = replace(hand, no_tricks=(), called=None if recount else hand.called)
    hand = replace(
        hand, cards=with_entry(() if recount else hand.cards, len(game.sides), side, points)
    )
    if game.melds_in_play:
        hand = replace(hand, meld=tuple(entry(hand.meld, s) or 0 for s in game.sides))
    return replace(hand, cards=filled(rules, hand))
