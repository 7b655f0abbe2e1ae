"""The schema. A change here needs a new migration in `migrations/versions`."""

import sqlalchemy as sa

metadata = sa.MetaData()


def _book_id(primary_key: bool = False) -> sa.Column[int]:
    reference = sa.ForeignKey("scorebook.id")
    return sa.Column("book_id", sa.Integer, reference, nullable=False, primary_key=primary_key)


setting = sa.Table(
    "setting",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

scorebook = sa.Table(
    "scorebook",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("key", sa.Text, nullable=False, unique=True),
)

player = sa.Table(
    "player",
    metadata,
    _book_id(primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("last_played", sa.Text, nullable=False),
)

saved_rules = sa.Table(
    "saved_rules",
    metadata,
    _book_id(primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("rules", sa.Text, nullable=False),
)

game = sa.Table(
    "game",
    metadata,
    sa.Column("pk", sa.Integer, primary_key=True),
    _book_id(),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    # What the table said.
    sa.Column("date", sa.Text, nullable=False),
    sa.Column("players", sa.Text, nullable=False),  # a line break before and after each name
    sa.Column("rules", sa.Text, nullable=False),  # JSON: every value, as the game began
    sa.Column("goal", sa.Integer),  # a raised target or number of hands
    sa.Column("first_dealer", sa.Integer, nullable=False),
    sa.Column("start", sa.Text, nullable=False),  # JSON
    sa.Column("start_hands", sa.Integer, nullable=False),
    sa.Column("hands", sa.Text, nullable=False),  # JSON: [[permanent id, facts], …]
    sa.Column("note", sa.Text, nullable=False),
    sa.Column("put_aside", sa.Boolean, nullable=False),
    sa.Column("deleted", sa.Boolean, nullable=False),
    # Bookkeeping.
    sa.Column("next_hand", sa.Integer, nullable=False),  # the id the next hand will get
    sa.Column("undo", sa.Integer),  # the journal version that Undo would reverse
    sa.Column("redo", sa.Text, nullable=False),  # JSON: the versions undone since the last write
    sa.Column("rematch", sa.Text),
    sa.Column("watch", sa.Text, unique=True),
    # Derived on every write, so that lists and statistics need no replay.
    sa.Column("rule_set", sa.Text, nullable=False),
    sa.Column("playing", sa.Boolean, nullable=False),
    sa.Column("tally", sa.Text, nullable=False),  # JSON
    sa.UniqueConstraint("book_id", "id"),
    sa.Index("game_by_date", "book_id", "deleted", "date", "pk"),
    sa.Index("game_playing", "book_id", "playing", "date", "pk"),
)

journal = sa.Table(
    "journal",
    metadata,
    sa.Column("game_pk", sa.Integer, sa.ForeignKey("game.pk"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("tap", sa.Text),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("label", sa.Text, nullable=False),
    sa.Column("change", sa.Text, nullable=False),  # JSON: the old and the new value
    sa.Column("parent", sa.Integer),  # what Undo reverses after this one
    sa.UniqueConstraint("game_pk", "tap"),
)
