"""The game's page, and the taps made on it."""

from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from ...book import games, hands, queries, statistics
from ...book.edit import Conflict
from ...book.kept import Kept
from ...pinochle import card_points, meld
from ...pinochle.facts import Fact, describe, read_fact
from ...pinochle.reading import Refused
from ...pinochle.steps import next_fact
from .. import questions
from ..access import book, open_to_all, require_key
from ..chart import chart_of
from ..errors import status_of
from ..forms import swapping
from ..hand_view import HandView

routes = Blueprint("play", __name__, url_prefix="/games/<game_id>")


@routes.get("")
def game(game_id: str) -> ResponseReturnValue:
    kept = queries.get(book(), game_id)
    if "hand" not in request.args:
        return _as_it_stands(kept)
    index = kept.index_of(request.args.get("hand", type=int))
    if index is None or (index == len(kept.hand_ids) and index != kept.sheet.current):
        return _to_game(game_id)
    view = HandView(kept, index)
    wanted = request.args.get("change") or request.args.get("ask")
    if not wanted:
        return _page("hand", kept, view=view)
    fact = read_fact(kept.game, wanted)
    overtaken = not view.is_current or (view.seen(fact) and fact.name != "more")
    if "ask" in request.args and overtaken:
        return _to_game(game_id)
    return _question(view, fact, request.args.get("by", ""))


@routes.get("/version")
@open_to_all
def version(game_id: str) -> Response:
    """A tiny 200 rather than a 304, after which waitress would close the connection."""
    found = queries.version(session["key"], game_id) if "key" in session else None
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
        return _not_recorded(queries.get(book(), game_id), said, trouble)
    index = kept.index_of(said.hand)
    reviewing = "correcting" in form and index != kept.sheet.current
    if index is not None and (reviewing or said.fact.startswith("adjust")):
        return redirect(HandView(kept, index).url(), 303)
    if swapping():  # saves the script a second trip
        return _as_it_stands(kept), {"Content-Location": url_for("play.game", game_id=game_id)}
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
        return _as_it_stands(queries.get(book(), game_id), str(refusal)), status_of(refusal)
    return _to_game(game_id)


def _tap_id() -> str:
    """Each showing of a page has its own token, so one answer from it is one tap, however sent."""
    parts = [request.form.get(key) for key in ("hand", "fact", "value")]
    return games.new_id((request.form.get("once") or games.new_id(), request.path, parts))


def _seen() -> str:
    return request.form.get("seen", "").replace("\r\n", "\n")


def _to_game(game_id: str) -> ResponseReturnValue:
    return redirect(url_for("play.game", game_id=game_id), 303)


def _page(screen: str, kept: Kept, message: str = "", /, **context: Any) -> str:
    return render_template(
        f"game/{screen}.html",
        kept=kept,
        game=kept.game,
        sheet=kept.sheet,
        takebacks=queries.undo_and_redo(kept),
        message=message,
        **context,
    )


def _as_it_stands(kept: Kept, message: str = "") -> str:
    game, current = kept.game, kept.sheet.current
    if current is None or game.put_aside:
        evening = statistics.gather(book(), queries.Filter(since=game.date, until=game.date))
        following = kept.row["rematch"] and queries.exists(book(), kept.row["rematch"])
        return _page(
            "end", kept, message, evening=evening, chart=chart_of(kept), following=following
        )
    view = HandView(kept, current)
    fact = next_fact(game, view.row)
    if fact.name == "cards" and not view.row.hand.cards:
        pieces = meld.pieces(game.rules) if game.melds_in_play else {}
        return _page("playing", kept, message, view=view, fact=fact, pieces=pieces)
    return _question(view, fact, "", message)


def _question(
    view: HandView, fact: Fact, by: str, message: str = "", typed: str | None = None
) -> str:
    question, pile = questions.ask(view.game, view.row, fact), None
    if by == "keypad" and question.layout == "numbers":
        question.layout = by
    elif by == "pile" and fact.name == "cards":
        question.layout, pile = by, _pile(view)
    context = {"view": view, "fact": fact, "question": question, "typed": typed, "pile": pile}
    return _page("question", view.kept, message, **context)


def _pile(view: HandView) -> dict[str, Any]:
    rules = view.game.rules
    groups = card_points.counter_groups(rules)
    counts = {worth: request.args.get(f"of{worth}", 0, int) for worth in groups}
    return {
        "groups": [(w, r, card_points.in_deck(rules, r), counts[w]) for w, r in groups.items()],
        "last": "last" in request.args,
        "points": card_points.pile_points(rules, counts, "last" in request.args),
    }


def _not_recorded(kept: Kept, said: hands.Tap, trouble: Exception) -> ResponseReturnValue:
    index = kept.index_of(said.hand)
    if index is None or isinstance(trouble, Conflict):
        return _as_it_stands(kept, str(trouble)), 409
    view, fact = HandView(kept, index), read_fact(kept.game, said.fact)
    if isinstance(trouble, hands.Disagreement):
        theirs, mine = (describe(kept.game, fact, v) for v in (trouble.theirs, trouble.mine))
        about = questions.ask(kept.game, view.row, fact).heading
        context = {
            "fact": fact,
            "about": about,
            "theirs": theirs,
            "mine": mine,
            "value": trouble.mine,
        }
        return _page("disagreement", kept, view=view, **context), 409
    return _question(view, fact, request.form.get("by", ""), str(trouble), said.value), 422
