"""Keeps replaced keys and links dead in every copy of a database, from whichever release.

Two copies may both have been played on, so neither is the later. Each therefore remembers a hash of
everything that was revoked in it, and these are pooled.
"""

import hashlib
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from scorekeeper.book.setting_rows import save_setting
from scorekeeper.book.sqlite_files import open_read_only
from scorekeeper.book.tables import LINKS, STAGING_KEY, scorebook

REVOKED = "revoked:"  # begins the name of a setting
_KEYS = f"SELECT id, key FROM scorebook WHERE key NOT LIKE '{STAGING_KEY}%'"
# A scorebook begun since the copy was made is added empty, to keep its key.
_SET_KEY = (
    "INSERT INTO scorebook (id, key) VALUES (?, ?) ON CONFLICT (id) DO UPDATE"
    f" SET key = excluded.key WHERE key NOT LIKE '{STAGING_KEY}%'"
)
_Links = dict[str, tuple[int, str]]  # the scorebook's id and the game's or night's, by token


def list_credentials(connection: sa.Connection, book_id: int) -> set[str]:
    """Return a scorebook's key, and the tokens of its links that are on."""
    found = set(connection.scalars(sa.select(scorebook.c.key).where(scorebook.c.id == book_id)))
    for link in LINKS:
        is_on = (link.table.c.book_id == book_id) & link.is_not(None)
        found.update(connection.scalars(sa.select(link).where(is_on)))
    return found


def record_revoked(connection: sa.Connection, credentials: set[str]) -> None:
    for name in map(_hash_credential, credentials):
        save_setting(connection, name, "")


def read_revoked(path: Path) -> set[str]:
    """Return the hashes of the keys and links that a database file knows to be revoked."""
    with suppress(sqlite3.Error), open_read_only(path) as connection:
        query = f"SELECT name FROM setting WHERE name LIKE '{REVOKED}%'"
        return {name for (name,) in connection.execute(query)}
    return set()


def copy_credentials(source: Path, target: Path) -> None:
    """Give the target the source's keys and links, except any that either has revoked."""
    revoked = read_revoked(source) | read_revoked(target)
    with open_read_only(source) as current, closing(sqlite3.connect(target)) as copy, copy:
        copy.executemany("INSERT OR IGNORE INTO setting VALUES (?, '')", ([n] for n in revoked))
        keys = (row for row in current.execute(_KEYS) if _hash_credential(row[1]) not in revoked)
        copy.executemany(_SET_KEY, keys)
        for table, column in ((link.table.name, link.name) for link in LINKS):
            links = _read_links(current, table, column) or {}
            if (kept := _read_links(copy, table, column)) is not None:
                live = {token for token in links if _hash_credential(token) not in revoked}
                turn_off = f"UPDATE {table} SET {column} = NULL WHERE {column} = ?"
                copy.executemany(turn_off, ([token] for token in kept.keys() - live))
                turn_on = f"UPDATE {table} SET {column} = ? WHERE book_id = ? AND id = ?"
                copy.executemany(turn_on, ((token, *links[token]) for token in live - kept.keys()))


def _hash_credential(credential: str) -> str:
    return REVOKED + hashlib.sha256(credential.encode()).hexdigest()[:32]


def _read_links(connection: sqlite3.Connection, table: str, column: str) -> _Links | None:
    """Return the links that are on, or None if the file is too old to have this column."""
    has_column = "SELECT 1 FROM pragma_table_info(?) WHERE name = ?"
    if not connection.execute(has_column, [table, column]).fetchone():
        return None
    query = f"SELECT {column}, book_id, id FROM {table} WHERE {column} IS NOT NULL"
    return {token: (book, row) for token, book, row in connection.execute(query)}
