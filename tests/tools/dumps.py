"""Loads the databases that earlier releases wrote."""

import sqlite3
from contextlib import closing

import psycopg

from scorekeeper.book.sqlite_files import DATABASE_NAME


def load_dump(samples, revision, folder, database_url):
    """Fill PostgreSQL, or with no URL the folder's SQLite file, from that revision's dump."""
    if database_url:
        with psycopg.connect(database_url) as connection:
            connection.execute((samples / f"postgres-{revision}.sql").read_bytes())
    else:
        with closing(sqlite3.connect(folder / DATABASE_NAME)) as connection:
            connection.executescript((samples / f"sqlite-{revision}.sql").read_text("utf-8"))
