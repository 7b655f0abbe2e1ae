"""Scorebooks, players, saved rules, games and the journal."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    def book_id(primary_key: bool) -> sa.Column[int]:
        reference = sa.ForeignKey("scorebook.id")
        return sa.Column("book_id", sa.Integer, reference, nullable=False, primary_key=primary_key)

    op.create_table(
        "setting",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "scorebook",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text, nullable=False, unique=True),
    )
    for table, last in (("player", "last_played"), ("saved_rules", "rules")):
        op.create_table(
            table,
            book_id(primary_key=True),
            sa.Column("key", sa.Text, primary_key=True),
            *(sa.Column(name, sa.Text, nullable=False) for name in ("name", last)),
        )
    texts = (
        "id",
        "date",
        "players",
        "rules",
        "start",
        "hands",
        "note",
        "redo",
        "rule_set",
        "tally",
    )
    numbers = ("version", "first_dealer", "start_hands", "next_hand")
    op.create_table(
        "game",
        sa.Column("pk", sa.Integer, primary_key=True),
        book_id(primary_key=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in numbers),
        *(sa.Column(name, sa.Integer) for name in ("goal", "undo")),
        *(
            sa.Column(name, sa.Boolean, nullable=False)
            for name in ("put_aside", "deleted", "playing")
        ),
        sa.Column("rematch", sa.Text),
        sa.Column("watch", sa.Text, unique=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
        sa.UniqueConstraint("book_id", "id"),
    )
    op.create_index("game_by_date", "game", ["book_id", "deleted", "date", "pk"])
    op.create_index("game_playing", "game", ["book_id", "playing", "date", "pk"])
    op.create_table(
        "journal",
        sa.Column("game_pk", sa.Integer, sa.ForeignKey("game.pk"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("tap", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("label", "change")),
        sa.Column("parent", sa.Integer),
        sa.UniqueConstraint("game_pk", "tap"),
    )
