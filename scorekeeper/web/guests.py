"""Access for a phone that holds a night's link but no key. It reaches only the round in play."""

from collections.abc import Callable

from flask import Flask, current_app, g, redirect, request, session, url_for

from scorekeeper.book.night_rows import parse_game_ids_by_round
from scorekeeper.book.nights import NightLink, find_by_link, is_night_over
from scorekeeper.web import errors
from scorekeeper.web.access import View, check_csrf, find_joined_scorebook
from scorekeeper.web.rendering import Reply, is_partial_request
from scorekeeper.web.storage import get_database

NOT_IN_PLAY = (
    "That game is not in the round being played, so this phone cannot change it. Ask the organizer."
)
_open_to_players: set[Callable[..., object]] = set()


def install_guest_access(app: Flask) -> None:
    """Install the guest check. It must come before the key check, which lets a guest by."""
    app.before_request(_authorize_guest)
    app.jinja_env.globals.update(night_url=build_night_url, held_link=find_guest_home_url)
    app.add_template_global(is_guest)


def allow_night_players(view: View) -> View:
    """Mark a route that shows or changes one game, and nothing else of the scorebook."""
    _open_to_players.add(view)
    return view


def is_guest() -> bool:
    return "guest" in g


def find_guest_home_url() -> str | None:
    """Return the home page of a phone that has a night's link and no key."""
    keyless = is_guest() or "key" not in session
    return build_night_url(session["night"]["id"]) if keyless and "night" in session else None


def build_night_url(night_id: str, round_number: int | None = None) -> str:
    """Return the organizer's page, or the phone's own if it has scanned this night's code."""
    if (held := session.get("night")) and held["id"] == night_id:
        return url_for("night_links.show_player_page", token=held["token"])
    return url_for("rounds.run_night", night_id=night_id, round=round_number)


def _authorize_guest() -> Reply | None:
    view = current_app.view_functions.get(request.endpoint or "")
    game_id = (request.view_args or {}).get("game_id") or request.args.get("game")
    if not (game_id and "night" in session and view in _open_to_players):
        return None
    linked = find_by_link(get_database(), NightLink.PLAYERS, session["night"]["token"])
    own_book = find_joined_scorebook()
    wants_page = request.method == "GET" and not is_partial_request()
    if linked is None:  # the night's page says that its link is off
        night_url = build_night_url(session["night"]["id"])
        return redirect(night_url, 303) if own_book is None and wants_page else None
    if own_book == linked.book:
        return None
    rounds = parse_game_ids_by_round(linked.rounds)
    if own_book and not any(game_id in game_ids for game_ids in rounds):
        return None
    g.guest = True
    in_play = rounds and game_id in rounds[-1]
    if in_play and (request.method == "GET" or not is_night_over(linked)):
        g.book = linked.book
        check_csrf()
        return None
    # Never a 401, for which a phone would keep its tap and send it forever.
    if wants_page:
        return redirect(build_night_url(linked.night_id), 303)
    return errors.render_error(404 if request.method == "GET" else 409, NOT_IN_PLAY)
