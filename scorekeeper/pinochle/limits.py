"""Upper limits on input. Each is far above real use."""

MAX_POINTS = 20_000
MAX_TOTAL = 1_000_000
MAX_HOUSE_VALUE = 5_000
MAX_HANDS = 500
MAX_PLAYERS = MAX_SIDES = 8  # in a game
MAX_TABLE_ROWS = 20  # of bid steps or units
MAX_SUBSTITUTES = 100
MAX_NAME_LENGTH = 60
MAX_NOTE_LENGTH = 1_000
MAX_PEOPLE = 200  # in a night
MAX_ROUNDS = 200
MAX_BEST_NIGHTS = 10_000  # in a season
