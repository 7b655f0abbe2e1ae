"""Nights, those who came to them, and the night that a game belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "night",
        sa.Column("pk", sa.Integer, primary_key=True),
        sa.Column("book_id", sa.Integer, sa.ForeignKey("scorebook.id"), nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        *(
            sa.Column(name, sa.Text, nullable=False)
            for name in ("name", "date", "rules", "rank_by", "rounds")
        ),
        sa.Column("players_link", sa.Text, unique=True),
        sa.Column("board_link", sa.Text, unique=True),
        sa.UniqueConstraint("book_id", "id"),
    )
    op.create_table(
        "entrant",
        sa.Column("night_pk", sa.Integer, sa.ForeignKey("night.pk"), primary_key=True),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("player.id"), primary_key=True),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("partner", sa.Integer, nullable=False),
        sa.Column("present", sa.Boolean, nullable=False),
    )
    op.create_index("entrant_by_player", "entrant", ["player_id"])
    op.add_column("game", sa.Column("night", sa.Text))
    op.create_index("game_by_night", "game", ["book_id", "night"])
