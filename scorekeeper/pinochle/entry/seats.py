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
    """Return the change that seats a substitute, replacing any for that seat and hand."""
    game, row = record.game, record.find_row(first)
    if row is None:
        raise ConflictError("That hand was removed. Choose the substitute’s first hand again.")
    (new,) = parse_substitutes(game, [{"seat": seat, "player": player, "from_hand": row.index + 1}])
    sitting = game.get_lineup(row.index).get_name(new.seat)
    if normalize_name(sitting) == normalize_name(new.player):
        raise InputError(f"{sitting} already has that seat.", "substitutes")
    return _set_substitutes(record, [*game.substitutes, new])


def remove_substitute(record: GameRecord, turn: Substitute) -> Change | None:
    """Remove one substitution, and keep any others by that player."""
    if turn not in record.game.substitutes:
        message = "That substitution was just changed or removed. Check the list and try again."
        raise ConflictError(message)
    return _set_substitutes(record, (sub for sub in record.game.substitutes if sub != turn))


def replace_player(record: GameRecord, wrong: str, right: str) -> Change | None:
    """Put another player in every hand that one has. If both are in the game, they swap."""
    game, right = record.game, values.parse_name(right, "name")
    if wrong not in game.all_players:
        raise ConflictError(f"Nobody named {quote(wrong)} is in this game now.")
    same = (name for name in game.all_players if normalize_name(name) == normalize_name(right))
    swaps = {**dict.fromkeys(same, wrong), wrong: right}
    corrected = game.rename_players(lambda name: swaps.get(name, name))
    return compute_change(record, Amendment.NAMES, corrected, record.hands)


def renumber_substitutes(game: Game, number: int) -> tuple[Substitute, ...]:
    """Return the substitutes after a hand is removed. One who played only that hand drops out."""
    kept = [sub for sub in game.substitutes if sub.from_hand <= number]
    moved = [replace(s, from_hand=s.from_hand - 1) for s in game.substitutes if s not in kept]
    return _drop_redundant(game, kept + moved)


def _set_substitutes(record: GameRecord, substitutes: Iterable[Substitute]) -> Change | None:
    needed = [asdict(sub) for sub in _drop_redundant(record.game, substitutes)]
    game = replace(record.game, substitutes=parse_substitutes(record.game, needed))
    check_lineups(game)
    return compute_change(record, Amendment.SUBSTITUTES, game, record.hands)


def _drop_redundant(game: Game, substitutes: Iterable[Substitute]) -> tuple[Substitute, ...]:
    """Return the last named for each seat and hand, less any already sitting there."""
    latest = {(sub.from_hand, sub.seat): sub for sub in substitutes}
    sitting, kept = [normalize_name(name) for name in game.players], []
    for sub in sorted(latest.values()):
        if sitting[sub.seat] != normalize_name(sub.player):
            sitting[sub.seat] = normalize_name(sub.player)
            kept.append(sub)
    return tuple(kept)
