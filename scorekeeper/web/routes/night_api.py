"""The JSON routes for nights. See docs/routes.md."""

from datetime import date

from flask import Blueprint, Response, jsonify, request, url_for

from scorekeeper.book.models import StoredNight
from scorekeeper.book.nights import queries, rounds, running
from scorekeeper.pinochle.validation.nights import read_night, read_present
from scorekeeper.pinochle.validation.values import json_object, parse_json
from scorekeeper.web.access import book
from scorekeeper.web.paging import page_after, read_cursor
from scorekeeper.web.routes.api import PAGE

routes = Blueprint("night_api", __name__, url_prefix="/api/nights")


@routes.post("")
def create_night() -> Response:
    new = read_night(parse_json(request.get_data()), date.today().isoformat())
    stored, is_new = running.create(book(), new)
    response = _night(stored)
    response.status_code = 201 if is_new else 200
    response.location = url_for(".get_night", night_id=stored.night.id)
    return response


@routes.get("")
def list_nights() -> Response:
    found, more = queries.page(book(), PAGE, read_cursor())
    return jsonify(nights=list(map(_as_json, found)), next=page_after(more))


@routes.get("/<night_id>")
def get_night(night_id: str) -> Response:
    response = _night(queries.get(book(), night_id))
    response.make_conditional(request)
    return response


@routes.put("/<night_id>/present")
def put_present(night_id: str) -> Response:
    body = parse_json(request.get_data())
    return _night(running.change(book(), night_id, lambda night: read_present(night, body)))


@routes.put("/<night_id>/rounds/<int:number>")
def put_round(night_id: str, number: int) -> Response:
    return _night(rounds.draw_round(book(), night_id, number))


@routes.put("/<night_id>/rounds/<int:number>/tables/<int:table>")
def put_table(night_id: str, number: int, table: int) -> Response:
    queries.get(book(), night_id)  # so that a missing night is named before a bad request
    given = json_object(parse_json(request.get_data()), None, "The request", ["totals"])
    return _night(rounds.enter_totals(book(), night_id, (number, table), given.get("totals")))


def _as_json(stored: StoredNight) -> dict[str, object]:
    return {
        **stored.night.as_json(),
        "url": url_for("rounds.night", night_id=stored.night.id),
        "standings": [each.as_json() for each in stored.standings],
    }


def _night(stored: StoredNight) -> Response:
    response = jsonify(_as_json(stored))
    response.set_etag(str(stored.version))
    return response
