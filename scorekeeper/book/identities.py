"""What a player is known by in other scorebooks: public ids, and former names.

Each extra id or name is a row that is merged into the player's own.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import Identity
from scorekeeper.book.players import IS_SEATED, Roster, StoredPlayer
from scorekeeper.book.tables import player
from scorekeeper.pinochle.seating import normalize_name


def load_identities(book: Scorebook) -> list[Identity]:
    """Return everyone who has a seat in any game or night, by name."""
    query = sa.select(player, IS_SEATED.label("seated")).where(player.c.book_id == book.id)
    with book.begin_read() as connection:
        rows = connection.execute(query).all()
    aliases = defaultdict(list)
    for row in rows:
        aliases[row.merged_into or row.id].append(row)
    found = []
    for row in (row for row in rows if row.seated and row.merged_into is None):
        ids = {alias.public_id for alias in aliases[row.id] if alias.public_id}
        names = {alias.name for alias in aliases[row.id] if normalize_name(alias.name) != row.key}
        found.append(Identity(row.name, sorted(ids), sorted(names)))
    return sorted(found)


def add_alias(
    connection: sa.Connection,
    book: Scorebook,
    known: StoredPlayer,
    name: str,
    public_id: str | None = None,
) -> int:
    """Record another name or id for a player, and return the new row's id."""
    row = {"book_id": book.id, "name": name, "last_played": "", "merged_into": known.id}
    added = player.insert().values(**row, public_id=public_id).returning(player.c.id)
    return int(connection.execute(added).scalar_one())


def save_identities(
    connection: sa.Connection,
    book: Scorebook,
    new: Mapping[str, Identity],
    new_ids: Mapping[str, Sequence[str]],
) -> list[int]:
    """Give new players a file's identities, and others its further ids. Return the rows added."""
    roster, rows = Roster(connection, book), []
    for name, identity in new.items():
        if (found := roster.find(name)) and found.seated:
            for public_id in identity.ids[:1]:
                update = player.update().where(player.c.id == found.id)
                connection.execute(update.values(public_id=public_id))
            rows += [add_alias(connection, book, found, name, other) for other in identity.ids[1:]]
            rows += [add_alias(connection, book, found, old) for old in identity.former_names]
    for name, ids in new_ids.items():
        if found := roster.find(name):
            rows += [add_alias(connection, book, found, name, public_id) for public_id in ids]
    return rows


def remove_aliases(connection: sa.Connection, rows: Sequence[int]) -> None:
    for row in rows:
        connection.execute(player.delete().where(player.c.id == row))
