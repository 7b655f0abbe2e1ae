"""Changes to who sits where."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from scorekeeper.pinochle.entry.record import Amendment, Change, GameRecord, HandId, compute_change
from scorekeeper.pinochle.errors import ConflictError, InputError, quote
from scorekeeper.pinochle.game import Game, Substitute
from scorekeeper.pinochle.seating import normalize_name
from scorekeeper.pinochle.validation import values
from scorekeeper.pinochle.validation.players import check_lineups, parse_substitutes


def add_substitute(
    record: GameRecord, seat: object, player: object, first: HandId
) -> Change | None:
    """It replaces any who was to take that seat for the same hand."""
    game, row = record.game, record.find_row(first)
    if row is None:
        raise ConflictError("That hand has been removed. Choose the substitute’s first hand again.")
    (new,) = parse_substitutes(game, [{"seat": seat, "player": player, "from_hand": row.index + 1}])
    if normalize_name(sitting := game.get_lineup(row.index).get_name(new.seat)) == normalize_name(
        new.player
    ):
        raise InputError(f"{sitting} already has that seat.", "substitutes")
    return _set_substitutes(record, [*game.substitutes, new])


def remove_substitute(record: GameRecord, turn: Substitute) -> Change | None:
    """Take back one turn in a seat, and leave that player's other turns."""
    if turn not in record.game.substitutes:
        raise ConflictError(
            "That turn in the seat has just been changed or taken back. Look again."
        )
    return _set_substitutes(record, (each for each in record.game.substitutes if each != turn))


def replace_player(record: GameRecord, wrong: str, right: str) -> Change | None:
    """Puts another player in every hand that one has. If both are in the game, they swap."""
    game, right = record.game, values.parse_name(right, "name")
    if wrong not in game.all_players:
        raise ConflictError(f"Nobody called {quote(wrong)} is in this game now.")
    swaps = {
        name: wrong for name in game.all_players if normalize_name(name) == normalize_name(right)
    }
    swaps[wrong] = right
    corrected = game.rename_players(lambda name: swaps.get(name, name))
    return compute_change(record, Amendment.NAMES, corrected, record.hands)


def renumber_substitutes(game: Game, number: int) -> tuple[Substitute, ...]:
    """Everyone keeps the hands they played. One who played only the removed hand drops out."""
    moved = (
        replace(each, from_hand=each.from_hand - 1) if each.from_hand > number else each
        for each in game.substitutes
    )
    return _drop_redundant_substitutes(game, moved)


def _set_substitutes(record: GameRecord, substitutes: Iterable[Substitute]) -> Change | None:
    needed = [asdict(each) for each in _drop_redundant_substitutes(record.game, substitutes)]
    game = replace(record.game, substitutes=parse_substitutes(record.game, needed))
    check_lineups(game)
    return compute_change(record, Amendment.SUBSTITUTES, game, record.hands)


def _drop_redundant_substitutes(
    game: Game, substitutes: Iterable[Substitute]
) -> tuple[Substitute, ...]:
    """The last named for each seat and hand, less any who would already be sitting there."""
    latest = {(each.from_hand, each.seat): each for each in substitutes}
    sitting, kept = [normalize_name(name) for name in game.players], []
    for each in sorted(latest.values()):
        if sitting[each.seat] != normalize_name(each.player):
            sitting[each.seat] = normalize_name(each.player)
            kept.append(each)
    return tuple(kept)
