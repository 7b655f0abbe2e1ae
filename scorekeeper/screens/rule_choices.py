"""The rules that a scorebook can pick from: the built-in sets and its own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorekeeper.book.models import LastPlayedRules
from scorekeeper.pinochle.rule_sets import DEFAULT_RULES, RULE_SETS
from scorekeeper.pinochle.rules import SHORT_SCALE, Rules
from scorekeeper.pinochle.validation.rules import build_scale_rules, parse_rules, takes_house_rule

# How a form names the choices that are not plain rule sets.
SAVED, SHORT, LAST = "house:", "ones:", "last"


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

    def keep_those_with_meld(self) -> "RuleChoices":
        options = {key: rules for key, rules in self.options.items() if rules.has_meld}
        picked = self.picker.picked if self.picker.picked in options else DEFAULT_RULES.key
        picker = RulesPicker({key: self.picker.labels[key] for key in options}, picked)
        return replace(self, options=options, picker=picker)


def build_rule_choices(
    saved: Mapping[str, Rules], last: LastPlayedRules | None, wanted: str | None
) -> RuleChoices:
    """Return the choices, with `wanted` picked, or else the latest game's rules as now saved."""
    named = {key: (rules.label, rules) for key, rules in RULE_SETS.items()}
    for key, rules in RULE_SETS.items():
        if rules.scale != SHORT_SCALE and takes_house_rule(rules, "scale"):
            short = parse_rules(key, build_scale_rules(rules, SHORT_SCALE, rules.counting))
            named[SHORT + key] = short.label, short
    for name, rules in saved.items():
        # Earlier releases let house rules take a built-in name.
        named[SAVED + name] = rules.saved_name or f"{name} (your house rules)", rules
    usual = DEFAULT_RULES.key
    if last and last.saved_as and SAVED + last.saved_as in named:
        usual = SAVED + last.saved_as
    elif last:
        usual = next((key for key, (_, rules) in named.items() if rules == last.rules), LAST)
        named.setdefault(usual, (f"{last.rules.display_name}, as last played", last.rules))
    labels = {key: label for key, (label, _) in named.items()}
    return RuleChoices(
        options={key: rules for key, (_, rules) in named.items()},
        picker=RulesPicker(labels, wanted if wanted in named else usual),
        guessed=not last and wanted not in named,
        last_players=last.players if last else None,
    )
