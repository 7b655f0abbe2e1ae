"""A night, as its organizer, its players and its room see it."""
