"""The house rules that a scorebook keeps by name."""

import json

import sqlalchemy as sa

from scorekeeper.book import queries, serialization
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import GameFilter, LastPlayedRules
from scorekeeper.book.tables import saved_rules, setting
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import normalize_text
from scorekeeper.pinochle.validation import nights, values

MAX_SAVED_RULES = 100
# A game holds values and no name, so this setting leads from the old values to the name.
_LAST_EDIT = "changed_rules:{}"


def parse_rules_name(value: object) -> str:
    return values.parse_name(value, "name", "The name of the house rules")


def load_saved_rules(book: Scorebook) -> dict[str, Rules]:
    query = saved_rules.select().where(saved_rules.c.book_id == book.id).order_by(saved_rules.c.key)
    with book.begin_read() as connection:
        return {row.name: serialization.load_rules(row.rules) for row in connection.execute(query)}


def find_last_played(book: Scorebook) -> LastPlayedRules | None:
    latest, _ = queries.list_game_page(book, GameFilter(), 1)
    if not latest:
        return None
    rules, saved = latest[0].game.rules.original_rules, load_saved_rules(book)
    if latest[0].night:
        same = (other for other in saved.values() if nights.make_ending_explicit(other) == rules)
        rules = next(same, None) or nights.remove_night_defaults(rules)
    names = [name for name in saved if saved[name] == rules]
    query = sa.select(setting.c.value).where(setting.c.name == _LAST_EDIT.format(book.id))
    if change := book.database.fetch_value(query):
        name, earlier = json.loads(change)
        if name in saved and [rules.key, rules.house] == earlier:
            names.insert(0, name)
    return LastPlayedRules(rules, len(latest[0].game.players), names[0] if names else None)


def save_rules(book: Scorebook, name: str, rules: Rules, replacing: str = "") -> None:
    last = find_last_played(book)
    with book.begin_write() as connection:
        _delete_rules_row(connection, book, replacing)
        if not add_rules(connection, book, name, rules):
            raise InputError(f"Other house rules are already called “{name}”.", "name")
        if last and last.saved_as == replacing:
            change = json.dumps([name, [last.rules.key, last.rules.house]])
            key = _LAST_EDIT.format(book.id)
            connection.execute(setting.delete().where(setting.c.name == key))
            connection.execute(setting.insert(), {"name": key, "value": change})


def clear_rules_edit(book: Scorebook) -> None:
    """Forget the last edit, so that a game with the earlier values has them by choice."""
    with book.begin_write() as connection:
        connection.execute(setting.delete().where(setting.c.name == _LAST_EDIT.format(book.id)))


def add_rules(connection: sa.Connection, book: Scorebook, name: str, rules: Rules) -> bool:
    """Save rules without replacing any. Return False if different rules have the name."""
    query = saved_rules.select().where(saved_rules.c.book_id == book.id)
    taken = {row.key: row.rules for row in connection.execute(query)}
    if (key := normalize_text(name)) in taken:
        return serialization.load_rules(taken[key]) == rules
    if len(taken) >= MAX_SAVED_RULES:
        message = f"A scorebook holds {MAX_SAVED_RULES} sets of house rules at most."
        raise InputError(message, "name")
    row = {"book_id": book.id, "key": key, "name": name, "rules": serialization.dump_rules(rules)}
    connection.execute(saved_rules.insert(), row)
    return True


def delete_rules(book: Scorebook, name: str) -> None:
    with book.begin_write() as connection:
        _delete_rules_row(connection, book, name)


def _delete_rules_row(connection: sa.Connection, book: Scorebook, name: str) -> None:
    in_book, key = saved_rules.c.book_id == book.id, normalize_text(name)
    connection.execute(saved_rules.delete().where(in_book, saved_rules.c.key == key))
