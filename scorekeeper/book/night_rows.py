"""A night's rows: reading them into a value, and writing one into them."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

import sqlalchemy as sa

from scorekeeper.book import evenings, night_ends, players, serialization
from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.models import PlayerIds, StoredNight
from scorekeeper.book.serialization import RowValues, dump_json, dump_rules, load_rules, load_score
from scorekeeper.book.tables import BUMP_GAME, BUMP_NIGHT, entrant, game, night, player
from scorekeeper.pinochle.night import models
from scorekeeper.pinochle.night.models import Night

_ROUNDS = list[tuple[Mapping[str, list[int]], list[int]]]
_PLAIN_COLUMNS = ("pk", "version", "players_link", "board_link", "is_date_fixed")
_ID_LISTS = ("undone_rounds", "edits")
_NAMES = sa.select(*entrant.c["place", "present"], *player.c["id", "name"]).join(player)
_IN_NIGHT = entrant.c.night_pk == sa.bindparam("pk")
_ENTRANTS = _NAMES.where(_IN_NIGHT).order_by(entrant.c.place, entrant.c.partner)
_IS_TABLE = (game.c.book_id == sa.bindparam("book"), game.c.night == sa.bindparam("id"))
_SUMMARIES = sa.select(game.c.id, game.c.summary).where(*_IS_TABLE, game.c.deleted != sa.true())


def load_night_row(connection: sa.Connection, row: RowValues) -> StoredNight:
    names: dict[int, str] = {}
    places: dict[int, tuple[str, ...]] = defaultdict(tuple)
    absent = set()
    for place, present, player_id, name in connection.execute(_ENTRANTS, {"pk": row["pk"]}):
        names[player_id] = name
        places[place] += (name,)
        absent |= set() if present else {place}

    def get_names(ids: list[int]) -> tuple[str, ...]:
        return tuple(serialization.look_up_stored_key(names, player_id) for player_id in ids)

    try:
        rounds = []
        for seats, byes in serialization.decode_json(_ROUNDS, row["rounds"]):
            tables = tuple(models.Table(get_names(ids), game_id) for game_id, ids in seats.items())
            rounds.append(models.Round(tables, get_names(byes)))
        found = Night(
            rules=load_rules(row["rules"]),
            rank_by=serialization.make_decoder(models.RankBy)(row["rank_by"]),
            movement=serialization.make_decoder(models.Movement)(row["movement"]),
            bye=serialization.make_decoder(models.ByeRule)(row["bye"]),
            entrants=tuple(places.values()),
            absent=frozenset(places[place] for place in absent),
            rounds=tuple(rounds),
            **{column: row[column] for column in ("name", "date", "id")},
        )
        lists = {name: serialization.decode_json(tuple[str, ...], row[name]) for name in _ID_LISTS}
    except serialization.DamagedDataError:
        raise DamagedRowError(row, list(names.values())[: models.TABLE_SEATS], "night") from None
    ids = {name: player_id for player_id, name in names.items()}
    columns = {column: row[column] for column in _PLAIN_COLUMNS}
    columns["has_ended"] = night_ends.has_ended(row["ends_at"])
    scores = _load_scores(connection, row)
    return StoredNight(found, scores, player_ids=ids, **lists, **columns)


@lru_cache(maxsize=16)
def parse_tables_by_round(rounds: str) -> list[Mapping[str, list[int]]]:
    """Return each round's player ids by game id, from the column alone: every poll asks."""
    return [tables for tables, _ in json.loads(rounds)]


def insert_night(
    connection: sa.Connection, book: Scorebook, new: Night, edits: Sequence[str] = ()
) -> None:
    with players.Roster(connection, book) as roster:
        new, ids = roster.register_players(new)
    row = {"book_id": book.id, "id": new.id, "version": 1, "edits": dump_json(edits)}
    added = night.insert().values(**row, **_dump_night(new, ids)).returning(night.c.pk)
    _insert_entrants(connection, connection.execute(added).scalar_one(), new, ids)


