"""Renaming the scorebook and, in the served edition, replacing its key or giving it up."""

from flask import Blueprint, request, session

from scorekeeper.book import scorebooks
from scorekeeper.pinochle.errors import InputError
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web.access import accept_offered_key, describe_scorebook
from scorekeeper.web.rendering import Reply, redirect_to, render_page
from scorekeeper.web.storage import get_book

routes = Blueprint("scorebook", __name__, url_prefix="/scorebook")
key_routes = Blueprint("keys", __name__, url_prefix="/scorebook")


@routes.route("", methods=["GET", "POST"])
def rename_scorebook() -> Reply:
    typed, message = None, ""
    if request.method == "POST":
        typed = request.form.get("name", "")
        try:
            scorebooks.rename_scorebook(get_book(), scorebooks.parse_scorebook_name(typed))
            return redirect_to("home.show_home")
        except InputError as error:
            message = str(error)
    return render_page("settings.html", describe_scorebook(get_book()), message, typed=typed)


@key_routes.route("/key", methods=["GET", "POST"])
def replace_key() -> Reply:
    if request.method != "POST":
        # The phone holds the next key before it takes effect, so a lost reply cannot lock it out.
        session["offered"] = key = scorebooks.generate_key()
        page = TemplateData(name=scorebooks.get_name(get_book()), offered=key)
        return render_page("replace_key.html", page)
    accept_offered_key(request.form.get("offered", ""))
    return redirect_to("sharing.show_invitation", new="key")


@key_routes.route("/sign-out", methods=["GET", "POST"])
def sign_out() -> Reply:
    if request.method != "POST":
        return render_page("sign_out.html", describe_scorebook(get_book()))
    session.clear()
    return redirect_to("join.join_by_typed_key")
