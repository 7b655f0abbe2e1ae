"""The front page, and starting a game."""

from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from wtforms import FieldList, Form, RadioField, SelectChoice, SelectField, StringField

from scorekeeper.book import games, nights, queries, saved_rules, scorebooks
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.limits import MAX_PLAYERS, MAX_SIDES
from scorekeeper.pinochle.meld import list_meld_cards
from scorekeeper.pinochle.rules import MeldKind, Rules
from scorekeeper.pinochle.validation.games import parse_game
from scorekeeper.pinochle.validation.players import parse_players
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.game.forms import preview_carried_over
from scorekeeper.screens.history import build_game_in_play
from scorekeeper.screens.new_game import build_new_game_page
from scorekeeper.screens.night.summary import build_night_heading
from scorekeeper.web import forms, storage
from scorekeeper.web.access import allow_without_key
from scorekeeper.web.rendering import Reply, redirect_to_game, render_page

routes = Blueprint("home", __name__)
GAMES_OFFERED = 4
NIGHTS_OFFERED = 2
SEATS = forms.build_seat_choices([""] * MAX_PLAYERS)


class NewGameForm(Form):
    rules = SelectField("Rules")
    players = FieldList(StringField(), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS)
    dealer = RadioField("Who deals first?", choices=SEATS, coerce=int, default=0)
    start = FieldList(forms.NumberField(signed=True), min_entries=MAX_SIDES, max_entries=MAX_SIDES)
    start_hands = forms.NumberField("Hands already played")


@routes.get("/")
def show_home() -> Reply:
    """Show the games in play. A family that takes turns sees its game, and a club its night."""
    playing, headings = queries.list_games_in_progress(storage.get_book(), GAMES_OFFERED), []
    for stored in nights.list_current_nights(storage.get_book(), NIGHTS_OFFERED):
        latest = stored.night.rounds[-1] if stored.night.rounds else None
        if latest and latest.only_game and latest.list_open_tables(stored.scores):
            playing += nights.get_round_games(storage.get_book(), latest).values()
        else:
            headings.append(build_night_heading(stored))
    playing.sort(key=lambda stored: (stored.game.date, stored.pk), reverse=True)
    saved_for_later = queries.list_games_saved_for_later(storage.get_book(), GAMES_OFFERED)
    page = TemplateData(
        name=scorebooks.get_name(storage.get_book()),
        playing=list(map(build_game_in_play, playing)),
        saved_for_later=list(map(build_game_in_play, saved_for_later)),
        nights=headings,
        emblem=list_meld_cards(MeldKind.PINOCHLE, Suit.SPADES),
    )
    return render_page("home.html", page, earlier=storage.offer_earlier_scorebooks())


@routes.get("/health")
@allow_without_key
def check_health() -> Reply:
    """Answer "ok", or fail with a 503 like any other route if the database does not answer."""
    scorebooks.get_first_scorebook(storage.get_database())
    return {"status": "ok"}


@routes.route("/new", methods=["GET", "POST"])
def start_new_game() -> Reply:
    if "change" in request.form:  # a button for another number of players, or another game
        query = {"rules": request.form.get("rules", "")} | request.args.to_dict()
        query |= _get_typed_fields()
        return redirect(f"{url_for('.start_new_game')}?{urlencode(query)}", 303)
    sent, message, preview = request.form or request.args, "", ""
    choices, seats = forms.load_rule_choices(sent.get("rules")), sent.get("seats", type=int)
    form = NewGameForm(sent, rules=choices.picker.picked)
    form.rules.choices = [SelectChoice(*choice) for choice in choices.picker.labels.items()]
    if request.method == "POST":
        try:
            forms.validate_form(form)
            return redirect_to_game(_create_game(form, choices.rules, seats))
        except InputError as error:
            message = str(error)
        except forms.PreviewNeededError as needed:
            preview = needed.text
        seats = seats or max(choices.rules.player_counts)
    known = storage.load_player_names()
    template, page = build_new_game_page(known, choices, seats, sent.get("choose", ""))
    typed = _get_typed_fields()
    return render_page(
        f"new_game/{template}", page, message, form=form, typed=typed, preview=preview
    )


def _get_typed_fields() -> dict[str, str]:
    """Return the typed names and totals, which follow the table from one question to the next."""
    typed = {k: v for k, v in request.values.items() if k.startswith(("players-", "start"))}
    return typed if any(typed.values()) else {}


def _create_game(form: NewGameForm, rules: Rules, seats: int | None) -> str:
    typed = [seat.data or "" for seat in form.players]
    taken = [seat for seat, name in enumerate(typed) if name.strip()]
    wanted = seats if seats in rules.player_counts else min(rules.player_counts)
    if len(taken) < wanted:
        taken = list(range(wanted))  # so that the empty seat is named
    names = parse_players(rules, [typed[seat] for seat in taken])
    if form.dealer.data not in taken:
        raise InputError("The dealer’s seat is empty. Type a name there, or pick another dealer.")
    totals = form.start.data[: rules.get_seating(len(names)).side_count]
    fields = {
        **rules.as_json(),
        "players": names,
        "first_dealer": taken.index(form.dealer.data),
        "start": [forms.parse_typed_number(total) or 0 for total in totals],
        "start_hands": forms.parse_typed_number(form.start_hands.data),
    }
    fields["id"] = forms.make_form_id(rules, fields)  # the same form sent twice is the same game
    game = replace(parse_game(fields, forms.get_phone_evening()), rules=rules)
    if game.carried_over:
        forms.check_previewed(preview_carried_over(game))
    stored, _ = games.create_game(storage.get_book(), game)
    saved_rules.clear_rules_edit(storage.get_book())
    return stored.game.id
