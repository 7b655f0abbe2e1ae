"""A game as it is being kept, and the changes that can be made to it, undone and redone."""

import zlib
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import zip_longest

from scorekeeper.pinochle import errors, result
from scorekeeper.pinochle.entry.facts import Fact
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.sheet import Sheet, score_game
from scorekeeper.pinochle.validation import games, players

HandId = int  # permanent, unlike a hand's place on the sheet
Hands = dict[HandId, Hand]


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
    def hands(self) -> Hands:
        return dict(zip(self.hand_ids, self.game.hands, strict=True))

    def get_hand_id(self, row: result.Row) -> HandId:
        return (*self.hand_ids, self.next_hand_id)[row.index]

    def find_row(self, hand_id: HandId | None) -> result.Row | None:
        ids = (*self.hand_ids, self.next_hand_id)
        return self.sheet.get_row(ids.index(hand_id)) if hand_id in ids else None

    def is_recorded(self, row: result.Row) -> bool:
        return row.index < len(self.hand_ids)

    def is_current(self, row: result.Row) -> bool:
        return self.sheet.current is not None and self.sheet.current.index == row.index


def hash_hand(hand: Hand) -> str:
    """Return a checksum that changes when anything in the hand does."""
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


@dataclass(frozen=True)
class HandInsertion:
    number: int


class Amendment(StrEnum):
    """Something done to the game as a whole."""

    DETAILS = auto()
    RULES = auto()
    NAMES = auto()
    SUBSTITUTES = auto()
    CARRIED_OVER = auto()
    STOPPED = auto()
    AWARDED = auto()
    TAKEN_UP = auto()
    PUT_ASIDE = auto()
    UPDATED = auto()  # from a newer copy
    REPLACED = auto()  # by a copy that differs


@dataclass(frozen=True)
class LabeledAction:
    """An action known only by the words after "Undo", as the first database format kept it."""

    words: str


# What caused a change.
Action = Answer | HandPut | HandRemoval | HandInsertion | Amendment | LabeledAction


def is_hand_action(act: Action) -> bool:
    """Return whether an action concerns one hand rather than the whole game."""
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


def compute_change(record: GameRecord, act: Action, details: Game, hands: Hands) -> Change | None:
    """Return the change that gives the record these details and hands, or None if it has them."""
    old, ids = record.hands, (*record.hand_ids, record.next_hand_id)
    if len(hands) > len(old):
        games.check_hand_limit(len(hands))
    # From the last up, so that removing one hand does not shift the next to be changed.
    differing = [(n, key) for n, key in enumerate(ids) if old.get(key) != hands.get(key)]
    changed = tuple(HandChange(key, n, old.get(key), hands.get(key)) for n, key in differing[::-1])
    both = None if details == record.game else (record.game, details)
    return Change(act, changed, both) if changed or both else None


def compute_update(record: GameRecord, copy: Game, act: Amendment) -> Change:
    """Return the change that turns the record's game into a copy of it with the same seating."""
    game, added = record.game, len(copy.hands) - len(record.hand_ids)
    ids = (*record.hand_ids, *range(record.next_hand_id, record.next_hand_id + added))
    rows = enumerate(zip_longest(ids, game.hands, copy.hands))
    hands = [HandChange(key, n, old, new) for n, (key, old, new) in rows if old != new]
    if added < 0:
        hands.reverse()  # so that removing one does not shift the next
    rules = copy.rules
    if rules.is_given_like(game.rules):
        rules = game.rules.change_goal(rules.goal)  # which keeps the name that they have here
    details = replace(copy, rules=rules, hands=game.hands, id=game.id)
    return Change(act, tuple(hands), None if details == game else (game, details))


def start_over(record: GameRecord, game: Game) -> GameRecord:
    """Return a record of another game, whose hands no tap on its way and no Undo can reach."""
    first = record.next_hand_id + 1
    ids = tuple(range(first, first + len(game.hands)))
    return GameRecord(game, ids, next_hand_id=first + len(ids), version=record.version + 1)


def do_change(record: GameRecord, change: Change) -> GameRecord:
    done = replace(_apply_change(record, change), undo=record.version + 1, redo=())
    return done if isinstance(change.act, HandRemoval) else _reuse_undone_hand_id(done, change)


def check_can_undo(record: GameRecord, version: int) -> None:
    if version != record.undo:
        raise errors.ConflictError("The game has changed since then, so nothing was undone.")


def check_can_redo(record: GameRecord, version: int) -> None:
    if record.redo[-1:] != (version,):
        raise errors.ConflictError("The game has changed since then, so nothing was redone.")


def undo_change(record: GameRecord, version: int, change: Change, undo: int | None) -> GameRecord:
    """Reverse the change made at `version`. `undo` is the version that Undo reaches next."""
    hands = tuple(replace(edit, old=edit.new, new=edit.old) for edit in change.hands[::-1])
    reverse = Change(change.act, hands, change.details and change.details[::-1])
    undone = replace(_apply_change(record, reverse), undo=undo, redo=(*record.redo, version))
    return _reuse_undone_hand_id(replace(undone, undone_at=undone.version), reverse)


def redo_change(record: GameRecord, version: int, change: Change) -> GameRecord:
    return replace(_apply_change(record, change), undo=version, redo=record.redo[:-1])


def _reuse_undone_hand_id(record: GameRecord, change: Change) -> GameRecord:
    """Free the id of a hand begun and taken back, since other phones are still waiting on it."""
    newest = record.next_hand_id - 1
    removed = (edit for edit in change.hands if edit.new is None and edit.hand_id == newest)
    taken_back = any(edit.index >= len(record.hand_ids) for edit in removed)  # not an inserted one
    return replace(record, next_hand_id=newest) if taken_back else record


def _apply_change(record: GameRecord, change: Change) -> GameRecord:
    game, hands = record.game, list(record.hands.items())
    if change.details:
        game = change.details[1]
        players.check_lineups(game)  # two players may have been merged since
    for edit in change.hands:
        end = edit.index if edit.old is None else edit.index + 1
        hands[edit.index : end] = [] if edit.new is None else [(edit.hand_id, edit.new)]
    return replace(
        record,
        game=replace(game, hands=tuple(hand for _, hand in hands)),
        hand_ids=tuple(hand_id for hand_id, _ in hands),
        next_hand_id=max([record.next_hand_id, *(edit.hand_id + 1 for edit in change.hands)]),
        version=record.version + 1,
    )
