"""The form of house rules, as saved rules, a game in play and the finder all use it."""

from collections.abc import Callable
from typing import Any, cast

from flask import request
from wtforms import FieldList, Form, RadioField, SelectChoice, SelectField, TextAreaField

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import HOUSE_RULES, Counting, Rules
from scorekeeper.pinochle.validation import rules as validation
from scorekeeper.screens import house_rules
from scorekeeper.screens.house_rules import HouseFormPage, RuleField
from scorekeeper.screens.rule_wording import WORDINGS
from scorekeeper.web.forms import NumberField, parse_typed_number, validate_form
from scorekeeper.web.rendering import Reply, render_page

RenderForm = Callable[..., Reply]  # shows the form again, with more values for its template


def serve_rules_form(
    template: str,
    page: HouseFormPage,
    original: Rules,
    use_rules: Callable[[Rules, RenderForm], Reply],
    **more: object,
) -> Reply:
    """Show the form, or hand the rules that were sent to `use_rules`, which may refuse them."""
    form = _build_form(page)

    def render(message: str = "", **values: object) -> Reply:
        values = {"remark": "", "unfold": False, **more, **values}
        return render_page(template, page, message, form=form, **values)

    if request.method != "POST":
        return render()
    try:
        validate_form(form)
        if "rescale" in request.form:
            return render(remark=_rescale_form(form, page, request.form["rescale"]))
        rules = _parse_form(form, page, original)
        if parse_typed_number(form.data.get("stuck_bid", rules.stuck_bid)) != rules.stuck_bid:
            form["stuck_bid"].data = str(rules.stuck_bid)
            return render(remark=house_rules.describe_lowered_stuck_bid(rules))
        return use_rules(rules, render)
    except InputError as error:
        return render(str(error), unfold=error.field != "name")


def _build_form(page: HouseFormPage) -> Form:
    fields = {setting.rule: _build_field(setting) for setting in page.settings}
    if page.endings:
        fields["ends"] = RadioField("A game ends", choices=page.endings, default=page.ending)
    for row in page.meld:
        fields[row.kind] = _build_boxes(row.label, list(row.values))
    return cast(Form, type("HouseRulesForm", (Form,), fields)(request.form))


def _build_field(setting: RuleField) -> object:
    words, value = setting.wording, setting.value
    if words.answers:
        choices = [SelectChoice(str(answer), label) for answer, label in words.answers.items()]
        return SelectField(words.label, choices=choices, default=str(value))
    if words.columns:
        return _build_boxes(words.label, setting.table_cells)
    if isinstance(value, str):
        return TextAreaField(words.label, default=value, render_kw={"rows": 4})
    return NumberField(words.label, default=-value if words.is_negative and value else value)


def _build_boxes(label: str, values: list[int | None]) -> object:
    size: dict[str, Any] = {"min_entries": len(values), "max_entries": len(values)}
    return FieldList(NumberField(), label, default=values, **size)


def _rescale_form(form: Form, page: HouseFormPage, wanted: str) -> str:
    """Convert the points in the form and nothing else, so that going back undoes it. Say so."""
    if not page.scale or wanted not in map(str, page.scale.wording.answers):
        raise InputError("These rules cannot be scored that way.", "scale")
    old, new = int(form["scale"].data), int(wanted)
    if new == old:
        return ""
    names = [field.rule for field in page.settings if HOUSE_RULES[field.rule].is_points]
    fields = (form[name] for name in (*names, *(row.kind for row in page.meld)))
    converted = [
        (box, validation.convert_points(points, old, new))
        for field in fields
        for box in (field if isinstance(field, FieldList) else [field])
        if isinstance(points := parse_typed_number(box.data), int)
    ]
    for box, value in [*converted, (form["scale"], new)]:
        box.data = str(value)
    return house_rules.describe_rescaling(new, Counting(form.data.get("counting", Counting.TENS)))


def _parse_form(form: Form, page: HouseFormPage, original: Rules) -> Rules:
    """Return the form's rules. Numbers are taken as typed; only differences are house rules."""
    base, shown = RULE_SETS[original.key], {setting.rule: setting for setting in page.settings}
    given: dict[str, Any] = {
        rule: _parse_field(form, shown[rule]) if rule in shown else getattr(original, rule)
        for rule in house_rules.list_rules_taken(base, WORDINGS)
        if WORDINGS[rule].ending in (None, form.data.get("ends", page.ending))
    }
    scale, counting = given.pop("scale", base.scale), given.pop("counting", base.counting)
    usual = validation.rescale_rule_set(base, scale, Counting.TENS)
    house = {
        rule: list(map(list, value)) if WORDINGS[rule].columns else value
        for rule, value in given.items()
        if value != getattr(usual, rule)
    }
    house |= validation.build_scale_rules(base, scale, counting)
    rows: dict[Any, tuple[object, ...]] = dict(original.meld)
    for row in page.meld:
        rows[row.kind] = tuple(map(parse_typed_number, form[row.kind].data))
        if None in rows[row.kind]:
            raise InputError(f"Every box for “{row.label}” needs a number.", row.kind)
    if changed := {str(kind): list(row) for kind, row in rows.items() if row != usual.meld[kind]}:
        house["meld"] = changed
    return validation.parse_rules(base.key, house)


def _parse_field(form: Form, setting: RuleField) -> object:
    sent, words = form[setting.rule].data, setting.wording
    if words.answers:
        return {str(answer): answer for answer in words.answers}[sent]
    if words.columns:
        cells = list(map(parse_typed_number, sent))
        rows = tuple(
            row for row in zip(cells[::2], cells[1::2], strict=True) if row != (None, None)
        )
        if any(None in row for row in rows):
            raise InputError(f"Each row of “{words.label}” needs both numbers.", setting.rule)
        return rows
    if isinstance(setting.value, str):
        return "\n".join(sent.strip().splitlines())
    number = parse_typed_number(sent)
    if number is None and not words.blank:
        raise InputError(f"“{words.label}” needs a number.", setting.rule)
    return -abs(number) if words.is_negative and isinstance(number, int) else number