def save_night(connection: sa.Connection, book: Scorebook, old: StoredNight, new: Night) -> None:
    ids = old.player_ids
    if (new.entrants, new.absent) != (old.night.entrants, old.night.absent):
        with players.Roster(connection, book) as roster:
            new, ids = roster.register_players(new)
        connection.execute(entrant.delete().where(entrant.c.night_pk == old.pk))
        _insert_entrants(connection, old.pk, new, ids)
    dropped = {draw.games[0] for draw in old.night.rounds} - {*new.games, *old.undone_rounds}
    undone = dump_json([*old.undone_rounds, *sorted(dropped)])
    values = {**_dump_night(new, ids), "undone_rounds": undone, "edits": dump_json(old.edits)}
    connection.execute(BUMP_NIGHT.where(night.c.pk == old.pk).values(values))
    if new.date != old.night.date:
        is_fixed = old.is_date_fixed or new.date < evenings.get_current_evening(connection, book.id)
        evenings.set_night_date(connection, book, new.id, new.date, is_fixed=is_fixed)
    night_ends.postpone_end(connection, book, new.id, has_score=False)
    # These games end by saying where everyone plays next, so their phones must reload.
    shown = [draw for draw in old.night.rounds[-2:] if draw.only_game or new.moves_by_results]
    game_ids = [game_id for draw in shown for game_id in draw.games]
    finished = BUMP_GAME.where(game.c.book_id == book.id, ~game.c.playing)
    connection.execute(finished.where(game.c.id.in_(game_ids)))


def set_undone_rounds(connection: sa.Connection, pk: int, first_games: Sequence[str]) -> None:
    update = night.update().where(night.c.pk == pk)
    connection.execute(update.values(undone_rounds=dump_json(first_games)))


def remove_night(connection: sa.Connection, book: Scorebook, old: StoredNight) -> None:
    """Remove a night. Any games that it has become ordinary ones."""
    update = game.update().where(game.c.book_id == book.id, game.c.night == old.night.id)
    connection.execute(update.values(night=None))
    connection.execute(entrant.delete().where(entrant.c.night_pk == old.pk))
    connection.execute(night.delete().where(night.c.pk == old.pk))


def attach_imported_games(connection: sa.Connection, book: Scorebook, found: StoredNight) -> None:
    """Attach to a night those of its tables' games that have come from a file."""
    where = (game.c.book_id == book.id, game.c.id.in_(found.night.games), game.c.night.is_(None))
    if connection.execute(game.update().where(*where).values(night=found.night.id)).rowcount:
        connection.execute(BUMP_NIGHT.where(night.c.pk == found.pk))


def fix_date(connection: sa.Connection, found: StoredNight) -> None:
    """Stop play from moving a night to another evening."""
    connection.execute(night.update().where(night.c.pk == found.pk).values(is_date_fixed=True))


def _load_scores(connection: sa.Connection, row: RowValues) -> models.TableScores:
    scores = {}
    for game_id, text in connection.execute(_SUMMARIES, {"book": row["book_id"], "id": row["id"]}):
        with suppress(serialization.DamagedDataError):  # the game's own page reports it
            scores[game_id] = load_score(text)
    return scores


def _dump_night(new: Night, ids: PlayerIds) -> dict[str, object]:
    rounds = []
    for draw in new.rounds:
        tables = {table.game: [ids[name] for name in table.players] for table in draw.tables}
        rounds.append([tables, [ids[name] for name in draw.byes]])
    choices = {"rank_by": new.rank_by.value, "movement": new.movement.value, "bye": new.bye.value}
    setup = {"name": new.name, "date": new.date, "rules": dump_rules(new.rules)}
    return {**setup, **choices, "rounds": dump_json(rounds)}


def _insert_entrants(connection: sa.Connection, pk: int, new: Night, ids: PlayerIds) -> None:
    rows = [
        {"player_id": ids[name], "place": place, "partner": n, "present": team not in new.absent}
        for place, team in enumerate(new.entrants)
        for n, name in enumerate(team)
    ]
    connection.execute(entrant.insert().values(night_pk=pk), rows)
