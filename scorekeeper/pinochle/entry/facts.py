"""One fact of a hand at a time: its name, its answer so far, and that answer in words."""

from typing import NamedTuple

from .. import auction
from ..card_points import filled
from ..cards import SUITS
from ..game import Game
from ..hand import all_in, entry
from ..refusal import Refused, shown
from ..scoring.sheet import Row
from ..validation.hands import check_keys_apply
from ..validation.values import added_up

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
    """The answer so far, spelled as a tap would give it; empty while there is none.

    Where an answer would wipe out some other fact, that fact stands in for it here, so that a
    phone which has not seen it is asked first.
    """
    hand, at = row.hand, fact.at
    value: object
    match fact.name:
        case "bidder":
            value = "pass" if hand.passed else hand.bidder
        case "bid":
            value = "pass" if hand.passed else "moon" if hand.moon else hand.bid
        case "call":
            said = auction.calls(game, hand, row.dealer)
            decided = "none" if hand.passed or hand.bidder is not None else None
            value = (said[at] or "pass") if at < len(said) else decided
        case "dealer":
            value = row.dealer
        case "meld":
            shares = [(entry(hand.player_meld, s), game.players[s]) for s in game.seats_of(at)]
            known = (f"{share} from {name}" for share, name in shares if share is not None)
            value = next(known, None) if entry(hand.meld, at) is None else hand.meld[at]
        case "more":  # pieces add up, whoever taps them, for as long as the hand is in play
            value = None if row.outcome == "open" else f"{entry(hand.meld, at) or 0} in all"
        case "share":
            value, meld = entry(hand.player_meld, at), entry(hand.meld, game.side_of(at))
            if value is None and meld is not None:
                value = f"{meld} together"
        case "cards":
            value = entry(filled(game.rules, hand), at)
        case "claim":
            played = "played on" if hand.cards else None
            value = played if hand.called is None else f"called by {game.side_name(hand.called)}"
        case "tricks":
            value = tricks_value(hand.no_tricks) if all_in(hand.cards) else None
        case "thrown_in":
            value = "yes" if hand.thrown_in else "none" if hand.cards else None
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
        return "pass" if name == "call" else "all pass"
    if name in ("bidder", "dealer") and number is not None and number in game.seats:
        return f"{name} {game.players[number]}"
    if name in ("nine", "called"):
        who = "nobody" if number is None or number not in game.sides else game.side_name(number)
        return f"nine for {who}" if name == "nine" else f"game called by {who}"
    return {
        "trump": SUITS.get(value, "trump"),
        "call": "a bid already won" if value == "none" else f"bid {value}",
        "share": f"meld {value}",
        "more": f"meld {value}" if number is None else f"meld +{value}",
        "claim": "calling game" if number is not None else f"game {value}",
        "tricks": "a trick taken" if value == "none" else "no trick",
        "thrown_in": "throwing in" if value == "yes" else "playing on",
        "adjust": f"adjustment {value}",
        "note": f"note {shown(value)}",
    }.get(name, f"{name} {value}")
