"""The front page, and starting a game."""

from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import FieldList, Form, RadioField, SelectChoice, SelectField, StringField

from scorekeeper.book import games, players, queries, saved_rules, scorebooks
from scorekeeper.book.nights import queries as nights
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.meld import cards_for
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rule_sets import MAX_PLAYERS, MAX_SIDES
from scorekeeper.pinochle.rules.rules import MeldKind, Rules
from scorekeeper.pinochle.validation.games import read_game
from scorekeeper.pinochle.validation.players import read_players
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.history import build_game_in_play
from scorekeeper.screens.new_game import new_game_page
from scorekeeper.screens.night.heading import heading
from scorekeeper.web.access import book, open_to_all
from scorekeeper.web.forms import (
    NumberField,
    by_seat,
    load_rule_choices,
    require_valid,
    table_date,
    typed_number,
)
from scorekeeper.web.rendering import show, to_game
from scorekeeper.web.storage import database, offer_earlier_scorebooks

routes = Blueprint("home", __name__)
GAMES_OFFERED = 4
NIGHTS_OFFERED = 2


class NewGameForm(Form):
    rules = SelectField("Rules")
    players = FieldList(StringField(), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS)
    dealer = RadioField(
        "Who deals first?", choices=by_seat([""] * MAX_PLAYERS), coerce=int, default=0
    )
    start = FieldList(NumberField(signed=True), min_entries=MAX_SIDES, max_entries=MAX_SIDES)
    start_hands = NumberField("Hands already played")


@routes.get("/")
def home() -> ResponseReturnValue:
    """Show the games in play. A family that takes turns sees its game, and a club its night."""
    playing, headings = queries.in_progress(book(), GAMES_OFFERED), []
    for stored in nights.under_way(book(), NIGHTS_OFFERED):
        latest = stored.night.rounds[-1] if stored.night.rounds else None
        if latest and latest.only_game and latest.open_tables(stored.scores):
            playing += nights.get_round_games(book(), latest).values()
        else:
            headings.append(heading(stored))
    playing.sort(key=lambda each: (each.game.date, each.pk), reverse=True)
    page = TemplateData(
        name=scorebooks.name_of(book()),
        playing=list(map(build_game_in_play, playing)),
        nights=headings,
        emblem=cards_for(MeldKind.PINOCHLE, Suit.SPADES),
    )
    return show("home.html", page, earlier=offer_earlier_scorebooks())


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
    choices, seats = load_rule_choices(sent.get("rules")), sent.get("seats", type=int)
    form = NewGameForm(sent, rules=choices.picker.picked)
    form.rules.choices = [SelectChoice(*choice) for choice in choices.picker.labels.items()]
    if request.method == "POST":
        try:
            require_valid(form)
            return to_game(_start(form, choices.rules, seats))
        except Refused as refusal:
            message, seats = str(refusal), seats or max(choices.rules.player_counts)
    known = players.remembered(book())
    template, page = new_game_page(known, choices, seats, choosing="choose" in sent)
    return show(f"new_game/{template}", page, message, form=form, typed=_typed())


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
