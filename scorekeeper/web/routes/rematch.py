"""The next game at the same table, and taking it back."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.book import games
from scorekeeper.book.queries import RematchUndoneError, get_game
from scorekeeper.screens.game.end_step import build_rematch_conflict_page
from scorekeeper.web.access import get_book
from scorekeeper.web.errors import render_error
from scorekeeper.web.forms import get_phone_evening
from scorekeeper.web.rendering import redirect_to_game

routes = Blueprint("rematch", __name__, url_prefix="/games/<game_id>")


@routes.post("/rematch")
def start_rematch(game_id: str) -> ResponseReturnValue:
    swap, instead = "swap" in request.form, request.form.get("instead", "")
    try:
        following = games.start_rematch(
            get_book(), game_id, get_phone_evening(), swap=swap, instead=instead
        )
    except games.RematchExistsError as found:
        page = build_rematch_conflict_page(game_id, found.following, swap=swap)
        return render_template("game/other_rematch.html", page=page, message=page.message), 409
    return redirect_to_game(following.game.id)


@routes.post("/undo-rematch")
def undo_rematch(game_id: str) -> ResponseReturnValue:
    return redirect_to_game(games.undo_rematch(get_book(), game_id))


@routes.get("/rematch")
@routes.get("/undo-rematch")
def return_to_game(game_id: str) -> ResponseReturnValue:
    """A refusal leaves the phone at these addresses, where Back or a reload asks again."""
    return redirect_to_game(get_game(get_book(), game_id).game.id)


@routes.app_errorhandler(RematchUndoneError)
def handle_undone_rematch(undone: RematchUndoneError) -> ResponseReturnValue:
    """The other phones go back too. A tap that came too late is told so."""
    if request.endpoint in ("play.show_game", "rematch.return_to_game"):
        return redirect_to_game(undone.before)
    return render_error(404, str(undone))
