"""Carries out an import's plan under the write lock, and notes what Undo will need."""

from dataclasses import replace

import sqlalchemy as sa

from scorekeeper.book import edit, game_rows, games, identities, night_rows, queries, scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.book.evenings import set_night_date
from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.book.night_ends import postpone_end
from scorekeeper.book.nights import find_night, load_night
from scorekeeper.book.players import Roster
from scorekeeper.book.saved_rules import add_rules
from scorekeeper.book.serialization import dump_rules
from scorekeeper.book.transfer import past_imports
from scorekeeper.book.transfer.choices import Resolution
from scorekeeper.book.transfer.matching import compare_copies
from scorekeeper.book.transfer.planning import GameStep, ImportPlan, NightStep
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.book.transfer.snapshots import take_snapshot
from scorekeeper.book.transfer.staging import StagingArea
from scorekeeper.pinochle.entry.comparison import is_continuation
from scorekeeper.pinochle.entry.record import Amendment, GameRecord, compute_update
from scorekeeper.pinochle.game import Game


class PlanApplier:
    def __init__(self, connection: sa.Connection, book: Scorebook, plan: ImportPlan) -> None:
        self._connection, self._book, self._plan = connection, book, plan
        self._changes = past_imports.ImportChanges()
        self._touched = set[str]()  # the games added or changed before any night is

    def apply(self, stage: StagingArea) -> past_imports.ImportChanges:
        connection, book, plan, changes = self._connection, self._book, self._plan, self._changes
        # Before any game changes, since that moves its night's version.
        nights = [(step, self._find_night(step)) for step in plan.nights]
        changes.added = stage.move_to_scorebook(connection)
        for batch in game_rows.split_into_batches(plan.outdated):
            for stored in queries.load_games_by_id(connection, book, batch):
                self._remove_game(stored)
        plan.report.removed = len(changes.removed)
        for game_step in plan.games:
            game_step.line.status = self._apply_to_game(game_step)
        self._touched = (
            {*changes.added, *(old.game_id for old in changes.changed)} if nights else set()
        )
        for step, before in nights:
            self._apply_to_night(step, before)
        evenings = plan.contents.evenings
        of_added = {game_id: evenings[game_id] for game_id in changes.added if game_id in evenings}
        game_rows.set_evenings(connection, book.id, of_added)
        for name in plan.new_rules:
            if add_rules(connection, book, name, rules := plan.contents.house_rules[name]):
                changes.rules.append((name, dump_rules(rules)))
        if name := plan.report.new_name:
            scorebooks.set_name(connection, book, name)
            changes.name = name
        new, new_ids = plan.people.list_new_identities(), plan.people.list_new_ids()
        changes.aliases = identities.save_identities(connection, book, new, new_ids)
        return changes

    def _apply_to_game(self, step: GameStep) -> ImportStatus:
        connection, book = self._connection, self._book
        copy, status, planned, _ = step.match
        here = planned and queries.find_game(connection, book, planned.game.id)
        if here is None or not self._is_still_as_planned(step, here):
            return ImportStatus.OVERTAKEN
        if step.resolution is Resolution.KEEP_OURS:
            self._set_aside(copy)
            return ImportStatus.SET_ASIDE if copy.has_begun else ImportStatus.KEPT
        played_on, copy_id = self._plan.contents.evenings.get(copy.id), None
        if status is ImportStatus.NEWER:
            change = compute_update(here.record, copy, Amendment.UPDATED)
            edit.apply_change(connection, book, here, change, live=False, played_on=played_on)
        elif copy != here.game:
            if not (here.deleted and is_continuation(copy, here.game)):
                copy_id = self._keep_as_deleted(here.game)
            edit.replace_game(connection, book, here, copy, played_on)
        if here.deleted:
            changed = queries.load_game_or_raise(connection, book, here.game.id, even_deleted=True)
            games.mark_deleted(connection, book, changed, deleted=False)
        self._note_changed_game(here, copy_id)
        if status is ImportStatus.NEWER:
            return ImportStatus.UPDATED
        return ImportStatus.RESTORED if here.deleted else ImportStatus.REPLACED

    def _is_still_as_planned(self, step: GameStep, here: StoredGame) -> bool:
        planned = step.match.here
        assert planned, "Only a game that is here has a step."
        if (here.game, here.deleted) == (planned.game, planned.deleted):
            return True
        if here.deleted or step.match.status is not ImportStatus.NEWER:
            return False
        status = compare_copies(self._connection, self._book, step.match.game, here)
        return status is ImportStatus.NEWER  # the file has the latest taps too

    def _note_changed_game(self, old: StoredGame, copy_id: str | None) -> None:
        now = queries.load_game_or_raise(self._connection, self._book, old.game.id)
        changed = past_imports.ChangedGame(
            game=take_snapshot(old.game, old.player_ids),
            hand_ids=old.record.hand_ids,
            undo=old.record.undo,
            played=old.played,
            deleted=old.deleted,
            version=old.record.version,
            after=take_snapshot(now.game, now.player_ids),
            version_after=now.record.version,
            copy_id=copy_id,
        )
        self._changes.changed.append(changed)

    def _set_aside(self, copy: Game) -> None:
        if copy.has_begun and (copy_id := self._keep_as_deleted(copy)):
            self._changes.set_aside.append(copy_id)

    def _keep_as_deleted(self, game: Game) -> str | None:
        """Put a copy under Deleted games, and return its new id. None: it is there already."""
        copy = replace(game, id=games.generate_id(game.as_json()))
        if found := queries.find_game(self._connection, self._book, copy.id):
            if found.game == copy:
                return None
            copy = replace(game, id=games.generate_id())
        self._insert_game(copy, deleted=True)
        return copy.id

    def _insert_game(self, game: Game, *, deleted: bool) -> None:
        with Roster(self._connection, self._book) as roster:
            game, ids = roster.register_players(game)
        new = game_rows.NewGame(GameRecord.from_game(game), ids, deleted)
        game_rows.insert_games(self._connection, self._book.id, [new])

    def _remove_game(self, stored: StoredGame) -> None:
        """Free a game's id. Unless it is an empty table, it goes under Deleted games."""
        new_id = games.generate_id() if stored.game.has_begun or not stored.night else None
        if new_id:
            columns = {"id": new_id, "deleted": True, "night": None}
            game_rows.update_columns(self._connection, stored, **columns)
        else:
            game_rows.remove_games(self._connection, [stored.pk])
        removed = past_imports.RemovedGame(stored.game.id, new_id, stored.night, stored.deleted)
        self._changes.removed.append(removed)

    def _find_night(self, step: NightStep) -> StoredNight | None:
        if step.match.status is ImportStatus.DAMAGED:
            return None
        return find_night(self._connection, self._book, step.match.night.id)

    def _apply_to_night(self, step: NightStep, before: StoredNight | None) -> None:
        match, line = step.match, step.line
        is_taken = match.status is ImportStatus.NEW or step.resolution is Resolution.TAKE_THEIRS
        if step.resolution is Resolution.KEEP_OURS and match.kept:
            step, is_taken = step._replace(match=match._replace(night=match.kept)), True
        if is_taken and (before and before.night) != (match.here and match.here.night):
            line.status, is_taken = ImportStatus.OVERTAKEN, False
        elif is_taken:
            self._take_night(step, before)
        elif step.resolution is Resolution.KEEP_OURS:
            line.status = ImportStatus.KEPT
            for table in (table for table in step.tables if table.game.has_begun):
                self._set_aside(table.game)
                table.line.status = ImportStatus.SET_ASIDE
        if before or is_taken:
            self._settle_night(step, was_taken=is_taken)
            after = load_night(self._connection, self._book, match.night.id)
            self._note_changed_night(before, after)

    def _take_night(self, step: NightStep, before: StoredNight | None) -> None:
        connection, book, match = self._connection, self._book, step.match
        versions = {}
        for stored in queries.load_games_by_id(connection, book, match.list_displaced_ids()):
            self._remove_game(stored)
            versions[stored.game.id] = stored.record.version
        for game, deleted, line in step.tables:
            self._insert_game(game, deleted=deleted)
            self._changes.added.append(game.id)
            line.status = ImportStatus.NEW
            if game.id in versions:  # so that a phone showing the old table reloads
                added = queries.load_game_or_raise(connection, book, game.id, even_deleted=True)
                game_rows.update_columns(connection, added, version=versions[game.id] + 1)
        if before:
            edited = replace(before, edits=tuple(match.edits))
            night_rows.save_night(connection, book, edited, match.night)
        else:
            night_rows.insert_night(connection, book, match.night, match.edits)
        if step.resolution is Resolution.KEEP_OURS:
            step.line.status = ImportStatus.KEPT
        elif match.status is not ImportStatus.NEW:
            is_update = match.status is ImportStatus.NEWER
            step.line.status = ImportStatus.UPDATED if is_update else ImportStatus.REPLACED

    def _settle_night(self, step: NightStep, *, was_taken: bool) -> None:
        """Attach a night's new tables, and keep it in one evening: that of its first scores."""
        connection, book, night_id = self._connection, self._book, step.match.night.id
        night_rows.attach_imported_games(connection, book, load_night(connection, book, night_id))
        here = load_night(connection, book, night_id)
        has_scores = any(score.finished or any(score.totals) for score in here.scores.values())
        if step.date != here.night.date:
            date = step.date if has_scores and not here.is_date_fixed else here.night.date
            is_fixed = has_scores or here.is_date_fixed
            set_night_date(connection, book, night_id, date, is_fixed=is_fixed)
        elif has_scores and not here.is_date_fixed:
            night_rows.fix_date(connection, here)
        if was_taken:
            postpone_end(connection, book, night_id, has_score=has_scores)

    def _note_changed_night(self, before: StoredNight | None, after: StoredNight) -> None:
        is_same = before is not None and before.night == after.night
        if is_same and self._touched.isdisjoint(after.night.games):
            return
        changed = past_imports.ChangedNight(
            before=take_snapshot(before.night, before.player_ids) if before else None,
            after=take_snapshot(after.night, after.player_ids),
            undone_rounds=before.undone_rounds if before else (),
            edits=before.edits if before else (),
            is_date_fixed=bool(before and before.is_date_fixed),
        )
        self._changes.nights.append(changed)
