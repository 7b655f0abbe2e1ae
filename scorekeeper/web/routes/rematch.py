"""The next game at the same table, and taking it back."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.book import queries, rematches
from scorekeeper.book.queries import RematchUndone
from scorekeeper.screens.game.ending import other_rematch
from scorekeeper.web.access import book
from scorekeeper.web.errors import problem
from scorekeeper.web.forms import table_date
from scorekeeper.web.rendering import to_game

routes = Blueprint("rematch", __name__, url_prefix="/games/<game_id>")


@routes.post("/rematch")
def start(game_id: str) -> ResponseReturnValue:
    swap, instead = "swap" in request.form, request.form.get("instead", "")
    try:
        following = rematches.start(book(), game_id, table_date(), swap=swap, instead=instead)
    except rematches.SeatedOtherwise as found:
        page = other_rematch(game_id, found.following, swap=swap)
        return render_template("game/other_rematch.html", page=page, message=page.message), 409
    return to_game(following.game.id)


@routes.post("/undo-rematch")
def undo(game_id: str) -> ResponseReturnValue:
    return to_game(rematches.undo(book(), game_id))


@routes.get("/rematch")
@routes.get("/undo-rematch")
def revisit(game_id: str) -> ResponseReturnValue:
    """A refusal leaves the phone at these addresses, where Back or a reload asks again."""
    return to_game(queries.get(book(), game_id).game.id)


@routes.app_errorhandler(RematchUndone)
def back_to_the_game_before(undone: RematchUndone) -> ResponseReturnValue:
    """The other phones go back too. A tap that came too late is told so."""
    if request.endpoint in ("play.game", "rematch.revisit"):
        return to_game(undone.before)
    return problem(404, str(undone))
