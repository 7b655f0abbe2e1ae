"""Draws a screen with its template, and gives its links their addresses."""

import re
import secrets
from typing import Any, assert_never
from urllib.parse import urlencode

from flask import Flask, current_app, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from scorekeeper.screens import words
from scorekeeper.screens.controls import CalculatorLink, GameLink, Link
from scorekeeper.web.edition import edition


def install(app: Flask) -> None:
    for filter_ in (words.signed, words.counted, words.longest_word, long_date, short_date):
        app.add_template_filter(filter_)
    app.add_template_filter(bold_numbers)
    app.jinja_env.globals.update(href=href, game_url=game_url, nonce=lambda: secrets.token_hex(8))
    app.jinja_env.globals.update(asset=asset_url, edition=edition)
    app.context_processor(lambda: {"swapping": swapping()})


def show(template: str, page: object, message: str = "", **forms: object) -> tuple[str, int]:
    """A message is a refusal of what the page's form sent."""
    return render_template(template, page=page, message=message, **forms), 422 if message else 200


def swapping() -> bool:
    """Whether a script will put the reply in place, and so needs nothing of the page around it."""
    return "X-Swap" in request.headers


def asset_url(name: str) -> str:
    return f"{request.script_root}{current_app.config['ASSETS']}/{name}"


def game_url(game_id: str) -> str:
    return url_for("play.game", game_id=game_id)


def to_game(game_id: str) -> Response:
    return redirect(game_url(game_id), 303)


def to_night(night_id: str, **query: Any) -> Response:
    return redirect(url_for("rounds.night", night_id=night_id, **query), 303)


def href(link: Link) -> str:
    match link:
        case GameLink():
            parts = {"hand": link.hand, "ask": link.ask, "change": link.change, "by": link.by}
            parts["draft"] = link.draft or None
            query = urlencode({key: value for key, value in parts.items() if value is not None})
            return f"{game_url(link.game_id)}?{query}" if query else game_url(link.game_id)
        case CalculatorLink():
            return url_for(
                "calculator.calculator",
                game=link.game_id,
                mode=link.mode,
                hand=link.hand,
                seat=link.seat,
                draft=link.draft or None,
            )
    assert_never(link)


def long_date(iso: str) -> Markup:
    """`dates.js` words it again, as the phone would."""
    return Markup('<time datetime="%s" data-date="long">%s</time>') % (iso, words.long_date(iso))


def short_date(iso: str) -> Markup:
    return Markup('<time datetime="%s" data-date="short">%s</time>') % (iso, words.short_date(iso))


def bold_numbers(sentence: str) -> Markup:
    parts = re.split(r"\b(\d+)\b", sentence)
    return Markup("").join(
        Markup("<b>%s</b>") % part if n % 2 else part for n, part in enumerate(parts)
    )
