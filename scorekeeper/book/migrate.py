"""Checks the database at start and applies the migrations it lacks."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from . import backups, stored
from .trouble import DAMAGED, NEWER, StorageTrouble

MIGRATIONS = Path(__file__).parent / "migrations"
_POSTGRES_LOCK = 0x50494E4F


def bring_up_to_date(engine: sa.Engine, folder: Path | None) -> None:
    """`folder` holds the SQLite file; it is None for PostgreSQL."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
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
            _upgrade(connection, config, known, folder)
            connection.commit()
        finally:
            connection.invalidate()  # never hand on a connection without foreign keys


def _upgrade(
    connection: sa.Connection, config: Config, known: list[str], folder: Path | None
) -> None:
    current = MigrationContext.configure(connection).get_current_revision()
    if current == known[0]:
        return
    if current is None and folder and sa.inspect(connection).get_table_names():
        raise StorageTrouble(DAMAGED)
    if current and current not in known:
        raise StorageTrouble(NEWER)
    if current and folder:
        backups.copy(folder, f"-before-{known[0]}")
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    stored.refresh_derived(connection)
