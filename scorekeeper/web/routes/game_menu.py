"""A game's menu and whole sheet, and ending, pausing or deleting it."""

from flask import Blueprint, abort, request

from scorekeeper.book import games
from scorekeeper.pinochle.entry.corrections import Versions, amend_details
from scorekeeper.pinochle.entry.record import Amendment
from scorekeeper.pinochle.errors import StaleVersionError
from scorekeeper.pinochle.validation.games import Detail
from scorekeeper.screens.full_sheet import build_sheet_page
from scorekeeper.screens.game.forms import build_confirm_page, build_menu, build_stop_page
from scorekeeper.web.forms import parse_typed_number
from scorekeeper.web.guests import allow_night_players
from scorekeeper.web.rendering import Reply, redirect_to, redirect_to_game, render_page
from scorekeeper.web.storage import change_game, get_book, load_game

routes = Blueprint("game_menu", __name__, url_prefix="/games/<game_id>")
Details = dict[Detail, object]
_CHANGED = "Another phone just changed this game, so it was not {}. Check the totals and try again."


@routes.get("/menu")
@allow_night_players
def show_menu(game_id: str) -> Reply:
    stored = load_game(game_id)
    return render_page("game/menu.html", build_menu(stored.record, stored.night))


@routes.get("/sheet")
@allow_night_players
def show_sheet(game_id: str) -> Reply:
    return render_page("game/sheet.html", build_sheet_page(load_game(game_id).record))


@routes.route("/stop", methods=["GET", "POST"])
def stop_game(game_id: str) -> Reply:
    message = ""
    if request.method == "POST" and not load_game(game_id).has_nothing_to_keep:
        seen = [request.form.get("version", "")]  # the page named the winner by those totals
        try:
            _amend_game(game_id, Amendment.STOPPED, {Detail.STOPPED: True}, seen)
            return redirect_to_game(game_id)
        except StaleVersionError:
            message = _CHANGED.format("stopped")
    return render_page("game/stop.html", build_stop_page(load_game(game_id)), message)


@routes.route("/forfeit", methods=["GET", "POST"])
def forfeit_game(game_id: str) -> Reply:
    message = "Choose who wins." if request.method == "POST" else ""
    if winner := request.form.get("winner"):
        given: Details = {Detail.AWARDED: parse_typed_number(winner)}
        try:
            _amend_game(game_id, Amendment.AWARDED, given, [request.form.get("version", "")])
            return redirect_to_game(game_id)
        except StaleVersionError:
            message = _CHANGED.format("forfeited")
    return render_page("game/forfeit.html", build_confirm_page(load_game(game_id)), message)


@routes.route("/delete", methods=["GET", "POST"])
def delete_game(game_id: str) -> Reply:
    message = ""
    if request.method == "POST":
        try:
            games.delete_game(get_book(), game_id, request.form.get("version", type=int))
            is_discarded = "discard" in request.form
            return redirect_to("home.show_home" if is_discarded else "history.show_deleted_games")
        except StaleVersionError:
            message = _CHANGED.format("deleted")
    return render_page("game/delete.html", build_confirm_page(load_game(game_id)), message)


@routes.post("/state")
def set_game_state(game_id: str) -> Reply:
    match request.form.get("to"):
        case "aside":
            _amend_game(game_id, Amendment.PUT_ASIDE, {Detail.PUT_ASIDE: True})
            return redirect_to("home.show_home")
        case "playing":
            _amend_game(game_id, Amendment.TAKEN_UP, {Detail.PUT_ASIDE: False})
        case "unstopped":
            _amend_game(game_id, Amendment.TAKEN_UP, {Detail.STOPPED: False, Detail.AWARDED: None})
        case "kept":
            games.restore_game(get_book(), game_id)
        case _:
            abort(400, "That button is out of date. Reload the page and try again.")
    return redirect_to_game(game_id)


def _amend_game(game_id: str, act: Amendment, given: Details, seen: Versions = None) -> None:
    change_game(game_id, lambda record: amend_details(record, act, given, seen))
