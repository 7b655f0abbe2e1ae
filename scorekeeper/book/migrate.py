"""Checks the database at start and applies the migrations it lacks."""

from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from scorekeeper.book import game_rows, sqlite_files
from scorekeeper.book.backups import Backups
from scorekeeper.book.errors import StorageError, StorageFault

MIGRATIONS = Path(__file__).parent / "migrations"
_REVISION = sa.text("SELECT version_num FROM alembic_version")
_POSTGRES_LOCK = 0x50494E4F


def check_and_upgrade(engine: sa.Engine, backups: Backups | None) -> None:
    """Check the database and bring its schema up to date. `backups` is None for PostgreSQL."""
    if backups:
        backups.check_before_opening()
        with suppress(FileExistsError):  # SQLite gives its log the same permissions
            backups.database.touch(mode=0o600, exist_ok=False)
        sqlite_files.make_private(backups.folder)
        backups.detect_restored_copy()
    with engine.connect() as connection:
        if backups:
            # With foreign keys on, rebuilding a table would take its child rows with it.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_POSTGRES_LOCK)))
        try:
            _apply_missing_migrations(connection, backups)
            connection.commit()
        finally:
            connection.invalidate()  # never hand on a connection without foreign keys


def _apply_missing_migrations(connection: sa.Connection, backups: Backups | None) -> None:
    known = sorted(path.stem.partition("_")[0] for path in MIGRATIONS.glob("versions/*.py"))
    tables = sa.inspect(connection).get_table_names()
    current = connection.scalar(_REVISION) if "alembic_version" in tables else None
    if current == known[-1]:
        return
    if current is None and backups and tables:
        raise StorageError(StorageFault.DAMAGED)
    if current and current not in known:
        raise StorageError(StorageFault.NEWER)
    if current and backups:
        backups.write_dated_copy(f"-before-{known[-1]}")
    from alembic import command, config  # slow to import, and seldom needed

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")
    game_rows.refresh_summaries(connection)
