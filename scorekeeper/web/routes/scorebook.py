"""The scorebook's name."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import scorebooks
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.web.access import book, describe_scorebook
from scorekeeper.web.rendering import show

routes = Blueprint("scorebook", __name__, url_prefix="/scorebook")


@routes.route("", methods=["GET", "POST"])
def name() -> ResponseReturnValue:
    if request.method != "POST":
        return show("scorebook.html", describe_scorebook(book()), typed=None)
    typed = request.form.get("name", "")
    try:
        scorebooks.rename(book(), scorebooks.read_name(typed))
    except Refused as refusal:
        return show("scorebook.html", describe_scorebook(book()), str(refusal), typed=typed)
    return redirect(url_for("home.home"), 303)
