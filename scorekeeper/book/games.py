"""Creating and deleting games and their rematches, and their watch links."""

import hashlib
import secrets
from dataclasses import replace
from enum import StrEnum
from typing import assert_never

import sqlalchemy as sa

from scorekeeper.book import queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import NewGame, insert_games, update_columns
from scorekeeper.book.models import StoredGame
from scorekeeper.book.players import Roster
from scorekeeper.pinochle.errors import ConflictError
from scorekeeper.pinochle.game import Game, create_rematch


class WatchMode(StrEnum):
    """What a watch link shows."""

    GAME = "on"
    EVENING = "evening"
    OFF = "off"


def generate_id(made_from: object = None) -> str:
    """Random, or always the same for the same thing. No spreadsheet takes it for a number."""
    seed = secrets.token_bytes() if made_from is None else ascii(made_from).encode()
    return "g" + hashlib.sha256(seed).hexdigest()[:17]


def create_game(book: Scorebook, game: Game) -> tuple[StoredGame, bool]:
    """The game with this id, and whether it is new."""
    with book.begin_write() as connection:
        if game.id and (found := queries.find_game(connection, book, game.id)):
            if found.deleted:
                raise ConflictError(
                    "A game with that id was deleted. Bring it back from the history."
                )
            return found, False
        return insert_game(connection, book, game), True


def set_deleted(book: Scorebook, game_id: str, *, deleted: bool) -> None:
    with book.begin_write() as connection:
        found = queries.load_game_or_raise(connection, book, game_id, even_deleted=True)
        mark_deleted(connection, book, found, deleted=deleted)


def mark_deleted(
    connection: sa.Connection, book: Scorebook, found: StoredGame, *, deleted: bool
) -> None:
    """The evening's watch link steps back from a deleted rematch, and on to one that returns."""
    before = queries.find_previous_game(connection, book, found)
    if before is None:
        update_columns(connection, found, deleted=deleted)
        return
    leaves, joins = (found, before) if deleted else (before, found)
    update_columns(connection, leaves, evening_watch=None)
    update_columns(connection, joins, evening_watch=leaves.evening_watch or joins.evening_watch)
    update_columns(connection, found, deleted=deleted)


def get_watch_tokens(book: Scorebook, found: StoredGame) -> dict[WatchMode, str]:
    """The tokens of those that are on."""
    with book.begin_read() as connection:
        run = queries.list_with_rematches(connection, book, found)
    evening = next((each.evening_watch for each in run if each.evening_watch), None)
    tokens = {WatchMode.EVENING: evening, WatchMode.GAME: found.watch}
    return {kind: token for kind, token in tokens.items() if token}


def set_watch_mode(book: Scorebook, game_id: str, kind: WatchMode) -> None:
    with book.begin_revoke() as connection:
        found, token = queries.load_game_or_raise(connection, book, game_id), secrets.token_hex(9)
        run = queries.list_with_rematches(connection, book, found)
        match kind:
            case WatchMode.GAME:
                update_columns(connection, found, watch=found.watch or token)
            case WatchMode.EVENING:
                update_columns(connection, run[-1], evening_watch=run[-1].evening_watch or token)
            case WatchMode.OFF:
                update_columns(connection, found, watch=None)
                for each in run:
                    update_columns(connection, each, evening_watch=None)
            case _:
                assert_never(kind)


def insert_game(connection: sa.Connection, book: Scorebook, game: Game) -> StoredGame:
    with Roster(connection, book) as roster:
        game, ids = roster.register_players(replace(game, id=game.id or generate_id()))
    insert_games(connection, book.id, [NewGame(game, ids)])
    return queries.load_game_or_raise(connection, book, game.id)


class RematchExistsError(ConflictError):
    """The next game has been started already, and not with the partners asked for."""

    def __init__(self, following: StoredGame) -> None:
        super().__init__("The next game has already been started.")
        self.following = following


def start_rematch(
    book: Scorebook, game_id: str, date: str, *, swap: bool, instead: str = ""
) -> StoredGame:
    """Starts the next game, or returns it if another tap has. `instead` is one to take back."""
    with book.begin_write() as connection:
        last = queries.load_game_or_raise(connection, book, game_id)
        if last.night:
            raise ConflictError("This game is part of a night, whose draw decides the next.")
        game = create_rematch(last.game, last.sheet.now.dealer, swap=swap)
        if following := queries.find_rematch(connection, book, last):
            if following.game.players == game.players:
                return following
            if following.game.id != instead or not following.is_fresh_rematch:
                raise RematchExistsError(following)
            _delete_unplayed_rematch(connection, book, following)
            last = queries.load_game_or_raise(connection, book, game_id)
        if not last.sheet.is_finished:
            raise ConflictError("This game is not over yet.")
        following = insert_game(connection, book, replace(game, date=date))
        update_columns(connection, last, rematch=following.game.id, evening_watch=None)
        update_columns(connection, following, rematch_of=game_id, evening_watch=last.evening_watch)
        return following


def undo_rematch(book: Scorebook, game_id: str) -> str:
    """Deletes a rematch in which nothing is entered, and returns the id of the game before it."""
    with book.begin_write() as connection:
        found = queries.load_game_or_raise(connection, book, game_id, even_deleted=True)
        if not found.deleted:
            _delete_unplayed_rematch(connection, book, found)
        return found.rematch_of or game_id


def _delete_unplayed_rematch(connection: sa.Connection, book: Scorebook, found: StoredGame) -> None:
    if not found.is_fresh_rematch:
        raise ConflictError("That game has begun, so it was kept. Its menu can delete it.")
    mark_deleted(connection, book, found, deleted=True)
