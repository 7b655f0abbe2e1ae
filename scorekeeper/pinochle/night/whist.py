"""Fixed schedules for 8 or 9 players: each partners every other once, and faces them twice.

So few leave a search no room, and it would have some face each other four times.
"""

from scorekeeper.pinochle.night.models import Night, Round, Table

# A digit is a person, by their place in round 1. Each group is a table, in seat order.
PLANS = {
    8: "0123 4567, 0347 5612, 0752 6134, 0264 1375, 0415 3726, 0536 7241, 0671 2453",
    9: "0123 4567, 2487 5136, 8506 1473, 4358 7620, 5710 6382, 1642 3708, 7861 0254, 6034 2815, "
    "3275 8041",
}


def find_planned_round(night: Night) -> Round | None:
    """Return the schedule's next round, or None unless every round so far has followed it."""
    people = night.rounds[0].people if night.rounds and not night.has_fixed_pairs else ()
    if len(people) not in PLANS or {(name,) for name in people} != set(night.present):
        return None
    plan = []
    for tables in PLANS[len(people)].split(","):
        seated = (Table(tuple(people[int(n)] for n in table)) for table in tables.split())
        byes = (name for n, name in enumerate(people) if str(n) not in tables)
        plan.append(Round(tuple(seated), tuple(byes)))
    for n, played in enumerate(night.rounds):
        is_as_planned = _list_pairings(played) == _list_pairings(plan[n % len(plan)])
        if not is_as_planned or set(played.people) != set(people):
            return None
    return plan[len(night.rounds) % len(plan)]


def _list_pairings(played: Round) -> set[frozenset[frozenset[str]]]:
    return {frozenset(map(frozenset, table.sides)) for table in played.tables}
