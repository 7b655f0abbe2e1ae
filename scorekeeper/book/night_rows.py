"""A night's rows: reading them into a value, and writing one into them."""

import json
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

import sqlalchemy as sa

from scorekeeper.book import decoding
from scorekeeper.book.database import Scorebook
from scorekeeper.book.evenings import get_current_evening, set_night_date
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.models import PlayerIds, StoredNight
from scorekeeper.book.players import Roster, StoredPlayer
from scorekeeper.book.serialization import RowValues, dump_json, dump_rules, load_rules, load_score
from scorekeeper.book.tables import entrant, game, night, player
from scorekeeper.pinochle.night import models
from scorekeeper.pinochle.night.attendance import merge_entrants

_ROUNDS = list[tuple[Mapping[str, list[int]], list[int]]]
_PLAIN_COLUMNS = ("pk", "version", "players_link", "board_link", "is_date_fixed")
_ENTRANTS = (
    sa.select(entrant.c.place, entrant.c.present, player.c.id, player.c.name)
    .join(player)
    .where(entrant.c.night_pk == sa.bindparam("pk"))
    .order_by(entrant.c.place, entrant.c.partner)
)
_SUMMARIES = sa.select(game.c.id, game.c.deleted, game.c.summary).where(
    game.c.book_id == sa.bindparam("book"), game.c.night == sa.bindparam("id")
)


def load_night_row(connection: sa.Connection, row: RowValues) -> StoredNight:
    names: dict[int, str] = {}
    places: dict[int, tuple[str, ...]] = defaultdict(tuple)
    away = set()
    for place, present, player_id, name in connection.execute(_ENTRANTS, {"pk": row["pk"]}):
        names[player_id] = name
        places[place] += (name,)
        away |= set() if present else {place}

    def named(ids: list[int]) -> tuple[str, ...]:
        return tuple(decoding.look_up_stored_key(names, each) for each in ids)

    try:
        found = models.Night(
            rules=load_rules(row["rules"]),
            rank_by=decoding.make_decoder(models.RankBy)(row["rank_by"]),
            entrants=tuple(places.values()),
            absent=frozenset(places[place] for place in away),
            rounds=tuple(
                models.Round(
                    tuple(models.Table(named(ids), at) for at, ids in tables.items()), named(byes)
                )
                for tables, byes in decoding.decode_json(_ROUNDS, row["rounds"])
            ),
            name=row["name"],
            date=row["date"],
            id=row["id"],
        )
        undone_rounds = decoding.decode_json(tuple[str, ...], row["undone_rounds"])
    except decoding.DamagedDataError:
        raise DamagedRowError(row, list(names.values())[: models.TABLE_SEATS], "night") from None
    ids = {name: player_id for player_id, name in names.items()}
    return StoredNight(
        night=found,
        scores=_load_scores(connection, row),
        player_ids=ids,
        undone_rounds=undone_rounds,
        **{name: row[name] for name in _PLAIN_COLUMNS},
    )


@lru_cache(maxsize=16)
def parse_game_ids_by_round(rounds: str) -> list[list[str]]:
    """From the column alone, since every player's every poll asks."""
    return [list(tables) for tables, _ in json.loads(rounds)]


def insert_night(connection: sa.Connection, book: Scorebook, new: models.Night) -> None:
    with Roster(connection, book) as roster:
        new, ids = roster.register_players(new)
    row = {"book_id": book.id, "id": new.id, "version": 1, "rules": dump_rules(new.rules)}
    added = night.insert().values(**row, **_dump_night(new, ids)).returning(night.c.pk)
    _insert_entrants(connection, connection.execute(added).scalar_one(), new, ids)


