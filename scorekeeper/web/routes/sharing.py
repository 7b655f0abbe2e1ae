"""More screens on one scorebook: invitations, the watch-only scoreboard and the home screen."""

import segno
from flask import Blueprint, Response, current_app, jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.book import games, queries, scorebooks
from scorekeeper.book.models import GameFilter
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.game.watch import build_watch_page, format_watch_version
from scorekeeper.web import manifest
from scorekeeper.web.access import allow_without_key, get_book
from scorekeeper.web.rendering import build_asset_url, build_shareable_url, render_page
from scorekeeper.web.storage import get_database

routes = Blueprint("sharing", __name__)


@routes.app_template_filter("qr_code")
def render_qr_code(link: str, title: str) -> Markup:
    drawn = segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None)
    return Markup('<div class="qr" role="img" aria-label="%s">%s</div>') % (title, Markup(drawn))


@routes.get("/invite")
def show_invitation() -> ResponseReturnValue:
    key, name = scorebooks.get_key(get_book()), current_app.config.get("LOCAL_NAME")
    path = url_for("join.join_by_link", key=key)
    stored = queries.get_game(get_book(), request.args["game"]) if "game" in request.args else None
    tokens = games.get_watch_tokens(get_book(), stored) if stored else {}
    home, others = url_for("home.show_home"), current_app.config.get("OTHER_HOSTS", [])
    # A proxy's visitors have no use for this computer's own addresses, nor any business with them.
    hosted = current_app.config["SETTINGS"].is_hosted
    everywhere = [] if hosted else [build_shareable_url(home, host) for host in others]
    page = TemplateData(
        key=key,
        name=scorebooks.get_name(get_book()),
        is_new=request.args.get("new") == "yes",
        key_is_new=request.args.get("new") == "key",
        is_restored=request.args.get("new") == "restored",
        address=build_shareable_url(home),
        link=build_shareable_url(path),
        other_addresses=[address for address in everywhere if address != build_shareable_url(home)],
        lasting_link=name and build_shareable_url(path, name),
        game_id=stored.game.id if stored else None,
        watch_links=[
            TemplateData(
                address=build_shareable_url(url_for(".show_scoreboard", token=token)),
                follows=kind is games.WatchMode.EVENING,
            )
            for kind, token in tokens.items()
        ],
    )
    return render_page("invite.html", page)


@routes.post("/games/<game_id>/watch")
def set_watch_link(game_id: str) -> ResponseReturnValue:
    kind = request.form.get("watch", games.WatchMode.OFF, games.WatchMode)
    games.set_watch_mode(get_book(), game_id, kind)
    return redirect(url_for(".show_invitation", game=game_id, _anchor="watch"), 303)


@routes.get("/watch/<token>")
@allow_without_key
def show_scoreboard(token: str) -> ResponseReturnValue:
    its_book, stored = queries.get_watched_game(get_database(), token)
    evening = queries.iter_summaries(its_book, GameFilter(evening=stored.evening))
    return render_page(
        "watch.html", build_watch_page(stored, None if token == stored.watch else evening)
    )


@routes.get("/watch/<token>/version")
@allow_without_key
def get_watch_version(token: str) -> Response:
    _, stored = queries.get_watched_game(get_database(), token)
    version = format_watch_version(stored.record, follows=token != stored.watch)
    return Response(version, content_type="text/plain")


@routes.get("/manifest.webmanifest")
def get_manifest() -> Response:
    """It starts at the join link because an iPhone gives a home-screen app cookies of its own."""
    home, start = (
        url_for("home.show_home"),
        url_for("join.join_by_link", key=scorebooks.get_key(get_book())),
    )
    response = jsonify(
        id=home, **manifest.build_manifest(home, start=start, icon=build_asset_url("icon.png"))
    )
    response.mimetype = "application/manifest+json"
    return response
