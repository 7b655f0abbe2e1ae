"""The names a scorebook remembers. Each has one spelling, used in all its games."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from ..pinochle.seating import name_key
from .database import Scorebook
from .kept import dump_players
from .tables import game, player


def remembered(book: Scorebook) -> list[str]:
    """Those who played most recently first."""
    order = (player.c.last_played.desc(), player.c.key)
    query = sa.select(player.c.name).where(player.c.book_id == book.id).order_by(*order)
    with book.reading() as connection:
        return list(connection.scalars(query))


def seated(name: str) -> sa.ColumnElement[bool]:
    """The condition that a game has this player."""
    return game.c.players.contains(dump_players([name]), autoescape=True)


class Roster:
    """A scorebook's players within one transaction."""

    def __init__(self, connection: sa.Connection, book: Scorebook) -> None:
        self.connection, self.book = connection, book
        rows = connection.execute(player.select().where(player.c.book_id == book.id))
        self.known = {row.key: (row.name, row.last_played) for row in rows}
        self.unsaved: set[str] = set()

    def spelled(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.known.get(name_key(name), (name,))[0] for name in names)

    def seat(self, names: Sequence[str], date: str, *, later: bool = False) -> tuple[str, ...]:
        """Remembers these players, and returns their names as the scorebook spells them.

        With `later`, nothing is written until `save`.
        """
        for name in (spelled := self.spelled(names)):
            if self.known.get(name_key(name), ("", ""))[1] < date:
                self.known[name_key(name)] = (name, date)
                self.unsaved.add(name_key(name))
        if not later:
            self.save()
        return spelled

    def save(self) -> None:
        while self.unsaved:
            name, date = self.known[key := self.unsaved.pop()]
            self.connection.execute(player.delete().where(self._is(key)))
            values = {"book_id": self.book.id, "key": key, "name": name, "last_played": date}
            self.connection.execute(player.insert(), values)

    def forget_if_unseated(self, names: Iterable[str]) -> None:
        for name in names:
            games = sa.select(game.c.pk).where(game.c.book_id == self.book.id, seated(name))
            if self.connection.scalar(games.limit(1)) is None:
                self.forget(name)

    def forget(self, name: str) -> None:
        self.connection.execute(player.delete().where(self._is(name_key(name))))
        self.known.pop(name_key(name), None)

    def _is(self, key: str) -> sa.ColumnElement[bool]:
        return (player.c.book_id == self.book.id) & (player.c.key == key)
