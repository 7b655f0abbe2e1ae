"""The application's database, and the scorebook that a request has opened."""

from typing import cast

from flask import Flask, current_app, g

from scorekeeper.book import edit, nights, players, queries, restore, scorebooks
from scorekeeper.book.database import Database, Scorebook
from scorekeeper.book.edit import Decider
from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.web.settings import get_settings


def install_database(app: Flask, database: Database) -> None:
    app.extensions["database"] = database
    app.secret_key = scorebooks.initialize_database(database)


def get_database(app: Flask = current_app) -> Database:
    return cast(Database, app.extensions["database"])


def get_book() -> Scorebook:
    """Return the scorebook that this request's key opens."""
    return cast(Scorebook, g.book)


def is_guest() -> bool:
    """Return whether a night's link, and not a key, has opened the scorebook."""
    return "guest" in g


def load_game(game_id: str) -> StoredGame:
    return queries.get_game(get_book(), game_id)


def change_game(game_id: str, decide: Decider, tap: str = "", *, live: bool = True) -> StoredGame:
    return edit.change_game(get_book(), game_id, decide, tap or None, live=live, guest=is_guest())


def load_night(night_id: str) -> StoredNight:
    return nights.get_night(get_book(), night_id)


def load_player_names() -> list[str]:
    return players.list_player_names(get_book())


def offer_earlier_scorebooks() -> list[restore.EarlierScorebook]:
    """Return the scorebooks that a page may bring back. A server on the internet offers none."""
    return [] if get_settings().is_hosted else restore.offer_earlier_scorebooks(get_database())
