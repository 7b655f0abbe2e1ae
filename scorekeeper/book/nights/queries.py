"""Reading nights."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.evenings import tonight
from scorekeeper.book.models import Cursor, StoredGame, StoredNight
from scorekeeper.book.nights import stored
from scorekeeper.book.stored import Damaged
from scorekeeper.book.tables import game, night
from scorekeeper.pinochle.night.night import Round
from scorekeeper.pinochle.refusal import Missing
from scorekeeper.pinochle.validation.games import is_id

_NO_SUCH = "This scorebook has no such night."
_THIS = (night.c.book_id == sa.bindparam("book"), night.c.id == sa.bindparam("id"))
_NEWEST_FIRST = (night.c.date.desc(), night.c.pk.desc())
_ONE = night.select().where(*_THIS)
_TAPS = sa.select(sa.func.coalesce(sa.func.sum(game.c.version), 0)).where(
    game.c.book_id == night.c.book_id, game.c.night == night.c.id
)
_VERSIONS = sa.select(night.c.version, _TAPS.scalar_subquery()).where(*_THIS)


class Page(NamedTuple):
    nights: list[StoredNight]
    more: Cursor | None


def find(connection: sa.Connection, book: Scorebook, night_id: str) -> StoredNight | None:
    values = {"book": book.id, "id": night_id}
    row = connection.execute(_ONE, values).mappings().first() if is_id(night_id) else None
    return stored.load(connection, row) if row else None


def load(connection: sa.Connection, book: Scorebook, night_id: str) -> StoredNight:
    if found := find(connection, book, night_id):
        return found
    raise Missing(_NO_SUCH)


def get(book: Scorebook, night_id: str) -> StoredNight:
    with book.reading() as connection:
        return load(connection, book, night_id)


def games_of(connection: sa.Connection, book: Scorebook, played: Round) -> dict[str, StoredGame]:
    return {each.game.id: each for each in queries.with_ids(connection, book, played.games)}


def get_round_games(book: Scorebook, played: Round) -> dict[str, StoredGame]:
    with book.reading() as connection:
        return games_of(connection, book, played)


def version_with_taps(book: Scorebook, night_id: str) -> str:
    """It moves with every tap at every table, for a page that shows how far each has got."""
    with book.reading() as connection:
        values = {"book": book.id, "id": night_id}
        found = connection.execute(_VERSIONS, values).first() if is_id(night_id) else None
    if found is None:
        raise Missing(_NO_SUCH)
    return f"{found[0]}.{found[1]}"


def page(book: Scorebook, size: int, after: Cursor | None = None) -> Page:
    """Newest first."""
    query = sa.select(night.c.id, night.c.date, night.c.pk).where(night.c.book_id == book.id)
    query = query.where(sa.tuple_(night.c.date, night.c.pk) < after) if after else query
    with book.reading() as connection:
        rows = connection.execute(query.order_by(*_NEWEST_FIRST).limit(size + 1)).all()
    found = list(each_of(book, [row.id for row in rows[:size]], damaged=[]))
    return Page(found, (rows[size - 1].date, rows[size - 1].pk) if rows[size:] else None)


def ids(book: Scorebook, date: str = "") -> list[str]:
    """Oldest first."""
    query = sa.select(night.c.id).where(night.c.book_id == book.id)
    query = query.where(night.c.date == date) if date else query
    with book.reading() as connection:
        return list(connection.scalars(query.order_by(night.c.date, night.c.pk)))


def each_of(book: Scorebook, wanted: list[str], damaged: list[Damaged]) -> Iterator[StoredNight]:
    for night_id in wanted:
        try:
            with book.reading() as connection:
                found = find(connection, book, night_id)
        except Damaged as each:
            damaged.append(each)
        else:
            yield from filter(None, [found])


def damaged(book: Scorebook) -> list[Damaged]:
    found: list[Damaged] = []
    deque(each_of(book, ids(book), found), maxlen=0)
    return found


def under_way(book: Scorebook, most: int) -> list[StoredNight]:
    """Tonight's, and any with a table still playing. Newest first."""
    playing = sa.select(game.c.night).where(
        game.c.book_id == book.id, game.c.playing == sa.true(), game.c.deleted != sa.true()
    )
    with book.reading() as connection:
        wanted = (night.c.date == tonight(connection, book.id)) | night.c.id.in_(playing)
        query = sa.select(night.c.id).where(night.c.book_id == book.id, wanted)
        found = list(connection.scalars(query.order_by(*_NEWEST_FIRST).limit(most)))
    return list(each_of(book, found, damaged=[]))
