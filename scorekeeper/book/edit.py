"""The one way a stored game changes: lock, load, let the rules decide, save and journal."""

from collections.abc import Callable
from dataclasses import replace

import sqlalchemy as sa

from scorekeeper.book import dating, journal, queries, stored
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import StoredGame
from scorekeeper.book.players import Roster
from scorekeeper.pinochle.entry import changes
from scorekeeper.pinochle.entry.changes import Change
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.refusal import Conflict, Refused


def change(
    book: Scorebook,
    game_id: str,
    decide: Callable[[Record], Change | None],
    tap: str | None = None,
    *,
    live: bool = True,
) -> StoredGame:
    """Makes whatever change `decide` finds. A `tap` that has come before changes nothing."""
    with book.writing() as connection:
        old = queries.load(connection, book, game_id)
        wanted = None if journal.has_tap(connection, old, tap) else decide(old.record)
        return make(connection, book, old, wanted, tap, live=live) if wanted else old


def make(
    connection: sa.Connection,
    book: Scorebook,
    old: StoredGame,
    wanted: Change,
    tap: str | None = None,
    *,
    live: bool,
    played_on: str | None = None,
) -> StoredGame:
    """Make a change, for a caller that holds the lock and has loaded `old` under it.

    `live` is false for what may be a record of another evening, which `played_on` can name.
    """
    ids = old.player_ids
    if wanted.details:
        with Roster(connection, book) as roster:
            details, ids = roster.admit(wanted.details[1])
        if details == old.game and not wanted.hands:  # only respelled
            return old
        if old.night and details.players != old.game.players:
            raise Refused("A night drew these seats. Swap two people on its page, or substitute.")
        if old.night and details.date != old.game.date:
            raise Refused("This game counts on its night’s date. Correct that on the night’s page.")
        wanted = replace(wanted, details=(old.game, details))
    new = replace(old, record=changes.do(old.record, wanted), player_ids=ids)
    if played_on and played_on > new.evening and not new.night:
        new = replace(new, played=new.played._replace(date=played_on))
    new, dates = dating.date_change(connection, book, old, new, wanted.act, live=live)
    stored.save(connection, old, new)
    journal.add(connection, old, new, tap, wanted, dates)
    return new


def undo(book: Scorebook, game_id: str, version: int, tap: str, *, guest: bool = False) -> None:
    _step(book, game_id, version, tap, back=True, guest=guest)


def redo(book: Scorebook, game_id: str, version: int, tap: str, *, guest: bool = False) -> None:
    _step(book, game_id, version, tap, back=False, guest=guest)


def _step(
    book: Scorebook, game_id: str, version: int, tap: str, *, back: bool, guest: bool
) -> None:
    with book.writing() as connection, Roster(connection, book) as roster:
        old = queries.load(connection, book, game_id)
        if journal.has_tap(connection, old, tap):
            return
        (changes.check_can_undo if back else changes.check_can_redo)(old.record, version)
        entry = journal.load(connection, old, version, roster.names)
        if guest and not changes.is_play(entry.change.act):
            raise Conflict("Whoever runs the night did that, and only they can change it.")
        if back:
            record = changes.undo(old.record, version, entry.change, entry.parent)
        else:
            record = changes.redo(old.record, version, entry.change)
        new = replace(old, record=record, player_ids=roster.admit(record.game)[1])
        new = (dating.date_undo if back else dating.date_redo)(connection, book, old, new, entry)
        stored.save(connection, old, new)
        journal.add(connection, old, new, tap)
