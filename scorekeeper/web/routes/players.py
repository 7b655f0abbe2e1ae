"""Renaming and merging players."""

from flask import Blueprint, request, url_for
from wtforms import Form, SelectChoice, SelectField, StringField

from scorekeeper.book import renaming
from scorekeeper.pinochle.errors import InputError
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web.rendering import Reply, redirect_to, render_page
from scorekeeper.web.storage import get_book, load_player_names

routes = Blueprint("players", __name__)
NEWS = {
    "renamed": "Renamed. The new name is in all of their games.",
    "merged": "Merged. All of their games are now under one name.",
}


class RenameForm(Form):
    player = SelectField("Player")
    name = StringField("New name")


class MergeForm(Form):
    keep = SelectField("Name to keep")
    remove = SelectField("Name to remove")


@routes.route("/players", methods=["GET", "POST"])
def rename_player() -> Reply:
    if request.method != "POST":
        return _render_forms(request.args.get("keep", ""), request.args.get("remove", ""))
    old = request.form.get("player", "")
    try:
        renaming.rename_player(get_book(), old, request.form.get("name", ""))
    except renaming.NameTakenError as error:
        advice = f"If {old} is the same person, merge them below. If not, add an initial."
        return _render_forms(error.name, old, f"{error} {advice}", taken=error.name)
    except InputError as error:
        return _render_forms(message=str(error))
    return redirect_to(".rename_player", done="renamed")


@routes.route("/players/merge", methods=["GET", "POST"])
def merge_players() -> Reply:
    keep, remove = request.values.get("keep", ""), request.values.get("remove", "")
    try:
        if request.method != "POST":
            preview = renaming.preview_merge(get_book(), keep=keep, remove=remove)
            back_url = url_for(".rename_player", keep=keep, remove=remove)
            return render_page("merge_players.html", preview, back_url=back_url)
        renaming.merge_players(get_book(), keep=keep, remove=remove)
    except InputError as error:
        return _render_forms(keep, remove, str(error))
    return redirect_to(".rename_player", done="merged")


def _render_forms(keep: str = "", remove: str = "", message: str = "", taken: str = "") -> Reply:
    # A name that is taken may belong to someone whose games are all deleted, and so not be listed.
    names = sorted({*load_player_names(), taken} - {""}, key=str.casefold)
    rename, merge = RenameForm(request.form), MergeForm(keep=keep, remove=remove)
    for select in (rename.player, merge.keep, merge.remove):
        select.choices = [SelectChoice("", "Choose a player"), *map(SelectChoice, names)]
        select.render_kw = {"required": True}
    page = TemplateData(has_players=bool(names), news=NEWS.get(request.args.get("done", "")))
    return render_page("players.html", page, message, rename=rename, merge=merge)
