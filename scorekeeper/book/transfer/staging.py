"""Writes an import a little at a time, out of sight, and then shows it all at once.

One long transaction would hold up every table's taps. So the games go into a scorebook of their
own, whose key cannot be typed, and change hands at the end.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta

import sqlalchemy as sa

from scorekeeper.book.database import Scorebook
from scorekeeper.book.errors import StorageError
from scorekeeper.book.game_rows import BATCH_SIZE, NewGame, insert_games, remove_games
from scorekeeper.book.players import Roster
from scorekeeper.book.tables import STAGING_KEY, game, scorebook
from scorekeeper.pinochle.game import Game

_ABANDONED_AFTER = timedelta(days=2)


class StagingArea:
    def __init__(self, book: Scorebook) -> None:
        self._book, self._id = book, 0
        self._waiting: list[tuple[Game, bool]] = []

    def add(self, new: Game, *, deleted: bool) -> None:
        self._waiting.append((new, deleted))
        if len(self._waiting) == BATCH_SIZE:
            with self._book.begin_write() as connection:
                stage = self._id or _create_staging_scorebook(connection)
                self._write_batch(connection, stage)
            self._id = stage  # only now: the id of a row that was rolled back is given out again

    def move_to_scorebook(self, connection: sa.Connection) -> None:
        """A game that has arrived meanwhile by another way is left as it is."""
        theirs = game.alias()
        taken = sa.select(theirs.c.id).where(theirs.c.book_id == self._book.id)
        if self._id:
            free = ~taken.where(theirs.c.id == game.c.id).exists()
            staged = game.update().where(game.c.book_id == self._id, free)
            connection.execute(staged.values(book_id=self._book.id))
        last = [each.id for each, _ in self._waiting]
        arrived = set(connection.scalars(taken.where(theirs.c.id.in_(last))))
        self._waiting = [each for each in self._waiting if each[0].id not in arrived]
        self._write_batch(connection, self._book.id)

    def _write_batch(self, connection: sa.Connection, book_id: int) -> None:
        with Roster(connection, self._book) as roster:
            batch = [
                NewGame(*roster.register_players(each), deleted=gone)
                for each, gone in self._waiting
            ]
        if batch:
            insert_games(connection, book_id, batch)
        self._waiting = []

    def clear(self) -> None:
        """Its own leftovers, and those of any import that was killed."""
        old = scorebook.c.key < f"{STAGING_KEY}{date.today() - _ABANDONED_AFTER}"
        abandoned = scorebook.c.key.startswith(STAGING_KEY) & old
        with self._book.begin_read() as connection:
            query = sa.select(scorebook.c.id).where(abandoned | (scorebook.c.id == self._id))
            stages = list(connection.scalars(query))
        for stage in stages:
            while _remove_batch(self._book, stage):
                pass


@contextmanager
def open_staging_area(book: Scorebook) -> Iterator[StagingArea]:
    stage = StagingArea(book)
    try:
        yield stage
    finally:
        with suppress(StorageError):  # a later import will, and this one may have succeeded
            stage.clear()


def _create_staging_scorebook(connection: sa.Connection) -> int:
    key = f"{STAGING_KEY}{date.today()} {secrets.token_hex(16)}"
    added = connection.execute(scorebook.insert().values(key=key).returning(scorebook.c.id))
    return int(added.scalar_one())


def _remove_batch(book: Scorebook, stage: int) -> bool:
    with book.begin_write(adds_data=False) as connection:
        some = sa.select(game.c.pk).where(game.c.book_id == stage).limit(BATCH_SIZE)
        pks = list(connection.scalars(some))
        remove_games(connection, pks)
        if not pks:
            connection.execute(scorebook.delete().where(scorebook.c.id == stage))
    return bool(pks)
