"""Pages, redirects and downloads as responses, and the addresses of their links."""

import re
import secrets
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import urlencode, urlsplit

from flask import Flask, Response, current_app, redirect, render_template, request, url_for
from flask.helpers import stream_with_context
from flask.typing import ResponseReturnValue
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from scorekeeper.pinochle import dates
from scorekeeper.screens import text
from scorekeeper.screens.controls import CalculatorLink, Link
from scorekeeper.web.settings import get_edition

Reply = ResponseReturnValue
CHUNK_BYTES = 1 << 16


class WhitespaceCollapser(Extension):
    """Collapses the white space in a template's own text, so a phone has less to parse."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = token.type == "data"
            yield token._replace(value=re.sub(r"[ \n]+", " ", token.value)) if is_text else token


def install_template_helpers(app: Flask) -> None:
    app.jinja_env.add_extension(WhitespaceCollapser)
    app.jinja_env.filters.update(
        signed=text.format_signed,
        counted=text.pluralize,
        type_size=text.choose_type_size,
        longest_word=text.measure_longest_word,
        long_date=lambda iso: render_date(iso, "long", dates.format_long_date(iso)),
        short_date=lambda iso: render_date(iso, "short", dates.format_short_date(iso)),
        bold_numbers=render_bold_numbers,
    )
    app.jinja_env.globals.update(href=build_link_url, game_url=build_game_url, edition=get_edition)
    app.jinja_env.globals.update(asset=build_asset_url, nonce=lambda: secrets.token_hex(8))
    app.jinja_env.globals.update(stylesheets=render_stylesheet_links)
    app.context_processor(lambda: {"is_swap": is_partial_request()})


def render_page(template: str, page: object, message: str = "", **forms: object) -> tuple[str, int]:
    """Render a page, with status 422 if there is a message, which refuses what its form sent."""
    return render_template(template, page=page, message=message, **forms), 422 if message else 200


def is_partial_request() -> bool:
    """Return whether a script will put the reply in place, and so needs no page around it."""
    return "X-Swap" in request.headers


def is_narrow_screen() -> bool:
    """Return whether a script has said that its screen has no room for the sheet beside a step."""
    return request.headers.get("X-Swap") == "narrow"


def build_asset_url(name: str) -> str:
    return f"{request.script_root}{current_app.config['ASSETS']}/{name}"


def build_game_url(game_id: str) -> str:
    return url_for("play.show_game", game_id=game_id)


def redirect_to(endpoint: str, **values: Any) -> Reply:
    return redirect(url_for(endpoint, **values), 303)


def redirect_to_game(game_id: str) -> Reply:
    return redirect(build_game_url(game_id), 303)


def redirect_to_night(night_id: str, **query: Any) -> Reply:
    return redirect_to("rounds.run_night", night_id=night_id, **query)


def build_link_url(link: Link) -> str:
    parts: dict[str, Any]
    if isinstance(link, CalculatorLink):
        parts = {"game": link.game_id, "mode": link.mode, "hand": link.hand, "ask": link.ask}
        return url_for("calculator.show_calculator", **parts, draft=link.draft or None)
    parts = {"hand": link.hand, "ask": link.ask, "change": link.change, "by": link.by}
    parts["draft"] = link.draft or None
    query = urlencode({key: value for key, value in parts.items() if value is not None})
    return build_game_url(link.game_id) + (f"?{query}" if query else "")


def render_stylesheet_links(*names: str) -> Markup:
    link = Markup('<link rel="stylesheet" href="%s">')
    return Markup("").join(link % build_asset_url(f"{name}.css") for name in names)


def render_date(iso: str, style: str, words: str) -> Markup:
    """Return a <time> element, which `dates.js` rewords as the phone would."""
    return Markup('<time datetime="%s" data-date="%s">%s</time>') % (iso, style, words)


def render_bold_numbers(sentence: str) -> Markup:
    parts, bold = re.split(r"\b(\d+)\b", sentence), Markup("<b>%s</b>")
    return Markup("").join(bold % part if n % 2 else part for n, part in enumerate(parts))


def stream_response(pieces: Iterable[str], mimetype: str) -> Response:
    def iter_chunks() -> Iterator[bytes]:
        buffer = bytearray()
        for piece in pieces:
            buffer += piece.encode()
            if len(buffer) >= CHUNK_BYTES:
                yield bytes(buffer)
                buffer.clear()
        yield bytes(buffer)

    return Response(stream_with_context(iter_chunks()), mimetype=mimetype)


def stream_download(pieces: Iterable[str], name: str) -> Response:
    response = stream_response(pieces, "text/csv" if name.endswith("csv") else "application/json")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def build_shareable_url(path: str, host: str | None = None) -> str:
    """Return a link that works from another device, even if this page is open on the server."""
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
