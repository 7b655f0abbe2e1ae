"""The house rules that a scorebook keeps by name."""

import sqlalchemy as sa

from ..pinochle.refusal import Refused
from ..pinochle.rules.rules import Rules
from ..pinochle.seating import text_key
from ..pinochle.validation import values
from .columns import dump_rules, load_rules
from .database import Scorebook
from .tables import saved_rules

MOST_SAVED_RULES = 100


def read_name(value: object) -> str:
    return values.name(value, "name", "The name of the house rules")


def by_name(book: Scorebook) -> dict[str, Rules]:
    query = saved_rules.select().where(saved_rules.c.book_id == book.id)
    with book.reading() as connection:
        rows = connection.execute(query.order_by(saved_rules.c.key))
        return {row.name: load_rules(row.rules) for row in rows}


def save(book: Scorebook, name: str, rules: Rules, replacing: str = "") -> None:
    with book.writing() as connection:
        _forget(connection, book, replacing)
        if not add(connection, book, name, rules):
            raise Refused(f"Other house rules are already called “{name}”.", "name")


def add(connection: sa.Connection, book: Scorebook, name: str, rules: Rules) -> bool:
    """Never replaces any. False if the name is taken by different rules."""
    query = saved_rules.select().where(saved_rules.c.book_id == book.id)
    taken = {row.key: row.rules for row in connection.execute(query)}
    if text_key(name) in taken:
        return load_rules(taken[text_key(name)]) == rules
    if len(taken) >= MOST_SAVED_RULES:
        raise Refused(f"A scorebook holds {MOST_SAVED_RULES} sets of house rules at most.", "name")
    row = {"book_id": book.id, "key": text_key(name), "name": name, "rules": dump_rules(rules)}
    connection.execute(saved_rules.insert(), row)
    return True


def forget(book: Scorebook, name: str) -> None:
    with book.writing() as connection:
        _forget(connection, book, name)


def _forget(connection: sa.Connection, book: Scorebook, name: str) -> None:
    mine = saved_rules.c.book_id == book.id
    connection.execute(saved_rules.delete().where(mine, saved_rules.c.key == text_key(name)))
