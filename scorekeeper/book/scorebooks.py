"""Scorebooks, their names and their keys."""

import re
import secrets
from contextlib import suppress

import sqlalchemy as sa

from scorekeeper.book.database import Database, Scorebook
from scorekeeper.book.tables import DEFAULT_NAME, LINKS, game, scorebook, setting
from scorekeeper.pinochle.validation import values

KEY_DIGITS = 20  # 66 bits. Digits are easy to read aloud and to type on a phone.
_RANDOM_IDS = range(2**24, 2**31 - 2**24)  # clear of those that the database counts out
_IS_BOOK = scorebook.c.id == sa.bindparam("id")
_BY_KEY = sa.select(scorebook.c.id).where(scorebook.c.key == sa.bindparam("key"))


def normalize_key(typed: str) -> str:
    """Return a key as it is stored, however it was spaced. A whole join link will do."""
    digits = re.sub(r"[^0-9A-Za-z]", "", typed.strip("/ ").rpartition("/")[2])[: KEY_DIGITS * 2]
    return "-".join(digits[i : i + 4] for i in range(0, len(digits), 4))


def generate_key() -> str:
    return normalize_key(f"{secrets.randbelow(10**KEY_DIGITS):0{KEY_DIGITS}}")


def initialize_database(database: Database) -> str:
    """Create the secret and the first scorebook if they are missing, and return the secret."""
    query = sa.select(setting.c.value).where(setting.c.name == "secret")
    if secret := database.fetch_value(query):
        return str(secret)
    # Another process, started at the same moment, may get there first.
    with suppress(sa.exc.IntegrityError), database.begin_write() as connection:
        connection.execute(setting.insert().values(name="secret", value=secrets.token_hex(32)))
        connection.execute(scorebook.insert().values(key=generate_key()))
    return initialize_database(database)


def get_first_scorebook(database: Database) -> Scorebook:
    initialize_database(database)
    return Scorebook(database, database.fetch_value(sa.select(sa.func.min(scorebook.c.id))))


def create_scorebook(database: Database, name: str = "") -> Scorebook:
    """Start a visitor's scorebook, with a random id so that no restore can give two the same."""
    book = Scorebook(database, _RANDOM_IDS[secrets.randbelow(len(_RANDOM_IDS))])
    with database.begin_write() as connection:
        values = {"id": book.id, "key": generate_key(), "name": name or DEFAULT_NAME}
        connection.execute(scorebook.insert(), values)
    return book


def has_any_game(database: Database) -> bool:
    return database.fetch_value(sa.select(game.c.pk).limit(1)) is not None


def find_by_key(database: Database, key: str) -> Scorebook | None:
    found = database.fetch_value(_BY_KEY, key=key)
    return None if found is None else Scorebook(database, found)


def get_key(book: Scorebook) -> str:
    return str(book.database.fetch_value(sa.select(scorebook.c.key).where(_IS_BOOK), id=book.id))


def replace_key(book: Scorebook, key: str = "") -> None:
    """Replace the key, and turn off the watch links and nights' links that the old one gave."""
    with book.begin_revoke() as connection:
        update = scorebook.update().where(scorebook.c.id == book.id)
        connection.execute(update.values(key=key or generate_key()))
        for link in LINKS:
            is_on = (link.table.c.book_id == book.id) & link.is_not(None)
            connection.execute(link.table.update().where(is_on).values({link: None}))


def parse_scorebook_name(typed: object) -> str:
    return values.parse_name(typed, "name", "A scorebook’s name")


def get_name(book: Scorebook) -> str:
    return str(book.database.fetch_value(sa.select(scorebook.c.name).where(_IS_BOOK), id=book.id))


def rename_scorebook(book: Scorebook, name: str) -> None:
    with book.begin_write() as connection:
        set_name(connection, book, name)


def set_name(connection: sa.Connection, book: Scorebook, name: str) -> None:
    connection.execute(scorebook.update().where(scorebook.c.id == book.id).values(name=name))
