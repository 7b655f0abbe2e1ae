"""Starting a night, saying who is here, editing its details and deleting it."""

from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint, request
from wtforms import Form, RadioField, SelectChoice, SelectField, StringField, TextAreaField
from wtforms.widgets import DateInput

from scorekeeper.book import nights, rounds, saved_rules
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.night.models import (
    ByeRule,
    Entrant,
    EntryMode,
    Movement,
    Night,
    RankBy,
    flatten_entrants,
)
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation import nights as validation
from scorekeeper.pinochle.validation.games import parse_date
from scorekeeper.pinochle.validation.name_lists import parse_pair_list, parse_player_list
from scorekeeper.pinochle.validation.nights import parse_attendance
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import forms
from scorekeeper.screens.night.summary import build_night_heading, join_names
from scorekeeper.web.forms import get_phone_evening, load_rule_choices, make_form_id, validate_form
from scorekeeper.web.paging import build_next_page_url, parse_cursor
from scorekeeper.web.rendering import Reply, redirect_to, redirect_to_night, render_page
from scorekeeper.web.storage import get_book, load_night, load_player_names

routes = Blueprint("nights", __name__)
PAGE_SIZE = 20
RANKINGS: dict[str, str] = {RankBy.POINTS: "Points, then wins", RankBy.WINS: "Wins, then points"}
PARTNERS: dict[str, str] = {
    EntryMode.PLAYERS: "New partners each round",
    EntryMode.PAIRS: "Same partners",
}
MOVEMENTS: dict[str, str] = {
    Movement.DRAW: "The app draws each round",
    Movement.LADDER: "Ladder: winners move up",
    Movement.CIRCLE: "Circle: winners move on",
}
BYES: dict[str, str] = {
    ByeRule.AVERAGE: "The round’s average",
    ByeRule.WINNERS: "The winners’ average",
}


class NightChoicesForm(Form):
    name = StringField("Name of this game night")
    movement = SelectField("Changing tables", choices=MOVEMENTS, default=Movement.DRAW)
    bye = SelectField("Points for sitting out", choices=BYES, default=ByeRule.AVERAGE)


class NewNightForm(NightChoicesForm):
    partners = RadioField("Partners", choices=PARTNERS, default=EntryMode.PLAYERS)
    names = TextAreaField()
    rules = SelectField("Rules", validate_choice=False)
    rank_by = SelectField("Rank players by", choices={"": "Automatic", **RANKINGS}, default="")


class AttendanceForm(Form):
    names = TextAreaField()


class NightDetailsForm(NightChoicesForm):
    date = StringField("Date", widget=DateInput())
    rank_by = SelectField("Rank players by", choices=RANKINGS)


@routes.get("/nights")
def list_nights() -> Reply:
    found, older = nights.list_night_page(get_book(), PAGE_SIZE, parse_cursor())
    page = TemplateData(nights=list(map(build_night_heading, found)))
    return render_page("night/list.html", page, older=build_next_page_url(older))


@routes.route("/new-night", methods=["GET", "POST"])
def start_new_night() -> Reply:
    """Show the form or start the night. The new game page leads here too, with its names."""
    sent, message, turns = request.form or request.args, "", request.args.get("turns")
    seated = [name.strip() for key, name in sent.items() if key.startswith("players-")]
    checked, wanted = [*filter(None, seated), *sent.getlist("who")], sent.get("rules")
    if "change" in request.form:
        return redirect_to(".start_new_night", turns=turns, who=checked, rules=wanted)
    stored = load_night(request.args["from"]) if "from" in request.args else None
    before = stored.night if stored else None
    choices = forms.build_night_rule_choices(load_rule_choices(wanted), wanted, before)
    form = NewNightForm(request.form, rules=choices.picker.picked)
    form.rules.choices = [SelectChoice(*choice) for choice in choices.picker.labels.items()]
    known, to_check = load_player_names(), ""
    if request.method == "POST":
        try:
            validate_form(form)
            typed, to_check = _read_typed_names(form.names, EntryMode(form.partners.data), known)
            if not to_check:
                return redirect_to_night(_create_night(form, choices.rules, checked, typed))
        except InputError as error:
            message = str(error)
    elif before:
        checked = _prefill_from_night(form, before)
    latest = [] if before or turns else nights.list_night_page(get_book(), 1).nights
    page = forms.build_new_night_page(
        known, latest, choices.picker, checked, stored, taking_turns=bool(turns)
    )
    return render_page(
        "night/new.html", page, message, form=form, checked=checked, to_check=to_check
    )


