"""The counts in an import's report, in words."""

from collections.abc import Collection

from scorekeeper.book.transfer.report import ImportReport, ImportStatus
from scorekeeper.pinochle.errors import join_words
from scorekeeper.screens.text import pluralize

CONFLICTS = [status for status in ImportStatus if status.is_conflict]


def list_counts(games: int, nights: int, rules: int = 0) -> list[str]:
    """Return each count that is not zero, with its noun."""
    counts = [
        games and pluralize(games, "game"),
        nights and pluralize(nights, "game night"),
        rules and f"{pluralize(rules, 'set')} of house rules",
    ]
    return [count for count in counts if count]


def format_counts(report: ImportReport, statuses: Collection[ImportStatus]) -> str:
    """Return how many games and nights have these statuses, or "" if none has."""
    games = sum(report.counts[status] for status in statuses)
    counts = list_counts(games, sum(report.night_counts[status] for status in statuses))
    return join_words(counts) if counts else ""
