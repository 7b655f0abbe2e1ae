"""A phone that holds a night's link and not its key. It reaches only the round in play."""

from collections.abc import Callable

from flask import Flask, current_app, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book.nights import links
from scorekeeper.book.nights.links import Link
from scorekeeper.book.nights.stored import games_by_round
from scorekeeper.web import access, errors
from scorekeeper.web.access import View
from scorekeeper.web.rendering import swapping
from scorekeeper.web.storage import database

NOT_IN_PLAY = (
    "That game is not in the round being played, so this phone cannot change it. "
    "Whoever runs the night can."
)
_at_the_table: set[Callable[..., object]] = set()


def install(app: Flask) -> None:
    """Before `access`, which lets a guest by."""
    app.before_request(_seat)
    app.jinja_env.globals.update(is_guest=is_guest, night_url=night_url, held_link=held_link)


def open_to_players(view: View) -> View:
    """Marks a route that shows or changes one game, and nothing else of the scorebook."""
    _at_the_table.add(view)
    return view


def hold(token: str, night_id: str) -> None:
    if session.get("night", {}).get("token") != token:
        session.permanent = True
        session["night"] = {"token": token, "id": night_id}


def let_go(token: str) -> None:
    if session.get("night", {}).get("token") == token:
        del session["night"]


def say_who(player_id: int) -> None:
    session["night"] = {**session["night"], "player": player_id}


def who() -> int | None:
    found: int | None = session["night"].get("player")
    return found


def is_guest() -> bool:
    return "guest" in g


def held_link() -> str | None:
    """Where home is, for a phone that has no key."""
    keyless = is_guest() or "key" not in session
    return night_url(session["night"]["id"]) if keyless and "night" in session else None


def night_url(night_id: str, round_number: int | None = None) -> str:
    """A phone that has scanned this night's code goes back to its own page."""
    if (held := session.get("night")) and held["id"] == night_id:
        return url_for("room.player", token=held["token"])
    return url_for("rounds.night", night_id=night_id, round=round_number)


def _seat() -> ResponseReturnValue | None:
    view = current_app.view_functions.get(request.endpoint or "")
    game_id = (request.view_args or {}).get("game_id") or request.args.get("game")
    if not (game_id and "night" in session and view in _at_the_table):
        return None
    opened = links.find(database(), Link.PLAYERS, session["night"]["token"])
    own = access.joined()
    if opened is None:  # the night's page says that its link is off
        says_so = own is None and request.method == "GET" and not swapping()
        return redirect(night_url(session["night"]["id"]), 303) if says_so else None
    if own == opened.book:
        return None
    rounds = games_by_round(opened.rounds)
    if own and not any(game_id in each for each in rounds):
        return None
    g.guest = True
    in_play = rounds and game_id in rounds[-1]
    if in_play and (request.method == "GET" or not links.is_over(opened)):
        g.book = opened.book
        access.check_csrf()
        return None
    # Never a 401, for which a phone would keep its tap and send it for ever.
    if request.method == "GET" and not swapping():
        return redirect(night_url(opened.night_id), 303)
    return errors.problem(404 if request.method == "GET" else 409, NOT_IN_PLAY)
