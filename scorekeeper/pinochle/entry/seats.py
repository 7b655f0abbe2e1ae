"""Changes to who sits where."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from scorekeeper.pinochle.entry.changes import Amended, Change, change_to
from scorekeeper.pinochle.entry.record import HandId, Record
from scorekeeper.pinochle.game import Game, Substitute
from scorekeeper.pinochle.refusal import Conflict, Refused, shown
from scorekeeper.pinochle.seating import name_key
from scorekeeper.pinochle.validation import values
from scorekeeper.pinochle.validation.players import check_lineups, read_substitutes


def add_substitute(record: Record, seat: object, player: object, first: HandId) -> Change | None:
    """It replaces any who was to take that seat for the same hand."""
    game, row = record.game, record.row_of(first)
    if row is None:
        raise Conflict("That hand has been removed. Choose the substitute’s first hand again.")
    (new,) = read_substitutes(game, [{"seat": seat, "player": player, "from_hand": row.index + 1}])
    if name_key(sitting := game.lineup(row.index).name(new.seat)) == name_key(new.player):
        raise Refused(f"{sitting} already has that seat.", "substitutes")
    return _seated(record, [*game.substitutes, new])


def drop_substitute(record: Record, turn: Substitute) -> Change | None:
    """Take back one turn in a seat, and leave that player's other turns."""
    if turn not in record.game.substitutes:
        raise Conflict("That turn in the seat has just been changed or taken back. Look again.")
    return _seated(record, (each for each in record.game.substitutes if each != turn))


def correct_name(record: Record, wrong: str, right: str) -> Change | None:
    """Puts another player in every hand that one has. If both are in the game, they swap."""
    game, right = record.game, values.name(right, "name")
    if wrong not in game.everyone:
        raise Conflict(f"Nobody called {shown(wrong)} is in this game now.")
    swaps = {name: wrong for name in game.everyone if name_key(name) == name_key(right)}
    swaps[wrong] = right
    corrected = game.with_names(lambda name: swaps.get(name, name))
    return change_to(record, Amended.NAMES, corrected, record.hands)


def without_hand(game: Game, number: int) -> tuple[Substitute, ...]:
    """Everyone keeps the hands they played. One who played only the removed hand drops out."""
    moved = (
        replace(each, from_hand=each.from_hand - 1) if each.from_hand > number else each
        for each in game.substitutes
    )
    return _needed(game, moved)


def _seated(record: Record, substitutes: Iterable[Substitute]) -> Change | None:
    needed = [asdict(each) for each in _needed(record.game, substitutes)]
    game = replace(record.game, substitutes=read_substitutes(record.game, needed))
    check_lineups(game)
    return change_to(record, Amended.SUBSTITUTES, game, record.hands)


def _needed(game: Game, substitutes: Iterable[Substitute]) -> tuple[Substitute, ...]:
    """The last named for each seat and hand, less any who would already be sitting there."""
    latest = {(each.from_hand, each.seat): each for each in substitutes}
    sitting, kept = [name_key(name) for name in game.players], []
    for each in sorted(latest.values()):
        if sitting[each.seat] != name_key(each.player):
            sitting[each.seat] = name_key(each.player)
            kept.append(each)
    return tuple(kept)
