"""Starting a night, and changing who is in it or what it is called."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.book import games, queries
from scorekeeper.book import stored as stored_games
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import StoredNight
from scorekeeper.book.nights import queries as nights
from scorekeeper.book.nights import stored
from scorekeeper.pinochle.night.night import Night
from scorekeeper.pinochle.refusal import Conflict, Refused


def create(book: Scorebook, new: Night) -> tuple[StoredNight, bool]:
    """The night with this id, and whether it is new."""
    with book.writing() as connection:
        if new.id and (found := nights.find(connection, book, new.id)):
            return found, False
        if new.rounds:
            raise Refused("A new night has no rounds. Draw them, or import a backup.", "rounds")
        new = replace(new, id=new.id or games.new_id())
        stored.insert(connection, book, new)
        return nights.load(connection, book, new.id), True


def change(book: Scorebook, night_id: str, decide: Callable[[Night], Night]) -> StoredNight:
    """For anything but its rounds."""
    with book.writing() as connection:
        old = nights.load(connection, book, night_id)
        if (new := decide(old.night)) != old.night:
            stored.save(connection, book, old, new)
        return nights.load(connection, book, night_id)


def delete(book: Scorebook, night_id: str) -> None:
    """Only one with no score in it."""
    with book.revoking() as connection:
        old = nights.load(connection, book, night_id)
        kept = queries.with_ids(connection, book, list(old.scores))
        if any(each.game.has_begun for each in kept):
            raise Conflict("This night has scores in it, so it was kept. Delete its games first.")
        stored_games.remove(connection, [each.pk for each in kept])
        stored.remove(connection, book, old)
