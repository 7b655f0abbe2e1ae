"""What a night's earlier rounds mean for the next draw."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from scorekeeper.pinochle.night.night import SEATS, Entrant, Night, Round

Match = tuple[int, int]  # two partners, or two fixed pairs who meet


class Past:
    """Each entrant now present goes by their place in `night.present`."""

    def __init__(self, night: Night) -> None:
        self._night, self.everyone = night, range(len(night.present))
        self._place = {name: n for n, each in enumerate(night.present) for name in each}
        self.matched = [[0] * len(self.everyone) for _ in self.everyone]
        self.opposed = [[0] * len(self.everyone) for _ in self.everyone]
        self.played_running = [0] * len(self.everyone)
        for each in night.rounds:
            self._add(each)
        byes = _byes(night)
        self.byes = [byes[each] for each in night.present]
        self.byes_due = len(self.everyone) % (2 if night.fixed_pairs else SEATS)

    def left_out(self, matches: list[Match]) -> list[int]:
        return sorted(set(self.everyone).difference(*matches))

    def matches_by_round(self) -> list[list[Match]]:
        """Empty unless every round was drawn from just the people who are here now."""
        rounds = self._night.rounds
        same_people = all(set(each.people) == self._place.keys() for each in rounds)
        return [list(self._matches(each)) for each in rounds if same_people]

    def _add(self, played: Round) -> None:
        for one, other in self._matches(played):
            self.matched[one][other] = self.matched[other][one] = self.matched[one][other] + 1
        for table in played.tables:
            for one, other in product(*map(self._places, table.sides)):
                self.opposed[one][other] = self.opposed[other][one] = self.opposed[one][other] + 1
        seated = {n for table in played.tables for n in self._places(table.players)}
        self.played_running = [
            run + 1 if n in seated else 0 for n, run in enumerate(self.played_running)
        ]

    def _matches(self, played: Round) -> Iterator[Match]:
        for table in played.tables:
            for names in (table.players,) if self._night.fixed_pairs else table.sides:
                if len(places := self._places(names)) == 2:
                    yield places[0], places[1]

    def _places(self, names: tuple[str, ...]) -> list[int]:
        return sorted({self._place[name] for name in names if name in self._place})


def _byes(night: Night) -> Counter[Entrant]:
    """A latecomer starts level with the most."""
    byes = Counter[Entrant]()

    def arrive(entrants: set[Entrant]) -> None:
        byes.update(dict.fromkeys(entrants - byes.keys(), max(byes.values(), default=0)))

    for each in night.rounds:
        arrive({night.entrant_of[name] for name in each.people})
        byes.update({night.entrant_of[name] for name in each.byes})
    arrive(set(night.present))
    return byes
