"""Numbers and grammar, for every page alike."""

from collections.abc import Iterable
from math import ceil

from scorekeeper.pinochle.cards import Rank
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.rounding import divide_and_round
from scorekeeper.pinochle.seating import Seating

FEW_SIDES = 3  # with more than this, a phone or a page has no room for each side's meld and cards


def format_signed(number: int | None, *, plus: bool = False) -> str:
    """Return a number with a real minus sign, which is wide enough to see, or blank for None."""
    return "" if number is None else format(number, "+" if plus else "").replace("-", "−")


def pluralize(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def format_rank_names(ranks: Iterable[Rank]) -> str:
    return join_words(f"{rank.word}s" for rank in ranks)


def measure_longest_word(names: Iterable[str]) -> int:
    """Return the number for the `letters` class, by which the style sheet keeps names whole."""
    longest = max((len(word) for name in names for word in name.split()), default=0)
    return min(max(longest, 4), 12)


def count_columns(sides: int, letters: int) -> int:
    """Return how many sides stand in a row on a phone, in at most two even rows."""
    most = 5 if letters <= 6 else 4 if letters <= 8 or sides > 6 else 3
    return ceil(sides / ceil(sides / most))


def conjugate(seating: Seating, plural: str) -> str:
    """Return the form of a verb that agrees with a side: Ruth & Max win; Ruth wins."""
    return conjugate_for(seating.players // seating.side_count, plural)


def conjugate_for(people: int, plural: str) -> str:
    return plural if people > 1 else {"have": "has"}.get(plural, plural + "s")


def name_side_kind(seating: Seating) -> str:
    """Return what players call a column of the sheet."""
    return "team" if seating.has_partners else "player"


def join_sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def format_percent(part: int, total: int) -> str:
    return f"{divide_and_round(100 * part, total)}%" if total else "–"


def format_average(total: int, count: int) -> str:
    """Return an average that is never negative: to a tenth below 100, and whole from there."""
    if not count:
        return "–"
    ones, tenths = divmod(divide_and_round(10 * total, count), 10)
    return f"{ones}.{tenths}" if ones < 100 else str(divide_and_round(total, count))


def choose_type_size(text: str, room: int) -> str:
    """Return the class that fits text into one printed line, which holds `room` characters."""
    sizes = (("smallest", 2.7), ("smaller", 1.3), ("small", 1))
    return next((size for size, lines in sizes if len(text) > lines * room), "")
