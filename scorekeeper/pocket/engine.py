"""The stand-in for the server. `static/pocket/engine.js` hands it each request, and saves."""

import random
import shutil
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SessionInterface
from jinja2 import ModuleLoader
from werkzeug import Response
from werkzeug.test import EnvironBuilder

from scorekeeper.book.backups import Backups
from scorekeeper.book.database import open_database
from scorekeeper.book.errors import StorageError, StorageFault
from scorekeeper.book.scorebooks import get_first_scorebook, get_key
from scorekeeper.book.sqlite_files import DATABASE_NAME
from scorekeeper.pocket import licenses
from scorekeeper.web import errors, storage
from scorekeeper.web.base_app import build_base_app
from scorekeeper.web.settings import POCKET, Settings

NOT_SAVED = "This phone’s storage is full or failing. Free up some space. Earlier scores are safe."
REOPEN = "The scorebook is damaged. Close it and open it again to go back to its last good copy."
IMPORTED_ON_FIRST_USE = ("encodings.idna", "sqlalchemy.dialects.sqlite")  # by every start


class EngineReply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class SinglePhoneSession(SessionInterface):
    """A fixed session: the phone has always joined, and forms outlast a restart."""

    def __init__(self, key: str) -> None:
        self._key = key

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        return SecureCookieSession({"key": self._key, "csrf_token": self._key})

    def save_session(self, *_: object) -> None:
        pass


class Engine:
    def __init__(self, app: Flask, root: str) -> None:
        self._app, self._root, self._database = app, root, storage.get_database(app)
        self._folder: Path = app.config["SETTINGS"].folder

    def handle_request(self, sent: tuple[str, str, Mapping[str, str], bytes]) -> EngineReply:
        method, path, headers, body = sent
        pairs = headers.items()
        request = EnvironBuilder(path, self._root, method=method, headers=pairs, data=bytes(body))
        return _convert_response(Response.from_app(self._app, self._build_environ(request)))

    def checkpoint_if_written(self) -> bool:
        """Move any new writes into the database's main file, and return whether there were any."""
        if self._database.last_write is None:
            return False
        self._database.last_write = None
        self._database.checkpoint()
        return True

    def take_backup_copy(self) -> bytes | None:
        """Remove and return the checked copy made now and then, and before an upgrade."""
        copy = None
        for path in Backups(self._folder).list_dated_copies():
            copy = path.read_bytes()
            path.unlink()
        return copy

    def roll_back(self, saved: bytes) -> EngineReply:
        """Go back to `saved` after a failed save: no page may show what a restart would lose."""
        self._database.engine.dispose()
        _write_database_file(self._folder, saved)
        with self._app.request_context(self._build_environ(EnvironBuilder(base_url=self._root))):
            return _convert_response(errors.render_error(503, NOT_SAVED, title="Not saved"))

    def _build_environ(self, request: EnvironBuilder) -> WSGIEnvironment:
        """Return a request's environment, with the root left quoted as the links need it."""
        return {**request.get_environ(), "SCRIPT_NAME": urlsplit(self._root).path}


def prepare_app(folder: str, assets: str, program: str) -> Flask:
    """Return an app with no database. It holds no user's data, so it can go in a snapshot."""
    app = build_base_app(Settings(Path(folder)), POCKET)
    app.register_blueprint(licenses.routes)
    app.register_error_handler(StorageError, _handle_storage_error)
    app.config.update(ASSETS=assets, LICENSES=Path(program, licenses.LICENSES_FILE))
    app.jinja_env.loader = ModuleLoader(Path(program, "pages"))
    for module in IMPORTED_ON_FIRST_USE:
        import_module(module)
    return app


def start_engine(app: Flask, saved: bytes, root: str) -> Engine | None:
    """Return an engine, or None if `saved` is damaged. `root` is the home page's address."""
    random.seed()  # or every start from a snapshot would draw the same numbers
    folder: Path = app.config["SETTINGS"].folder
    _write_database_file(folder, saved)
    try:
        database = open_database(folder)
    except StorageError as error:
        if error.cause is StorageFault.DAMAGED:
            return None
        raise
    storage.install_database(app, database)
    app.session_interface = SinglePhoneSession(get_key(get_first_scorebook(database)))
    database.checkpoint()
    return Engine(app, root)


def _handle_storage_error(error: StorageError) -> Response:
    """Render a storage error for a phone, which has no command to run or folder to fix."""
    message = REOPEN if error.cause is StorageFault.DAMAGED else NOT_SAVED
    return errors.render_error(503, message, title="Not saved")


def _write_database_file(folder: Path, saved: bytes) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / DATABASE_NAME).write_bytes(saved)


def _convert_response(response: Response) -> EngineReply:
    return EngineReply(response.status_code, list(response.headers), response.get_data())
