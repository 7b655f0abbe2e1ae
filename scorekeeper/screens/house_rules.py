"""The list of saved house rules, and the form that is made to measure for a rule set."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from scorekeeper.pinochle.meld import NAMES
from scorekeeper.pinochle.rules.house_rules import BY_HANDS, BY_TARGET, HouseRule, applies
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules.rules import MeldKind, Rules
from scorekeeper.screens.house_words import Wording, house_summary, wording
from scorekeeper.screens.words import sentences

# What tables most often change. The rest is folded.
_COMMON = (HouseRule.HANDS, HouseRule.TARGET, HouseRule.MIN_BID, HouseRule.STUCK_BID)
# Each heading stands before the rule named, and covers those up to the next.
_MELD = "Meld values"
_HEADINGS = {
    HouseRule.HANDS: "Winning",
    HouseRule.MIN_BID: "Bidding and sets",
    HouseRule.COUNTING: "Counting",
    HouseRule.RUN_EXTRAS: _MELD,
}


class Ending(StrEnum):
    HANDS = auto()
    TARGET = auto()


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
class HouseRulesPage:
    saved: list[Offer]
    built_in: list[Offer]
    forgotten: Forgotten | None


@dataclass(frozen=True)
class Setting:
    rule: HouseRule
    wording: Wording
    value: object
    hint: str
    ending: Ending | None  # the only kind of game that it matters to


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
    ending: Ending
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
) -> HouseRulesPage:
    return HouseRulesPage(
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
    base = RULE_SETS[rules.key]
    settings = {rule: _setting(rules, rule) for rule in HouseRule if applies(base, rule)}
    scale = settings.pop(HouseRule.SCALE, None)
    common = [settings.pop(rule) for rule in _COMMON if rule in settings]
    groups: dict[str, list[Setting]] = {}
    heading = ""
    for rule in HouseRule:
        heading = _HEADINGS.get(rule, heading)
        if rule in settings:
            groups.setdefault(heading, []).append(settings[rule])
    ending = Ending.TARGET if rules.target else Ending.HANDS
    folds = [_fold(rules, heading, group) for heading, group in groups.items()]
    return HouseFormPage(rules.name, name, ending, scale, common, folds)


def rescaled_words(before: Rules, after: Rules) -> str:
    zero = "lost its last zero" if after.scale < before.scale else "gained a zero"
    return sentences(
        f"Every score has {zero}." if after.scale != before.scale else None,
        "Aces, tens and kings now count alike." if after.counting != before.counting else None,
    )


def lowered_words(rules: Rules) -> str:
    return f"The dealer’s bid cannot be above the lowest bid, so it is now {rules.stuck_bid} too."


def _fold(rules: Rules, heading: str, settings: list[Setting]) -> Fold:
    table = rules.meld if heading == _MELD else {}
    rows = [MeldRow(kind, NAMES[kind].capitalize(), row) for kind, row in table.items()]
    keys = [each.rule for each in settings] + (["meld"] if rows else [])
    return Fold(heading, settings, rows, changed=any(key in rules.house for key in keys))


def _setting(rules: Rules, rule: HouseRule) -> Setting:
    words = wording(rule)
    hint = f"Leave it empty for: {words.blank}." if words.blank else ""
    ending = Ending.HANDS if rule in BY_HANDS else Ending.TARGET if rule in BY_TARGET else None
    return Setting(rule, words, getattr(rules, rule), hint, ending)
