"""Players in addresses. Ids are short whatever a name holds, and outlast a rename or a merge."""

from collections.abc import Mapping

from scorekeeper.book.statistics.standings import Names
from scorekeeper.pinochle.refusal import Missing


class People:
    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = {str(n): name for n, name in names.items()}
        self._ids = {name: n for n, name in self._names.items()}

    def address(self, who: Names) -> str:
        """Empty if one of them was added or renamed a moment ago."""
        ids = [self._ids.get(name, "") for name in who]
        return "-".join(ids) if all(ids) else ""

    def at(self, address: str) -> Names:
        try:
            return tuple(sorted({self._names[n] for n in address.split("-")}, key=str.casefold))
        except KeyError:
            raise Missing("This scorebook has no such player.") from None


def joined(who: Names) -> str:
    return " & ".join(who)
