"""A night on other screens: its two links, and what each of them opens."""

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book.models import StoredNight
from scorekeeper.book.nights import links, queries
from scorekeeper.book.nights.links import Link
from scorekeeper.pinochle.refusal import Missing
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import room
from scorekeeper.screens.night.heading import heading
from scorekeeper.web import access, guests
from scorekeeper.web.access import book, open_to_all
from scorekeeper.web.addresses import for_others
from scorekeeper.web.rendering import show
from scorekeeper.web.storage import database

routes = Blueprint("room", __name__)


@routes.route("/nights/<night_id>/links", methods=["GET", "POST"])
def switch_links(night_id: str) -> ResponseReturnValue:
    stored = queries.get(book(), night_id)
    if link := request.form.get("link", type=Link):
        links.switch(book(), night_id, link, on="on" in request.form)
        return redirect(url_for(".switch_links", night_id=night_id, _anchor=link), 303)
    players, board = (
        token and for_others(url_for(endpoint, token=token))
        for endpoint, token in ((".player", stored.players_link), (".board", stored.board_link))
    )
    return show(
        "night/links.html", TemplateData(heading=heading(stored), players=players, board=board)
    )


@routes.get("/night/<token>", defaults={"part": "player"})
@routes.get("/night/<token>/<any(places, tables, phone):part>")
@open_to_all
def player(token: str, part: str) -> ResponseReturnValue:
    stored, runs_it = _held(token)
    me = next((name for name, its_id in stored.player_ids.items() if its_id == guests.who()), None)
    if me is None:
        return redirect(url_for(".who", token=token), 303)
    everyone = part == "places"
    page = (
        room.board(stored) if part == "tables" else room.player_page(stored, me, everyone=everyone)
    )
    return show(f"night/player/{part}.html", page, token=token, runs_it=runs_it)


@routes.route("/night/<token>/who", methods=["GET", "POST"])
@open_to_all
def who(token: str) -> ResponseReturnValue:
    stored, _ = _held(token)
    access.check_csrf()
    if player_id := stored.player_ids.get(request.form.get("me", "")):
        guests.say_who(player_id)
        return redirect(url_for(".player", token=token), 303)
    message = "That name has just been changed. Tap yours again." if "me" in request.form else ""
    return show("night/player/who.html", room.who_page(stored), message, token=token)


@routes.get("/board/<token>")
@open_to_all
def board(token: str) -> ResponseReturnValue:
    opened = links.opened_by(database(), Link.BOARD, token)
    return show("night/board.html", room.board(links.night_at(opened)))


@routes.get("/night/<token>/version", defaults={"link": Link.PLAYERS})
@routes.get("/board/<token>/version", defaults={"link": Link.BOARD})
@open_to_all
def version(token: str, link: Link) -> Response:
    return Response(
        str(links.opened_by(database(), link, token).version), content_type="text/plain"
    )


def _held(token: str) -> tuple[StoredNight, bool]:
    """The night, whose link this phone now holds, and whether it has the key too."""
    try:
        opened = links.opened_by(database(), Link.PLAYERS, token)
    except Missing:
        guests.let_go(token)
        raise
    guests.hold(token, opened.night_id)
    return links.night_at(opened), access.joined() == opened.book
