"""Changes to who is in a night: coming and going, swapping seats, and two who are one."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.pinochle.errors import ConflictError, InputError, quote
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.limits import MAX_PEOPLE
from scorekeeper.pinochle.night.models import Entrant, Night, Table, flatten_entrants
from scorekeeper.pinochle.seating import normalize_name


def set_present(night: Night, here: Sequence[Entrant]) -> Night:
    """These are in the next draw. A new name joins the night, and nobody's results are lost."""
    known = {_normalize_entrant(each): each for each in night.entrants}
    present = [known.get(_normalize_entrant(each), each) for each in here]
    new = [each for each in present if each not in night.entrants]
    joining = frozenset().union(*map(_normalize_entrant, new))
    parted = [each for each in night.entrants if _normalize_entrant(each) & joining]
    for pair in night.drawn_players.intersection(parted):
        raise InputError(
            f"{' & '.join(pair)} are a pair for the whole night. "
            "Someone else can play for one of them, as a substitute in their game.",
            "pairs",
        )
    # One name that was never drawn may be a slip. A pair is worth keeping until they come.
    kept = {*night.drawn_players, *present, *(night.entrants if night.has_fixed_pairs else ())} - {
        *parted
    }
    entrants = (*(each for each in night.entrants if each in kept), *new)
    check_player_limit(len(flatten_entrants(entrants)), night.entry_mode)
    return replace(night, entrants=entrants, absent=frozenset(entrants) - frozenset(present))


def check_player_limit(people: int, field: str) -> None:
    if people > MAX_PEOPLE:
        raise InputError(f"A night holds {MAX_PEOPLE} people at most, not {people:,}.", field)


def swap_entrants(night: Night, one: str, other: str) -> Night:
    """In the latest round. A pair moves together. Whoever a latecomer replaces sits out."""
    for name in (one, other):
        if name not in night.entrants_by_name:
            raise ConflictError(f"Nobody called {quote(name)} is in this night now.")
    ours, theirs = night.entrants_by_name[one], night.entrants_by_name[other]
    exchange = dict(zip(ours + theirs, theirs + ours, strict=True))
    latest = night.rounds[-1].rename_players(lambda name: exchange.get(name, name))
    for each in (ours, theirs):
        if each[0] in night.rounds[-1].people and each[0] not in latest.people:
            latest = replace(latest, byes=latest.byes + (() if each in night.absent else each))
    return replace(night, rounds=(*night.rounds[:-1], latest))


def reseat_game(game: Game, table: Table) -> Game:
    """A substitute stays unless their seat has changed hands, or they now have one of their own."""
    kept = (
        each
        for each in game.substitutes
        if game.players[each.seat] == table.players[each.seat] and each.player not in table.players
    )
    return replace(game, players=table.players, substitutes=tuple(kept))


def merge_entrants(night: Night, gone: str, into: str) -> Night:
    both = {gone, into}
    side_by_side = any(both <= set(each.people) for each in night.rounds)
    if side_by_side or (night.has_fixed_pairs and both <= night.entrants_by_name.keys()):
        message = f"{gone} and {into} were both there on {night.date}, so they are two people."
        raise InputError(message, "name")
    return night.rename_players(lambda name: into if name == gone else name)


def _normalize_entrant(entrant: Entrant) -> frozenset[str]:
    return frozenset(map(normalize_name, entrant))
