"""A game as it is being kept, and the changes that can be made to it, undone and redone."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import zip_longest

from scorekeeper.pinochle.entry.facts import Fact
from scorekeeper.pinochle.errors import ConflictError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.sheet import Sheet, score_game
from scorekeeper.pinochle.validation.games import check_hand_limit
from scorekeeper.pinochle.validation.players import check_lineups

HandId = int  # permanent, unlike a hand's place on the sheet


@dataclass(frozen=True)
class GameRecord:
    game: Game
    hand_ids: tuple[HandId, ...]
    next_hand_id: HandId  # the hand after the last already has one, so all phones agree on it
    version: int = 1
    undo: int | None = None  # the version whose change Undo would reverse
    redo: tuple[int, ...] = ()  # the versions undone since the last change
    undone_at: int = 0  # the version that the latest Undo made

    @staticmethod
    def from_game(game: Game) -> "GameRecord":
        following = len(game.hands) + 1
        return GameRecord(game, hand_ids=tuple(range(1, following)), next_hand_id=following)

    @cached_property
    def sheet(self) -> Sheet:
        return score_game(self.game)

    @property
    def hands(self) -> dict[HandId, Hand]:
        return dict(zip(self.hand_ids, self.game.hands, strict=True))

    def get_hand_id(self, row: Row) -> HandId:
        return (*self.hand_ids, self.next_hand_id)[row.index]

    def find_row(self, hand_id: HandId | None) -> Row | None:
        ids = (*self.hand_ids, self.next_hand_id)
        return self.sheet.get_row(ids.index(hand_id)) if hand_id in ids else None

    def is_recorded(self, row: Row) -> bool:
        return row.index < len(self.hand_ids)

    def is_current(self, row: Row) -> bool:
        return self.sheet.current is not None and self.sheet.current.index == row.index


def hash_hand(hand: Hand) -> str:
    """Differs once anything in the hand does."""
    return str(zlib.crc32(ascii(hand.as_json()).encode()))


@dataclass(frozen=True)
class Answer:
    index: int  # of the hand
    fact: Fact
    answer: str


@dataclass(frozen=True)
class HandPut:
    number: int


@dataclass(frozen=True)
class HandRemoval:
    number: int


class Amendment(StrEnum):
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
class LabeledAction:
    """The first database format kept only the words that follow "Undo"."""

    words: str


Action = (
    Answer | HandPut | HandRemoval | Amendment | LabeledAction
)  # what someone did to make a change


def is_hand_action(act: Action) -> bool:
    """As against something done to the game as a whole."""
    return not isinstance(act, Amendment)


@dataclass(frozen=True)
class HandChange:
    hand_id: HandId
    index: int
    old: Hand | None  # None: it is added
    new: Hand | None  # None: it is removed


@dataclass(frozen=True)
class Change:
    act: Action
    hands: tuple[HandChange, ...]  # made in this order
    details: tuple[Game, Game] | None  # the old and the new; their hands do not matter

    def invert(self) -> "Change":
        hands = tuple(replace(each, old=each.new, new=each.old) for each in self.hands[::-1])
        return Change(self.act, hands, self.details and (self.details[1], self.details[0]))


def compute_change(
    record: GameRecord, act: Action, details: Game, hands: Mapping[HandId, Hand]
) -> Change | None:
    """What gives the record these details and hands. None if it has them already."""
    old, ids = record.hands, (*record.hand_ids, record.next_hand_id)
    if len(hands) > len(old):
        check_hand_limit(len(hands))
    # From the last up, so that removing one hand does not shift the next to be changed.
    changed = tuple(
        HandChange(hand_id, index, old.get(hand_id), hands.get(hand_id))
        for index, hand_id in reversed(list(enumerate(ids)))
        if old.get(hand_id) != hands.get(hand_id)
    )
    both = None if details == record.game else (record.game, details)
    return Change(act, changed, both) if changed or both else None


def compute_update(record: GameRecord, further: Game) -> Change:
    """What makes the record's game into a copy of it that has gone further."""
    game, added = record.game, len(further.hands) - len(record.hand_ids)
    ids = (*record.hand_ids, *range(record.next_hand_id, record.next_hand_id + added))
    hands = tuple(
        HandChange(hand_id, index, old, new)
        for index, (hand_id, old, new) in enumerate(zip_longest(ids, game.hands, further.hands))
        if old != new
    )
    details = replace(further, rules=game.rules.change_goal(further.rules.goal), hands=game.hands)
    return Change(Amendment.UPDATED, hands, None if details == game else (game, details))


def do_change(record: GameRecord, change: Change) -> GameRecord:
    done = replace(_apply_change(record, change), undo=record.version + 1, redo=())
    return done if isinstance(change.act, HandRemoval) else _reuse_undone_hand_id(done, change)


def check_can_undo(record: GameRecord, version: int) -> None:
    if version != record.undo:
        raise ConflictError("The game has changed since then, so nothing was undone.")


def check_can_redo(record: GameRecord, version: int) -> None:
    if record.redo[-1:] != (version,):
        raise ConflictError("The game has changed since then, so nothing was redone.")


def undo_change(
    record: GameRecord, version: int, change: Change, earlier: int | None
) -> GameRecord:
    """Reverses the change made at `version`. `earlier` is what Undo reaches after it."""
    backwards = change.invert()
    undone = replace(_apply_change(record, backwards), undo=earlier, redo=(*record.redo, version))
    return _reuse_undone_hand_id(replace(undone, undone_at=undone.version), backwards)


def redo_change(record: GameRecord, version: int, change: Change) -> GameRecord:
    return replace(_apply_change(record, change), undo=version, redo=record.redo[:-1])


def _reuse_undone_hand_id(record: GameRecord, change: Change) -> GameRecord:
    """A hand that is begun and taken back is still the one that other phones are waiting on."""
    newest = record.next_hand_id - 1
    taken_back = any(each.new is None and each.hand_id == newest for each in change.hands)
    return replace(record, next_hand_id=newest) if taken_back else record


def _apply_change(record: GameRecord, change: Change) -> GameRecord:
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
