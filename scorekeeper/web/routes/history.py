"""Past games: browsing them, printing them, and their statistics."""

import re
from dataclasses import replace
from typing import assert_never

from flask import Blueprint, Response, request, stream_template
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectChoice, SelectField, StringField
from wtforms.widgets import DateInput

from scorekeeper.book import players, queries, statistics
from scorekeeper.book.models import GameFilter
from scorekeeper.book.scorebooks import get_name
from scorekeeper.pinochle.errors import InputError, join_words, quote
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.validation.games import parse_date
from scorekeeper.screens import history
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.player_statistics import build_player_page
from scorekeeper.screens.statistics import (
    PlayerDirectory,
    Ranking,
    RankingKind,
    StatisticsPeriod,
    build_ranking_page,
    build_statistics_page,
    format_records,
    parse_period,
)
from scorekeeper.web.access import get_book
from scorekeeper.web.forms import validate_form
from scorekeeper.web.paging import build_next_page_url, parse_cursor
from scorekeeper.web.rendering import render_page, stream_response

routes = Blueprint("history", __name__)
PAGE_SIZE = 20


class FilterForm(Form):
    player = SelectField("Player", default="")
    rules = SelectField("Rules", default="")
    since = StringField("From", widget=DateInput())
    until = StringField("To", widget=DateInput())

    def __init__(self) -> None:
        super().__init__(request.args)
        names = sorted(players.list_player_names(get_book()), key=str.casefold)
        self.player.choices = [SelectChoice("", "Anyone"), *map(SelectChoice, names)]
        sets = [SelectChoice(key, rules.name) for key, rules in RULE_SETS.items()]
        self.rules.choices = [SelectChoice("", "Any"), *sets]

    def parse_filter(self) -> GameFilter:
        validate_form(self)
        since, until = (
            parse_date(day.data) if day.data else "" for day in (self.since, self.until)
        )
        if since and until and since > until:
            raise InputError("The first date is after the last one.", "since")
        return GameFilter(
            player=self.player.data, since=since, until=until, rule_set=self.rules.data
        )

    @property
    def chosen(self) -> dict[str, str]:
        return {name: value for name, value in self.data.items() if value}


@routes.get("/history")
def show_history() -> ResponseReturnValue:
    form, message = FilterForm(), ""
    try:
        games, older = queries.list_game_page(
            get_book(), form.parse_filter(), PAGE_SIZE, parse_cursor()
        )
    except InputError as refusal:
        games, older, message = [], None, str(refusal)
    page = TemplateData(games=list(map(history.build_game_list_item, games)))
    return render_page("history.html", page, message, form=form, older=build_next_page_url(older))


@routes.get("/history/deleted")
def show_deleted_games() -> ResponseReturnValue:
    games, older = queries.list_game_page(
        get_book(), GameFilter(deleted=True), PAGE_SIZE, parse_cursor()
    )
    page = TemplateData(games=list(map(history.build_game_list_item, games)))
    return render_page("deleted.html", page, older=build_next_page_url(older))


@routes.get("/history/print")
def print_history() -> Response:
    which, sheets = FilterForm().parse_filter(), "sheets" in request.args
    found, games = _load_statistics(which, partners=False), queries.iter_games(get_book(), which)
    page = history.build_printed_history(which, found, games, _load_people(), sheets=sheets)
    return stream_response(stream_template("history_print.html", page=page), "text/html")


@routes.get("/history/evening")
def show_evening() -> ResponseReturnValue:
    which = GameFilter(evening=parse_date(request.args.get("date", "")))
    games, summaries = (
        list(queries.iter_games(get_book(), which)),
        list(queries.iter_summaries(get_book(), which)),
    )
    page = history.build_evening_page(
        get_name(get_book()), which.evening, games, summaries, _load_people()
    )
    return render_page("evening.html", page)


@routes.get("/statistics")
def show_statistics() -> ResponseReturnValue:
    period = _load_period()
    page = build_statistics_page(period, _load_statistics(period.games), _load_people())
    return render_page("statistics/tables.html", page)


@routes.get("/statistics/records")
def show_records() -> ResponseReturnValue:
    period = _load_period()
    found = format_records(
        statistics.compute_records(queries.iter_summaries(get_book(), period.games))
    )
    return render_page("statistics/records.html", TemplateData(period=period, records=found))


@routes.get("/statistics/player")
def show_player_statistics() -> ResponseReturnValue:
    period, people = _load_period(), _load_people()
    found = _load_career(period.games, people.decode_ids(request.args.get("who", "")))
    return render_page("statistics/player.html", build_player_page(period, found, people))


@routes.get("/statistics/list")
def show_full_ranking() -> ResponseReturnValue:
    of, start = request.args.get("of", ""), request.args.get("start") or "0"
    if of not in list(RankingKind):
        raise InputError(
            f"{quote(of)} is not a list: choose {join_words(RankingKind, 'or')}.", "of"
        )
    if not re.fullmatch("[0-9]{1,9}", start):
        raise InputError(f"{quote(start)} is not a place in the list.", "start")
    listing, period, people = RankingKind(of), _load_period(), _load_people()
    is_of_one = listing in (RankingKind.PARTNERS, RankingKind.OPPONENTS)
    who = people.decode_ids(request.args.get("who", "")) if is_of_one else ()
    ranking = _load_ranking(listing, period.games, who)
    return render_page(
        "statistics/tables.html",
        build_ranking_page(period, listing, ranking, people, who, int(start)),
    )


def _load_ranking(listing: RankingKind, which: GameFilter, who: statistics.Names) -> Ranking:
    match listing:
        case RankingKind.PLAYERS | RankingKind.PARTNERSHIPS:
            partners = listing is RankingKind.PARTNERSHIPS
            return _load_statistics(which, partners=partners).list_ranked(partners=partners)
        case RankingKind.BIDS:
            return _load_statistics(which, partners=False).rank_bidders()
        case RankingKind.PARTNERS:
            return _load_career(which, who).partnerships
        case RankingKind.OPPONENTS:
            return _load_career(which, who).opponents
    assert_never(listing)


def _load_statistics(which: GameFilter, *, partners: bool = True) -> statistics.Statistics:
    return statistics.compute_statistics(
        queries.iter_summaries(get_book(), which), partners=partners
    )


def _load_career(which: GameFilter, who: statistics.Names) -> statistics.Career:
    return statistics.compute_career(
        queries.iter_summaries(get_book(), replace(which, player=who[0])), who
    )


def _load_period() -> StatisticsPeriod:
    return parse_period(
        request.args.get("period", ""),
        queries.list_game_dates(get_book()),
        queries.list_evenings(get_book()),
    )


def _load_people() -> PlayerDirectory:
    return PlayerDirectory(players.load_names(get_book()))
