"""Access control. Every route needs a scorebook's key, unless it is marked otherwise."""

import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, TypeVar, cast

from flask import Flask, Request, current_app, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect, generate_csrf
from itsdangerous import BadSignature, URLSafeTimedSerializer
from werkzeug.exceptions import Unauthorized

from scorekeeper.book import scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.pinochle.errors import ConflictError
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web.storage import get_book, get_database, is_guest

if TYPE_CHECKING:
    from scorekeeper.web.rate_limits import RateLimiter

FAR_FUTURE = datetime(2100, 1, 1, tzinfo=UTC)  # browsers may cut it to 400 days
TICKET_SECONDS = 60
STALE_KEY_PAGE = "That page was out of date, so the key was not replaced. Try again."
View = TypeVar("View", bound=Callable[..., object])
_keyless_views: set[Callable[..., object]] = set()


class LastingCookieSession(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure  # a home network has only plain http

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Load the session whatever its age, which this computer's clock may tell wrongly."""
        signer, cookie = self.get_signing_serializer(app), self.get_cookie_name(app)
        with suppress(BadSignature):
            if signer and cookie in request.cookies:
                return self.session_class(signer.loads(request.cookies[cookie]))
        return self.session_class()

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime | None:
        """Return a far-off date, or a clock that is years slow would hand out expired cookies."""
        return FAR_FUTURE if session.permanent else None


class MaskedCSRFProtect(CSRFProtect):  # type: ignore[misc]
    """Form tokens that differ in every reply, so that compression cannot give one away."""

    def _get_csrf_token(self) -> str | None:
        token: str | None = super()._get_csrf_token()
        salt, _, masked = (token or "").partition("~")
        with suppress(ValueError):
            token = _apply_mask(salt, bytes.fromhex(masked)).decode() or token
        return token


def _mask_token() -> str:
    if "form_token" not in g:
        salt = secrets.token_hex(8)
        g.form_token = f"{salt}~{_apply_mask(salt, generate_csrf().encode()).hex()}"
    return str(g.form_token)


def _apply_mask(salt: str, data: bytes) -> bytes:
    mask = hashlib.shake_128(salt.encode()).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))


def install_access_control(app: Flask) -> None:
    app.session_interface = LastingCookieSession()
    MaskedCSRFProtect(app)
    app.jinja_env.globals["form_token"] = _mask_token
    app.before_request(_require_key_unless_open)


def allow_without_key(view: View) -> View:
    """Mark a route that needs no key, or that checks for itself."""
    _keyless_views.add(view)
    return view


def find_book_by_key(typed: str) -> Scorebook | None:
    key = scorebooks.normalize_key(typed)
    get_limiter().check_key_attempt(key)
    found = scorebooks.find_by_key(get_database(), key)
    get_limiter().record_key_attempt(key, right=found is not None)
    return found


def make_ticket(app: Flask, book: Scorebook) -> str:
    """Return a short-lived stand-in for the key, for a link that other accounts could see."""
    return _make_ticket_signer(app, book).dumps("")


def redeem_ticket(ticket: str) -> Scorebook | None:
    """Return the scorebook that a ticket opens, the first time that it is used."""
    book = scorebooks.get_first_scorebook(get_database())
    try:
        _make_ticket_signer(current_app, book).loads(ticket, max_age=TICKET_SECONDS)
    except BadSignature:
        return None
    used: set[str] = current_app.extensions.setdefault("used_tickets", set())
    is_new = ticket.rpartition(".")[0] not in used
    used.add(ticket.rpartition(".")[0])
    return book if is_new else None


def _make_ticket_signer(app: Flask, book: Scorebook) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(app.config["SECRET_KEY"], salt=scorebooks.get_key(book))


def join_scorebook(book: Scorebook) -> None:
    session.permanent = True
    session["key"] = scorebooks.get_key(book)
    session.pop("offered", None)


def find_joined_scorebook() -> Scorebook | None:
    found = scorebooks.find_by_key(get_database(), session["key"]) if "key" in session else None
    if found or "offered" not in session:
        return found
    if found := scorebooks.find_by_key(get_database(), session["offered"]):
        join_scorebook(found)
    return found


def accept_offered_key(key: str) -> None:
    if key != scorebooks.get_key(get_book()):  # else this is the second half of a double tap
        if key != session.get("offered"):
            raise ConflictError(STALE_KEY_PAGE)
        scorebooks.replace_key(get_book(), key)
    join_scorebook(get_book())


def require_key() -> None:
    if is_guest():
        return
    is_bearer = request.authorization is not None and request.authorization.type == "bearer"
    header = request.headers.get("Authorization", "")
    g.book = find_book_by_key(header[len("Bearer ") :]) if is_bearer else find_joined_scorebook()
    if g.book is None:
        raise Unauthorized("This needs the scorebook’s key, sent as “Authorization: Bearer KEY”.")
    if not is_bearer:
        check_csrf()


def check_csrf() -> None:
    current_app.extensions["csrf"].protect()


def get_limiter() -> "RateLimiter":
    return cast("RateLimiter", current_app.extensions["limiter"])


def _require_key_unless_open() -> None:
    if request.endpoint and current_app.view_functions[request.endpoint] not in _keyless_views:
        require_key()


def describe_scorebook(book: Scorebook) -> TemplateData:
    return TemplateData(name=scorebooks.get_name(book), key=scorebooks.get_key(book))
