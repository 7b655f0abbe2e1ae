"""Recording hands: a fact at a time from a phone, or whole from a program."""

from collections.abc import Container
from dataclasses import dataclass, replace

from ..pinochle.entry import facts
from ..pinochle.entry.answers import answer
from ..pinochle.entry.facts import Fact
from ..pinochle.game import Game
from ..pinochle.hand import Hand
from ..pinochle.refusal import Conflict, Missing, Refused, Stale
from ..pinochle.scoring.sheet import Row, replay
from ..pinochle.validation.games import check_not_left_open
from ..pinochle.validation.hands import check_in_turn, read_hand
from .database import Scorebook
from .edit import Edit, editing
from .kept import Kept


@dataclass(frozen=True)
class Tap:
    id: str
    hand: int  # the permanent id of the hand it was made on
    fact: str
    value: str
    seen: str  # what the phone showed for that fact


class Disagreement(Exception):
    """Another phone answered the same fact differently."""

    def __init__(self, fact: Fact, theirs: str, mine: str) -> None:
        self.fact, self.theirs, self.mine = fact, theirs, mine


def record(book: Scorebook, game_id: str, tap: Tap) -> Kept:
    with editing(book, game_id, tap.id) as edit:
        if not edit.repeated:
            _record(edit, tap)
    return edit.kept


def _record(edit: Edit, tap: Tap) -> None:
    game, index = edit.kept.game, edit.kept.index_of(tap.hand)
    if index is None:
        raise Conflict("That hand has been removed, so the tap was not recorded.")
    _check_can_add(edit.kept, index)
    fact, row = facts.read_fact(game, tap.fact), edit.kept.sheet.row(index)
    value, now = facts.spelled(fact, tap.value), facts.value_of(game, row, fact)
    # Giving an answer again changes nothing, except to confirm card points that were only implied.
    if now == value and not (fact.name == "cards" and row.outcome == "open"):
        return
    if now not in (tap.seen, value) and not _already_so(game, row, fact, value):
        raise Disagreement(fact, now, value)
    hand = answer(game, row, fact, value)
    if hand != row.hand:
        label = facts.describe(game, fact, value) if value else "clearing the note"
        edit.set_hand(label, index, None if hand == Hand() else hand)


def _already_so(game: Game, row: Row, fact: Fact, value: str) -> bool:
    try:
        return answer(game, row, fact, value) == row.hand
    except Refused:
        return False


def remove(book: Scorebook, game_id: str, tap: str, hand_id: int, seen: str) -> None:
    """`seen` is the fingerprint of the hand as the phone showed it."""
    with editing(book, game_id, tap) as edit:
        if edit.repeated or hand_id not in edit.kept.hand_ids:
            return
        index = edit.kept.hand_ids.index(hand_id)
        if seen != edit.kept.fingerprint(index):
            raise Conflict("That hand has just been changed, so it was not removed. Look again.")
        _remove(edit, index)


def put(
    book: Scorebook, game_id: str, number: int, value: object, versions: Container[str] | None
) -> Kept:
    """Records or replaces hand `number`, provided the game is at one of `versions`."""
    with editing(book, game_id) as edit:
        game, index = edit.kept.game, number - 1
        if not 0 <= index <= len(game.hands):
            raise Missing(f"There is no hand {number}: the next is hand {len(game.hands) + 1}.")
        hand = read_hand(game, value)
        if game.hands[index : index + 1] != (hand,):
            _check_version(edit.kept, versions)
            _check_can_add(edit.kept, index)
            row = edit.kept.sheet.row(index)
            check_in_turn(game, row, hand)
            changed = replace(game, hands=(*game.hands[:index], hand, *game.hands[number:]))
            check_not_left_open(changed, replay(changed), index)
            edit.set_hand(f"hand {row.number}", index, hand)
    return edit.kept


def delete(book: Scorebook, game_id: str, number: int, versions: Container[str]) -> Kept:
    with editing(book, game_id) as edit:
        _check_version(edit.kept, versions)
        if not 1 <= number <= len(edit.kept.hand_ids):
            raise Missing(f"There is no hand {number}.")
        _remove(edit, number - 1)
    return edit.kept


def _remove(edit: Edit, index: int) -> None:
    edit.set_hand(f"removing hand {edit.kept.sheet.rows[index].number}", index, None)


def _check_version(kept: Kept, versions: Container[str] | None) -> None:
    if versions is not None and str(kept.version) not in versions:
        raise Stale(f"The game has changed: it is now at version {kept.version}.")


def _check_can_add(kept: Kept, index: int) -> None:
    current = kept.sheet.current
    if index == len(kept.hand_ids) and current is None:
        raise Conflict("The game is over, so no hand can be added.")
    if index == len(kept.hand_ids) and current is not None and current != index:
        raise Conflict(f"Hand {kept.sheet.rows[current].number} must be finished first.")
