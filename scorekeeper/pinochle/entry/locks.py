"""What a night's players may still change in a game, once its organizer has had a say."""

from typing import NamedTuple

from scorekeeper.pinochle.entry.comparison import contains_hand
from scorekeeper.pinochle.entry.record import Answer, Change, GameRecord, do_change
from scorekeeper.pinochle.errors import ConflictError
from scorekeeper.pinochle.result import Row

ONLY_THE_ORGANIZER = "Only the organizer can change that now, so nothing was saved. Ask them."


class OrganizerLock(NamedTuple):
    """The game as the organizer last left it. Players may go on from there, but not go back."""

    version: int = 0
    hands: int = 0  # how many of the first hands it covers

    def covers_change(self, version: int) -> bool:
        """Return whether only the organizer may undo or redo the change made at this version."""
        return version <= self.version

    def covers_row(self, row: Row) -> bool:
        return row.index < self.hands


def extend_lock(lock: OrganizerLock, old: GameRecord, new: GameRecord) -> OrganizerLock:
    """Return the lock after a change by the organizer.

    Changing the score locks every hand so far, except a hand in play that was left as it was.
    """
    if new.game.hands == old.game.hands and not new.sheet.is_finished:
        return OrganizerLock(new.version, lock.hands)
    count, current = len(new.hand_ids), new.sheet.current
    if current and current.index == count - 1 and old.hands.get(new.hand_ids[-1]) == current.hand:
        was_locked = old.hand_ids.index(new.hand_ids[-1]) < lock.hands
        count -= not was_locked
    return OrganizerLock(new.version, count)


def check_player_change(lock: OrganizerLock, record: GameRecord, change: Change) -> None:
    """Raise if a player's change would alter what the organizer has settled."""
    if record.game.is_cut_short or record.game.put_aside:
        raise ConflictError(ONLY_THE_ORGANIZER)
    if isinstance(change.act, Answer):
        old = record.sheet.get_row(change.act.index)
        if not lock.covers_row(old):
            return
        new = do_change(record, change).sheet.get_row(old.index)
        is_allowed = record.is_current(old) and contains_hand(record.game, new, old)
    else:
        added_or_removed = (edit for edit in change.hands if None in (edit.old, edit.new))
        is_allowed = all(edit.index >= lock.hands for edit in added_or_removed)
    if not is_allowed:
        raise ConflictError(ONLY_THE_ORGANIZER)
