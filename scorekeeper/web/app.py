"""The served edition: the pages, and what it takes for other devices to reach them."""

from functools import partial

import sqlalchemy as sa
from flask import Flask
from flask_sqlalchemy import SQLAlchemy

from scorekeeper.book.database import open_database
from scorekeeper.book.quota import Quota
from scorekeeper.book.scorebooks import get_first_scorebook
from scorekeeper.web import assets, compression, logs, storage
from scorekeeper.web.base_app import build_base_app
from scorekeeper.web.rate_limits import RateLimiter
from scorekeeper.web.routes import api, join, keys, night_api, night_links, sharing
from scorekeeper.web.settings import SERVED, Settings


def build_app(settings: Settings) -> Flask:
    def make_engine(url: sa.URL, **options: object) -> sa.Engine:
        app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
        with app.app_context():
            return SQLAlchemy(app).engine

    app = build_base_app(settings, SERVED)
    database = open_database(
        settings.folder, settings.database_url, make_engine, settings.user_folder
    )
    storage.install_database(app, database)
    database.guard_file()
    if settings.public:
        from scorekeeper.book.transfer.uploads import measure_uploads  # slow to import

        quota = Quota(get_first_scorebook(database), partial(measure_uploads, settings.folder))
        database.check_quota = quota.check
    logs.install_log_filter(app)
    assets.install_assets(app)
    compression.install_compression(app)
    app.extensions["limiter"] = RateLimiter()
    for group in (join, keys, sharing, night_links, api, night_api):
        app.register_blueprint(group.routes)
    return app
