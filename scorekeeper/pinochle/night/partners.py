"""Ways to match those present, with the fewest repeats. Whoever is left out has a bye."""

from collections.abc import Sequence

from scorekeeper.pinochle.night.matching import Mates, pair_off
from scorekeeper.pinochle.night.past import Match, Past


def by_the_circle(past: Past) -> list[list[Match]]:
    """The rounds of the circle method that are still to be played, if it has been kept to.

    While the same people stay, only a plan for the whole night lets each meet every other once.
    The circle is laid out from round 1 as it was played, so a swap in that round spoils nothing.
    """
    played = past.matches_by_round()
    if not played or past.byes_due > 1:
        return []
    first = list(played[0])
    top, *hub = past.left_out(first) or first.pop()
    rim = [top, *(one for one, _ in first), *(other for _, other in reversed(first))]
    plan = []
    for _ in range(len(rim)):
        rim = [*rim[1:], rim[0]]
        across = [(rim[n], rim[-n]) for n in range(1, len(first) + 1)]
        plan.append(sorted((min(two), max(two)) for two in across + [(rim[0], n) for n in hub]))
    in_order = [sorted(each) for each in played]
    times = [in_order.count(each) for each in plan]
    if sum(times) < len(played):
        return []
    return [each for each, count in zip(plan, times, strict=True) if count == min(times)]


def by_matching(past: Past, order: Sequence[int]) -> list[Match]:
    """For any people at all. `order` decides between ways that are equally good.

    A bye that could go to any of several is an empty chair, matched like a player. So it goes
    to someone whom the rest can do without.
    """
    byes = past.byes_due
    in_line = sorted(order, key=lambda each: (past.byes[each], -past.played_running[each]))
    last_in_line = past.byes[in_line[byes - 1]] if byes else -1
    may_sit_out = [each for each in in_line if past.byes[each] == last_in_line]
    players = [each for each in order if past.byes[each] >= last_in_line]
    chairs = [-n - 1 for n in range(byes - (len(order) - len(players)))]
    mates: Mates = {}
    repeats = 0
    while len(mates) < len(chairs) + len(players):
        allowed = dict.fromkeys(chairs, may_sit_out)
        for one in players:
            times = past.matched[one]
            allowed[one] = [each for each in players if each != one and times[each] <= repeats]
            allowed[one] += chairs if past.byes[one] == last_in_line else []
        pair_off(mates, allowed)
        repeats += 1
    return [(one, mates[one]) for one in players if one < mates[one]]
