"""The rules that a scorebook can pick from: the built-in sets and its own."""

from dataclasses import dataclass

from ..book import queries, saved_rules
from ..book.database import Scorebook
from ..pinochle.rules.rule_sets import DEFAULT, RULE_SETS
from ..pinochle.rules.rules import Rules


@dataclass(frozen=True)
class RulesPicker:
    labels: dict[str, str]  # by the value that a form sends
    picked: str


@dataclass(frozen=True)
class RuleChoices:
    options: dict[str, Rules]
    picker: RulesPicker

    @property
    def rules(self) -> Rules:
        return self.options[self.picker.picked]


def rule_choices(book: Scorebook, wanted: str | None) -> RuleChoices:
    """Unless others are wanted, the latest game's rules are picked."""
    options, labels = dict(RULE_SETS), {key: rules.name for key, rules in RULE_SETS.items()}
    for name, rules in saved_rules.by_name(book).items():
        options[f"house:{name}"], labels[f"house:{name}"] = rules, name
    latest, _ = queries.page(book, queries.Filter(), 1)
    last = latest[0].game.rules.as_begun if latest else DEFAULT
    usual = next((key for key, rules in options.items() if rules == last), "last")
    if usual == "last":
        options[usual], labels[usual] = last, f"{last.name}, as last played"
    return RuleChoices(options, RulesPicker(labels, wanted if wanted in options else usual))
