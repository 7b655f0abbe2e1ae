"""Draws a screen with its template or streams it, and gives its links their addresses."""

import re
import secrets
from collections.abc import Iterable, Iterator
from typing import Any, assert_never
from urllib.parse import urlencode, urlsplit

import werkzeug
from flask import (
    Flask,
    Response,
    current_app,
    redirect,
    render_template,
    request,
    stream_with_context,
    url_for,
)
from markupsafe import Markup

from scorekeeper.screens import text
from scorekeeper.screens.controls import CalculatorLink, GameLink, Link
from scorekeeper.web.settings import get_edition


def install_template_helpers(app: Flask) -> None:
    app.jinja_env.filters.update(
        signed=text.format_signed,
        counted=text.pluralize,
        longest_word=text.measure_longest_word,
        long_date=render_long_date,
        short_date=render_short_date,
        bold_numbers=render_bold_numbers,
    )
    app.jinja_env.globals.update(
        href=build_link_url, game_url=build_game_url, asset=build_asset_url
    )
    app.jinja_env.globals.update(edition=get_edition, nonce=lambda: secrets.token_hex(8))
    app.context_processor(lambda: {"swapping": is_partial_request()})


def render_page(template: str, page: object, message: str = "", **forms: object) -> tuple[str, int]:
    """A message is a refusal of what the page's form sent."""
    return render_template(template, page=page, message=message, **forms), 422 if message else 200


def is_partial_request() -> bool:
    """Whether a script will put the reply in place, and so needs nothing of the page around it."""
    return "X-Swap" in request.headers


def build_asset_url(name: str) -> str:
    return f"{request.script_root}{current_app.config['ASSETS']}/{name}"


def build_game_url(game_id: str) -> str:
    return url_for("play.show_game", game_id=game_id)


def redirect_to_game(game_id: str) -> werkzeug.Response:
    return redirect(build_game_url(game_id), 303)


def redirect_to_night(night_id: str, **query: Any) -> werkzeug.Response:
    return redirect(url_for("rounds.run_night", night_id=night_id, **query), 303)


def build_link_url(link: Link) -> str:
    match link:
        case GameLink():
            parts = {"hand": link.hand, "ask": link.ask, "change": link.change, "by": link.by}
            parts["draft"] = link.draft or None
            query = urlencode({key: value for key, value in parts.items() if value is not None})
            return (
                f"{build_game_url(link.game_id)}?{query}" if query else build_game_url(link.game_id)
            )
        case CalculatorLink():
            return url_for(
                "calculator.show_calculator",
                game=link.game_id,
                mode=link.mode,
                hand=link.hand,
                seat=link.seat,
                draft=link.draft or None,
            )
    assert_never(link)


def render_long_date(iso: str) -> Markup:
    """`dates.js` words it again, as the phone would."""
    return Markup('<time datetime="%s" data-date="long">%s</time>') % (
        iso,
        text.format_long_date(iso),
    )


def render_short_date(iso: str) -> Markup:
    return Markup('<time datetime="%s" data-date="short">%s</time>') % (
        iso,
        text.format_short_date(iso),
    )


def render_bold_numbers(sentence: str) -> Markup:
    parts = re.split(r"\b(\d+)\b", sentence)
    return Markup("").join(
        Markup("<b>%s</b>") % part if n % 2 else part for n, part in enumerate(parts)
    )


CHUNK = 1 << 16


def stream_response(pieces: Iterable[str], mimetype: str) -> Response:
    def chunks() -> Iterator[bytes]:
        held = bytearray()
        for piece in pieces:
            held += piece.encode()
            if len(held) >= CHUNK:
                yield bytes(held)
                held.clear()
        yield bytes(held)

    return Response(stream_with_context(chunks()), mimetype=mimetype)


def stream_download(pieces: Iterable[str], name: str) -> Response:
    response = stream_response(pieces, "text/csv" if name.endswith("csv") else "application/json")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def build_shareable_url(path: str, host: str | None = None) -> str:
    """A link that works from another device, even when this page is open on the computer itself."""
    here = urlsplit(request.host_url)
    port = here.port
    if not here.hostname:  # reached by a name that is not valid in a link, such as moms_pc
        port = int(request.environ["SERVER_PORT"])
    if host is None and here.hostname in (None, "localhost", "127.0.0.1", "::1", "0.0.0.0"):
        host = current_app.config.get("HOME_HOST")
    if not host:
        return f"{here.scheme}://{here.netloc}{path}" if here.hostname else path
    host = f"[{host}]" if ":" in host else host
    return f"{here.scheme}://{host}{f':{port}' if port else ''}{path}"
