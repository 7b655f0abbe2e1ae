"""Reading, creating, changing and deleting nights, and their two links."""

import secrets
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import evenings, games, night_ends, night_rows, queries
from scorekeeper.book.database import Database, Scorebook
from scorekeeper.book.game_rows import DamagedRowError, DamageLog, remove_games
from scorekeeper.book.models import Cursor, StoredGame, StoredNight
from scorekeeper.book.tables import LINKS, game, night
from scorekeeper.pinochle.errors import ConflictError, InputError, NotFoundError
from scorekeeper.pinochle.night.models import Night, Round
from scorekeeper.pinochle.validation.games import is_valid_id

GamesById = dict[str, StoredGame]
_NOT_FOUND = "That game night is not in this scorebook."
_HAS_ID = (night.c.book_id == sa.bindparam("book"), night.c.id == sa.bindparam("id"))
_NEWEST_FIRST = (night.c.date.desc(), night.c.pk.desc())
_BY_ID = night.select().where(*_HAS_ID)
_IS_TABLE = (game.c.book_id == night.c.book_id, game.c.night == night.c.id)
_TAPS = sa.select(sa.func.coalesce(sa.func.sum(game.c.version), 0)).where(*_IS_TABLE)
_VERSIONS = sa.select(night.c.version, _TAPS.scalar_subquery()).where(*_HAS_ID)
_LINKED = sa.select(*night.c["book_id", "id", "version", "rounds", "ends_at"])
_BY_LINK = {c.name: _LINKED.where(c == sa.bindparam("token")) for c in LINKS if c.table is night}


class NightLink(StrEnum):
    """A night's two links. Each value is the name of its column."""

    PLAYERS = "players_link"
    BOARD = "board_link"


class NightLinkTarget(NamedTuple):
    book: Scorebook
    night_id: str
    token: str
    version: int
    rounds: str  # as stored
    has_ended: bool


class NightListPage(NamedTuple):
    nights: list[StoredNight]
    more: Cursor | None


def find_night(connection: sa.Connection, book: Scorebook, night_id: str) -> StoredNight | None:
    values = {"book": book.id, "id": night_id}
    row = connection.execute(_BY_ID, values).mappings().first() if is_valid_id(night_id) else None
    return night_rows.load_night_row(connection, row) if row else None


def load_night(connection: sa.Connection, book: Scorebook, night_id: str) -> StoredNight:
    if found := find_night(connection, book, night_id):
        return found
    raise NotFoundError(_NOT_FOUND)


def get_night(book: Scorebook, night_id: str) -> StoredNight:
    with book.begin_read() as connection:
        return load_night(connection, book, night_id)


def load_round_games(connection: sa.Connection, book: Scorebook, draw: Round) -> GamesById:
    return {g.game.id: g for g in queries.load_games_by_id(connection, book, draw.games)}


def get_round_games(book: Scorebook, draw: Round) -> GamesById:
    with book.begin_read() as connection:
        return load_round_games(connection, book, draw)


def get_live_version(book: Scorebook, night_id: str) -> str:
    """Return a version that moves with every tap at every table, for a page of their progress."""
    with book.begin_read() as connection:
        values = {"book": book.id, "id": night_id}
        if is_valid_id(night_id) and (row := connection.execute(_VERSIONS, values).first()):
            return f"{row[0]}.{row[1]}"
    raise NotFoundError(_NOT_FOUND)


def list_night_page(book: Scorebook, size: int, after: Cursor | None = None) -> NightListPage:
    """Return one page of nights, newest first."""
    query = sa.select(night.c.id, night.c.date, night.c.pk).where(night.c.book_id == book.id)
    query = query.where(sa.tuple_(night.c.date, night.c.pk) < after) if after else query
    with book.begin_read() as connection:
        rows = connection.execute(query.order_by(*_NEWEST_FIRST).limit(size + 1)).all()
    found = list(iter_nights(book, [row.id for row in rows[:size]], damaged=[]))
    return NightListPage(found, (rows[size - 1].date, rows[size - 1].pk) if rows[size:] else None)


def list_night_ids(book: Scorebook, date: str = "") -> list[str]:
    """Return the ids of every night, or of one date's, oldest first."""
    query = sa.select(night.c.id).where(night.c.book_id == book.id)
    query = query.where(night.c.date == date) if date else query
    return book.fetch_column(query.order_by(night.c.date, night.c.pk))


