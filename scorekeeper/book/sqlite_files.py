"""Inspecting, copying, locking and protecting SQLite files, without opening them as scorebooks."""

import hashlib
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path, PurePath

from scorekeeper.book.errors import StorageError, StorageFault, diagnose_storage_error
from scorekeeper.book.models import SQLITE_SIGNATURE

DATABASE_NAME = "scorebook.sqlite3"
LOG_SUFFIXES = ("-wal", "-shm")


def make_read_only_uri(path: PurePath) -> str:
    # SQLite takes no host in a URI, so a Windows share is file:////nas/share.
    return re.sub("^file://(?!/)", "file:////", path.as_uri()) + "?mode=ro"


def open_read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(make_read_only_uri(path.resolve()), uri=True))


def has_sqlite_signature(path: Path) -> bool:
    """Return whether a file begins as an SQLite database does.

    Never ask this of a database that this process has open: closing the file drops its locks.
    """
    with path.open("rb") as file:
        return file.read(len(SQLITE_SIGNATURE)) == SQLITE_SIGNATURE


def is_undamaged(path: Path, table: str = "sqlite_master") -> bool:
    """Return whether a file is an undamaged database that has this table."""
    try:
        with open_read_only(path) as connection:
            found = connection.execute("SELECT 1 FROM pragma_table_info(?)", [table]).fetchone()
            return bool(found) and connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.DatabaseError as error:
        if diagnose_storage_error(error) != StorageFault.DAMAGED:
            raise
        return False


def count_writes(path: Path) -> tuple[int, int]:
    """Return a count that puts copies of one database in order, whatever the clock said."""
    try:
        with open_read_only(path) as connection:
            if writes := connection.execute("PRAGMA user_version").fetchone()[0]:
                return writes, 0
            # The first release did not count its writes, but its games did.
            return 0, connection.execute("SELECT sum(version) FROM game").fetchone()[0] or 0
    except sqlite3.Error:
        return 0, 0


def has_other_play(copy: Path, database: Path) -> bool:
    """Return whether a copy has a game that the database lacks, or a later version of one."""
    query = "SELECT id, max(version), max(hands != '[]' OR start != '[]') FROM game GROUP BY id"
    with suppress(sqlite3.Error), open_read_only(copy) as theirs, open_read_only(database) as ours:
        played = [(key, version) for key, version, has_begun in theirs.execute(query) if has_begun]
        versions = {key: version for key, version, _ in ours.execute(query)}
        return any(version > versions.get(key, 0) for key, version in played)
    return False


def read_identity(path: Path) -> str | None:
    """Return an id that a database shares only with its copies, or None if it cannot be read."""
    with suppress(sqlite3.Error), open_read_only(path) as connection:
        for (secret,) in connection.execute("SELECT value FROM setting WHERE name = 'secret'"):
            return hashlib.sha256(secret.encode()).hexdigest()[:16]
    return None


def write_checked_copy(source: sqlite3.Connection, target: Path) -> None:
    """Copy a database to one private file, which takes the target's place only once it is sound."""
    partial = target.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync=ON")
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        if not is_undamaged(partial):
            raise StorageError(StorageFault.DAMAGED)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def make_replaced_path(folder: Path) -> Path:
    """Return a new name under which to keep a database that another replaces."""
    return folder / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"


def replace_database(folder: Path, new: Path) -> Path | None:
    """Put a file in the database's place, and return where the old one now is, if there was one."""
    path, replaced = folder / DATABASE_NAME, make_replaced_path(folder)
    for suffix in (*LOG_SUFFIXES, ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.rename(f"{replaced}{suffix}")
    new.rename(path)
    make_private(folder)
    return replaced if replaced.exists() else None


def make_private(folder: Path) -> None:
    """Close the program's own files in a data folder to other accounts, since they hold keys."""
    for pattern in ("*.sqlite3*", "backups", "backups/*", "uploads"):
        for path in folder.glob(pattern):
            with suppress(OSError):  # some drives keep no permissions
                path.chmod(path.stat().st_mode & 0o700)


@contextmanager
def hold_lock(folder: Path, name: str, wait: float = 0) -> Iterator[None]:
    """Hold a named lock, or raise as SQLite does. SQLite's file locks work on every system."""
    (folder / "locks").mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "locks" / name, timeout=wait)) as connection:
        connection.executescript("PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE")
        yield


def is_lock_held(folder: Path, name: str) -> bool:
    try:
        with hold_lock(folder, name):
            return False
    except (OSError, sqlite3.Error) as error:
        return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
