"""The house-rules form: its fields, and the rules that they add up to."""

from werkzeug.datastructures import MultiDict
from wtforms import FieldList, Form, RadioField, SelectChoice, SelectField, StringField

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import Counting, Rules
from scorekeeper.pinochle.validation.rules import parse_rules, rescale_rule_set
from scorekeeper.screens.house_rules import HouseFormPage, RuleField
from scorekeeper.screens.rule_wording import GameEnd
from scorekeeper.web.forms import NumberField, parse_typed_number, validate_form

ENDS = [
    SelectChoice(GameEnd.HANDS, "After so many hands"),
    SelectChoice(GameEnd.TARGET, "At a score"),
]


def build_house_form(
    page: HouseFormPage, name: str, sent: "MultiDict[str, str] | None" = None
) -> Form:
    fields: dict[str, object] = {
        "name": StringField("Call these rules", default=name),
        "ends": RadioField("A game ends", choices=ENDS, default=page.ending),
    }
    for setting in page.settings:
        fields[setting.rule] = _build_field(setting)
    for row in page.meld:
        size = len(row.values)
        fields[str(row.kind)] = FieldList(
            NumberField(), row.label, min_entries=size, max_entries=size, default=row.values
        )
    form: Form = type("HouseRulesForm", (Form,), fields)(sent)
    return form


def _build_field(setting: RuleField) -> object:
    label, answers = setting.wording.label, setting.wording.answers
    if not answers:
        return NumberField(label, default=setting.value)
    choices = [SelectChoice(str(answer), words) for answer, words in answers.items()]
    return SelectField(label, choices=choices, default=str(setting.value))


def parse_house_form(form: Form, page: HouseFormPage, rule_set: str) -> Rules:
    """Every number means what it says. Only what differs from the rule set is a house rule."""
    validate_form(form)
    base = RULE_SETS[rule_set]
    usual = rescale_rule_set(base, int(form["scale"].data), Counting.TENS) if page.scale else base
    house: dict[str, object] = {}
    for setting in (
        each for each in page.settings if each.wording.ending in (None, form["ends"].data)
    ):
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


def lowers_stuck_bid(form: Form, rules: Rules) -> bool:
    return "stuck_bid" in form and parse_typed_number(form["stuck_bid"].data) != rules.stuck_bid


def _parse_field(form: Form, setting: RuleField) -> object:
    sent, words = form[setting.rule].data, setting.wording
    if words.answers:
        return {str(answer): answer for answer in words.answers}[sent]
    if parse_typed_number(sent) is None and not words.blank:
        raise InputError(f"“{words.label}” needs a number.", setting.rule)
    return parse_typed_number(sent)
