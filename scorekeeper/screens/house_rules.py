"""The list of saved house rules, and the form that edits those of one rule set."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.pinochle.meld import MELD_NAMES
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import HOUSE_RULES, SHORT_SCALE, Counting, MeldKind, Rules
from scorekeeper.screens import rule_wording
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.rule_wording import WORDINGS, FormSection, GameEnd, RuleWording
from scorekeeper.screens.text import join_sentences

ENDINGS: dict[str, str] = {
    GameEnd.HANDS: "After a number of hands",
    GameEnd.TARGET: "At a winning score",
}


@dataclass(frozen=True)
class RuleField:
    rule: str
    wording: RuleWording
    value: object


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
    rule_set: str  # its name
    name: str  # empty for new ones
    ending: GameEnd
    scale: RuleField | None
    short_scale: str  # as the form sends it
    by_ending: list[RuleField]
    common: list[RuleField]
    folds: list[CollapsibleSection]

    @property
    def settings(self) -> list[RuleField]:
        folded = [setting for fold in self.folds for setting in fold.settings]
        return [*filter(None, [self.scale]), *self.by_ending, *self.common, *folded]

    @property
    def meld(self) -> list[MeldRow]:
        return [row for fold in self.folds for row in fold.meld]


def build_house_rules_page(saved: Mapping[str, Rules]) -> TemplateData:
    return TemplateData(
        saved=[build_saved_rules_card(name, rules) for name, rules in saved.items()],
        built_in=[
            TemplateData(name=rules.name, rule_set=key, about=rules.summary)
            for key, rules in RULE_SETS.items()
        ],
    )


def build_saved_rules_card(name: str, rules: Rules) -> TemplateData:
    about = rule_wording.describe_house_rules(rules)
    return TemplateData(name=name, rule_set=rules.key, about=about)


def build_house_form_page(rules: Rules, name: str) -> HouseFormPage:
    base, values = RULE_SETS[rules.key], {rule: getattr(rules, rule) for rule in WORDINGS}
    if rules.scale == SHORT_SCALE:
        values["counting"] = base.counting  # the form keeps it for a return to full scoring
    sections: dict[FormSection, list[RuleField]] = {section: [] for section in FormSection}
    for rule, wording in WORDINGS.items():
        if (needs := HOUSE_RULES[rule].needs) is None or needs.is_met(base):
            sections[wording.section].append(RuleField(rule, wording, values[rule]))
    return HouseFormPage(
        rule_set=rules.name,
        name=name,
        ending=rule_wording.get_game_end(rules),
        scale=next(iter(sections.pop(FormSection.SCALE)), None),
        short_scale=str(SHORT_SCALE),
        by_ending=sections.pop(FormSection.ENDING),
        common=sections.pop(FormSection.COMMON),
        folds=[_build_section(rules, *section) for section in sections.items() if section[1]],
    )


def _build_section(rules: Rules, title: FormSection, fields: list[RuleField]) -> CollapsibleSection:
    table = rules.meld if title is FormSection.MELD else {}
    rows = [MeldRow(kind, MELD_NAMES[kind].capitalize(), row) for kind, row in table.items()]
    changed = {change.rule for change in rule_wording.list_rule_changes(rules)}
    shown = [*(field.rule for field in fields), *table]
    return CollapsibleSection(title, fields, rows, changed=not changed.isdisjoint(shown))


def describe_rescaling(scale: int, full_counting: Counting) -> str:
    """Say what a change to this scale did to the form."""
    if scale == SHORT_SCALE:
        points, counters = (
            "short scoring, so 150 is now 15",
            "Aces, tens and kings now count the same.",
        )
    else:
        worth = WORDINGS["counting"].answers[full_counting]
        points, counters = "full scoring, so 15 is now 150", f"The counters are back to: {worth}."
    is_recounted = full_counting is not Counting.TENS
    return join_sentences(f"Switched to {points}.", counters if is_recounted else None)


def describe_lowered_stuck_bid(rules: Rules) -> str:
    return f"The dealer’s bid cannot be above the lowest bid, so it is now {rules.stuck_bid} too."
