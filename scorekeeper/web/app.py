"""The served edition: the pages, and what it takes for other devices to reach them."""

import hashlib
import mimetypes
from functools import partial

import sqlalchemy as sa
from flask import Flask, Response, abort
from flask_sqlalchemy import SQLAlchemy

from scorekeeper.book.database import open_database
from scorekeeper.book.quota import Quota
from scorekeeper.book.scorebooks import get_first_scorebook
from scorekeeper.web import compression, logs, storage
from scorekeeper.web.access import allow_without_key
from scorekeeper.web.base_app import build_base_app
from scorekeeper.web.rate_limits import RateLimiter
from scorekeeper.web.routes import api, join, night_links, scorebook, sharing
from scorekeeper.web.settings import ROOT, SERVED, Settings

_CACHE_FOREVER = {"Cache-Control": "max-age=315360000, public, immutable"}
_TYPES = mimetypes.MimeTypes()  # without the system's own list, which on Windows may be wrong
_TYPES.add_type("text/javascript", ".js")


def build_app(settings: Settings) -> Flask:
    def make_engine(url: sa.URL, **options: object) -> sa.Engine:
        app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
        with app.app_context():
            return SQLAlchemy(app).engine

    app = build_base_app(settings, SERVED)
    folder = settings.folder
    database = open_database(folder, settings.database_url, make_engine, settings.user_folder)
    storage.install_database(app, database)
    database.guard_file()
    if settings.public:
        from scorekeeper.book.transfer.uploads import measure_uploads  # slow to import

        quota = Quota(get_first_scorebook(database), partial(measure_uploads, folder))
        database.check_quota = quota.check
    logs.install_log_filter(app)
    _install_assets(app)
    compression.install_compression(app)
    app.extensions["limiter"] = RateLimiter()
    pages = join.routes, scorebook.key_routes, sharing.routes, night_links.routes
    for blueprint in (*pages, api.routes, api.night_routes):
        app.register_blueprint(blueprint)
    return app


def _install_assets(app: Flask) -> None:
    """Serve styles, scripts and icons, cached forever at an address that changes when they do."""
    files = {path.name: path.read_bytes() for path in sorted((ROOT / "static").glob("*.*"))}
    app.config["ASSETS"] = f"/static/{hashlib.sha256(b''.join(files.values())).hexdigest()[:10]}"

    @app.get(f"{app.config['ASSETS']}/<name>")
    @allow_without_key
    def send_asset(name: str) -> Response:
        data = files[name] if name in files else abort(404)
        return Response(data, mimetype=_TYPES.guess_type(name)[0], headers=_CACHE_FOREVER)