def iter_nights(book: Scorebook, ids: list[str], damaged: DamageLog) -> Iterator[StoredNight]:
    for night_id in ids:
        try:
            with book.begin_read() as connection:
                found = find_night(connection, book, night_id)
        except DamagedRowError as error:
            damaged.append(error)
        else:
            yield from filter(None, [found])


def list_damaged_nights(book: Scorebook) -> DamageLog:
    found: DamageLog = []
    deque(iter_nights(book, list_night_ids(book), found), maxlen=0)
    return found


def list_current_nights(book: Scorebook, limit: int) -> list[StoredNight]:
    """Return tonight's nights, and any with a table still playing, newest first."""
    playing = sa.select(game.c.night).where(*queries.match_games_in_progress(book))
    with book.begin_read() as connection:
        is_tonight = night.c.date == evenings.get_current_evening(connection, book.id)
        is_current = is_tonight | night.c.id.in_(playing)
        query = sa.select(night.c.id).where(night.c.book_id == book.id, is_current)
        found = list(connection.scalars(query.order_by(*_NEWEST_FIRST).limit(limit)))
    return list(iter_nights(book, found, damaged=[]))


def create_night(book: Scorebook, new: Night) -> tuple[StoredNight, bool]:
    """Create a night unless its id exists. Return the stored night, and whether it is new."""
    with book.begin_write() as connection:
        if new.id and (found := find_night(connection, book, new.id)):
            return found, False
        if new.rounds:
            raise InputError(
                "A new game night has no rounds. Seat them, or import a backup.", "rounds"
            )
        new = replace(new, id=new.id or games.generate_id())
        night_rows.insert_night(connection, book, new)
        return load_night(connection, book, new.id), True


def change_night(book: Scorebook, night_id: str, decide: Callable[[Night], Night]) -> StoredNight:
    """Change anything about a night but its rounds."""
    with book.begin_write() as connection:
        old = load_night(connection, book, night_id)
        if (new := decide(old.night)) != old.night:
            edited = replace(old, edits=(*old.edits, secrets.token_hex(4)))
            night_rows.save_night(connection, book, edited, new)
        return load_night(connection, book, night_id)


def end_or_reopen_night(book: Scorebook, night_id: str, *, ended: bool) -> None:
    with book.begin_write(adds_data=False) as connection:
        night_ends.set_ended(connection, load_night(connection, book, night_id).pk, ended=ended)


def delete_night(book: Scorebook, night_id: str) -> None:
    """Delete a night, unless it has a score in it."""
    with book.begin_revoke() as connection:
        old = load_night(connection, book, night_id)
        tables = queries.load_games_by_id(connection, book, list(old.scores))
        if any(stored.game.has_begun for stored in tables):
            message = "This game night has scores, so it was not deleted. Delete its games first."
            raise ConflictError(message)
        remove_games(connection, [stored.pk for stored in tables])
        night_rows.remove_night(connection, book, old)


def switch_link(book: Scorebook, night_id: str, link: NightLink, *, on: bool) -> None:
    """Turn a link on or off. Turned on again, it is a new link."""
    with book.begin_revoke() as connection:
        update = night.update().where(night.c.pk == load_night(connection, book, night_id).pk)
        token = sa.func.coalesce(night.c[link], secrets.token_hex(9)) if on else None
        connection.execute(update.values({night.c[link]: token}))


def find_by_link(database: Database, link: NightLink, token: str) -> NightLinkTarget | None:
    with database.begin_read() as connection:
        query, values = _BY_LINK[link.value], {"token": token}
        row = connection.execute(query, values).first() if is_valid_id(token) else None
    if row is None:
        return None
    book, has_ended = Scorebook(database, row.book_id), night_ends.has_ended(row.ends_at)
    return NightLinkTarget(book, row.id, token, row.version, row.rounds, has_ended)


def get_by_link(database: Database, link: NightLink, token: str) -> NightLinkTarget:
    if found := find_by_link(database, link, token):
        return found
    message = "This link has been turned off, or never existed. Ask the organizer for a new one."
    raise NotFoundError(message)


@lru_cache(maxsize=16)
def load_linked_night(linked: NightLinkTarget) -> StoredNight:
    """Return a link's night, cached: when a table finishes, a whole room asks at once."""
    return get_night(linked.book, linked.night_id)
