"""Stored rules, hands and summaries gain keys. No table changes, but older programs must stop."""

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    pass
