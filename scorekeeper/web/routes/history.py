"""Past games: browsing them, printing them, and their statistics."""

import re

from flask import Blueprint, Response, request, stream_template
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectChoice, SelectField, StringField
from wtforms.widgets import DateInput

from scorekeeper.book import players
from scorekeeper.book.queries import Filter
from scorekeeper.pinochle.refusal import Refused, listed, shown
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.validation.details import read_date
from scorekeeper.screens.evening import evening_page
from scorekeeper.screens.history import HistoryPage, history_page, printed_history
from scorekeeper.screens.statistics.leaders import list_page, statistics_page
from scorekeeper.screens.statistics.player import player_page
from scorekeeper.screens.statistics.records import records_page
from scorekeeper.screens.statistics.tables import Listing
from scorekeeper.web.access import book
from scorekeeper.web.forms import require_valid
from scorekeeper.web.paging import page_after, read_cursor
from scorekeeper.web.rendering import show
from scorekeeper.web.streaming import streamed

routes = Blueprint("history", __name__)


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
        page = history_page(book(), form.which(), read_cursor())
    except Refused as refusal:
        page, message = HistoryPage([]), str(refusal)
    return show("history.html", page, message, form=form, older=page_after(page.older))


@routes.get("/history/deleted")
def deleted() -> ResponseReturnValue:
    page = history_page(book(), Filter(deleted=True), read_cursor())
    return show("deleted.html", page, older=page_after(page.older))


@routes.get("/history/print")
def printed() -> Response:
    page = printed_history(book(), FilterForm().which(), sheets="sheets" in request.args)
    return streamed(stream_template("history_print.html", page=page), "text/html")


@routes.get("/history/evening")
def evening() -> ResponseReturnValue:
    return show("evening.html", evening_page(book(), read_date(_asked("date"))))


@routes.get("/statistics")
def figures() -> ResponseReturnValue:
    return show("statistics/tables.html", statistics_page(book(), _asked("period")))


@routes.get("/statistics/records")
def records() -> ResponseReturnValue:
    return show("statistics/records.html", records_page(book(), _asked("period")))


@routes.get("/statistics/player")
def player() -> ResponseReturnValue:
    return show("statistics/player.html", player_page(book(), _asked("period"), _asked("who")))


@routes.get("/statistics/list")
def whole_list() -> ResponseReturnValue:
    of, start = _asked("of"), _asked("start") or "0"
    if of not in list(Listing):
        raise Refused(f"{shown(of)} is not a list: choose {listed(Listing, 'or')}.", "of")
    if not re.fullmatch("[0-9]{1,9}", start):
        raise Refused(f"{shown(start)} is not a place in the list.", "start")
    page = list_page(book(), _asked("period"), Listing(of), _asked("who"), int(start))
    return show("statistics/tables.html", page)


def _asked(name: str) -> str:
    return request.args.get(name, "")
