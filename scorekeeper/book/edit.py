"""The one way a stored game changes: lock, load, let the rules decide, save and journal."""

from collections.abc import Callable
from dataclasses import replace

import sqlalchemy as sa

from scorekeeper.book import evenings, game_rows, journal, queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import StoredGame
from scorekeeper.book.players import Roster
from scorekeeper.pinochle.entry import record as entry_record
from scorekeeper.pinochle.errors import ConflictError, InputError


def change_game(
    book: Scorebook,
    game_id: str,
    decide: Callable[[entry_record.GameRecord], entry_record.Change | None],
    tap: str | None = None,
    *,
    live: bool = True,
) -> StoredGame:
    """Makes whatever change `decide` finds. A `tap` that has come before changes nothing."""
    with book.begin_write() as connection:
        old = queries.load_game_or_raise(connection, book, game_id)
        wanted = None if journal.has_tap(connection, old, tap) else decide(old.record)
        return apply_change(connection, book, old, wanted, tap, live=live) if wanted else old


def apply_change(
    connection: sa.Connection,
    book: Scorebook,
    old: StoredGame,
    wanted: entry_record.Change,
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
            details, ids = roster.register_players(wanted.details[1])
        if details == old.game and not wanted.hands:  # only respelled
            return old
        if old.night and details.players != old.game.players:
            raise InputError(
                "A night drew these seats. Swap two people on its page, or substitute."
            )
        if old.night and details.date != old.game.date:
            raise InputError(
                "This game counts on its night’s date. Correct that on the night’s page."
            )
        wanted = replace(wanted, details=(old.game, details))
    new = replace(old, record=entry_record.do_change(old.record, wanted), player_ids=ids)
    if played_on and played_on > new.evening and not new.night:
        new = replace(new, played=new.played._replace(date=played_on))
    new, dates = evenings.assign_evening(connection, book, old, new, wanted.act, live=live)
    game_rows.save_game(connection, old, new)
    journal.add_entry(connection, old, new, tap, wanted, dates)
    return new


def undo_change(
    book: Scorebook, game_id: str, version: int, tap: str, *, guest: bool = False
) -> None:
    _undo_or_redo(book, game_id, version, tap, back=True, guest=guest)


def redo_change(
    book: Scorebook, game_id: str, version: int, tap: str, *, guest: bool = False
) -> None:
    _undo_or_redo(book, game_id, version, tap, back=False, guest=guest)


def _undo_or_redo(
    book: Scorebook, game_id: str, version: int, tap: str, *, back: bool, guest: bool
) -> None:
    with book.begin_write() as connection, Roster(connection, book) as roster:
        old = queries.load_game_or_raise(connection, book, game_id)
        if journal.has_tap(connection, old, tap):
            return
        (entry_record.check_can_undo if back else entry_record.check_can_redo)(old.record, version)
        entry = journal.load_change(connection, old, version, roster.names)
        if guest and not entry_record.is_hand_action(entry.change.act):
            raise ConflictError("Whoever runs the night did that, and only they can change it.")
        if back:
            record = entry_record.undo_change(old.record, version, entry.change, entry.parent)
        else:
            record = entry_record.redo_change(old.record, version, entry.change)
        new = replace(old, record=record, player_ids=roster.register_players(record.game)[1])
        new = (evenings.assign_evening_after_undo if back else evenings.assign_evening_after_redo)(
            connection, book, old, new, entry
        )
        game_rows.save_game(connection, old, new)
        journal.add_entry(connection, old, new, tap)
