"""The game's page, and the taps made on it."""

from typing import assert_never

from flask import Blueprint, Response, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from scorekeeper.book import edit, journal, queries
from scorekeeper.book.models import Filter, StoredGame
from scorekeeper.book.nights import queries as nights
from scorekeeper.pinochle.entry import corrections, taps
from scorekeeper.pinochle.entry.drafts import IncompleteCorrectionError
from scorekeeper.pinochle.refusal import Conflict, Refused
from scorekeeper.screens.controls import GameLink, Layout
from scorekeeper.screens.game import page
from scorekeeper.screens.game.asking import Asking, Disagreeing, Entry
from scorekeeper.screens.game.ending import Ended, ended
from scorekeeper.screens.game.fact_list import HandFacts
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.game.meaning import meaning
from scorekeeper.screens.game.playing import Playing
from scorekeeper.web.access import book, open_to_all, require_key
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms import tap_id
from scorekeeper.web.guests import is_guest, open_to_players
from scorekeeper.web.rendering import game_url, href, swapping, to_game
from scorekeeper.web.storage import database

routes = Blueprint("play", __name__, url_prefix="/games/<game_id>")


@routes.get("")
@open_to_players
def game(game_id: str) -> ResponseReturnValue:
    stored, query = queries.get(book(), game_id), request.args
    if "hand" not in query:
        return _show(stored)
    hand_id, draft = query.get("hand", type=int), query.get("draft", "")
    link = GameLink(game_id, hand_id, query.get("ask"), query.get("change"), draft=draft)
    try:
        step = page.at_link(stored.record, link, _entry())
    except Conflict as conflict:
        return _show(stored, message=str(conflict)), {"Content-Location": game_url(game_id)}
    return _show(stored, step) if step else to_game(game_id)


@routes.post("/tap")
@open_to_players
def tap(game_id: str) -> ResponseReturnValue:
    form = request.form
    said = taps.Tap(
        hand_id=form.get("hand", 0, int),
        fact=form.get("fact", ""),
        value=form.get("value", ""),
        seen=form.get("seen", ""),
        correcting="correcting" in form,
        context=form.get("context", ""),
        draft=form.get("draft", ""),
    )
    try:
        stored = edit.change(book(), game_id, lambda record: taps.merge(record, said), _tap_id())
    except IncompleteCorrectionError as incomplete:
        view = HandView(queries.get(book(), game_id).record, incomplete.draft.row, incomplete.draft)
        return redirect(href(view.link_to_next_question()), 303)
    except (taps.Disagreement, Refused) as cause:
        stored = queries.get(book(), game_id)
        step = page.after_refusal(stored, said, cause, form.get("by", type=Layout))
        if isinstance(cause, Refused):
            return _show(stored, step, str(cause)), status_of(cause)
        return _show(stored, step), 409
    if link := page.after_tap(stored.record, said):
        return redirect(href(link), 303)
    if swapping():  # saves the script a second trip
        return _show(stored), {"Content-Location": game_url(game_id)}
    return to_game(game_id)


@routes.post("/<any(undo, redo, remove):action>")
@open_to_players
def take_back(game_id: str, action: str) -> ResponseReturnValue:
    number, seen = request.form.get("value", 0, int), request.form.get("seen", "")
    try:
        if action == "remove":
            edit.change(
                book(), game_id, lambda r: corrections.remove_hand(r, number, seen), _tap_id()
            )
        else:
            step = edit.redo if action == "redo" else edit.undo
            step(book(), game_id, number, _tap_id(), guest=is_guest())
    except Refused as refusal:
        return _show(queries.get(book(), game_id), message=str(refusal)), status_of(refusal)
    return to_game(game_id)


@routes.get("/meaning")
@open_to_players
def read_back(game_id: str) -> Response:
    record, query = queries.get(book(), game_id).record, request.args
    fact, value, draft = (query.get(name, "") for name in ("fact", "value", "draft"))
    said = meaning(record, query.get("hand", type=int), fact, value, draft)
    return Response(said, mimetype="text/plain")


@routes.get("/version")
@open_to_all
@open_to_players
def version(game_id: str) -> Response:
    """A tiny 200 rather than a 304, after which waitress would close the connection."""
    found = queries.version(database(), session["key"], game_id) if "key" in session else None
    if found is None:
        require_key()
        found = queries.version_in(book(), game_id)
    return Response(str(found), content_type="text/plain")


def _show(stored: StoredGame, step: page.Step | None = None, message: str = "") -> str:
    step = step or page.as_it_stands(stored) or _load_ending(stored)
    printable = not swapping() or isinstance(step, Ended)  # which has a Print button
    reach = journal.within_reach(book(), stored)
    shown = page.game_page(stored, reach, step, message, printable=printable, guest=is_guest())
    return render_template(f"game/{_template(step)}.html", page=shown, step=step)


def _load_ending(stored: StoredGame) -> Ended:
    with book().reading() as connection:
        following = queries.following(connection, book(), stored)
    night = next(nights.each_of(book(), [stored.night], damaged=[]), None) if stored.night else None
    return ended(
        stored, following, night, queries.summaries(book(), Filter(evening=stored.evening))
    )


def _template(step: page.Step) -> str:
    match step:
        case Asking():
            return "asking"
        case Playing():
            return "playing"
        case Ended():
            return "end"
        case HandFacts():
            return "hand"
        case Disagreeing():
            return "disagreement"
    assert_never(step)


def _entry() -> Entry:
    query = request.args
    worths = [key[2:] for key in query if key.startswith("of") and key[2:].isdecimal()]
    return Entry(
        by=query.get("by", type=Layout),
        changing="change" in query,
        counts={int(worth): query.get(f"of{worth}", 0, int) for worth in worths if len(worth) < 4},
        last_trick="last" in query,
    )


def _tap_id() -> str:
    return tap_id("hand", "fact", "value")
