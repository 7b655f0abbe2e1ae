"""Stored rules name their kind of game, in place of the flags that implied it."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    connection = op.get_bind()
    for name in ("game", "night", "saved_rules"):
        table = sa.table(name, sa.column("rules"))
        for old in connection.scalars(sa.select(table.c.rules).distinct()).all():
            with suppress(
                ValueError, KeyError, TypeError, AttributeError
            ):  # damaged: left as it is
                rules = json.loads(old)
                kind = "bidding" if rules["bid_steps"] else "colliers"
                rules["kind"] = "firehouse" if rules.pop("one_round") else kind
                new = json.dumps(rules, separators=(",", ":"), ensure_ascii=False)
                connection.execute(table.update().where(table.c.rules == old).values(rules=new))
