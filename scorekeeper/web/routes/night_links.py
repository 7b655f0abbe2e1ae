"""A night on other screens: its two links, and what each of them opens."""

from flask import Blueprint, Response, request, session, url_for

from scorekeeper.book import nights
from scorekeeper.book.models import StoredNight
from scorekeeper.pinochle.errors import NotFoundError
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import displays
from scorekeeper.screens.night.summary import build_night_heading
from scorekeeper.web.access import allow_without_key, check_csrf, find_joined_scorebook
from scorekeeper.web.rendering import Reply, build_shareable_url, redirect_to, render_page
from scorekeeper.web.storage import get_book, get_database, load_night

routes = Blueprint("night_links", __name__)
PLAYER_TEMPLATES = {"player": "status", "places": "standings", "tables": "tables", "phone": "menu"}


@routes.route("/nights/<night_id>/links", methods=["GET", "POST"])
def manage_links(night_id: str) -> Reply:
    stored = load_night(night_id)
    if link := request.form.get("link", type=nights.NightLink):
        nights.switch_link(get_book(), night_id, link, on="on" in request.form)
        return redirect_to(".manage_links", night_id=night_id, _anchor=link)
    if link := request.args.get("turn-off", type=nights.NightLink):
        question = TemplateData(link=link, is_for_players=link is nights.NightLink.PLAYERS)
        return render_page("night/turn_off_link.html", question)
    players, board = stored.players_link, stored.board_link
    page = TemplateData(
        heading=build_night_heading(stored),
        players=players and build_shareable_url(url_for(".show_player_page", token=players)),
        board=board and build_shareable_url(url_for(".show_board", token=board)),
    )
    return render_page("night/links.html", page)


@routes.get("/night/<token>", defaults={"part": "player"})
@routes.get("/night/<token>/<any(places, tables, phone):part>")
@allow_without_key
def show_player_page(token: str, part: str) -> Reply:
    stored, is_organizer = _open_players_link(token)
    my_id = session["night"].get("player")
    me = next((name for name, player_id in stored.player_ids.items() if player_id == my_id), None)
    if me is None:
        return redirect_to(".pick_player_name", token=token)
    if part == "tables":
        page: object = displays.build_board(stored)
    else:
        page = displays.build_player_page(stored, me, everyone=part == "places")
    template = f"night/player/{PLAYER_TEMPLATES[part]}.html"
    return render_page(template, page, token=token, is_organizer=is_organizer)


@routes.route("/night/<token>/who", methods=["GET", "POST"])
@allow_without_key
def pick_player_name(token: str) -> Reply:
    stored, _ = _open_players_link(token)
    check_csrf()
    if player_id := stored.player_ids.get(request.form.get("me", "")):
        session["night"] = {**session["night"], "player": player_id}
        return redirect_to(".show_player_page", token=token)
    message = "That name was just changed. Tap your name again." if "me" in request.form else ""
    page = displays.build_name_picker_page(stored)
    return render_page("night/player/pick_name.html", page, message, token=token)


@routes.get("/board/<token>")
@allow_without_key
def show_board(token: str) -> Reply:
    linked = nights.get_by_link(get_database(), nights.NightLink.BOARD, token)
    return render_page("night/board.html", displays.build_board(nights.load_linked_night(linked)))


@routes.get("/night/<token>/version", defaults={"link": nights.NightLink.PLAYERS})
@routes.get("/board/<token>/version", defaults={"link": nights.NightLink.BOARD})
@allow_without_key
def get_link_version(token: str, link: nights.NightLink) -> Response:
    version = nights.get_by_link(get_database(), link, token).version
    return Response(str(version), content_type="text/plain")


def _open_players_link(token: str) -> tuple[StoredNight, bool]:
    """Remember the link on this phone. Return its night, and whether the phone has the key too."""
    is_remembered = session.get("night", {}).get("token") == token
    try:
        linked = nights.get_by_link(get_database(), nights.NightLink.PLAYERS, token)
    except NotFoundError:
        if is_remembered:
            del session["night"]
        raise
    if not is_remembered:
        session.permanent = True
        session["night"] = {"token": token, "id": linked.night_id}
    return nights.load_linked_night(linked), find_joined_scorebook() == linked.book
