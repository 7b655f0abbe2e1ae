"""Replacing the scorebook's key, and giving it up."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import scorebooks
from scorekeeper.screens.scorebook import NewKeyPage, scorebook_page
from scorekeeper.web import access
from scorekeeper.web.access import book
from scorekeeper.web.rendering import show

routes = Blueprint("keys", __name__, url_prefix="/scorebook")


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
