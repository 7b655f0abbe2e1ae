"""The most that is accepted of anything. Each is far above real use."""

MOST_POINTS = 20_000
MOST_TOTAL = 1_000_000
MOST_HOUSE_VALUE = 5_000
MOST_HANDS = 500
MOST_SUBSTITUTES = 100
LONGEST_NAME = 60
LONGEST_NOTE = 1_000
MOST_PEOPLE = 200  # in a night
MOST_ROUNDS = 200
