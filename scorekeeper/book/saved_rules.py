"""The house rules that a scorebook keeps by name."""

import json

import sqlalchemy as sa

from scorekeeper.book import queries
from scorekeeper.book.columns import dump_rules, load_rules
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import Filter, LastPlayed
from scorekeeper.book.tables import saved_rules, setting
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.seating import text_key
from scorekeeper.pinochle.validation import values
from scorekeeper.pinochle.validation.nights import outside_a_night, state_ending

MOST_SAVED_RULES = 100


def read_name(value: object) -> str:
    return values.name(value, "name", "The name of the house rules")


def by_name(book: Scorebook) -> dict[str, Rules]:
    query = saved_rules.select().where(saved_rules.c.book_id == book.id)
    with book.reading() as connection:
        rows = connection.execute(query.order_by(saved_rules.c.key))
        return {row.name: load_rules(row.rules) for row in rows}


def last_played(book: Scorebook) -> LastPlayed | None:
    latest, _ = queries.page(book, Filter(), 1)
    if not latest:
        return None
    rules, saved = latest[0].game.rules.as_begun, by_name(book)
    if latest[0].night:
        same = (each for each in saved.values() if state_ending(each) == rules)
        rules = next(same, None) or outside_a_night(rules)
    names = [name for name in saved if saved[name] == rules]
    with book.reading() as connection:
        change = connection.scalar(sa.select(setting.c.value).where(setting.c.name == _note(book)))
    if change:
        name, earlier = json.loads(change)
        if name in saved and [rules.key, rules.house] == earlier:
            names.insert(0, name)
    return LastPlayed(rules, len(latest[0].game.players), names[0] if names else None)


def save(book: Scorebook, name: str, rules: Rules, replacing: str = "") -> None:
    last = last_played(book)
    with book.writing() as connection:
        _forget(connection, book, replacing)
        if not add(connection, book, name, rules):
            raise Refused(f"Other house rules are already called “{name}”.", "name")
        if last and last.saved_as == replacing:
            change = json.dumps([name, [last.rules.key, last.rules.house]])
            connection.execute(setting.delete().where(setting.c.name == _note(book)))
            connection.execute(setting.insert(), {"name": _note(book), "value": change})


def picked_afresh(book: Scorebook) -> None:
    """From here on, a game with the earlier values has them because the table chose them."""
    with book.writing() as connection:
        connection.execute(setting.delete().where(setting.c.name == _note(book)))


def _note(book: Scorebook) -> str:
    """A game holds values and no name, so this setting leads from the old values to the name."""
    return f"changed_rules:{book.id}"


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
