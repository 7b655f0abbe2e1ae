"""The forms that change a game as a whole: its details, its start and its players."""

from collections.abc import Iterable
from datetime import datetime

from flask import Blueprint, request
from wtforms import Form, SelectChoice, fields
from wtforms.widgets import DateInput

from scorekeeper.book.edit import Decider
from scorekeeper.pinochle.dates import format_short_date
from scorekeeper.pinochle.entry import corrections, seats
from scorekeeper.pinochle.entry.record import Amendment, Change, GameRecord, do_change
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Substitute
from scorekeeper.pinochle.limits import MAX_SIDES
from scorekeeper.pinochle.validation.games import Detail
from scorekeeper.screens.game import forms as pages
from scorekeeper.web import forms
from scorekeeper.web.rendering import Reply, redirect_to_game, render_page
from scorekeeper.web.storage import change_game, load_game, load_player_names

routes = Blueprint("game_forms", __name__, url_prefix="/games/<game_id>")


class GameDetailsForm(Form):
    first_dealer = fields.SelectField("First dealer", coerce=int)
    goal = forms.NumberField()
    date = fields.StringField("Date", widget=DateInput())
    note = fields.TextAreaField("Note")


class CarriedOverForm(Form):
    totals = fields.FieldList(forms.NumberField(signed=True), max_entries=MAX_SIDES)
    hands = forms.NumberField("Hands already played")


class WrongNameForm(Form):
    wrong = fields.RadioField("Which name is wrong?")
    right = fields.StringField("Who is really in that seat?")


class SubstituteForm(Form):
    seat = fields.RadioField("Who is leaving?", coerce=int)
    player = fields.StringField("Who takes the seat?")
    first_hand = fields.SelectField("Starting with", coerce=int)


@routes.route("/details", methods=["GET", "POST"])
def edit_details(game_id: str) -> Reply:
    page = pages.build_details_page(load_game(game_id).record)
    form = GameDetailsForm(request.form, page)
    form.first_dealer.choices = forms.build_seat_choices(page.players)
    values = {
        Detail.FIRST_DEALER: form.first_dealer.data,
        Detail.GOAL: forms.parse_typed_number(form.goal.data),
        Detail.DATE: form.date.data,
        Detail.NOTE: form.note.data or "",
    }
    if not page.goal:
        del values[Detail.GOAL]
    date, now = form.date.data or "", forms.parse_phone_clock() or datetime.now()
    is_future_date = form.date.data != page.date and date > now.date().isoformat()

    def decide(record: GameRecord) -> Change | None:
        altered = {key: value for key, value in values.items() if _is_field_changed(key, value)}
        change = corrections.amend_and_reopen(record, Amendment.DETAILS, altered)
        if is_future_date and request.form.get("confirmed") != form.date.data:
            raise InputError(f"{format_short_date(date)} is in the future. Is that right?")
        return change

    was = _get_original_values(values.items())
    return _save_or_show_form(
        game_id, "details", page, form, decide, was=was, is_future_date=is_future_date
    )


@routes.route("/carried-over", methods=["GET", "POST"])
def edit_carried_over(game_id: str) -> Reply:
    page = pages.build_carried_over_page(load_game(game_id).record)
    form = CarriedOverForm(request.form, page)
    boxes = (*form.totals, form.hands)
    typed = {box.name: forms.parse_typed_number(box.data) or 0 for box in boxes}

    def decide(record: GameRecord) -> Change | None:
        changed = {name: value for name, value in typed.items() if _is_field_changed(name, value)}
        totals = enumerate(record.game.opening_totals)
        given = {
            Detail.START: [changed.get(f"totals-{side}", total) for side, total in totals],
            Detail.START_HANDS: changed.get("hands", record.game.start_hands),
        }
        change = corrections.amend_and_reopen(record, Amendment.CARRIED_OVER, given)
        if change:
            forms.check_previewed(pages.preview_carried_over(do_change(record, change).game))
        return change

    was = _get_original_values(typed.items())
    try:
        return _save_or_show_form(
            game_id, "carried_over", page, form, decide, was=was, preview=None
        )
    except forms.PreviewNeededError as needed:
        return render_page("game/carried_over.html", page, form=form, was=was, preview=needed.text)


@routes.route("/names", methods=["GET", "POST"])
def replace_player(game_id: str) -> Reply:
    page = pages.build_names_page(load_game(game_id).game, load_player_names())
    form = WrongNameForm(request.form)
    form.wrong.choices = [SelectChoice(name) for name in page.players]

    def decide(record: GameRecord) -> Change | None:
        return seats.replace_player(record, form.wrong.data, form.right.data or "")

    return _save_or_show_form(game_id, "wrong_player", page, form, decide)


@routes.route("/substitute", methods=["GET", "POST"])
def add_substitute(game_id: str) -> Reply:
    page = pages.build_substitute_page(load_game(game_id).record, load_player_names())
    form = SubstituteForm(request.form)
    form.seat.choices = forms.build_seat_choices(page.seated)
    form.first_hand.choices = [SelectChoice(str(n), label) for n, label in page.first_hands.items()]

    def decide(record: GameRecord) -> Change | None:
        player = form.player.data or ""
        return seats.add_substitute(record, form.seat.data, player, form.first_hand.data)

    return _save_or_show_form(game_id, "substitute", page, form, decide)


@routes.post("/substitute/drop")
def remove_substitute(game_id: str) -> Reply:
    form = request.form
    from_hand, seat = form.get("from_hand", 0, int), form.get("seat", 0, int)
    substitute = Substitute(from_hand, seat, form.get("player", ""))
    change_game(game_id, lambda r: seats.remove_substitute(r, substitute), forms.make_tap_id(*form))
    return redirect_to_game(game_id)


def _save_or_show_form(
    game_id: str, template: str, page: object, form: Form, decide: Decider, **more: object
) -> Reply:
    def decide_if_valid(record: GameRecord) -> Change | None:
        forms.validate_form(form)  # only now, as a form sent twice may no longer fit the game
        return decide(record)

    message = ""
    if request.method == "POST":
        try:
            change_game(game_id, decide_if_valid, forms.make_tap_id(*request.form))
            return redirect_to_game(game_id)
        except InputError as error:
            message = str(error)
    return render_page(f"game/{template}.html", page, message, form=form, **more)


def _get_original_values(values: Iterable[tuple[str, object]]) -> dict[str, str]:
    """Return the values that the form first showed, for it to send back."""
    return {f"was-{name}": request.form.get(f"was-{name}", str(value)) for name, value in values}


def _is_field_changed(name: str, value: object) -> bool:
    """Return whether this form changed a field. Saving others could undo another phone's work."""
    return str(value) != request.form.get(f"was-{name}")
