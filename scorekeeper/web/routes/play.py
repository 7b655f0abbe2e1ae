"""The game's page, and the taps made on it."""

from typing import assert_never

from flask import Blueprint, Response, redirect, render_template, request, session

from scorekeeper.book import edit, journal, queries
from scorekeeper.book.models import GameFilter, StoredGame
from scorekeeper.book.nights import iter_nights
from scorekeeper.pinochle.entry import corrections, taps
from scorekeeper.pinochle.entry.drafts import IncompleteCorrectionError
from scorekeeper.pinochle.errors import ConflictError, InputError
from scorekeeper.screens.controls import AnswerLayout, GameLink
from scorekeeper.screens.game import page
from scorekeeper.screens.game.confirm_steps import DisagreementStep, UnlikelyMeldStep
from scorekeeper.screens.game.end_step import EndStep, build_end_step
from scorekeeper.screens.game.facts_step import FactsStep
from scorekeeper.screens.game.forecast import preview_answer
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.game.play_step import PlayStep
from scorekeeper.screens.game.question_step import PartialAnswer, QuestionStep
from scorekeeper.web import rendering
from scorekeeper.web.access import allow_without_key, require_key
from scorekeeper.web.errors import get_http_status
from scorekeeper.web.forms import make_tap_id
from scorekeeper.web.guests import allow_night_players
from scorekeeper.web.storage import change_game, get_book, get_database, is_guest, load_game

routes = Blueprint("play", __name__, url_prefix="/games/<game_id>")
TAP_ID_FIELDS = ("hand", "fact", "value")


@routes.get("")
@allow_night_players
def show_game(game_id: str) -> rendering.Reply:
    stored, query = load_game(game_id), request.args
    if "hand" not in query:
        return _render_game(stored)
    hand_id, draft = query.get("hand", type=int), query.get("draft", "")
    link = GameLink(game_id, hand_id, query.get("ask"), query.get("change"), draft=draft)
    try:
        step = page.build_step_for_link(stored.record, link, _parse_partial_answer())
    except ConflictError as conflict:
        location = {"Content-Location": rendering.build_game_url(game_id)}
        return _render_game(stored, message=str(conflict)), location
    return _render_game(stored, step) if step else rendering.redirect_to_game(game_id)


@routes.post("/tap")
@allow_night_players
def save_tap(game_id: str) -> rendering.Reply:
    form, tap_id = request.form, make_tap_id(*TAP_ID_FIELDS)
    fields = {name: form.get(name, "") for name in ("fact", "value", "seen", "context", "draft")}
    fields["value"] = ",".join(form.getlist("value"))  # check boxes send several
    tap = taps.Tap(
        hand_id=form.get("hand", 0, int),
        correcting="correcting" in form,
        is_confirmed="confirmed" in form,
        **fields,
    )
    try:
        stored = change_game(game_id, lambda record: taps.merge_tap(record, tap), tap_id)
    except IncompleteCorrectionError as incomplete:
        view = HandView(load_game(game_id).record, incomplete.draft.row, incomplete.draft)
        return redirect(rendering.build_link_url(view.build_next_question_link()), 303)
    except (taps.DisagreementError, taps.UnlikelyMeldError, InputError) as error:
        stored = load_game(game_id)
        step = page.build_step_after_error(stored, tap, error, form.get("by", type=AnswerLayout))
        if isinstance(error, InputError):
            return _render_game(stored, step, str(error)), get_http_status(error)
        return _render_game(stored, step), 409
    if link := page.find_link_after_tap(stored.record, tap):
        return redirect(rendering.build_link_url(link), 303)
    if rendering.is_partial_request():  # saves the script a second trip
        return _render_game(stored), {"Content-Location": rendering.build_game_url(game_id)}
    return rendering.redirect_to_game(game_id)


