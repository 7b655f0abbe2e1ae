"""A season's standings, one player's nights, and the download."""

from flask import Blueprint, Response, request
from wtforms import Form, SelectChoice, SelectField, StringField
from wtforms.widgets import DateInput

from scorekeeper.book.models import SeasonResults
from scorekeeper.book.seasons import list_night_names, load_season
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.night.season import Season
from scorekeeper.pinochle.validation import seasons
from scorekeeper.screens.night.season import build_season_page, build_season_player_page
from scorekeeper.web.forms import NumberField
from scorekeeper.web.rendering import Reply, render_page, stream_download
from scorekeeper.web.storage import get_book

routes = Blueprint("seasons", __name__)


class SeasonForm(Form):
    since = StringField("First date", name="from", widget=DateInput())
    until = StringField("Last date", name="to", widget=DateInput())
    name = SelectField("Game nights")
    best = NumberField("Count each player’s best nights only")


@routes.get("/season")
def show_season() -> Reply:
    try:
        results, message = _load_requested_season(), ""
    except InputError as error:
        results, message = SeasonResults(Season(), nights=[], standings=[], problems=[]), str(error)
    form = SeasonForm(request.args)
    names = dict.fromkeys(["", *list_night_names(get_book()), form.name.data or ""])
    form.name.choices = [SelectChoice(name, name or "All of them") for name in names]
    page = build_season_page(results)
    return render_page("night/season.html", page, message, form=form, query=_get_query())


@routes.get("/season/player")
def show_season_player() -> Reply:
    page = build_season_player_page(_load_requested_season(), request.args.get("who", ""))
    return render_page("night/season_player.html", page, query=_get_query())


@routes.get("/season.csv")
def download_season() -> Response:
    from scorekeeper.book.spreadsheet.writer import format_season_csv  # slow to load on a phone

    return stream_download([format_season_csv(_load_requested_season())], "pinochle-season.csv")


def _get_query() -> dict[str, str]:
    return {key: request.args[key] for key in seasons.KEYS if request.args.get(key)}


def _load_requested_season() -> SeasonResults:
    return load_season(get_book(), seasons.parse_season(_get_query()))
