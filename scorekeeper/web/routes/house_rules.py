"""A scorebook's saved house rules, and the form that edits them."""

import dataclasses
import json
from typing import Any, cast

from flask import Blueprint, abort, request
from werkzeug.datastructures import MultiDict
from wtforms import FieldList, Form, RadioField, SelectChoice, SelectField, StringField

from scorekeeper.book import saved_rules
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import Counting, Rules
from scorekeeper.pinochle.validation.rules import convert_to_scale, parse_rules, rescale_rule_set
from scorekeeper.screens import house_rules
from scorekeeper.screens.house_rules import DeletedRules, HouseFormPage, RuleField
from scorekeeper.screens.rule_wording import GameEnd
from scorekeeper.web.forms import NumberField, parse_typed_number, validate_form
from scorekeeper.web.rendering import Reply, redirect_to, render_page
from scorekeeper.web.storage import get_book

routes = Blueprint("house_rules", __name__, url_prefix="/house-rules")
ENDINGS: dict[str, str] = {GameEnd.HANDS: "After so many hands", GameEnd.TARGET: "At a score"}


@routes.route("", methods=["GET", "POST"])
def list_or_restore_rules() -> Reply:
    """List the saved rules. Rules just deleted are in the address, and a POST restores them."""
    deleted, message = _parse_deleted_rules(), ""
    if request.method == "POST" and deleted:
        try:
            rules = parse_rules(deleted.rule_set, json.loads(deleted.house))
            saved_rules.save_rules(get_book(), saved_rules.parse_rules_name(deleted.name), rules)
            return redirect_to(".list_or_restore_rules")
        except InputError as error:
            message = str(error)
        except (ValueError, RecursionError):
            abort(400, "That address holds no house rules.")
    page = house_rules.build_house_rules_page(saved_rules.load_saved_rules(get_book()), deleted)
    return render_page("house_rules.html", page, message)


@routes.post("/forget")
def delete_saved_rules() -> Reply:
    """Delete the rules in the address, which holds them so a double tap still offers Undo."""
    deleted = _parse_deleted_rules() or abort(400, "That address holds no house rules.")
    if rules := saved_rules.load_saved_rules(get_book()).get(deleted.name):
        deleted = DeletedRules.from_rules(deleted.name, rules)  # in case another phone edited them
        saved_rules.delete_rules(get_book(), deleted.name)
    return redirect_to(".list_or_restore_rules", **dataclasses.asdict(deleted))


def _parse_deleted_rules() -> DeletedRules | None:
    given = [request.args.get(field.name, "") for field in dataclasses.fields(DeletedRules)]
    return DeletedRules(*given) if all(given) else None


@routes.route("/edit", methods=["GET", "POST"])
def edit_house_rules() -> Reply:
    saved, name = saved_rules.load_saved_rules(get_book()), request.args.get("name", "")
    original = saved.get(name) or parse_rules(request.args.get("from"))
    page = house_rules.build_house_form_page(original, name if name in saved else "")
    form, message, unfold = _build_form(page, page.name, request.form), "", False
    if request.method == "POST":
        try:
            rules, name = _parse_form(form, page, original.key), form["name"].data or ""
            if scale := request.form.get("rescale", type=int):
                after = convert_to_scale(rules, scale)
                return _show_for_review(after, name, house_rules.describe_rescaling(rules, after))
            if parse_typed_number(form.data.get("stuck_bid", rules.stuck_bid)) != rules.stuck_bid:
                return _show_for_review(rules, name, house_rules.describe_lowered_stuck_bid(rules))
            saved_rules.save_rules(get_book(), saved_rules.parse_rules_name(name), rules, page.name)
            return redirect_to(".list_or_restore_rules")
        except InputError as error:
            message, unfold = str(error), error.field != "name"
    return render_page("house_form.html", page, message, form=form, unfold=unfold, remark="")


def _show_for_review(rules: Rules, name: str, remark: str) -> Reply:
    """Show numbers that the table did not type, before they are saved."""
    page = house_rules.build_house_form_page(rules, name)
    form = _build_form(page, name, None)
    return render_page("house_form.html", page, form=form, unfold=False, remark=remark)


def _build_form(page: HouseFormPage, name: str, sent: "MultiDict[str, str] | None") -> Form:
    fields: dict[str, object] = {
        "name": StringField("Call these rules", default=name),
        "ends": RadioField("A game ends", choices=ENDINGS, default=page.ending),
    }
    for setting in page.settings:
        label, answers = setting.wording.label, setting.wording.answers
        if answers:
            choices = [SelectChoice(str(answer), words) for answer, words in answers.items()]
            fields[setting.rule] = SelectField(label, choices=choices, default=str(setting.value))
        else:
            fields[setting.rule] = NumberField(label, default=setting.value)
    for row in page.meld:
        size: dict[str, Any] = {"min_entries": len(row.values), "max_entries": len(row.values)}
        fields[str(row.kind)] = FieldList(NumberField(), row.label, default=row.values, **size)
    return cast(Form, type("HouseRulesForm", (Form,), fields)(sent))


def _parse_form(form: Form, page: HouseFormPage, rule_set: str) -> Rules:
    """Return the form's rules. Numbers are taken as typed; only differences are house rules."""
    validate_form(form)
    base = RULE_SETS[rule_set]
    usual = rescale_rule_set(base, int(form["scale"].data), Counting.TENS) if page.scale else base
    house: dict[str, object] = {}
    for setting in page.settings:
        if setting.wording.ending not in (None, form["ends"].data):
            continue
        value = _parse_field(form, setting)
        if value != getattr(base if setting.wording.answers else usual, setting.rule):
            house[setting.rule] = value
    rows = {row.kind: tuple(map(parse_typed_number, form[row.kind].data)) for row in page.meld}
    for row in page.meld:
        if None in rows[row.kind]:
            raise InputError(f"Every box for “{row.label}” needs a number.", row.kind)
    if changed := {str(kind): list(row) for kind, row in rows.items() if row != usual.meld[kind]}:
        house["meld"] = changed
    return parse_rules(base.key, house)


def _parse_field(form: Form, setting: RuleField) -> object:
    sent, words = form[setting.rule].data, setting.wording
    if words.answers:
        return {str(answer): answer for answer in words.answers}[sent]
    if parse_typed_number(sent) is None and not words.blank:
        raise InputError(f"“{words.label}” needs a number.", setting.rule)
    return parse_typed_number(sent)
