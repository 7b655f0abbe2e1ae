"""The house rules that a scorebook keeps by name."""

import json

import sqlalchemy as sa

from scorekeeper.book import queries, serialization
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import GameFilter, LastPlayedRules
from scorekeeper.book.setting_rows import save_setting
from scorekeeper.book.tables import saved_rules, setting
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import normalize_text
from scorekeeper.pinochle.validation import nights, values
from scorekeeper.pinochle.validation.rules import is_built_in_name, name_rules

MAX_SAVED_RULES = 100
# Leads from the values last played to the rules that they became, even under a new name.
_LAST_EDIT = "changed_rules:{}"


def parse_rules_name(value: object) -> str:
    return values.parse_name(value, "name", "The name of the house rules")


def load_saved_rules(book: Scorebook) -> dict[str, Rules]:
    query = saved_rules.select().where(saved_rules.c.book_id == book.id).order_by(saved_rules.c.key)
    with book.begin_read() as connection:
        rows = connection.execute(query).all()
    return {row.name: name_rules(serialization.load_rules(row.rules), row.name) for row in rows}


def find_last_played(book: Scorebook) -> LastPlayedRules | None:
    """Return the latest game's rules, with the name that they are saved under now, if any."""
    latest, _ = queries.list_game_page(book, GameFilter(), 1)
    if not latest:
        return None
    rules, saved = latest[0].game.rules.original_rules, load_saved_rules(book)
    if latest[0].night:
        same = (other for other in saved.values() if nights.make_ending_explicit(other) == rules)
        rules = next(same, None) or nights.remove_night_defaults(rules)
    played_as = latest[0].game.rules.saved_name
    names = [played_as] if played_as in saved else []
    if played_as or rules.house:  # renamed since, or played before games kept a name
        names += [name for name in saved if saved[name] == rules]
    query = sa.select(setting.c.value).where(setting.c.name == _LAST_EDIT.format(book.id))
    if change := book.database.fetch_value(query):
        name, earlier = json.loads(change)
        if name in saved and [rules.key, rules.house] == earlier:
            names.insert(0, name)
    return LastPlayedRules(rules, len(latest[0].game.players), names[0] if names else None)


def save_rules(book: Scorebook, name: str, rules: Rules, replacing: str = "") -> None:
    """Save rules under a name that is free, in place of those called `replacing`."""
    if is_built_in_name(name):
        message = f"“{name}” is the name of a built-in game. Give your rules a name of their own."
        raise InputError(message, "name")
    last = find_last_played(book)
    with book.begin_write() as connection:
        _delete_rules_row(connection, book, replacing)
        if not add_rules(connection, book, name, rules):
            message = f"Other house rules are already called “{name}”. Choose another name."
            raise InputError(message, "name")
        if last and last.saved_as == replacing:
            change = json.dumps([name, [last.rules.key, last.rules.house]])
            save_setting(connection, _LAST_EDIT.format(book.id), change)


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
        message = f"A scorebook holds {MAX_SAVED_RULES} sets of house rules at most. Delete one."
        raise InputError(message, "name")
    row = {"book_id": book.id, "key": key, "name": name, "rules": serialization.dump_rules(rules)}
    connection.execute(saved_rules.insert(), row)
    return True


def delete_rules(book: Scorebook, name: str) -> None:
    with book.begin_write() as connection:
        _delete_rules_row(connection, book, name)


def delete_rules_if_unchanged(
    connection: sa.Connection, book: Scorebook, name: str, stored: str
) -> None:
    is_same = (saved_rules.c.name == name) & (saved_rules.c.rules == stored)
    connection.execute(saved_rules.delete().where(saved_rules.c.book_id == book.id, is_same))


def _delete_rules_row(connection: sa.Connection, book: Scorebook, name: str) -> None:
    in_book, key = saved_rules.c.book_id == book.id, normalize_text(name)
    connection.execute(saved_rules.delete().where(in_book, saved_rules.c.key == key))
