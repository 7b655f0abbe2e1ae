"""Reading games."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book.database import Database, Scorebook
from scorekeeper.book.decoding import DamagedDataError
from scorekeeper.book.evenings import get_current_evening
from scorekeeper.book.game_rows import BATCH_SIZE, DamagedRowError, load_game_rows
from scorekeeper.book.models import Cursor, GameFilter, StoredGame, SummarizedGame
from scorekeeper.book.players import Roster, has_seat_in_game
from scorekeeper.book.serialization import RowValues, load_rules, load_summary
from scorekeeper.book.tables import game, scorebook
from scorekeeper.pinochle.errors import NotFoundError
from scorekeeper.pinochle.validation.games import is_valid_id

_DELETED = "That game has been deleted. It can be brought back from the history."

_ONE = game.select().where(game.c.book_id == sa.bindparam("book"), game.c.id == sa.bindparam("id"))
_TOKEN = sa.bindparam("token", type_=sa.Text)
_WATCHED = game.select().where(
    (game.c.watch == _TOKEN) | (game.c.evening_watch == _TOKEN), ~game.c.deleted
)
_VERSION = (
    sa.select(game.c.version)
    .join(scorebook)
    .where(scorebook.c.key == sa.bindparam("key"), game.c.id == sa.bindparam("id"))
)


class RematchUndoneError(NotFoundError):
    def __init__(self, before: str) -> None:
        super().__init__("That rematch was undone, so nothing more can be entered in it.")
        self.before = before


def build_conditions(book: Scorebook, which: GameFilter) -> list[sa.ColumnElement[bool]]:
    return [
        game.c.book_id == book.id,
        game.c.deleted == which.deleted,
        *([has_seat_in_game(book, which.player)] if which.player else []),
        *([game.c.date >= which.since] if which.since else []),
        *([game.c.date <= which.until] if which.until else []),
        *(_is_in_evening(book, which.evening) if which.evening else []),
        *([game.c.rule_set == which.rule_set] if which.rule_set else []),
    ]


class LatestEvening(NamedTuple):
    date: str
    is_tonight: bool


def find_game(connection: sa.Connection, book: Scorebook, game_id: str) -> StoredGame | None:
    values = {"book": book.id, "id": game_id}
    rows = connection.execute(_ONE, values).mappings().all() if is_valid_id(game_id) else []
    return _load_single_game(connection, rows) if rows else None


def load_game_or_raise(
    connection: sa.Connection, book: Scorebook, game_id: str, *, even_deleted: bool = False
) -> StoredGame:
    found = find_game(connection, book, game_id)
    if found and found.deleted and not even_deleted and found.is_fresh_rematch:
        raise RematchUndoneError(found.rematch_of or "")
    if found is None or (found.deleted and not even_deleted):
        raise NotFoundError(_DELETED if found else "This scorebook has no such game.")
    return found


def get_game(book: Scorebook, game_id: str) -> StoredGame:
    with book.begin_read() as connection:
        return load_game_or_raise(connection, book, game_id)


def find_rematch(connection: sa.Connection, book: Scorebook, last: StoredGame) -> StoredGame | None:
    """Its rematch, unless that has been deleted."""
    found = find_game(connection, book, last.rematch or "")
    return found if found and not found.deleted else None


def list_with_rematches(
    connection: sa.Connection, book: Scorebook, first: StoredGame
) -> list[StoredGame]:
    """A game and its run of rematches, which goes on past any that were deleted."""
    run = [first]
    while later := find_game(connection, book, run[-1].rematch or ""):
        run.append(later)
    return [first, *(each for each in run[1:] if not each.deleted)]


def find_previous_game(
    connection: sa.Connection, book: Scorebook, last: StoredGame
) -> StoredGame | None:
    """The nearest earlier game of its run that is not deleted, or else the run's first."""
    before = find_game(connection, book, last.rematch_of or "")
    if before is None or before.rematch != last.game.id:
        return None
    return (find_previous_game(connection, book, before) or before) if before.deleted else before


def find_version_by_key(database: Database, key: str, game_id: str) -> int | None:
    """The key and the game in one look-up, since every phone asks this all evening."""
    if not is_valid_id(game_id):
        return None
    with database.begin_read() as connection:
        found: int | None = connection.scalar(_VERSION, {"key": key, "id": game_id})
    return found


def get_version(book: Scorebook, game_id: str) -> int:
    query = sa.select(game.c.version).where(
        *build_conditions(book, GameFilter()), game.c.id == game_id
    )
    with book.begin_read() as connection:
        found: int | None = connection.scalar(query) if is_valid_id(game_id) else None
        return (
            found or load_game_or_raise(connection, book, game_id).record.version
        )  # which says why not


def get_watched_game(database: Database, token: str) -> tuple[Scorebook, StoredGame]:
    with database.begin_read() as connection:
        values = {"token": token}
        rows = connection.execute(_WATCHED, values).mappings().all() if is_valid_id(token) else []
        if not rows:
            raise NotFoundError("This watch link has been turned off, or never existed.")
        return Scorebook(database, rows[0]["book_id"]), _load_single_game(connection, rows)


def list_games_in_progress(book: Scorebook, most: int) -> list[StoredGame]:
    """A night's tables are not among them: a club's would crowd out the rest."""
    not_deleted = game.c.deleted != sa.true()  # so put, or SQLite walks the index by date
    where = [game.c.book_id == book.id, game.c.playing == sa.true(), not_deleted]
    return _load_page(book, [*where, game.c.night.is_(None)], most, damaged=[])[0]


