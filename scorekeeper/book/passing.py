"""How many cards a table has said that it passes, where its house rules do not say."""

import sqlalchemy as sa

from scorekeeper.book.database import Scorebook
from scorekeeper.book.setting_rows import save_setting
from scorekeeper.book.tables import setting
from scorekeeper.pinochle.rules import Rules


def load_cards_passed(book: Scorebook, rules: Rules) -> int | None:
    query = sa.select(setting.c.value).where(setting.c.name == _name_setting(book, rules))
    found = book.database.fetch_value(query)
    return None if found is None else int(found)


def save_cards_passed(book: Scorebook, rules: Rules, count: int) -> None:
    with book.begin_write(adds_data=False) as connection:
        save_setting(connection, _name_setting(book, rules), str(count))


def _name_setting(book: Scorebook, rules: Rules) -> str:
    return f"cards_passed:{book.id}:{rules.key}"
