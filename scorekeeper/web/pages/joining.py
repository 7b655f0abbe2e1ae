"""Letting a phone in."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...book.scorebooks import KEY_DIGITS
from .. import access
from ..access import open_to_all

routes = Blueprint("joining", __name__)


@routes.get("/join/<key>")
@open_to_all
def link(key: str) -> ResponseReturnValue:
    if access.try_key(key):
        access.join(key)
    elif not access.joined():
        message = "That link’s key is wrong, or has been replaced by a new one."
        return render_template("join.html", typed="", message=message), 401
    return redirect(url_for("home.home"), 303)


@routes.route("/join", methods=["GET", "POST"])
@open_to_all
def typed() -> ResponseReturnValue:
    access.check_csrf()
    if request.method != "POST":
        return render_template("join.html", typed="", message="")
    key = request.form.get("key", "")
    if access.try_key(key):
        access.join(key)
        return redirect(url_for("home.home"), 303)
    digits = sum(c.isdigit() for c in key)
    message = "That is not the key. Check each group of digits."
    if digits != KEY_DIGITS:
        message = f"The key has {KEY_DIGITS} digits, and that has {digits}."
    return render_template("join.html", typed=key, message=message), 401
