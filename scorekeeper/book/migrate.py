"""Checks the database at start and applies the migrations it lacks."""

from pathlib import Path

import sqlalchemy as sa

from . import backups, stored
from .trouble import DAMAGED, NEWER, StorageTrouble

MIGRATIONS = Path(__file__).parent / "migrations"
_REVISION = sa.text("SELECT version_num FROM alembic_version")
_POSTGRES_LOCK = 0x50494E4F


def bring_up_to_date(engine: sa.Engine, folder: Path | None) -> None:
    """`folder` holds the SQLite file; it is None for PostgreSQL."""
    if folder:
        backups.check_before_opening(folder)
    with engine.connect() as connection:
        if folder:
            # With foreign keys on, rebuilding a table would take its child rows with it.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            backups.set_aside_fuller_copies(folder)
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_POSTGRES_LOCK)))
        try:
            _upgrade(connection, folder)
            connection.commit()
        finally:
            connection.invalidate()  # never hand on a connection without foreign keys


def _upgrade(connection: sa.Connection, folder: Path | None) -> None:
    known = sorted(path.stem.partition("_")[0] for path in MIGRATIONS.glob("versions/*.py"))
    tables = sa.inspect(connection).get_table_names()
    current = connection.scalar(_REVISION) if "alembic_version" in tables else None
    if current == known[-1]:
        return
    if current is None and folder and tables:
        raise StorageTrouble(DAMAGED)
    if current and current not in known:
        raise StorageTrouble(NEWER)
    if current and folder:
        backups.copy(folder, f"-before-{known[-1]}")
    _run_alembic(connection)
    stored.refresh_derived(connection)


def _run_alembic(connection: sa.Connection) -> None:
    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
