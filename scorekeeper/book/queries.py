"""Reading games."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from ..pinochle.refusal import Missing
from ..pinochle.validation.games import is_id
from .database import Database, Scorebook
from .kept import Kept
from .players import seated
from .tables import game, journal, scorebook

Cursor = tuple[str, int]  # a place in the list of games: date, then row
BATCH = 200
_DELETED = "That game has been deleted. It can be brought back from the history."

_ONE = game.select().where(game.c.book_id == sa.bindparam("book"), game.c.id == sa.bindparam("id"))
_WATCHED = game.select().where(game.c.watch == sa.bindparam("token"), ~game.c.deleted)
_VERSION = (
    sa.select(game.c.version)
    .join(scorebook)
    .where(scorebook.c.key == sa.bindparam("key"), game.c.id == sa.bindparam("id"))
)
_LABELS = sa.select(journal.c.version, journal.c.label).where(
    journal.c.game_pk == sa.bindparam("pk"),
    (journal.c.version == sa.bindparam("undo")) | (journal.c.version == sa.bindparam("redo")),
)


@dataclass(frozen=True)
class Filter:
    player: str = ""
    since: str = ""
    until: str = ""
    rule_set: str = ""
    deleted: bool = False

    def where(self, book: Scorebook) -> list[sa.ColumnElement[bool]]:
        return [
            game.c.book_id == book.id,
            game.c.deleted == self.deleted,
            *([seated(self.player)] if self.player else []),
            *([game.c.date >= self.since] if self.since else []),
            *([game.c.date <= self.until] if self.until else []),
            *([game.c.rule_set == self.rule_set] if self.rule_set else []),
        ]


def find(connection: sa.Connection, book: Scorebook, game_id: str) -> Kept | None:
    if not is_id(game_id):
        return None
    row = connection.execute(_ONE, {"book": book.id, "id": game_id}).mappings().first()
    return (row and Kept.of(dict(row))) or None


def load(connection: sa.Connection, book: Scorebook, game_id: str, deleted: bool = False) -> Kept:
    kept = find(connection, book, game_id)
    if kept is None or (kept.deleted and not deleted):
        raise Missing(_DELETED if kept else "This scorebook has no such game.")
    return kept


def get(book: Scorebook, game_id: str, deleted: bool = False) -> Kept:
    with book.reading() as connection:
        return load(connection, book, game_id, deleted)


def exists(book: Scorebook, game_id: str) -> bool:
    with book.reading() as connection:
        kept = find(connection, book, game_id)
    return kept is not None and not kept.deleted


def version(database: Database, key: str, game_id: str) -> int | None:
    """The key and the game in one look-up, since every phone asks this all evening."""
    if not is_id(game_id):
        return None
    with database.reading() as connection:
        found: int | None = connection.scalar(_VERSION, {"key": key, "id": game_id})
    return found


def watched(database: Database, token: str) -> Kept:
    with database.reading() as connection:
        row = connection.execute(_WATCHED, {"token": token}).first() if is_id(token) else None
    if not row:
        raise Missing("This watch link has been turned off, or never existed.")
    return Kept.of(row._mapping)


def undo_and_redo(book: Scorebook, kept: Kept) -> dict[str, tuple[int, str]]:
    """The journal version and the label of whichever of the two is possible."""
    wanted = {"undo": kept.row["undo"], "redo": [None, *json.loads(kept.row["redo"])][-1]}
    if not any(wanted.values()):
        return {}
    with book.reading() as connection:
        rows = connection.execute(_LABELS, {"pk": kept.row["pk"], **wanted})
        labels = {row.version: row.label for row in rows}
    return {action: (at, labels[at]) for action, at in wanted.items() if at}


def in_progress(book: Scorebook, most: int) -> list[Kept]:
    return _listed(book, [game.c.book_id == book.id, game.c.playing == sa.true()], most)


def page(
    book: Scorebook, which: Filter, size: int, after: Cursor | None = None
) -> tuple[list[Kept], Cursor | None]:
    """Newest first, and where the next page begins if there is one."""
    found = _listed(book, which.where(book), size + 1, after)
    return found[:size], _cursor(found[size - 1]) if found[size:] else None


def oldest_first(book: Scorebook, which: Filter) -> Iterator[Kept]:
    """Every game that matches, read in batches so that a large book is never all in memory."""
    after = None
    while batch := _listed(book, which.where(book), BATCH, after, newest_first=False):
        yield from batch
        after = _cursor(batch[-1])


def tallies(book: Scorebook, which: Filter) -> Iterator[sa.Row[Any, Any, Any, Any, Any]]:
    columns = (game.c.id, game.c.date, game.c.players, game.c.rules, game.c.tally)
    query = sa.select(*columns).where(*which.where(book)).order_by(game.c.date, game.c.pk)
    with book.reading() as connection:
        yield from connection.execute(query.execution_options(yield_per=BATCH))


def dates(book: Scorebook) -> list[str]:
    query = sa.select(game.c.date).where(*Filter().where(book)).distinct()
    with book.reading() as connection:
        return list(connection.scalars(query.order_by(game.c.date.desc())))


def _cursor(kept: Kept) -> Cursor:
    return kept.game.date, kept.row["pk"]


def _listed(
    book: Scorebook,
    where: list[sa.ColumnElement[bool]],
    most: int,
    after: Cursor | None = None,
    newest_first: bool = True,
) -> list[Kept]:
    place = sa.tuple_(game.c.date, game.c.pk)
    order = (game.c.date.desc(), game.c.pk.desc()) if newest_first else (game.c.date, game.c.pk)
    query = game.select().where(*where).order_by(*order).limit(most)
    if after:
        query = query.where(place < after if newest_first else place > after)
    with book.reading() as connection:
        return [Kept.of(row) for row in connection.execute(query).mappings()]
