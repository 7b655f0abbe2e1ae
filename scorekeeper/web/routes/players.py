"""Renaming and merging players."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectChoice, SelectField, StringField

from scorekeeper.book import players, renaming
from scorekeeper.pinochle.errors import InputError
from scorekeeper.web.access import get_book
from scorekeeper.web.forms import validate_form

routes = Blueprint("players", __name__)


class RenameForm(Form):
    player = SelectField("Player")
    name = StringField("New name")


@routes.route("/players", methods=["GET", "POST"])
def rename_or_merge_player() -> ResponseReturnValue:
    form, known = (
        RenameForm(request.form),
        sorted(players.list_player_names(get_book()), key=str.casefold),
    )
    form.player.choices = [SelectChoice(name) for name in known]
    message = taken = ""
    if request.method == "POST":
        try:
            validate_form(form)
            merge = request.form.get("merge") == f"{form.player.data} into {form.name.data}"
            renaming.rename_player(get_book(), form.player.data, form.name.data or "", merge=merge)
            return redirect(url_for(".rename_or_merge_player", done="yes"), 303)
        except renaming.NameTakenError as other:
            taken = str(other)
        except InputError as refusal:
            message = str(refusal)
    page = render_template("players.html", form=form, known=known, taken=taken, message=message)
    return page, 422 if message else 200
