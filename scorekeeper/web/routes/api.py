"""The JSON routes. See docs/routes.md."""

from collections.abc import Mapping
from datetime import date

from flask import Blueprint, Response, abort, jsonify, request, url_for
from werkzeug.datastructures import ETags

from scorekeeper.book import edit, games, queries
from scorekeeper.book.models import GameFilter, StoredGame
from scorekeeper.pinochle import meld
from scorekeeper.pinochle.advice import PartnersCall, advise_bid
from scorekeeper.pinochle.cards import Cards
from scorekeeper.pinochle.entry import corrections
from scorekeeper.pinochle.entry.record import Amendment, Change, GameRecord
from scorekeeper.pinochle.limits import MAX_POINTS
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation import values
from scorekeeper.pinochle.validation.games import Detail, parse_game
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.web.access import get_book
from scorekeeper.web.paging import format_cursor, parse_cursor

routes = Blueprint("api", __name__, url_prefix="/api")
PAGE_SIZE = 50
# What a PATCH may set, and what Undo then calls it.
PATCHED = {
    Detail.STOPPED: Amendment.STOPPED,
    Detail.AWARDED: Amendment.AWARDED,
    Detail.SUBSTITUTES: Amendment.SUBSTITUTES,
    Detail.START: Amendment.CARRIED_OVER,
    Detail.START_HANDS: Amendment.CARRIED_OVER,
}


@routes.post("/games")
def create_game() -> Response:
    stored, is_new = games.create_game(
        get_book(), parse_game(_parse_body(), date.today().isoformat())
    )
    response = _build_game_response(stored)
    response.status_code = 201 if is_new else 200
    response.location = url_for(".get_game", game_id=stored.game.id)
    return response


@routes.get("/games")
def list_games() -> Response:
    found, more = queries.list_game_page(get_book(), GameFilter(), PAGE_SIZE, parse_cursor())
    following = more and url_for(".list_games", after=format_cursor(more))
    return jsonify(games=[_dump_game(stored) for stored in found], next=following)


@routes.get("/games/<game_id>")
def get_game(game_id: str) -> Response:
    response = _build_game_response(queries.get_game(get_book(), game_id))
    response.make_conditional(request)
    return response


@routes.patch("/games/<game_id>")
def patch_game(game_id: str) -> Response:
    body, versions = _parse_body(), _parse_if_match()

    def decide(record: GameRecord) -> Change | None:
        given = {
            Detail(k): v for k, v in values.parse_object(body, None, "The request", PATCHED).items()
        }
        acts = {PATCHED[detail] for detail in given}
        clears = any(value is None or value is False for value in given.values())
        act = acts.pop() if len(acts) == 1 and not clears else Amendment.DETAILS
        return corrections.amend_details(record, act, given, versions)

    return _build_game_response(edit.change_game(get_book(), game_id, decide, live=False))


@routes.put("/games/<game_id>/hands/<int:number>")
def put_hand(game_id: str, number: int) -> Response:
    hand, versions = _parse_body(), _parse_if_match()
    return _build_game_response(
        edit.change_game(
            get_book(),
            game_id,
            lambda r: corrections.put_hand(r, number, hand, versions),
            live=False,
        )
    )


@routes.delete("/games/<game_id>/hands/<int:number>")
def delete_hand(game_id: str, number: int) -> Response:
    if (versions := _parse_if_match()) is None:
        queries.get_game(get_book(), game_id)
        abort(428, "Removing a hand needs an If-Match header with the game’s ETag.")
    return _build_game_response(
        edit.change_game(
            get_book(), game_id, lambda r: corrections.remove_hand_by_number(r, number, versions)
        )
    )


@routes.post("/meld")
def count_meld() -> Response:
    given, rules, held = _parse_cards_request("trump")
    trump = given.get("trump")
    melds = meld.count_meld(rules, held, None if trump is None else values.parse_suit(trump))
    return jsonify(total=meld.sum_meld_points(melds), melds=[_dump_meld(each) for each in melds])


@routes.post("/advice")
def advise_on_bid() -> Response:
    given, rules, held = _parse_cards_request("partner", "high_bid")
    partner: PartnersCall = (
        "passed" if given.get("partner") == "passed" else _parse_bid(given, "partner")
    )
    found = advise_bid(rules, held, partner, _parse_bid(given, "high_bid"))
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


def _parse_bid(given: Mapping[str, object], key: str) -> int | None:
    return (
        None
        if given.get(key) is None
        else values.parse_integer(given[key], key, "A bid", 0, MAX_POINTS)
    )


def _parse_cards_request(*keys: str) -> tuple[Mapping[str, object], Rules, Cards]:
    given = values.parse_object(
        _parse_body(), None, "The request", ("cards", "rules", "house_rules", *keys)
    )
    rules = parse_rules(given.get("rules"), given.get("house_rules"))
    return (
        given,
        rules,
        values.parse_cards(given.get("cards"), rules, rules.count_max_cards()),
    )


def _dump_meld(found: meld.Meld) -> dict[str, object]:
    parts = {"parts": [_dump_meld(part) for part in found.parts]} if found.parts else {}
    return {
        "name": found.name,
        "points": found.points,
        "cards": list(map(str, found.cards)),
        **parts,
    }


def _parse_if_match() -> ETags | None:
    """A proxy that compresses may weaken the tag; it still names one version."""
    given = request.if_match
    weak_too = ETags(given.as_set(include_weak=True), star_tag=given.star_tag)
    return weak_too if "If-Match" in request.headers else None


def _parse_body() -> object:
    return values.parse_json(request.get_data())


def _dump_game(stored: StoredGame) -> dict[str, object]:
    url = url_for("play.show_game", game_id=stored.game.id)
    return {
        **stored.game.as_json(),
        "version": stored.record.version,
        "url": url,
        "sheet": stored.sheet.as_json(),
    }


def _build_game_response(stored: StoredGame) -> Response:
    response = jsonify(_dump_game(stored))
    response.set_etag(str(stored.record.version))
    return response
