"""The next game at the same table, and taking it back."""

from flask import Blueprint, render_template, request

from scorekeeper.book import games
from scorekeeper.book.queries import RematchUndoneError
from scorekeeper.screens.game.end_step import build_rematch_conflict_page
from scorekeeper.web.errors import render_error
from scorekeeper.web.forms import get_phone_evening
from scorekeeper.web.rendering import Reply, redirect_to_game
from scorekeeper.web.storage import get_book, load_game

routes = Blueprint("rematch", __name__, url_prefix="/games/<game_id>")


@routes.post("/rematch")
def start_rematch(game_id: str) -> Reply:
    swap, instead = "swap" in request.form, request.form.get("instead", "")
    evening = get_phone_evening()
    try:
        rematch = games.start_rematch(get_book(), game_id, evening, swap=swap, instead=instead)
    except games.RematchExistsError as error:
        page = build_rematch_conflict_page(game_id, error.following, swap=swap)
        return render_template("game/rematch_conflict.html", page=page, message=page.message), 409
    return redirect_to_game(rematch.game.id)


@routes.post("/undo-rematch")
def undo_rematch(game_id: str) -> Reply:
    return redirect_to_game(games.undo_rematch(get_book(), game_id))


@routes.get("/rematch")
@routes.get("/undo-rematch")
def return_to_game(game_id: str) -> Reply:
    """Go to the game. A refusal leaves a phone at these addresses, which a reload asks for."""
    return redirect_to_game(load_game(game_id).game.id)


@routes.app_errorhandler(RematchUndoneError)
def handle_undone_rematch(undone: RematchUndoneError) -> Reply:
    """Send the other phones back to the earlier game, and refuse a tap that came too late."""
    if request.endpoint in ("play.show_game", "rematch.return_to_game"):
        return redirect_to_game(undone.before)
    return render_error(404, str(undone))
