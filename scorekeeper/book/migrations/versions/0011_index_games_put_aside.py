"""An index, so that the home page finds the games saved for later without reading every game."""

from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_index("game_put_aside", "game", ["book_id", "put_aside", "deleted", "date", "pk"])
