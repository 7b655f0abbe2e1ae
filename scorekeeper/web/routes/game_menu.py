"""A game away from the hand in play: its menu, its whole sheet, and ending or shelving it."""

from collections.abc import Mapping

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import edit, games, queries
from scorekeeper.pinochle.entry.changes import Amended
from scorekeeper.pinochle.entry.corrections import Versions, amend
from scorekeeper.pinochle.refusal import Stale
from scorekeeper.pinochle.validation.details import Detail
from scorekeeper.screens.game.amending import stop_page
from scorekeeper.screens.game.menu import menu as menu_page
from scorekeeper.screens.game.whole_sheet import sheet_page
from scorekeeper.web.access import book
from scorekeeper.web.forms import typed_number
from scorekeeper.web.guests import open_to_players
from scorekeeper.web.rendering import show, to_game

routes = Blueprint("game_menu", __name__, url_prefix="/games/<game_id>")


@routes.get("/menu")
@open_to_players
def menu(game_id: str) -> ResponseReturnValue:
    stored = queries.get(book(), game_id)
    return show("game/menu.html", menu_page(stored.record, stored.night))


@routes.get("/sheet")
@open_to_players
def sheet(game_id: str) -> ResponseReturnValue:
    return show("game/sheet.html", sheet_page(queries.get(book(), game_id).record))


@routes.route("/stop", methods=["GET", "POST"])
def stop(game_id: str) -> ResponseReturnValue:
    message, form = "", request.form
    if request.method == "POST":
        try:
            if "award" in form:
                _amend(game_id, Amended.AWARDED, {Detail.AWARDED: typed_number(form["award"])})
            else:  # the button named the winner, so the totals must be the ones that it saw
                _amend(game_id, Amended.STOPPED, {Detail.STOPPED: True}, [form.get("version", "")])
            return to_game(game_id)
        except Stale:
            message = (
                "The game has just changed on another phone, so it was not stopped. Look again."
            )
    return show("game/stop.html", stop_page(queries.get(book(), game_id).record), message)


@routes.post("/state")
def state(game_id: str) -> ResponseReturnValue:
    match request.form.get("to"):
        case "aside":
            _amend(game_id, Amended.PUT_ASIDE, {Detail.PUT_ASIDE: True})
            return redirect(url_for("home.home"), 303)
        case "playing":
            _amend(game_id, Amended.TAKEN_UP, {Detail.PUT_ASIDE: False})
        case "unstopped":
            _amend(game_id, Amended.TAKEN_UP, {Detail.STOPPED: False, Detail.AWARDED: None})
        case "deleted":
            games.set_deleted(book(), game_id, deleted=True)
            return redirect(url_for("history.deleted"), 303)
        case "kept":
            games.set_deleted(book(), game_id, deleted=False)
        case _:
            abort(400, "That is not something a game can be.")
    return to_game(game_id)


def _amend(
    game_id: str, act: Amended, given: Mapping[Detail, object], versions: Versions = None
) -> None:
    edit.change(book(), game_id, lambda record: amend(record, act, given, versions))
