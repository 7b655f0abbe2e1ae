"""Reading games."""

from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book.database import Database, Scorebook
from scorekeeper.book.evenings import get_current_evening, match_games_changed_in
from scorekeeper.book.game_rows import BATCH_SIZE, DamageLog, load_game_rows, split_into_batches
from scorekeeper.book.models import Cursor, GameFilter, StoredGame, SummarizedGame
from scorekeeper.book.players import Roster, match_games_of_player
from scorekeeper.book.serialization import DamagedDataError, RowValues, load_rules, load_summary
from scorekeeper.book.tables import game, scorebook
from scorekeeper.pinochle.errors import NotFoundError
from scorekeeper.pinochle.validation.games import is_valid_id

_DELETED = "That game was deleted. You can restore it under History, Deleted games."
_HAS_ID = game.c.id == sa.bindparam("id")
_BY_ID = game.select().where(game.c.book_id == sa.bindparam("book"), _HAS_ID)
_TOKEN = sa.bindparam("token", type_=sa.Text)
_HAS_TOKEN = (game.c.watch == _TOKEN) | (game.c.evening_watch == _TOKEN)
_WATCHED = game.select().where(_HAS_TOKEN, ~game.c.deleted)
_HAS_KEY = scorebook.c.key == sa.bindparam("key")
_VERSION = sa.select(game.c.version).join(scorebook).where(_HAS_KEY, _HAS_ID)
# An undone rematch keeps its row only to lead other phones back to the game before it.
_IS_FRESH_REMATCH = game.c.rematch_of.is_not(None) & (game.c.hands == "[]") & game.c.undo.is_(None)
_evening = sa.func.coalesce(game.c.played_on, game.c.date)
_position = sa.tuple_(game.c.date, game.c.pk)
_EVERY_GAME = GameFilter()
_NEWEST_FIRST = game.select().order_by(game.c.date.desc(), game.c.pk.desc())
Conditions = list[sa.ColumnElement[bool]]


class RematchUndoneError(NotFoundError):
    def __init__(self, before: str) -> None:
        super().__init__("That rematch was undone, so nothing more can be entered in it.")
        self.before = before


class LatestEvening(NamedTuple):
    date: str
    is_tonight: bool


def find_game(connection: sa.Connection, book: Scorebook, game_id: str) -> StoredGame | None:
    values = {"book": book.id, "id": game_id}
    row = connection.execute(_BY_ID, values).mappings().first() if is_valid_id(game_id) else None
    return _load_single_game(connection, row) if row else None


def load_game_or_raise(
    connection: sa.Connection, book: Scorebook, game_id: str, *, even_deleted: bool = False
) -> StoredGame:
    found = find_game(connection, book, game_id)
    if found and (even_deleted or not found.deleted):
        return found
    if found and found.is_fresh_rematch:
        raise RematchUndoneError(found.rematch_of or "")
    raise NotFoundError(_DELETED if found else "This scorebook has no such game.")


def get_game(book: Scorebook, game_id: str) -> StoredGame:
    with book.begin_read() as connection:
        return load_game_or_raise(connection, book, game_id)


def find_rematch(connection: sa.Connection, book: Scorebook, last: StoredGame) -> StoredGame | None:
    """Return a game's rematch, unless that has been deleted."""
    found = find_game(connection, book, last.rematch or "")
    return found if found and not found.deleted else None


def find_version_by_key(database: Database, key: str, game_id: str) -> int | None:
    """Return a game's version, checking the key in the same query, since every phone polls it."""
    return database.fetch_value(_VERSION, key=key, id=game_id) if is_valid_id(game_id) else None


def get_version(book: Scorebook, game_id: str) -> int:
    query = sa.select(game.c.version).where(*_build_game_conditions(book), game.c.id == game_id)
    found: int | None = book.database.fetch_value(query) if is_valid_id(game_id) else None
    return found or get_game(book, game_id).record.version  # which raises the error that says why


