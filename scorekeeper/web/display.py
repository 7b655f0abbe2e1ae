"""How this phone likes its screens. Kept in cookies, since each phone chooses for itself."""

from enum import StrEnum, auto

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from .access import FAR_OFF
from .rendering import game_url

routes = Blueprint("display", __name__)


class Switch(StrEnum):
    LARGE = auto()
    SPEAKING = auto()


@routes.app_template_global()
def switched_on(switch: str) -> bool:
    return request.cookies.get(Switch(switch)) == "on"


@routes.post("/display")
def set_switch() -> ResponseReturnValue:
    switch, game_id = request.form.get("switch", type=Switch), request.form.get("game")
    if switch is None:
        abort(400, "There is no such switch.")
    response = redirect(game_url(game_id) if game_id else url_for("home.home"), 303)
    state = "on" if request.form.get("to") == "on" else "off"
    response.set_cookie(switch, state, expires=FAR_OFF, samesite="Lax", httponly=True)
    return response
