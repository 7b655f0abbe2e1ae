"""More screens on one scorebook: invitations, the watch-only scoreboard and the home screen."""

import segno
from flask import (
    Blueprint,
    Response,
    current_app,
    jsonify,
    redirect,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.book import games, queries, scorebooks
from scorekeeper.book.models import Filter
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.game.watch import version_watched, watch_page
from scorekeeper.web import home_screen
from scorekeeper.web.access import book, open_to_all
from scorekeeper.web.addresses import for_others
from scorekeeper.web.rendering import asset_url, show
from scorekeeper.web.storage import database

routes = Blueprint("together", __name__)


@routes.app_template_filter()
def qr_code(link: str, title: str) -> Markup:
    drawn = segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None)
    return Markup('<div class="qr" role="img" aria-label="%s">%s</div>') % (title, Markup(drawn))


@routes.get("/invite")
def invite() -> ResponseReturnValue:
    key, name = scorebooks.key_of(book()), current_app.config.get("LOCAL_NAME")
    path = url_for("joining.link", key=key)
    stored = queries.get(book(), request.args["game"]) if "game" in request.args else None
    tokens = games.watch_links(book(), stored) if stored else {}
    home, others = url_for("home.home"), current_app.config.get("OTHER_HOSTS", [])
    # A proxy's visitors have no use for this computer's own addresses, nor any business with them.
    hosted = current_app.config["SETTINGS"].is_hosted
    everywhere = [] if hosted else [for_others(home, host) for host in others]
    page = TemplateData(
        key=key,
        name=scorebooks.name_of(book()),
        is_new=request.args.get("new") == "yes",
        key_is_new=request.args.get("new") == "key",
        is_restored=request.args.get("new") == "restored",
        address=for_others(home),
        link=for_others(path),
        other_addresses=[address for address in everywhere if address != for_others(home)],
        lasting_link=name and for_others(path, name),
        game_id=stored.game.id if stored else None,
        watch_links=[
            TemplateData(
                address=for_others(url_for(".watch", token=token)),
                follows=kind is games.Watching.EVENING,
            )
            for kind, token in tokens.items()
        ],
    )
    return show("invite.html", page)


@routes.post("/games/<game_id>/watch")
def set_watch(game_id: str) -> ResponseReturnValue:
    kind = request.form.get("watch", games.Watching.OFF, games.Watching)
    games.set_watched(book(), game_id, kind)
    return redirect(url_for(".invite", game=game_id, _anchor="watch"), 303)


@routes.get("/watch/<token>")
@open_to_all
def watch(token: str) -> ResponseReturnValue:
    its_book, stored = queries.watched(database(), token)
    evening = queries.summaries(its_book, Filter(evening=stored.evening))
    return show("watch.html", watch_page(stored, None if token == stored.watch else evening))


@routes.get("/watch/<token>/version")
@open_to_all
def watch_version(token: str) -> Response:
    _, stored = queries.watched(database(), token)
    version = version_watched(stored.record, follows=token != stored.watch)
    return Response(version, content_type="text/plain")


@routes.get("/manifest.webmanifest")
def manifest() -> Response:
    """It starts at the join link because an iPhone gives a home-screen app cookies of its own."""
    home, start = url_for("home.home"), url_for("joining.link", key=scorebooks.key_of(book()))
    response = jsonify(
        id=home, **home_screen.manifest(home, start=start, icon=asset_url("icon.png"))
    )
    response.mimetype = "application/manifest+json"
    return response
