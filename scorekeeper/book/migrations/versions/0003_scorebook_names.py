"""Scorebooks get names."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    name = sa.Column("name", sa.Text, nullable=False, server_default="Our scorebook")
    op.add_column("scorebook", name)
