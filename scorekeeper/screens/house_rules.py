"""The list of saved house rules, and the form that is made to measure for a rule set."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..pinochle.meld import NAMES
from ..pinochle.rules.house_rules import BY_HANDS, BY_TARGET, HouseRule, applies
from ..pinochle.rules.rule_sets import RULE_SETS
from ..pinochle.rules.rules import MeldKind, Rules
from .house_words import Wording, house_summary, wording
from .words import sentences

# Each heading stands before the rule named, and covers those up to the next.
_HEADINGS = {
    HouseRule.MIN_BID: "Bidding",
    HouseRule.COUNTING: "Counting",
    HouseRule.RUN_EXTRAS: "Meld",
}
_SCALE_HINT = "Numbers you leave alone follow this. Give any that you change in the scale you pick."


@dataclass(frozen=True)
class Offer:
    name: str
    rule_set: str
    about: str


@dataclass(frozen=True)
class HouseRulesPage:
    saved: list[Offer]
    built_in: list[Offer]


@dataclass(frozen=True)
class Setting:
    rule: HouseRule
    wording: Wording
    value: object
    hint: str


@dataclass(frozen=True)
class MeldRow:
    kind: MeldKind
    label: str
    values: tuple[int, ...]


@dataclass(frozen=True)
class HouseFormPage:
    title: str
    name: str  # empty for new ones
    ends_at_target: bool
    by_hands: list[Setting]
    by_target: list[Setting]
    groups: dict[str, list[Setting]]
    meld: list[MeldRow]

    @property
    def others(self) -> list[Setting]:
        return [setting for group in self.groups.values() for setting in group]


def house_rules_page(saved: Mapping[str, Rules]) -> HouseRulesPage:
    return HouseRulesPage(
        saved=[
            Offer(name, rules.key, sentences(f"{rules.name}.", house_summary(rules)))
            for name, rules in saved.items()
        ],
        built_in=[Offer(rules.name, key, rules.summary) for key, rules in RULE_SETS.items()],
    )


def house_form_page(rules: Rules, name: str) -> HouseFormPage:
    settings = [_setting(rules, rule) for rule in HouseRule if applies(RULE_SETS[rules.key], rule)]
    groups: dict[str, list[Setting]] = {}
    heading = ""
    for rule in (rule for rule in HouseRule if rule not in (*BY_HANDS, *BY_TARGET)):
        heading = _HEADINGS.get(rule, heading)
        groups.setdefault(heading, []).extend(each for each in settings if each.rule is rule)
    return HouseFormPage(
        title=rules.name,
        name=name,
        ends_at_target=rules.target is not None,
        by_hands=[each for each in settings if each.rule in BY_HANDS],
        by_target=[each for each in settings if each.rule in BY_TARGET],
        groups={heading: group for heading, group in groups.items() if group},
        meld=[MeldRow(kind, NAMES[kind].capitalize(), row) for kind, row in rules.meld.items()],
    )


def _setting(rules: Rules, rule: HouseRule) -> Setting:
    words = wording(rule)
    hint = f"Leave it empty for: {words.blank}." if words.blank else ""
    return Setting(
        rule, words, getattr(rules, rule), _SCALE_HINT if rule is HouseRule.SCALE else hint
    )
