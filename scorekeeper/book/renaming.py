"""Renaming and merging players."""

from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import game_rows, identities, night_rows
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import StoredNight
from scorekeeper.book.players import Roster, StoredPlayer, match_games_of_player
from scorekeeper.book.tables import BUMP_GAME, BUMP_NIGHT, entrant, game, night, player, seat
from scorekeeper.pinochle.dates import format_short_date
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.night.attendance import merge_entrants
from scorekeeper.pinochle.seating import normalize_name
from scorekeeper.pinochle.validation import values


class NameTakenError(InputError):
    """A new name is already another player's."""

    def __init__(self, name: str) -> None:
        super().__init__(f"There is already a player named {name}.", "name")
        self.name = name


class MergePreview(NamedTuple):
    kept: str
    kept_games: int
    removed: str
    removed_games: int


def rename_player(book: Scorebook, old: str, new: str) -> None:
    """Rename a player in every game and night."""
    new = values.parse_name(new, "name")
    with book.begin_write() as connection:
        roster = Roster(connection, book)
        renamed, holder = _get_player(roster, old), roster.find(new)
        _bump_versions(connection, book, renamed)
        if holder and holder is not renamed:
            if holder.seated:
                raise NameTakenError(holder.name)
            _merge_player_rows(connection, holder, into=renamed)
        if holder is not renamed:  # so that a file with the old name still finds them
            identities.add_alias(connection, book, renamed, renamed.name)
        update = player.update().where(player.c.id == renamed.id)
        connection.execute(update.values(name=new, key=normalize_name(new)))


def preview_merge(book: Scorebook, *, keep: str, remove: str) -> MergePreview:
    """Return what `merge_players` would do, or raise if it would refuse."""
    with book.begin_read() as connection:

        def count_games(name: str) -> int:
            query = sa.select(sa.func.count()).select_from(game).where(~game.c.deleted)
            return connection.scalar(query.where(match_games_of_player(book, name))) or 0

        kept, removed = _get_players_to_merge(connection, book, keep, remove)
        for stored in _load_nights(connection, removed):
            merge_entrants(stored.night, removed.name, kept.name)
        return MergePreview(kept.name, count_games(keep), removed.name, count_games(remove))


def merge_players(book: Scorebook, *, keep: str, remove: str) -> None:
    """Give one player all of another's games and nights.

    A deleted game that has both keeps both, so that it can still be restored.
    """
    with book.begin_write() as connection:
        kept, removed = _get_players_to_merge(connection, book, keep, remove)
        _bump_versions(connection, book, removed)
        for old in _load_nights(connection, removed):
            merged = merge_entrants(old.night, removed.name, kept.name)
            night_rows.save_night(connection, book, old, merged)
        has_both = match_games_of_player(book, keep) & match_games_of_player(book, remove)
        if pks := connection.scalars(sa.select(game.c.pk).where(has_both)).all():
            row = {"book_id": book.id, "name": removed.name, "last_played": ""}
            placeholder = connection.scalar(player.insert().values(row).returning(player.c.id))
            seats = seat.update().where(seat.c.player_id == removed.id, seat.c.game_pk.in_(pks))
            connection.execute(seats.values(player_id=placeholder))
        _merge_player_rows(connection, removed, into=kept)
        if pks:
            update = player.update().where(player.c.id == placeholder)
            connection.execute(update.values(key=normalize_name(removed.name)))
            game_rows.refresh_summaries(connection, game.c.pk.in_(pks))


def _get_player(roster: Roster, name: str) -> StoredPlayer:
    if not name:
        raise InputError("Choose a player first.", "player")
    if (found := roster.find(name)) is None:
        raise InputError(
            "That player is not in this scorebook. Choose one from the list.", "player"
        )
    return found


def _get_players_to_merge(
    connection: sa.Connection, book: Scorebook, keep: str, remove: str
) -> tuple[StoredPlayer, StoredPlayer]:
    """Return the two players, unless they are one already or were in a game together."""
    roster = Roster(connection, book)
    kept, removed = _get_player(roster, keep), _get_player(roster, remove)
    if kept is removed:
        raise InputError("Choose two different players to merge.", "player")
    has_both = match_games_of_player(book, keep) & match_games_of_player(book, remove)
    if date := connection.scalar(sa.select(game.c.date).where(has_both, ~game.c.deleted).limit(1)):
        reason = (
            f"{removed.name} and {kept.name} were in the same game on {format_short_date(date)}"
        )
        raise InputError(f"{reason}, so they are two people and cannot be merged.", "player")
    return kept, removed


def _bump_versions(connection: sa.Connection, book: Scorebook, changed: StoredPlayer) -> None:
    """Mark a player's games and nights as changed, so that open pages reload."""
    connection.execute(BUMP_GAME.where(match_games_of_player(book, changed.name)))
    connection.execute(BUMP_NIGHT.where(_has_entrant(changed.id)))


def _load_nights(connection: sa.Connection, attendee: StoredPlayer) -> list[StoredNight]:
    rows = connection.execute(night.select().where(_has_entrant(attendee.id))).mappings().all()
    return [night_rows.load_night_row(connection, row) for row in rows]


def _has_entrant(player_id: int) -> sa.ColumnElement[bool]:
    return night.c.pk.in_(sa.select(entrant.c.night_pk).where(entrant.c.player_id == player_id))


def _merge_player_rows(connection: sa.Connection, gone: StoredPlayer, into: StoredPlayer) -> None:
    """Point the old row at the new. It stays, since summaries and the journal hold its id."""
    connection.execute(seat.update().where(seat.c.player_id == gone.id).values(player_id=into.id))
    merged = (player.c.id == gone.id) | (player.c.merged_into == gone.id)
    connection.execute(player.update().where(merged).values(key=None, merged_into=into.id))
    last_played = max(gone.last_played, into.last_played)
    connection.execute(player.update().where(player.c.id == into.id), {"last_played": last_played})
