"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from . import tables
from .backups import DATABASE, DailyCopy
from .migrate import bring_up_to_date
from .trouble import BUSY, StorageTrouble, explained

BUSY_SECONDS = 30
CLOSING_SECONDS = 5
_SQLITE_OPTIONS = {"connect_args": {"isolation_level": None, "timeout": BUSY_SECONDS}}
_POSTGRES_OPTIONS = {"pool_pre_ping": True, "connect_args": {"connect_timeout": 10}}
_LOCK_BOOK = (
    sa.select(tables.scorebook.c.id)
    .where(tables.scorebook.c.id == sa.bindparam("id"))
    .with_for_update()
)


class Database:
    """One process's way to the stored scorebooks."""

    def __init__(self, engine: sa.Engine, sqlite_folder: Path | None) -> None:
        self.engine = engine
        self.daily = DailyCopy(sqlite_folder) if sqlite_folder else None
        # SQLite makes a waiting writer sleep and retry; a lock hands over at once.
        self._one_writer = threading.Lock()
        self.last_write: float | None = None

    def close(self) -> None:
        """Leaves the day's copy fresh, and everything in SQLite's one file."""
        if self.daily and self.last_write is not None:
            self.daily.catch_up(wait=BUSY_SECONDS)
            # Closing does this too, but only when nothing else has the file open.
            with suppress(StorageTrouble):
                self.checkpoint()
        self.engine.dispose()

    def checkpoint(self) -> None:
        """Moves the latest writes from SQLite's log into its one file."""
        with self.reading() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout={CLOSING_SECONDS * 1000}")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise StorageTrouble(BUSY)

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with explained(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """Everything done in the block is on disk when it ends, or nothing is."""
        if self.daily is None:
            with explained(), self.engine.begin() as connection:
                yield connection
        else:
            with explained(), self._one_writer, self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                # The count of writes puts the dated copies in order, whatever the clock says.
                writes = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
                connection.exec_driver_sql(f"PRAGMA user_version={writes + 1}")
                yield connection


@dataclass(frozen=True)
class Scorebook:
    """One household's or club's part of the database. Every query and change is handed one."""

    database: Database
    id: int

    def reading(self) -> AbstractContextManager[sa.Connection]:
        return self.database.reading()

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that no other writer to this scorebook overlaps, in any process."""
        database = self.database
        database.last_write = time.monotonic()
        with database.writing() as connection:
            if database.daily is None:
                connection.execute(_LOCK_BOOK, {"id": self.id})
            yield connection
        if database.daily:
            database.daily.keep()


def open_database(
    folder: Path, url: str | None = None, make_engine: Callable[..., sa.Engine] = sa.create_engine
) -> Database:
    """SQLite in `folder`, or PostgreSQL at `url`; created or upgraded as needed."""
    sqlite_folder = None if url else folder
    with explained():
        engine = _postgres(url, make_engine) if url else _sqlite(folder, make_engine)
        bring_up_to_date(engine, sqlite_folder)
    return Database(engine, sqlite_folder)


def _sqlite(folder: Path, make_engine: Callable[..., sa.Engine]) -> sa.Engine:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    url = sa.URL.create("sqlite", database=str(folder / DATABASE))
    engine = make_engine(url, **_SQLITE_OPTIONS)
    sa.event.listen(engine, "connect", _set_up_sqlite)
    return engine


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # FULL: a commit is on the disk before it returns. On macOS that takes fullfsync too.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _postgres(url: str, make_engine: Callable[..., sa.Engine]) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgresql", "postgres"):
        raise StorageTrouble("SCOREKEEPER_DATABASE_URL must be like postgresql://user@host/name.")
    try:
        return make_engine(parsed.set(drivername="postgresql+psycopg"), **_POSTGRES_OPTIONS)
    except ImportError:
        message = "PostgreSQL needs the “postgres” extra: pip install '.[postgres]'."
        raise StorageTrouble(message) from None
