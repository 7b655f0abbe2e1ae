"""A scorebook's saved house rules."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...book import saved_rules
from ...pinochle.refusal import Refused
from ...pinochle.validation.rules import read_rules
from ...screens.house_rules import house_form_page, house_rules_page
from ..access import book
from ..house_form import house_form, rules_from
from ..rendering import show

routes = Blueprint("house_rules", __name__, url_prefix="/house-rules")


@routes.get("")
def saved() -> ResponseReturnValue:
    return show("house_rules.html", house_rules_page(saved_rules.by_name(book())))


@routes.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    saved, name = saved_rules.by_name(book()), request.args.get("name", "")
    shown = saved.get(name) or read_rules(request.args.get("from"))
    page = house_form_page(shown, name if name in saved else "")
    form, message = house_form(page), ""
    if request.method == "POST":
        try:
            if "forget" in request.form:
                saved_rules.forget(book(), page.name)
            else:
                new_name = saved_rules.read_name(form["name"].data or "")
                saved_rules.save(book(), new_name, rules_from(form, page, shown), page.name)
            return redirect(url_for(".saved"), 303)
        except Refused as refusal:
            message = str(refusal)
    return show("house_form.html", page, message, form=form)
