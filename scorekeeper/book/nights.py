"""Reading, creating, changing and deleting nights, and their two links."""

import secrets
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import games, night_rows, queries
from scorekeeper.book.database import Database, Scorebook
from scorekeeper.book.evenings import get_current_evening
from scorekeeper.book.game_rows import DamagedRowError, remove_games
from scorekeeper.book.models import Cursor, StoredGame, StoredNight
from scorekeeper.book.tables import game, night
from scorekeeper.pinochle.errors import ConflictError, InputError, NotFoundError
from scorekeeper.pinochle.night.models import Night, Round
from scorekeeper.pinochle.validation.games import is_valid_id

_NO_SUCH = "This scorebook has no such night."
_THIS = (night.c.book_id == sa.bindparam("book"), night.c.id == sa.bindparam("id"))
_NEWEST_FIRST = (night.c.date.desc(), night.c.pk.desc())
_ONE = night.select().where(*_THIS)
_TAPS = sa.select(sa.func.coalesce(sa.func.sum(game.c.version), 0)).where(
    game.c.book_id == night.c.book_id, game.c.night == night.c.id
)
_VERSIONS = sa.select(night.c.version, _TAPS.scalar_subquery()).where(*_THIS)


class NightListPage(NamedTuple):
    nights: list[StoredNight]
    more: Cursor | None


def find_night(connection: sa.Connection, book: Scorebook, night_id: str) -> StoredNight | None:
    values = {"book": book.id, "id": night_id}
    row = connection.execute(_ONE, values).mappings().first() if is_valid_id(night_id) else None
    return night_rows.load_night_row(connection, row) if row else None


def load_night(connection: sa.Connection, book: Scorebook, night_id: str) -> StoredNight:
    if found := find_night(connection, book, night_id):
        return found
    raise NotFoundError(_NO_SUCH)


def get_night(book: Scorebook, night_id: str) -> StoredNight:
    with book.begin_read() as connection:
        return load_night(connection, book, night_id)


def load_round_games(
    connection: sa.Connection, book: Scorebook, played: Round
) -> dict[str, StoredGame]:
    return {each.game.id: each for each in queries.load_games_by_id(connection, book, played.games)}


def get_round_games(book: Scorebook, played: Round) -> dict[str, StoredGame]:
    with book.begin_read() as connection:
        return load_round_games(connection, book, played)


def get_live_version(book: Scorebook, night_id: str) -> str:
    """It moves with every tap at every table, for a page that shows how far each has got."""
    with book.begin_read() as connection:
        values = {"book": book.id, "id": night_id}
        found = connection.execute(_VERSIONS, values).first() if is_valid_id(night_id) else None
    if found is None:
        raise NotFoundError(_NO_SUCH)
    return f"{found[0]}.{found[1]}"


def list_night_page(book: Scorebook, size: int, after: Cursor | None = None) -> NightListPage:
    """Newest first."""
    query = sa.select(night.c.id, night.c.date, night.c.pk).where(night.c.book_id == book.id)
    query = query.where(sa.tuple_(night.c.date, night.c.pk) < after) if after else query
    with book.begin_read() as connection:
        rows = connection.execute(query.order_by(*_NEWEST_FIRST).limit(size + 1)).all()
    found = list(iter_nights(book, [row.id for row in rows[:size]], damaged=[]))
    return NightListPage(found, (rows[size - 1].date, rows[size - 1].pk) if rows[size:] else None)


def list_night_ids(book: Scorebook, date: str = "") -> list[str]:
    """Oldest first."""
    query = sa.select(night.c.id).where(night.c.book_id == book.id)
    query = query.where(night.c.date == date) if date else query
    with book.begin_read() as connection:
        return list(connection.scalars(query.order_by(night.c.date, night.c.pk)))


def iter_nights(
    book: Scorebook, wanted: list[str], damaged: list[DamagedRowError]
) -> Iterator[StoredNight]:
    for night_id in wanted:
        try:
            with book.begin_read() as connection:
                found = find_night(connection, book, night_id)
        except DamagedRowError as each:
            damaged.append(each)
        else:
            yield from filter(None, [found])


