"""The application's database."""

from flask import Flask, current_app

from scorekeeper.book import restore, scorebooks
from scorekeeper.book.database import Database


def install_database(app: Flask, opened: Database) -> None:
    app.extensions["database"] = opened
    app.secret_key = scorebooks.initialize_database(opened)


def get_database(app: Flask = current_app) -> Database:
    found: Database = app.extensions["database"]
    return found


def offer_earlier_scorebooks(app: Flask = current_app) -> list[restore.EarlierScorebook]:
    """Return the scorebooks that a page may bring back. A server on the internet offers none."""
    is_hosted = app.config["SETTINGS"].is_hosted
    return [] if is_hosted else restore.offer_earlier_scorebooks(get_database(app))
