"""The JSON routes. See docs/routes.md."""

from collections.abc import Mapping
from datetime import date

from flask import Blueprint, Response, abort, jsonify, make_response, request, url_for
from werkzeug.datastructures import ETags

from scorekeeper.book import games, nights, queries, rounds, seasons
from scorekeeper.book.models import GameFilter, StoredGame, StoredNight
from scorekeeper.pinochle import meld
from scorekeeper.pinochle.advice import PartnersCall, advise_bid
from scorekeeper.pinochle.cards import Cards
from scorekeeper.pinochle.entry import corrections
from scorekeeper.pinochle.entry.record import Amendment, Change, GameRecord
from scorekeeper.pinochle.limits import MAX_POINTS
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation import values
from scorekeeper.pinochle.validation.games import Detail, parse_game
from scorekeeper.pinochle.validation.nights import parse_attendance, parse_night
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.pinochle.validation.seasons import parse_season
from scorekeeper.web.odds import request_odds
from scorekeeper.web.paging import build_next_page_url, format_cursor, parse_cursor
from scorekeeper.web.photos import read_cards_in_request
from scorekeeper.web.rendering import Reply, build_game_url
from scorekeeper.web.storage import change_game, get_book, load_game, load_night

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
night_routes = Blueprint("night_api", __name__, url_prefix="/api/nights")


@routes.post("/games")
def create_game() -> Reply:
    game = parse_game(_parse_body(), date.today().isoformat())
    stored, is_new = games.create_game(get_book(), game)
    location = url_for(".get_game", game_id=stored.game.id)
    return _build_game_response(stored), 201 if is_new else 200, {"Location": location}


@routes.get("/games")
def list_games() -> Response:
    found, cursor = queries.list_game_page(get_book(), GameFilter(), PAGE_SIZE, parse_cursor())
    next_url = cursor and url_for(".list_games", after=format_cursor(cursor))
    return jsonify(games=[_dump_game(stored) for stored in found], next=next_url)


@routes.get("/games/<game_id>")
def get_game(game_id: str) -> Reply:
    return _build_game_response(load_game(game_id)).make_conditional(request)


@routes.patch("/games/<game_id>")
def patch_game(game_id: str) -> Response:
    body, versions = _parse_body(), _parse_if_match()

    def decide(record: GameRecord) -> Change | None:
        fields = values.parse_object(body, None, "The request", PATCHED)
        given = {Detail(key): value for key, value in fields.items()}
        acts = {PATCHED[detail] for detail in given}
        clears = any(value is None or value is False for value in given.values())
        act = acts.pop() if len(acts) == 1 and not clears else Amendment.DETAILS
        return corrections.amend_details(record, act, given, versions)

    return _build_game_response(change_game(game_id, decide, live=False))


@routes.put("/games/<game_id>/hands/<int:number>")
def put_hand(game_id: str, number: int) -> Response:
    hand, tags = _parse_body(), _parse_if_match()
    stored = change_game(game_id, lambda r: corrections.put_hand(r, number, hand, tags), live=False)
    return _build_game_response(stored)


@routes.delete("/games/<game_id>/hands/<int:number>")
def delete_hand(game_id: str, number: int) -> Response:
    if (versions := _parse_if_match()) is None:
        load_game(game_id)
        abort(428, "Removing a hand needs an If-Match header with the game’s ETag.")
    stored = change_game(game_id, lambda r: corrections.remove_hand_by_number(r, number, versions))
    return _build_game_response(stored)


@routes.post("/meld")
def count_meld() -> Response:
    given, rules, held = _parse_cards_request("trump")
    trump = given.get("trump")
    melds = meld.count_meld(rules, held, None if trump is None else values.parse_suit(trump))
    return jsonify(total=meld.sum_meld_points(melds), melds=list(map(_dump_meld, melds)))


@routes.post("/advice")
def advise_on_bid() -> Response:
    given, rules, held = _parse_cards_request("partner", "high_bid")
    passed = given.get("partner") == "passed"
    partner: PartnersCall = "passed" if passed else _parse_bid(given, "partner")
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


@routes.post("/odds")
def work_out_odds() -> Response:
    given, rules, held = _parse_cards_request("trump")
    trump = given.get("trump")
    odds = request_odds(rules, held, None if trump is None else values.parse_suit(trump))
    return jsonify(
        trump=odds.trump,
        safe_bid=odds.safe_bid,
        stretch_bid=odds.stretch_bid,
        chances=[{"bid": bid, "chance": chance} for bid, chance in odds.chances.items()],
    )


