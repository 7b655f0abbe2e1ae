"""The application as both editions have it: every page that one phone can use."""

from flask import Flask, Response
from jinja2 import StrictUndefined

from scorekeeper.web import access, errors, guests, photos, rendering
from scorekeeper.web.routes import (
    calculator,
    display,
    finder,
    game_forms,
    game_menu,
    game_rules,
    history,
    home,
    house_rules,
    imports,
    nights,
    play,
    players,
    rematch,
    rounds,
    rules,
    scorebook,
    seasons,
    transfer,
)
from scorekeeper.web.settings import ROOT, Edition, Settings, get_edition

ROUTE_MODULES = (
    *(home, play, rematch, game_menu, game_forms, game_rules),
    *(calculator, rules, house_rules, finder),
    *(history, players, transfer, imports, scorebook, display, nights, rounds, seasons),
)
MAX_REQUEST_BYTES = 1_000_000
HEADERS = {"Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors "
)


def build_base_app(settings: Settings, edition: Edition) -> Flask:
    """Return an app that still needs its database, and an address for its assets."""
    app = Flask("scorekeeper", template_folder=ROOT / "templates", static_folder=None)
    app.config.update(
        SETTINGS=settings,
        EDITION=edition,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_CHECK_DEFAULT=False,  # `access` checks it, after the key
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.url_value_preprocessor(photos.set_photo_size_limit)
    guests.install_guest_access(app)
    access.install_access_control(app)
    errors.install_error_handlers(app)
    rendering.install_template_helpers(app)
    for module in ROUTE_MODULES:
        app.register_blueprint(module.routes)
    app.after_request(_add_security_headers)
    return app


def _add_security_headers(response: Response) -> Response:
    if response.content_type != "text/plain":  # the poll's reply: digits, many times a second
        response.headers.extend(HEADERS)
        response.headers["Content-Security-Policy"] = POLICY + get_edition().framed_by
    response.headers.setdefault("Cache-Control", "no-store")  # Back must show today's scores
    return response
