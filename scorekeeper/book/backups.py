"""Dated copies of the SQLite database, and the way back to one."""

import itertools
import logging
import os
import re
import sqlite3
import threading
import time
from contextlib import closing
from datetime import date, datetime
from pathlib import Path, PurePath

from . import locks
from .trouble import DAMAGED, MISSING, READ_ONLY, StorageTrouble, explain

DATABASE = "scorebook.sqlite3"
KEPT = 7
REFRESH_SECONDS = 300
COPY_SECONDS = 30
SET_ASIDE = "-before-restore"
log = logging.getLogger(__name__)


class DailyCopy:
    """Makes the day's copy after its first write, and freshens it while play goes on."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.made = (date.min, 0.0)
        self.busy = threading.Lock()
        self.behind = False

    def keep(self) -> None:
        self.behind = True
        day, moment = self.made
        if day != date.today() or time.monotonic() - moment >= REFRESH_SECONDS:
            self.catch_up(wait=0)

    def catch_up(self, wait: float) -> None:
        if not self.busy.acquire(timeout=wait):
            return
        try:
            if self.behind:
                self.made, self.behind = (date.today(), time.monotonic()), False
                copy(self.folder)
        except (OSError, sqlite3.Error, StorageTrouble) as error:
            self.behind = True
            log.warning("No dated copy was made. %s", explain(error) or error)
        finally:
            self.busy.release()


def copies(folder: Path) -> list[Path]:
    """Oldest first, by what they hold: the clock that dated them may have been wrong."""
    found = (folder / "backups").glob("scorebook-*.sqlite3")
    return sorted(found, key=lambda path: (SET_ASIDE not in path.name, _progress(path), path.name))


def copy(folder: Path, reason: str = "") -> None:
    target = folder / "backups" / f"scorebook-{date.today()}{reason}.sqlite3"
    target.parent.mkdir(exist_ok=True)
    with locks.holding(folder, "copying", wait=COPY_SECONDS):
        _write_checked_copy(folder / DATABASE, target)
        alike = [path for path in _in_line(folder) if ("before" in path.name) == bool(reason)]
        for old in alike[:-KEPT]:
            if old != target:
                old.unlink()


def set_aside_fuller_copies(folder: Path) -> None:
    """Once the database has gone back, by `restore` or by hand, later copies are all there is."""
    reached = _progress(folder / DATABASE)
    for path in _in_line(folder):
        if _progress(path) > reached:
            names = (path.with_stem(f"{path.stem}{SET_ASIDE}-{n}") for n in itertools.count(1))
            path.rename(next(name for name in names if not name.exists()))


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


def read_only_uri(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a Windows share is file:////nas/share."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri()) + "?mode=ro"


def _in_line(folder: Path) -> list[Path]:
    return [path for path in copies(folder) if SET_ASIDE not in path.name]


def _progress(path: Path) -> tuple[int, int]:
    """How many writes it holds. The first release did not count them, but its games did."""
    try:
        with _read_only(path) as connection:
            if writes := connection.execute("PRAGMA user_version").fetchone()[0]:
                return writes, 0
            return 0, connection.execute("SELECT sum(version) FROM game").fetchone()[0] or 0
    except sqlite3.Error:
        return 0, 0


def _read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True))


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
            made.execute("PRAGMA fullfsync=ON")
            live.backup(made)
            made.execute("PRAGMA journal_mode=DELETE")  # one file that holds everything
        if not _is_sound(partial):
            raise StorageTrouble(DAMAGED)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
