"""The JSON routes for nights. See docs/routes.md."""

from datetime import date

from flask import Blueprint, Response, jsonify, request, url_for

from scorekeeper.book import nights, rounds
from scorekeeper.book.models import StoredNight
from scorekeeper.pinochle.validation.nights import parse_attendance, parse_night
from scorekeeper.pinochle.validation.values import parse_json, parse_object
from scorekeeper.web.access import get_book
from scorekeeper.web.paging import build_next_page_url, parse_cursor
from scorekeeper.web.routes.api import PAGE_SIZE

routes = Blueprint("night_api", __name__, url_prefix="/api/nights")


@routes.post("")
def create_night() -> Response:
    new = parse_night(parse_json(request.get_data()), date.today().isoformat())
    stored, is_new = nights.create_night(get_book(), new)
    response = _build_night_response(stored)
    response.status_code = 201 if is_new else 200
    response.location = url_for(".get_night", night_id=stored.night.id)
    return response


@routes.get("")
def list_nights() -> Response:
    found, more = nights.list_night_page(get_book(), PAGE_SIZE, parse_cursor())
    return jsonify(nights=list(map(_dump_night, found)), next=build_next_page_url(more))


@routes.get("/<night_id>")
def get_night(night_id: str) -> Response:
    response = _build_night_response(nights.get_night(get_book(), night_id))
    response.make_conditional(request)
    return response


@routes.put("/<night_id>/present")
def put_present(night_id: str) -> Response:
    body = parse_json(request.get_data())
    return _build_night_response(
        nights.change_night(get_book(), night_id, lambda night: parse_attendance(night, body))
    )


@routes.put("/<night_id>/rounds/<int:number>")
def put_round(night_id: str, number: int) -> Response:
    return _build_night_response(rounds.draw_round(get_book(), night_id, number))


@routes.put("/<night_id>/rounds/<int:number>/tables/<int:table>")
def put_table(night_id: str, number: int, table: int) -> Response:
    nights.get_night(get_book(), night_id)  # so that a missing night is named before a bad request
    given = parse_object(parse_json(request.get_data()), None, "The request", ["totals"])
    return _build_night_response(
        rounds.enter_totals(get_book(), night_id, (number, table), given.get("totals"))
    )


def _dump_night(stored: StoredNight) -> dict[str, object]:
    return {
        **stored.night.as_json(),
        "url": url_for("rounds.run_night", night_id=stored.night.id),
        "standings": [each.as_json() for each in stored.standings],
    }


def _build_night_response(stored: StoredNight) -> Response:
    response = jsonify(_dump_night(stored))
    response.set_etag(str(stored.version))
    return response
