"""Changes to who is in a night: arrivals, departures, seat swaps and merged players."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.pinochle.errors import ConflictError, InputError, quote
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.limits import MAX_PEOPLE
from scorekeeper.pinochle.night.models import Entrant, Night, Table, flatten_entrants
from scorekeeper.pinochle.seating import normalize_name


def set_present(night: Night, attending: Sequence[Entrant]) -> Night:
    """Return the night with these in the next draw. New names join, and no results are lost."""
    known = {_normalize_entrant(e): e for e in night.entrants}
    present = [known.get(_normalize_entrant(e), e) for e in attending]
    new = [e for e in present if e not in night.entrants]
    joining = frozenset().union(*map(_normalize_entrant, new))
    parted = [e for e in night.entrants if _normalize_entrant(e) & joining]
    for pair in night.drawn_entrants.intersection(parted):
        advice = "To have someone play for one of them, bring in a substitute in their game."
        raise InputError(f"{' & '.join(pair)} are a pair for the whole night. {advice}", "pairs")
    # One name that was never drawn may be a typo. A pair is worth keeping until they come.
    kept = {*night.drawn_entrants, *present, *(night.entrants if night.has_fixed_pairs else ())}
    entrants = (*(e for e in night.entrants if e in kept and e not in parted), *new)
    check_player_limit(len(flatten_entrants(entrants)), night.entry_mode)
    return replace(night, entrants=entrants, absent=frozenset(entrants) - frozenset(present))


def check_player_limit(people: int, field: str) -> None:
    if people > MAX_PEOPLE:
        raise InputError(f"A game night holds {MAX_PEOPLE} people at most, not {people:,}.", field)


def swap_entrants(night: Night, number: int, one: str, other: str) -> Night:
    """Swap two entrants in one round. Whoever loses a seat sits out, unless they have left."""
    for name in (one, other):
        if name not in night.entrants_by_name:
            raise ConflictError(f"Nobody named {quote(name)} is here now. Choose again.")
    ours, theirs = night.entrants_by_name[one], night.entrants_by_name[other]
    exchange = dict(zip(ours + theirs, theirs + ours, strict=True))
    before = night.get_round(number)
    after = before.rename_players(lambda name: exchange.get(name, name))
    gone = flatten_entrants(night.absent) if number == len(night.rounds) else []
    seated = {name for table in after.tables for name in table.players}
    without_seat = dict.fromkeys(n for n in (*after.byes, *before.people) if n not in seated)
    byes = tuple(name for name in without_seat if not (name in exchange and name in gone))
    rounds = (*night.rounds[: number - 1], replace(after, byes=byes), *night.rounds[number:])
    return replace(night, rounds=rounds)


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
    """Reseat a game. Its scores stay with the seats, and so does a substitute who has played."""
    substitutes = tuple(
        sub
        for sub in game.substitutes
        if sub.player not in table.players
        and (game.has_begun or game.players[sub.seat] == table.players[sub.seat])
    )
    return replace(game, players=table.players, substitutes=substitutes)


def merge_entrants(night: Night, gone: str, into: str) -> Night:
    both = {gone, into}
    side_by_side = any(both <= set(round_.people) for round_ in night.rounds)
    if side_by_side or (night.has_fixed_pairs and both <= night.entrants_by_name.keys()):
        reason = f"{gone} and {into} were both at the game night on {night.date}"
        raise InputError(f"{reason}, so they are two people.", "name")
    return night.rename_players(lambda name: into if name == gone else name)


def _normalize_entrant(entrant: Entrant) -> frozenset[str]:
    return frozenset(map(normalize_name, entrant))
