"""A night's two links: one for its players' phones, and one for a board."""

import secrets
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book.database import Database, Scorebook
from scorekeeper.book.evenings import tonight
from scorekeeper.book.models import StoredNight
from scorekeeper.book.nights import queries
from scorekeeper.book.tables import night
from scorekeeper.pinochle.refusal import Missing
from scorekeeper.pinochle.validation.games import is_id


class Link(StrEnum):
    """By its column."""

    PLAYERS = "players_link"
    BOARD = "board_link"


class Opened(NamedTuple):
    book: Scorebook
    night_id: str
    token: str
    version: int
    rounds: str  # as stored


_OPENS = {
    link: sa.select(*night.c["book_id", "id", link, "version", "rounds"]).where(
        night.c[link] == sa.bindparam("token")
    )
    for link in Link
}


def switch(book: Scorebook, night_id: str, link: Link, *, on: bool) -> None:
    """Turned on again, it is a new link."""
    with book.revoking() as connection:
        this = night.update().where(night.c.pk == queries.load(connection, book, night_id).pk)
        token = sa.func.coalesce(night.c[link], secrets.token_hex(9)) if on else None
        connection.execute(this.values({night.c[link]: token}))


def find(database: Database, link: Link, token: str) -> Opened | None:
    with database.reading() as connection:
        row = connection.execute(_OPENS[link], {"token": token}).first() if is_id(token) else None
    return Opened(Scorebook(database, row[0]), *row[1:]) if row else None


def opened_by(database: Database, link: Link, token: str) -> Opened:
    if found := find(database, link, token):
        return found
    raise Missing("This link has been turned off, or never existed. Ask whoever runs the night.")


@lru_cache(maxsize=16)
def night_at(opened: Opened) -> StoredNight:
    """When a table finishes, a whole room asks for the same version within a second."""
    return queries.get(opened.book, opened.night_id)


def is_over(opened: Opened) -> bool:
    """Its evening has passed, and its last round is finished."""
    stored = night_at(opened)
    if stored.night.rounds[-1].open_tables(stored.scores):
        return False
    with opened.book.reading() as connection:
        return stored.night.date < tonight(connection, opened.book.id)
