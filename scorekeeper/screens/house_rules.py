"""The list of saved house rules, and the form that edits those of one rule set."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.pinochle.meld import MELD_NAMES
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import HOUSE_RULES, MeldKind, Rules
from scorekeeper.screens import rule_wording
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.rule_wording import WORDINGS, FormSection, GameEnd, RuleWording
from scorekeeper.screens.text import join_sentences


@dataclass(frozen=True)
class DeletedRules:
    """What it takes to restore saved rules that were deleted."""

    name: str
    rule_set: str
    house: str  # JSON

    @classmethod
    def from_rules(cls, name: str, rules: Rules) -> "DeletedRules":
        return cls(name, rules.key, json.dumps(rules.house))


@dataclass(frozen=True)
class RuleField:
    rule: str
    wording: RuleWording
    value: object

    @property
    def hint(self) -> str:
        return f"Leave it empty for: {self.wording.blank}." if self.wording.blank else ""


@dataclass(frozen=True)
class MeldRow:
    kind: MeldKind
    label: str
    values: tuple[int, ...]


@dataclass(frozen=True)
class CollapsibleSection:
    heading: str
    settings: list[RuleField]
    meld: list[MeldRow]
    changed: bool


@dataclass(frozen=True)
class HouseFormPage:
    title: str
    name: str  # empty for new ones
    ending: GameEnd
    scale: RuleField | None
    common: list[RuleField]
    folds: list[CollapsibleSection]

    @property
    def settings(self) -> list[RuleField]:
        folded = [setting for fold in self.folds for setting in fold.settings]
        return [*self.common, *filter(None, [self.scale]), *folded]

    @property
    def meld(self) -> list[MeldRow]:
        return [row for fold in self.folds for row in fold.meld]


def build_house_rules_page(
    saved: Mapping[str, Rules], forgotten: DeletedRules | None = None
) -> TemplateData:
    offers, built_in = [], []
    for name, rules in saved.items():
        about = join_sentences(f"{rules.name}.", rule_wording.describe_house_rules(rules))
        house = json.dumps(rules.house)
        offers.append(TemplateData(name=name, rule_set=rules.key, about=about, house=house))
    for key, rules in RULE_SETS.items():
        built_in.append(TemplateData(name=rules.name, rule_set=key, about=rules.summary, house=""))
    restorable = forgotten if forgotten and forgotten.name not in saved else None
    return TemplateData(saved=offers, built_in=built_in, forgotten=restorable)


def build_house_form_page(rules: Rules, name: str) -> HouseFormPage:
    sections: dict[FormSection, list[RuleField]] = {section: [] for section in FormSection}
    for rule, wording in WORDINGS.items():
        if (needs := HOUSE_RULES[rule].needs) is None or needs.is_met(RULE_SETS[rules.key]):
            sections[wording.section].append(RuleField(rule, wording, getattr(rules, rule)))
    common, scale = sections.pop(FormSection.COMMON), sections.pop(FormSection.SCALE)
    ending = GameEnd.TARGET if rules.target else GameEnd.HANDS
    folds = [_build_section(rules, title, fields) for title, fields in sections.items() if fields]
    return HouseFormPage(rules.name, name, ending, scale[0] if scale else None, common, folds)


def _build_section(rules: Rules, title: FormSection, fields: list[RuleField]) -> CollapsibleSection:
    table = rules.meld if title is FormSection.MELD else {}
    rows = [MeldRow(kind, MELD_NAMES[kind].capitalize(), row) for kind, row in table.items()]
    keys = [field.rule for field in fields] + (["meld"] if rows else [])
    return CollapsibleSection(title, fields, rows, changed=any(key in rules.house for key in keys))


def describe_rescaling(before: Rules, after: Rules) -> str:
    zero = "lost its last zero" if after.scale < before.scale else "gained a zero"
    return join_sentences(
        f"Every score has {zero}." if after.scale != before.scale else None,
        "Aces, tens and kings now count alike." if after.counting != before.counting else None,
    )


def describe_lowered_stuck_bid(rules: Rules) -> str:
    return f"The dealer’s bid cannot be above the lowest bid, so it is now {rules.stuck_bid} too."
