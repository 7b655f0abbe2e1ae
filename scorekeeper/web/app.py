"""The served edition: the pages, and what it takes for other devices to reach them."""

from functools import partial

import sqlalchemy as sa
from flask import Flask
from flask_sqlalchemy import SQLAlchemy

from scorekeeper.book import scorebooks
from scorekeeper.book.database import open_database
from scorekeeper.book.quota import Quota
from scorekeeper.web import assets, compression, logs, storage
from scorekeeper.web.edition import SERVED
from scorekeeper.web.limiter import Limiter
from scorekeeper.web.pages import pages_app
from scorekeeper.web.routes import api, earlier, joining, keys, night_api, room, together
from scorekeeper.web.settings import Settings


def build_app(settings: Settings) -> Flask:
    def make_engine(url: sa.URL, **options: object) -> sa.Engine:
        app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
        with app.app_context():
            return SQLAlchemy(app).engine

    app = pages_app(settings, SERVED)
    database = open_database(
        settings.folder, settings.database_url, make_engine, settings.user_folder
    )
    storage.install(app, database)
    database.guard_file()
    if settings.public:
        from scorekeeper.book.transfer.uploads import measure_uploads  # slow to import

        quota = Quota(scorebooks.first(database), partial(measure_uploads, settings.folder))
        database.check_quota = quota.check
    logs.install(app)
    assets.install(app)
    compression.install(app)
    app.extensions["limiter"] = Limiter()
    for group in (joining, earlier, keys, together, room, api, night_api):
        app.register_blueprint(group.routes)
    return app
