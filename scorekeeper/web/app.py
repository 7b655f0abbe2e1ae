"""Puts the application together."""

from flask import Flask, Response
from jinja2 import StrictUndefined

from . import access, assets, display, errors, rendering, storage
from .routes import (
    amending,
    api,
    calculator,
    game_menu,
    history,
    home,
    house_rules,
    joining,
    people,
    play,
    rematch,
    rules,
    scorebook,
    together,
    transfer,
)
from .settings import ROOT, Settings

GROUPS = (
    *(home, play, rematch, game_menu, amending, calculator, rules, house_rules),
    *(history, people, transfer, joining, scorebook, display, together, api),
)
MOST_BYTES = 1_000_000
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def build_app(settings: Settings) -> Flask:
    app = Flask("scorekeeper", template_folder=ROOT / "templates", static_folder=None)
    app.config.update(
        SETTINGS=settings,
        MAX_CONTENT_LENGTH=MOST_BYTES,
        MAX_FORM_MEMORY_SIZE=MOST_BYTES,
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_CHECK_DEFAULT=False,  # `access` checks it, after the key
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    storage.install(app, settings)
    for part in (access, assets, errors, rendering):
        part.install(app)
    for group in GROUPS:
        app.register_blueprint(group.routes)
    app.after_request(_with_headers)
    return app


def _with_headers(response: Response) -> Response:
    if response.content_type != "text/plain":  # the poll's reply: digits, many times a second
        response.headers.extend(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")  # Back must show today's scores
    return response
