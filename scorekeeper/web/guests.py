"""A phone that holds a night's link and not its key. It reaches only the round in play."""

from collections.abc import Callable

from flask import Flask, current_app, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book.night_rows import parse_game_ids_by_round
from scorekeeper.book.nights import NightLink, find_by_link, is_night_over
from scorekeeper.web import errors
from scorekeeper.web.access import View, check_csrf, find_joined_scorebook
from scorekeeper.web.rendering import is_partial_request
from scorekeeper.web.storage import get_database

NOT_IN_PLAY = (
    "That game is not in the round being played, so this phone cannot change it. "
    "Whoever runs the night can."
)
_open_to_players: set[Callable[..., object]] = set()


def install_guest_access(app: Flask) -> None:
    """Before `access`, which lets a guest by."""
    app.before_request(_authorize_guest)
    app.jinja_env.globals.update(
        is_guest=is_guest, night_url=build_night_url, held_link=find_guest_home_url
    )


def allow_night_players(view: View) -> View:
    """Marks a route that shows or changes one game, and nothing else of the scorebook."""
    _open_to_players.add(view)
    return view


def remember_night_link(token: str, night_id: str) -> None:
    if session.get("night", {}).get("token") != token:
        session.permanent = True
        session["night"] = {"token": token, "id": night_id}


def forget_night_link(token: str) -> None:
    if session.get("night", {}).get("token") == token:
        del session["night"]


def remember_player(player_id: int) -> None:
    session["night"] = {**session["night"], "player": player_id}


def get_remembered_player() -> int | None:
    found: int | None = session["night"].get("player")
    return found


def is_guest() -> bool:
    return "guest" in g


def find_guest_home_url() -> str | None:
    """Where home is, for a phone that has no key."""
    keyless = is_guest() or "key" not in session
    return build_night_url(session["night"]["id"]) if keyless and "night" in session else None


def build_night_url(night_id: str, round_number: int | None = None) -> str:
    """A phone that has scanned this night's code goes back to its own page."""
    if (held := session.get("night")) and held["id"] == night_id:
        return url_for("night_links.show_player_page", token=held["token"])
    return url_for("rounds.run_night", night_id=night_id, round=round_number)


def _authorize_guest() -> ResponseReturnValue | None:
    view = current_app.view_functions.get(request.endpoint or "")
    game_id = (request.view_args or {}).get("game_id") or request.args.get("game")
    if not (game_id and "night" in session and view in _open_to_players):
        return None
    opened = find_by_link(get_database(), NightLink.PLAYERS, session["night"]["token"])
    own = find_joined_scorebook()
    if opened is None:  # the night's page says that its link is off
        says_so = own is None and request.method == "GET" and not is_partial_request()
        return redirect(build_night_url(session["night"]["id"]), 303) if says_so else None
    if own == opened.book:
        return None
    rounds = parse_game_ids_by_round(opened.rounds)
    if own and not any(game_id in each for each in rounds):
        return None
    g.guest = True
    in_play = rounds and game_id in rounds[-1]
    if in_play and (request.method == "GET" or not is_night_over(opened)):
        g.book = opened.book
        check_csrf()
        return None
    # Never a 401, for which a phone would keep its tap and send it for ever.
    if request.method == "GET" and not is_partial_request():
        return redirect(build_night_url(opened.night_id), 303)
    return errors.render_error(404 if request.method == "GET" else 409, NOT_IN_PLAY)
