"""The game's page, and the taps made on it."""

from typing import assert_never

from flask import Blueprint, Response, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from scorekeeper.book import edit, journal, queries
from scorekeeper.book.models import GameFilter, StoredGame
from scorekeeper.book.nights import iter_nights
from scorekeeper.pinochle.entry import corrections, taps
from scorekeeper.pinochle.entry.drafts import IncompleteCorrectionError
from scorekeeper.pinochle.errors import ConflictError, InputError
from scorekeeper.screens.controls import AnswerLayout, GameLink
from scorekeeper.screens.game import page
from scorekeeper.screens.game.end_step import EndStep, build_end_step
from scorekeeper.screens.game.facts_step import FactsStep
from scorekeeper.screens.game.forecast import preview_answer
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.game.play_step import PlayStep
from scorekeeper.screens.game.question_step import DisagreementStep, PartialAnswer, QuestionStep
from scorekeeper.web import rendering
from scorekeeper.web.access import allow_without_key, get_book, require_key
from scorekeeper.web.errors import get_http_status
from scorekeeper.web.forms import make_tap_id
from scorekeeper.web.guests import allow_night_players, is_guest
from scorekeeper.web.storage import get_database

routes = Blueprint("play", __name__, url_prefix="/games/<game_id>")


@routes.get("")
@allow_night_players
def show_game(game_id: str) -> ResponseReturnValue:
    stored, query = queries.get_game(get_book(), game_id), request.args
    if "hand" not in query:
        return _render_game(stored)
    hand_id, draft = query.get("hand", type=int), query.get("draft", "")
    link = GameLink(game_id, hand_id, query.get("ask"), query.get("change"), draft=draft)
    try:
        step = page.build_step_for_link(stored.record, link, _parse_partial_answer())
    except ConflictError as conflict:
        return _render_game(stored, message=str(conflict)), {
            "Content-Location": rendering.build_game_url(game_id)
        }
    return _render_game(stored, step) if step else rendering.redirect_to_game(game_id)


@routes.post("/tap")
@allow_night_players
def save_tap(game_id: str) -> ResponseReturnValue:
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
        stored = edit.change_game(
            get_book(), game_id, lambda record: taps.merge_tap(record, said), _make_tap_id()
        )
    except IncompleteCorrectionError as incomplete:
        view = HandView(
            queries.get_game(get_book(), game_id).record, incomplete.draft.row, incomplete.draft
        )
        return redirect(rendering.build_link_url(view.build_next_question_link()), 303)
    except (taps.DisagreementError, InputError) as cause:
        stored = queries.get_game(get_book(), game_id)
        step = page.build_step_after_error(stored, said, cause, form.get("by", type=AnswerLayout))
        if isinstance(cause, InputError):
            return _render_game(stored, step, str(cause)), get_http_status(cause)
        return _render_game(stored, step), 409
    if link := page.find_link_after_tap(stored.record, said):
        return redirect(rendering.build_link_url(link), 303)
    if rendering.is_partial_request():  # saves the script a second trip
        return _render_game(stored), {"Content-Location": rendering.build_game_url(game_id)}
    return rendering.redirect_to_game(game_id)


@routes.post("/<any(undo, redo, remove):action>")
@allow_night_players
def undo_redo_or_remove(game_id: str, action: str) -> ResponseReturnValue:
    number, seen = request.form.get("value", 0, int), request.form.get("seen", "")
    try:
        if action == "remove":
            edit.change_game(
                get_book(),
                game_id,
                lambda r: corrections.remove_hand_by_id(r, number, seen),
                _make_tap_id(),
            )
        else:
            step = edit.redo_change if action == "redo" else edit.undo_change
            step(get_book(), game_id, number, _make_tap_id(), guest=is_guest())
    except InputError as refusal:
        return _render_game(
            queries.get_game(get_book(), game_id), message=str(refusal)
        ), get_http_status(refusal)
    return rendering.redirect_to_game(game_id)


@routes.get("/meaning")
@allow_night_players
def preview_typed_number(game_id: str) -> Response:
    record, query = queries.get_game(get_book(), game_id).record, request.args
    fact, value, draft = (query.get(name, "") for name in ("fact", "value", "draft"))
    said = preview_answer(record, query.get("hand", type=int), fact, value, draft)
    return Response(said, mimetype="text/plain")


@routes.get("/version")
@allow_without_key
@allow_night_players
def get_game_version(game_id: str) -> Response:
    """A tiny 200 rather than a 304, after which waitress would close the connection."""
    found = (
        queries.find_version_by_key(get_database(), session["key"], game_id)
        if "key" in session
        else None
    )
    if found is None:
        require_key()
        found = queries.get_version(get_book(), game_id)
    return Response(str(found), content_type="text/plain")


def _render_game(stored: StoredGame, step: page.GameStep | None = None, message: str = "") -> str:
    step = step or page.build_current_step(stored) or _load_ending(stored)
    printable = not rendering.is_partial_request() or isinstance(
        step, EndStep
    )  # which has a Print button
    reach = journal.load_undo_redo(get_book(), stored)
    shown = page.build_game_page(
        stored, reach, step, message, printable=printable, guest=is_guest()
    )
    return render_template(f"game/{_choose_template(step)}.html", page=shown, step=step)


def _load_ending(stored: StoredGame) -> EndStep:
    with get_book().begin_read() as connection:
        following = queries.find_rematch(connection, get_book(), stored)
    night = (
        next(iter_nights(get_book(), [stored.night], damaged=[]), None) if stored.night else None
    )
    return build_end_step(
        stored,
        following,
        night,
        queries.iter_summaries(get_book(), GameFilter(evening=stored.evening)),
    )


def _choose_template(step: page.GameStep) -> str:
    match step:
        case QuestionStep():
            return "asking"
        case PlayStep():
            return "playing"
        case EndStep():
            return "end"
        case FactsStep():
            return "hand"
        case DisagreementStep():
            return "disagreement"
    assert_never(step)


def _parse_partial_answer() -> PartialAnswer:
    query = request.args
    worths = [key[2:] for key in query if key.startswith("of") and key[2:].isdecimal()]
    return PartialAnswer(
        by=query.get("by", type=AnswerLayout),
        changing="change" in query,
        counts={int(worth): query.get(f"of{worth}", 0, int) for worth in worths if len(worth) < 4},
        last_trick="last" in query,
    )


def _make_tap_id() -> str:
    return make_tap_id("hand", "fact", "value")