@routes.post("/<any(undo, redo, remove):action>")
@allow_night_players
def undo_redo_or_remove(game_id: str, action: str) -> rendering.Reply:
    number, seen = request.form.get("value", 0, int), request.form.get("seen", "")
    tap_id = make_tap_id(*TAP_ID_FIELDS)
    try:
        if action == "remove":
            change_game(game_id, lambda r: corrections.remove_hand_by_id(r, number, seen), tap_id)
        else:
            undo_or_redo = edit.redo_change if action == "redo" else edit.undo_change
            undo_or_redo(get_book(), game_id, number, tap_id, guest=is_guest())
    except InputError as error:
        return _render_game(load_game(game_id), message=str(error)), get_http_status(error)
    return rendering.redirect_to_game(game_id)


@routes.post("/insert")
@allow_night_players
def insert_hand(game_id: str) -> rendering.Reply:
    before, tap_id = request.form.get("value", 0, int), make_tap_id(*TAP_ID_FIELDS)
    try:
        stored = change_game(game_id, lambda r: corrections.insert_hand(r, before), tap_id)
    except InputError as error:
        return _render_game(load_game(game_id), message=str(error)), get_http_status(error)
    if stored.sheet.current:
        return rendering.redirect_to_game(game_id)
    # A forfeited game asks nothing by itself.
    inserted = stored.record.find_row(max(stored.record.hand_ids)) or stored.sheet.following
    link = HandView(stored.record, inserted).build_next_question_link()
    return redirect(rendering.build_link_url(link), 303)


@routes.get("/meaning")
@allow_night_players
def preview_typed_number(game_id: str) -> Response:
    record, query = load_game(game_id).record, request.args
    fact, value, draft = (query.get(name, "") for name in ("fact", "value", "draft"))
    preview = preview_answer(record, query.get("hand", type=int), fact, value, draft)
    return Response(preview, mimetype="text/plain")


@routes.get("/version")
@allow_without_key
@allow_night_players
def get_game_version(game_id: str) -> Response:
    """Return the version as a tiny 200. After a 304, waitress would close the connection."""
    key = session.get("key")
    version = None if key is None else queries.find_version_by_key(get_database(), key, game_id)
    if version is None:
        require_key()
        version = queries.get_version(get_book(), game_id)
    return Response(str(version), content_type="text/plain")


def _render_game(stored: StoredGame, step: page.GameStep | None = None, message: str = "") -> str:
    step = step or page.build_current_step(stored) or _load_ending(stored)
    step = page.limit_step_for_guest(stored, step) if is_guest() else step
    printable = isinstance(step, EndStep) or not rendering.is_partial_request()  # the end has Print
    undo = journal.load_undo_redo(get_book(), stored)
    with_rows = not rendering.is_narrow_screen()
    data = page.build_game_page(
        stored, undo, step, message, printable=printable, with_rows=with_rows, guest=is_guest()
    )
    return render_template(f"game/{_choose_template(step)}.html", page=data, step=step)


def _load_ending(stored: StoredGame) -> EndStep:
    book = get_book()
    with book.begin_read() as connection:
        rematch = queries.find_rematch(connection, book, stored)
    night = next(iter_nights(book, [stored.night], damaged=[]), None) if stored.night else None
    evening = queries.iter_summaries(book, GameFilter(evening=stored.evening))
    return build_end_step(stored, rematch, night, evening)


def _parse_partial_answer() -> PartialAnswer:
    query = request.args
    worths = [key[2:] for key in query if key.startswith("of") and key[2:].isdecimal()]
    return PartialAnswer(
        by=query.get("by", type=AnswerLayout),
        changing="change" in query,
        counts={int(worth): query.get(f"of{worth}", 0, int) for worth in worths if len(worth) < 4},
        last_trick="last" in query,
    )


def _choose_template(step: page.GameStep) -> str:
    match step:
        case QuestionStep():
            return "question"
        case PlayStep():
            return "play"
        case EndStep():
            return "end"
        case FactsStep():
            return "hand"
        case DisagreementStep():
            return "disagreement"
        case UnlikelyMeldStep():
            return "unlikely_meld"
    assert_never(step)
