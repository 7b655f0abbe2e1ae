"""The limit on what a visitor's scorebook may hold on a public server."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import sqlalchemy as sa

from scorekeeper.book.database import Scorebook
from scorekeeper.book.tables import entrant, game, journal, night, past_import, player, seat
from scorekeeper.pinochle.errors import TooLargeError

MAX_SCOREBOOK_BYTES = 1_000_000_000
ROW_BYTES = 100  # a row's numbers, ids and index entries
MAX_WRITE_BYTES = 4_000_000  # more than one request can add
FULL_SECONDS = 60  # how long a full scorebook is refused without being measured again


@dataclass
class _Measurement:
    size: int
    taken_at: float
    writes_since: int = 0

    def is_stale(self, room: int) -> bool:
        if self.size >= room:
            return time.monotonic() - self.taken_at > FULL_SECONDS
        return self.size + self.writes_since * MAX_WRITE_BYTES >= room


class Quota:
    """The size check. Measuring reads the whole scorebook, so it is done only near the limit."""

    def __init__(self, owner: Scorebook, measure_uploads: Callable[[Scorebook], int]) -> None:
        self._owner, self._measure_uploads = owner, measure_uploads
        self._measurements: dict[int, _Measurement] = {}

    def check(self, book: Scorebook, incoming: int) -> None:
        """Refuse a write, or an upload of `incoming` bytes, that a visitor has no room for."""
        if book == self._owner:
            return
        waiting = self._measure_uploads(book)
        room = MAX_SCOREBOOK_BYTES - waiting - incoming
        last = self._measurements.get(book.id)
        if last is None or last.is_stale(room):
            last = _Measurement(measure_scorebook(book), time.monotonic())
            self._measurements[book.id] = last
        if last.size >= room:
            uploads = "Files waiting to be imported count, and are removed after a day. "
            raise TooLargeError(
                f"This server allows a scorebook {MAX_SCOREBOOK_BYTES // 10**6:,} MB, and this "
                f"one has no room for that, so nothing was saved. {uploads if waiting else ''}"
                "You can still read and export its games, and start a new scorebook."
            )
        last.writes_since += 1


def measure_scorebook(book: Scorebook) -> int:
    """Return about how many bytes a scorebook takes, with any import in progress."""
    players = sa.select(player.c.id).where(player.c.book_id == book.id)
    games = sa.select(seat.c.game_pk).where(seat.c.player_id.in_(players))
    rows = {
        game: game.c.pk.in_(games),
        seat: seat.c.player_id.in_(players),
        journal: journal.c.game_pk.in_(games),
        player: player.c.book_id == book.id,
        night: night.c.book_id == book.id,
        past_import: past_import.c.book_id == book.id,
        entrant: entrant.c.player_id.in_(players),
    }
    total = 0
    with book.begin_read() as connection:
        for table, in_book in rows.items():
            texts = (column for column in table.c if isinstance(column.type, sa.Text))
            sizes = (_count_bytes(connection, column) for column in texts if not column.nullable)
            size = sa.func.sum(sum(sizes, sa.literal(ROW_BYTES)))
            total += connection.scalar(sa.select(size).select_from(table).where(in_book)) or 0
    return total


def _count_bytes(connection: sa.Connection, text: sa.ColumnElement[str]) -> sa.ColumnElement[int]:
    if connection.dialect.name == "sqlite":
        return sa.func.length(sa.cast(text, sa.LargeBinary))
    return sa.func.octet_length(text)
