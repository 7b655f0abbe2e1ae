"""The schema. A change here needs a new migration in `migrations/versions`."""

import secrets

import sqlalchemy as sa

metadata = sa.MetaData()
DEFAULT_NAME = "Our scorebook"
STAGING_KEY = "importing "  # begins the key of a scorebook that only holds an import in progress


def _make_book_id_column(primary_key: bool = False) -> sa.Column[int]:
    reference = sa.ForeignKey("scorebook.id")
    return sa.Column("book_id", sa.Integer, reference, nullable=False, primary_key=primary_key)


def _generate_public_id() -> str:
    return secrets.token_hex(8)


def _define_sql_table(name: str, *parts: sa.schema.SchemaItem) -> sa.Table:
    return sa.Table(name, metadata, *parts)


setting = _define_sql_table(
    "setting",
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

scorebook = _define_sql_table(
    "scorebook",
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("key", sa.Text, nullable=False, unique=True),
    sa.Column("name", sa.Text, nullable=False, server_default=DEFAULT_NAME),
    sa.Column("utc_offset", sa.Integer),  # in minutes, as a phone last reported it
)

player = _define_sql_table(
    "player",
    sa.Column("id", sa.Integer, primary_key=True),
    _make_book_id_column(),
    sa.Column("key", sa.Text),  # the name, however it is spelled; null once merged
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("last_played", sa.Text, nullable=False),
    sa.Column("merged_into", sa.Integer, sa.ForeignKey("player.id")),
    sa.Column("public_id", sa.Text, default=_generate_public_id),  # what files know them by
    sa.UniqueConstraint("book_id", "key"),
)

saved_rules = _define_sql_table(
    "saved_rules",
    _make_book_id_column(primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("rules", sa.Text, nullable=False),
)

game = _define_sql_table(
    "game",
    sa.Column("pk", sa.Integer, primary_key=True),
    _make_book_id_column(),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    # What the players entered.
    sa.Column("date", sa.Text, nullable=False),
    sa.Column("rules", sa.Text, nullable=False),  # JSON: every value, as the game began
    sa.Column("goal", sa.Integer),  # a raised target or number of hands
    sa.Column("first_dealer", sa.Integer, nullable=False),
    sa.Column("start", sa.Text, nullable=False),  # JSON
    sa.Column("start_hands", sa.Integer, nullable=False),
    sa.Column("hands", sa.Text, nullable=False),  # JSON: [[permanent id, facts], …]
    sa.Column("stopped", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("awarded", sa.Integer),
    sa.Column("note", sa.Text, nullable=False),
    sa.Column("put_aside", sa.Boolean, nullable=False),
    sa.Column("deleted", sa.Boolean, nullable=False),
    # Bookkeeping.
    sa.Column("next_hand", sa.Integer, nullable=False),  # the id the next hand will get
    sa.Column("undo", sa.Integer),  # the journal version that Undo would reverse
    sa.Column("redo", sa.Text, nullable=False),  # JSON: the versions undone since the last write
    sa.Column("rematch", sa.Text),
    sa.Column("rematch_of", sa.Text),
    sa.Column("watch", sa.Text, unique=True),
    sa.Column("evening_watch", sa.Text),  # handed on from game to rematch
    sa.Column("played_on", sa.Text),  # the evening that it counts in; if null, its date
    sa.Column("is_evening_fixed", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("undone_at", sa.Integer, nullable=False, server_default="0"),  # a version
    sa.Column("night", sa.Text),  # the id of the night at which it is a table
    sa.Column("locked_version", sa.Integer, nullable=False, server_default="0"),  # by the organizer
    sa.Column("locked_hands", sa.Integer, nullable=False, server_default="0"),
    # Derived on every write, so that lists and statistics need no replay.
    sa.Column("rule_set", sa.Text, nullable=False),
    sa.Column("playing", sa.Boolean, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),  # JSON
    sa.UniqueConstraint("book_id", "id"),
    sa.Index("game_by_date", "book_id", "deleted", "date", "pk"),
    sa.Index("game_playing", "book_id", "playing", "date", "pk"),
    sa.Index("game_put_aside", "book_id", "put_aside", "deleted", "date", "pk"),
    sa.Index("game_by_evening", "book_id", "played_on"),
    sa.Index("game_by_evening_watch", "evening_watch", unique=True),
    sa.Index("game_by_night", "book_id", "night"),
)

seat = _define_sql_table(
    "seat",
    sa.Column("game_pk", sa.Integer, sa.ForeignKey("game.pk"), primary_key=True),
    sa.Column("from_hand", sa.Integer, primary_key=True),  # 0 for those who began
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("player_id", sa.Integer, sa.ForeignKey("player.id"), nullable=False),
    sa.Index("seat_by_player", "player_id", "game_pk"),
)

journal = _define_sql_table(
    "journal",
    sa.Column("game_pk", sa.Integer, sa.ForeignKey("game.pk"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("tap", sa.Text),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("act", sa.Text, nullable=False),  # JSON: what was done
    sa.Column("change", sa.Text, nullable=False),  # JSON: the old and the new values
    sa.Column("parent", sa.Integer),  # what Undo reverses after this one
    sa.UniqueConstraint("game_pk", "tap"),
)

night = _define_sql_table(
    "night",
    sa.Column("pk", sa.Integer, primary_key=True),
    _make_book_id_column(),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),  # also moves with any table's result
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("date", sa.Text, nullable=False),
    sa.Column("rules", sa.Text, nullable=False),  # JSON: every value
    sa.Column("rank_by", sa.Text, nullable=False),
    sa.Column("rounds", sa.Text, nullable=False),  # JSON: [[{game's id: players' ids}, byes], …]
    sa.Column("players_link", sa.Text, unique=True),
    sa.Column("board_link", sa.Text, unique=True),
    sa.Column("is_date_fixed", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("undone_rounds", sa.Text, nullable=False, server_default="[]"),  # JSON: games' ids
    sa.Column("movement", sa.Text, nullable=False, server_default="draw"),
    sa.Column("bye", sa.Text, nullable=False, server_default="average"),
    sa.Column("ends_at", sa.Double),  # in seconds since 1970; null until its first score
    sa.Column("edits", sa.Text, nullable=False, server_default="[]"),  # JSON: an id for each
    sa.UniqueConstraint("book_id", "id"),
)

entrant = _define_sql_table(
    "entrant",
    sa.Column("night_pk", sa.Integer, sa.ForeignKey("night.pk"), primary_key=True),
    sa.Column("player_id", sa.Integer, sa.ForeignKey("player.id"), primary_key=True),
    sa.Column("place", sa.Integer, nullable=False),  # in the night's list
    sa.Column("partner", sa.Integer, nullable=False),  # 1 for the second of a fixed pair
    sa.Column("present", sa.Boolean, nullable=False),
    sa.Index("entrant_by_player", "player_id"),
)

past_import = _define_sql_table(
    "past_import",
    sa.Column("pk", sa.Integer, primary_key=True),
    _make_book_id_column(),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("date", sa.Text, nullable=False),
    sa.Column("file_name", sa.Text, nullable=False),
    sa.Column("counts", sa.Text, nullable=False),  # JSON: how much it added and changed
    sa.Column("changes", sa.Text, nullable=False),  # JSON: what Undo needs
    # The rest are for files of typed games, which have no ids.
    sa.Column("file_hash", sa.Text, nullable=False),
    sa.Column("sheet", sa.Text, nullable=False),
    sa.Column("typed_games", sa.Text, nullable=False),  # JSON: the ids that they have here
    sa.Column("headings", sa.Text, nullable=False),  # a hash, if the user labeled the columns
    sa.Column("answers", sa.Text, nullable=False),  # JSON: the labels
    sa.UniqueConstraint("book_id", "id"),
)

# Updates that also raise the version, so that phones showing the game or night reload.
BUMP_GAME = game.update().values(version=game.c.version + 1)
BUMP_NIGHT = night.update().values(version=night.c.version + 1)
# The tokens in links that work without the key.
LINKS = (game.c.watch, game.c.evening_watch, night.c.players_link, night.c.board_link)
