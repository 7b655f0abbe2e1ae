"""Changes to who is in a night: arrivals, departures and merged players."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.limits import MAX_PEOPLE
from scorekeeper.pinochle.night.models import Entrant, Night, flatten_entrants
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


def merge_entrants(night: Night, gone: str, into: str) -> Night:
    both = {gone, into}
    side_by_side = any(both <= set(round_.people) for round_ in night.rounds)
    if side_by_side or (night.has_fixed_pairs and both <= night.entrants_by_name.keys()):
        reason = f"{gone} and {into} were both at the game night on {night.date}"
        raise InputError(f"{reason}, so they are two people.", "name")
    return night.rename_players(lambda name: into if name == gone else name)


def _normalize_entrant(entrant: Entrant) -> frozenset[str]:
    return frozenset(map(normalize_name, entrant))
