"""Starting the next game, and taking it back."""

from dataclasses import replace

import sqlalchemy as sa

from scorekeeper.book import games, queries, stored
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import StoredGame
from scorekeeper.pinochle.game import rematch
from scorekeeper.pinochle.refusal import Conflict


class SeatedOtherwise(Conflict):
    """The next game has been started already, and not with the partners asked for."""

    def __init__(self, following: StoredGame) -> None:
        super().__init__("The next game has already been started.")
        self.following = following


def start(book: Scorebook, game_id: str, date: str, *, swap: bool, instead: str = "") -> StoredGame:
    """Starts the next game, or returns it if another tap has. `instead` is one to take back."""
    with book.writing() as connection:
        last = queries.load(connection, book, game_id)
        if last.night:
            raise Conflict("This game is part of a night, whose draw decides the next.")
        game = rematch(last.game, last.sheet.now.dealer, swap=swap)
        if following := queries.following(connection, book, last):
            if following.game.players == game.players:
                return following
            if following.game.id != instead or not following.is_fresh_rematch:
                raise SeatedOtherwise(following)
            _take_back(connection, book, following)
            last = queries.load(connection, book, game_id)
        if not last.sheet.finished:
            raise Conflict("This game is not over yet.")
        following = games.insert(connection, book, replace(game, date=date))
        stored.mark(connection, last, rematch=following.game.id, evening_watch=None)
        stored.mark(connection, following, rematch_of=game_id, evening_watch=last.evening_watch)
        return following


def undo(book: Scorebook, game_id: str) -> str:
    """Deletes a rematch in which nothing is entered, and returns the id of the game before it."""
    with book.writing() as connection:
        found = queries.load(connection, book, game_id, even_deleted=True)
        if not found.deleted:
            _take_back(connection, book, found)
        return found.rematch_of or game_id


def _take_back(connection: sa.Connection, book: Scorebook, found: StoredGame) -> None:
    if not found.is_fresh_rematch:
        raise Conflict("That game has begun, so it was kept. Its menu can delete it.")
    games.mark_deleted(connection, book, found, deleted=True)
