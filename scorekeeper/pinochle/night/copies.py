"""Compares two copies of a night, and combines them where that loses nothing."""

from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto

from scorekeeper.pinochle.limits import MAX_PEOPLE
from scorekeeper.pinochle.night.models import Night


class NewerDetails(Enum):
    """Which copy's details, such as who is present, have been changed since they were the same."""

    NEITHER = auto()
    OURS = auto()
    THEIRS = auto()
    BOTH = auto()


def compare_edits(ours: Collection[str], theirs: Collection[str]) -> NewerDetails:
    """Return whose details are newer, given an id for each change that each copy has had."""
    if {*ours} <= {*theirs}:
        return NewerDetails.NEITHER if {*ours} == {*theirs} else NewerDetails.THEIRS
    return NewerDetails.OURS if {*ours} > {*theirs} else NewerDetails.BOTH


def has_same_details(one: Night, other: Night) -> bool:
    """Return whether all but the rounds and the date agree. Play moves the date by itself."""
    return _list_details(one) == _list_details(other)


def find_differing_round(one: Night, other: Night) -> int | None:
    """Return the number of the first round that both copies have, and seat differently."""
    pairs = enumerate(zip(one.rounds, other.rounds, strict=False), 1)
    return next((number for number, (ours, theirs) in pairs if ours != theirs), None)


def combine_copies(ours: Night, theirs: Night, newer: NewerDetails) -> Night | None:
    """Return the night with the later rounds and the newer details, or None if they conflict."""
    is_same_kind = (
        ours.rules.is_given_like(theirs.rules) and ours.has_fixed_pairs == theirs.has_fixed_pairs
    )
    if not is_same_kind or find_differing_round(ours, theirs):
        return None
    longer = theirs if len(theirs.rounds) > len(ours.rounds) else ours
    if newer is NewerDetails.THEIRS and (
        ours.date != theirs.date or not has_same_details(ours, theirs)
    ):
        base = theirs
    elif newer is NewerDetails.OURS or has_same_details(ours, theirs):
        base = ours
    elif newer is NewerDetails.NEITHER and len(theirs.rounds) != len(ours.rounds):
        base = replace(longer, date=ours.date)
    else:
        return None
    combined = add_missing_entrants(replace(base, rounds=longer.rounds, rules=ours.rules), longer)
    people = combined.all_players
    return combined if len(set(people)) == len(people) <= MAX_PEOPLE else None


def add_missing_entrants(night: Night, source: Night) -> Night:
    """Return the night with anyone whom only its rounds name, as absent. `source` has them."""
    seated = (name for round_ in night.rounds for name in round_.people)
    named = (name for name in seated if name in source.entrants_by_name)
    missing = [entrant for entrant in source.list_entrants(named) if entrant not in night.entrants]
    return replace(night, entrants=(*night.entrants, *missing), absent=night.absent.union(missing))


def _list_details(night: Night) -> list[object]:
    return [night.name, night.rank_by, night.movement, night.bye, {*map(frozenset, night.present)}]
