"""Carries keys and links from a database to a copy of it, which may be from any release."""

import sqlite3
from contextlib import closing
from pathlib import Path

from scorekeeper.book.sqlite_files import open_read_only
from scorekeeper.book.tables import LINKS, STAGING_KEY

_KEYS = f"SELECT id, key FROM scorebook WHERE key NOT LIKE '{STAGING_KEY}%'"


def copy_credentials(source: Path, target: Path) -> None:
    """Make the target open to just the keys and links that open the source."""
    with open_read_only(source) as current, closing(sqlite3.connect(target)) as copy, copy:
        _copy_keys(current, copy)
        for link in LINKS:
            _copy_links(current, copy, link.table.name, link.name)


def _copy_keys(current: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """A scorebook begun since the copy was made is added empty, so that its key still works."""
    copy.executemany(
        "INSERT INTO scorebook (id, key) VALUES (?, ?) ON CONFLICT (id) DO UPDATE"
        f" SET key = excluded.key WHERE key NOT LIKE '{STAGING_KEY}%'",
        current.execute(_KEYS),
    )


def _copy_links(
    current: sqlite3.Connection, copy: sqlite3.Connection, table: str, column: str
) -> None:
    def read_links(connection: sqlite3.Connection) -> dict[str, tuple[int, str]] | None:
        has_column = "SELECT 1 FROM pragma_table_info(?) WHERE name = ?"
        if not connection.execute(has_column, [table, column]).fetchone():
            return None
        query = f"SELECT {column}, book_id, id FROM {table} WHERE {column} IS NOT NULL"
        return {token: (book, row) for token, book, row in connection.execute(query)}

    live, kept = read_links(current) or {}, read_links(copy)
    if kept is None:
        return
    copy.executemany(
        f"UPDATE {table} SET {column} = NULL WHERE {column} = ?",
        ([token] for token in kept.keys() - live.keys()),
    )
    copy.executemany(
        f"UPDATE {table} SET {column} = ? WHERE book_id = ? AND id = ?",
        ((token, *live[token]) for token in live.keys() - kept.keys()),
    )
