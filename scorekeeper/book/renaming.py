"""Renaming and merging players."""

import sqlalchemy as sa

from scorekeeper.book import game_rows, night_rows
from scorekeeper.book.database import Scorebook
from scorekeeper.book.players import Roster, StoredPlayer, match_games_of_player
from scorekeeper.book.tables import BUMP_GAME, BUMP_NIGHT, entrant, game, night, player, seat
from scorekeeper.pinochle.errors import InputError, quote
from scorekeeper.pinochle.night.attendance import merge_entrants
from scorekeeper.pinochle.seating import normalize_name
from scorekeeper.pinochle.validation import values


class NameTakenError(Exception):
    """An error for a new name that is another player's: going on would merge the two."""


def rename_player(book: Scorebook, old: str, new: str, *, merge: bool) -> None:
    """Rename a player in every game and night. Taking another player's name merges the two."""
    new = values.parse_name(new, "name")
    with book.begin_write() as connection:
        roster = Roster(connection, book)
        renamed, holder = roster.find(old), roster.find(new)
        if renamed is None:
            raise InputError(f"Nobody called {quote(old)} is in this scorebook.", "player")
        connection.execute(BUMP_GAME.where(match_games_of_player(book, old)))
        connection.execute(BUMP_NIGHT.where(_has_entrant(renamed.id)))
        if holder and holder is not renamed and holder.seated:
            if not merge:
                raise NameTakenError(holder.name)
            _merge_players(connection, book, renamed, into=holder)
            return
        if holder and holder is not renamed:
            _merge_player_rows(connection, holder, into=renamed)
        update = player.update().where(player.c.id == renamed.id)
        connection.execute(update.values(name=new, key=normalize_name(new)))


def _has_entrant(player_id: int) -> sa.ColumnElement[bool]:
    return night.c.pk.in_(sa.select(entrant.c.night_pk).where(entrant.c.player_id == player_id))


def _merge_players(
    connection: sa.Connection, book: Scorebook, gone: StoredPlayer, into: StoredPlayer
) -> None:
    """Merge two players, except in deleted games with both, which can still be brought back."""
    has_both = match_games_of_player(book, gone.name) & match_games_of_player(book, into.name)
    shared = connection.execute(sa.select(*game.c["pk", "date", "deleted"]).where(has_both)).all()
    for date in (row.date for row in shared if not row.deleted):
        message = f"{gone.name} and {into.name} both played on {date}, so they are two people."
        raise InputError(message, "name")
    for row in connection.execute(night.select().where(_has_entrant(gone.id))).mappings().all():
        old = night_rows.load_night_row(connection, row)
        merged = merge_entrants(old.night, gone.name, into.name)
        night_rows.save_night(connection, book, old, merged)
    if pks := [row.pk for row in shared]:
        values = {"book_id": book.id, "name": gone.name, "last_played": ""}
        placeholder = connection.scalar(player.insert().values(values).returning(player.c.id))
        seats = seat.update().where(seat.c.player_id == gone.id, seat.c.game_pk.in_(pks))
        connection.execute(seats.values(player_id=placeholder))
    _merge_player_rows(connection, gone, into=into)
    if pks:
        update = player.update().where(player.c.id == placeholder)
        connection.execute(update.values(key=normalize_name(gone.name)))
        game_rows.refresh_summaries(connection, game.c.pk.in_(pks))


def _merge_player_rows(connection: sa.Connection, gone: StoredPlayer, into: StoredPlayer) -> None:
    """Point the old row at the new. It stays, since summaries and the journal hold its id."""
    connection.execute(seat.update().where(seat.c.player_id == gone.id).values(player_id=into.id))
    merged = (player.c.id == gone.id) | (player.c.merged_into == gone.id)
    connection.execute(player.update().where(merged).values(key=None, merged_into=into.id))
    last_played = max(gone.last_played, into.last_played)
    connection.execute(player.update().where(player.c.id == into.id), {"last_played": last_played})