def list_damaged_nights(book: Scorebook) -> list[DamagedRowError]:
    found: list[DamagedRowError] = []
    deque(iter_nights(book, list_night_ids(book), found), maxlen=0)
    return found


def list_current_nights(book: Scorebook, most: int) -> list[StoredNight]:
    """Tonight's, and any with a table still playing. Newest first."""
    playing = sa.select(game.c.night).where(
        game.c.book_id == book.id, game.c.playing == sa.true(), game.c.deleted != sa.true()
    )
    with book.begin_read() as connection:
        wanted = (night.c.date == get_current_evening(connection, book.id)) | night.c.id.in_(
            playing
        )
        query = sa.select(night.c.id).where(night.c.book_id == book.id, wanted)
        found = list(connection.scalars(query.order_by(*_NEWEST_FIRST).limit(most)))
    return list(iter_nights(book, found, damaged=[]))


def create_night(book: Scorebook, new: Night) -> tuple[StoredNight, bool]:
    """The night with this id, and whether it is new."""
    with book.begin_write() as connection:
        if new.id and (found := find_night(connection, book, new.id)):
            return found, False
        if new.rounds:
            raise InputError("A new night has no rounds. Draw them, or import a backup.", "rounds")
        new = replace(new, id=new.id or games.generate_id())
        night_rows.insert_night(connection, book, new)
        return load_night(connection, book, new.id), True


def change_night(book: Scorebook, night_id: str, decide: Callable[[Night], Night]) -> StoredNight:
    """For anything but its rounds."""
    with book.begin_write() as connection:
        old = load_night(connection, book, night_id)
        if (new := decide(old.night)) != old.night:
            night_rows.save_night(connection, book, old, new)
        return load_night(connection, book, night_id)


def delete_night(book: Scorebook, night_id: str) -> None:
    """Only one with no score in it."""
    with book.begin_revoke() as connection:
        old = load_night(connection, book, night_id)
        kept = queries.load_games_by_id(connection, book, list(old.scores))
        if any(each.game.has_begun for each in kept):
            raise ConflictError(
                "This night has scores in it, so it was kept. Delete its games first."
            )
        remove_games(connection, [each.pk for each in kept])
        night_rows.remove_night(connection, book, old)


class NightLink(StrEnum):
    """By its column."""

    PLAYERS = "players_link"
    BOARD = "board_link"


class LinkedNight(NamedTuple):
    book: Scorebook
    night_id: str
    token: str
    version: int
    rounds: str  # as stored


_BY_LINK = {
    link: sa.select(*night.c["book_id", "id", link, "version", "rounds"]).where(
        night.c[link] == sa.bindparam("token")
    )
    for link in NightLink
}


def switch_link(book: Scorebook, night_id: str, link: NightLink, *, on: bool) -> None:
    """Turned on again, it is a new link."""
    with book.begin_revoke() as connection:
        this = night.update().where(night.c.pk == load_night(connection, book, night_id).pk)
        token = sa.func.coalesce(night.c[link], secrets.token_hex(9)) if on else None
        connection.execute(this.values({night.c[link]: token}))


def find_by_link(database: Database, link: NightLink, token: str) -> LinkedNight | None:
    with database.begin_read() as connection:
        row = (
            connection.execute(_BY_LINK[link], {"token": token}).first()
            if is_valid_id(token)
            else None
        )
    return LinkedNight(Scorebook(database, row[0]), *row[1:]) if row else None


def get_by_link(database: Database, link: NightLink, token: str) -> LinkedNight:
    if found := find_by_link(database, link, token):
        return found
    raise NotFoundError(
        "This link has been turned off, or never existed. Ask whoever runs the night."
    )


@lru_cache(maxsize=16)
def load_linked_night(opened: LinkedNight) -> StoredNight:
    """When a table finishes, a whole room asks for the same version within a second."""
    return get_night(opened.book, opened.night_id)


def is_night_over(opened: LinkedNight) -> bool:
    """Its evening has passed, and its last round is finished."""
    stored = load_linked_night(opened)
    if stored.night.rounds[-1].list_open_tables(stored.scores):
        return False
    with opened.book.begin_read() as connection:
        return stored.night.date < get_current_evening(connection, opened.book.id)
