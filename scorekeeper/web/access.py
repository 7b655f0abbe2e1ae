"""Nothing is read or written without a scorebook's key, unless its route says otherwise."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, current_app, g, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect
from werkzeug.exceptions import Unauthorized

from ..book import scorebooks
from ..book.database import Scorebook
from .limiter import Limiter
from .storage import database

View = TypeVar("View", bound=Callable[..., object])
_open: set[Callable[..., object]] = set()


class Cookie(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure  # a home network has only plain http


def install(app: Flask) -> None:
    app.session_interface = Cookie()
    CSRFProtect(app)
    app.extensions["limiter"] = Limiter()
    app.before_request(_guard)


def open_to_all(view: View) -> View:
    """Marks a route that needs no key, or that checks for itself."""
    _open.add(view)
    return view


def book() -> Scorebook:
    """The scorebook that this request's key opens."""
    found: Scorebook = g.book
    return found


def try_key(typed: str) -> Scorebook | None:
    key = scorebooks.tidy_key(typed)
    _limiter().before_trying(key)
    found = scorebooks.opened_by(database(), key)
    _limiter().after_trying(key, right=found is not None)
    return found


def new_scorebook() -> Scorebook:
    _limiter().before_starting_a_scorebook()
    return scorebooks.create(database())


def join(book: Scorebook) -> None:
    session.permanent = True
    session["key"] = scorebooks.key_of(book)


def joined() -> Scorebook | None:
    return scorebooks.opened_by(database(), session["key"]) if "key" in session else None


def require_key() -> None:
    given = request.authorization
    bearer = given is not None and given.type == "bearer"
    g.book = try_key(str(request.headers["Authorization"])[7:]) if bearer else joined()
    if g.book is None:
        raise Unauthorized("This needs the scorebook’s key, sent as “Authorization: Bearer KEY”.")
    if not bearer:
        check_csrf()


def check_csrf() -> None:
    current_app.extensions["csrf"].protect()


def _limiter() -> Limiter:
    found: Limiter = current_app.extensions["limiter"]
    return found


def _guard() -> None:
    if request.endpoint and current_app.view_functions[request.endpoint] not in _open:
        require_key()
