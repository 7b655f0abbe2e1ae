"""Which evening it is, and which one a game or night counts in. Only play moves either one."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta, timezone

import sqlalchemy as sa

from scorekeeper.book.database import Scorebook
from scorekeeper.book.journal import DateChange, PastChange
from scorekeeper.book.models import GameEvening, StoredGame
from scorekeeper.book.tables import BUMP_GAME, BUMP_NIGHT, game, journal, night, scorebook
from scorekeeper.pinochle.entry.record import Action, Amendment, Answer, is_hand_action

EVENING_ENDS = timedelta(hours=5)
FURTHEST_ZONE = timedelta(hours=14, minutes=5)
QUARTER_HOUR = timedelta(minutes=15)
_BEFORE_ANY_TAP = datetime(2000, 1, 1)
SET_UP_AHEAD = timedelta(days=7)  # the earliest that a night is usually set up


def compute_evening(moment: datetime) -> str:
    """Return the date of a moment's evening. The small hours belong to the evening before."""
    return (moment - EVENING_ENDS).date().isoformat()


def save_time_zone(connection: sa.Connection, book_id: int, phone_clock: datetime) -> None:
    ahead = phone_clock.replace(tzinfo=UTC) - datetime.now(UTC)
    if abs(ahead) <= FURTHEST_ZONE:  # else one of the two clocks is wrong
        change = scorebook.update().values(utc_offset=round(ahead / QUARTER_HOUR) * 15)
        connection.execute(change.where(scorebook.c.id == book_id))


def get_current_evening(connection: sa.Connection, book_id: int | sa.ScalarSelect[int]) -> str:
    """Return tonight's date, in this computer's time zone until a phone has sent the table's."""
    return compute_evening(datetime.now(_get_time_zone(connection, book_id)))


def match_games_changed_in(book: Scorebook, evening: str) -> sa.ColumnElement[bool]:
    """Return the SQL condition that something was entered in a game during an evening."""
    with book.begin_read() as connection:
        zone = _get_time_zone(connection, book.id)
    # Not every system can give the timestamp of a date long past, and none has a tap then.
    start = max(datetime.fromisoformat(evening), _BEFORE_ANY_TAP).replace(tzinfo=zone)
    began, ended = ((start + EVENING_ENDS + timedelta(days)).timestamp() for days in (0, 1))
    return sa.exists().where(journal.c.game_pk == game.c.pk, journal.c.at.between(began, ended))


def _get_time_zone(
    connection: sa.Connection, book_id: int | sa.ScalarSelect[int]
) -> timezone | None:
    minutes = connection.scalar(sa.select(scorebook.c.utc_offset).where(scorebook.c.id == book_id))
    return None if minutes is None else timezone(timedelta(minutes=minutes))


def set_night_date(
    connection: sa.Connection, book: Scorebook, night_id: str, date: str, *, is_fixed: bool
) -> None:
    """Give a night and all its games one date. Play moves a night only until that is fixed."""
    update = BUMP_NIGHT.where(night.c.book_id == book.id, night.c.id == night_id)
    connection.execute(update.values(date=date, is_date_fixed=is_fixed))
    is_elsewhere = (game.c.date != date) | (game.c.played_on != date)
    update = BUMP_GAME.where(game.c.book_id == book.id, game.c.night == night_id, is_elsewhere)
    connection.execute(update.values(date=date, played_on=None))