def load_games_by_id(
    connection: sa.Connection, book: Scorebook, ids: Sequence[str]
) -> list[StoredGame]:
    """Deleted ones too, and in no order."""
    query = game.select().where(game.c.book_id == book.id, game.c.id.in_(ids))
    return load_game_rows(connection, connection.execute(query).mappings().all(), damaged=[])


def list_game_page(
    book: Scorebook, which: GameFilter, size: int, after: Cursor | None = None
) -> tuple[list[StoredGame], Cursor | None]:
    """Newest first, and where the next page begins if there is one."""
    return _load_page(book, build_conditions(book, which), size, after, damaged=[])


def iter_games(
    book: Scorebook, which: GameFilter, damaged: list[DamagedRowError] | None = None
) -> Iterator[StoredGame]:
    """Every game that matches, read in batches so that a large book is never all in memory."""
    return _iter_in_batches(book, build_conditions(book, which), [] if damaged is None else damaged)


def iter_evening_export_games(
    book: Scorebook, evening: str, nights: Iterable[str], damaged: list[DamagedRowError]
) -> Iterator[StoredGame]:
    """With every game of these nights."""
    wanted = _is_in_evening_export(evening) | game.c.night.in_(list(nights))
    return _iter_in_batches(book, [*build_conditions(book, GameFilter()), wanted], damaged)


def list_evening_export_nights(book: Scorebook, evening: str) -> list[str]:
    query = (
        sa.select(game.c.night)
        .where(*build_conditions(book, GameFilter()), _is_in_evening_export(evening))
        .distinct()
    )
    with book.begin_read() as connection:
        return list(filter(None, connection.scalars(query)))


def _is_in_evening_export(evening: str) -> sa.ColumnElement[bool]:
    return (_select_evening() == evening) | game.c.playing


def list_damaged_games(book: Scorebook) -> list[DamagedRowError]:
    found: list[DamagedRowError] = []
    for deleted in (False, True):
        deque(iter_games(book, GameFilter(deleted=deleted), found), maxlen=0)
    return found


def iter_summaries(book: Scorebook, which: GameFilter) -> Iterator[SummarizedGame]:
    """Oldest first."""
    query = sa.select(game.c.id, game.c.date, game.c.played_on, game.c.rules, game.c.summary)
    query = query.where(*build_conditions(book, which)).order_by(game.c.date, game.c.pk)
    with book.begin_read() as connection:
        rows = connection.execute(query.execution_options(yield_per=BATCH_SIZE))
        names = Roster(connection, book).names  # afterwards, so that none is too new to be in it
        for row in rows:
            try:
                rules = load_rules(row.rules)
                summary = load_summary(row.summary, rules, names)
            except DamagedDataError:
                continue
            yield SummarizedGame(row.id, row.date, row.played_on or row.date, rules, summary)


def list_game_dates(book: Scorebook) -> list[str]:
    query = sa.select(game.c.date).where(*build_conditions(book, GameFilter())).distinct()
    with book.begin_read() as connection:
        return list(connection.scalars(query.order_by(game.c.date.desc())))


def list_evenings(book: Scorebook) -> list[str]:
    """Those in which a game counts, newest first."""
    query = sa.select(_select_evening()).where(*build_conditions(book, GameFilter())).distinct()
    with book.begin_read() as connection:
        return sorted(connection.scalars(query), reverse=True)


def find_latest_evening(book: Scorebook) -> LatestEvening | None:
    """A game dated in the future does not hide tonight."""
    where = build_conditions(book, GameFilter())
    with book.begin_read() as connection:
        now, latest = (
            get_current_evening(connection, book.id),
            sa.select(sa.func.max(_select_evening())).where(*where),
        )
        day = connection.scalar(latest.where(_select_evening() <= now)) or connection.scalar(latest)
    return LatestEvening(day, is_tonight=day == now) if day else None


def _select_evening() -> sa.ColumnElement[str]:
    return sa.func.coalesce(game.c.played_on, game.c.date)


def _is_in_evening(book: Scorebook, day: str) -> list[sa.ColumnElement[bool]]:
    """The first condition only spares the database from reading the whole book."""
    begun = sa.select(game.c.date).where(game.c.book_id == book.id, game.c.played_on == day)
    days = sa.union(begun.correlate(None), sa.select(sa.literal(day, sa.Text)))
    return [game.c.date.in_(days), _select_evening() == day]


def _load_single_game(connection: sa.Connection, rows: Sequence[RowValues]) -> StoredGame:
    damaged: list[DamagedRowError] = []
    found = load_game_rows(connection, rows, damaged)
    if damaged:
        raise damaged[0]
    return found[0]


def _iter_in_batches(
    book: Scorebook, where: list[sa.ColumnElement[bool]], damaged: list[DamagedRowError]
) -> Iterator[StoredGame]:
    after = None
    while True:
        batch, after = _load_page(
            book, where, BATCH_SIZE, after, damaged=damaged, newest_first=False
        )
        yield from batch
        if after is None:
            return


def _load_page(
    book: Scorebook,
    where: list[sa.ColumnElement[bool]],
    most: int,
    after: Cursor | None = None,
    *,
    damaged: list[DamagedRowError],
    newest_first: bool = True,
) -> tuple[list[StoredGame], Cursor | None]:
    place = sa.tuple_(game.c.date, game.c.pk)
    order = (game.c.date.desc(), game.c.pk.desc()) if newest_first else (game.c.date, game.c.pk)
    query = game.select().where(*where).order_by(*order).limit(most + 1)
    if after:
        query = query.where(place < after if newest_first else place > after)
    with book.begin_read() as connection:
        rows = connection.execute(query).mappings().all()
        more = (rows[most - 1]["date"], rows[most - 1]["pk"]) if rows[most:] else None
        return load_game_rows(connection, rows[:most], damaged), more
