"""The leaderboard, the records, and a page for each player and partnership."""

from scorekeeper.screens.statistics.leaders import statistics_page

__all__ = ["statistics_page"]
