"""The leaderboard, the records, and a page for each player and partnership."""

from .leaders import statistics_page

__all__ = ["statistics_page"]
