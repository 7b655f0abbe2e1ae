"""Starting games, deleting them, and their watch links."""

import hashlib
import secrets
from dataclasses import replace

import sqlalchemy as sa

from ..pinochle.game import Game, rematch
from ..pinochle.refusal import Conflict
from . import queries, stored
from .database import Scorebook
from .players import Roster
from .stored import NewGame, StoredGame


def new_id(made_from: object = None) -> str:
    """Random, or always the same for the same thing. No spreadsheet takes it for a number."""
    seed = secrets.token_bytes() if made_from is None else ascii(made_from).encode()
    return "g" + hashlib.sha256(seed).hexdigest()[:17]


def create(book: Scorebook, game: Game) -> tuple[StoredGame, bool]:
    """The game with this id, and whether it is new."""
    with book.writing() as connection:
        if game.id and (found := queries.find(connection, book, game.id)):
            if found.deleted:
                raise Conflict("A game with that id was deleted. Bring it back from the history.")
            return found, False
        return _insert(connection, book, game), True


def start_rematch(book: Scorebook, game_id: str, date: str, *, swap: bool) -> StoredGame:
    """Starts the next game, or returns it if another tap already has."""
    with book.writing() as connection:
        last = queries.load(connection, book, game_id)
        following = queries.find(connection, book, last.rematch or "")
        if following and not following.deleted:
            return following
        if not last.sheet.finished:
            raise Conflict("This game is not over yet.")
        game = rematch(last.game, last.sheet.now.dealer, swap=swap)
        following = _insert(connection, book, replace(game, date=date))
        stored.mark(connection, last, rematch=following.game.id)
        return following


def set_deleted(book: Scorebook, game_id: str, *, deleted: bool) -> None:
    with book.writing() as connection:
        found = queries.load(connection, book, game_id, even_deleted=True)
        stored.mark(connection, found, deleted=deleted)


def set_watched(book: Scorebook, game_id: str, *, watched: bool) -> None:
    with book.writing() as connection:
        found = queries.load(connection, book, game_id)
        token = (found.watch or secrets.token_hex(9)) if watched else None
        stored.mark(connection, found, watch=token)


def _insert(connection: sa.Connection, book: Scorebook, game: Game) -> StoredGame:
    with Roster(connection, book) as roster:
        game, ids = roster.admit(replace(game, id=game.id or new_id()))
    stored.insert(connection, book.id, [NewGame(game, ids)])
    return queries.load(connection, book, game.id)
