"""More screens on one scorebook: invitations, the watch-only scoreboard and the home screen."""

import segno
from flask import Blueprint, Response, current_app, jsonify, request, url_for
from markupsafe import Markup

from scorekeeper.book import games, queries, scorebooks
from scorekeeper.book.models import GameFilter
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.game.watch import build_watch_page, format_watch_version
from scorekeeper.web import manifest, rendering
from scorekeeper.web.access import allow_without_key
from scorekeeper.web.rendering import Reply, build_shareable_url, redirect_to, render_page
from scorekeeper.web.settings import get_settings
from scorekeeper.web.storage import get_book, get_database, load_game

routes = Blueprint("sharing", __name__)


@routes.app_template_filter("qr_code")
def render_qr_code(link: str, title: str) -> Markup:
    svg = segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None)
    return Markup('<div class="qr" role="img" aria-label="%s">%s</div>') % (title, Markup(svg))


@routes.get("/invite")
def show_invitation() -> Reply:
    key, name = scorebooks.get_key(get_book()), current_app.config.get("LOCAL_NAME")
    home, path = url_for("home.show_home"), url_for("join.join_by_link", key=key)
    stored = load_game(request.args["game"]) if "game" in request.args else None
    tokens = games.get_watch_tokens(get_book(), stored) if stored else {}
    # A proxy's visitors have no use for this computer's own addresses, nor any business with them.
    hosts = [] if get_settings().is_hosted else current_app.config.get("OTHER_HOSTS", [])
    everywhere = [build_shareable_url(home, host) for host in hosts]
    watch_links = []
    for kind, token in tokens.items():
        address = build_shareable_url(url_for(".show_scoreboard", token=token))
        watch_links.append(TemplateData(address=address, follows=kind is games.WatchMode.EVENING))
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
        watch_links=watch_links,
    )
    return render_page("invite.html", page)


@routes.post("/games/<game_id>/watch")
def set_watch_link(game_id: str) -> Reply:
    kind = request.form.get("watch", games.WatchMode.OFF, games.WatchMode)
    games.set_watch_mode(get_book(), game_id, kind)
    return redirect_to(".show_invitation", game=game_id, _anchor="watch")


@routes.get("/watch/<token>")
@allow_without_key
def show_scoreboard(token: str) -> Reply:
    book, stored = queries.get_watched_game(get_database(), token)
    evening = queries.iter_summaries(book, GameFilter(evening=stored.evening))
    page = build_watch_page(stored, None if token == stored.watch else evening)
    return render_page("watch.html", page)


@routes.get("/watch/<token>/version")
@allow_without_key
def get_watch_version(token: str) -> Response:
    _, stored = queries.get_watched_game(get_database(), token)
    version = format_watch_version(stored.record, follows=token != stored.watch)
    return Response(version, content_type="text/plain")


@routes.get("/manifest.webmanifest")
def get_manifest() -> Response:
    """Return a manifest that starts at the join link: an iPhone's icon has cookies of its own."""
    home, icon = url_for("home.show_home"), rendering.build_asset_url("icon.png")
    start = url_for("join.join_by_link", key=scorebooks.get_key(get_book()))
    response = jsonify(id=home, **manifest.build_manifest(home, start=start, icon=icon))
    response.mimetype = "application/manifest+json"
    return response
