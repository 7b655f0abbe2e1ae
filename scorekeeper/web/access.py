"""Nothing is read or written without a scorebook's key, unless its route says otherwise."""

import time
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from flask import Flask, Request, current_app, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect
from itsdangerous import BadSignature
from werkzeug.exceptions import TooManyRequests, Unauthorized

from ..book import scorebooks
from .limiter import Limiter, visitor

GUESSES_A_MINUTE = 10
SCOREBOOKS_AN_HOUR = 5
View = TypeVar("View", bound=Callable[..., Any])
_open: set[Callable[..., Any]] = set()


class Door:
    def __init__(self) -> None:
        self.guesses = Limiter(GUESSES_A_MINUTE, 60)
        self.starts = Limiter(SCOREBOOKS_AN_HOUR, 3600)
        # Whoever has shown a key is not guessing it, and is not shut out by a neighbour who is.
        self.shown: deque[tuple[str, str]] = deque(maxlen=200)


class Cookie(SecureCookieSessionInterface):
    def __init__(self) -> None:
        # A phone sends the same cookie all evening, so its signature is checked once an hour.
        self._verified = lru_cache(maxsize=2048)(self._verify)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        return self.session_class(self._verified(app, cookie, time.time() // 3600))

    def _verify(self, app: Flask, cookie: str, _hour: float) -> dict[str, Any]:
        serializer = self.get_signing_serializer(app)
        try:
            lifetime = int(app.permanent_session_lifetime.total_seconds())
            return dict(serializer.loads(cookie, max_age=lifetime)) if serializer else {}
        except BadSignature:
            return {}

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure  # a home network has only plain http


def install(app: Flask) -> None:
    app.session_interface = Cookie()
    CSRFProtect(app)
    app.extensions["door"] = Door()
    app.before_request(_guard)


def open_to_all(view: View) -> View:
    """Marks a route that needs no key, or that checks for itself."""
    _open.add(view)
    return view


def book() -> int:
    """The scorebook that this request's key opens."""
    return int(g.book)


def try_key(typed: str) -> int | None:
    door: Door = current_app.extensions["door"]
    who, key = visitor(), scorebooks.tidy_key(typed)
    known = (who, key) in door.shown
    if not known and not door.guesses.allows(who, key):
        raise TooManyRequests("Too many wrong keys. Wait a minute, then try again.", retry_after=60)
    found = scorebooks.opened_by(key)
    if found and not known:
        door.guesses.forgive(who, key)
        door.shown.append((who, key))
    return found


def new_scorebook() -> str:
    if not current_app.extensions["door"].starts.allows(visitor(), object()):
        message = "Several scorebooks have just been started from here. Try again in an hour."
        raise TooManyRequests(message, retry_after=3600)
    return scorebooks.create()


def join(key: str) -> None:
    session.permanent = True
    session["key"] = scorebooks.tidy_key(key)


def joined() -> int | None:
    return scorebooks.opened_by(session["key"]) if "key" in session else None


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


def _guard() -> None:
    if request.endpoint and current_app.view_functions[request.endpoint] not in _open:
        require_key()
