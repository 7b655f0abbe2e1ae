"""The rules that a scorebook can pick from: the built-in sets and its own."""

from dataclasses import dataclass

from ..book import queries, saved_rules
from ..book.database import Scorebook
from ..pinochle.rules.rule_sets import DEFAULT, RULE_SETS
from ..pinochle.rules.rules import Rules


@dataclass(frozen=True)
class RuleChoices:
    options: dict[str, tuple[str, Rules]]  # by the value a form sends: its label and its rules
    usual: str  # those of the latest game

    @classmethod
    def of(cls, book: Scorebook) -> "RuleChoices":
        options = {key: (rules.name, rules) for key, rules in RULE_SETS.items()}
        options |= {f"house:{n}": (n, rules) for n, rules in saved_rules.by_name(book).items()}
        latest, _ = queries.page(book, queries.Filter(), 1)
        last = latest[0].first_rules if latest else DEFAULT
        usual = next((key for key, (_, rules) in options.items() if rules == last), "last")
        if usual == "last":
            options[usual] = (f"{last.name}, as last played", last)
        return cls(options, usual)

    def picked(self, key: str | None) -> str:
        return key if key and key in self.options else self.usual

    def rules(self, key: str | None) -> Rules:
        return self.options[self.picked(key)][1]
