"""The application's database."""

import sqlalchemy as sa
from flask import Flask, current_app
from flask_sqlalchemy import SQLAlchemy

from ..book import scorebooks
from ..book.database import Database, open_database
from .settings import Settings


def install(app: Flask, settings: Settings) -> None:
    def make_engine(url: sa.URL, **options: object) -> sa.Engine:
        app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
        with app.app_context():
            return SQLAlchemy(app).engine

    app.extensions["database"] = open_database(settings.folder, settings.database_url, make_engine)
    app.secret_key = scorebooks.set_up(app.extensions["database"])


def database(app: Flask = current_app) -> Database:
    found: Database = app.extensions["database"]
    return found
