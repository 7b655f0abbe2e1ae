"""Pairs off as many as can be, by Edmonds's blossom method.

Pairing them off one by one can leave two who must not be paired, where another choice would not.
"""

from collections.abc import Mapping, Sequence

Mates = dict[int, int]  # in both directions
Allowed = Mapping[int, Sequence[int]]  # whom each may be paired with, the likeliest first


def extend_matching(mates: Mates, allowed: Allowed) -> None:
    """Add as many pairs as possible to `mates`. Whoever has a mate keeps one, maybe another."""
    for one in allowed:
        other = next((node for node in allowed[one] if node not in mates), None)
        if one not in mates and other is not None:
            mates[one], mates[other] = other, one
    for one in allowed:
        if one not in mates:
            _AugmentingPathSearch(one, mates, allowed).run()


class _AugmentingPathSearch:
    """A search for a chain of exchanges that leads from one unmatched node to another."""

    def __init__(self, start: int, mates: Mates, allowed: Allowed) -> None:
        self.start, self.mates, self.allowed = start, mates, allowed
        self.seekers = [start]  # those whom some chain leaves looking for a mate
        self.asked_by: dict[int, int] = {}
        self.base = {node: node for node in allowed}  # a ring of odd length counts as its base

    def run(self) -> None:
        for seeker in self.seekers:  # which grows meanwhile
            for other in self.allowed[seeker]:
                if self.base[seeker] == self.base[other] or self.mates.get(seeker) == other:
                    continue
                if other == self.start or self.mates.get(other) in self.asked_by:
                    self._shrink_blossom(seeker, other)
                elif other not in self.asked_by:
                    self.asked_by[other] = seeker
                    if other not in self.mates:
                        self._flip_path(other)
                        return
                    self.seekers.append(self.mates[other])

    def _flip_path(self, free: int | None) -> None:
        while free is not None:
            seeker = self.asked_by[free]
            left = self.mates.get(seeker)
            self.mates[free], self.mates[seeker] = seeker, free
            free = left

    def _shrink_blossom(self, one: int, other: int) -> None:
        """Contract an odd cycle. A chain can go around it either way, so all in it are seekers."""
        above = self._trace_to_root(other)
        base = next(node for node in self._trace_to_root(one) if node in above)
        ring = set()
        for at, came_from in ((one, other), (other, one)):
            while self.base[at] != base:
                ring |= {self.base[at], self.base[self.mates[at]]}
                self.asked_by[at], came_from = came_from, self.mates[at]
                at = self.asked_by[came_from]
        for node in (node for node in self.allowed if self.base[node] in ring):
            self.base[node] = base
            if node not in self.seekers:
                self.seekers.append(node)

    def _trace_to_root(self, seeker: int) -> list[int]:
        path = [self.base[seeker]]
        while path[-1] in self.mates:
            path.append(self.base[self.asked_by[self.mates[path[-1]]]])
        return path
