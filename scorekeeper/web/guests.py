"""Access for a phone that holds a night's link but no key. It reaches only the round in play."""

from collections.abc import Callable, Iterator

from flask import Flask, current_app, g, redirect, request, session, url_for

from scorekeeper.book.night_rows import parse_tables_by_round
from scorekeeper.book.nights import NightLink, NightLinkTarget, find_by_link
from scorekeeper.web import errors
from scorekeeper.web.access import View, check_csrf, find_joined_scorebook
from scorekeeper.web.held_links import HeldLink, list_held_links
from scorekeeper.web.rendering import Reply, is_partial_request
from scorekeeper.web.storage import get_database, is_guest

NOT_IN_PLAY = (
    "That game is not in the round being played, so this phone cannot change it. Ask the organizer."
)
ENDED = "This game night has ended, so nothing was saved. Ask the organizer to reopen it."
MOVED = "You are no longer at that table. Go back to the game night to see where you sit."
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


def find_guest_home_url() -> str | None:
    """Return the home page of a phone that has a night's link and no key."""
    if is_guest():
        return _build_player_url(g.guest)
    held = [] if "key" in session else list_held_links()
    return _build_player_url(held[0]) if held else None


def build_night_url(night_id: str, round_number: int | None = None) -> str:
    """Return the organizer's page, or the phone's own if it is one of this night's players."""
    for link in list_held_links():
        if link.night_id == night_id and (link.player_id or is_guest()):
            return _build_player_url(link)
    return url_for("rounds.run_night", night_id=night_id, round=round_number)


def _build_player_url(link: HeldLink) -> str:
    return url_for("night_links.show_player_page", token=link.token)


def _authorize_guest() -> Reply | None:
    view = current_app.view_functions.get(request.endpoint or "")
    game_id = (request.view_args or {}).get("game_id") or request.args.get("game")
    if not (game_id and view in _open_to_players and (held := list_held_links())):
        return None
    own_book = find_joined_scorebook()
    found = next(_iter_links_to_game(held, game_id), None)
    if own_book and (found is None or found[1].book == own_book):
        return None
    if found is None:
        g.guest = held[0]
        return _turn_away(NOT_IN_PLAY)
    g.guest, linked = found
    if refusal := _explain_refusal(g.guest, linked, game_id):
        return _turn_away(refusal)
    g.book = linked.book
    check_csrf()
    return None


def _iter_links_to_game(
    held: list[HeldLink], game_id: str
) -> Iterator[tuple[HeldLink, NightLinkTarget]]:
    for link in held:
        linked = find_by_link(get_database(), NightLink.PLAYERS, link.token)
        if linked and any(game_id in tables for tables in parse_tables_by_round(linked.rounds)):
            yield link, linked


def _explain_refusal(link: HeldLink, linked: NightLinkTarget, game_id: str) -> str:
    """Return why a player cannot reach one of their night's games, or "" if they can."""
    if linked.has_ended:
        return ENDED
    players = parse_tables_by_round(linked.rounds)[-1].get(game_id)
    if players is None:
        return NOT_IN_PLAY
    # The page follows a player who was moved. A tap that was on its way is still a score.
    has_moved = link.player_id is not None and link.player_id not in players
    return MOVED if has_moved and request.method == "GET" else ""


def _turn_away(reason: str) -> Reply:
    """Refuse with anything but a 401, for which a phone would keep its tap and send it forever."""
    if request.method == "GET" and not is_partial_request():
        return redirect(_build_player_url(g.guest), 303)
    return errors.render_error(404 if request.method == "GET" else 409, reason)
