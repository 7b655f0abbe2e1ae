"""The scorebook's name."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import scorebooks
from scorekeeper.pinochle.errors import InputError
from scorekeeper.web.access import describe_scorebook, get_book
from scorekeeper.web.rendering import render_page

routes = Blueprint("scorebook", __name__, url_prefix="/scorebook")


@routes.route("", methods=["GET", "POST"])
def rename_scorebook() -> ResponseReturnValue:
    if request.method != "POST":
        return render_page("scorebook.html", describe_scorebook(get_book()), typed=None)
    typed = request.form.get("name", "")
    try:
        scorebooks.rename_scorebook(get_book(), scorebooks.parse_scorebook_name(typed))
    except InputError as refusal:
        return render_page(
            "scorebook.html", describe_scorebook(get_book()), str(refusal), typed=typed
        )
    return redirect(url_for("home.show_home"), 303)
