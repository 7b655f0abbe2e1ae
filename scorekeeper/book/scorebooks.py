"""Scorebooks, their keys and their saved house rules."""

import re
import secrets

import sqlalchemy as sa

from ..pinochle import reading as read
from ..pinochle.reading import Refused, name_key
from ..pinochle.rules import Rules
from .database import look_up, reading, writing
from .kept import dump_rules, load_rules
from .tables import saved_rules, scorebook, setting

KEY_DIGITS = 20  # 66 bits. Digits are easy to read aloud and to type on a phone.
MOST_SAVED_RULES = 100
NO_BOOK = 0
_BY_KEY = sa.select(scorebook.c.id).where(scorebook.c.key == sa.bindparam("key"))


def tidy_key(typed: str) -> str:
    """A key as it is stored, however it was spaced; a whole join link will do."""
    digits = re.sub(r"[^0-9A-Za-z]", "", typed.strip("/ ").rpartition("/")[2])[: KEY_DIGITS * 2]
    return "-".join(digits[i : i + 4] for i in range(0, len(digits), 4))


def _new_key() -> str:
    return tidy_key(f"{secrets.randbelow(10**KEY_DIGITS):0{KEY_DIGITS}}")


def set_up() -> str:
    """Makes the secret and the first scorebook if they are missing, and returns the secret."""
    query = sa.select(setting.c.value).where(setting.c.name == "secret")
    with reading() as connection:
        if secret := connection.scalar(query):
            return str(secret)
    try:
        with writing(NO_BOOK) as connection:
            connection.execute(setting.insert().values(name="secret", value=secrets.token_hex(32)))
            connection.execute(scorebook.insert().values(key=_new_key()))
    except sa.exc.IntegrityError:
        pass  # another process, started at the same moment, did it
    return set_up()


def first() -> int:
    with reading() as connection:
        return int(connection.execute(sa.select(sa.func.min(scorebook.c.id))).scalar_one())


def create() -> str:
    with writing(NO_BOOK) as connection:
        connection.execute(scorebook.insert().values(key=(key := _new_key())))
    return key


def opened_by(key: str) -> int | None:
    book: int | None = look_up(_BY_KEY, key=key)
    return book


def key_of(book: int) -> str:
    with reading() as connection:
        return str(connection.scalar(sa.select(scorebook.c.key).where(scorebook.c.id == book)))


def replace_key(book: int) -> None:
    with writing(book) as connection:
        connection.execute(scorebook.update().where(scorebook.c.id == book).values(key=_new_key()))


def house_rules(book: int) -> dict[str, Rules]:
    query = saved_rules.select().where(saved_rules.c.book_id == book).order_by(saved_rules.c.key)
    with reading() as connection:
        return {row.name: load_rules(row.rules) for row in connection.execute(query)}


def read_rules_name(value: object) -> str:
    return read.name(value, "name", "The name of the house rules")


def save_house_rules(book: int, name: str, rules: Rules, replacing: str = "") -> None:
    with writing(book) as connection:
        _forget(connection, book, replacing)
        if not add_house_rules(connection, book, name, rules):
            raise Refused(f"Other house rules are already called “{name}”.", "name")


def add_house_rules(connection: sa.Connection, book: int, name: str, rules: Rules) -> bool:
    """Never replaces any. False if the name is taken by different rules."""
    query = sa.select(saved_rules.c.key, saved_rules.c.rules).where(saved_rules.c.book_id == book)
    taken = {row.key: row.rules for row in connection.execute(query)}
    if name_key(name) in taken:
        return load_rules(taken[name_key(name)]) == rules
    if len(taken) >= MOST_SAVED_RULES:
        raise Refused(f"A scorebook holds {MOST_SAVED_RULES} sets of house rules at most.", "name")
    values = {"book_id": book, "key": name_key(name), "name": name, "rules": dump_rules(rules)}
    connection.execute(saved_rules.insert(), values)
    return True


def forget_house_rules(book: int, name: str) -> None:
    with writing(book) as connection:
        _forget(connection, book, name)


def _forget(connection: sa.Connection, book: int, name: str) -> None:
    mine = saved_rules.c.book_id == book
    connection.execute(saved_rules.delete().where(mine, saved_rules.c.key == name_key(name)))
