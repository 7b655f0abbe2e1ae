"""When a night ends for its players: a day after its last change, or when the organizer says."""

import time

import sqlalchemy as sa

from scorekeeper.book.database import Scorebook
from scorekeeper.book.tables import BUMP_NIGHT, night

DAY_SECONDS = 24 * 60 * 60


def has_ended(ends_at: float | None) -> bool:
    return ends_at is not None and ends_at <= time.time()


def postpone_end(
    connection: sa.Connection, book: Scorebook, night_id: str, *, has_score: bool
) -> None:
    """Give a night another day after a change. One that has ended stays so.

    The days count from its first score, so that it can be set up well ahead.
    """
    is_running = night.c.ends_at > time.time()
    is_due = (is_running | night.c.ends_at.is_(None)) if has_score else is_running
    update = night.update().where(night.c.book_id == book.id, night.c.id == night_id, is_due)
    connection.execute(update.values(ends_at=time.time() + DAY_SECONDS))


def cancel_end(connection: sa.Connection, book: Scorebook, night_id: str) -> None:
    """Stop counting the day for a night whose only score was a trial, and has been undone."""
    is_unplayed = (night.c.ends_at > time.time()) & ~night.c.is_date_fixed
    update = night.update().where(night.c.book_id == book.id, night.c.id == night_id, is_unplayed)
    connection.execute(update.values(ends_at=None))


def set_ended(connection: sa.Connection, night_pk: int, *, ended: bool) -> None:
    ends_at = 0 if ended else time.time() + DAY_SECONDS
    connection.execute(BUMP_NIGHT.where(night.c.pk == night_pk).values(ends_at=ends_at))
