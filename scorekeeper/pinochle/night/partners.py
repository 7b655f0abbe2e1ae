"""Matches those present with the fewest repeats of earlier rounds. The rest have byes."""

from collections.abc import Iterator, Sequence
from itertools import product

from scorekeeper.pinochle.night import matching, models, turns

Pair = tuple[int, int]  # two partners, or two fixed pairs who meet


class DrawHistory:
    """Who has met whom so far. Each entrant goes by their index in `night.present`."""

    def __init__(self, night: models.Night) -> None:
        self._night, self.everyone = night, range(len(night.present))
        self._place = {name: n for n, entrant in enumerate(night.present) for name in entrant}
        self.matched = [[0] * len(self.everyone) for _ in self.everyone]
        self.opposed = [[0] * len(self.everyone) for _ in self.everyone]
        self.streaks = [0] * len(self.everyone)
        for round_ in night.rounds:
            self._add_round(round_)
        self.bye_priorities = turns.list_bye_priorities(night)
        self.byes_due = turns.count_byes_due(night)
        deals = turns.count_first_deals(night)
        self.first_deals = [min(deals[name] for name in entrant) for entrant in night.present]

    def list_unmatched(self, matches: list[Pair]) -> list[int]:
        return sorted(set(self.everyone).difference(*matches))

    def list_matches_by_round(self) -> list[list[Pair]]:
        """Return each round's matches, or none unless all were drawn from just those now here."""
        rounds = self._night.rounds
        same_people = all(set(round_.people) == self._place.keys() for round_ in rounds)
        return [list(self._list_matches(round_)) for round_ in rounds if same_people]

    def _add_round(self, played: models.Round) -> None:
        for one, other in self._list_matches(played):
            self.matched[one][other] = self.matched[other][one] = self.matched[one][other] + 1
        for table in played.tables:
            for one, other in product(*map(self._find_positions, table.sides)):
                self.opposed[one][other] = self.opposed[other][one] = self.opposed[one][other] + 1
        seated = {n for table in played.tables for n in self._find_positions(table.players)}
        self.streaks = [self.streaks[n] + 1 if n in seated else 0 for n in self.everyone]

    def _list_matches(self, played: models.Round) -> Iterator[Pair]:
        for table in played.tables:
            for names in (table.players,) if self._night.has_fixed_pairs else table.sides:
                if len(places := self._find_positions(names)) == 2:
                    yield places[0], places[1]

    def _find_positions(self, names: tuple[str, ...]) -> list[int]:
        return sorted({self._place[name] for name in names if name in self._place})


def plan_circle_rounds(past: DrawHistory) -> list[list[Pair]]:
    """Return the circle method's remaining rounds, if it has been followed so far.

    While the same people stay, only a plan for the whole night lets each meet every other once.
    The circle is laid out from round 1 as it was played, so a swap in that round spoils nothing.
    """
    played = past.list_matches_by_round()
    if not played or past.byes_due > 1:
        return []
    first = list(played[0])
    top, *hub = past.list_unmatched(first) or first.pop()
    rim = [top, *(one for one, _ in first), *(other for _, other in reversed(first))]
    plan = []
    for _ in range(len(rim)):
        rim = [*rim[1:], rim[0]]
        across = [(rim[n], rim[-n]) for n in range(1, len(first) + 1)]
        plan.append(sorted((min(two), max(two)) for two in across + [(rim[0], n) for n in hub]))
    in_order = [sorted(matches) for matches in played]
    times = [in_order.count(matches) for matches in plan]
    if sum(times) < len(played):
        return []
    return [matches for matches, count in zip(plan, times, strict=True) if count == min(times)]


def match_partners(past: DrawHistory, order: Sequence[int]) -> list[Pair]:
    """Return the matches with the fewest repeats. `order` decides between equally good ones.

    A bye that could go to any of several is an empty chair, matched like a player. So it goes
    to someone whom the rest can do without.
    """
    byes, priorities = past.byes_due, past.bye_priorities
    in_line = sorted(order, key=lambda n: (priorities[n], -past.streaks[n]))
    last_in_line = priorities[in_line[max(byes - 1, 0)]]
    may_sit_out = [n for n in in_line if priorities[n] == last_in_line]
    players = [n for n in order if priorities[n] >= last_in_line]
    chairs = [-n - 1 for n in range(byes - (len(order) - len(players)))]
    mates: matching.Mates = {}
    repeats = 0
    while len(mates) < len(chairs) + len(players):
        allowed = dict.fromkeys(chairs, may_sit_out)
        for one in players:
            times = past.matched[one]
            allowed[one] = [n for n in players if n != one and times[n] <= repeats]
            allowed[one] += chairs if priorities[one] == last_in_line else []
        matching.extend_matching(mates, allowed)
        repeats += 1
    return [(one, mates[one]) for one in players if one < mates[one]]
