"""Creating and deleting games and their rematches, and their watch links."""

import hashlib
import secrets
from dataclasses import replace
from enum import StrEnum
from typing import assert_never

from sqlalchemy import Connection

from scorekeeper.book import players, queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import NewGame, insert_games, update_columns
from scorekeeper.book.models import StoredGame
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.errors import ConflictError, StaleVersionError
from scorekeeper.pinochle.game import Game, create_rematch


class WatchMode(StrEnum):
    """What a watch link shows."""

    GAME = "on"
    EVENING = "evening"
    OFF = "off"


def generate_id(made_from: object = None) -> str:
    """Return an id that no spreadsheet takes for a number: random, or fixed by `made_from`."""
    seed = secrets.token_bytes() if made_from is None else ascii(made_from).encode()
    return "g" + hashlib.sha256(seed).hexdigest()[:17]


def create_game(book: Scorebook, game: Game) -> tuple[StoredGame, bool]:
    """Create a game unless its id exists. Return the stored game, and whether it is new."""
    with book.begin_write() as connection:
        if game.id and (found := queries.find_game(connection, book, game.id)):
            if found.deleted:
                message = (
                    "A game with that id was deleted. Restore it under History, Deleted games."
                )
                raise ConflictError(message)
            return found, False
        return _insert_game(connection, book, game), True


def delete_game(book: Scorebook, game_id: str, version: int | None = None) -> None:
    """Move a game to the deleted games, unless it has changed since `version`."""
    with book.begin_write() as connection:
        found = queries.load_game_or_raise(connection, book, game_id, even_deleted=True)
        if found.deleted:
            return
        if version not in (None, found.record.version):
            raise StaleVersionError("The game has changed, so it was not deleted.")
        mark_deleted(connection, book, found, deleted=True)


def restore_game(book: Scorebook, game_id: str) -> None:
    with book.begin_write() as connection:
        found = queries.load_game_or_raise(connection, book, game_id, even_deleted=True)
        mark_deleted(connection, book, found, deleted=False)


def _list_series(connection: Connection, book: Scorebook, first: StoredGame) -> list[StoredGame]:
    """Return a game and its rematches, skipping any that were deleted."""
    series = [first]
    while later := queries.find_game(connection, book, series[-1].rematch or ""):
        series.append(later)
    return [first, *(later for later in series[1:] if not later.deleted)]


def _find_previous(connection: Connection, book: Scorebook, last: StoredGame) -> StoredGame | None:
    """Return the nearest earlier game of a series that is not deleted, or else its first."""
    before = queries.find_game(connection, book, last.rematch_of or "")
    if before is None or before.rematch != last.game.id:
        return None
    return (_find_previous(connection, book, before) or before) if before.deleted else before


def mark_deleted(connection: Connection, book: Scorebook, game: StoredGame, deleted: bool) -> None:
    """Delete or restore a game, moving the evening's watch link off it or back onto it."""
    if before := _find_previous(connection, book, game):
        leaves, joins = (game, before) if deleted else (before, game)
        update_columns(connection, leaves, evening_watch=None)
        update_columns(connection, joins, evening_watch=leaves.evening_watch or joins.evening_watch)
    update_columns(connection, game, deleted=deleted)


def get_watch_tokens(book: Scorebook, found: StoredGame) -> dict[WatchMode, str]:
    """Return the tokens of the game's watch links that are on."""
    with book.begin_read() as connection:
        series = _list_series(connection, book, found)
    evening = next((stored.evening_watch for stored in series if stored.evening_watch), None)
    tokens = {WatchMode.EVENING: evening, WatchMode.GAME: found.watch}
    return {kind: token for kind, token in tokens.items() if token}


def set_watch_mode(book: Scorebook, game_id: str, kind: WatchMode) -> None:
    with book.begin_revoke() as connection:
        found, token = queries.load_game_or_raise(connection, book, game_id), secrets.token_hex(9)
        *_, last = series = _list_series(connection, book, found)
        match kind:
            case WatchMode.GAME:
                update_columns(connection, found, watch=found.watch or token)
            case WatchMode.EVENING:
                update_columns(connection, last, evening_watch=last.evening_watch or token)
            case WatchMode.OFF:
                update_columns(connection, found, watch=None)
                for stored in series:
                    update_columns(connection, stored, evening_watch=None)
            case _:
                assert_never(kind)


def _insert_game(connection: Connection, book: Scorebook, game: Game) -> StoredGame:
    with players.Roster(connection, book) as roster:
        game, ids = roster.register_players(replace(game, id=game.id or generate_id()))
    insert_games(connection, book.id, [NewGame(GameRecord.from_game(game), ids)])
    return queries.load_game_or_raise(connection, book, game.id)


class RematchExistsError(ConflictError):
    """An error for a rematch that has already started, with other partners than requested."""

    def __init__(self, following: StoredGame) -> None:
        super().__init__("The next game has already been started.")
        self.following = following


def start_rematch(
    book: Scorebook, game_id: str, date: str, *, swap: bool, instead: str = ""
) -> StoredGame:
    """Start the next game, or return it if another tap has. `instead` is one to take back."""
    with book.begin_write() as connection:
        last = queries.load_game_or_raise(connection, book, game_id)
        if last.night:
            raise ConflictError(
                "This game is part of a game night. The next round’s seating decides who plays."
            )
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
        following = _insert_game(connection, book, replace(game, date=date))
        update_columns(connection, last, rematch=following.game.id, evening_watch=None)
        update_columns(connection, following, rematch_of=game_id, evening_watch=last.evening_watch)
        return following


def undo_rematch(book: Scorebook, game_id: str) -> str:
    """Delete a rematch in which nothing is entered, and return the id of the game before it."""
    with book.begin_write() as connection:
        found = queries.load_game_or_raise(connection, book, game_id, even_deleted=True)
        if not found.deleted:
            _delete_unplayed_rematch(connection, book, found)
        return found.rematch_of or game_id


def _delete_unplayed_rematch(connection: Connection, book: Scorebook, found: StoredGame) -> None:
    if not found.is_fresh_rematch:
        raise ConflictError("That game has started, so it was kept. To delete it, use its Menu.")
    mark_deleted(connection, book, found, deleted=True)
