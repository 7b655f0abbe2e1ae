"""Renaming and merging players, across all their games."""

from ..pinochle.refusal import Refused, shown
from ..pinochle.seating import name_key
from ..pinochle.validation import values as read
from . import tables
from .database import Scorebook
from .edit import Edit
from .kept import Kept, dump_players
from .players import Roster, seated


def rename_player(book: Scorebook, old: str, new: str, *, merge: bool) -> None:
    """Renames a player in every game. Taking another player's name merges the two."""
    new = read.name(new, "name")
    with book.writing() as connection:
        roster = Roster(connection, book)
        if name_key(old) not in roster.known:
            raise Refused(f"Nobody called {shown(old)} is in this scorebook.", "player")
        (old,) = roster.spelled([old])
        if name_key(new) == name_key(old):
            roster.forget(old)  # only the spelling changes
        elif name_key(new) in roster.known and not merge:
            raise NameTaken(roster.spelled([new])[0])
        (new,) = roster.spelled([new])
        theirs = tables.game.select().where(tables.game.c.book_id == book.id, seated(old))
        for row in connection.execute(theirs).mappings().all():
            kept = Kept.of(row)
            if new != old and new in kept.game.players:
                message = (
                    f"{old} and {new} both played on {kept.game.date}, so they are two people."
                )
                raise Refused(message, "name")
            names = [new if name == old else name for name in kept.game.players]
            roster.seat(names, kept.game.date)
            Edit(connection, book, kept).set_columns(
                "rename", undoable=False, players=dump_players(names)
            )
        if name_key(new) != name_key(old):
            roster.forget(old)


class NameTaken(Exception):
    """The new name is another player's: going on would merge the two."""
