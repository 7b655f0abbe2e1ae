"""Which evening it is at the table, and which evening a change leaves a game or night in.

Only play moves either one. A night's games all count in the night's date.
"""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone

import sqlalchemy as sa

from scorekeeper.book import tables
from scorekeeper.book.database import Scorebook
from scorekeeper.book.journal import DateChange, PastChange
from scorekeeper.book.models import GameEvening, StoredGame
from scorekeeper.pinochle.entry.record import Action, Amendment, Answer, is_hand_action

EVENING_ENDS = timedelta(hours=5)
FURTHEST_ZONE = timedelta(hours=14, minutes=5)
QUARTER_HOUR = timedelta(minutes=15)


def compute_evening(moment: datetime) -> str:
    """The small hours belong to the evening before."""
    return (moment - EVENING_ENDS).date().isoformat()


def save_time_zone(connection: sa.Connection, book_id: int, phone_clock: datetime) -> None:
    ahead = phone_clock.replace(tzinfo=UTC) - datetime.now(UTC)
    if abs(ahead) <= FURTHEST_ZONE:  # else one of the two clocks is wrong
        change = tables.scorebook.update().values(utc_offset=round(ahead / QUARTER_HOUR) * 15)
        connection.execute(change.where(tables.scorebook.c.id == book_id))


def get_current_evening(connection: sa.Connection, book_id: int | sa.ScalarSelect[int]) -> str:
    """By this computer's own time zone, until a phone has told the table's."""
    query = sa.select(tables.scorebook.c.utc_offset).where(tables.scorebook.c.id == book_id)
    minutes = connection.scalar(query)
    zone = None if minutes is None else timezone(timedelta(minutes=minutes))
    return compute_evening(datetime.now(zone))


SET_UP_AHEAD = timedelta(days=7)  # the earliest that a night is usually set up


def assign_evening(
    connection: sa.Connection,
    book: Scorebook,
    old: StoredGame,
    new: StoredGame,
    act: Action,
    *,
    live: bool,
) -> tuple[StoredGame, DateChange]:
    """Return a changed game in its evening. Only a `live` change can be play made tonight."""
    played, night_date = _carry_evening_forward(old, new), None
    is_played_now = live and not played.is_fixed and _completes_hand(old, new, act)
    is_first_score = old.night and new.has_score and not old.has_score
    if (old.night and is_played_now) or (is_first_score and live and act is Amendment.CARRIED_OVER):
        new, night_date = _move_night_to_tonight(connection, book, new)
    elif is_first_score and not live:
        _fix_past_night(connection, book, new)
    elif is_played_now and (day := get_current_evening(connection, book.id)) > new.evening:
        played = GameEvening(day, is_fixed=False)
    return replace(new, played=played), DateChange(old.played, played, night_date)


def assign_evening_after_undo(
    connection: sa.Connection, book: Scorebook, old: StoredGame, new: StoredGame, entry: PastChange
) -> StoredGame:
    """Return a game in the evening that it had before the change that is undone."""
    if entry.dates is None or _is_later_correction(connection, book, old, entry):
        return replace(new, played=_carry_evening_forward(old, new))
    # Once its date has been corrected, or another table has played, the night stays.
    moved_from = (
        entry.dates.night_date
        if new.game.date == get_current_evening(connection, book.id)
        else None
    )
    if moved_from and not _has_other_play(connection, book, new, entry.made_at):
        new = _move_night(connection, book, new, moved_from, is_fixed=False)
    return _restore_evening(new, entry.dates.before)


def assign_evening_after_redo(
    connection: sa.Connection, book: Scorebook, old: StoredGame, new: StoredGame, entry: PastChange
) -> StoredGame:
    """Return a game in the evening that it had after the change that is redone."""
    if entry.dates is None or _is_later_correction(connection, book, old, entry):
        return replace(new, played=_carry_evening_forward(old, new))
    if entry.dates.night_date:
        new, _ = _move_night_to_tonight(connection, book, new)
    return _restore_evening(new, entry.dates.after)


