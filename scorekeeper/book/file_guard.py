"""Notices when the open SQLite file is deleted, moved or replaced, and writes it back.

SQLite itself goes on writing to a file that no longer has a name, and reports every write as done.
"""

import logging
import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scorekeeper.book import backups, sqlite_files
from scorekeeper.book.errors import StorageError, StorageFault
from scorekeeper.book.sqlite_files import DATABASE_NAME, LOG_SUFFIXES, make_replaced_path

log = logging.getLogger(__name__)


class FileState(NamedTuple):
    """What the file system says of the database and its log. None is a missing file."""

    inode: int | None
    log_inode: int | None
    modified: int | None


class FileGuard:
    """A watch on the database file, with a connection that can read it once its name is gone.

    Call everything but `has_changed` under the process's write lock.
    """

    def __init__(self, folder: Path, drop_connections: Callable[[], None]) -> None:
        self._folder, self._path = folder, folder / DATABASE_NAME
        self._names = str(self._path), f"{self._path}-wal"
        self._drop_connections = drop_connections
        self.reopen()

    def reopen(self) -> None:
        """Take the file that is there now as the database."""
        self._connection = sqlite3.connect(self._path, check_same_thread=False)
        self._connection.execute("PRAGMA journal_mode=WAL")
        self._writes = self._count_own_writes()
        self._identity, self._state = sqlite_files.read_identity(self._path), self._read_state()
        self._is_overwritten = False

    def close(self) -> None:
        self._connection.close()

    def has_changed(self) -> bool:
        return self._is_overwritten or self._read_state() != self._state

    def check(self) -> bool:
        """Put the database back if its file has gone, and return whether it had."""
        state = self._read_state()
        if (state.inode, state.log_inode) != (self._state.inode, self._state.log_inode):
            self._write_back()
            return True
        if state != self._state and not self._is_overwritten:
            # Another process may have moved the log into the file, or a copy been written over it.
            self._drop_connections()
            self._is_overwritten = not self._is_file_intact()
        self._state = state
        if self._is_overwritten:
            raise StorageError(StorageFault.OVERWRITTEN)
        return False

    def note_write(self, writes: int) -> None:
        """Expect the changes that this process's own write has made to the file."""
        self._writes = writes
        self._state = self._state._replace(modified=self._read_state().modified)

    def _read_state(self) -> FileState:
        file, wal = map(_stat_if_exists, self._names)
        return FileState(file and file.st_ino, wal and wal.st_ino, file and file.st_mtime_ns)

    def _count_own_writes(self) -> int:
        return int(self._connection.execute("PRAGMA user_version").fetchone()[0])

    def _has_every_write(self) -> bool:
        is_same = self._identity in (None, sqlite_files.read_identity(self._path))
        return is_same and sqlite_files.count_writes(self._path)[0] >= self._writes

    def _is_file_intact(self) -> bool:
        with suppress(sqlite3.DatabaseError), sqlite_files.open_read_only(self._path) as connection:
            is_valid = connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            return is_valid and self._has_every_write()
        return False

    def _write_back(self) -> None:
        """Restore the file from the open connection, keeping whichever file loses its place."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with sqlite_files.hold_lock(self._folder, "copying", wait=backups.COPY_SECONDS):
            rescued, self._writes = make_replaced_path(self._folder), self._count_own_writes()
            sqlite_files.write_checked_copy(self._connection, rescued)
            found = self._read_state()
            if found.log_inode == self._state.log_inode:  # it would spoil any other file
                for suffix in LOG_SUFFIXES:
                    Path(f"{self._path}{suffix}").unlink(missing_ok=True)
            self._drop_connections()
            self.close()
            # A second server on the same folder may have written it back already.
            if found.inode == self._state.inode or not self._has_every_write():
                sqlite_files.replace_database(self._folder, rescued)
                log.warning("%s was deleted or replaced, and has been written back.", self._path)
            self.reopen()


def _stat_if_exists(name: str) -> os.stat_result | None:
    try:
        return os.stat(name)  # noqa: PTH116 - every poll asks, and a Path costs more than the call
    except (FileNotFoundError, NotADirectoryError):
        return None
