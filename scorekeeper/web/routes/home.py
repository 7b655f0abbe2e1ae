"""The front page, and starting a game."""

from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import FieldList, Form, RadioField, SelectChoice, SelectField, StringField

from scorekeeper.book import nights, players, queries, saved_rules, scorebooks
from scorekeeper.book.games import create_game, generate_id
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.meld import list_meld_cards
from scorekeeper.pinochle.rule_sets import MAX_PLAYERS, MAX_SIDES
from scorekeeper.pinochle.rules import MeldKind, Rules
from scorekeeper.pinochle.validation.games import parse_game
from scorekeeper.pinochle.validation.players import parse_players
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.history import build_game_in_play
from scorekeeper.screens.new_game import build_new_game_page
from scorekeeper.screens.night.summary import build_night_heading
from scorekeeper.web import forms
from scorekeeper.web.access import allow_without_key, get_book
from scorekeeper.web.rendering import redirect_to_game, render_page
from scorekeeper.web.storage import get_database, offer_earlier_scorebooks

routes = Blueprint("home", __name__)
GAMES_OFFERED = 4
NIGHTS_OFFERED = 2


class NewGameForm(Form):
    rules = SelectField("Rules")
    players = FieldList(StringField(), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS)
    dealer = RadioField(
        "Who deals first?",
        choices=forms.build_seat_choices([""] * MAX_PLAYERS),
        coerce=int,
        default=0,
    )
    start = FieldList(forms.NumberField(signed=True), min_entries=MAX_SIDES, max_entries=MAX_SIDES)
    start_hands = forms.NumberField("Hands already played")


@routes.get("/")
def show_home() -> ResponseReturnValue:
    """Show the games in play. A family that takes turns sees its game, and a club its night."""
    playing, headings = queries.list_games_in_progress(get_book(), GAMES_OFFERED), []
    for stored in nights.list_current_nights(get_book(), NIGHTS_OFFERED):
        latest = stored.night.rounds[-1] if stored.night.rounds else None
        if latest and latest.only_game and latest.list_open_tables(stored.scores):
            playing += nights.get_round_games(get_book(), latest).values()
        else:
            headings.append(build_night_heading(stored))
    playing.sort(key=lambda each: (each.game.date, each.pk), reverse=True)
    page = TemplateData(
        name=scorebooks.get_name(get_book()),
        playing=list(map(build_game_in_play, playing)),
        nights=headings,
        emblem=list_meld_cards(MeldKind.PINOCHLE, Suit.SPADES),
    )
    return render_page("home.html", page, earlier=offer_earlier_scorebooks())


@routes.get("/health")
@allow_without_key
def check_health() -> ResponseReturnValue:
    """Fails with a 503, like any other route, when the database does not answer."""
    scorebooks.get_first_scorebook(get_database())
    return {"status": "ok"}


@routes.route("/new", methods=["GET", "POST"])
def start_new_game() -> ResponseReturnValue:
    if "change" in request.form:
        return redirect(_build_form_url(), 303)
    sent, message = request.form or request.args, ""
    choices, seats = forms.load_rule_choices(sent.get("rules")), sent.get("seats", type=int)
    form = NewGameForm(sent, rules=choices.picker.picked)
    form.rules.choices = [SelectChoice(*choice) for choice in choices.picker.labels.items()]
    if request.method == "POST":
        try:
            forms.validate_form(form)
            return redirect_to_game(_create_game(form, choices.rules, seats))
        except InputError as refusal:
            message, seats = str(refusal), seats or max(choices.rules.player_counts)
    known = players.list_player_names(get_book())
    template, page = build_new_game_page(known, choices, seats, choosing="choose" in sent)
    return render_page(f"new_game/{template}", page, message, form=form, typed=_get_typed_fields())


def _get_typed_fields() -> dict[str, str]:
    """Names and totals, which follow the table from one question to the next."""
    typed = {k: v for k, v in request.values.items() if k.startswith(("players-", "start"))}
    return typed if any(typed.values()) else {}


def _build_form_url() -> str:
    """Where a button for another number of players, or another game, leads."""
    query = {
        "rules": request.form.get("rules", ""),
        **request.args.to_dict(),
        **_get_typed_fields(),
    }
    return f"{url_for('.start_new_game')}?{urlencode(query)}"


def _create_game(form: NewGameForm, rules: Rules, seats: int | None) -> str:
    typed = [seat.data or "" for seat in form.players]
    taken = [seat for seat, name in enumerate(typed) if name.strip()]
    wanted = seats if seats in rules.player_counts else min(rules.player_counts)
    if len(taken) < wanted:
        taken = list(range(wanted))  # so that the empty seat is named
    names = parse_players(rules, [typed[seat] for seat in taken])
    if form.dealer.data not in taken:
        raise InputError("Nobody sits in the seat picked to deal.")
    totals = form.start.data[: rules.get_seating(len(names)).side_count]
    said = {
        "rules": rules.key,
        "players": names,
        "first_dealer": taken.index(form.dealer.data),
        "start": [forms.parse_typed_number(total) or 0 for total in totals],
        "start_hands": forms.parse_typed_number(form.start_hands.data),
    }
    # The same form sent twice is the same game.
    said["id"] = generate_id((request.form.get("once") or generate_id(), rules, said))
    stored, _ = create_game(
        get_book(), replace(parse_game(said, forms.get_phone_evening()), rules=rules)
    )
    saved_rules.clear_rules_edit(get_book())
    return stored.game.id
