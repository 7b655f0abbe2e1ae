"""The front page, and starting a game."""

import json
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import FieldList, Form, RadioField, SelectChoice, SelectField, StringField

from ...book import games, players, queries
from ...pinochle.game import Game, sides_for
from ...pinochle.refusal import Refused, listed
from ...pinochle.rules.rules import Rules
from ...pinochle.validation.games import read_game, read_players
from ..access import book
from ..forms import NumberField, require_valid, table_date
from ..rule_choices import RuleChoices

routes = Blueprint("home", __name__)
SEATS = 4


class NewGameForm(Form):
    rules = SelectField("Rules")
    players = FieldList(StringField(), min_entries=SEATS, max_entries=SEATS)
    dealer = RadioField(
        "Who deals first?",
        choices=[SelectChoice(str(seat)) for seat in range(SEATS)],
        coerce=int,
        default=0,
    )
    start = FieldList(NumberField(signed=True), min_entries=3, max_entries=3)
    start_hands = NumberField("Hands already played")


@routes.get("/")
def home() -> str:
    return render_template("home.html", playing=queries.in_progress(book(), 4))


@routes.route("/new", methods=["GET", "POST"])
def new_game() -> ResponseReturnValue:
    choices, message = RuleChoices.of(book()), ""
    form = NewGameForm(request.form, rules=choices.picked(request.args.get("rules")))
    form.rules.choices = [
        SelectChoice(key, label, _seating(rules)) for key, (label, rules) in choices.options.items()
    ]
    if request.method == "POST":
        try:
            require_valid(form)
            return redirect(
                url_for("play.game", game_id=_start(form, choices.rules(form.rules.data))), 303
            )
        except Refused as refusal:
            message = str(refusal)
    page = render_template(
        "new_game.html", form=form, known=players.remembered(book()), message=message
    )
    return page, 422 if message else 200


def _seating(rules: Rules) -> dict[str, str]:
    """What the form's script needs to show who plays with whom."""
    tables = [Game(rules, ("",) * size) for size in rules.player_counts]
    sides = {len(g.seats): [list(g.seats_of(side)) for side in g.sides] for g in tables}
    partners = " Partners sit corner to corner." if tables[-1].has_partners else ""
    hint = f"For {listed(rules.player_counts, 'or')} players.{partners}"
    return {"data-tables": json.dumps(sides), "data-hint": hint}


def _start(form: NewGameForm, rules: Rules) -> str:
    typed = [seat.data or "" for seat in form.players]
    taken = [seat for seat, name in enumerate(typed) if name.strip()]
    if len(taken) < min(rules.player_counts):
        taken = list(range(min(rules.player_counts)))  # so that the empty seat is named
    names = read_players(rules, [typed[seat] for seat in taken])
    if form.dealer.data not in taken:
        raise Refused("Nobody sits in the seat picked to deal.")
    said = {
        "rules": rules.key,
        "players": names,
        "first_dealer": taken.index(form.dealer.data),
        "start": [side.value or 0 for side in form.start][: sides_for(len(names))],
        "start_hands": form.start_hands.value,
    }
    # The same form sent twice is the same game.
    said["id"] = games.new_id((request.form.get("once") or games.new_id(), rules, said))
    kept, _ = games.create(book(), replace(read_game(said, table_date()), rules=rules))
    return kept.game.id


@routes.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    date = table_date(continuing=queries.get(book(), game_id).game.date)
    kept = games.rematch(book(), game_id, date, swap="swap" in request.form)
    return redirect(url_for("play.game", game_id=kept.game.id), 303)
