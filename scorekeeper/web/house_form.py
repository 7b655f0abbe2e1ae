"""The house-rules form, made to measure for a rule set."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import FieldList, Form, RadioField, SelectChoice, SelectField, StringField

from ..pinochle.meld import NAMES
from ..pinochle.refusal import Refused
from ..pinochle.rules.house_rules import HouseRule, applies
from ..pinochle.rules.rule_sets import RULE_SETS
from ..pinochle.rules.rules import Rules
from ..pinochle.validation.rules import read_rules
from .forms import NumberField, require_valid
from .house_words import WORDING

ENDS = {"hands": "After a number of hands", "target": "At a target"}


def house_form(shown: Rules, name: str, sent: "MultiDict[str, str]") -> Form:
    """A form with a field for each house rule that applies, filled in from `shown`."""
    ends = [SelectChoice(key, label) for key, label in ENDS.items()]
    fields: dict[str, Any] = {
        "name": StringField("Call these rules", default=name),
        "ends": RadioField(
            "A game ends", choices=ends, default="target" if shown.target else "hands"
        ),
    }
    for key, (label, answers, _) in WORDING.items():
        value = getattr(shown, key)
        if applies(RULE_SETS[shown.key], HouseRule(key)):
            choices = [SelectChoice(str(answer), words) for answer, words in answers.items()]
            chosen = SelectField(label, choices=choices, default=str(value))
            fields[key] = chosen if answers else NumberField(label, default=value)
    for key, row in shown.meld.items():
        label, size = NAMES[key].capitalize(), len(row)
        fields[key] = FieldList(
            NumberField(), label, min_entries=size, max_entries=size, default=row
        )
    form: Form = type("HouseRulesForm", (Form,), fields)(sent)
    return form


def rules_from(form: Form, shown: Rules) -> Rules:
    """Only what differs from the rule set becomes a house rule; the rest follows the scale."""
    require_valid(form)
    base = RULE_SETS[shown.key]
    rescaled = shown.scale != base.scale
    usual = read_rules(base.key, {"scale": shown.scale, "counting": "tens"}) if rescaled else base
    by_target = form["ends"].data == "target"
    hidden = ("hands",) if by_target else ("target", "both_out", "bidder_must_go_out")
    house: dict[str, Any] = {}
    for key, (label, answers, blank) in WORDING.items():
        if key in form and key not in hidden:
            field: Any = form[key]
            value = (
                {str(answer): answer for answer in answers}[field.data] if answers else field.value
            )
            if value is None and not blank:
                raise Refused(f"“{label}” needs a number.", key)
            if value != getattr(base if answers else usual, key):
                house[key] = value
    rows = {key: [box.value for box in form[key]] for key in base.meld}  # type: ignore[attr-defined]
    for key, row in rows.items():
        if None in row:
            raise Refused(f"Every box for “{form[key].label.text}” needs a number.", key)
    if changed := {key: row for key, row in rows.items() if tuple(row) != usual.meld[key]}:
        house["meld"] = changed
    return read_rules(base.key, house)