def save_night(
    connection: sa.Connection, book: Scorebook, old: StoredNight, new: models.Night
) -> None:
    ids = old.player_ids
    if (new.entrants, new.absent) != (old.night.entrants, old.night.absent):
        with Roster(connection, book) as roster:
            new, ids = roster.register_players(new)
        connection.execute(entrant.delete().where(entrant.c.night_pk == old.pk))
        _insert_entrants(connection, old.pk, new, ids)
    this = night.update().where(night.c.pk == old.pk)
    undone = [*old.undone_rounds, *(each.games[0] for each in old.night.rounds[len(new.rounds) :])]
    values = {**_dump_night(new, ids), "undone_rounds": dump_json(undone)}
    connection.execute(this.values(version=night.c.version + 1, **values))
    if new.date != old.night.date:
        is_fixed = old.is_date_fixed or new.date < get_current_evening(connection, book.id)
        set_night_date(connection, book, new.id, new.date, is_fixed=is_fixed)
    # A family's finished game shows the next draw, so its phones must look again.
    shown = [each.only_game for each in old.night.rounds[-2:] if each.only_game]
    finished = game.update().where(game.c.book_id == book.id, game.c.id.in_(shown), ~game.c.playing)
    connection.execute(finished.values(version=game.c.version + 1))


def remove_night(connection: sa.Connection, book: Scorebook, old: StoredNight) -> None:
    """Any games that it has become ordinary ones."""
    its = game.update().where(game.c.book_id == book.id, game.c.night == old.night.id)
    connection.execute(its.values(night=None))
    connection.execute(entrant.delete().where(entrant.c.night_pk == old.pk))
    connection.execute(night.delete().where(night.c.pk == old.pk))


def attach_imported_games(connection: sa.Connection, book: Scorebook, found: StoredNight) -> None:
    """Those of its tables' games that have come from a file."""
    its = (game.c.book_id == book.id, game.c.id.in_(found.night.games), game.c.night.is_(None))
    claim = game.update().where(*its).values(night=found.night.id)
    if connection.execute(claim).rowcount:
        this = night.update().where(night.c.pk == found.pk)
        connection.execute(this.values(version=night.c.version + 1))


def fix_date(connection: sa.Connection, found: StoredNight) -> None:
    """Stop play from moving a night to another evening."""
    connection.execute(night.update().where(night.c.pk == found.pk).values(is_date_fixed=True))


def bump_player_nights(connection: sa.Connection, player_id: int) -> None:
    """Tells the phones that show any of this player's nights."""
    connection.execute(
        night.update().where(_has_player(player_id)).values(version=night.c.version + 1)
    )


def merge_players(
    connection: sa.Connection, book: Scorebook, gone: StoredPlayer, into: StoredPlayer
) -> None:
    for row in connection.execute(night.select().where(_has_player(gone.id))).mappings().all():
        old = load_night_row(connection, row)
        save_night(connection, book, old, merge_entrants(old.night, gone.name, into.name))


def _has_player(player_id: int) -> sa.ColumnElement[bool]:
    return night.c.pk.in_(sa.select(entrant.c.night_pk).where(entrant.c.player_id == player_id))


def _load_scores(connection: sa.Connection, row: RowValues) -> models.TableScores:
    scores: dict[str, models.TableScore] = {}
    found = connection.execute(_SUMMARIES, {"book": row["book_id"], "id": row["id"]})
    for game_id, deleted, summary in found:
        with suppress(decoding.DamagedDataError):  # the game's own page says that it is damaged
            scores |= {} if deleted else {game_id: load_score(summary)}
    return scores


def _dump_night(of: models.Night, ids: PlayerIds) -> dict[str, object]:
    def numbered(names: tuple[str, ...]) -> list[int]:
        return [ids[name] for name in names]

    rounds = [
        [{table.game: numbered(table.players) for table in each.tables}, numbered(each.byes)]
        for each in of.rounds
    ]
    return {
        "name": of.name,
        "date": of.date,
        "rank_by": of.rank_by.value,
        "rounds": dump_json(rounds),
    }


def _insert_entrants(connection: sa.Connection, pk: int, of: models.Night, ids: PlayerIds) -> None:
    rows = [
        {"player_id": ids[name], "place": place, "partner": n, "present": each not in of.absent}
        for place, each in enumerate(of.entrants)
        for n, name in enumerate(each)
    ]
    connection.execute(entrant.insert().values(night_pk=pk), rows)
