"""Writes to the table of named settings."""

import sqlalchemy as sa

from scorekeeper.book.tables import setting


def save_setting(connection: sa.Connection, name: str, value: str) -> None:
    connection.execute(setting.delete().where(setting.c.name == name))
    connection.execute(setting.insert().values(name=name, value=value))
