"""Undoes an import, all at once. Whatever has been edited since is left as it is."""

from dataclasses import replace

import sqlalchemy as sa

from scorekeeper.book import game_rows, games, identities, journal, night_rows, queries, scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.book.evenings import set_night_date
from scorekeeper.book.models import GameEvening, StoredGame
from scorekeeper.book.nights import find_night, load_night
from scorekeeper.book.players import Roster
from scorekeeper.book.saved_rules import delete_rules_if_unchanged
from scorekeeper.book.tables import DEFAULT_NAME
from scorekeeper.book.transfer import past_imports, staging, wording
from scorekeeper.book.transfer.past_imports import (
    ChangedGame,
    ChangedNight,
    ImportChanges,
    RemovedGame,
)
from scorekeeper.book.transfer.report import UndoReport
from scorekeeper.book.transfer.snapshots import load_game_snapshot, load_night_snapshot
from scorekeeper.pinochle.dates import format_short_date
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.validation.players import check_lineups


def preview_undo(book: Scorebook, import_id: str) -> UndoReport:
    with book.begin_read() as connection:
        return _ImportUndoer(connection, book, import_id).build_report()


def undo_import(book: Scorebook, import_id: str) -> UndoReport:
    with book.begin_revoke() as connection:
        undoer = _ImportUndoer(connection, book, import_id)
        report, stage = undoer.build_report(), undoer.undo()
    staging.remove_stage(book, stage)
    return report


