"""Compares a file's nights with the scorebook's."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.book.nights import find_night
from scorekeeper.book.transfer.people import PlayerMatcher
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.pinochle.night import copies
from scorekeeper.pinochle.night.copies import NewerDetails
from scorekeeper.pinochle.night.models import Night, Table


class NightMatch(NamedTuple):
    night: Night  # as it will be here, if it is taken
    status: ImportStatus
    here: StoredNight | None = None
    edits: Sequence[str] = ()  # of both copies
    # The file's tables that cannot be here without its rounds, by their games' ids.
    own_tables: frozenset[str] = frozenset()
    kept: Night | None = None  # the one here with the file's later rounds, if only details conflict

    def list_displaced_ids(self) -> list[str]:
        """Return the ids of the games here that cannot stay if the file's copy is taken."""
        dropped = {*self.here.night.games} - {*self.night.games} if self.here else set()
        return sorted(dropped | self.own_tables)


def match_night(
    connection: sa.Connection,
    book: Scorebook,
    people: PlayerMatcher,
    night: Night,
    edits: Sequence[str] | None,  # None for an older file, which lists none
) -> NightMatch:
    try:
        here = find_night(connection, book, night.id)
    except DamagedRowError:
        return NightMatch(night, ImportStatus.DAMAGED)
    night = people.rename_night(night, here.night if here else None)
    stored = {g.game.id: g for g in queries.load_games_by_id(connection, book, night.games)}
    tables = [table for _, _, table in night.iter_tables()]
    misfits = {
        t.game
        for t in tables
        if t.game in stored and not _is_game_of_table(stored[t.game], night, t)
    }
    if here is None and not misfits:
        return NightMatch(night, ImportStatus.NEW, edits=edits or ())
    ours = {table for _, _, table in here.night.iter_tables()} if here else set()
    own = frozenset(misfits | {t.game for t in tables if t.game not in stored and t not in ours})
    if here is None:
        return NightMatch(night, ImportStatus.CHANGED, None, edits or (), own)
    status, taken = (
        (ImportStatus.CHANGED, night) if misfits else _compare_nights(here, night, edits)
    )
    match = NightMatch(taken, status, here, list(dict.fromkeys([*here.edits, *(edits or ())])), own)
    is_undone = not {*here.undone_rounds}.isdisjoint({*night.games} - {*here.night.games})
    if status is ImportStatus.CHANGED and not misfits and not is_undone:
        # If the rounds agree, the choice is only about the details, and no round is lost.
        newer = (NewerDetails.THEIRS, NewerDetails.OURS)
        theirs, kept = (copies.combine_copies(here.night, night, side) for side in newer)
        if theirs and kept:
            return match._replace(night=theirs, kept=kept)
    return match


def _is_game_of_table(stored: StoredGame, night: Night, table: Table) -> bool:
    """Return whether a game here can be this table of a file's night."""
    wanted = night.create_table_game(table)
    is_same_table = stored.game.players == wanted.players and stored.game.rules.is_given_like(
        wanted.rules
    )
    return is_same_table and stored.night in (None, night.id)


def _compare_nights(
    here: StoredNight, theirs: Night, edits: Sequence[str] | None
) -> tuple[ImportStatus, Night]:
    ours, newer = here.night, copies.compare_edits(here.edits, edits or ())
    if edits is None and here.edits and len(theirs.rounds) >= len(ours.rounds):
        newer = NewerDetails.BOTH  # nothing says that the file's were not changed too
    combined = copies.combine_copies(ours, theirs, newer)
    if combined is None:
        return ImportStatus.CHANGED, theirs
    if combined != ours:
        added = {*combined.games} - {*ours.games}
        is_undone = not added.isdisjoint(here.undone_rounds)
        return (ImportStatus.UNDONE if is_undone else ImportStatus.NEWER), combined
    is_same = theirs.rounds == ours.rounds and copies.has_same_details(ours, theirs)
    return (ImportStatus.SAME if is_same else ImportStatus.BEHIND), theirs
