"""The list of saved house rules, and the form that is made to measure for a rule set."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.pinochle.meld import NAMES
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules.rules import HOUSE_RULES, MeldKind, Rules
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.house_words import WORDINGS, FormSection, GameEnd, Wording, house_summary
from scorekeeper.screens.words import sentences


@dataclass(frozen=True)
class Offer:
    name: str
    rule_set: str
    about: str
    house: str = ""  # JSON, for saved ones


@dataclass(frozen=True)
class Forgotten:
    """All that it takes to bring saved rules back."""

    name: str
    rule_set: str
    house: str  # JSON

    @classmethod
    def of(cls, name: str, rules: Rules) -> "Forgotten":
        return cls(name, rules.key, json.dumps(rules.house))


@dataclass(frozen=True)
class Setting:
    rule: str
    wording: Wording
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
class Fold:
    heading: str
    settings: list[Setting]
    meld: list[MeldRow]
    changed: bool


@dataclass(frozen=True)
class HouseFormPage:
    title: str
    name: str  # empty for new ones
    ending: GameEnd
    scale: Setting | None
    common: list[Setting]
    folds: list[Fold]

    @property
    def settings(self) -> list[Setting]:
        folded = [setting for fold in self.folds for setting in fold.settings]
        return [*self.common, *filter(None, [self.scale]), *folded]

    @property
    def meld(self) -> list[MeldRow]:
        return [row for fold in self.folds for row in fold.meld]


def house_rules_page(
    saved: Mapping[str, Rules], forgotten: Forgotten | None = None
) -> TemplateData:
    return TemplateData(
        saved=[
            Offer(
                name,
                rules.key,
                sentences(f"{rules.name}.", house_summary(rules)),
                json.dumps(rules.house),
            )
            for name, rules in saved.items()
        ],
        built_in=[Offer(rules.name, key, rules.summary) for key, rules in RULE_SETS.items()],
        forgotten=forgotten if forgotten and forgotten.name not in saved else None,
    )


def house_form_page(rules: Rules, name: str) -> HouseFormPage:
    sections: dict[FormSection, list[Setting]] = {section: [] for section in FormSection}
    for rule, wording in WORDINGS.items():
        if (needs := HOUSE_RULES[rule].needs) is None or needs.is_met(RULE_SETS[rules.key]):
            sections[wording.section].append(Setting(rule, wording, getattr(rules, rule)))
    common, scale = sections.pop(FormSection.COMMON), sections.pop(FormSection.SCALE)
    ending = GameEnd.TARGET if rules.target else GameEnd.HANDS
    folds = [_fold(rules, heading, settings) for heading, settings in sections.items() if settings]
    return HouseFormPage(rules.name, name, ending, scale[0] if scale else None, common, folds)


def rescaled_words(before: Rules, after: Rules) -> str:
    zero = "lost its last zero" if after.scale < before.scale else "gained a zero"
    return sentences(
        f"Every score has {zero}." if after.scale != before.scale else None,
        "Aces, tens and kings now count alike." if after.counting != before.counting else None,
    )


def lowered_words(rules: Rules) -> str:
    return f"The dealer’s bid cannot be above the lowest bid, so it is now {rules.stuck_bid} too."


def _fold(rules: Rules, heading: FormSection, settings: list[Setting]) -> Fold:
    table = rules.meld if heading is FormSection.MELD else {}
    rows = [MeldRow(kind, NAMES[kind].capitalize(), row) for kind, row in table.items()]
    keys = [each.rule for each in settings] + (["meld"] if rows else [])
    return Fold(heading, settings, rows, changed=any(key in rules.house for key in keys))
