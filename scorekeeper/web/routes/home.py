"""The front page, and starting a game."""

from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import FieldList, Form, RadioField, SelectChoice, SelectField, StringField

from scorekeeper.book import games, saved_rules, scorebooks
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.validation.games import read_game
from scorekeeper.pinochle.validation.players import read_players
from scorekeeper.screens.home import home_page
from scorekeeper.screens.new_game import HowManyPage, SeatsPage, WhichGamePage, new_game_page
from scorekeeper.screens.rule_choices import rule_choices
from scorekeeper.web.access import book, open_to_all
from scorekeeper.web.forms import NumberField, by_seat, require_valid, table_date, typed_number
from scorekeeper.web.rendering import show, to_game
from scorekeeper.web.storage import database, offer_earlier_scorebooks

routes = Blueprint("home", __name__)
_SEATINGS = [seating for rules in RULE_SETS.values() for seating in rules.seatings]
SEATS = max(seating.players for seating in _SEATINGS)
SIDES = max(seating.side_count for seating in _SEATINGS)
TEMPLATES = {
    HowManyPage: "new_game/how_many.html",
    WhichGamePage: "new_game/which_game.html",
    SeatsPage: "new_game/seats.html",
}


class NewGameForm(Form):
    rules = SelectField("Rules")
    players = FieldList(StringField(), min_entries=SEATS, max_entries=SEATS)
    dealer = RadioField("Who deals first?", choices=by_seat([""] * SEATS), coerce=int, default=0)
    start = FieldList(NumberField(signed=True), min_entries=SIDES, max_entries=SIDES)
    start_hands = NumberField("Hands already played")


@routes.get("/")
def home() -> ResponseReturnValue:
    return show("home.html", home_page(book()), earlier=offer_earlier_scorebooks())


@routes.get("/health")
@open_to_all
def health() -> ResponseReturnValue:
    """Fails with a 503, like any other route, when the database does not answer."""
    scorebooks.first(database())
    return {"status": "ok"}


@routes.route("/new", methods=["GET", "POST"])
def new_game() -> ResponseReturnValue:
    if "change" in request.form:
        return redirect(_changed(), 303)
    sent, message = request.form or request.args, ""
    choices, seats = rule_choices(book(), sent.get("rules")), sent.get("seats", type=int)
    form = NewGameForm(sent, rules=choices.picker.picked)
    form.rules.choices = [SelectChoice(*choice) for choice in choices.picker.labels.items()]
    if request.method == "POST":
        try:
            require_valid(form)
            return to_game(_start(form, choices.rules, seats))
        except Refused as refusal:
            message, seats = str(refusal), seats or max(choices.rules.player_counts)
    page = new_game_page(book(), choices, seats, choosing="choose" in sent)
    return show(TEMPLATES[type(page)], page, message, form=form, typed=_typed())


def _typed() -> dict[str, str]:
    """Names and totals, which follow the table from one question to the next."""
    typed = {k: v for k, v in request.values.items() if k.startswith(("players-", "start"))}
    return typed if any(typed.values()) else {}


def _changed() -> str:
    """Where a button for another number of players, or another game, leads."""
    query = {"rules": request.form.get("rules", ""), **request.args.to_dict(), **_typed()}
    return f"{url_for('.new_game')}?{urlencode(query)}"


def _start(form: NewGameForm, rules: Rules, seats: int | None) -> str:
    typed = [seat.data or "" for seat in form.players]
    taken = [seat for seat, name in enumerate(typed) if name.strip()]
    wanted = seats if seats in rules.player_counts else min(rules.player_counts)
    if len(taken) < wanted:
        taken = list(range(wanted))  # so that the empty seat is named
    names = read_players(rules, [typed[seat] for seat in taken])
    if form.dealer.data not in taken:
        raise Refused("Nobody sits in the seat picked to deal.")
    totals = form.start.data[: rules.seating(len(names)).side_count]
    said = {
        "rules": rules.key,
        "players": names,
        "first_dealer": taken.index(form.dealer.data),
        "start": [typed_number(total) or 0 for total in totals],
        "start_hands": typed_number(form.start_hands.data),
    }
    # The same form sent twice is the same game.
    said["id"] = games.new_id((request.form.get("once") or games.new_id(), rules, said))
    stored, _ = games.create(book(), replace(read_game(said, table_date()), rules=rules))
    saved_rules.picked_afresh(book())
    return stored.game.id
