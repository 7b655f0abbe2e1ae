"""Replacing the scorebook's key, and giving it up."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import scorebooks
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web import access
from scorekeeper.web.access import describe_scorebook, get_book
from scorekeeper.web.rendering import render_page

routes = Blueprint("keys", __name__, url_prefix="/scorebook")


@routes.route("/key", methods=["GET", "POST"])
def replace_key() -> ResponseReturnValue:
    if request.method != "POST":
        page = TemplateData(name=scorebooks.get_name(get_book()), offered=access.offer_new_key())
        return render_page("new_key.html", page)
    access.accept_offered_key(request.form.get("offered", ""))
    return redirect(url_for("sharing.show_invitation", new="key"), 303)


@routes.route("/sign-out", methods=["GET", "POST"])
def sign_out() -> ResponseReturnValue:
    if request.method != "POST":
        return render_page("sign_out.html", describe_scorebook(get_book()))
    access.leave_scorebook()
    return redirect(url_for("join.join_by_typed_key"), 303)
