"""A night on other screens: its two links, and what each of them opens."""

from flask import Blueprint, Response, request, url_for

from scorekeeper.book import nights
from scorekeeper.pinochle.errors import NotFoundError
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import displays
from scorekeeper.screens.night.summary import build_night_heading
from scorekeeper.web.access import allow_without_key, check_csrf, find_joined_scorebook
from scorekeeper.web.held_links import forget_link, hold_link, list_held_links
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
        players_path=players and url_for(".show_player_page", token=players),
        has_ended=stored.has_ended,
        board=board and build_shareable_url(url_for(".show_board", token=board)),
    )
    return render_page("night/links.html", page)


@routes.get("/night/<token>", defaults={"part": "player"})
@routes.get("/night/<token>/<any(places, tables, phone):part>")
@allow_without_key
def show_player_page(token: str, part: str) -> Reply:
    linked = _open_players_link(token)
    stored, my_id = nights.load_linked_night(linked), hold_link(linked).player_id
    me = next((name for name, player_id in stored.player_ids.items() if player_id == my_id), None)
    if me is None:
        return redirect_to(".pick_player_name", token=token)
    if part == "tables":
        page = displays.build_overview(stored)
    else:
        page = displays.build_player_page(stored, me, everyone=part == "places")
    return _render_player_page(PLAYER_TEMPLATES[part], linked, page)


@routes.route("/night/<token>/who", methods=["GET", "POST"])
@allow_without_key
def pick_player_name(token: str) -> Reply:
    linked = _open_players_link(token)
    stored = nights.load_linked_night(linked)
    check_csrf()
    player_id = stored.player_ids.get(request.form.get("me", ""))
    hold_link(linked, player_id)
    if player_id:
        return redirect_to(".show_player_page", token=token)
    message = "That name was just changed. Tap your name again." if "me" in request.form else ""
    page = displays.build_name_picker_page(stored)
    return _render_player_page("pick_name", linked, page, message)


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


def _open_players_link(token: str) -> nights.NightLinkTarget:
    try:
        return nights.get_by_link(get_database(), nights.NightLink.PLAYERS, token)
    except NotFoundError:
        forget_link(token)
        raise


def _render_player_page(
    name: str, linked: nights.NightLinkTarget, page: TemplateData, message: str = ""
) -> Reply:
    is_organizer = find_joined_scorebook() == linked.book
    newer_url = _find_running_night_url() if linked.has_ended else None
    links = {"token": linked.token, "is_organizer": is_organizer, "newer_url": newer_url}
    return render_page(f"night/player/{name}.html", page, message, **links)


def _find_running_night_url() -> str | None:
    """Return the page of a night that this phone has a link to, and that has not ended."""
    for held in list_held_links():
        linked = nights.find_by_link(get_database(), nights.NightLink.PLAYERS, held.token)
        if linked and not linked.has_ended:
            return url_for(".show_player_page", token=held.token)
    return None
