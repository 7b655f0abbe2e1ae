"""Nights gain a movement, a rule for byes and an end. Their games gain the organizer's lock."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for table, column, kind, default in (
        ("night", "movement", sa.Text, "draw"),
        ("night", "bye", sa.Text, "average"),
        ("game", "locked_version", sa.Integer, "0"),
        ("game", "locked_hands", sa.Integer, "0"),
    ):
        op.add_column(table, sa.Column(column, kind, nullable=False, server_default=default))
    op.add_column("night", sa.Column("ends_at", sa.Double))
    op.execute("UPDATE game SET locked_version = version WHERE night IS NOT NULL")
    op.execute(
        "UPDATE night SET ends_at = 86400 + (SELECT coalesce(max(journal.at), 0)"
        " FROM game JOIN journal ON journal.game_pk = game.pk"
        " WHERE game.book_id = night.book_id AND game.night = night.id)"
        " WHERE EXISTS (SELECT 1 FROM game WHERE game.book_id = night.book_id"
        " AND game.night = night.id AND (game.hands != '[]' OR NOT game.playing))"
    )
