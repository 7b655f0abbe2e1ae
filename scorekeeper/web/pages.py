"""The application as both editions have it: every page that one phone can use."""

from flask import Flask, Response
from jinja2 import StrictUndefined

from scorekeeper.web import access, display, errors, guests, rendering
from scorekeeper.web.edition import Edition, edition
from scorekeeper.web.routes import (
    amending,
    calculator,
    game_menu,
    history,
    home,
    house_rules,
    nights,
    notices,
    people,
    play,
    rematch,
    rounds,
    rules,
    scorebook,
    transfer,
)
from scorekeeper.web.settings import ROOT, Settings

GROUPS = (
    *(home, play, rematch, game_menu, amending, calculator, rules, house_rules),
    *(history, people, transfer, scorebook, display, nights, rounds, notices),
)
MOST_BYTES = 1_000_000
HEADERS = {"Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors "
)


def pages_app(settings: Settings, which: Edition) -> Flask:
    """It still needs its database, and an address for its assets."""
    app = Flask("scorekeeper", template_folder=ROOT / "templates", static_folder=None)
    app.config.update(
        SETTINGS=settings,
        EDITION=which,
        MAX_CONTENT_LENGTH=MOST_BYTES,
        MAX_FORM_MEMORY_SIZE=MOST_BYTES,
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_CHECK_DEFAULT=False,  # `access` checks it, after the key
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    for part in (guests, access, errors, rendering):
        part.install(app)
    for group in GROUPS:
        app.register_blueprint(group.routes)
    app.after_request(_with_headers)
    return app


def _with_headers(response: Response) -> Response:
    if response.content_type != "text/plain":  # the poll's reply: digits, many times a second
        response.headers.extend(HEADERS)
        response.headers["Content-Security-Policy"] = POLICY + edition().framed_by
    response.headers.setdefault("Cache-Control", "no-store")  # Back must show today's scores
    return response
