"""A night on paper, and in a spreadsheet."""

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue

from scorekeeper.book.nights import queries
from scorekeeper.screens.night import room
from scorekeeper.web.access import book
from scorekeeper.web.rendering import show
from scorekeeper.web.streaming import download

routes = Blueprint("notices", __name__, url_prefix="/nights/<night_id>")


@routes.get("/rounds/<int:number>/<any(seating, slips):notice>")
def of_round(night_id: str, number: int, notice: str) -> ResponseReturnValue:
    return show(f"night/{notice}.html", room.notice(queries.get(book(), night_id), number))


@routes.get("/standings")
def standings(night_id: str) -> ResponseReturnValue:
    return show("night/standings.html", room.board(queries.get(book(), night_id)))


@routes.get("/standings.csv")
def spreadsheet(night_id: str) -> Response:
    from scorekeeper.book.transfer.spreadsheet.standings import (
        standings_csv,  # slow to load on a phone
    )

    stored = queries.get(book(), night_id)
    return download([standings_csv(stored)], f"pinochle-standings-{stored.night.date}.csv")
