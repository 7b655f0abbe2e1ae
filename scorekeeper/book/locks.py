"""Locks between the processes that share a data folder. A process that dies lets go of its own."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def holding(folder: Path, name: str, wait: float = 0) -> Iterator[None]:
    """An empty SQLite file, because its locks work on every system. Raises as SQLite does."""
    (folder / "locks").mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "locks" / name, timeout=wait)) as connection:
        connection.executescript("PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE")
        yield


def is_held(folder: Path, name: str) -> bool:
    try:
        with holding(folder, name):
            return False
    except (OSError, sqlite3.Error) as error:
        return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
