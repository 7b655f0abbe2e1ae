"""Past games: browsing them, printing them, and their statistics."""

import re
from dataclasses import replace
from typing import assert_never

from flask import Blueprint, Response, request, stream_template
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectChoice, SelectField, StringField
from wtforms.widgets import DateInput

from scorekeeper.book import players, queries, scorebooks
from scorekeeper.book.models import Filter
from scorekeeper.book.statistics.career import Career, career
from scorekeeper.book.statistics.records import records
from scorekeeper.book.statistics.standings import Names, Statistics, gather
from scorekeeper.pinochle.refusal import Refused, listed, shown
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.validation.details import read_date
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.evening import evening_page
from scorekeeper.screens.history import listed_game, printed_history
from scorekeeper.screens.statistics.leaders import list_page, statistics_page
from scorekeeper.screens.statistics.people import People
from scorekeeper.screens.statistics.period import Period, read_period
from scorekeeper.screens.statistics.player import player_page
from scorekeeper.screens.statistics.records import records_of
from scorekeeper.screens.statistics.tables import Listing, Ranking
from scorekeeper.web.access import book
from scorekeeper.web.forms import require_valid
from scorekeeper.web.paging import page_after, read_cursor
from scorekeeper.web.rendering import show
from scorekeeper.web.streaming import streamed

routes = Blueprint("history", __name__)
PAGE = 20


class FilterForm(Form):
    player = SelectField("Player", default="")
    rules = SelectField("Rules", default="")
    since = StringField("From", widget=DateInput())
    until = StringField("To", widget=DateInput())

    def __init__(self) -> None:
        super().__init__(request.args)
        names = sorted(players.remembered(book()), key=str.casefold)
        self.player.choices = [SelectChoice("", "Anyone"), *map(SelectChoice, names)]
        sets = [SelectChoice(key, rules.name) for key, rules in RULE_SETS.items()]
        self.rules.choices = [SelectChoice("", "Any"), *sets]

    def which(self) -> Filter:
        require_valid(self)
        since, until = (read_date(day.data) if day.data else "" for day in (self.since, self.until))
        if since and until and since > until:
            raise Refused("The first date is after the last one.", "since")
        return Filter(player=self.player.data, since=since, until=until, rule_set=self.rules.data)

    @property
    def chosen(self) -> dict[str, str]:
        return {name: value for name, value in self.data.items() if value}


@routes.get("/history")
def history() -> ResponseReturnValue:
    form, message = FilterForm(), ""
    try:
        games, older = queries.page(book(), form.which(), PAGE, read_cursor())
    except Refused as refusal:
        games, older, message = [], None, str(refusal)
    page = TemplateData(games=list(map(listed_game, games)))
    return show("history.html", page, message, form=form, older=page_after(older))


@routes.get("/history/deleted")
def deleted() -> ResponseReturnValue:
    games, older = queries.page(book(), Filter(deleted=True), PAGE, read_cursor())
    page = TemplateData(games=list(map(listed_game, games)))
    return show("deleted.html", page, older=page_after(older))


@routes.get("/history/print")
def printed() -> Response:
    which, sheets = FilterForm().which(), "sheets" in request.args
    found, games = _load_statistics(which, partners=False), queries.oldest_first(book(), which)
    page = printed_history(which, found, games, _load_people(), sheets=sheets)
    return streamed(stream_template("history_print.html", page=page), "text/html")


@routes.get("/history/evening")
def evening() -> ResponseReturnValue:
    which = Filter(evening=read_date(request.args.get("date", "")))
    games, summaries = (
        list(queries.oldest_first(book(), which)),
        list(queries.summaries(book(), which)),
    )
    page = evening_page(scorebooks.name_of(book()), which.evening, games, summaries, _load_people())
    return show("evening.html", page)


@routes.get("/statistics")
def figures() -> ResponseReturnValue:
    period = _load_period()
    page = statistics_page(period, _load_statistics(period.games), _load_people())
    return show("statistics/tables.html", page)


@routes.get("/statistics/records")
def show_records() -> ResponseReturnValue:
    period = _load_period()
    found = records_of(records(queries.summaries(book(), period.games)))
    return show("statistics/records.html", TemplateData(period=period, records=found))


@routes.get("/statistics/player")
def player() -> ResponseReturnValue:
    period, people = _load_period(), _load_people()
    found = _load_career(period.games, people.at(request.args.get("who", "")))
    return show("statistics/player.html", player_page(period, found, people))


@routes.get("/statistics/list")
def whole_list() -> ResponseReturnValue:
    of, start = request.args.get("of", ""), request.args.get("start") or "0"
    if of not in list(Listing):
        raise Refused(f"{shown(of)} is not a list: choose {listed(Listing, 'or')}.", "of")
    if not re.fullmatch("[0-9]{1,9}", start):
        raise Refused(f"{shown(start)} is not a place in the list.", "start")
    listing, period, people = Listing(of), _load_period(), _load_people()
    is_of_one = listing in (Listing.PARTNERS, Listing.OPPONENTS)
    who = people.at(request.args.get("who", "")) if is_of_one else ()
    ranking = _load_ranking(listing, period.games, who)
    return show(
        "statistics/tables.html", list_page(period, listing, ranking, people, who, int(start))
    )


def _load_ranking(listing: Listing, which: Filter, who: Names) -> Ranking:
    match listing:
        case Listing.PLAYERS | Listing.PARTNERSHIPS:
            partners = listing is Listing.PARTNERSHIPS
            return _load_statistics(which, partners=partners).ranked(partners=partners)
        case Listing.BIDS:
            return _load_statistics(which, partners=False).rank_bidders()
        case Listing.PARTNERS:
            return _load_career(which, who).partnerships
        case Listing.OPPONENTS:
            return _load_career(which, who).opponents
    assert_never(listing)


def _load_statistics(which: Filter, *, partners: bool = True) -> Statistics:
    return gather(queries.summaries(book(), which), partners=partners)


def _load_career(which: Filter, who: Names) -> Career:
    return career(queries.summaries(book(), replace(which, player=who[0])), who)


def _load_period() -> Period:
    return read_period(
        request.args.get("period", ""), queries.dates(book()), queries.evenings(book())
    )


def _load_people() -> People:
    return People(players.load_names(book()))
