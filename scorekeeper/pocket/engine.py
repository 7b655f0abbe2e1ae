"""What stands in for the server. `static/pocket/engine.js` hands it each request, and saves."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SessionInterface
from jinja2 import ModuleLoader
from werkzeug import Response
from werkzeug.test import EnvironBuilder

from scorekeeper.book import scorebooks
from scorekeeper.book.backups import Backups
from scorekeeper.book.database import open_database
from scorekeeper.book.sqlite_files import DATABASE
from scorekeeper.book.trouble import Cause, StorageTrouble
from scorekeeper.web import errors, storage
from scorekeeper.web.edition import POCKET
from scorekeeper.web.pages import pages_app
from scorekeeper.web.settings import Settings

NOT_SAVED = "This phone’s storage is full or failing. Free some space; what was saved is safe."
REOPEN = "The scorebook is damaged. Close it and open it again, and it goes back to its last copy."


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class OnePhone(SessionInterface):
    """The phone has always joined, and a page from before a restart can still be sent."""

    def __init__(self, key: str) -> None:
        self._key = key

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        return SecureCookieSession({"key": self._key, "csrf_token": self._key})

    def save_session(self, *_: object) -> None:
        pass


class Engine:
    def __init__(self, app: Flask, root: str) -> None:
        self._app, self._root, self._database = app, root, storage.database(app)
        self._folder: Path = app.config["SETTINGS"].folder

    def answer(self, sent: tuple[str, str, Mapping[str, str], bytes]) -> Reply:
        method, path, headers, body = sent
        request = EnvironBuilder(
            path, self._root, method=method, headers=headers.items(), data=bytes(body)
        )
        return _reply(Response.from_app(self._app, self._environ(request)))

    def has_written(self) -> bool:
        """Since it was last asked. If so, the database's one file now holds everything."""
        if self._database.last_write is None:
            return False
        self._database.last_write = None
        self._database.checkpoint()
        return True

    def take_copy(self) -> bytes | None:
        """The checked copy that the book makes now and then, and before an upgrade."""
        copy = None
        for path in Backups(self._folder).list_dated_copies():
            copy = path.read_bytes()
            path.unlink()
        return copy

    def go_back(self, saved: bytes) -> Reply:
        """After a save has failed: no page may show what a restart would lose."""
        self._database.engine.dispose()
        _lay_out(self._folder, saved)
        with self._app.request_context(self._environ(EnvironBuilder(base_url=self._root))):
            return _reply(errors.problem(503, NOT_SAVED, title="Not saved"))

    def _environ(self, request: EnvironBuilder) -> WSGIEnvironment:
        """The root stays quoted, as the links need it."""
        return {**request.get_environ(), "SCRIPT_NAME": urlsplit(self._root).path}


def start(folder: str, saved: bytes, root: str, assets: str, templates: str) -> Engine | None:
    """None if what was saved is damaged. `root` is the address of the home page."""
    settings = Settings(Path(folder))
    _lay_out(settings.folder, saved)
    try:
        database = open_database(settings.folder)
    except StorageTrouble as trouble:
        if trouble.cause is Cause.DAMAGED:
            return None
        raise
    app = pages_app(settings, POCKET)
    storage.install(app, database)
    app.register_error_handler(StorageTrouble, _trouble)
    app.config["ASSETS"], app.jinja_env.loader = assets, ModuleLoader(templates)
    app.session_interface = OnePhone(scorebooks.key_of(scorebooks.first(database)))
    database.checkpoint()
    return Engine(app, root)


def _trouble(trouble: StorageTrouble) -> Response:
    """A phone has no command to run, and no folder to mend."""
    message = REOPEN if trouble.cause is Cause.DAMAGED else NOT_SAVED
    return errors.problem(503, message, title="Not saved")


def _lay_out(folder: Path, saved: bytes) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / DATABASE).write_bytes(saved)


def _reply(response: Response) -> Reply:
    return Reply(response.status_code, list(response.headers), response.get_data())
