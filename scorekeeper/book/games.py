"""Starting games, deleting them, and their watch links."""

import hashlib
import secrets
from dataclasses import replace
from enum import StrEnum
from typing import assert_never

import sqlalchemy as sa

from scorekeeper.book import queries, stored
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import StoredGame
from scorekeeper.book.players import Roster
from scorekeeper.book.stored import NewGame
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.refusal import Conflict


class Watching(StrEnum):
    """What a watch link shows."""

    GAME = "on"
    EVENING = "evening"
    OFF = "off"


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
        return insert(connection, book, game), True


def set_deleted(book: Scorebook, game_id: str, *, deleted: bool) -> None:
    with book.writing() as connection:
        found = queries.load(connection, book, game_id, even_deleted=True)
        mark_deleted(connection, book, found, deleted=deleted)


def mark_deleted(
    connection: sa.Connection, book: Scorebook, found: StoredGame, *, deleted: bool
) -> None:
    """The evening's watch link steps back from a deleted rematch, and on to one that returns."""
    before = queries.preceding(connection, book, found)
    if before is None:
        stored.mark(connection, found, deleted=deleted)
        return
    leaves, joins = (found, before) if deleted else (before, found)
    stored.mark(connection, leaves, evening_watch=None)
    stored.mark(connection, joins, evening_watch=leaves.evening_watch or joins.evening_watch)
    stored.mark(connection, found, deleted=deleted)


def watch_links(book: Scorebook, found: StoredGame) -> dict[Watching, str]:
    """The tokens of those that are on."""
    with book.reading() as connection:
        run = queries.onward(connection, book, found)
    evening = next((each.evening_watch for each in run if each.evening_watch), None)
    tokens = {Watching.EVENING: evening, Watching.GAME: found.watch}
    return {kind: token for kind, token in tokens.items() if token}


def set_watched(book: Scorebook, game_id: str, kind: Watching) -> None:
    with book.revoking() as connection:
        found, token = queries.load(connection, book, game_id), secrets.token_hex(9)
        run = queries.onward(connection, book, found)
        match kind:
            case Watching.GAME:
                stored.mark(connection, found, watch=found.watch or token)
            case Watching.EVENING:
                stored.mark(connection, run[-1], evening_watch=run[-1].evening_watch or token)
            case Watching.OFF:
                stored.mark(connection, found, watch=None)
                for each in run:
                    stored.mark(connection, each, evening_watch=None)
            case _:
                assert_never(kind)


def insert(connection: sa.Connection, book: Scorebook, game: Game) -> StoredGame:
    with Roster(connection, book) as roster:
        game, ids = roster.admit(replace(game, id=game.id or new_id()))
    stored.insert(connection, book.id, [NewGame(game, ids)])
    return queries.load(connection, book, game.id)
