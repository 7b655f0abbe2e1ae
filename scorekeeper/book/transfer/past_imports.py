"""The record of each import: what Undo needs, and what the next file of typed games does.

Its parts are stored as JSON under their fields' names, so renaming one needs a migration.
"""

import json
from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import games
from scorekeeper.book.database import Scorebook
from scorekeeper.book.serialization import JsonObject, decode_json, dump_json
from scorekeeper.book.tables import past_import
from scorekeeper.book.transfer.report import PastImport
from scorekeeper.pinochle.errors import NotFoundError
from scorekeeper.pinochle.validation.games import is_valid_id

ALREADY_UNDONE = "That import has already been undone."
_LISTED = sa.select(*past_import.c["id", "date", "file_name", "counts"])


@dataclass(frozen=True)
class ChangedGame:
    """A game as it was before an import changed it."""

    game: JsonObject  # with its players' ids in place of their names, which may change
    hand_ids: Sequence[int]
    undo: int | None
    played: tuple[str | None, bool]  # its evening
    deleted: bool
    version: int
    after: JsonObject
    version_after: int
    copy_id: str | None  # of the deleted game that it was kept as

    @property
    def game_id(self) -> str:
        return str(self.game["id"])


@dataclass(frozen=True)
class RemovedGame:
    id: str
    new_id: str | None  # under Deleted games; None for a night's table that had not begun
    night: str | None
    was_deleted: bool


@dataclass(frozen=True)
class ChangedNight:
    """A night that an import added or changed, or at which it changed a table."""

    before: JsonObject | None  # None if it was added; like the next, it has players' ids
    after: JsonObject
    undone_rounds: Sequence[str]
    edits: Sequence[str]
    is_date_fixed: bool


@dataclass
class ImportChanges:
    added: list[str] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)  # the file's copies that lost
    changed: list[ChangedGame] = field(default_factory=list)
    removed: list[RemovedGame] = field(default_factory=list)
    nights: list[ChangedNight] = field(default_factory=list)
    rules: list[tuple[str, str]] = field(default_factory=list)  # each name, and the rules as stored
    name: str = ""  # that the scorebook was given
    aliases: list[int] = field(default_factory=list)  # the rows of players' further ids

    @property
    def is_empty(self) -> bool:
        games = [self.added, self.set_aside, self.changed, self.removed]
        return not any([*games, self.nights, self.rules, self.name])

    def split(
        self, kept_games: Container[str], kept_nights: Container[str | None]
    ) -> tuple["ImportChanges", "ImportChanges"]:
        """Return the changes to undo, and those to keep. None stands for an earlier reading."""

        def select(*, kept: bool) -> ImportChanges:
            return ImportChanges(
                added=[game for game in self.added if (game in kept_games) is kept],
                set_aside=[game for game in self.set_aside if (game in kept_games) is kept],
                changed=[old for old in self.changed if (old.game_id in kept_games) is kept],
                removed=[old for old in self.removed if (old.night in kept_nights) is kept],
                nights=[old for old in self.nights if (old.after["id"] in kept_nights) is kept],
            )

        undone, left = select(kept=False), select(kept=True)
        undone.rules, undone.name = self.rules, self.name
        (undone if left.is_empty else left).aliases = self.aliases
        return undone, left

    def count_nights(self) -> int:
        return sum(night.before != night.after for night in self.nights)


class ImportedFile(NamedTuple):
    """What is kept of an imported file. All but its name matter only if its games are typed."""

    name: str
    hash: str
    sheet: str
    games: list[str]  # the ids here of its games that have none of their own
    headings: str = ""  # a hash of them, if the user said what the columns are
    answers: str = ""


def save_import(
    connection: sa.Connection,
    book: Scorebook,
    today: str,
    file: ImportedFile,
    changes: ImportChanges,
) -> str:
    row = {
        "id": games.generate_id(),
        "date": today,
        "file_name": file.name,
        **_dump_changes(changes),
        "file_hash": file.hash,
        "sheet": file.sheet,
        "typed_games": dump_json(file.games),
        "headings": file.headings,
        "answers": file.answers,
    }
    connection.execute(past_import.insert().values(book_id=book.id, **row))
    return row["id"]


def _dump_changes(changes: ImportChanges) -> dict[str, str]:
    changed = len(changes.changed) + len(changes.removed)
    counts = [len(changes.added), changed, len(changes.set_aside), changes.count_nights()]
    return {"counts": dump_json(counts), "changes": dump_json(asdict(changes))}


def list_imports(book: Scorebook, limit: int) -> list[PastImport]:
    query = _LISTED.where(past_import.c.book_id == book.id).order_by(past_import.c.pk.desc())
    with book.begin_read() as connection:
        rows = connection.execute(query.limit(limit)).all()
    return [PastImport(*row[:3], *decode_json(list[int], row.counts)) for row in rows]


def has_import(book: Scorebook, import_id: str) -> bool:
    return book.database.fetch_value(_LISTED.where(_match_import(book, import_id))) is not None


def load_import(
    connection: sa.Connection, book: Scorebook, import_id: str
) -> tuple[PastImport, ImportChanges]:
    query = _LISTED.add_columns(past_import.c.changes).where(_match_import(book, import_id))
    if not is_valid_id(import_id) or (row := connection.execute(query).first()) is None:
        raise NotFoundError(ALREADY_UNDONE)
    listed = PastImport(*row[:3], *decode_json(list[int], row.counts))
    changes = json.loads(row.changes)
    for key, part in {
        "changed": ChangedGame,
        "removed": RemovedGame,
        "nights": ChangedNight,
    }.items():
        changes[key] = [part(**fields) for fields in changes[key]]
    return listed, ImportChanges(**changes)


def save_remainder(
    connection: sa.Connection, book: Scorebook, import_id: str, left: ImportChanges
) -> None:
    """Reduce an import's record to what Undo has left, or delete it if that is nothing."""
    update = past_import.update().values(**_dump_changes(left), headings="")
    connection.execute(
        (past_import.delete() if left.is_empty else update).where(_match_import(book, import_id))
    )


def list_typed_files(book: Scorebook) -> list[ImportedFile]:
    query = sa.select(*past_import.c["file_name", "file_hash", "sheet", "typed_games"])
    query = query.where(past_import.c.book_id == book.id, past_import.c.typed_games != "[]")
    with book.begin_read() as connection:
        rows = connection.execute(query).all()
    return [
        ImportedFile(name, digest, sheet, decode_json(list[str], ids))
        for name, digest, sheet, ids in rows
    ]


def load_answers(book: Scorebook) -> dict[str, str]:
    """Return what the user last said about the columns under each set of headings, newest last."""
    query = sa.select(past_import.c.headings, past_import.c.answers).order_by(past_import.c.pk)
    query = query.where(past_import.c.book_id == book.id, past_import.c.headings != "")
    with book.begin_read() as connection:
        return {row.headings: row.answers for row in connection.execute(query)}


def _match_import(book: Scorebook, import_id: str) -> sa.ColumnElement[bool]:
    return (past_import.c.book_id == book.id) & (past_import.c.id == import_id)
