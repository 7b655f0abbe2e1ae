"""A change to a record as a value, which can be made, undone and redone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import zip_longest

from scorekeeper.pinochle.entry.facts import Fact
from scorekeeper.pinochle.entry.record import HandId, Record
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.refusal import Conflict
from scorekeeper.pinochle.validation.games import check_room
from scorekeeper.pinochle.validation.players import check_lineups


@dataclass(frozen=True)
class Answered:
    index: int  # of the hand
    fact: Fact
    answer: str


@dataclass(frozen=True)
class HandPut:
    number: int


@dataclass(frozen=True)
class HandRemoved:
    number: int


class Amended(StrEnum):
    """Something done to the game as a whole."""

    DETAILS = auto()
    NAMES = auto()
    SUBSTITUTES = auto()
    CARRIED_OVER = auto()
    STOPPED = auto()
    AWARDED = auto()
    TAKEN_UP = auto()
    PUT_ASIDE = auto()
    UPDATED = auto()  # from a copy that had gone further


@dataclass(frozen=True)
class Worded:
    """The first database format kept only the words that follow "Undo"."""

    words: str


Act = Answered | HandPut | HandRemoved | Amended | Worded  # what someone did to make a change


def is_play(act: Act) -> bool:
    """As against something done to the game as a whole."""
    return not isinstance(act, Amended)


@dataclass(frozen=True)
class HandChange:
    hand_id: HandId
    index: int
    old: Hand | None  # None: it is added
    new: Hand | None  # None: it is removed


@dataclass(frozen=True)
class Change:
    act: Act
    hands: tuple[HandChange, ...]  # made in this order
    details: tuple[Game, Game] | None  # the old and the new; their hands do not matter

    def reversed(self) -> "Change":
        hands = tuple(replace(each, old=each.new, new=each.old) for each in self.hands[::-1])
        return Change(self.act, hands, self.details and (self.details[1], self.details[0]))


def change_to(
    record: Record, act: Act, details: Game, hands: Mapping[HandId, Hand]
) -> Change | None:
    """What gives the record these details and hands. None if it has them already."""
    old, ids = record.hands, (*record.hand_ids, record.next_hand_id)
    if len(hands) > len(old):
        check_room(len(hands))
    # From the last up, so that removing one hand does not shift the next to be changed.
    changed = tuple(
        HandChange(hand_id, index, old.get(hand_id), hands.get(hand_id))
        for index, hand_id in reversed(list(enumerate(ids)))
        if old.get(hand_id) != hands.get(hand_id)
    )
    both = None if details == record.game else (record.game, details)
    return Change(act, changed, both) if changed or both else None


def catching_up(record: Record, further: Game) -> Change:
    """What makes the record's game into a copy of it that has gone further."""
    game, added = record.game, len(further.hands) - len(record.hand_ids)
    ids = (*record.hand_ids, *range(record.next_hand_id, record.next_hand_id + added))
    hands = tuple(
        HandChange(hand_id, index, old, new)
        for index, (hand_id, old, new) in enumerate(zip_longest(ids, game.hands, further.hands))
        if old != new
    )
    details = replace(further, rules=game.rules.with_goal(further.rules.goal), hands=game.hands)
    return Change(Amended.UPDATED, hands, None if details == game else (game, details))


def do(record: Record, change: Change) -> Record:
    done = replace(_applied(record, change), undo=record.version + 1, redo=())
    return done if isinstance(change.act, HandRemoved) else _awaiting_again(done, change)


def check_can_undo(record: Record, version: int) -> None:
    if version != record.undo:
        raise Conflict("The game has changed since then, so nothing was undone.")


def check_can_redo(record: Record, version: int) -> None:
    if record.redo[-1:] != (version,):
        raise Conflict("The game has changed since then, so nothing was redone.")


def undo(record: Record, version: int, change: Change, earlier: int | None) -> Record:
    """Reverses the change made at `version`. `earlier` is what Undo reaches after it."""
    backwards = change.reversed()
    undone = replace(_applied(record, backwards), undo=earlier, redo=(*record.redo, version))
    return _awaiting_again(replace(undone, undone_at=undone.version), backwards)


def redo(record: Record, version: int, change: Change) -> Record:
    return replace(_applied(record, change), undo=version, redo=record.redo[:-1])


def _awaiting_again(record: Record, change: Change) -> Record:
    """A hand that is begun and taken back is still the one that other phones are waiting on."""
    newest = record.next_hand_id - 1
    taken_back = any(each.new is None and each.hand_id == newest for each in change.hands)
    return replace(record, next_hand_id=newest) if taken_back else record


def _applied(record: Record, change: Change) -> Record:
    game, hands = record.game, list(record.hands.items())
    if change.details:
        game = change.details[1]
        check_lineups(game)  # two players may have been merged since
    for each in change.hands:
        end = each.index if each.old is None else each.index + 1
        hands[each.index : end] = [] if each.new is None else [(each.hand_id, each.new)]
    return replace(
        record,
        game=replace(game, hands=tuple(hand for _, hand in hands)),
        hand_ids=tuple(hand_id for hand_id, _ in hands),
        next_hand_id=max([record.next_hand_id, *(each.hand_id + 1 for each in change.hands)]),
        version=record.version + 1,
    )
