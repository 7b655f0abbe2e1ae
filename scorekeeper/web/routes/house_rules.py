"""A scorebook's saved house rules."""

import json
from dataclasses import asdict, fields

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import saved_rules
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation.rules import convert_to_scale, parse_rules
from scorekeeper.screens import house_rules
from scorekeeper.web.access import get_book
from scorekeeper.web.house_form import build_house_form, lowers_stuck_bid, parse_house_form
from scorekeeper.web.rendering import render_page

routes = Blueprint("house_rules", __name__, url_prefix="/house-rules")


@routes.route("", methods=["GET", "POST"])
def list_or_restore_rules() -> ResponseReturnValue:
    """Rules just forgotten are in the address, and posting to it brings them back."""
    forgotten, message = _parse_deleted_rules(), ""
    if request.method == "POST" and forgotten:
        try:
            rules = parse_rules(forgotten.rule_set, json.loads(forgotten.house))
            saved_rules.save_rules(get_book(), saved_rules.parse_rules_name(forgotten.name), rules)
            return redirect(url_for(".list_or_restore_rules"), 303)
        except InputError as refusal:
            message = str(refusal)
        except (ValueError, RecursionError):
            abort(400, "That address holds no house rules.")
    page = house_rules.build_house_rules_page(saved_rules.load_saved_rules(get_book()), forgotten)
    return render_page("house_rules.html", page, message)


@routes.post("/forget")
def delete_saved_rules() -> ResponseReturnValue:
    """The form's address holds the rules, so both halves of a double tap end at Undo."""
    forgotten = _parse_deleted_rules() or abort(400, "That address holds no house rules.")
    if rules := saved_rules.load_saved_rules(get_book()).get(forgotten.name):
        forgotten = house_rules.DeletedRules.from_rules(
            forgotten.name, rules
        )  # another phone may have changed them
        saved_rules.delete_rules(get_book(), forgotten.name)
    return redirect(url_for(".list_or_restore_rules", **asdict(forgotten)), 303)


def _parse_deleted_rules() -> house_rules.DeletedRules | None:
    given = [request.args.get(field.name, "") for field in fields(house_rules.DeletedRules)]
    return house_rules.DeletedRules(*given) if all(given) else None


@routes.route("/edit", methods=["GET", "POST"])
def edit_house_rules() -> ResponseReturnValue:
    saved, name = saved_rules.load_saved_rules(get_book()), request.args.get("name", "")
    shown = saved.get(name) or parse_rules(request.args.get("from"))
    page = house_rules.build_house_form_page(shown, name if name in saved else "")
    form, message, unfold = build_house_form(page, page.name, request.form), "", False
    if request.method == "POST":
        try:
            rules, new_name = parse_house_form(form, page, shown.key), form["name"].data or ""
            if scale := request.form.get("rescale", type=int):
                after = convert_to_scale(rules, scale)
                return _show_for_review(
                    after, new_name, house_rules.describe_rescaling(rules, after)
                )
            if lowers_stuck_bid(form, rules):
                return _show_for_review(
                    rules, new_name, house_rules.describe_lowered_stuck_bid(rules)
                )
            saved_rules.save_rules(
                get_book(), saved_rules.parse_rules_name(new_name), rules, page.name
            )
            return redirect(url_for(".list_or_restore_rules"), 303)
        except InputError as refusal:
            message, unfold = str(refusal), refusal.field != "name"
    return render_page("house_form.html", page, message, form=form, unfold=unfold, remark="")


def _show_for_review(rules: Rules, name: str, remark: str) -> ResponseReturnValue:
    """Numbers that the table did not type are shown before they are saved."""
    page = house_rules.build_house_form_page(rules, name)
    return render_page(
        "house_form.html", page, form=build_house_form(page, name), unfold=False, remark=remark
    )
