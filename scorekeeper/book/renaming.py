"""Renaming and merging players."""

import sqlalchemy as sa

from scorekeeper.book import game_rows, night_rows
from scorekeeper.book.database import Scorebook
from scorekeeper.book.players import Roster, StoredPlayer, has_seat_in_game
from scorekeeper.book.tables import game, player, seat
from scorekeeper.pinochle.errors import InputError, quote
from scorekeeper.pinochle.seating import normalize_name
from scorekeeper.pinochle.validation import values


class NameTakenError(Exception):
    """The new name is another player's: going on would merge the two."""


def rename_player(book: Scorebook, old: str, new: str, *, merge: bool) -> None:
    """Renames a player in every game and night. Taking another player's name merges the two."""
    new = values.parse_name(new, "name")
    with book.begin_write() as connection:
        roster = Roster(connection, book)
        renamed, holder = roster.find(old), roster.find(new)
        if renamed is None:
            raise InputError(f"Nobody called {quote(old)} is in this scorebook.", "player")
        # So that phones showing these games look again.
        theirs = game.update().where(has_seat_in_game(book, old))
        connection.execute(theirs.values(version=game.c.version + 1))
        night_rows.bump_player_nights(connection, renamed.id)
        if holder and holder is not renamed and holder.seated:
            if not merge:
                raise NameTakenError(holder.name)
            _merge_players(connection, book, renamed, into=holder)
            return
        if holder and holder is not renamed:
            _merge_player_rows(connection, holder, into=renamed)
        this = player.update().where(player.c.id == renamed.id)
        connection.execute(this.values(name=new, key=normalize_name(new)))


def _merge_players(
    connection: sa.Connection, book: Scorebook, gone: StoredPlayer, into: StoredPlayer
) -> None:
    """A deleted game that has them both keeps them apart, so that it can still be brought back."""
    both = sa.select(game.c.pk, game.c.date, game.c.deleted)
    shared = connection.execute(
        both.where(has_seat_in_game(book, gone.name), has_seat_in_game(book, into.name))
    ).all()
    for date in (row.date for row in shared if not row.deleted):
        message = f"{gone.name} and {into.name} both played on {date}, so they are two people."
        raise InputError(message, "name")
    night_rows.merge_players(connection, book, gone, into)
    pks = [row.pk for row in shared]
    if pks:
        values = {"book_id": book.id, "name": gone.name, "last_played": ""}
        stand_in = connection.scalar(player.insert().values(values).returning(player.c.id))
        theirs = seat.update().where(seat.c.player_id == gone.id, seat.c.game_pk.in_(pks))
        connection.execute(theirs.values(player_id=stand_in))
    _merge_player_rows(connection, gone, into=into)
    if pks:
        named = player.update().where(player.c.id == stand_in)
        connection.execute(named.values(key=normalize_name(gone.name)))
        game_rows.refresh_summaries(connection, game.c.pk.in_(pks))


def _merge_player_rows(
    connection: sa.Connection, gone: StoredPlayer, *, into: StoredPlayer
) -> None:
    """The old row stays and points at the new, since summaries and the journal hold its id."""
    connection.execute(seat.update().where(seat.c.player_id == gone.id).values(player_id=into.id))
    merged = (player.c.id == gone.id) | (player.c.merged_into == gone.id)
    connection.execute(player.update().where(merged).values(key=None, merged_into=into.id))
    last_played = max(gone.last_played, into.last_played)
    connection.execute(player.update().where(player.c.id == into.id), {"last_played": last_played})
