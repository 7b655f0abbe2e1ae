"""The rules that a scorebook can pick from: the built-in sets and its own."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.book.models import LastPlayedRules
from scorekeeper.pinochle.rule_sets import DEFAULT_RULES, RULE_SETS
from scorekeeper.pinochle.rules import NEEDS_EVEN_BIDS, Rules
from scorekeeper.pinochle.validation.rules import ONES, convert_to_scale

# How a form names the choices that are not plain rule sets.
SAVED, IN_ONES, LAST = "house:", "ones:", "last"


@dataclass(frozen=True)
class RulesPicker:
    labels: dict[str, str]  # by the value that a form sends
    picked: str


@dataclass(frozen=True)
class RuleChoices:
    options: dict[str, Rules]
    picker: RulesPicker
    guessed: bool  # none were asked for, and none have been played
    last_players: int | None

    @property
    def rules(self) -> Rules:
        return self.options[self.picker.picked]


def build_rule_choices(
    saved: Mapping[str, Rules], last: LastPlayedRules | None, wanted: str | None
) -> RuleChoices:
    """Return the choices, with `wanted` picked, or else the latest game's rules as now saved."""
    named = {key: (rules.name, rules) for key, rules in RULE_SETS.items()}
    for key, rules in RULE_SETS.items():
        if rules.scale != ONES and NEEDS_EVEN_BIDS.is_met(rules):
            named[IN_ONES + key] = f"{rules.name}, in ones", convert_to_scale(rules, ONES)
    named |= {SAVED + name: (name, rules) for name, rules in saved.items()}
    usual = DEFAULT_RULES.key
    if last and last.saved_as and SAVED + last.saved_as in named:
        usual = SAVED + last.saved_as
    elif last:
        usual = next((key for key, (_, rules) in named.items() if rules == last.rules), LAST)
        named.setdefault(usual, (f"{last.rules.name}, as last played", last.rules))
    labels = {key: label for key, (label, _) in named.items()}
    return RuleChoices(
        options={key: rules for key, (_, rules) in named.items()},
        picker=RulesPicker(labels, wanted if wanted in named else usual),
        guessed=not last and wanted not in named,
        last_players=last.players if last else None,
    )
