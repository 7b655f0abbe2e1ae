"""How this phone likes its screens. Kept in cookies, since each phone chooses for itself."""

from enum import StrEnum, auto

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.web.access import FAR_OFF, check_csrf, open_to_all
from scorekeeper.web.guests import night_url
from scorekeeper.web.rendering import game_url

routes = Blueprint("display", __name__)


class Switch(StrEnum):
    LARGE = auto()
    SPEAKING = auto()


@routes.app_template_global()
def switched_on(switch: str) -> bool:
    return request.cookies.get(Switch(switch)) == "on"


@routes.post("/display")
@open_to_all
def set_switch() -> ResponseReturnValue:
    """A night's players have no key, and old eyes too."""
    check_csrf()
    switch, game_id = request.form.get("switch", type=Switch), request.form.get("game")
    if switch is None:
        abort(400, "There is no such switch.")
    home = url_for("home.home")
    if night_id := request.form.get("night"):
        home = night_url(night_id)
    response = redirect(game_url(game_id) if game_id else home, 303)
    state = "on" if request.form.get("to") == "on" else "off"
    response.set_cookie(switch, state, expires=FAR_OFF, samesite="Lax", httponly=True)
    return response
