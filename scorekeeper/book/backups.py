"""Dated copies of the SQLite database, and the way back to one."""

import logging
import os
import sqlite3
import threading
import time
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

from .trouble import DAMAGED, MISSING, READ_ONLY, StorageTrouble, explain

DATABASE = "scorebook.sqlite3"
KEPT = 7
REFRESH_SECONDS = 300
log = logging.getLogger(__name__)


class DailyCopy:
    """Makes the day's copy after its first write, and freshens it while play goes on."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.made = (date.min, 0.0)
        self.busy = threading.Lock()

    def keep(self) -> None:
        day, moment = self.made
        fresh = day == date.today() and time.monotonic() - moment < REFRESH_SECONDS
        if fresh or not self.busy.acquire(blocking=False):
            return
        try:
            self.made = (date.today(), time.monotonic())
            copy(self.folder)
        except (OSError, sqlite3.Error, StorageTrouble) as error:
            log.warning("No dated copy was made. %s", explain(error) or error)
        finally:
            self.busy.release()


def copies(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted((folder / "backups").glob("scorebook-*.sqlite3"))


def copy(folder: Path, reason: str = "") -> None:
    target = folder / "backups" / f"scorebook-{date.today()}{reason}.sqlite3"
    target.parent.mkdir(exist_ok=True)
    _write_checked_copy(folder / DATABASE, target)
    alike = [path for path in copies(folder) if ("before" in path.name) == bool(reason)]
    for old in alike[:-KEPT]:
        if old != target:  # a clock that has gone back must not cost the newest copy
            old.unlink()


def check_before_opening(folder: Path) -> None:
    path = folder / DATABASE
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise StorageTrouble(READ_ONLY)
    if not path.exists() and copies(folder):
        raise StorageTrouble(MISSING)  # starting afresh would in time push out every copy
    # SQLite would take a file cut down to nothing for a new database.
    if path.exists() and ((not path.stat().st_size and copies(folder)) or not _is_sound(path)):
        raise StorageTrouble(DAMAGED)


def restore(folder: Path, source: Path) -> Path | None:
    """Puts a copy in the database's place. Returns where the old one now is, if there was one."""
    if not source.is_file() or not _is_sound(source, table="game"):
        raise StorageTrouble(f"{source} is not a sound copy of a scorebook. Nothing was changed.")
    path, ready = folder / DATABASE, folder / "restored.sqlite3"
    if _in_use(path):
        raise StorageTrouble("The scorebook is in use. Stop the server first.")
    _write_checked_copy(source, ready)
    aside = folder / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.rename(f"{aside}{suffix}")
    ready.rename(path)
    return aside if aside.exists() else None


def _read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def _is_sound(path: Path, table: str = "sqlite_master") -> bool:
    try:
        with _read_only(path) as connection:
            found = connection.execute("SELECT 1 FROM pragma_table_info(?)", [table]).fetchone()
            return bool(found) and connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.DatabaseError as error:
        if explain(error) != DAMAGED:
            raise
        return False


def _in_use(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0.2)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
    return False


def _write_checked_copy(source: Path, target: Path) -> None:
    partial = target.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    try:
        with _read_only(source) as live, closing(sqlite3.connect(partial)) as made:
            live.backup(made)
            made.execute("PRAGMA journal_mode=DELETE")  # one file that holds everything
        if not _is_sound(partial):
            raise StorageTrouble(DAMAGED)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
