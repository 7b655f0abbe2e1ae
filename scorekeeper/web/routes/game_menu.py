"""A game away from the hand in play: its menu, its whole sheet, and ending or shelving it."""

from flask import Blueprint, abort, request

from scorekeeper.book import games
from scorekeeper.pinochle.entry.corrections import Versions, amend_details
from scorekeeper.pinochle.entry.record import Amendment
from scorekeeper.pinochle.errors import StaleVersionError
from scorekeeper.pinochle.validation.games import Detail
from scorekeeper.screens.full_sheet import build_sheet_page
from scorekeeper.screens.game.forms import build_menu, build_stop_page
from scorekeeper.web.forms import parse_typed_number
from scorekeeper.web.guests import allow_night_players
from scorekeeper.web.rendering import Reply, redirect_to, redirect_to_game, render_page
from scorekeeper.web.storage import change_game, get_book, load_game

routes = Blueprint("game_menu", __name__, url_prefix="/games/<game_id>")
Details = dict[Detail, object]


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
def stop_or_award_game(game_id: str) -> Reply:
    message, form = "", request.form
    try:
        if request.method == "POST":
            if "award" in form:
                winner = parse_typed_number(form["award"])
                _amend_game(game_id, Amendment.AWARDED, {Detail.AWARDED: winner})
            else:  # the button named the winner, so the totals must be the ones that it saw
                versions = [form.get("version", "")]
                _amend_game(game_id, Amendment.STOPPED, {Detail.STOPPED: True}, versions)
            return redirect_to_game(game_id)
    except StaleVersionError:
        message = "The game has just changed on another phone, so it was not stopped. Look again."
    return render_page("game/stop.html", build_stop_page(load_game(game_id).record), message)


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
        case "deleted":
            games.set_deleted(get_book(), game_id, deleted=True)
            return redirect_to("history.show_deleted_games")
        case "kept":
            games.set_deleted(get_book(), game_id, deleted=False)
        case _:
            abort(400, "That is not something a game can be.")
    return redirect_to_game(game_id)


def _amend_game(game_id: str, act: Amendment, given: Details, seen: Versions = None) -> None:
    change_game(game_id, lambda record: amend_details(record, act, given, seen))
