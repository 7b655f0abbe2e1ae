"""The scorebook's name and key, and leaving it."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...book import scorebooks
from ...pinochle.refusal import Refused
from ...screens.scorebook import NewKeyPage, scorebook_page
from .. import access
from ..access import book
from ..rendering import show

routes = Blueprint("scorebook", __name__, url_prefix="/scorebook")


@routes.route("", methods=["GET", "POST"])
def name() -> ResponseReturnValue:
    if request.method != "POST":
        return show("scorebook.html", scorebook_page(book()), typed=None)
    typed = request.form.get("name", "")
    try:
        scorebooks.rename(book(), scorebooks.read_name(typed))
    except Refused as refusal:
        return show("scorebook.html", scorebook_page(book()), str(refusal), typed=typed)
    return redirect(url_for("home.home"), 303)


@routes.route("/key", methods=["GET", "POST"])
def replace_key() -> ResponseReturnValue:
    if request.method != "POST":
        return show("new_key.html", NewKeyPage(scorebooks.name_of(book()), access.offer_key()))
    access.take_offered_key(request.form.get("offered", ""))
    return redirect(url_for("together.invite", new="key"), 303)


@routes.route("/sign-out", methods=["GET", "POST"])
def sign_out() -> ResponseReturnValue:
    if request.method != "POST":
        return show("sign_out.html", scorebook_page(book()))
    access.leave()
    return redirect(url_for("joining.typed"), 303)
