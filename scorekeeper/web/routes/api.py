"""The JSON routes. See docs/routes.md."""

from collections.abc import Mapping
from datetime import date

from flask import Blueprint, Response, abort, jsonify, request, url_for
from werkzeug.datastructures import ETags

from scorekeeper.book import edit, games, queries
from scorekeeper.book.models import Filter, StoredGame
from scorekeeper.pinochle import meld
from scorekeeper.pinochle.advice import PartnersCall, advise
from scorekeeper.pinochle.cards import Cards
from scorekeeper.pinochle.entry import corrections
from scorekeeper.pinochle.entry.changes import Amended, Change
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.limits import MOST_POINTS
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.validation.cards import read_cards, read_suit
from scorekeeper.pinochle.validation.details import Detail
from scorekeeper.pinochle.validation.games import read_game
from scorekeeper.pinochle.validation.rules import read_rules
from scorekeeper.pinochle.validation.values import json_object, parse_json, whole
from scorekeeper.web.access import book
from scorekeeper.web.paging import cursor_text, read_cursor

routes = Blueprint("api", __name__, url_prefix="/api")
PAGE = 50
# What a PATCH may set, and what Undo then calls it.
PATCHED = {
    Detail.STOPPED: Amended.STOPPED,
    Detail.AWARDED: Amended.AWARDED,
    Detail.SUBSTITUTES: Amended.SUBSTITUTES,
    Detail.START: Amended.CARRIED_OVER,
    Detail.START_HANDS: Amended.CARRIED_OVER,
}


@routes.post("/games")
def create_game() -> Response:
    stored, is_new = games.create(book(), read_game(_body(), date.today().isoformat()))
    response = _game(stored)
    response.status_code = 201 if is_new else 200
    response.location = url_for(".get_game", game_id=stored.game.id)
    return response


@routes.get("/games")
def list_games() -> Response:
    found, more = queries.page(book(), Filter(), PAGE, read_cursor())
    following = more and url_for(".list_games", after=cursor_text(more))
    return jsonify(games=[_as_json(stored) for stored in found], next=following)


@routes.get("/games/<game_id>")
def get_game(game_id: str) -> Response:
    response = _game(queries.get(book(), game_id))
    response.make_conditional(request)
    return response


@routes.patch("/games/<game_id>")
def patch_game(game_id: str) -> Response:
    body, versions = _body(), _versions()

    def decide(record: Record) -> Change | None:
        given = {Detail(k): v for k, v in json_object(body, None, "The request", PATCHED).items()}
        acts = {PATCHED[detail] for detail in given}
        clears = any(value is None or value is False for value in given.values())
        act = acts.pop() if len(acts) == 1 and not clears else Amended.DETAILS
        return corrections.amend(record, act, given, versions)

    return _game(edit.change(book(), game_id, decide, live=False))


@routes.put("/games/<game_id>/hands/<int:number>")
def put_hand(game_id: str, number: int) -> Response:
    hand, versions = _body(), _versions()
    return _game(
        edit.change(
            book(), game_id, lambda r: corrections.put_hand(r, number, hand, versions), live=False
        )
    )


@routes.delete("/games/<game_id>/hands/<int:number>")
def delete_hand(game_id: str, number: int) -> Response:
    if (versions := _versions()) is None:
        queries.get(book(), game_id)
        abort(428, "Removing a hand needs an If-Match header with the game’s ETag.")
    return _game(
        edit.change(book(), game_id, lambda r: corrections.delete_hand(r, number, versions))
    )


@routes.post("/meld")
def count() -> Response:
    given, rules, held = _cards("trump")
    trump = given.get("trump")
    melds = meld.count_meld(rules, held, None if trump is None else read_suit(trump))
    return jsonify(total=meld.points_of(melds), melds=[_meld(each) for each in melds])


@routes.post("/advice")
def advice() -> Response:
    given, rules, held = _cards("partner", "high_bid")
    partner: PartnersCall = "passed" if given.get("partner") == "passed" else _bid(given, "partner")
    found = advise(rules, held, partner, _bid(given, "high_bid"))
    figures = {"playing": found.playing, "meld": found.meld}
    return jsonify(
        advice=found.choice,
        bid=found.bid,
        trump=found.trump,
        playing_bid=found.playing.bid,
        meld_bid=found.meld.bid,
        steps=[
            {"bid": kind, "label": label, "points": points}
            for kind, figure in figures.items()
            for label, points in figure.steps
        ],
        not_available={kind: figure.why_not for kind, figure in figures.items() if figure.why_not},
        hints=found.hints,
    )


def _bid(given: Mapping[str, object], key: str) -> int | None:
    return None if given.get(key) is None else whole(given[key], key, "A bid", 0, MOST_POINTS)


def _cards(*keys: str) -> tuple[Mapping[str, object], Rules, Cards]:
    given = json_object(_body(), None, "The request", ("cards", "rules", "house_rules", *keys))
    rules = read_rules(given.get("rules"), given.get("house_rules"))
    return (
        given,
        rules,
        read_cards(given.get("cards"), rules, rules.most_cards()),
    )


def _meld(found: meld.Meld) -> dict[str, object]:
    parts = {"parts": [_meld(part) for part in found.parts]} if found.parts else {}
    return {
        "name": found.name,
        "points": found.points,
        "cards": list(map(str, found.cards)),
        **parts,
    }


def _versions() -> ETags | None:
    """A proxy that compresses may weaken the tag; it still names one version."""
    given = request.if_match
    weak_too = ETags(given.as_set(include_weak=True), star_tag=given.star_tag)
    return weak_too if "If-Match" in request.headers else None


def _body() -> object:
    return parse_json(request.get_data())


def _as_json(stored: StoredGame) -> dict[str, object]:
    url = url_for("play.game", game_id=stored.game.id)
    return {
        **stored.game.as_json(),
        "version": stored.record.version,
        "url": url,
        "sheet": stored.sheet.as_json(),
    }


def _game(stored: StoredGame) -> Response:
    response = jsonify(_as_json(stored))
    response.set_etag(str(stored.record.version))
    return response
