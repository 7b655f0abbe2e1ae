"""Past games: browsing them, printing them, and their statistics."""

import re
from dataclasses import replace
from typing import assert_never

from flask import Blueprint, Response, request, stream_template
from wtforms import Form, SelectChoice, SelectField, StringField
from wtforms.widgets import DateInput

from scorekeeper.book import players, queries, scorebooks, statistics
from scorekeeper.book.models import GameFilter
from scorekeeper.pinochle.errors import InputError, join_words, quote
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.validation.games import parse_date
from scorekeeper.screens import history
from scorekeeper.screens import statistics as pages
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.player_statistics import build_player_page
from scorekeeper.screens.statistics import PlayerIdLookup, Ranking, RankingKind, StatisticsPeriod
from scorekeeper.web.forms import validate_form
from scorekeeper.web.paging import build_next_page_url, parse_cursor
from scorekeeper.web.rendering import Reply, render_page, stream_response
from scorekeeper.web.storage import get_book, load_player_names

routes = Blueprint("history", __name__)
PAGE_SIZE = 20
PLAYER_RANKINGS = (RankingKind.PARTNERS, RankingKind.OPPONENTS)  # each is of one player or pair


class FilterForm(Form):
    player = SelectField("Player", default="")
    rules = SelectField("Rules", default="")
    since = StringField("From", widget=DateInput())
    until = StringField("To", widget=DateInput())

    def __init__(self) -> None:
        super().__init__(request.args)
        names = sorted(load_player_names(), key=str.casefold)
        self.player.choices = [SelectChoice("", "Anyone"), *map(SelectChoice, names)]
        sets = [SelectChoice(key, rules.name) for key, rules in RULE_SETS.items()]
        self.rules.choices = [SelectChoice("", "Any"), *sets]

    def parse_filter(self) -> GameFilter:
        validate_form(self)
        since = parse_date(self.since.data) if self.since.data else ""
        until = parse_date(self.until.data) if self.until.data else ""
        if since and until and since > until:
            raise InputError("The From date is after the To date. Change one of them.", "since")
        player, rule_set = self.player.data, self.rules.data
        return GameFilter(player=player, since=since, until=until, rule_set=rule_set)

    @property
    def chosen(self) -> dict[str, str]:
        return {name: value for name, value in self.data.items() if value}


@routes.get("/history")
def show_history() -> Reply:
    form, message = FilterForm(), ""
    try:
        page, older = _load_game_list(form.parse_filter())
    except InputError as error:
        page, older, message = TemplateData(games=[]), None, str(error)
    return render_page("history.html", page, message, form=form, older=older)


@routes.get("/history/deleted")
def show_deleted_games() -> Reply:
    page, older = _load_game_list(GameFilter(deleted=True))
    return render_page("deleted.html", page, older=older)


@routes.get("/history/print")
def print_history() -> Response:
    game_filter, sheets = FilterForm().parse_filter(), "sheets" in request.args
    found = _load_statistics(game_filter, partners=False)
    games = queries.iter_games(get_book(), game_filter)
    page = history.build_printed_history(game_filter, found, games, _load_people(), sheets=sheets)
    return stream_response(stream_template("history_print.html", page=page), "text/html")


@routes.get("/history/evening")
def show_evening() -> Reply:
    book, game_filter = get_book(), GameFilter(evening=parse_date(request.args.get("date", "")))
    games = list(queries.iter_games(book, game_filter))
    summaries, name = list(queries.iter_summaries(book, game_filter)), scorebooks.get_name(book)
    page = history.build_evening_page(name, game_filter.evening, games, summaries, _load_people())
    return render_page("evening.html", page)


@routes.get("/statistics")
def show_statistics() -> Reply:
    period = _load_period()
    page = pages.build_statistics_page(period, _load_statistics(period.games), _load_people())
    return render_page("statistics/tables.html", page)


@routes.get("/statistics/records")
def show_records() -> Reply:
    period = _load_period()
    records = statistics.compute_records(queries.iter_summaries(get_book(), period.games))
    page = TemplateData(period=period, records=pages.format_records(records))
    return render_page("statistics/records.html", page)


@routes.get("/statistics/player")
def show_player_statistics() -> Reply:
    period, people = _load_period(), _load_people()
    found = _load_career(period.games, people.decode_ids(request.args.get("who", "")))
    return render_page("statistics/player.html", build_player_page(period, found, people))


@routes.get("/statistics/list")
def show_full_ranking() -> Reply:
    of, start = request.args.get("of", ""), request.args.get("start") or "0"
    if of not in list(RankingKind):
        kinds = join_words(RankingKind, "or")
        raise InputError(f"{quote(of)} is not a list. Choose {kinds}.", "of")
    if not re.fullmatch("[0-9]{1,9}", start):
        raise InputError(f"{quote(start)} is not a place in the list.", "start")
    kind, period, people = RankingKind(of), _load_period(), _load_people()
    who = people.decode_ids(request.args.get("who", "")) if kind in PLAYER_RANKINGS else ()
    ranking = _load_ranking(kind, period.games, who)
    page = pages.build_ranking_page(period, kind, ranking, people, who, int(start))
    return render_page("statistics/tables.html", page)


def _load_game_list(game_filter: GameFilter) -> tuple[TemplateData, str | None]:
    """Return one page of games, and the address of the next."""
    games, cursor = queries.list_game_page(get_book(), game_filter, PAGE_SIZE, parse_cursor())
    page = TemplateData(games=list(map(history.build_game_list_item, games)))
    return page, build_next_page_url(cursor)


def _load_ranking(kind: RankingKind, game_filter: GameFilter, who: statistics.Names) -> Ranking:
    match kind:
        case RankingKind.PARTNERS:
            return _load_career(game_filter, who).partnerships
        case RankingKind.OPPONENTS:
            return _load_career(game_filter, who).opponents
        case RankingKind.CALLED:
            return _load_statistics(game_filter).rank_called_partners()
        case RankingKind.BIDS:
            return _load_statistics(game_filter, partners=False).rank_bidders()
        case RankingKind.PLAYERS | RankingKind.PARTNERSHIPS:
            pairs = kind is RankingKind.PARTNERSHIPS
            return _load_statistics(game_filter, partners=pairs).list_ranked(partners=pairs)
    assert_never(kind)


def _load_statistics(game_filter: GameFilter, *, partners: bool = True) -> statistics.Statistics:
    summaries = queries.iter_summaries(get_book(), game_filter)
    return statistics.compute_statistics(summaries, partners=partners)


def _load_career(game_filter: GameFilter, who: statistics.Names) -> statistics.Career:
    summaries = queries.iter_summaries(get_book(), replace(game_filter, player=who[0]))
    return statistics.compute_career(summaries, who)


def _load_period() -> StatisticsPeriod:
    dates, evenings = queries.list_game_dates(get_book()), queries.list_evenings(get_book())
    return pages.parse_period(request.args.get("period", ""), dates, evenings)


def _load_people() -> PlayerIdLookup:
    return PlayerIdLookup(players.load_names(get_book()))