@dataclass
class EveningAssigner:
    """A game before and after a change. Each `assign` method moves `new` to its evening."""

    connection: sa.Connection
    book: Scorebook
    old: StoredGame
    new: StoredGame

    def assign_after_change(self, act: Action, *, live: bool) -> DateChange:
        """Assign the evening, and return how it moved. Only a `live` change is tonight's play."""
        played, night_date = self._carry_evening_forward(), None
        is_played_now = live and not played.is_fixed and self._completes_hand(act)
        is_first_score = self.old.night and self.new.has_score and not self.old.has_score
        is_carried_over = is_first_score and live and act is Amendment.CARRIED_OVER
        if (self.old.night and is_played_now) or is_carried_over:
            night_date = self._move_night_to_tonight()
        elif is_first_score and not live:
            self._fix_past_night()
        elif is_played_now and (tonight := self._get_tonight()) > self.new.evening:
            played = GameEvening(tonight, is_fixed=False)
        self.new = replace(self.new, played=played)
        return DateChange(self.old.played, played, night_date)

    def assign_after_undo_or_redo(self, entry: PastChange, *, is_undo: bool) -> None:
        """Assign the evening from before a change that is undone, or after one that is redone."""
        if entry.dates is None or self._is_later_correction(entry.change.act):
            self.new = replace(self.new, played=self._carry_evening_forward())
            return
        before, after, night_date = entry.dates
        if night_date and not is_undo:
            self._move_night_to_tonight()
        elif night_date and self._can_move_night_back(entry.made_at):
            self._move_night(night_date, is_fixed=False)
        played = before if is_undo else after
        if self.new.night:  # it counts in the night's date, which may have been corrected since
            played = played._replace(date=self.new.played.date)
        self.new = replace(self.new, played=played)

    def _get_tonight(self) -> str:
        return get_current_evening(self.connection, self.book.id)

    def _carry_evening_forward(self) -> GameEvening:
        old, new = self.old, self.new
        if new.game.date != old.game.date:
            return GameEvening(None, is_fixed=True)  # the players have said when it was
        is_lengthened = old.sheet.is_finished and new.game.rules.goal > old.game.rules.goal
        is_resumed = old.game.is_cut_short and not new.game.is_cut_short
        if (is_resumed or is_lengthened) and not new.sheet.is_finished:
            return new.played._replace(is_fixed=False)
        return new.played._replace(is_fixed=old.played.is_fixed or old.sheet.is_finished)

    def _is_later_correction(self, act: Action) -> bool:
        """Return whether Undo or Redo is reaching into the play of an earlier evening's result."""
        is_fixed = self.old.played.is_fixed or self.old.sheet.is_finished
        return is_fixed and is_hand_action(act) and self.old.evening < self._get_tonight()

    def _completes_hand(self, act: Action) -> bool:
        """Return whether a change is the answer that scores the hand in play."""
        row = self.old.sheet.current
        if not isinstance(act, Answer) or row is None or row.index != act.index:
            return False
        is_last = row.index == len(self.new.game.hands) - 1
        return is_last and self.new.sheet.get_row(row.index).result is not None

    def _match_night(self) -> sa.ColumnElement[bool]:
        return (night.c.book_id == self.book.id) & (night.c.id == self.new.night)

    def _move_night_to_tonight(self) -> str | None:
        """Fix the night's date as tonight, unless it is fixed. Return the date that it had."""
        movable = sa.select(night.c.date).where(self._match_night(), ~night.c.is_date_fixed)
        old_date: str | None = self.connection.scalar(movable)
        if old_date:
            self._move_night(self._get_tonight(), is_fixed=True)
        return old_date

    def _fix_past_night(self) -> None:
        """Take a program's scores for a night that is long past as a record of that evening."""
        earliest = date.fromisoformat(self._get_tonight()) - SET_UP_AHEAD
        update = night.update().where(self._match_night(), night.c.date < earliest.isoformat())
        self.connection.execute(update.values(is_date_fixed=True))

    def _move_night(self, date: str, *, is_fixed: bool) -> None:
        set_night_date(self.connection, self.book, self.new.night or "", date, is_fixed=is_fixed)
        record = replace(self.new.record, game=replace(self.new.game, date=date))
        self.new = replace(self.new, record=record)

    def _can_move_night_back(self, since: float) -> bool:
        """Return whether the night's date is uncorrected, and no other table has played since."""
        new = self.new
        others = (game.c.book_id == self.book.id, game.c.night == new.night, game.c.pk != new.pk)
        play = sa.select(journal.c.version).join(game).where(*others, journal.c.at > since).limit(1)
        return new.game.date == self._get_tonight() and self.connection.scalar(play) is None