@routes.post("/photo")
def read_photo() -> Response:
    read = read_cards_in_request()
    return jsonify(cards=[{"card": str(each.card), "sure": each.is_sure} for each in read])


@night_routes.post("")
def create_night() -> Reply:
    night = parse_night(_parse_body(), date.today().isoformat())
    stored, is_new = nights.create_night(get_book(), night)
    location = url_for(".get_night", night_id=stored.night.id)
    return _build_night_response(stored), 201 if is_new else 200, {"Location": location}


@night_routes.get("")
def list_nights() -> Response:
    found, cursor = nights.list_night_page(get_book(), PAGE_SIZE, parse_cursor())
    return jsonify(nights=list(map(_dump_night, found)), next=build_next_page_url(cursor))


@night_routes.get("/<night_id>")
def get_night(night_id: str) -> Reply:
    return _build_night_response(load_night(night_id)).make_conditional(request)


@night_routes.put("/<night_id>/present")
def put_present(night_id: str) -> Response:
    body = _parse_body()
    stored = nights.change_night(get_book(), night_id, lambda night: parse_attendance(night, body))
    return _build_night_response(stored)


@night_routes.put("/<night_id>/rounds/<int:number>")
def put_round(night_id: str, number: int) -> Response:
    return _build_night_response(rounds.draw_round(get_book(), night_id, number))


@night_routes.put("/<night_id>/rounds/<int:number>/tables/<int:table>")
def put_table(night_id: str, number: int, table: int) -> Response:
    load_night(night_id)  # so that a missing night is named before a bad request
    given = values.parse_object(_parse_body(), None, "The request", ["totals"])
    stored = rounds.enter_totals(get_book(), night_id, (number, table), given.get("totals"), {})
    return _build_night_response(stored)


@routes.get("/season")
def get_season() -> Response:
    results = seasons.load_season(get_book(), parse_season(request.args))
    left_out = {"left_out": results.problems} if results.problems else {}
    return jsonify(standings=[standing.as_json() for standing in results.standings], **left_out)


def _parse_bid(given: Mapping[str, object], key: str) -> int | None:
    bid = given.get(key)
    return None if bid is None else values.parse_integer(bid, key, "A bid", 0, MAX_POINTS)


def _parse_cards_request(*extra_keys: str) -> tuple[Mapping[str, object], Rules, Cards]:
    keys = ("cards", "rules", "house_rules", *extra_keys)
    given = values.parse_object(_parse_body(), None, "The request", keys)
    rules = parse_rules(given.get("rules"), given.get("house_rules"))
    return given, rules, values.parse_cards(given.get("cards"), rules, rules.count_max_cards())


def _dump_meld(found: meld.Meld) -> dict[str, object]:
    parts = {"parts": [_dump_meld(part) for part in found.parts]} if found.parts else {}
    cards = list(map(str, found.cards))
    return {"name": found.name, "points": found.points, "cards": cards, **parts}


def _parse_if_match() -> ETags | None:
    """Return the If-Match tags. A proxy that compresses may weaken one; it is still a version."""
    given = request.if_match
    weak_too = ETags(given.as_set(include_weak=True), star_tag=given.star_tag)
    return weak_too if "If-Match" in request.headers else None


def _parse_body() -> object:
    return values.parse_json(request.get_data())


def _dump_game(stored: StoredGame) -> dict[str, object]:
    url, sheet = build_game_url(stored.game.id), stored.sheet.as_json()
    return {**stored.game.as_json(), "version": stored.record.version, "url": url, "sheet": sheet}


def _build_game_response(stored: StoredGame) -> Response:
    return make_response(_dump_game(stored), {"ETag": f'"{stored.record.version}"'})


def _dump_night(stored: StoredNight) -> dict[str, object]:
    url = url_for("rounds.run_night", night_id=stored.night.id)
    standings = [standing.as_json() for standing in stored.standings]
    choices = {"movement": stored.night.movement, "bye": stored.night.bye}  # even the defaults
    return {**stored.night.as_json(), **choices, "url": url, "standings": standings}


def _build_night_response(stored: StoredNight) -> Response:
    return make_response(_dump_night(stored), {"ETag": f'"{stored.version}"'})
