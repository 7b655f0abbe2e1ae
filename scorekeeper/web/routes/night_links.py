"""A night on other screens: its two links, and what each of them opens."""

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import nights
from scorekeeper.book.models import StoredNight
from scorekeeper.pinochle.errors import NotFoundError
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import displays
from scorekeeper.screens.night.summary import build_night_heading
from scorekeeper.web import guests
from scorekeeper.web.access import allow_without_key, check_csrf, find_joined_scorebook, get_book
from scorekeeper.web.rendering import build_shareable_url, render_page
from scorekeeper.web.storage import get_database

routes = Blueprint("night_links", __name__)


@routes.route("/nights/<night_id>/links", methods=["GET", "POST"])
def switch_links(night_id: str) -> ResponseReturnValue:
    stored = nights.get_night(get_book(), night_id)
    if link := request.form.get("link", type=nights.NightLink):
        nights.switch_link(get_book(), night_id, link, on="on" in request.form)
        return redirect(url_for(".switch_links", night_id=night_id, _anchor=link), 303)
    players, board = (
        token and build_shareable_url(url_for(endpoint, token=token))
        for endpoint, token in (
            (".show_player_page", stored.players_link),
            (".show_board", stored.board_link),
        )
    )
    return render_page(
        "night/links.html",
        TemplateData(heading=build_night_heading(stored), players=players, board=board),
    )


@routes.get("/night/<token>", defaults={"part": "player"})
@routes.get("/night/<token>/<any(places, tables, phone):part>")
@allow_without_key
def show_player_page(token: str, part: str) -> ResponseReturnValue:
    stored, runs_it = _open_players_link(token)
    me = next(
        (
            name
            for name, its_id in stored.player_ids.items()
            if its_id == guests.get_remembered_player()
        ),
        None,
    )
    if me is None:
        return redirect(url_for(".pick_player_name", token=token), 303)
    everyone = part == "places"
    page = (
        displays.build_board(stored)
        if part == "tables"
        else displays.build_player_page(stored, me, everyone=everyone)
    )
    return render_page(f"night/player/{part}.html", page, token=token, runs_it=runs_it)


@routes.route("/night/<token>/who", methods=["GET", "POST"])
@allow_without_key
def pick_player_name(token: str) -> ResponseReturnValue:
    stored, _ = _open_players_link(token)
    check_csrf()
    if player_id := stored.player_ids.get(request.form.get("me", "")):
        guests.remember_player(player_id)
        return redirect(url_for(".show_player_page", token=token), 303)
    message = "That name has just been changed. Tap yours again." if "me" in request.form else ""
    return render_page(
        "night/player/who.html", displays.build_name_picker_page(stored), message, token=token
    )


@routes.get("/board/<token>")
@allow_without_key
def show_board(token: str) -> ResponseReturnValue:
    opened = nights.get_by_link(get_database(), nights.NightLink.BOARD, token)
    return render_page("night/board.html", displays.build_board(nights.load_linked_night(opened)))


@routes.get("/night/<token>/version", defaults={"link": nights.NightLink.PLAYERS})
@routes.get("/board/<token>/version", defaults={"link": nights.NightLink.BOARD})
@allow_without_key
def get_link_version(token: str, link: nights.NightLink) -> Response:
    return Response(
        str(nights.get_by_link(get_database(), link, token).version), content_type="text/plain"
    )


def _open_players_link(token: str) -> tuple[StoredNight, bool]:
    """The night, whose link this phone now holds, and whether it has the key too."""
    try:
        opened = nights.get_by_link(get_database(), nights.NightLink.PLAYERS, token)
    except NotFoundError:
        guests.forget_night_link(token)
        raise
    guests.remember_night_link(token, opened.night_id)
    return nights.load_linked_night(opened), find_joined_scorebook() == opened.book
