"""Swapping two entrants in a round that is already seated, and perhaps scored."""

from dataclasses import replace

from scorekeeper.pinochle.errors import ConflictError, InputError, quote
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.night.models import Night, Table, flatten_entrants


def swap_entrants(night: Night, number: int, one: str, other: str) -> Night:
    """Swap two entrants in one round. Whoever loses a seat sits out, unless they left for good."""
    for name in (one, other):
        if name not in night.entrants_by_name:
            raise ConflictError(f"Nobody named {quote(name)} is here now. Choose again.")
    ours, theirs = night.entrants_by_name[one], night.entrants_by_name[other]
    exchange = dict(zip(ours + theirs, theirs + ours, strict=True))
    before, later = night.get_round(number), night.rounds[number:]
    after = before.rename_players(lambda name: exchange.get(name, name))
    if after.tables == before.tables:
        raise InputError("Neither has a seat in this round. Choose someone at a table.")
    stayed = {*flatten_entrants(night.present), *(name for r in later for name in r.people)}
    seated = {name for table in after.tables for name in table.players}
    without_seat = dict.fromkeys(n for n in (*after.byes, *before.people) if n not in seated)
    byes = tuple(name for name in without_seat if name in stayed or name not in exchange)
    return replace(night, rounds=(*night.rounds[: number - 1], replace(after, byes=byes), *later))


def list_repeated_partners(night: Night, number: int) -> dict[tuple[str, ...], int]:
    """Return a round's partners who are together in another too, with that round's number."""
    others = {
        frozenset(side): at
        for at, _, table in night.iter_tables()
        for side in table.sides
        if at != number and not night.has_fixed_pairs
    }
    sides = (side for table in night.get_round(number).tables for side in table.sides)
    return {side: others[frozenset(side)] for side in sides if frozenset(side) in others}


def reseat_game(game: Game, table: Table) -> Game:
    """Reseat a game. Its scores stay with the seats.

    So does a substitute once play has begun, unless they now have a seat of their own.
    """
    substitutes = tuple(
        sub
        for sub in game.substitutes
        if sub.player not in table.players
        and (game.has_begun or game.players[sub.seat] == table.players[sub.seat])
    )
    return replace(game, players=table.players, substitutes=substitutes)
