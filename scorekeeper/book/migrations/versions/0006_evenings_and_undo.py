"""Games and nights learn whether play can still move them, and remember what was undone."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.drop_index("game_by_finish", "game")
    op.alter_column("game", "finished_on", new_column_name="played_on")
    op.create_index("game_by_evening", "game", ["book_id", "played_on"])
    for table, column, kind, default in (
        ("game", "is_evening_fixed", sa.Boolean, sa.false()),
        ("game", "undone_at", sa.Integer, sa.text("0")),
        ("night", "is_date_fixed", sa.Boolean, sa.false()),
        ("night", "undone_rounds", sa.Text, sa.text("'[]'")),
    ):
        op.add_column(table, sa.Column(column, kind, nullable=False, server_default=default))
    op.execute("UPDATE game SET is_evening_fixed = true WHERE played_on IS NOT NULL")
    op.execute(
        "UPDATE night SET is_date_fixed = true WHERE EXISTS (SELECT 1 FROM game"
        " WHERE game.book_id = night.book_id AND game.night = night.id"
        " AND (game.hands != '[]' OR NOT game.playing))"
    )
