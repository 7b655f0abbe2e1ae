"""Starting a night, saying who is here, and its name, date and ranking."""

from dataclasses import replace

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField, SelectChoice, SelectField, StringField, TextAreaField
from wtforms.widgets import DateInput

from scorekeeper.book import games, nights, players, rounds, saved_rules
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.night.models import EntryMode, Night, RankBy, flatten_entrants
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation.games import parse_date
from scorekeeper.pinochle.validation.name_lists import parse_pair_list, parse_player_list
from scorekeeper.pinochle.validation.nights import (
    parse_attendance,
    parse_night,
    parse_night_name,
    parse_ranking,
)
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import forms
from scorekeeper.screens.night.summary import build_night_heading, together
from scorekeeper.web.access import get_book
from scorekeeper.web.forms import get_phone_evening, load_rule_choices, validate_form
from scorekeeper.web.paging import build_next_page_url, parse_cursor
from scorekeeper.web.rendering import redirect_to_night, render_page

routes = Blueprint("nights", __name__)
PAGE_SIZE = 20
RANKINGS = [
    SelectChoice(RankBy.POINTS, "Points, then wins"),
    SelectChoice(RankBy.WINS, "Wins, then points"),
]
PARTNERS = [
    SelectChoice(EntryMode.PLAYERS, "Change each round"),
    SelectChoice(EntryMode.PAIRS, "Fixed pairs"),
]


class NewNightForm(Form):
    partners = RadioField("Partners", choices=PARTNERS, default=EntryMode.PLAYERS)
    names = TextAreaField()
    rules = SelectField("Rules", validate_choice=False)
    rank_by = SelectField(
        "Rank by", choices=[SelectChoice("", "What suits the rules"), *RANKINGS], default=""
    )
    name = StringField("Call this night")


class AttendanceForm(Form):
    names = TextAreaField()


class NightDetailsForm(Form):
    name = StringField("Call this night")
    date = StringField("Date", widget=DateInput())
    rank_by = SelectField("Rank by", choices=RANKINGS)


@routes.get("/nights")
def list_nights() -> ResponseReturnValue:
    found, older = nights.list_night_page(get_book(), PAGE_SIZE, parse_cursor())
    page = TemplateData(nights=list(map(build_night_heading, found)))
    return render_page("night/list.html", page, older=build_next_page_url(older))


@routes.route("/new-night", methods=["GET", "POST"])
def start_new_night() -> ResponseReturnValue:
    """The seats of a new game lead here too, with their names."""
    sent, message, turns = request.form or request.args, "", request.args.get("turns")
    seated = [name.strip() for key, name in sent.items() if key.startswith("players-")]
    ticked = [*filter(None, seated), *sent.getlist("who")]
    if "change" in request.form:
        return redirect(
            url_for(".start_new_night", turns=turns, who=ticked, rules=sent.get("rules")), 303
        )
    stored = nights.get_night(get_book(), request.args["from"]) if "from" in request.args else None
    before = stored.night if stored else None
    choices = forms.build_night_rule_choices(
        load_rule_choices(sent.get("rules")), sent.get("rules"), before
    )
    form = NewNightForm(request.form, rules=choices.picker.picked)
    form.rules.choices = [SelectChoice(*choice) for choice in choices.picker.labels.items()]
    if request.method == "POST":
        try:
            validate_form(form)
            return redirect_to_night(_create_night(form, choices.rules, ticked))
        except InputError as refusal:
            message = str(refusal)
    elif before:
        ticked = _prefill_from_night(form, before)
    latest = [] if before or turns else nights.list_night_page(get_book(), 1).nights
    page = forms.build_new_night_page(
        players.list_player_names(get_book()),
        latest,
        choices.picker,
        ticked,
        stored,
        taking_turns=bool(turns),
    )
    return render_page("night/new.html", page, message, form=form, ticked=ticked)


@routes.route("/nights/<night_id>/present", methods=["GET", "POST"])
def edit_attendance(night_id: str) -> ResponseReturnValue:
    stored, message = nights.get_night(get_book(), night_id), ""
    page = forms.build_attendance_page(stored, players.list_player_names(get_book()))
    form, was, ticked = AttendanceForm(request.form), page.present, page.present
    if request.method == "POST":
        was, ticked = request.form.getlist("was"), request.form.getlist("who")
        try:
            nights.change_night(
                get_book(),
                night_id,
                lambda n: _apply_attendance_changes(n, was, ticked, form.names.data or ""),
            )
            return redirect_to_night(night_id)
        except InputError as refusal:
            message = str(refusal)
    return render_page("night/present.html", page, message, form=form, was=was, ticked=ticked)


@routes.route("/nights/<night_id>/details", methods=["GET", "POST"])
def edit_night_details(night_id: str) -> ResponseReturnValue:
    stored, message = nights.get_night(get_book(), night_id), ""
    form, date_shown = (
        NightDetailsForm(request.form, stored.night),
        request.form.get("was-date", stored.night.date),
    )
    if request.method == "POST":
        try:
            if "delete" in request.form:
                nights.delete_night(get_book(), night_id)
                return redirect(url_for(".list_nights"), 303)
            name, rank_by = parse_night_name(form.name.data or ""), parse_ranking(form.rank_by.data)
            # Play may have moved the night since the form showed its date.
            date = parse_date(form.date.data) if form.date.data != date_shown else None
            nights.change_night(
                get_book(),
                night_id,
                lambda night: replace(night, name=name, rank_by=rank_by, date=date or night.date),
            )
            return redirect_to_night(night_id)
        except InputError as refusal:
            message = str(refusal)
    return render_page(
        "night/details.html", build_night_heading(stored), message, form=form, date_shown=date_shown
    )


def _create_night(form: NewNightForm, rules: Rules, ticked: list[str]) -> str:
    typed, who = form.names.data or "", form.partners.data
    said: dict[str, object] = {
        who: parse_pair_list(typed)
        if who == EntryMode.PAIRS
        else [*ticked, *parse_player_list(typed)],
        "rules": rules.key,
        "house_rules": rules.house,
        "rank_by": form.rank_by.data or None,
        "name": form.name.data,
    }
    # The same form sent twice is the same night.
    said["id"] = games.generate_id((request.form.get("once") or games.generate_id(), said))
    night = nights.create_night(get_book(), parse_night(said, get_phone_evening()))[0].night
    saved_rules.clear_rules_edit(get_book())
    if night.has_one_table:
        rounds.draw_round(get_book(), night.id, 1)
    return night.id


def _prefill_from_night(form: NewNightForm, before: Night) -> list[str]:
    """Returns whom to tick."""
    form.name.data, form.rank_by.data = before.name, before.rank_by
    form.partners.data = before.entry_mode
    if before.has_fixed_pairs:
        form.names.data = "\n".join(map(together, before.participants))
        return []
    return [name for (name,) in before.participants]


def _apply_attendance_changes(night: Night, was: list[str], ticked: list[str], typed: str) -> Night:
    """Only what was altered on this form is saved, so it cannot undo another phone's change."""
    left, came = set(was) - set(ticked), [name for name in ticked if name not in was]
    here = [each for each in night.present if each[0] not in left and each[0] not in came]
    here += [night.entrants_by_name.get(name, (name,)) for name in came]
    if night.has_fixed_pairs:
        return parse_attendance(night, {EntryMode.PAIRS: [*here, *parse_pair_list(typed)]})
    return parse_attendance(
        night, {EntryMode.PLAYERS: [*flatten_entrants(here), *parse_player_list(typed)]}
    )
