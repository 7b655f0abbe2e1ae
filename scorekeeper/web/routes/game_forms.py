"""The forms that change a game as a whole: its details, its start and its players."""

from collections.abc import Callable, Iterable

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from wtforms import (
    FieldList,
    Form,
    RadioField,
    SelectChoice,
    SelectField,
    StringField,
    TextAreaField,
)
from wtforms.widgets import DateInput

from scorekeeper.book import players, queries
from scorekeeper.book.edit import change_game
from scorekeeper.pinochle.entry import corrections, seats
from scorekeeper.pinochle.entry.record import Amendment, Change, GameRecord
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Substitute
from scorekeeper.pinochle.rule_sets import MAX_SIDES
from scorekeeper.pinochle.validation.games import Detail
from scorekeeper.screens.game import forms
from scorekeeper.screens.text import format_short_date
from scorekeeper.web.access import get_book
from scorekeeper.web.forms import (
    NumberField,
    build_seat_choices,
    get_phone_date,
    make_tap_id,
    parse_typed_number,
    validate_form,
)
from scorekeeper.web.rendering import redirect_to_game, render_page

routes = Blueprint("game_forms", __name__, url_prefix="/games/<game_id>")
Decide = Callable[[GameRecord], Change | None]


class GameDetailsForm(Form):
    first_dealer = SelectField("First dealer", coerce=int)
    goal = NumberField()
    date = StringField("Date", widget=DateInput())
    note = TextAreaField("Note")


class CarriedOverForm(Form):
    totals = FieldList(NumberField(signed=True), max_entries=MAX_SIDES)
    hands = NumberField("Hands already played")


class WrongNameForm(Form):
    wrong = RadioField("Which name is wrong?")
    right = StringField("Who is it really?")


class SubstituteForm(Form):
    seat = RadioField("Who leaves?", coerce=int)
    player = StringField("Who takes the seat?")
    first_hand = SelectField("Starting with", coerce=int)


@routes.route("/details", methods=["GET", "POST"])
def edit_details(game_id: str) -> ResponseReturnValue:
    page = forms.build_details_page(queries.get_game(get_book(), game_id).record)
    form = GameDetailsForm(request.form, page)
    form.first_dealer.choices = build_seat_choices(page.players)
    said = {
        Detail.FIRST_DEALER: form.first_dealer.data,
        Detail.GOAL: parse_typed_number(form.goal.data),
        Detail.DATE: form.date.data,
        Detail.NOTE: form.note.data or "",
    }
    to_come = form.date.data != page.date and (form.date.data or "") > get_phone_date()

    def decide(record: GameRecord) -> Change | None:
        altered = {key: value for key, value in said.items() if _is_field_changed(key, value)}
        change = corrections.amend_and_reopen(record, Amendment.DETAILS, altered)
        if to_come and request.form.get("confirmed") != form.date.data:
            raise InputError(
                f"{format_short_date(form.date.data or '')} is in the future. Is that right?"
            )
        return change

    was = _get_original_values(said.items())
    return _save_or_show_form(game_id, "details", page, form, decide, was=was, to_come=to_come)


@routes.route("/carried-over", methods=["GET", "POST"])
def edit_carried_over(game_id: str) -> ResponseReturnValue:
    page = forms.build_carried_over_page(queries.get_game(get_book(), game_id).record)
    form = CarriedOverForm(request.form, page)
    said = {box.name: parse_typed_number(box.data) or 0 for box in (*form.totals, form.hands)}

    def decide(record: GameRecord) -> Change | None:
        def value(name: str, now: int) -> object:
            return said[name] if name in said and _is_field_changed(name, said[name]) else now

        totals = enumerate(record.game.opening_totals)
        given = {
            Detail.START: [value(f"totals-{side}", total) for side, total in totals],
            Detail.START_HANDS: value("hands", record.game.start_hands),
        }
        return corrections.amend_and_reopen(record, Amendment.CARRIED_OVER, given)

    return _save_or_show_form(
        game_id, "carried_over", page, form, decide, was=_get_original_values(said.items())
    )


@routes.route("/names", methods=["GET", "POST"])
def replace_player(game_id: str) -> ResponseReturnValue:
    page = forms.build_names_page(
        queries.get_game(get_book(), game_id).game, players.list_player_names(get_book())
    )
    form = WrongNameForm(request.form)
    form.wrong.choices = [SelectChoice(name) for name in page.players]

    def decide(record: GameRecord) -> Change | None:
        return seats.replace_player(record, form.wrong.data, form.right.data or "")

    return _save_or_show_form(game_id, "names", page, form, decide)


@routes.route("/substitute", methods=["GET", "POST"])
def add_substitute(game_id: str) -> ResponseReturnValue:
    page = forms.build_substitute_page(
        queries.get_game(get_book(), game_id).record, players.list_player_names(get_book())
    )
    form = SubstituteForm(request.form)
    form.seat.choices = build_seat_choices(page.seated)
    form.first_hand.choices = [SelectChoice(str(n), label) for n, label in page.first_hands.items()]

    def decide(record: GameRecord) -> Change | None:
        return seats.add_substitute(
            record, form.seat.data, form.player.data or "", form.first_hand.data
        )

    return _save_or_show_form(game_id, "substitute", page, form, decide)


@routes.post("/substitute/drop")
def remove_substitute(game_id: str) -> ResponseReturnValue:
    form = request.form
    turn = Substitute(
        form.get("from_hand", 0, int), form.get("seat", 0, int), form.get("player", "")
    )
    change_game(get_book(), game_id, lambda r: seats.remove_substitute(r, turn), make_tap_id(*form))
    return redirect_to_game(game_id)


def _save_or_show_form(
    game_id: str, template: str, page: object, form: Form, decide: Decide, **more: object
) -> ResponseReturnValue:
    def if_valid(record: GameRecord) -> Change | None:
        validate_form(form)  # only now, as a form sent twice may no longer fit the game
        return decide(record)

    message = ""
    if request.method == "POST":
        try:
            change_game(get_book(), game_id, if_valid, make_tap_id(*request.form))
            return redirect_to_game(game_id)
        except InputError as refusal:
            message = str(refusal)
    return render_page(f"game/{template}.html", page, message, form=form, **more)


def _get_original_values(said: Iterable[tuple[str, object]]) -> dict[str, str]:
    """The values that the form first showed, for it to send back."""
    return {f"was-{name}": request.form.get(f"was-{name}", str(value)) for name, value in said}


def _is_field_changed(name: str, value: object) -> bool:
    """Only what was altered on this form is saved, so it cannot undo another phone's change."""
    return str(value) != request.form.get(f"was-{name}")