def get_watched_game(database: Database, token: str) -> tuple[Scorebook, StoredGame]:
    with database.begin_read() as connection:
        rows = connection.execute(_WATCHED, {"token": token}) if is_valid_id(token) else None
        if rows is not None and (row := rows.mappings().first()):
            return Scorebook(database, row["book_id"]), _load_single_game(connection, row)
    raise NotFoundError("This watch link has been turned off, or never existed.")


def match_games_in_progress(book: Scorebook) -> Conditions:
    not_deleted = game.c.deleted != sa.true()  # written so, or SQLite walks the index by date
    return [game.c.book_id == book.id, game.c.playing == sa.true(), not_deleted]


def list_games_in_progress(book: Scorebook, limit: int) -> list[StoredGame]:
    """Return the games being played, without a night's tables, which would crowd out the rest."""
    query = _NEWEST_FIRST.where(*match_games_in_progress(book), game.c.night.is_(None)).limit(limit)
    with book.begin_read() as connection:
        return load_game_rows(connection, connection.execute(query).mappings().all(), damaged=[])


def list_games_saved_for_later(book: Scorebook, limit: int) -> list[StoredGame]:
    query = _NEWEST_FIRST.where(*_build_game_conditions(book), game.c.put_aside).limit(limit)
    with book.begin_read() as connection:
        found = load_game_rows(connection, connection.execute(query).mappings().all(), damaged=[])
    return [stored for stored in found if not stored.sheet.is_finished]


def load_games_by_id(
    connection: sa.Connection, book: Scorebook, ids: Sequence[str]
) -> list[StoredGame]:
    """Return these games, deleted ones too, in no order."""
    query = game.select().where(game.c.book_id == book.id, game.c.id.in_(ids))
    return load_game_rows(connection, connection.execute(query).mappings().all(), damaged=[])


def list_existing_ids(connection: sa.Connection, book: Scorebook, ids: Sequence[str]) -> set[str]:
    """Return those of the ids that a game has, even a deleted or damaged one."""
    query = sa.select(game.c.id).where(game.c.book_id == book.id, game.c.id.in_(ids))
    return set(connection.scalars(query))


def iter_games_by_id(book: Scorebook, ids: Iterable[str]) -> Iterator[StoredGame]:
    """Yield those of these games that are not deleted, and are no table of a night."""
    for batch in split_into_batches(sorted(ids)):
        with book.begin_read() as connection:
            found = load_games_by_id(connection, book, batch)
        yield from (stored for stored in found if not stored.deleted and not stored.night)


def list_game_ids(book: Scorebook, dates: Container[str]) -> set[str]:
    query = sa.select(game.c.id, game.c.date).where(*_build_game_conditions(book))
    with book.begin_read() as connection:
        return {game_id for game_id, date in connection.execute(query) if date in dates}


def list_game_page(
    book: Scorebook, which: GameFilter, size: int, after: Cursor | None = None
) -> tuple[list[StoredGame], Cursor | None]:
    """Return one page of games, newest first, and where the next begins if there is one."""
    query = _NEWEST_FIRST.where(*_build_game_conditions(book, which)).limit(size + 1)
    query = query.where(_position < after) if after else query
    with book.begin_read() as connection:
        rows = connection.execute(query).mappings().all()
        more = (rows[size - 1]["date"], rows[size - 1]["pk"]) if rows[size:] else None
        return load_game_rows(connection, rows[:size], damaged=[]), more


def iter_games(
    book: Scorebook, which: GameFilter, damaged: DamageLog | None = None
) -> Iterator[StoredGame]:
    """Yield the matching games, read in batches so that a large book is never all in memory."""
    return _iter_batches(
        book, _build_game_conditions(book, which), [] if damaged is None else damaged
    )


def iter_evening_export_games(
    book: Scorebook, evening: str, nights: Iterable[str], damaged: DamageLog
) -> Iterator[StoredGame]:
    """Yield the games played or changed in an evening, those in play, and those of these nights."""
    wanted = _match_evening_export(book, evening) | game.c.night.in_(list(nights))
    return _iter_batches(book, [*_build_game_conditions(book), wanted], damaged)


