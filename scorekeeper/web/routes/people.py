"""Renaming and merging players."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectChoice, SelectField, StringField

from scorekeeper.book import players, renaming
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.web.access import book
from scorekeeper.web.forms import require_valid

routes = Blueprint("people", __name__)


class RenameForm(Form):
    player = SelectField("Player")
    name = StringField("New name")


@routes.route("/players", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    form, known = RenameForm(request.form), sorted(players.remembered(book()), key=str.casefold)
    form.player.choices = [SelectChoice(name) for name in known]
    message = taken = ""
    if request.method == "POST":
        try:
            require_valid(form)
            merge = request.form.get("merge") == f"{form.player.data} into {form.name.data}"
            renaming.rename_player(book(), form.player.data, form.name.data or "", merge=merge)
            return redirect(url_for(".rename", done="yes"), 303)
        except renaming.NameTaken as other:
            taken = str(other)
        except Refused as refusal:
            message = str(refusal)
    page = render_template("players.html", form=form, known=known, taken=taken, message=message)
    return page, 422 if message else 200