@routes.route("/nights/<night_id>/present", methods=["GET", "POST"])
def edit_attendance(night_id: str) -> Reply:
    stored, known, message, to_check = load_night(night_id), load_player_names(), "", ""
    page = forms.build_attendance_page(stored, known)
    form, was, checked = AttendanceForm(request.form), page.present, page.present
    if request.method == "POST":
        was, checked = request.form.getlist("was"), request.form.getlist("who")
        try:
            typed, to_check = _read_typed_names(form.names, stored.night.entry_mode, known)
            if not to_check:
                change = partial(_change_attendance, was, checked, typed)
                nights.change_night(get_book(), night_id, change)
                return redirect_to_night(night_id)
        except InputError as error:
            message = str(error)
    return render_page(
        "night/attendance.html",
        page,
        message,
        form=form,
        was=was,
        checked=checked,
        to_check=to_check,
    )


@routes.route("/nights/<night_id>/details", methods=["GET", "POST"])
def edit_night_details(night_id: str) -> Reply:
    stored, message = load_night(night_id), ""
    form = NightDetailsForm(request.form, stored.night)
    date_shown = request.form.get("was-date", stored.night.date)
    if request.method == "POST":
        try:
            changes: dict[str, Any] = {"name": validation.parse_night_name(form.name.data or "")}
            changes["rank_by"] = validation.parse_ranking(form.rank_by.data)
            changes["movement"] = validation.parse_movement(form.movement.data)
            changes["bye"] = validation.parse_bye_rule(form.bye.data)
            if form.date.data != date_shown:  # play may have moved the night since it was shown
                changes["date"] = parse_date(form.date.data)
            nights.change_night(get_book(), night_id, lambda night: replace(night, **changes))
            return redirect_to_night(night_id)
        except InputError as error:
            message = str(error)
    page = build_night_heading(stored)
    return render_page("night/details.html", page, message, form=form, date_shown=date_shown)


@routes.route("/nights/<night_id>/delete", methods=["GET", "POST"])
def delete_night(night_id: str) -> Reply:
    page, message = build_night_heading(load_night(night_id)), ""
    if request.method == "POST":
        try:
            nights.delete_night(get_book(), night_id)
            return redirect_to(".list_nights")
        except InputError as error:
            message = str(error)
    return render_page("night/delete.html", page, message)


def _read_typed_names(
    box: TextAreaField, mode: EntryMode, known: list[str]
) -> tuple[list[Entrant], str]:
    """Return the typed entrants. A list that is more than names must be checked first."""
    text = box.data or ""
    found = parse_pair_list(text, known) if mode is EntryMode.PAIRS else parse_player_list(text)
    if to_check := forms.ask_to_check_names(
        found, known, was_checked="was-checked" in request.form
    ):
        box.data = "\n".join(map(join_names, found.entrants))
    return found.entrants, to_check


def _create_night(
    form: NewNightForm, rules: Rules, checked: list[str], typed: list[Entrant]
) -> str:
    mode = form.partners.data
    has_pairs = mode == EntryMode.PAIRS
    fields: dict[str, object] = {
        mode: typed if has_pairs else [*checked, *flatten_entrants(typed)],
        **rules.as_json(),
        "rank_by": form.rank_by.data or None,
        "movement": form.movement.data,
        "bye": form.bye.data,
        "name": form.name.data,
    }
    fields["id"] = make_form_id(fields)  # the same form sent twice is the same night
    stored, _ = nights.create_night(get_book(), validation.parse_night(fields, get_phone_evening()))
    saved_rules.clear_rules_edit(get_book())
    if stored.night.has_one_table:
        rounds.draw_round(get_book(), stored.night.id, 1)
    return stored.night.id


def _prefill_from_night(form: NewNightForm, before: Night) -> list[str]:
    """Fill in the form from an earlier night, and return the names to check."""
    form.name.data, form.rank_by.data = before.name, before.rank_by
    form.partners.data = before.entry_mode
    form.movement.data, form.bye.data = before.movement, before.bye
    if before.has_fixed_pairs:
        form.names.data = "\n".join(map(join_names, before.participants))
        return []
    return [name for (name,) in before.participants]


def _change_attendance(
    was: list[str], checked: list[str], typed: list[Entrant], night: Night
) -> Night:
    """Apply only what this form changed, so that it cannot undo another phone's change."""
    left, came = set(was) - set(checked), [name for name in checked if name not in was]
    here = [names for names in night.present if names[0] not in left and names[0] not in came]
    here += [night.entrants_by_name.get(name, (name,)) for name in came]
    if night.has_fixed_pairs:
        return parse_attendance(night, {EntryMode.PAIRS: [*here, *typed]})
    return parse_attendance(night, {EntryMode.PLAYERS: flatten_entrants([*here, *typed])})
