"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from scorekeeper.book.backups import Backups
from scorekeeper.book.credentials import list_credentials, record_revoked
from scorekeeper.book.errors import StorageError, StorageFault, translate_storage_errors
from scorekeeper.book.file_guard import FileGuard
from scorekeeper.book.migrate import check_and_upgrade
from scorekeeper.book.sqlite_files import DATABASE_NAME, make_replaced_path, write_checked_copy
from scorekeeper.book.tables import scorebook
from scorekeeper.pinochle.errors import InputError

BUSY_SECONDS = 30
CLOSING_SECONDS = 5
_OPTIONS = {"hide_parameters": True}  # they may be keys, and errors are logged
_SQLITE_OPTIONS = {**_OPTIONS, "connect_args": {"isolation_level": None, "timeout": BUSY_SECONDS}}
_POSTGRES_OPTIONS = {**_OPTIONS, "pool_pre_ping": True, "connect_args": {"connect_timeout": 10}}
_LOCK_BOOK = sa.select(scorebook.c.id).where(scorebook.c.id == sa.bindparam("id")).with_for_update()


class Database:
    """One process's access to the stored scorebooks. `backups` is None on PostgreSQL."""

    def __init__(self, engine: sa.Engine, backups: Backups | None) -> None:
        self.engine, self.backups = engine, backups
        self.check_quota: Callable[[Scorebook, int], None] = lambda _book, _incoming: None
        self.last_write: float | None = None
        # SQLite makes a waiting writer sleep and retry; a lock hands over at once.
        self._write_lock = threading.Lock()
        self._guard: FileGuard | None = None

    def guard_file(self) -> None:
        """From now on, write the SQLite file back if it is deleted, moved or replaced."""
        if self.backups:
            self._guard = FileGuard(self.backups.folder, self.engine.dispose)

    def close(self) -> None:
        """Leave the day's copy fresh, and everything in SQLite's one file."""
        with suppress(StorageError):
            self.check_file()
            if self.backups and self.last_write is not None:
                self.backups.refresh(wait=BUSY_SECONDS)
                # Closing does this too, but only when nothing else has the file open.
                self.checkpoint()
        self.engine.dispose()
        if self._guard:
            self._guard.close()
            self._guard = None

    def checkpoint(self) -> None:
        """Move the latest writes from SQLite's log into its one file."""
        with self.begin_read() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout={CLOSING_SECONDS * 1000}")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise StorageError(StorageFault.BUSY)

    def check_file(self) -> None:
        """Raise `StorageError` unless a write made now would be there after a restart."""
        with translate_storage_errors(), self._write_lock:
            self._repair_file()

    @contextmanager
    def begin_read(self) -> Iterator[sa.Connection]:
        # A new connection would start an empty database where the file has gone.
        if self._guard and self._guard.has_changed() and not self._write_lock.locked():
            self.check_file()
        with translate_storage_errors(), self.engine.connect() as connection:
            yield connection

    def fetch_value(self, query: sa.Executable, **parameters: object) -> Any:
        with self.begin_read() as connection:
            return connection.scalar(query, parameters)

    @contextmanager
    def begin_write(self) -> Iterator[sa.Connection]:
        """Open a transaction. Everything done in it is on disk when it ends, or nothing is."""
        if self.backups is None:
            with translate_storage_errors(), self.engine.begin() as connection:
                yield connection
            return
        with translate_storage_errors(), self._write_lock:
            self._repair_file()
            with self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                # The count of writes puts the dated copies in order, whatever the clock says.
                writes = connection.exec_driver_sql("PRAGMA user_version").scalar_one() + 1
                connection.exec_driver_sql(f"PRAGMA user_version={writes}")
                yield connection
            if self._guard:
                self._guard.note_write(writes)
            self._repair_file()

    @contextmanager
    def begin_replace(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection through which another database may be copied over this one."""
        if self.backups is None or self._guard is None:
            raise TypeError("Only a guarded SQLite database can be replaced.")
        with translate_storage_errors(), self._write_lock:
            self._repair_file()
            with closing(sqlite3.connect(self.backups.database, timeout=BUSY_SECONDS)) as live:
                write_checked_copy(live, make_replaced_path(self.backups.folder))
                yield live
                self._guard.close()
                self._guard.reopen()
        self.backups.note_write(urgent=True)

    def _repair_file(self) -> None:
        if self._guard and self.backups and self._guard.check():
            self.backups.note_write(urgent=True)


@dataclass(frozen=True)
class Scorebook:
    """One household's or club's part of the database. Every query and change is handed one."""

    database: Database
    id: int

    def begin_read(self) -> AbstractContextManager[sa.Connection]:
        return self.database.begin_read()

    def fetch_column(self, query: sa.Executable) -> list[Any]:
        with self.begin_read() as connection:
            return list(connection.scalars(query))

    @contextmanager
    def begin_write(self, *, adds_data: bool = True) -> Iterator[sa.Connection]:
        """Open a transaction that no other writer to this scorebook overlaps, in any process."""
        database = self.database
        if adds_data:  # any other write is allowed even in a scorebook that is full
            database.check_quota(self, 0)
        database.last_write = time.monotonic()
        with database.begin_write() as connection:
            if database.backups is None:
                connection.execute(_LOCK_BOOK, {"id": self.id})
            yield connection
        if database.backups:
            database.backups.note_write()

    @contextmanager
    def begin_revoke(self) -> Iterator[sa.Connection]:
        """Open a transaction whose replaced key, or links turned off, stay dead in every copy."""
        with self.begin_write(adds_data=False) as connection:
            before = list_credentials(connection, self.id)
            yield connection
            record_revoked(connection, revoked := before - list_credentials(connection, self.id))
        if revoked and self.database.backups:
            with translate_storage_errors():
                self.database.backups.update_credentials()


def open_database(
    folder: Path,
    url: str | None = None,
    make_engine: Callable[..., sa.Engine] = sa.create_engine,
    user_folder: Path | None = None,
) -> Database:
    """Open SQLite in `folder`, or PostgreSQL at `url`, creating or upgrading it as needed."""
    backups = None if url else Backups(folder, user_folder)
    with translate_storage_errors():
        engine = _open_postgres(url, make_engine) if url else _open_sqlite(folder, make_engine)
        check_and_upgrade(engine, backups)
        if backups:
            backups.write_spare_copy()
    return Database(engine, backups)


def database_exists(folder: Path, url: str | None) -> bool:
    """Return whether a scorebook has been started there, without starting one."""
    if not url:
        return (folder / DATABASE_NAME).exists() or bool(Backups(folder).list_dated_copies())
    engine = _open_postgres(url, sa.create_engine)
    try:
        with translate_storage_errors():
            return sa.inspect(engine).has_table(scorebook.name)
    finally:
        engine.dispose()


def _open_sqlite(folder: Path, make_engine: Callable[..., sa.Engine]) -> sa.Engine:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    url = sa.URL.create("sqlite", database=str(folder / DATABASE_NAME))
    engine = make_engine(url, **_SQLITE_OPTIONS)
    sa.event.listen(engine, "connect", _set_up_sqlite)
    return engine


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # FULL: a commit is on the disk before it returns. On macOS that takes fullfsync too.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _open_postgres(url: str, make_engine: Callable[..., sa.Engine]) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgresql", "postgres"):
        raise InputError("SCOREKEEPER_DATABASE_URL must be like postgresql://user@host/name.")
    try:
        return make_engine(parsed.set(drivername="postgresql+psycopg"), **_POSTGRES_OPTIONS)
    except ImportError:
        message = "PostgreSQL needs the “postgres” extra: pip install '.[postgres]'."
        raise InputError(message) from None