def list_evening_export_nights(book: Scorebook, evening: str) -> list[str]:
    wanted = _match_evening_export(book, evening)
    query = sa.select(game.c.night).where(*_build_game_conditions(book), wanted).distinct()
    return list(filter(None, book.fetch_column(query)))


def _match_evening_export(book: Scorebook, evening: str) -> sa.ColumnElement[bool]:
    return (_evening == evening) | game.c.playing | match_games_changed_in(book, evening)


def list_damaged_games(book: Scorebook) -> DamageLog:
    found: DamageLog = []
    for deleted in (False, True):
        deque(iter_games(book, GameFilter(deleted=deleted), found), maxlen=0)
    return found


def iter_summaries(book: Scorebook, which: GameFilter) -> Iterator[SummarizedGame]:
    """Yield the summaries of the matching games, oldest first."""
    query = sa.select(game.c.id, game.c.date, game.c.played_on, game.c.rules, game.c.summary)
    query = query.where(*_build_game_conditions(book, which)).order_by(game.c.date, game.c.pk)
    with book.begin_read() as connection:
        rows = connection.execute(query.execution_options(yield_per=BATCH_SIZE))
        names = Roster(connection, book).names  # afterward, so that none is too new to be in it
        for row in rows:
            with suppress(DamagedDataError):
                rules = load_rules(row.rules)
                summary = load_summary(row.summary, rules, names)
                yield SummarizedGame(row.id, row.date, row.played_on or row.date, rules, summary)


def list_game_dates(book: Scorebook) -> list[str]:
    query = sa.select(game.c.date).where(*_build_game_conditions(book)).distinct()
    return book.fetch_column(query.order_by(game.c.date.desc()))


def list_evenings(book: Scorebook) -> list[str]:
    """Return the evenings in which a game counts, newest first."""
    query = sa.select(_evening).where(*_build_game_conditions(book)).distinct()
    return sorted(book.fetch_column(query), reverse=True)


def find_latest_evening(book: Scorebook) -> LatestEvening | None:
    """Return tonight if a game was changed in it, or else the latest evening with a game."""
    latest = sa.select(sa.func.max(_evening)).where(*_build_game_conditions(book))
    with book.begin_read() as connection:
        now = get_current_evening(connection, book.id)
        day = connection.scalar(latest.where(_evening <= now)) or connection.scalar(latest)
    if day != now and book.database.fetch_value(latest.where(match_games_changed_in(book, now))):
        day = now
    return LatestEvening(day, is_tonight=day == now) if day else None


def _load_single_game(connection: sa.Connection, row: RowValues) -> StoredGame:
    damaged: DamageLog = []
    if found := load_game_rows(connection, [row], damaged):
        return found[0]
    raise damaged[0]


def _build_game_conditions(book: Scorebook, which: GameFilter = _EVERY_GAME) -> Conditions:
    where = [
        game.c.book_id == book.id,
        game.c.deleted == which.deleted,
        *([~_IS_FRESH_REMATCH] if which.deleted else []),
        *([match_games_of_player(book, which.player)] if which.player else []),
        *([game.c.date >= which.since] if which.since else []),
        *([game.c.date <= which.until] if which.until else []),
        *([game.c.rule_set == which.rule_set] if which.rule_set else []),
    ]
    if day := which.evening:
        # Matching the dates too spares the database from reading the whole book.
        begun = sa.select(game.c.date).where(game.c.book_id == book.id, game.c.played_on == day)
        days = sa.union(begun.correlate(None), sa.select(sa.literal(day, sa.Text)))
        where += [game.c.date.in_(days), _evening == day]
    return where


def _iter_batches(book: Scorebook, where: Conditions, damaged: DamageLog) -> Iterator[StoredGame]:
    batch = query = game.select().where(*where).order_by(game.c.date, game.c.pk).limit(BATCH_SIZE)
    while True:
        with book.begin_read() as connection:
            rows = connection.execute(batch).mappings().all()
            games = load_game_rows(connection, rows, damaged)
        yield from games
        if len(rows) < BATCH_SIZE:
            return
        batch = query.where(_position > (rows[-1]["date"], rows[-1]["pk"]))
