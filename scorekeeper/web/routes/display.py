"""A phone's display options. They are kept in cookies, since each phone chooses for itself."""

from enum import StrEnum, auto

from flask import Blueprint, abort, redirect, request, url_for

from scorekeeper.web.access import FAR_FUTURE, allow_without_key, check_csrf
from scorekeeper.web.guests import build_night_url
from scorekeeper.web.rendering import Reply, build_game_url

routes = Blueprint("display", __name__)


class DisplayOption(StrEnum):
    LARGE = auto()
    SPEAKING = auto()


@routes.app_template_global("switched_on")
def is_option_on(switch: str) -> bool:
    return request.cookies.get(DisplayOption(switch)) == "on"


@routes.post("/display")
@allow_without_key
def set_display_option() -> Reply:
    """Turn an option on or off. It needs no key, since a night's players have none."""
    check_csrf()
    switch, game_id = request.form.get("switch", type=DisplayOption), request.form.get("game")
    if switch is None:
        abort(400, "There is no such display option.")
    home = url_for("home.show_home")
    if night_id := request.form.get("night"):
        home = build_night_url(night_id)
    response = redirect(build_game_url(game_id) if game_id else home, 303)
    state = "on" if request.form.get("to") == "on" else "off"
    response.set_cookie(switch, state, expires=FAR_FUTURE, samesite="Lax", httponly=True)
    return response
