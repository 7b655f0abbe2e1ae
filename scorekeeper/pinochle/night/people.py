"""Changes to who is in a night: coming and going, swapping seats, and two who are one."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.limits import MOST_PEOPLE
from scorekeeper.pinochle.night.night import Entrant, Night, Table, names_in
from scorekeeper.pinochle.refusal import Conflict, Refused, shown
from scorekeeper.pinochle.seating import name_key


def with_present(night: Night, here: Sequence[Entrant]) -> Night:
    """These are in the next draw. A new name joins the night, and nobody's results are lost."""
    known = {_key(each): each for each in night.entrants}
    present = [known.get(_key(each), each) for each in here]
    new = [each for each in present if each not in night.entrants]
    joining = frozenset().union(*map(_key, new))
    parted = [each for each in night.entrants if _key(each) & joining]
    for pair in night.drawn.intersection(parted):
        raise Refused(
            f"{' & '.join(pair)} are a pair for the whole night. "
            "Someone else can play for one of them, as a substitute in their game.",
            "pairs",
        )
    # One name that was never drawn may be a slip. A pair is worth keeping until they come.
    kept = {*night.drawn, *present, *(night.entrants if night.fixed_pairs else ())} - {*parted}
    entrants = (*(each for each in night.entrants if each in kept), *new)
    check_room(len(names_in(entrants)), night.entered)
    return replace(night, entrants=entrants, absent=frozenset(entrants) - frozenset(present))


def check_room(people: int, field: str) -> None:
    if people > MOST_PEOPLE:
        raise Refused(f"A night holds {MOST_PEOPLE} people at most, not {people:,}.", field)


def swapped(night: Night, one: str, other: str) -> Night:
    """In the latest round. A pair moves together. Whoever a latecomer replaces sits out."""
    for name in (one, other):
        if name not in night.entrant_of:
            raise Conflict(f"Nobody called {shown(name)} is in this night now.")
    ours, theirs = night.entrant_of[one], night.entrant_of[other]
    exchange = dict(zip(ours + theirs, theirs + ours, strict=True))
    latest = night.rounds[-1].with_names(lambda name: exchange.get(name, name))
    for each in (ours, theirs):
        if each[0] in night.rounds[-1].people and each[0] not in latest.people:
            latest = replace(latest, byes=latest.byes + (() if each in night.absent else each))
    return replace(night, rounds=(*night.rounds[:-1], latest))


def reseated(game: Game, table: Table) -> Game:
    """A substitute stays unless their seat has changed hands, or they now have one of their own."""
    kept = (
        each
        for each in game.substitutes
        if game.players[each.seat] == table.players[each.seat] and each.player not in table.players
    )
    return replace(game, players=table.players, substitutes=tuple(kept))


def merged(night: Night, gone: str, into: str) -> Night:
    both = {gone, into}
    side_by_side = any(both <= set(each.people) for each in night.rounds)
    if side_by_side or (night.fixed_pairs and both <= night.entrant_of.keys()):
        message = f"{gone} and {into} were both there on {night.date}, so they are two people."
        raise Refused(message, "name")
    return night.with_names(lambda name: into if name == gone else name)


def _key(entrant: Entrant) -> frozenset[str]:
    return frozenset(map(name_key, entrant))
