"""Games learn their evening and the game before them, and watch links can follow a rematch."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("scorebook", sa.Column("utc_offset", sa.Integer))
    for name in ("finished_on", "rematch_of", "evening_watch"):
        op.add_column("game", sa.Column(name, sa.Text))
    op.create_index("game_by_finish", "game", ["book_id", "finished_on"])
    op.create_index("game_by_evening_watch", "game", ["evening_watch"], unique=True)
