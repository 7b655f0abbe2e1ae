"""The application's database."""

from flask import Flask, current_app

from ..book import scorebooks
from ..book.database import Database


def install(app: Flask, opened: Database) -> None:
    app.extensions["database"] = opened
    app.secret_key = scorebooks.set_up(opened)


def database(app: Flask = current_app) -> Database:
    found: Database = app.extensions["database"]
    return found
