"""Writes an import a little at a time, out of sight, and then shows it all at once.

One long transaction would hold up every table's taps. So the games go into a scorebook of their
own, whose key cannot be typed, and change hands at the end.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

import sqlalchemy as sa

from scorekeeper.book.database import Scorebook
from scorekeeper.book.errors import StorageError
from scorekeeper.book.game_rows import (
    BATCH_SIZE,
    NewGame,
    insert_games,
    remove_games,
    split_into_batches,
)
from scorekeeper.book.players import Roster
from scorekeeper.book.tables import STAGING_KEY, game, scorebook
from scorekeeper.pinochle.entry.record import GameRecord

_ABANDONED_AFTER = timedelta(days=2)
_STAGED_AT_ONCE = 50  # few, since each game waits in memory with its sheet


class StagingArea:
    def __init__(self, book: Scorebook) -> None:
        self._book, self._id = book, 0
        self._waiting: list[tuple[GameRecord, bool]] = []  # each with whether it is deleted

    def add(self, new: GameRecord, *, deleted: bool) -> None:
        self._waiting.append((new, deleted))
        if len(self._waiting) == _STAGED_AT_ONCE:
            with self._book.begin_write() as connection:
                stage = self._id or _create_stage(connection)
                self._write_batch(connection, stage)
            self._id = stage  # only now: the id of a row that was rolled back is given out again

    def move_to_scorebook(self, connection: sa.Connection) -> list[str]:
        """Hand the staged games over and return their ids, but for any that arrived meanwhile."""
        theirs, moved = game.alias(), []
        taken = sa.select(theirs.c.id).where(theirs.c.book_id == self._book.id)
        if self._id:
            free = ~taken.where(theirs.c.id == game.c.id).exists()
            staged = game.update().where(game.c.book_id == self._id, free).returning(game.c.id)
            moved = list(connection.scalars(staged.values(book_id=self._book.id)))
        waiting_ids = [new.game.id for new, _ in self._waiting]
        arrived = set(connection.scalars(taken.where(theirs.c.id.in_(waiting_ids))))
        self._waiting = [
            (new, deleted) for new, deleted in self._waiting if new.game.id not in arrived
        ]
        self._write_batch(connection, self._book.id)
        return [*moved, *(game_id for game_id in waiting_ids if game_id not in arrived)]

    def _write_batch(self, connection: sa.Connection, book_id: int) -> None:
        batch = []
        with Roster(connection, self._book) as roster:
            for record, deleted in self._waiting:
                spelled, ids = roster.register_players(record.game)
                if spelled != record.game:  # otherwise it has been scored already
                    record = GameRecord.from_game(spelled)
                batch.append(NewGame(record, ids, deleted))
        if batch:
            insert_games(connection, book_id, batch)
        self._waiting = []

    def close(self) -> None:
        """Remove this import's leftovers, and those of any import that was killed."""
        old = scorebook.c.key < f"{STAGING_KEY}{date.today() - _ABANDONED_AFTER}"
        abandoned = scorebook.c.key.startswith(STAGING_KEY) & old
        query = sa.select(scorebook.c.id).where(abandoned | (scorebook.c.id == self._id))
        with suppress(StorageError):  # a later import will clean up, and this may have succeeded
            with self._book.begin_read() as connection:
                stages = list(connection.scalars(query))
            for stage in stages:
                remove_stage(self._book, stage)


def hide_games(connection: sa.Connection, book: Scorebook, ids: Sequence[str]) -> int:
    """Take games out of a scorebook quickly. Return the stage that holds them until removed."""
    stage = _create_stage(connection)
    hidden = game.update().values(book_id=stage, watch=None, evening_watch=None)
    for batch in split_into_batches(ids):
        connection.execute(hidden.where(game.c.book_id == book.id, game.c.id.in_(batch)))
    return stage


def remove_stage(book: Scorebook, stage: int) -> None:
    with suppress(StorageError):  # a later import will clean up
        while _remove_batch(book, stage):
            pass


def _create_stage(connection: sa.Connection) -> int:
    key = f"{STAGING_KEY}{date.today()} {secrets.token_hex(16)}"
    create = scorebook.insert().values(key=key).returning(scorebook.c.id)
    return int(connection.execute(create).scalar_one())


def _remove_batch(book: Scorebook, stage: int) -> bool:
    with book.begin_write(adds_data=False) as connection:
        query = sa.select(game.c.pk).where(game.c.book_id == stage).limit(BATCH_SIZE)
        pks = list(connection.scalars(query))
        remove_games(connection, pks)
        if not pks:
            connection.execute(scorebook.delete().where(scorebook.c.id == stage))
    return bool(pks)
