"""Where two copies of a game differ, and how much two games are alike."""

from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import HandKey
from scorekeeper.pinochle.seating import normalize_name


class HandDifference(NamedTuple):
    position: int  # from 0
    keys: list[HandKey]  # none if only one copy has the hand


def list_hand_differences(one: Game, other: Game) -> list[HandDifference]:
    found = []
    for position, (ours, theirs) in enumerate(zip_longest(one.hands, other.hands)):
        if ours is None or theirs is None:
            found.append(HandDifference(position, []))
        elif (left := ours.as_json()) != (right := theirs.as_json()):
            keys = [key for key in HandKey if left.get(key) != right.get(key)]
            found.append(HandDifference(position, keys))
    return found


def has_same_players(one: Game, other: Game) -> bool:
    ours, theirs = (game.rename_players(normalize_name) for game in (one, other))
    return (ours.players, ours.substitutes) == (theirs.players, theirs.substitutes)


def list_figures(game: Game) -> list[str]:
    """Return the parts of a game's score: its hands, or for a short one, each thing entered."""
    if len(game.hands) > 1:
        return [str(hand.as_json()) for hand in game.hands]
    entered = [str(item) for hand in game.hands for item in hand.as_json().items()]
    return [*entered, *map(str, game.start or ())]


def measure_likeness(one: Game, other: Game) -> float | None:
    """Return the share of their figures that two games have in common, if one may mend the other.

    That is when they differ in only one of their date, rules, players and figures.
    """
    names = {*map(normalize_name, one.players)} & {*map(normalize_name, other.players)}
    if 2 * len(names) < len(one.players):
        return None
    ours, theirs = list_figures(one), list_figures(other)
    same = [
        one.date == other.date,
        one.rules.is_given_like(other.rules),
        has_same_players(one, other),
    ]
    if [*same, ours == theirs].count(False) > 1:
        return None
    return (Counter(ours) & Counter(theirs)).total() / max(len(ours), len(theirs), 1)
