"""A game's rows: reading them into a record, and writing one into them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from scorekeeper.book import serialization, tables
from scorekeeper.book.decoding import DamagedDataError
from scorekeeper.book.models import GameEvening, PlayerIds, StoredGame
from scorekeeper.book.serialization import RowValues, SeatAssignment
from scorekeeper.book.tables import player, seat
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game

BATCH_SIZE = 200
_SEATS = (
    sa.select(seat.c.game_pk, seat.c.from_hand, seat.c.seat, player.c.id, player.c.name)
    .join(player)
    .where(seat.c.game_pk.in_(sa.bindparam("games", expanding=True)))
)
_PLAIN_COLUMNS = ("deleted", "rematch", "rematch_of", "watch", "evening_watch", "night")
_UPDATE = tables.game.update().where(tables.game.c.pk == sa.bindparam("this"))
_INSERT = tables.game.insert().returning(tables.game.c.id, tables.game.c.pk)


@dataclass(frozen=True)
class NewGame:
    game: Game
    player_ids: PlayerIds
    deleted: bool = False
    night: str | None = None


class DamagedRowError(InputError):
    """A stored game or night that cannot be read. The others are none the worse."""

    def __init__(self, row: RowValues, players: Iterable[str], what: str = "game") -> None:
        who = ", ".join(players)
        super().__init__(f"The {what} of {row['date']} ({who}; id {row['id']}) is damaged.")


def load_game_rows(
    connection: sa.Connection, rows: Sequence[RowValues], damaged: list[DamagedRowError]
) -> list[StoredGame]:
    """The games in these rows of the game table. Any that cannot be read go into `damaged`."""
    seated: dict[int, list[SeatAssignment]] = defaultdict(list)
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
        except DamagedDataError:
            damaged.append(DamagedRowError(row, ids))
            continue
        played = GameEvening(row["played_on"], row["is_evening_fixed"])
        marks = {name: row[name] for name in _PLAIN_COLUMNS}
        games.append(StoredGame(record, row["pk"], ids, played, **marks))
    return games


def insert_games(connection: sa.Connection, book_id: int, games: Sequence[NewGame]) -> None:
    rows = [
        {
            "book_id": book_id,
            "id": new.game.id,
            "rule_set": new.game.rules.key,
            "rules": serialization.dump_rules(new.game.rules.original_rules),
            "deleted": new.deleted,
            "night": new.night,
            **serialization.dump_record(GameRecord.from_game(new.game), new.player_ids),
        }
        for new in games
    ]
    pks = {row.id: row.pk for row in connection.execute(_INSERT, rows)}
    seats = [
        row for new in games for row in _build_seat_rows(pks[new.game.id], new.game, new.player_ids)
    ]
    connection.execute(seat.insert(), seats)


def save_game(connection: sa.Connection, old: StoredGame, new: StoredGame) -> None:
    values = serialization.dump_record(new.record, new.player_ids)
    values["played_on"], values["is_evening_fixed"] = new.played
    connection.execute(_UPDATE, {"this": old.pk, **values})
    seats = _build_seat_rows(old.pk, new.game, new.player_ids)
    if seats != _build_seat_rows(old.pk, old.game, old.player_ids):
        connection.execute(seat.delete().where(seat.c.game_pk == old.pk))
        connection.execute(seat.insert(), seats)
    if old.sheet.is_finished or new.sheet.is_finished:
        _bump_night_version(connection, old)


def update_columns(connection: sa.Connection, stored: StoredGame, **values: object) -> None:
    """Sets columns that Undo does not reach. The version moves, so that phones look again."""
    connection.execute(_UPDATE, {"this": stored.pk, "version": stored.record.version + 1, **values})
    _bump_night_version(connection, stored)


def set_evenings(connection: sa.Connection, book_id: int, evenings: Mapping[str, str]) -> None:
    """Set the evenings, by game id, that newly imported games count in."""
    game = tables.game
    update = game.update().where(game.c.book_id == book_id, game.c.id == sa.bindparam("this"))
    if rows := [{"this": game_id, "played_on": day} for game_id, day in evenings.items()]:
        connection.execute(update, rows)


def remove_games(connection: sa.Connection, pks: Sequence[int]) -> None:
    """For good, unlike deleting."""
    for table in (tables.journal, seat):
        connection.execute(table.delete().where(table.c.game_pk.in_(pks)))
    connection.execute(tables.game.delete().where(tables.game.c.pk.in_(pks)))


def refresh_summaries(connection: sa.Connection, *where: sa.ColumnElement[bool]) -> None:
    """Works out the games' summaries again, as today's code scores them."""
    pk, last = tables.game.c.pk, 0
    batch = (
        tables.game.select().where(pk > sa.bindparam("last"), *where).order_by(pk).limit(BATCH_SIZE)
    )
    while rows := connection.execute(batch, {"last": last}).mappings().all():
        games = load_game_rows(connection, rows, damaged=[])
        derived = [
            {"this": g.pk, **serialization.dump_derived_columns(g.record, g.player_ids)}
            for g in games
        ]
        if derived:
            connection.execute(_UPDATE, derived)
        last = rows[-1]["pk"]


def _bump_night_version(connection: sa.Connection, stored: StoredGame) -> None:
    """So that phones showing the standings look again."""
    if stored.night:
        night = tables.night
        its = night.update().where(
            night.c.id == stored.night, night.c.book_id == _select_book_id(stored)
        )
        connection.execute(its.values(version=night.c.version + 1))


def _select_book_id(stored: StoredGame) -> sa.ScalarSelect[int]:
    return sa.select(tables.game.c.book_id).where(tables.game.c.pk == stored.pk).scalar_subquery()


def _build_seat_rows(pk: int, game: Game, ids: PlayerIds) -> list[dict[str, int]]:
    return [
        {"game_pk": pk, "from_hand": from_hand, "seat": number, "player_id": player_id}
        for from_hand, number, player_id in serialization.list_seat_assignments(game, ids)
    ]