def set_night_date(
    connection: sa.Connection, book: Scorebook, night_id: str, date: str, *, is_fixed: bool
) -> None:
    """Give a night and all its games one date. Play moves a night only until that is fixed."""
    night, game = tables.night, tables.game
    connection.execute(
        night.update()
        .where(night.c.book_id == book.id, night.c.id == night_id)
        .values(date=date, is_date_fixed=is_fixed, version=night.c.version + 1)
    )
    is_elsewhere = (game.c.date != date) | (game.c.played_on != date)
    connection.execute(
        game.update()
        .where(game.c.book_id == book.id, game.c.night == night_id, is_elsewhere)
        .values(date=date, played_on=None, version=game.c.version + 1)
    )


def _carry_evening_forward(old: StoredGame, new: StoredGame) -> GameEvening:
    if new.game.date != old.game.date:
        return GameEvening(None, is_fixed=True)  # the table has said when it was
    is_lengthened = old.sheet.is_finished and new.game.rules.goal > old.game.rules.goal
    is_resumed = old.game.is_cut_short and not new.game.is_cut_short
    if (is_resumed or is_lengthened) and not new.sheet.is_finished:
        return new.played._replace(is_fixed=False)
    return new.played._replace(is_fixed=old.played.is_fixed or old.sheet.is_finished)


def _is_later_correction(
    connection: sa.Connection, book: Scorebook, stored: StoredGame, entry: PastChange
) -> bool:
    """Return whether Undo or Redo is reaching into the play of an earlier evening's result."""
    is_fixed = stored.played.is_fixed or stored.sheet.is_finished
    return (
        is_fixed
        and is_hand_action(entry.change.act)
        and stored.evening < get_current_evening(connection, book.id)
    )


def _restore_evening(stored: StoredGame, played: GameEvening) -> StoredGame:
    if stored.night:  # whose date may have been corrected since
        played = played._replace(date=stored.played.date)
    return replace(stored, played=played)


def _completes_hand(old: StoredGame, new: StoredGame, act: Action) -> bool:
    """Return whether a change is the answer that scores the hand in play."""
    row = old.sheet.current
    if not isinstance(act, Answer) or row is None or row.index != act.index:
        return False
    return row.index == len(new.game.hands) - 1 and new.sheet.get_row(row.index).result is not None


def _move_night_to_tonight(
    connection: sa.Connection, book: Scorebook, stored: StoredGame
) -> tuple[StoredGame, str | None]:
    """Fix a night's date as tonight, unless it is fixed. Also return the date that it had."""
    night = tables.night
    movable = sa.select(night.c.date).where(
        night.c.book_id == book.id, night.c.id == stored.night, ~night.c.is_date_fixed
    )
    if date := connection.scalar(movable):
        stored = _move_night(
            connection, book, stored, get_current_evening(connection, book.id), is_fixed=True
        )
    return stored, date


def _fix_past_night(connection: sa.Connection, book: Scorebook, stored: StoredGame) -> None:
    """Take a program's scores for a night that is long past as a record of that evening."""
    night, today = (
        tables.night,
        date.fromisoformat(get_current_evening(connection, book.id)),
    )
    is_past = night.c.date < (today - SET_UP_AHEAD).isoformat()
    update = night.update().where(night.c.book_id == book.id, night.c.id == stored.night, is_past)
    connection.execute(update.values(is_date_fixed=True))


def _move_night(
    connection: sa.Connection, book: Scorebook, stored: StoredGame, date: str, *, is_fixed: bool
) -> StoredGame:
    set_night_date(connection, book, stored.night or "", date, is_fixed=is_fixed)
    return replace(stored, record=replace(stored.record, game=replace(stored.game, date=date)))


def _has_other_play(
    connection: sa.Connection, book: Scorebook, stored: StoredGame, since: float
) -> bool:
    """Return whether another table of this game's night has entered anything since then."""
    game, journal = tables.game, tables.journal
    others = (game.c.book_id == book.id, game.c.night == stored.night, game.c.pk != stored.pk)
    query = sa.select(journal.c.version).join(game).where(*others, journal.c.at > since)
    return connection.scalar(query.limit(1)) is not None
