"""A game's rows: reading them into a record, and writing one into them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import serialization, tables
from scorekeeper.book.models import GameEvening, PlayerIds, StoredGame
from scorekeeper.book.serialization import RowValues, Seats, dump_derived
from scorekeeper.book.tables import night, player, seat
from scorekeeper.pinochle.entry.locks import OrganizerLock
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game

DamageLog = list["DamagedRowError"]
BATCH_SIZE = 200
_SEATED = sa.select(*seat.c["game_pk", "from_hand", "seat"], *player.c["id", "name"]).join(player)
_SEATS = _SEATED.where(seat.c.game_pk.in_(sa.bindparam("games", expanding=True)))
_PLAIN_COLUMNS = ("deleted", "rematch", "rematch_of", "watch", "evening_watch", "night")
_UPDATE = tables.game.update().where(tables.game.c.pk == sa.bindparam("target"))
_INSERT = tables.game.insert().returning(tables.game.c.id, tables.game.c.pk)


class NewGame(NamedTuple):
    record: GameRecord
    player_ids: PlayerIds
    deleted: bool = False
    night: str | None = None


class DamagedRowError(InputError):
    def __init__(self, row: RowValues, players: Iterable[str], kind: str = "game") -> None:
        who = ", ".join(players)
        super().__init__(f"The {kind} from {row['date']} ({who}; id {row['id']}) is damaged.")


def split_into_batches(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    return (ids[start : start + BATCH_SIZE] for start in range(0, len(ids), BATCH_SIZE))


def load_game_rows(
    connection: sa.Connection, rows: Sequence[RowValues], damaged: DamageLog
) -> list[StoredGame]:
    """Return the games in these rows, and append any that cannot be read to `damaged`."""
    seated: dict[int, Seats] = defaultdict(list)
    names: dict[int, str] = {}
    found = connection.execute(_SEATS, {"games": [row["pk"] for row in rows]}) if rows else ()
    for pk, from_hand, number, player_id, name in found:
        seated[pk].append((from_hand, number, player_id))
        names[player_id] = name
    games = []
    for row in rows:
        ids = {names[player_id]: player_id for _, _, player_id in sorted(seated[row["pk"]])}
        try:
            record = serialization.load_record(row, seated[row["pk"]], names)
        except serialization.DamagedDataError:
            damaged.append(DamagedRowError(row, ids))
            continue
        played = GameEvening(row["played_on"], row["is_evening_fixed"])
        lock = OrganizerLock(row["locked_version"], row["locked_hands"])
        columns = {name: row[name] for name in _PLAIN_COLUMNS}
        games.append(StoredGame(record, row["pk"], ids, played, lock, **columns))
    return games


def insert_games(connection: sa.Connection, book_id: int, games: Sequence[NewGame]) -> None:
    rows = []
    for record, ids, deleted, night_id in games:
        row = serialization.dump_record(record, ids) | serialization.dump_game_rules(record.game)
        rows.append(dict(row, book_id=book_id, id=record.game.id, deleted=deleted, night=night_id))
    pks = {row.id: row.pk for row in connection.execute(_INSERT, rows)}
    seats = []
    for record, ids, *_ in games:
        seats += _build_seat_rows(pks[record.game.id], record.game, ids)
    connection.execute(seat.insert(), seats)


def save_game(connection: sa.Connection, old: StoredGame, new: StoredGame) -> None:
    values = serialization.dump_record(new.record, new.player_ids)
    if new.game.rules is not old.game.rules:
        values |= serialization.dump_game_rules(new.game)
    values["played_on"], values["is_evening_fixed"] = new.played
    values["locked_version"], values["locked_hands"] = new.lock
    connection.execute(_UPDATE, {"target": old.pk, **values})
    seats = _build_seat_rows(old.pk, new.game, new.player_ids)
    if seats != _build_seat_rows(old.pk, old.game, old.player_ids):
        connection.execute(seat.delete().where(seat.c.game_pk == old.pk))
        connection.execute(seat.insert(), seats)
    if old.sheet.is_finished or new.sheet.is_finished:
        _bump_night_version(connection, old)


def update_columns(connection: sa.Connection, stored: StoredGame, **values: object) -> None:
    """Set columns that Undo does not reach, and raise the version so that phones reload."""
    values = {"target": stored.pk, "version": stored.record.version + 1, **values}
    connection.execute(_UPDATE, values)
    _bump_night_version(connection, stored)


def set_evenings(connection: sa.Connection, book_id: int, evenings: Mapping[str, str]) -> None:
    """Set the evenings, by game id, that newly imported games count in."""
    game = tables.game
    update = game.update().where(game.c.book_id == book_id, game.c.id == sa.bindparam("target"))
    if rows := [{"target": game_id, "played_on": day} for game_id, day in evenings.items()]:
        connection.execute(update, rows)


def remove_games(connection: sa.Connection, pks: Sequence[int]) -> None:
    """Remove games permanently, unlike marking them deleted."""
    for table in (tables.journal, seat):
        connection.execute(table.delete().where(table.c.game_pk.in_(pks)))
    connection.execute(tables.game.delete().where(tables.game.c.pk.in_(pks)))


def refresh_summaries(connection: sa.Connection, *where: sa.ColumnElement[bool]) -> None:
    """Recompute the games' summaries, as today's code scores them."""
    pk, last = tables.game.c.pk, 0
    batch = tables.game.select().where(*where).order_by(pk).limit(BATCH_SIZE)
    while rows := connection.execute(batch.where(pk > last)).mappings().all():
        games = load_game_rows(connection, rows, damaged=[])
        if updates := [{"target": g.pk, **dump_derived(g.record, g.player_ids)} for g in games]:
            connection.execute(_UPDATE, updates)
        last = rows[-1]["pk"]


def _bump_night_version(connection: sa.Connection, stored: StoredGame) -> None:
    """Raise the version of the game's night, so that phones showing the standings reload."""
    if stored.night:
        book_id = sa.select(tables.game.c.book_id).where(tables.game.c.pk == stored.pk)
        update = tables.BUMP_NIGHT.where(night.c.book_id == book_id.scalar_subquery())
        connection.execute(update.where(night.c.id == stored.night))


def _build_seat_rows(pk: int, game: Game, ids: PlayerIds) -> list[dict[str, int]]:
    seats = serialization.list_seat_assignments(game, ids)
    return [{"game_pk": pk, "from_hand": hand, "seat": n, "player_id": p} for hand, n, p in seats]
