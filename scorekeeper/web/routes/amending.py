"""The forms that change a game as a whole: its details, its start and its players."""

from collections.abc import Callable, Mapping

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

from ...book import edit, players, queries
from ...pinochle.entry import corrections
from ...pinochle.entry.changes import Amended, Change
from ...pinochle.entry.record import Record
from ...pinochle.refusal import Refused
from ...pinochle.validation.details import Detail
from ...screens.game import amending
from ..access import book
from ..forms import NumberField, by_seat, require_valid, tap_id, typed_number
from ..rendering import show, to_game

routes = Blueprint("amending", __name__, url_prefix="/games/<game_id>")
Decide = Callable[[Record], Change | None]


class DetailsForm(Form):
    first_dealer = SelectField("First dealer", coerce=int)
    goal = NumberField()
    date = StringField("Date", widget=DateInput())
    note = TextAreaField("Note")


class CarriedOverForm(Form):
    totals = FieldList(NumberField(signed=True), max_entries=6)
    hands = NumberField("Hands already played")


class NameForm(Form):
    wrong = RadioField("Which name is wrong?")
    right = StringField("Who is it really?")


class SubstituteForm(Form):
    seat = RadioField("Who leaves?", coerce=int)
    player = StringField("Who takes the seat?")
    from_hand = SelectField("Starting with", coerce=int)


@routes.route("/details", methods=["GET", "POST"])
def details(game_id: str) -> ResponseReturnValue:
    page = amending.details_page(queries.get(book(), game_id).game)
    form = DetailsForm(request.form, page)
    form.first_dealer.choices = by_seat(page.players)
    said = {
        Detail.FIRST_DEALER: form.first_dealer.data,
        Detail.GOAL: typed_number(form.goal.data),
        Detail.DATE: form.date.data,
        Detail.NOTE: form.note.data or "",
    }
    decide = _where_altered(Amended.DETAILS, said)
    return _saved_or_shown(game_id, "details", page, form, decide, was=_was(said))


@routes.route("/carried-over", methods=["GET", "POST"])
def carried_over(game_id: str) -> ResponseReturnValue:
    page = amending.carried_over_page(queries.get(book(), game_id).record)
    form = CarriedOverForm(request.form, page)
    said = {
        Detail.START: [typed_number(total) or 0 for total in form.totals.data],
        Detail.START_HANDS: typed_number(form.hands.data),
    }
    decide = _where_altered(Amended.CARRIED_OVER, said)
    return _saved_or_shown(game_id, "carried_over", page, form, decide, was=_was(said))


@routes.route("/names", methods=["GET", "POST"])
def names(game_id: str) -> ResponseReturnValue:
    page = amending.names_page(queries.get(book(), game_id).game, players.remembered(book()))
    form = NameForm(request.form)
    form.wrong.choices = [SelectChoice(name) for name in page.players]

    def decide(record: Record) -> Change | None:
        return corrections.correct_name(record, form.wrong.data, form.right.data or "")

    return _saved_or_shown(game_id, "names", page, form, decide)


@routes.route("/substitute", methods=["GET", "POST"])
def substitute(game_id: str) -> ResponseReturnValue:
    page = amending.substitute_page(queries.get(book(), game_id).record, players.remembered(book()))
    form = SubstituteForm(request.form)
    form.seat.choices = by_seat(page.seated)
    form.from_hand.choices = [SelectChoice(str(n), label) for n, label in page.from_hands.items()]

    def decide(record: Record) -> Change | None:
        return corrections.add_substitute(record, {**form.data, "player": form.player.data or ""})

    return _saved_or_shown(game_id, "substitute", page, form, decide)


@routes.post("/substitute/drop")
def drop_substitute(game_id: str) -> ResponseReturnValue:
    seat, from_hand = (request.form.get(name, -1, int) for name in ("seat", "from_hand"))
    edit.change(
        book(), game_id, lambda record: corrections.drop_substitute(record, seat, from_hand)
    )
    return to_game(game_id)


def _saved_or_shown(
    game_id: str, template: str, page: object, form: Form, decide: Decide, **more: object
) -> ResponseReturnValue:
    def if_valid(record: Record) -> Change | None:
        require_valid(form)  # only now, as a form sent twice may no longer fit the game
        return decide(record)

    message = ""
    if request.method == "POST":
        try:
            edit.change(book(), game_id, if_valid, tap_id(*request.form))
            return to_game(game_id)
        except Refused as refusal:
            message = str(refusal)
    return show(f"game/{template}.html", page, message, form=form, **more)


def _was(said: Mapping[Detail, object]) -> dict[str, str]:
    """The values that the form first showed, for it to send back."""
    return {f"was-{key}": request.form.get(f"was-{key}", str(value)) for key, value in said.items()}


def _where_altered(act: Amended, said: Mapping[Detail, object]) -> Decide:
    """Only what was altered on this form is saved, so it cannot undo another phone's change."""
    altered = {k: value for k, value in said.items() if str(value) != request.form.get(f"was-{k}")}
    return lambda record: corrections.amend(record, act, altered)
