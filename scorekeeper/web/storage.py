"""The application's database."""

from flask import Flask, current_app

from scorekeeper.book import restoring, scorebooks
from scorekeeper.book.database import Database


def install(app: Flask, opened: Database) -> None:
    app.extensions["database"] = opened
    app.secret_key = scorebooks.set_up(opened)


def database(app: Flask = current_app) -> Database:
    found: Database = app.extensions["database"]
    return found


def offer_earlier_scorebooks(app: Flask = current_app) -> list[restoring.EarlierScorebook]:
    """Return the scorebooks that a page may bring back. A server on the internet offers none."""
    is_hosted = app.config["SETTINGS"].is_hosted
    return [] if is_hosted else restoring.offer_earlier_scorebooks(database(app))
