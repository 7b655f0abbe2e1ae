"""The organiser's page, and what is done to a round from it."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, FieldList, Form, FormField

from scorekeeper.book import players
from scorekeeper.book.nights import queries, rounds
from scorekeeper.book.queries import get
from scorekeeper.pinochle.refusal import Conflict, Refused
from scorekeeper.screens.night import changing
from scorekeeper.screens.night.organiser import organiser_page
from scorekeeper.web.access import book
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms import NumberField, typed_number
from scorekeeper.web.rendering import show, to_game, to_night

routes = Blueprint("rounds", __name__, url_prefix="/nights/<night_id>")


class TotalForm(Form):
    points = NumberField()
    minus = BooleanField("Minus")  # a phone's number keys have none


class TotalsForm(Form):
    sides = FieldList(FormField(TotalForm), min_entries=2, max_entries=2)


@routes.route("", methods=["GET", "POST"])
def night(night_id: str) -> ResponseReturnValue:
    """Its buttons post to its own address, so a refusal leaves a page that can stay live."""
    form, message, status = request.form, "", 200
    try:
        if "take_back" in form:
            rounds.take_back(book(), night_id, form["take_back"])
        if "draw" in form:
            number = form.get("draw", 0, int)
            drawn = rounds.draw_round(book(), night_id, number).night.round(number)
            game_id = drawn.only_game if "play" in form else None
            return to_game(game_id) if game_id else to_night(night_id)
        if form:
            return to_night(night_id)
    except Conflict as conflict:
        message, status = str(conflict), status_of(conflict)
    version = queries.version_with_taps(book(), night_id)  # first, so that no change is missed
    stored = queries.get(book(), night_id)
    number = request.args.get("round", type=int) or len(stored.night.rounds)
    games = queries.get_round_games(book(), stored.night.round(number)) if number else {}
    known = [] if number else players.remembered(book(), with_a_game=True)
    page = organiser_page(stored, version, number, games, known)
    return show("night/organiser.html", page, message)[0], status


@routes.get("/version")
def version(night_id: str) -> Response:
    return Response(queries.version_with_taps(book(), night_id), content_type="text/plain")


@routes.route("/swap", methods=["GET", "POST"])
def swap(night_id: str) -> ResponseReturnValue:
    ticked, message = request.form.getlist("who"), ""
    if request.method == "POST":
        try:
            if len(ticked) != 2:
                raise Refused(f"Tick two to swap, not {len(ticked)}.")
            rounds.swap(book(), night_id, ticked[0], ticked[1], request.form.get("seen", ""))
            return to_night(night_id)
        except Refused as refusal:
            message = str(refusal)
    stored = queries.get(book(), night_id)
    games = queries.get_round_games(book(), stored.night.round(len(stored.night.rounds) or 1))
    page = changing.swap_page(stored, games)
    return show("night/swap.html", page, message, ticked=ticked)


@routes.route("/rounds/<int:number>/tables/<int:table>", methods=["GET", "POST"])
def totals(night_id: str, number: int, table: int) -> ResponseReturnValue:
    stored, message, sure = queries.get(book(), night_id), "", ""
    page = changing.totals_page(stored, get(book(), stored.night.table(number, table).game))
    entered = [{"points": abs(n), "minus": n < 0} for n in page.totals if page.from_paper]
    form = TotalsForm(request.form, sides=entered)
    if request.method == "POST":
        try:
            said = [_total(*each) for each in zip(page.sides, form.sides.data, strict=True)]
            sure = str(said)
            if (doubt := changing.doubt(stored, said)) and request.form.get("sure") != sure:
                raise Refused(doubt)
            seen = rounds.Seen(request.form.get("seen", ""), request.form.getlist("was", int))
            rounds.enter_totals(book(), night_id, (number, table), said, seen)
            return to_night(night_id, round=number if number < len(stored.night.rounds) else None)
        except Refused as refusal:
            message = str(refusal)
    return show("night/totals.html", page, message, form=form, sure=sure)


@routes.route("/rounds/<int:number>/time", methods=["GET", "POST"])
def time_is_up(night_id: str, number: int) -> ResponseReturnValue:
    if request.method == "POST":
        rounds.call_time(book(), night_id, number)
        return to_night(night_id)
    stored = queries.get(book(), night_id)
    games = queries.get_round_games(book(), stored.night.round(number))
    return show("night/time.html", changing.time_page(stored, number, games))


def _total(side: str, said: dict[str, object]) -> object:
    points = typed_number(said["points"])
    if points is None:
        raise Refused(f"Enter the total of {side}. For none, enter 0.", "totals")
    return -abs(points) if said["minus"] and isinstance(points, int) else points
