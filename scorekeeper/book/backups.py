"""Dated copies of the SQLite database, and a spare copy outside the checkout."""

import itertools
import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path

from scorekeeper.book import credentials, sqlite_files
from scorekeeper.book.errors import StorageError, StorageFault, diagnose_storage_error
from scorekeeper.book.sqlite_files import count_writes, has_other_play, is_undamaged, read_identity

COPIES_KEPT = 7
REFRESH_SECONDS = 300
COPY_SECONDS = 30
SET_ASIDE = "-before-restore"
SPARES = "spare-copies"
_COPY_ERRORS = (OSError, sqlite3.Error, StorageError)
log = logging.getLogger(__name__)


class Backups:
    """The copies of one data folder's database."""

    def __init__(self, folder: Path, user_folder: Path | None = None) -> None:
        # `user_folder` is the user's data directory. A data folder elsewhere keeps a spare there.
        self.folder, self.user_folder = folder, user_folder
        self.database = folder / sqlite_files.DATABASE_NAME
        self._last_copy = (date.min, 0.0)
        self._copying = threading.Lock()
        self._is_stale = False

    def note_write(self, *, urgent: bool = False) -> None:
        """Make the day's copy after its first write, and refresh it while play goes on."""
        self._is_stale = True
        day, copied_at = self._last_copy
        if urgent or day != date.today() or time.monotonic() - copied_at >= REFRESH_SECONDS:
            self.refresh(wait=0)

    def refresh(self, wait: float) -> None:
        """Bring the day's copy and the spare up to date, if there have been writes since."""
        if not self._copying.acquire(timeout=wait):
            return
        try:
            if self._is_stale:
                self._last_copy, self._is_stale = (date.today(), time.monotonic()), False
                self.write_spare_copy()
                self.write_dated_copy()
        except _COPY_ERRORS as error:
            self._is_stale = True
            log.warning("No dated copy was made. %s", diagnose_storage_error(error) or error)
        finally:
            self._copying.release()

    def write_dated_copy(self, reason: str = "") -> None:
        target = self.folder / "backups" / f"scorebook-{date.today()}{reason}.sqlite3"
        target.parent.mkdir(mode=0o700, exist_ok=True)
        with sqlite_files.hold_lock(self.folder, "copying", wait=COPY_SECONDS):
            with sqlite_files.open_read_only(self.database) as live:
                sqlite_files.write_checked_copy(live, target)
            rotating = (path for path in self.list_dated_copies() if SET_ASIDE not in path.name)
            same_kind = [path for path in rotating if ("before" in path.name) == bool(reason)]
            for old in same_kind[:-COPIES_KEPT]:
                if old != target:
                    old.unlink()

    def write_spare_copy(self) -> None:
        """Refresh this scorebook's own spare, unless it has no game to lose."""
        identity = read_identity(self.database)
        if self.user_folder is None or self.user_folder == self.folder or not identity:
            return
        target = self.user_folder / SPARES / f"{identity}.sqlite3"
        try:
            with sqlite_files.open_read_only(self.database) as live:
                if not live.execute("SELECT 1 FROM game").fetchone():
                    return
                target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                with sqlite_files.hold_lock(target.parent, "copying", wait=COPY_SECONDS):
                    self._set_aside_if_fuller([target])
                    sqlite_files.write_checked_copy(live, target)
        except _COPY_ERRORS as error:
            log.warning("No spare copy was made in %s. %s", target.parent, error)

    def list_dated_copies(self) -> list[Path]:
        """Return the dated copies, oldest first by content: the clock may have been wrong."""
        paths = (self.folder / "backups").glob("scorebook-*.sqlite3")
        return sorted(paths, key=lambda p: (SET_ASIDE not in p.name, count_writes(p), p.name))

    def list_spare_copies(self) -> list[Path]:
        """Return the spares of every scorebook that this user has had."""
        return sorted((self.user_folder / SPARES).glob("*.sqlite3")) if self.user_folder else []

    def list_copies_of(self, identity: str | None) -> list[Path]:
        replaced = self.folder.glob("replaced-*.sqlite3")
        kept = [*replaced, *self.list_spare_copies(), *self.list_dated_copies()]
        return [path for path in kept if identity and read_identity(path) == identity]

    def update_credentials(self) -> None:
        """Give every kept copy today's keys and links, so that no restore revives an old one."""
        with sqlite_files.hold_lock(self.folder, "copying", wait=COPY_SECONDS):
            for path in self.list_copies_of(read_identity(self.database)):
                try:
                    credentials.copy_credentials(self.database, path)
                except sqlite3.Error as error:
                    log.warning("%s still has the old key or link. %s", path, error)

    def set_aside_fuller_copies(self) -> list[Path]:
        """Rename the copies that hold more than the database, so that none is ever overwritten."""
        identity = read_identity(self.database)
        spare = [path for path in self.list_spare_copies() if path.stem == identity]
        return self._set_aside_if_fuller([*spare, *self.list_dated_copies()])

    def check_before_opening(self) -> None:
        """Refuse a database that is missing, damaged or read-only."""
        path, folder = self.database, self.folder
        if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise StorageError(StorageFault.READ_ONLY)
        if not path.exists():
            if self.list_dated_copies():  # starting over would in time push out every copy
                raise StorageError(StorageFault.MISSING)
            return
        # SQLite would take a file cut down to nothing for a new database.
        if (not path.stat().st_size and self.list_dated_copies()) or not is_undamaged(path):
            raise StorageError(StorageFault.DAMAGED)

    def detect_restored_copy(self) -> None:
        """If an older copy was put in place by hand, keep the later ones and take their keys."""
        identity = read_identity(self.database)
        later = [path for path in self.set_aside_fuller_copies() if read_identity(path) == identity]
        if identity and later:
            credentials.copy_credentials(max(later, key=count_writes), self.database)
        for path in sorted(self.list_copies_of(identity), key=count_writes, reverse=True):
            if credentials.read_revoked(path) - credentials.read_revoked(self.database):
                credentials.copy_credentials(path, self.database)

    def _set_aside_if_fuller(self, copies: Iterable[Path]) -> list[Path]:
        renamed = []
        for path in (path for path in copies if SET_ASIDE not in path.name):
            # In this order, since a running server may refresh the copy between the two counts.
            is_fuller = count_writes(path) > count_writes(self.database)
            if is_fuller or (path.parent.name == SPARES and has_other_play(path, self.database)):
                names = (path.with_stem(f"{path.stem}{SET_ASIDE}-{n}") for n in itertools.count(1))
                with suppress(FileNotFoundError):  # another process, started at the same moment
                    renamed.append(path.rename(next(name for name in names if not name.exists())))
        return renamed
