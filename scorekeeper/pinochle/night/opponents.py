"""Puts partners at tables, so that the same people face each other as seldom as can be."""

from itertools import combinations

from scorekeeper.pinochle.night.past import Match, Past

Facing = tuple[Match, Match]


def repeat_cost(times: int) -> int:
    """A third meeting is worse than several second ones."""
    return times**4


def facing_cost(past: Past, us: Match, them: Match) -> int:
    return sum(repeat_cost(past.opposed[one][other]) for one in us for other in them)


def at_tables(past: Past, sides: list[Match]) -> list[Facing]:
    """Two tables exchange sides for as long as that helps."""
    cost = [[facing_cost(past, us, them) for them in sides] for us in sides]
    tables = [(n, n + 1) for n in range(0, len(sides), 2)]
    improving = True
    while improving:
        improving = False
        for here, there in combinations(range(len(tables)), 2):
            (a, b), (c, d) = tables[here], tables[there]
            for one, other in ((c, d), (d, c)):
                if cost[a][one] + cost[b][other] < cost[a][b] + cost[c][d]:
                    tables[here], tables[there], improving = (a, one), (b, other), True
                    break
    return [(sides[us], sides[them]) for us, them in tables]
