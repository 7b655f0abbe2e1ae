"""Starting a night, saying who is here, and its name, date and ranking."""

from dataclasses import replace

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField, SelectChoice, SelectField, StringField, TextAreaField
from wtforms.widgets import DateInput

from scorekeeper.book import games, players, saved_rules
from scorekeeper.book.nights import queries, rounds, running
from scorekeeper.pinochle.night.night import Entered, Night, RankBy, names_in
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.validation.details import read_date
from scorekeeper.pinochle.validation.name_lists import typed_pairs, typed_players
from scorekeeper.pinochle.validation.nights import (
    read_night,
    read_night_name,
    read_present,
    read_ranking,
)
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import gathering
from scorekeeper.screens.night.heading import heading, together
from scorekeeper.web.access import book
from scorekeeper.web.forms import load_rule_choices, require_valid, table_date
from scorekeeper.web.paging import page_after, read_cursor
from scorekeeper.web.rendering import show, to_night

routes = Blueprint("nights", __name__)
PAGE = 20
RANKINGS = [
    SelectChoice(RankBy.POINTS, "Points, then wins"),
    SelectChoice(RankBy.WINS, "Wins, then points"),
]
PARTNERS = [
    SelectChoice(Entered.PLAYERS, "Change each round"),
    SelectChoice(Entered.PAIRS, "Fixed pairs"),
]


class NewNightForm(Form):
    partners = RadioField("Partners", choices=PARTNERS, default=Entered.PLAYERS)
    names = TextAreaField()
    rules = SelectField("Rules", validate_choice=False)
    rank_by = SelectField(
        "Rank by", choices=[SelectChoice("", "What suits the rules"), *RANKINGS], default=""
    )
    name = StringField("Call this night")


class PresentForm(Form):
    names = TextAreaField()


class DetailsForm(Form):
    name = StringField("Call this night")
    date = StringField("Date", widget=DateInput())
    rank_by = SelectField("Rank by", choices=RANKINGS)


@routes.get("/nights")
def every_night() -> ResponseReturnValue:
    found, older = queries.page(book(), PAGE, read_cursor())
    page = TemplateData(nights=list(map(heading, found)))
    return show("night/list.html", page, older=page_after(older))


@routes.route("/new-night", methods=["GET", "POST"])
def new_night() -> ResponseReturnValue:
    """The seats of a new game lead here too, with their names."""
    sent, message, turns = request.form or request.args, "", request.args.get("turns")
    seated = [name.strip() for key, name in sent.items() if key.startswith("players-")]
    ticked = [*filter(None, seated), *sent.getlist("who")]
    if "change" in request.form:
        return redirect(
            url_for(".new_night", turns=turns, who=ticked, rules=sent.get("rules")), 303
        )
    stored = queries.get(book(), request.args["from"]) if "from" in request.args else None
    before = stored.night if stored else None
    choices = gathering.night_choices(
        load_rule_choices(sent.get("rules")), sent.get("rules"), before
    )
    form = NewNightForm(request.form, rules=choices.picker.picked)
    form.rules.choices = [SelectChoice(*choice) for choice in choices.picker.labels.items()]
    if request.method == "POST":
        try:
            require_valid(form)
            return to_night(_start(form, choices.rules, ticked))
        except Refused as refusal:
            message = str(refusal)
    elif before:
        ticked = _fill_in(form, before)
    latest = [] if before or turns else queries.page(book(), 1).nights
    page = gathering.new_night_page(
        players.remembered(book()), latest, choices.picker, ticked, stored, taking_turns=bool(turns)
    )
    return show("night/new.html", page, message, form=form, ticked=ticked)


@routes.route("/nights/<night_id>/present", methods=["GET", "POST"])
def present(night_id: str) -> ResponseReturnValue:
    stored, message = queries.get(book(), night_id), ""
    page = gathering.present_page(stored, players.remembered(book()))
    form, was, ticked = PresentForm(request.form), page.present, page.present
    if request.method == "POST":
        was, ticked = request.form.getlist("was"), request.form.getlist("who")
        try:
            running.change(book(), night_id, lambda n: _with(n, was, ticked, form.names.data or ""))
            return to_night(night_id)
        except Refused as refusal:
            message = str(refusal)
    return show("night/present.html", page, message, form=form, was=was, ticked=ticked)


@routes.route("/nights/<night_id>/details", methods=["GET", "POST"])
def details(night_id: str) -> ResponseReturnValue:
    stored, message = queries.get(book(), night_id), ""
    form, date_shown = (
        DetailsForm(request.form, stored.night),
        request.form.get("was-date", stored.night.date),
    )
    if request.method == "POST":
        try:
            if "delete" in request.form:
                running.delete(book(), night_id)
                return redirect(url_for(".every_night"), 303)
            name, rank_by = read_night_name(form.name.data or ""), read_ranking(form.rank_by.data)
            # Play may have moved the night since the form showed its date.
            date = read_date(form.date.data) if form.date.data != date_shown else None
            running.change(
                book(),
                night_id,
                lambda night: replace(night, name=name, rank_by=rank_by, date=date or night.date),
            )
            return to_night(night_id)
        except Refused as refusal:
            message = str(refusal)
    return show("night/details.html", heading(stored), message, form=form, date_shown=date_shown)


def _start(form: NewNightForm, rules: Rules, ticked: list[str]) -> str:
    typed, who = form.names.data or "", form.partners.data
    said: dict[str, object] = {
        who: typed_pairs(typed) if who == Entered.PAIRS else [*ticked, *typed_players(typed)],
        "rules": rules.key,
        "house_rules": rules.house,
        "rank_by": form.rank_by.data or None,
        "name": form.name.data,
    }
    # The same form sent twice is the same night.
    said["id"] = games.new_id((request.form.get("once") or games.new_id(), said))
    night = running.create(book(), read_night(said, table_date()))[0].night
    saved_rules.picked_afresh(book())
    if night.has_one_table:
        rounds.draw_round(book(), night.id, 1)
    return night.id


def _fill_in(form: NewNightForm, before: Night) -> list[str]:
    """Returns whom to tick."""
    form.name.data, form.rank_by.data = before.name, before.rank_by
    form.partners.data = before.entered
    if before.fixed_pairs:
        form.names.data = "\n".join(map(together, before.taking_part))
        return []
    return [name for (name,) in before.taking_part]


def _with(night: Night, was: list[str], ticked: list[str], typed: str) -> Night:
    """Only what was altered on this form is saved, so it cannot undo another phone's change."""
    left, came = set(was) - set(ticked), [name for name in ticked if name not in was]
    here = [each for each in night.present if each[0] not in left and each[0] not in came]
    here += [night.entrant_of.get(name, (name,)) for name in came]
    if night.fixed_pairs:
        return read_present(night, {Entered.PAIRS: [*here, *typed_pairs(typed)]})
    return read_present(night, {Entered.PLAYERS: [*names_in(here), *typed_players(typed)]})
