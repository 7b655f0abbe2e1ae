"""A night, as its organiser, its players and its room see it."""
