"""A scorebook's saved house rules, and the form that edits them."""

from typing import Any, cast

from flask import Blueprint, request
from wtforms import FieldList, Form, RadioField, SelectChoice, SelectField, StringField

from scorekeeper.book import saved_rules
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import HOUSE_RULES, Counting, Rules
from scorekeeper.pinochle.validation import rules as validation
from scorekeeper.screens import house_rules
from scorekeeper.screens.house_rules import HouseFormPage, RuleField
from scorekeeper.web.forms import NumberField, parse_typed_number, validate_form
from scorekeeper.web.rendering import Reply, redirect_to, render_page
from scorekeeper.web.storage import get_book

routes = Blueprint("house_rules", __name__, url_prefix="/house-rules")


@routes.get("")
def list_saved_rules() -> Reply:
    page = house_rules.build_house_rules_page(saved_rules.load_saved_rules(get_book()))
    return render_page("house_rules.html", page)


@routes.route("/delete", methods=["GET", "POST"])
def delete_saved_rules() -> Reply:
    """Ask whether to delete the saved rules that the address names, or delete them."""
    name = request.args.get("name", "")
    rules = saved_rules.load_saved_rules(get_book()).get(name)
    if rules and request.method != "POST":
        return render_page("delete_rules.html", house_rules.build_saved_rules_card(name, rules))
    if rules:
        saved_rules.delete_rules(get_book(), name)
    return redirect_to(".list_saved_rules")


@routes.route("/edit", methods=["GET", "POST"])
def edit_house_rules() -> Reply:
    saved, name = saved_rules.load_saved_rules(get_book()), request.args.get("name", "")
    original = saved.get(name) or validation.parse_rules(request.args.get("from"))
    page = house_rules.build_house_form_page(original, name if name in saved else "")
    form, message, remark, unfold = _build_form(page), "", "", False
    if request.method == "POST":
        try:
            validate_form(form)
            if "rescale" in request.form:
                remark = _rescale_form(form, page, request.form["rescale"])
            elif not (remark := _save_form(form, page, RULE_SETS[original.key])):
                return redirect_to(".list_saved_rules")
        except InputError as error:
            message, unfold = str(error), error.field != "name"
    return render_page("house_form.html", page, message, form=form, unfold=unfold, remark=remark)


def _build_form(page: HouseFormPage) -> Form:
    fields: dict[str, object] = {
        "name": StringField("Name for these rules", default=page.name),
        "ends": RadioField("A game ends", choices=house_rules.ENDINGS, default=page.ending),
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
    return cast(Form, type("HouseRulesForm", (Form,), fields)(request.form))


def _rescale_form(form: Form, page: HouseFormPage, wanted: str) -> str:
    """Convert the points in the form and nothing else, so that going back undoes it. Say so."""
    if not page.scale or wanted not in map(str, page.scale.wording.answers):
        raise InputError("These rules cannot be scored that way.", "scale")
    old, new = int(form["scale"].data), int(wanted)
    if new == old:
        return ""
    boxes = [form[field.rule] for field in page.settings if HOUSE_RULES[field.rule].is_points]
    boxes += [box for row in page.meld for box in cast("FieldList[NumberField]", form[row.kind])]
    converted = [
        (box, validation.convert_points(points, old, new))
        for box in boxes
        if isinstance(points := parse_typed_number(box.data), int)
    ]
    for box, value in [*converted, (form["scale"], new)]:
        box.data = str(value)
    return house_rules.describe_rescaling(new, Counting(form.data.get("counting", Counting.TENS)))


def _save_form(form: Form, page: HouseFormPage, base: Rules) -> str:
    """Save the form's rules, or return a remark on a number that the table must see first."""
    rules = _parse_form(form, page, base)
    if parse_typed_number(form.data.get("stuck_bid", rules.stuck_bid)) != rules.stuck_bid:
        form["stuck_bid"].data = str(rules.stuck_bid)
        return house_rules.describe_lowered_stuck_bid(rules)
    name = saved_rules.parse_rules_name(form["name"].data or "")
    saved_rules.save_rules(get_book(), name, rules, page.name)
    return ""


def _parse_form(form: Form, page: HouseFormPage, base: Rules) -> Rules:
    """Return the form's rules. Numbers are taken as typed; only differences are house rules."""
    given: dict[str, Any] = {
        setting.rule: _parse_field(form, setting)
        for setting in page.settings
        if setting.wording.ending in (None, form["ends"].data)
    }
    scale, counting = given.pop("scale", base.scale), given.pop("counting", base.counting)
    usual = validation.rescale_rule_set(base, scale, Counting.TENS)
    house = {rule: value for rule, value in given.items() if value != getattr(usual, rule)}
    house |= validation.build_scale_rules(base, scale, counting)
    rows = {row.kind: tuple(map(parse_typed_number, form[row.kind].data)) for row in page.meld}
    for row in page.meld:
        if None in rows[row.kind]:
            raise InputError(f"Every box for “{row.label}” needs a number.", row.kind)
    if changed := {str(kind): list(row) for kind, row in rows.items() if row != usual.meld[kind]}:
        house["meld"] = changed
    return validation.parse_rules(base.key, house)


def _parse_field(form: Form, setting: RuleField) -> object:
    sent, words = form[setting.rule].data, setting.wording
    if words.answers:
        return {str(answer): answer for answer in words.answers}[sent]
    if parse_typed_number(sent) is None and not words.blank:
        raise InputError(f"“{words.label}” needs a number.", setting.rule)
    return parse_typed_number(sent)
