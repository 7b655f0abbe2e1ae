"""Past games: browsing them, printing them, and their statistics."""

from typing import Any

from flask import Blueprint, Response, render_template, request, stream_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectChoice, SelectField, StringField
from wtforms.widgets import DateInput

from ...book import players, queries, statistics
from ...pinochle.refusal import Refused
from ...pinochle.rules.rule_sets import RULE_SETS
from ...pinochle.validation.games import read_date
from ..access import book
from ..forms import require_valid
from ..paging import cursor_text, read_cursor
from ..streaming import streamed
from ..words import short_date

routes = Blueprint("history", __name__)
PAGE = 20
EVENINGS_OFFERED = 30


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

    def which(self) -> queries.Filter:
        require_valid(self)
        since, until = (read_date(day.data) if day.data else "" for day in (self.since, self.until))
        if since and until and since > until:
            raise Refused("The first date is after the last one.", "since")
        return queries.Filter(self.player.data, since, until, self.rules.data)

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self.data.items() if value}

    @property
    def in_words(self) -> str:
        which = self.which()
        parts = [
            f"{RULE_SETS[which.rule_set].name} games" if which.rule_set else "All games",
            which.player and f"with {which.player}",
            which.since and f"from {short_date(which.since)}",
            which.until and f"to {short_date(which.until)}",
        ]
        return " ".join(filter(None, parts))


@routes.get("/history")
def history() -> ResponseReturnValue:
    form = FilterForm()
    try:
        games, more = queries.page(book(), form.which(), PAGE, read_cursor())
    except Refused as refusal:
        return render_template(
            "history.html", form=form, games=[], older=None, message=str(refusal)
        ), 422
    older = more and url_for(".history", after=cursor_text(more), **form.chosen)
    return render_template("history.html", form=form, games=games, older=older, message="")


@routes.get("/history/deleted")
def deleted() -> str:
    games, more = queries.page(book(), queries.Filter(deleted=True), PAGE, read_cursor())
    older = more and url_for(".deleted", after=cursor_text(more))
    return render_template("deleted.html", games=games, older=older)


@routes.get("/history/print")
def printed() -> Response:
    form = FilterForm()
    which, book_id = form.which(), book()
    page = stream_template(
        "history_print.html",
        form=form,
        games=lambda: queries.oldest_first(book_id, which),
        found=statistics.gather(book_id, which),
        sheets="sheets" in request.args,
    )
    return streamed(page, "text/html")


@routes.get("/statistics")
def figures() -> str:
    period, dates = request.args.get("period", ""), queries.dates(book())
    ends = (f"{period}-01-01", f"{period}-12-31") if len(period) == 4 else (period, period)
    since, until = (read_date(day) if period else "" for day in ends)
    evenings = {*dates[:EVENINGS_OFFERED], *([period] if len(period) > 4 else [])}
    return render_template(
        "statistics.html",
        found=statistics.gather(book(), queries.Filter(since=since, until=until)),
        period=period,
        years=sorted({day[:4] for day in [*dates, period] if day}, reverse=True),
        evenings=sorted(evenings, reverse=True),
    )