class _ImportUndoer:
    """The part of an import's changes that can still be undone."""

    def __init__(self, connection: sa.Connection, book: Scorebook, import_id: str) -> None:
        self._connection, self._book = connection, book
        self._past, changes = past_imports.load_import(connection, book, import_id)
        self._names = Roster(connection, book).names
        self._edited = self._find_edited_games(changes)
        # A night stays whole, with all its tables.
        self._kept_nights = [n for n in changes.nights if self._is_night_edited(n, self._edited)]
        nights = [load_night_snapshot(night.after, self._names) for night in self._kept_nights]
        kept = self._edited.union(*(night.games for night in nights))
        kept_groups: set[str | None] = {night.id for night in nights}
        # So does a file that replaced its earlier reading, or some hands would count twice.
        is_reread = any(old.night is None for old in changes.removed)
        self._keeps_reading = is_reread and not kept.isdisjoint(changes.added)
        if self._keeps_reading:
            kept.update(changes.added)
            kept_groups.add(None)
        self._changes, self._left = changes.split(kept, kept_groups)

    def build_report(self) -> UndoReport:
        lines = []
        for batch in game_rows.split_into_batches(sorted(self._edited)):
            for stored in queries.load_games_by_id(self._connection, self._book, batch):
                score, _ = wording.format_score(stored.record)
                lines.append(f"{format_short_date(stored.game.date)}: {score}")
        for night in (load_night_snapshot(kept.after, self._names) for kept in self._kept_nights):
            name, _ = wording.format_night(night)
            lines.append(f"{format_short_date(night.date)}: {name}, with its games")
        if self._keeps_reading:
            lines.append("The file’s other games, since together they replaced an earlier import")
        changes = self._changes
        removed = len(changes.added) + len(changes.set_aside)
        restored = len(changes.changed) + len(changes.removed)
        return UndoReport(
            self._past, removed, restored, changes.count_nights(), len(changes.rules), lines
        )

    def undo(self) -> int:
        """Undo the changes, and return the stage that holds the games to be removed for good."""
        connection, book, changes = self._connection, self._book, self._changes
        copies = [old.copy_id for old in changes.changed if old.copy_id]
        stage = staging.hide_games(connection, book, [*changes.added, *changes.set_aside, *copies])
        for changed in changes.changed:
            self._restore_game(changed)
        for removed in changes.removed:
            self._put_game_back(removed)
        for night in changes.nights:
            self._restore_night(night)
        for name, rules in changes.rules:
            delete_rules_if_unchanged(connection, book, name, rules)
        if changes.name and changes.name == scorebooks.get_name(book):
            scorebooks.set_name(connection, book, DEFAULT_NAME)
        identities.remove_aliases(connection, changes.aliases)
        past_imports.save_remainder(connection, book, self._past.id, self._left)
        return stage

    def _find_game(self, game_id: str) -> StoredGame | None:
        found = queries.load_games_by_id(self._connection, self._book, [game_id])
        return found[0] if found else None

    def _find_edited_games(self, changes: ImportChanges) -> set[str]:
        journaled = journal.list_edited_games(self._connection, self._book)

        def is_in_use(copy_id: str | None) -> bool:
            """Return whether a copy that went under Deleted games has been restored."""
            copy = self._find_game(copy_id) if copy_id else None
            return copy is not None and (not copy.deleted or copy_id in journaled)

        changed = (
            old for old in changes.changed if self._is_game_edited(old) or is_in_use(old.copy_id)
        )
        edited = journaled.intersection(changes.added)
        return edited.union(filter(is_in_use, changes.set_aside), (old.game_id for old in changed))

    def _is_game_edited(self, old: ChangedGame) -> bool:
        try:
            check_lineups(load_game_snapshot(old.game, self._names))
        except InputError:  # two of its players have been merged
            return True
        now, after = self._find_game(old.game_id), load_game_snapshot(old.after, self._names)
        if now is None or replace(now.game, date=after.date).as_json() != after.as_json():
            return True  # which a later import can do with no entry in the journal
        return journal.has_entry_after(self._connection, now, old.version_after)

    def _is_night_edited(self, old: ChangedNight, edited_games: set[str]) -> bool:
        after = load_night_snapshot(old.after, self._names)
        now = find_night(self._connection, self._book, after.id)
        if now is None:  # deleted since
            return old.before is not None
        if old.before:
            rounds = load_night_snapshot(old.before, self._names).rounds
            if any(len({*draw.people}) < len(draw.people) for draw in rounds):  # after a merge
                return True
        return now.night.as_json() != after.as_json() or not edited_games.isdisjoint(after.games)

    def _restore_game(self, old: ChangedGame) -> None:
        """Make a game as it was. The import leaves its journal, so that it can be made again."""
        connection, book = self._connection, self._book
        now = queries.load_game_or_raise(connection, book, old.game_id, even_deleted=True)
        game, played = load_game_snapshot(old.game, self._names), GameEvening(*old.played)
        if now.night:  # whose date it has
            game = replace(game, date=now.game.date)
        with Roster(connection, book) as roster:
            game, ids = roster.register_players(game)
        journal.remove_entries_after(connection, now, old.version)
        undo = old.undo if old.undo and journal.can_load_change(connection, now, old.undo) else None
        version = now.record.version + 1
        ids_of_hands, following = tuple(old.hand_ids), now.record.next_hand_id
        record = GameRecord(game, ids_of_hands, following, version, undo, undone_at=version)
        restored = replace(now, record=record, player_ids=ids, played=played)
        game_rows.save_game(connection, now, restored)
        if old.deleted and not now.deleted:
            games.mark_deleted(connection, book, restored, deleted=True)

    def _put_game_back(self, old: RemovedGame) -> None:
        now = self._find_game(old.new_id) if old.new_id else None
        if now and not queries.list_existing_ids(self._connection, self._book, [old.id]):
            columns = {"id": old.id, "deleted": old.was_deleted, "night": old.night}
            game_rows.update_columns(self._connection, now, **columns)

    def _restore_night(self, old: ChangedNight) -> None:
        connection, book = self._connection, self._book
        if (now := find_night(connection, book, str(old.after["id"]))) is None:
            return
        if old.before is None:
            night_rows.remove_night(connection, book, now)
            return
        night = load_night_snapshot(old.before, self._names)
        night_rows.save_night(connection, book, replace(now, edits=tuple(old.edits)), night)
        night_rows.set_undone_rounds(connection, now.pk, old.undone_rounds)
        for stray in queries.load_games_by_id(
            connection, book, [*{*now.night.games} - {*night.games}]
        ):
            game_rows.update_columns(connection, stray, night=None)
        ids = load_night(connection, book, night.id).player_ids
        emptied = {g.id: g for g in self._changes.removed if g.new_id is None}
        for _, _, table in night.iter_tables():
            if table.game in emptied and not self._find_game(table.game):
                deleted = emptied[table.game].was_deleted
                record = GameRecord.from_game(night.create_table_game(table))
                new = game_rows.NewGame(record, ids, deleted, night.id)
                game_rows.insert_games(connection, book.id, [new])
        set_night_date(connection, book, night.id, night.date, is_fixed=old.is_date_fixed)
