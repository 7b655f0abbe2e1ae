"""The organizer's page, what is done to a round from it, and what it prints."""

from flask import Blueprint, Response, request
from wtforms import BooleanField, FieldList, Form, FormField

from scorekeeper.book import players, rounds
from scorekeeper.book.models import StoredNight
from scorekeeper.book.nights import end_or_reopen_night, get_live_version, get_round_games
from scorekeeper.pinochle.errors import ConflictError, InputError
from scorekeeper.pinochle.validation.games import Detail
from scorekeeper.screens.night import forms
from scorekeeper.screens.night.displays import build_overview, build_printed_round
from scorekeeper.screens.night.organizer import build_organizer_page
from scorekeeper.screens.night.swap import build_swap_page, build_swap_preview
from scorekeeper.web import rendering
from scorekeeper.web.errors import get_http_status
from scorekeeper.web.forms import NumberField, parse_typed_number
from scorekeeper.web.rendering import Reply, redirect_to_game, redirect_to_night, render_page
from scorekeeper.web.storage import get_book, load_game, load_night

routes = Blueprint("rounds", __name__, url_prefix="/nights/<night_id>")


class SideTotalForm(Form):
    points = NumberField()
    minus = BooleanField()  # a phone's number keys have no minus sign


class TotalsForm(Form):
    sides = FieldList(FormField(SideTotalForm), min_entries=2, max_entries=2)


@routes.route("", methods=["GET", "POST"])
def run_night(night_id: str) -> Reply:
    """Show the organizer's page. Its buttons post here, so a refusal leaves a live page."""
    form, message, status = request.form, "", 200
    try:
        if "undo_draw" in form:
            rounds.undo_draw(get_book(), night_id, form["undo_draw"])
        if "draw" in form:
            number = form.get("draw", 0, int)
            drawn = rounds.draw_round(get_book(), night_id, number).night.get_round(number)
            game_id = drawn.only_game if "play" in form else None
            return redirect_to_game(game_id) if game_id else redirect_to_night(night_id)
        if form:
            return redirect_to_night(night_id)
    except ConflictError as conflict:
        message, status = str(conflict), get_http_status(conflict)
    version = get_live_version(get_book(), night_id)  # first, so that no change is missed
    stored = load_night(night_id)
    number = request.args.get("round", type=int) or len(stored.night.rounds)
    games = get_round_games(get_book(), stored.night.get_round(number)) if number else {}
    known = [] if number else players.list_player_names(get_book(), with_a_game=True)
    page = build_organizer_page(stored, version, number, games, known)
    return render_page("night/organizer.html", page, message)[0], status


@routes.get("/version")
def get_night_version(night_id: str) -> Response:
    return Response(get_live_version(get_book(), night_id), content_type="text/plain")


@routes.get("/rounds/<int:number>/undo")
def confirm_undo_seating(night_id: str, number: int) -> Reply:
    reseats = "reseat" in request.args
    page = forms.build_undo_seating_page(load_night(night_id), number, reseats=reseats)
    return render_page("night/undo_seating.html", page)


@routes.route("/end", methods=["GET", "POST"])
def end_night(night_id: str) -> Reply:
    if request.method == "POST":
        end_or_reopen_night(get_book(), night_id, ended="reopen" not in request.form)
        return redirect_to_night(night_id)
    return render_page("night/end.html", forms.build_end_page(load_night(night_id)))


@routes.route("/rounds/<int:number>/swap", methods=["GET", "POST"])
def swap_seats(night_id: str, number: int) -> Reply:
    stored, message = load_night(night_id), ""
    checked, seen = request.form.getlist("who"), request.form.get("seen", "")
    if request.method == "POST":
        try:
            if len(set(checked)) != 2 or len(checked) != 2:
                raise InputError(f"Choose two to swap. You chose {len(set(checked))}.")
            played = stored.night.get_round(number)
            if seen == played.fingerprint and "confirmed" not in request.form:
                games = get_round_games(get_book(), played)
                if preview := build_swap_preview(stored, number, checked, games):
                    return render_page("night/confirm_swap.html", preview)
            rounds.swap_players(get_book(), night_id, number, checked, seen)
            return _redirect_to_round(stored, number)
        except InputError as error:
            message = str(error)
    page = build_swap_page(load_night(night_id), number)
    return render_page("night/swap.html", page, message, checked=checked)


@routes.route("/rounds/<int:number>/tables/<int:table>", methods=["GET", "POST"])
def enter_table_totals(night_id: str, number: int, table: int) -> Reply:
    stored, message, unlikely = load_night(night_id), "", ""
    page = forms.build_totals_page(stored, load_game(stored.night.get_table(number, table).game))
    entered = [{"points": abs(n), "minus": n < 0} for n in page.totals if page.from_paper]
    form = TotalsForm(request.form or None, sides=entered)  # an empty one would uncheck the boxes
    # Only a changed winner is saved, so that this form cannot undo another phone's forfeit.
    winner = request.form.get("winner", "")
    is_changed = winner != request.form.get("was-winner", "")
    award = {Detail.AWARDED: parse_typed_number(winner)} if is_changed else {}
    if request.method == "POST":
        try:
            sides = zip(page.sides, form.sides.data, strict=True)
            totals = [_parse_side_total(side, fields) for side, fields in sides]
            if warning := forms.warn_of_unlikely_totals(stored, totals):
                unlikely = str(totals)
                if request.form.get("confirmed") != unlikely:
                    raise InputError(warning)
            seen = rounds.ShownTable(request.form.get("seen", ""), request.form.getlist("was", int))
            rounds.enter_totals(get_book(), night_id, (number, table), totals, award, seen)
            return _redirect_to_round(stored, number)
        except InputError as error:
            message = str(error)
    chosen = winner if is_changed else page.awarded
    return render_page(
        "night/totals.html", page, message, form=form, unlikely=unlikely, winner=chosen
    )


@routes.route("/rounds/<int:number>/time", methods=["GET", "POST"])
def stop_round(night_id: str, number: int) -> Reply:
    if request.method == "POST":
        rounds.call_time(get_book(), night_id, number)
        return redirect_to_night(night_id)
    stored = load_night(night_id)
    games = get_round_games(get_book(), stored.night.get_round(number))
    return render_page("night/time_up.html", forms.build_time_up_page(stored, number, games))


def _redirect_to_round(stored: StoredNight, number: int) -> Reply:
    is_latest = number == len(stored.night.rounds)
    return redirect_to_night(stored.night.id, round=None if is_latest else number)


def _parse_side_total(side: str, fields: dict[str, object]) -> object:
    points = parse_typed_number(fields["points"])
    if points is None:
        raise InputError(f"Enter the total for {side}, even if it is 0.", "totals")
    return -abs(points) if fields["minus"] and isinstance(points, int) else points


@routes.get("/rounds/<int:number>/seating")
def print_seating(night_id: str, number: int) -> Reply:
    return render_page("night/seating.html", build_printed_round(load_night(night_id), number))


@routes.get("/rounds/<int:number>/slips")
def print_score_sheets(night_id: str, number: int) -> Reply:
    return render_page("night/score_sheets.html", build_printed_round(load_night(night_id), number))


@routes.get("/standings")
def print_standings(night_id: str) -> Reply:
    return render_page("night/standings.html", build_overview(load_night(night_id)))


@routes.get("/standings.csv")
def download_standings(night_id: str) -> Response:
    from scorekeeper.book.spreadsheet.writer import format_standings_csv  # slow to load on a phone

    stored = load_night(night_id)
    name = f"pinochle-standings-{stored.night.date}.csv"
    return rendering.stream_download([format_standings_csv(stored)], name)
