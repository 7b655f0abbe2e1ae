"""The game's page, and the taps made on it."""

from flask import Blueprint, Response, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from ...book import games, hands, queries
from ...pinochle.entry.facts import read_fact
from ...pinochle.refusal import Refused
from .. import screens
from ..access import book, open_to_all, require_key
from ..errors import status_of
from ..forms import swapping
from ..hand_view import HandView
from ..storage import database

routes = Blueprint("play", __name__, url_prefix="/games/<game_id>")


@routes.get("")
def game(game_id: str) -> ResponseReturnValue:
    kept = queries.get(book(), game_id)
    if "hand" not in request.args:
        return screens.as_it_stands(kept)
    index = kept.index_of(request.args.get("hand", type=int))
    if index is None or (index == len(kept.hand_ids) and index != kept.sheet.current):
        return _to_game(game_id)
    view = HandView(kept, index)
    wanted = request.args.get("change") or request.args.get("ask")
    if not wanted:
        return screens.page("hand", kept, view=view)
    fact = read_fact(kept.game, wanted)
    overtaken = not view.is_current or view.seen(fact)
    if "ask" in request.args and overtaken:
        return _to_game(game_id)
    return screens.question_page(view, fact, request.args.get("by", ""))


@routes.get("/version")
@open_to_all
def version(game_id: str) -> Response:
    """A tiny 200 rather than a 304, after which waitress would close the connection."""
    found = queries.version(database(), session["key"], game_id) if "key" in session else None
    if found is None:
        require_key()
        found = queries.get(book(), game_id).version
    return Response(str(found), content_type="text/plain")


@routes.post("/tap")
def tap(game_id: str) -> ResponseReturnValue:
    form = request.form
    said = hands.Tap(
        _tap_id(), form.get("hand", 0, int), form.get("fact", ""), form.get("value", ""), _seen()
    )
    try:
        kept = hands.record(book(), game_id, said)
    except (hands.Disagreement, Refused) as trouble:
        return screens.not_recorded(queries.get(book(), game_id), said, trouble)
    index = kept.index_of(said.hand)
    reviewing = "correcting" in form and index != kept.sheet.current
    if index is not None and (reviewing or said.fact.startswith("adjust")):
        return redirect(HandView(kept, index).url(), 303)
    if swapping():  # saves the script a second trip
        return screens.as_it_stands(kept), {
            "Content-Location": url_for("play.game", game_id=game_id)
        }
    return _to_game(game_id)


@routes.post("/<any(undo, redo, remove):action>")
def take_back(game_id: str, action: str) -> ResponseReturnValue:
    number = request.form.get("value", 0, int)
    try:
        if action == "remove":
            hands.remove(book(), game_id, _tap_id(), number, _seen())
        else:
            games.step_back(book(), game_id, _tap_id(), number, redo=action == "redo")
    except Refused as refusal:
        return screens.as_it_stands(queries.get(book(), game_id), str(refusal)), status_of(refusal)
    return _to_game(game_id)


def _tap_id() -> str:
    """Each showing of a page has its own token, so one answer from it is one tap, however sent."""
    parts = [request.form.get(key) for key in ("hand", "fact", "value")]
    return games.new_id((request.form.get("once") or games.new_id(), request.path, parts))


def _seen() -> str:
    return request.form.get("seen", "").replace("\r\n", "\n")


def _to_game(game_id: str) -> ResponseReturnValue:
    return redirect(url_for("play.game", game_id=game_id), 303)
