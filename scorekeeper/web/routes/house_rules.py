"""A scorebook's saved house rules."""

import json
from dataclasses import asdict, fields

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import saved_rules
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.validation.rules import in_scale, read_rules
from scorekeeper.screens.house_rules import (
    Forgotten,
    house_form_page,
    house_rules_page,
    lowered_words,
    rescaled_words,
)
from scorekeeper.web.access import book
from scorekeeper.web.house_form import house_form, lowers_dealers_bid, rules_from
from scorekeeper.web.rendering import show

routes = Blueprint("house_rules", __name__, url_prefix="/house-rules")


@routes.route("", methods=["GET", "POST"])
def saved() -> ResponseReturnValue:
    """Rules just forgotten are in the address, and posting to it brings them back."""
    forgotten, message = _forgotten(), ""
    if request.method == "POST" and forgotten:
        try:
            rules = read_rules(forgotten.rule_set, json.loads(forgotten.house))
            saved_rules.save(book(), saved_rules.read_name(forgotten.name), rules)
            return redirect(url_for(".saved"), 303)
        except Refused as refusal:
            message = str(refusal)
        except (ValueError, RecursionError):
            abort(400, "That address holds no house rules.")
    page = house_rules_page(saved_rules.by_name(book()), forgotten)
    return show("house_rules.html", page, message)


@routes.post("/forget")
def forget() -> ResponseReturnValue:
    """The form's address holds the rules, so both halves of a double tap end at Undo."""
    forgotten = _forgotten() or abort(400, "That address holds no house rules.")
    if rules := saved_rules.by_name(book()).get(forgotten.name):
        forgotten = Forgotten.of(forgotten.name, rules)  # another phone may have changed them
        saved_rules.forget(book(), forgotten.name)
    return redirect(url_for(".saved", **asdict(forgotten)), 303)


def _forgotten() -> Forgotten | None:
    given = [request.args.get(field.name, "") for field in fields(Forgotten)]
    return Forgotten(*given) if all(given) else None


@routes.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    saved, name = saved_rules.by_name(book()), request.args.get("name", "")
    shown = saved.get(name) or read_rules(request.args.get("from"))
    page = house_form_page(shown, name if name in saved else "")
    form, message, unfold = house_form(page, page.name, request.form), "", False
    if request.method == "POST":
        try:
            rules, new_name = rules_from(form, page, shown.key), form["name"].data or ""
            if scale := request.form.get("rescale", type=int):
                after = in_scale(rules, scale)
                return _look_over(after, new_name, rescaled_words(rules, after))
            if lowers_dealers_bid(form, rules):
                return _look_over(rules, new_name, lowered_words(rules))
            saved_rules.save(book(), saved_rules.read_name(new_name), rules, page.name)
            return redirect(url_for(".saved"), 303)
        except Refused as refusal:
            message, unfold = str(refusal), refusal.field != "name"
    return show("house_form.html", page, message, form=form, unfold=unfold, remark="")


def _look_over(rules: Rules, name: str, remark: str) -> ResponseReturnValue:
    """Numbers that the table did not type are shown before they are saved."""
    page = house_form_page(rules, name)
    return show("house_form.html", page, form=house_form(page, name), unfold=False, remark=remark)
