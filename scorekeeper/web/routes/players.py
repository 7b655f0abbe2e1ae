"""Renaming and merging players."""

from flask import Blueprint, request
from wtforms import Form, SelectChoice, SelectField, StringField

from scorekeeper.book import renaming
from scorekeeper.pinochle.errors import InputError
from scorekeeper.web.forms import validate_form
from scorekeeper.web.rendering import Reply, redirect_to, render_page
from scorekeeper.web.storage import get_book, load_player_names

routes = Blueprint("players", __name__)


class RenameForm(Form):
    player = SelectField("Player")
    name = StringField("New name")


@routes.route("/players", methods=["GET", "POST"])
def rename_or_merge_player() -> Reply:
    form, known = RenameForm(request.form), sorted(load_player_names(), key=str.casefold)
    form.player.choices = [SelectChoice(name) for name in known]
    message = taken = ""
    if request.method == "POST":
        try:
            validate_form(form)
            merge = request.form.get("merge") == f"{form.player.data} into {form.name.data}"
            renaming.rename_player(get_book(), form.player.data, form.name.data or "", merge=merge)
            return redirect_to(".rename_or_merge_player", done="yes")
        except renaming.NameTakenError as other:
            taken = str(other)
        except InputError as error:
            message = str(error)
    return render_page("players.html", None, message, form=form, known=known, taken=taken)
