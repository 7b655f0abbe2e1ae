"""Players gain an id that goes into files, nights a list of edits, and imports a record."""

import secrets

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
    connection = op.get_bind()
    players = connection.scalars(sa.text("SELECT id FROM player WHERE key IS NOT NULL"))
    rows = [{"id": player_id, "public_id": secrets.token_hex(8)} for player_id in players]
    if rows:
        connection.execute(sa.text("UPDATE player SET public_id = :public_id WHERE id = :id"), rows)
