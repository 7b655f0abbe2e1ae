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

from scorekeeper.book import edit, players, queries
from scorekeeper.pinochle.entry import corrections, seats
from scorekeeper.pinochle.entry.changes import Amended, Change
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.game import Substitute
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rule_sets import MAX_SIDES
from scorekeeper.pinochle.validation.details import Detail
from scorekeeper.screens.game import amending
from scorekeeper.screens.words import short_date
from scorekeeper.web.access import book
from scorekeeper.web.forms import NumberField, by_seat, require_valid, tap_id, today, typed_number
from scorekeeper.web.rendering import show, to_game

routes = Blueprint("amending", __name__, url_prefix="/games/<game_id>")
Decide = Callable[[Record], Change | None]


class DetailsForm(Form):
    first_dealer = SelectField("First dealer", coerce=int)
    goal = NumberField()
    date = StringField("Date", widget=DateInput())
    note = TextAreaField("Note")


class CarriedOverForm(Form):
    totals = FieldList(NumberField(signed=True), max_entries=MAX_SIDES)
    hands = NumberField("Hands already played")


class NameForm(Form):
    wrong = RadioField("Which name is wrong?")
    right = StringField("Who is it really?")


class SubstituteForm(Form):
    seat = RadioField("Who leaves?", coerce=int)
    player = StringField("Who takes the seat?")
    first_hand = SelectField("Starting with", coerce=int)


@routes.route("/details", methods=["GET", "POST"])
def details(game_id: str) -> ResponseReturnValue:
    page = amending.details_page(queries.get(book(), game_id).record)
    form = DetailsForm(request.form, page)
    form.first_dealer.choices = by_seat(page.players)
    said = {
        Detail.FIRST_DEALER: form.first_dealer.data,
        Detail.GOAL: typed_number(form.goal.data),
        Detail.DATE: form.date.data,
        Detail.NOTE: form.note.data or "",
    }
    to_come = form.date.data != page.date and (form.date.data or "") > today()

    def decide(record: Record) -> Change | None:
        altered = {key: value for key, value in said.items() if _altered(key, value)}
        change = corrections.amend_and_ask(record, Amended.DETAILS, altered)
        if to_come and request.form.get("confirmed") != form.date.data:
            raise Refused(f"{short_date(form.date.data or '')} is in the future. Is that right?")
        return change

    was = _was(said.items())
    return _saved_or_shown(game_id, "details", page, form, decide, was=was, to_come=to_come)


@routes.route("/carried-over", methods=["GET", "POST"])
def carried_over(game_id: str) -> ResponseReturnValue:
    page = amending.carried_over_page(queries.get(book(), game_id).record)
    form = CarriedOverForm(request.form, page)
    said = {box.name: typed_number(box.data) or 0 for box in (*form.totals, form.hands)}

    def decide(record: Record) -> Change | None:
        def value(name: str, now: int) -> object:
            return said[name] if name in said and _altered(name, said[name]) else now

        totals = enumerate(record.game.opening_totals)
        given = {
            Detail.START: [value(f"totals-{side}", total) for side, total in totals],
            Detail.START_HANDS: value("hands", record.game.start_hands),
        }
        return corrections.amend_and_ask(record, Amended.CARRIED_OVER, given)

    return _saved_or_shown(game_id, "carried_over", page, form, decide, was=_was(said.items()))


@routes.route("/names", methods=["GET", "POST"])
def names(game_id: str) -> ResponseReturnValue:
    page = amending.names_page(queries.get(book(), game_id).game, players.remembered(book()))
    form = NameForm(request.form)
    form.wrong.choices = [SelectChoice(name) for name in page.players]

    def decide(record: Record) -> Change | None:
        return seats.correct_name(record, form.wrong.data, form.right.data or "")

    return _saved_or_shown(game_id, "names", page, form, decide)


@routes.route("/substitute", methods=["GET", "POST"])
def substitute(game_id: str) -> ResponseReturnValue:
    page = amending.substitute_page(queries.get(book(), game_id).record, players.remembered(book()))
    form = SubstituteForm(request.form)
    form.seat.choices = by_seat(page.seated)
    form.first_hand.choices = [SelectChoice(str(n), label) for n, label in page.first_hands.items()]

    def decide(record: Record) -> Change | None:
        return seats.add_substitute(
            record, form.seat.data, form.player.data or "", form.first_hand.data
        )

    return _saved_or_shown(game_id, "substitute", page, form, decide)


@routes.post("/substitute/drop")
def drop_substitute(game_id: str) -> ResponseReturnValue:
    form = request.form
    turn = Substitute(
        form.get("from_hand", 0, int), form.get("seat", 0, int), form.get("player", "")
    )
    edit.change(book(), game_id, lambda r: seats.drop_substitute(r, turn), tap_id(*form))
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


def _was(said: Iterable[tuple[str, object]]) -> dict[str, str]:
    """The values that the form first showed, for it to send back."""
    return {f"was-{name}": request.form.get(f"was-{name}", str(value)) for name, value in said}


def _altered(name: str, value: object) -> bool:
    """Only what was altered on this form is saved, so it cannot undo another phone's change."""
    return str(value) != request.form.get(f"was-{name}")
