"""Replacing the scorebook's key, and giving it up."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import scorebooks
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web import access
from scorekeeper.web.access import book, describe_scorebook
from scorekeeper.web.rendering import show

routes = Blueprint("keys", __name__, url_prefix="/scorebook")


@routes.route("/key", methods=["GET", "POST"])
def replace_key() -> ResponseReturnValue:
    if request.method != "POST":
        page = TemplateData(name=scorebooks.name_of(book()), offered=access.offer_key())
        return show("new_key.html", page)
    access.take_offered_key(request.form.get("offered", ""))
    return redirect(url_for("together.invite", new="key"), 303)


@routes.route("/sign-out", methods=["GET", "POST"])
def sign_out() -> ResponseReturnValue:
    if request.method != "POST":
        return show("sign_out.html", describe_scorebook(book()))
    access.leave()
    return redirect(url_for("joining.typed"), 303)
