"""The JSON routes. See docs/routes.md."""

import json
from datetime import date

from flask import Blueprint, Response, abort, jsonify, request, url_for
from werkzeug.datastructures import ETags

from ..book import games, hands, queries
from ..book.kept import Kept
from ..pinochle.game_file import read_game
from ..pinochle.reading import Refused
from .access import book
from .paging import cursor_text, read_cursor

routes = Blueprint("api", __name__, url_prefix="/api")
PAGE = 50


@routes.post("/games")
def create_game() -> Response:
    kept, is_new = games.create(book(), read_game(_body(), date.today().isoformat()))
    response = _game(kept)
    response.status_code = 201 if is_new else 200
    response.location = url_for(".get_game", game_id=kept.game.id)
    return response


@routes.get("/games")
def list_games() -> Response:
    found, more = queries.page(book(), queries.Filter(), PAGE, read_cursor())
    following = more and url_for(".list_games", after=cursor_text(more))
    return jsonify(games=[_as_json(kept) for kept in found], next=following)


@routes.get("/games/<game_id>")
def get_game(game_id: str) -> Response:
    response = _game(queries.get(book(), game_id))
    response.make_conditional(request)
    return response


@routes.put("/games/<game_id>/hands/<int:number>")
def put_hand(game_id: str, number: int) -> Response:
    return _game(hands.put(book(), game_id, number, _body(), _versions()))


@routes.delete("/games/<game_id>/hands/<int:number>")
def delete_hand(game_id: str, number: int) -> Response:
    if (versions := _versions()) is None:
        queries.get(book(), game_id)
        abort(428, "Removing a hand needs an If-Match header with the game’s ETag.")
    return _game(hands.delete(book(), game_id, number, versions))


def _versions() -> ETags | None:
    """A proxy that compresses may weaken the tag; it still names one version."""
    given = request.if_match
    weak_too = ETags(given.as_set(include_weak=True), star_tag=given.star_tag)
    return weak_too if "If-Match" in request.headers else None


def _body() -> object:
    try:
        return json.loads(request.get_data(), object_pairs_hook=_without_repeats)
    except Refused:
        raise
    except json.JSONDecodeError as error:
        abort(400, f"The JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}.")
    except (ValueError, RecursionError):
        abort(400, "The JSON cannot be read: it is not UTF-8, is too deep, or has a huge number.")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Refused(f"The key {json.dumps(key[:40])} is given twice.", key[:40])
        found[key] = value
    return found


def _as_json(kept: Kept) -> dict[str, object]:
    url = url_for("play.game", game_id=kept.game.id)
    return {
        **kept.game.as_json(),
        "version": kept.version,
        "url": url,
        "sheet": kept.sheet.as_json(),
    }


def _game(kept: Kept) -> Response:
    response = jsonify(_as_json(kept))
    response.set_etag(str(kept.version))
    return response
