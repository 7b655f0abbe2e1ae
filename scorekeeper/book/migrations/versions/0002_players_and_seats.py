"""Players get ids and seats get rows; games can be stopped; the journal says what was done."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from unicodedata import normalize

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

BATCH = 500
OUT_OF_UNDOS_REACH = ("rename", "rematch", "watch link", "delete", "bring back")
APOSTROPHES = str.maketrans(dict.fromkeys("‘’ʼ`´", "'"))
dump = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def upgrade() -> None:
    players = Players()
    seat = op.create_table(
        "seat",
        sa.Column("game_pk", sa.Integer, sa.ForeignKey("game.pk"), primary_key=True),
        sa.Column("from_hand", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("player.id"), nullable=False),
    )
    op.create_index("seat_by_player", "seat", ["player_id", "game_pk"])
    for games in batches("SELECT pk, book_id, players FROM game WHERE {}"):
        rows = [
            {"game_pk": pk, "from_hand": 0, "seat": number, "player_id": players.id_of(book, name)}
            for pk, book, joined in games
            for number, name in enumerate(told_apart(names(joined)))
        ]
        op.bulk_insert(seat, rows)
    convert_journal(players)
    for table in ("game", "saved_rules"):
        convert_rules(table)
    with op.batch_alter_table("game") as game:
        game.drop_column("players")
        game.alter_column("tally", new_column_name="summary")
        game.add_column(sa.Column("stopped", sa.Boolean, nullable=False, server_default=sa.false()))
        game.add_column(sa.Column("awarded", sa.Integer))


def run(statement: str, values: Any = None) -> Any:
    return op.get_bind().execute(sa.text(statement), values)


def batches(query: str) -> Iterator[list[Any]]:
    """The query's rows for a few games at a time."""
    pks = list(run("SELECT pk FROM game ORDER BY pk").scalars())
    for start in range(0, len(pks), BATCH):
        last = pks[start : start + BATCH][-1]
        if rows := list(run(query.format(f"pk BETWEEN {pks[start]} AND {last}"))):
            yield rows


def names(joined: str) -> list[str]:
    return joined.split("\n")[1:-1]


def key(name: str) -> str:
    return normalize("NFKC", " ".join(name.translate(APOSTROPHES).split())).casefold()


def told_apart(seated: list[str]) -> list[str]:
    """O'Brien and O’Brien become one player, except where they sat in one game."""
    keys = [key(name) for name in seated]
    return [f"{name} {n + 1}" if keys[n] in keys[:n] else name for n, name in enumerate(seated)]


class Players:
    """Makes the new player table, and finds the id behind a name as it was at any time."""

    def __init__(self) -> None:
        known = list(run("SELECT book_id, name, last_played FROM player ORDER BY last_played DESC"))
        op.drop_table("player")
        self.table = op.create_table(
            "player",
            sa.Column("id", sa.Integer, primary_key=True),
            sa.Column("book_id", sa.Integer, sa.ForeignKey("scorebook.id"), nullable=False),
            sa.Column("key", sa.Text),
            sa.Column("name", sa.Text, nullable=False),
            sa.Column("last_played", sa.Text, nullable=False),
            sa.Column("merged_into", sa.Integer, sa.ForeignKey("player.id")),
            sa.UniqueConstraint("book_id", "key"),
        )
        self.ids: dict[tuple[int, str], int] = {}
        for book, name, last_played in known:
            self.id_of(book, name, last_played)
        self.renames: dict[int, list[tuple[float, str, str]]] = defaultdict(list)
        for book, at, change in run(
            "SELECT book_id, at, change FROM journal JOIN game ON pk = game_pk "
            "WHERE label = 'rename' ORDER BY at"
        ):
            old, new = (names(json.loads(change)[state]["players"]) for state in ("old", "new"))
            self.renames[book] += [(at, a, b) for a, b in zip(old, new, strict=True) if a != b]

    def id_of(self, book: int, name: str, last_played: str = "") -> int:
        if (book, key(name)) not in self.ids:
            values = {"book_id": book, "key": key(name), "name": name, "last_played": last_played}
            added = op.get_bind().execute(self.table.insert().returning(self.table.c.id), values)
            self.ids[book, key(name)] = added.scalar_one()
        return self.ids[book, key(name)]

    def id_then(self, book: int, name: str, then: float) -> int:
        for at, old, new in self.renames[book]:
            if at >= then and key(old) == key(name):
                name = new
        return self.id_of(book, name)


def convert_journal(players: Players) -> None:
    for label in OUT_OF_UNDOS_REACH:
        run("DELETE FROM journal WHERE label = :label", {"label": label})
    for entries in batches(
        "SELECT book_id, pk, journal.version, at, label, change "
        "FROM journal JOIN game ON pk = game_pk WHERE {}"
    ):
        run(
            "UPDATE journal SET label = :act, change = :change "
            "WHERE game_pk = :pk AND version = :version",
            [
                {
                    "pk": pk,
                    "version": version,
                    "act": dump(["worded", label]),
                    "change": dump(converted(json.loads(change), players, book, at)),
                }
                for book, pk, version, at, label, change in entries
            ],
        )
    with op.batch_alter_table("journal") as journal:
        journal.alter_column("label", new_column_name="act")


def converted(change: dict[str, Any], players: Players, book: int, at: float) -> dict[str, Any]:
    if "hand" in change:
        return {"hands": [[change["hand"], change["at"], change["old"], change["new"]]]}
    for state in change.values():
        if "players" in state:
            seated = enumerate(names(state.pop("players")))
            state["seats"] = [[0, seat, players.id_then(book, name, at)] for seat, name in seated]
    return {"hands": [], **change}


def convert_rules(table: str) -> None:
    for old in list(run(f"SELECT DISTINCT rules FROM {table}").scalars()):
        with suppress(ValueError):  # one damaged game must not keep the rest shut
            rules = json.loads(old)
            rules["seatings"] = [[n, 2 if n == 4 else n, cards] for n, cards in rules.pop("deals")]
            values = {"old": old, "new": dump(rules)}
            run(f"UPDATE {table} SET rules = :new WHERE rules = :old", values)
