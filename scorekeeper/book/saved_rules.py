"""The house rules that a scorebook keeps by name."""

import json

import sqlalchemy as sa

from scorekeeper.book import queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import GameFilter, LastPlayedRules
from scorekeeper.book.serialization import dump_rules, load_rules
from scorekeeper.book.tables import saved_rules, setting
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import normalize_text
from scorekeeper.pinochle.validation import values
from scorekeeper.pinochle.validation.nights import make_ending_explicit, remove_night_defaults

MAX_SAVED_RULES = 100


def parse_rules_name(value: object) -> str:
    return values.parse_name(value, "name", "The name of the house rules")


def load_saved_rules(book: Scorebook) -> dict[str, Rules]:
    query = saved_rules.select().where(saved_rules.c.book_id == book.id)
    with book.begin_read() as connection:
        rows = connection.execute(query.order_by(saved_rules.c.key))
        return {row.name: load_rules(row.rules) for row in rows}


def find_last_played(book: Scorebook) -> LastPlayedRules | None:
    latest, _ = queries.list_game_page(book, GameFilter(), 1)
    if not latest:
        return None
    rules, saved = latest[0].game.rules.original_rules, load_saved_rules(book)
    if latest[0].night:
        same = (each for each in saved.values() if make_ending_explicit(each) == rules)
        rules = next(same, None) or remove_night_defaults(rules)
    names = [name for name in saved if saved[name] == rules]
    with book.begin_read() as connection:
        change = connection.scalar(
            sa.select(setting.c.value).where(setting.c.name == _make_edit_setting_name(book))
        )
    if change:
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
            connection.execute(
                setting.delete().where(setting.c.name == _make_edit_setting_name(book))
            )
            connection.execute(
                setting.insert(), {"name": _make_edit_setting_name(book), "value": change}
            )


def clear_rules_edit(book: Scorebook) -> None:
    """From here on, a game with the earlier values has them because the table chose them."""
    with book.begin_write() as connection:
        connection.execute(setting.delete().where(setting.c.name == _make_edit_setting_name(book)))


def _make_edit_setting_name(book: Scorebook) -> str:
    """A game holds values and no name, so this setting leads from the old values to the name."""
    return f"changed_rules:{book.id}"


def add_rules(connection: sa.Connection, book: Scorebook, name: str, rules: Rules) -> bool:
    """Never replaces any. False if the name is taken by different rules."""
    query = saved_rules.select().where(saved_rules.c.book_id == book.id)
    taken = {row.key: row.rules for row in connection.execute(query)}
    if normalize_text(name) in taken:
        return load_rules(taken[normalize_text(name)]) == rules
    if len(taken) >= MAX_SAVED_RULES:
        raise InputError(
            f"A scorebook holds {MAX_SAVED_RULES} sets of house rules at most.", "name"
        )
    row = {
        "book_id": book.id,
        "key": normalize_text(name),
        "name": name,
        "rules": dump_rules(rules),
    }
    connection.execute(saved_rules.insert(), row)
    return True


def delete_rules(book: Scorebook, name: str) -> None:
    with book.begin_write() as connection:
        _delete_rules_row(connection, book, name)


def _delete_rules_row(connection: sa.Connection, book: Scorebook, name: str) -> None:
    mine = saved_rules.c.book_id == book.id
    connection.execute(saved_rules.delete().where(mine, saved_rules.c.key == normalize_text(name)))
