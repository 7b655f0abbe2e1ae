"""The one place where a kept game changes: locked, journalled and summarised together."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from ..pinochle.hand import Hand
from ..pinochle.refusal import Conflict
from ..pinochle.validation.games import check_room, read_players
from . import queries
from .database import Scorebook
from .kept import Kept, derived, dump, dump_players, load_players
from .players import Roster
from .tables import game, journal

Change = Mapping[str, Any]  # old and new: a hand's facts (with its id and place), or columns

_UPDATE = game.update().where(game.c.pk == sa.bindparam("this"))
_INSERT = journal.insert()
_OF_GAME = journal.c.game_pk == sa.bindparam("pk")
_ENTRY = journal.select().where(_OF_GAME, journal.c.version == sa.bindparam("version"))
_TAPPED = sa.select(journal.c.version).where(_OF_GAME, journal.c.tap == sa.bindparam("tap"))


class Edit:
    def __init__(
        self, connection: sa.Connection, book: Scorebook, kept: Kept, tap: str | None = None
    ) -> None:
        self.book = book
        self.connection, self.kept, self.tap = connection, kept, tap

    @property
    def repeated(self) -> bool:
        """Whether this very tap has been applied before."""
        values = {"pk": self.kept.row["pk"], "tap": self.tap}
        return self.tap is not None and self.connection.scalar(_TAPPED, values) is not None

    def set_hand(self, label: str, index: int, hand: Hand | None) -> None:
        """Records or replaces the hand at `index`; None removes it."""
        hands = self.kept.game.hands
        old = hands[index].as_json() if index < len(hands) else None
        new = None if hand is None else hand.as_json()
        if old is None:
            check_room(len(hands) + 1)
        if old != new:
            self._do(label, {"hand": self.kept.hand_id(index), "at": index, "old": old, "new": new})

    def set_columns(self, label: str, *, undoable: bool = True, **columns: Any) -> None:
        new = {key: value for key, value in columns.items() if self.kept.row[key] != value}
        change = {"old": {key: self.kept.row[key] for key in new}, "new": new}
        if new and undoable:
            self._do(label, change)
        elif new:
            self._write(label, change, {})

    def undo(self, version: int) -> None:
        if version != self.kept.row["undo"]:
            raise Conflict("The game has changed since then, so nothing was undone.")
        entry, redo = self._entry(version), json.loads(self.kept.row["redo"])
        change = json.loads(entry.change)
        stacks = {"undo": entry.parent, "redo": dump([*redo, version])}
        if change["old"] is None and change["hand"] + 1 == self.kept.row["next_hand"]:
            stacks["next_hand"] = change["hand"]  # still the hand that other phones are waiting on
        backwards = {**change, "old": change["new"], "new": change["old"]}
        self._write(f"undo {entry.label}", backwards, stacks)

    def redo(self, version: int) -> None:
        redo = json.loads(self.kept.row["redo"])
        if redo[-1:] != [version]:
            raise Conflict("The game has changed since then, so nothing was redone.")
        entry = self._entry(version)
        stacks = {"undo": version, "redo": dump(redo[:-1])}
        self._write(f"redo {entry.label}", json.loads(entry.change), stacks)

    def _entry(self, version: int) -> sa.Row[Any]:
        return self.connection.execute(
            _ENTRY, {"pk": self.kept.row["pk"], "version": version}
        ).one()

    def _do(self, label: str, change: Change) -> None:
        self._write(label, change, {"undo": self.kept.version + 1, "redo": "[]"})

    def _write(self, label: str, change: Change, stacks: Mapping[str, Any]) -> None:
        before = self.kept
        columns = self._with_hand(change) if "hand" in change else dict(change["new"])
        if "players" in columns:
            roster = Roster(self.connection, self.book)
            names = roster.seat(self._reseated(change), before.game.date)
            columns["players"] = dump_players(names)
        columns.update(stacks, version=before.version + 1)
        self.kept = after = Kept.of({**before.row, **columns})
        columns.update(derived(after.game, after.sheet, after.deleted))
        self.connection.execute(_UPDATE, {"this": before.row["pk"], **columns})
        entry = {
            "game_pk": before.row["pk"],
            "version": after.version,
            "tap": self.tap,
            "at": time.time(),
            "label": label,
            "change": dump(change),
            "parent": before.row["undo"],
        }
        self.connection.execute(_INSERT, entry)

    def _reseated(self, change: Change) -> tuple[str, ...]:
        """Only the seats that the change moved, since other players may have been renamed since."""
        old, new = (load_players(change[state]["players"]) for state in ("old", "new"))
        seats = zip(self.kept.game.players, old, new, strict=True)
        return read_players(
            self.kept.game.rules, [now if was == to else to for now, was, to in seats]
        )

    def _with_hand(self, change: Change) -> dict[str, Any]:
        hands, at = json.loads(self.kept.row["hands"]), change["at"]
        new = [] if change["new"] is None else [[change["hand"], change["new"]]]
        hands[at : at + (change["old"] is not None)] = new
        next_hand = max(self.kept.row["next_hand"], change["hand"] + 1)
        return {"hands": dump(hands), "next_hand": next_hand}


@contextmanager
def editing(
    book: Scorebook, game_id: str, tap: str | None = None, deleted: bool = False
) -> Iterator[Edit]:
    """Everything done through the edit is on disk when the block ends, or nothing is."""
    with book.writing() as connection:
        before = queries.load(connection, book, game_id, deleted)
        yield (edit := Edit(connection, book, before, tap))
        if left := set(before.game.players) - set(edit.kept.game.players):
            Roster(connection, book).forget_if_unseated(left)
