"""Renaming and merging players."""

import sqlalchemy as sa

from scorekeeper.book import stored
from scorekeeper.book.database import Scorebook
from scorekeeper.book.nights import stored as stored_nights
from scorekeeper.book.players import Player, Roster, in_game
from scorekeeper.book.tables import game, player, seat
from scorekeeper.pinochle.refusal import Refused, shown
from scorekeeper.pinochle.seating import name_key
from scorekeeper.pinochle.validation import values


class NameTaken(Exception):
    """The new name is another player's: going on would merge the two."""


def rename_player(book: Scorebook, old: str, new: str, *, merge: bool) -> None:
    """Renames a player in every game and night. Taking another player's name merges the two."""
    new = values.name(new, "name")
    with book.writing() as connection:
        roster = Roster(connection, book)
        renamed, holder = roster.find(old), roster.find(new)
        if renamed is None:
            raise Refused(f"Nobody called {shown(old)} is in this scorebook.", "player")
        # So that phones showing these games look again.
        theirs = game.update().where(in_game(book, old))
        connection.execute(theirs.values(version=game.c.version + 1))
        stored_nights.look_again(connection, renamed.id)
        if holder and holder is not renamed and holder.seated:
            if not merge:
                raise NameTaken(holder.name)
            _merge_people(connection, book, renamed, into=holder)
            return
        if holder and holder is not renamed:
            _merge(connection, holder, into=renamed)
        this = player.update().where(player.c.id == renamed.id)
        connection.execute(this.values(name=new, key=name_key(new)))


def _merge_people(connection: sa.Connection, book: Scorebook, gone: Player, into: Player) -> None:
    """A deleted game that has them both keeps them apart, so that it can still be brought back."""
    both = sa.select(game.c.pk, game.c.date, game.c.deleted)
    shared = connection.execute(
        both.where(in_game(book, gone.name), in_game(book, into.name))
    ).all()
    for date in (row.date for row in shared if not row.deleted):
        message = f"{gone.name} and {into.name} both played on {date}, so they are two people."
        raise Refused(message, "name")
    stored_nights.merge_players(connection, book, gone, into)
    pks = [row.pk for row in shared]
    if pks:
        values = {"book_id": book.id, "name": gone.name, "last_played": ""}
        stand_in = connection.scalar(player.insert().values(values).returning(player.c.id))
        theirs = seat.update().where(seat.c.player_id == gone.id, seat.c.game_pk.in_(pks))
        connection.execute(theirs.values(player_id=stand_in))
    _merge(connection, gone, into=into)
    if pks:
        named = player.update().where(player.c.id == stand_in)
        connection.execute(named.values(key=name_key(gone.name)))
        stored.refresh_derived(connection, game.c.pk.in_(pks))


def _merge(connection: sa.Connection, gone: Player, *, into: Player) -> None:
    """The old row stays and points at the new, since summaries and the journal hold its id."""
    connection.execute(seat.update().where(seat.c.player_id == gone.id).values(player_id=into.id))
    merged = (player.c.id == gone.id) | (player.c.merged_into == gone.id)
    connection.execute(player.update().where(merged).values(key=None, merged_into=into.id))
    last_played = max(gone.last_played, into.last_played)
    connection.execute(player.update().where(player.c.id == into.id), {"last_played": last_played})
