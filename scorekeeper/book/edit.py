"""The one way a stored game changes: lock, load, let the rules decide, save and journal."""

from collections.abc import Callable
from dataclasses import replace

import sqlalchemy as sa

from scorekeeper.book import evenings, game_rows, journal, night_ends, players, queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import StoredGame
from scorekeeper.pinochle.entry import locks, record
from scorekeeper.pinochle.errors import ConflictError, InputError
from scorekeeper.pinochle.game import Game

Decider = Callable[[record.GameRecord], record.Change | None]


def change_game(
    book: Scorebook,
    game_id: str,
    decide: Decider,
    tap: str | None = None,
    *,
    live: bool = True,
    guest: bool = False,
) -> StoredGame:
    """Make whatever change `decide` returns. A `tap` that has come before changes nothing."""
    with book.begin_write() as connection:
        old = queries.load_game_or_raise(connection, book, game_id)
        change = None if journal.has_tap(connection, old, tap) else decide(old.record)
        if change is None:
            return old
        return apply_change(connection, book, old, change, tap, live=live, guest=guest)


def apply_change(
    connection: sa.Connection,
    book: Scorebook,
    old: StoredGame,
    change: record.Change,
    tap: str | None = None,
    *,
    live: bool,  # false for what may be a record of another evening
    played_on: str | None = None,  # that evening, if it is known
    guest: bool = False,  # whether it comes from a night's player, who has no key
) -> StoredGame:
    """Make a change, for a caller that holds the lock and has loaded `old` under it."""
    if guest:
        locks.check_player_change(old.lock, old.record, change)
    ids = old.player_ids
    if change.details:
        with players.Roster(connection, book) as roster:
            details, ids = roster.register_players(change.details[1])
        if details == old.game and not change.hands:  # only respelled
            return old
        if old.night and details.players != old.game.players:
            message = (
                "A game night chose these seats. Swap players on its page, or use a substitute."
            )
            raise InputError(message)
        if old.night and details.date != old.game.date:
            message = "This game has its game night’s date. Change the date on that night’s page."
            raise InputError(message)
        if old.night and change.act is record.Amendment.RULES:
            raise InputError("This game has its game night’s rules, as every table does.")
        change = replace(change, details=(old.game, details))
    new = replace(old, record=record.do_change(old.record, change), player_ids=ids)
    if played_on and played_on > new.evening and not new.night:
        new = replace(new, played=new.played._replace(date=played_on))
    assigner = evenings.EveningAssigner(connection, book, old, new)
    dates = assigner.assign_after_change(change.act, live=live)
    new = _save_change(connection, book, old, assigner.new, guest=guest)
    journal.add_entry(connection, old, new, tap, (change, dates))
    return new


def replace_game(
    connection: sa.Connection, book: Scorebook, old: StoredGame, copy: Game, played_on: str | None
) -> None:
    """Give a game another copy's contents. Undo reverses that, unless the seats would not fit."""
    if copy.seating == old.game.seating:
        change = record.compute_update(old.record, copy, record.Amendment.REPLACED)
        apply_change(connection, book, old, change, live=False, played_on=played_on)
        return
    with players.Roster(connection, book) as roster:
        copy, ids = roster.register_players(replace(copy, id=old.game.id))
    new = replace(old, record=record.start_over(old.record, copy), player_ids=ids)
    journal.forget_changes(connection, old)
    journal.add_entry(connection, old, _save_change(connection, book, old, new, guest=False))


def _save_change(
    connection: sa.Connection, book: Scorebook, old: StoredGame, new: StoredGame, *, guest: bool
) -> StoredGame:
    """Save a changed game. At a night, the organizer's change also locks it against players."""
    if new.night:
        night_ends.postpone_end(connection, book, new.night, has_score=new.has_score)
        if old.has_score and not new.has_score:
            night_ends.cancel_end(connection, book, new.night)
        if not guest:
            new = replace(new, lock=locks.extend_lock(old.lock, old.record, new.record))
    game_rows.save_game(connection, old, new)
    return new


def _undo_or_redo(
    book: Scorebook, game_id: str, version: int, tap: str, *, is_undo: bool, guest: bool
) -> None:
    with book.begin_write() as connection, players.Roster(connection, book) as roster:
        old = queries.load_game_or_raise(connection, book, game_id)
        if journal.has_tap(connection, old, tap):
            return
        (record.check_can_undo if is_undo else record.check_can_redo)(old.record, version)
        if guest and old.lock.covers_change(version):
            raise ConflictError(locks.ONLY_THE_ORGANIZER)
        entry = journal.load_change(connection, old, version, roster.names)
        if is_undo:
            changed = record.undo_change(old.record, version, entry.change, entry.parent)
        else:
            changed = record.redo_change(old.record, version, entry.change)
        new = replace(old, record=changed, player_ids=roster.register_players(changed.game)[1])
        assigner = evenings.EveningAssigner(connection, book, old, new)
        assigner.assign_after_undo_or_redo(entry, is_undo=is_undo)
        new = _save_change(connection, book, old, assigner.new, guest=guest)
        journal.add_entry(connection, old, new, tap)


def undo_change(
    book: Scorebook, game_id: str, version: int, tap: str, *, guest: bool = False
) -> None:
    _undo_or_redo(book, game_id, version, tap, is_undo=True, guest=guest)


def redo_change(
    book: Scorebook, game_id: str, version: int, tap: str, *, guest: bool = False
) -> None:
    _undo_or_redo(book, game_id, version, tap, is_undo=False, guest=guest)
