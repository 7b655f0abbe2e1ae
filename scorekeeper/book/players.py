"""A scorebook's players. Each has a permanent id, and one spelling in all their games."""

from dataclasses import dataclass
from typing import Self, TypeVar

import sqlalchemy as sa

from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import PlayerIds
from scorekeeper.book.serialization import PlayerNames
from scorekeeper.book.tables import entrant, game, night, player, seat
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.night.models import TABLE_SEATS, Night
from scorekeeper.pinochle.seating import normalize_name

Played = TypeVar("Played", Game, Night)
# Someone whose name was only ever a typo keeps a row, as Undo may seat them again.
_HAS_SEAT = sa.exists().where(seat.c.player_id == player.c.id)
_IS_ENTRANT = sa.exists().where(entrant.c.player_id == player.c.id)
IS_SEATED = _HAS_SEAT | _IS_ENTRANT


@dataclass
class StoredPlayer:
    id: int
    name: str
    last_played: str
    seated: bool


def list_player_names(book: Scorebook, *, with_a_game: bool = False) -> list[str]:
    """Return the players of any night, or any game that is not deleted, the most recent first."""
    clubs = sa.select(night.c.id).join(entrant).where(night.c.book_id == book.id)
    clubs = clubs.group_by(night.c.id).having(sa.func.count() >= 2 * TABLE_SEATS).correlate(None)
    is_live = sa.exists().where(game.c.pk == seat.c.game_pk, game.c.book_id == book.id)
    is_live = is_live.where(~game.c.deleted)
    has_played = _HAS_SEAT.where(is_live)
    at_home = _HAS_SEAT.where(is_live.where(game.c.night.is_(None) | game.c.night.not_in(clubs)))
    is_listed = has_played if with_a_game else has_played | _IS_ENTRANT
    query = sa.select(player.c.name).where(player.c.book_id == book.id, is_listed)
    # Whoever has played only at a club's nights comes last, or a night would crowd out the family.
    last_game = sa.select(sa.func.max(seat.c.game_pk)).where(seat.c.player_id == player.c.id)
    last_game_first = last_game.scalar_subquery().desc().nulls_last()
    order = at_home.desc(), player.c.last_played.desc(), last_game_first, player.c.key
    return book.fetch_column(query.order_by(*order))


def match_games_of_player(book: Scorebook, name: str) -> sa.ColumnElement[bool]:
    """Return the SQL condition that this player has had a seat in a game."""
    is_player = (player.c.book_id == book.id) & (player.c.key == normalize_name(name))
    return game.c.pk.in_(sa.select(seat.c.game_pk).join(player).where(is_player))


class Roster:
    """The players within one transaction. Their dates are saved as its `with` block ends."""

    def __init__(self, connection: sa.Connection, book: Scorebook) -> None:
        self._connection, self._book = connection, book
        query = sa.select(player, IS_SEATED.label("seated")).where(player.c.book_id == book.id)
        rows = connection.execute(query).all()
        spellings = {row.id: row.name for row in rows}
        self.names: PlayerNames = {row.id: spellings[row.merged_into or row.id] for row in rows}
        current = (row for row in rows if row.merged_into is None)
        self._by_key = {r.key: StoredPlayer(r.id, r.name, r.last_played, r.seated) for r in current}
        self._changed: dict[int, StoredPlayer] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        for changed in () if failure else self._changed.values():
            values = {"name": changed.name, "last_played": changed.last_played}
            self._connection.execute(player.update().where(player.c.id == changed.id), values)

    def find(self, name: str) -> StoredPlayer | None:
        return self._by_key.get(normalize_name(name))

    def register_players(self, new: Played) -> tuple[Played, PlayerIds]:
        """Return the game or night with its names as the scorebook spells them, and their ids."""
        people = {name: self._register_player(name, new.date) for name in new.all_players}
        ids = {person.name: person.id for person in people.values()}
        return new.rename_players(lambda name: people[name].name), ids

    def _register_player(self, name: str, date: str) -> StoredPlayer:
        if (key := normalize_name(name)) not in self._by_key:
            values = {"book_id": self._book.id, "key": key, "name": name, "last_played": date}
            added = self._connection.execute(player.insert().returning(player.c.id), values)
            self._by_key[key] = StoredPlayer(added.scalar_one(), name, date, seated=True)
        found = self._by_key[key]
        if not found.seated or found.last_played < date:
            found.name = found.name if found.seated else name
            found.last_played, found.seated = max(found.last_played, date), True
            self._changed[found.id] = found
        return found


def load_names(book: Scorebook) -> PlayerNames:
    """Return every player's name by id. One who was merged has the other's name."""
    with book.begin_read() as connection:
        return Roster(connection, book).names
