"""Keeping nights. Their tables are ordinary games, kept as all games are."""
