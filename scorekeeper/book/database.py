"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from flask import Flask, current_app

from . import tables
from .backups import DATABASE, DailyCopy
from .migrate import bring_up_to_date
from .tables import db
from .trouble import StorageTrouble, explain

BUSY_SECONDS = 30
_LOCK_BOOK = sa.select(tables.scorebook.c.id).where(tables.scorebook.c.id == sa.bindparam("id"))


class Storage:
    """One process's way to the database."""

    def __init__(self, engine: sa.Engine, folder: Path | None) -> None:
        self.engine = engine
        self.daily = DailyCopy(folder) if folder else None
        # SQLite makes a waiting writer sleep and retry; a lock hands over at once.
        self.one_writer = threading.Lock()
        self.last_write: float | None = None


def open_database(app: Flask, folder: Path, url: str | None) -> None:
    """Connects the app, creating or upgrading the database."""
    try:
        app.config["SQLALCHEMY_DATABASE_URI"] = _postgres(url) if url else _sqlite(folder)
        app.config["SQLALCHEMY_ENGINE_OPTIONS"] = (
            {"pool_pre_ping": True, "connect_args": {"connect_timeout": 10}}
            if url
            else {"connect_args": {"isolation_level": None, "timeout": BUSY_SECONDS}}
        )
        db.init_app(app)
        with app.app_context():
            engine = db.engine
        if not url:
            sa.event.listen(engine, "connect", _set_up_sqlite)
        bring_up_to_date(engine, None if url else folder)
    except ImportError:
        message = "PostgreSQL needs the “postgres” extra: pip install '.[postgres]'."
        raise StorageTrouble(message) from None
    except (OSError, sqlite3.Error, sa.exc.DBAPIError) as error:
        raise StorageTrouble(explain(error)) from error
    app.extensions["storage"] = Storage(engine, None if url else folder)


def _sqlite(folder: Path) -> sa.URL:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return sa.URL.create("sqlite", database=str(folder / DATABASE))


def _postgres(url: str) -> sa.URL:
    try:
        parsed = sa.make_url(url)
        if parsed.get_backend_name() in ("postgresql", "postgres"):
            return parsed.set(drivername="postgresql+psycopg")
    except (sa.exc.ArgumentError, ValueError):
        pass
    raise StorageTrouble("SCOREKEEPER_DATABASE_URL must be like postgresql://user@host/name.")


def _set_up_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    # FULL: a commit is on the disk before it returns.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def storage() -> Storage:
    found: Storage = current_app.extensions["storage"]
    return found


def reading() -> sa.Connection:
    return storage().engine.connect()


def look_up(query: sa.Select[Any], **values: str) -> Any:
    """One value, straight from the driver: at every request, SQLAlchemy's own work would show."""
    engine = storage().engine
    text, order = _compiled(query, engine.dialect)
    try:
        with closing(engine.raw_connection()) as pooled, closing(pooled.cursor()) as cursor:
            cursor.execute(text, [values[name] for name in order] if order else values)
            return (cursor.fetchone() or [None])[0]
    except engine.dialect.loaded_dbapi.Error as error:
        raise StorageTrouble(explain(error)) from error


@lru_cache(maxsize=16)
def _compiled(query: sa.Select[Any], dialect: sa.Dialect) -> tuple[str, list[str] | None]:
    compiled = query.compile(dialect=dialect)
    return str(compiled), compiled.positiontup


@contextmanager
def writing(book: int) -> Iterator[sa.Connection]:
    """A transaction that no other writer to this scorebook overlaps, in any process."""
    store = storage()
    store.last_write = time.monotonic() if book else store.last_write
    if store.daily is None:
        with store.engine.begin() as connection:
            connection.execute(_LOCK_BOOK.with_for_update(), {"id": book})
            yield connection
        return
    with store.one_writer, store.engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection
    if book:
        store.daily.keep()
