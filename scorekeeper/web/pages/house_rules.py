"""A scorebook's saved house rules."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...book import saved_rules
from ...pinochle.refusal import Refused
from ...pinochle.rules.rule_sets import RULE_SETS
from ...pinochle.validation.rules import read_rules
from ..access import book
from ..house_form import house_form, rules_from
from ..house_words import WORDING

routes = Blueprint("house_rules", __name__, url_prefix="/house-rules")


@routes.get("")
def saved() -> str:
    return render_template("house_rules.html", saved=saved_rules.by_name(book()), sets=RULE_SETS)


@routes.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    saved, name = saved_rules.by_name(book()), request.args.get("name", "")
    shown = saved.get(name) or read_rules(request.args.get("from"))
    name = name if name in saved else ""
    form, message = house_form(shown, name, request.form), ""
    if request.method == "POST":
        try:
            if "forget" in request.form:
                saved_rules.forget(book(), name)
            else:
                new_name = saved_rules.read_name(form["name"].data or "")
                saved_rules.save(book(), new_name, rules_from(form, shown), replacing=name)
            return redirect(url_for(".saved"), 303)
        except Refused as refusal:
            message = str(refusal)
    context = {"form": form, "shown": shown, "name": name, "wording": WORDING, "message": message}
    return render_template("house_form.html", **context), 422 if message else 200
