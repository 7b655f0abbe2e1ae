"""The leaderboard, the records, and a page for each player and partnership."""
