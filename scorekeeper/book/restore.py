"""Going back to a copy of the database, and finding the scorebooks of earlier installations."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from scorekeeper.book import credentials, scorebooks, sqlite_files
from scorekeeper.book.backups import Backups
from scorekeeper.book.database import Database, open_database
from scorekeeper.book.sqlite_files import DATABASE_NAME, count_writes, open_read_only, read_identity
from scorekeeper.book.tables import DEFAULT_NAME
from scorekeeper.pinochle.errors import ConflictError, InputError


class RestoreResult(NamedTuple):
    replaced: Path | None  # where the database that was there is now
    keeps_current_key: bool  # False if nothing here knew a later key than the copy's own


class EarlierScorebook(NamedTuple):
    path: Path
    name: str
    key: str
    games: int
    last_played: str


def restore_copy(backups: Backups, source: Path) -> RestoreResult:
    """Put a copy in the database's place, with the latest keys and links that are known here."""
    with _stage_copy(source) as staged:
        if _is_in_use(backups.database):
            raise InputError("The scorebook is in use. Stop the server first.")
        if latest := _find_latest_credentials(backups, read_identity(staged)):
            credentials.copy_credentials(latest, staged)
        backups.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        ready = backups.folder / "restored.sqlite3"
        with open_read_only(staged) as connection:
            sqlite_files.write_checked_copy(connection, ready)
    replaced = sqlite_files.replace_database(backups.folder, ready)
    backups.set_aside_fuller_copies()
    return RestoreResult(replaced, keeps_current_key=latest is not None)


def find_earlier_scorebooks(backups: Backups) -> list[EarlierScorebook]:
    """Return the copies of this user's other scorebooks that have games, the fullest first."""
    paths = backups.list_spare_copies()
    if backups.user_folder and backups.user_folder != backups.folder:
        paths.append(backups.user_folder / DATABASE_NAME)
    own = (None, read_identity(backups.database))
    found = filter(None, (_describe_scorebook(p) for p in paths if read_identity(p) not in own))
    return sorted(found, key=lambda book: (book.games, count_writes(book.path)), reverse=True)


def offer_earlier_scorebooks(database: Database) -> list[EarlierScorebook]:
    """Return the scorebooks that may replace this database, which is only while it has no game."""
    backups = database.backups
    if backups is None or backups.user_folder is None or scorebooks.has_any_game(database):
        return []
    fullest = {read_identity(book.path): book for book in find_earlier_scorebooks(backups)[::-1]}
    return sorted(fullest.values(), key=lambda book: book.last_played, reverse=True)


def restore_while_serving(database: Database, source: Path) -> None:
    """Fill an open database that has no game from a copy, with that copy's key."""
    with _stage_copy(source) as staged:
        open_database(staged.parent).close()  # which upgrades it
        with database.begin_replace() as live, open_read_only(staged) as copy:
            if live.execute("SELECT 1 FROM game").fetchone():
                raise ConflictError(
                    "This scorebook now has games of its own, so it was not replaced."
                )
            copy.backup(live)


@contextmanager
def _stage_copy(source: Path) -> Iterator[Path]:
    """Yield a writable copy of a sound database, since its own drive may be read-only."""
    with tempfile.TemporaryDirectory() as scratch:
        staged = Path(scratch) / DATABASE_NAME
        for suffix in ("", "-wal"):
            if (part := Path(f"{source}{suffix}")).is_file():
                shutil.copyfile(part, f"{staged}{suffix}")
        if not staged.exists() or not sqlite_files.is_undamaged(staged, table="game"):
            raise InputError(
                f"{source} is damaged, or is not a copy of a scorebook. Nothing was changed."
            )
        yield staged


def _find_latest_credentials(backups: Backups, identity: str | None) -> Path | None:
    """Return the database, or if that is damaged or another one, the fullest kept copy."""
    kept = sorted(backups.list_copies_of(identity), key=count_writes, reverse=True)
    same = (p for p in (backups.database, *kept) if identity and read_identity(p) == identity)
    return next(filter(sqlite_files.is_undamaged, same), None)


def _describe_scorebook(path: Path) -> EarlierScorebook | None:
    with suppress(sqlite3.Error), open_read_only(path) as connection:
        connection.row_factory = sqlite3.Row
        book = dict(connection.execute("SELECT * FROM scorebook ORDER BY id").fetchone())
        query = "SELECT count(*), max(date) FROM game WHERE book_id = ? AND NOT deleted"
        games, last_played = connection.execute(query, [book["id"]]).fetchone()
        name = book.get("name", DEFAULT_NAME)  # the first release had no names
        return EarlierScorebook(path, name, book["key"], games, last_played) if games else None
    return None


def _is_in_use(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0.2)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
    return False
