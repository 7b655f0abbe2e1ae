"""Players gain an id that goes into files, nights a list of edits, and imports a record."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("player", sa.Column("public_id", sa.Text))
    op.add_column("night", sa.Column("edits", sa.Text, nullable=False, server_default="[]"))
    texts = ("id", "date", "file_name", "counts", "changes")
    texts_of_typed_files = ("file_hash", "sheet", "typed_games", "headings", "answers")
    op.create_table(
        "past_import",
        sa.Column("pk", sa.Integer, primary_key=True),
        sa.Column("book_id", sa.Integer, sa.ForeignKey("scorebook.id"), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in (*texts, *texts_of_typed_files)),
        sa.UniqueConstraint("book_id", "id"),
    )
    # Made from the name, so that scorebooks which already share games agree on who is who.
    connection = op.get_bind()
    players = connection.execute(sa.text("SELECT id, key FROM player WHERE key IS NOT NULL"))
    rows = [
        {"id": player_id, "public_id": hashlib.sha256(key.encode()).hexdigest()[:16]}
        for player_id, key in players
    ]
    if rows:
        connection.execute(sa.text("UPDATE player SET public_id = :public_id WHERE id = :id"), rows)
