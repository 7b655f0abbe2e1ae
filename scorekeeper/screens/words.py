"""Numbers, dates and grammar, for every page alike."""

from collections.abc import Iterable
from datetime import date

from scorekeeper.pinochle.cards import Rank
from scorekeeper.pinochle.refusal import listed
from scorekeeper.pinochle.seating import Seating


def signed(number: int | None, *, plus: bool = False) -> str:
    """With a real minus sign, which is wide enough to see. Blank for a value not given."""
    return "" if number is None else format(number, "+" if plus else "").replace("-", "−")


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def long_date(iso: str) -> str:
    day = date.fromisoformat(iso)
    return f"{day:%A} {day.day} {day:%B %Y}"


def short_date(iso: str) -> str:
    day = date.fromisoformat(iso)
    return f"{day.day} {day:%b %Y}"


def rank_names(ranks: Iterable[Rank]) -> str:
    return listed(f"{rank.word}s" for rank in ranks)


def longest_word(names: Iterable[str]) -> int:
    """For the `letters` class, by which the style sheet keeps names whole."""
    longest = max((len(word) for name in names for word in name.split()), default=0)
    return min(max(longest, 4), 12)


def verb(seating: Seating, plural: str) -> str:
    """Ruth & Max win; Ruth wins."""
    return plural if seating.has_partners else {"have": "has"}.get(plural, plural + "s")


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))
