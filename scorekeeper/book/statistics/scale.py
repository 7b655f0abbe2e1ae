"""Points compare only within one rule set, counted one way."""

from typing import NamedTuple

from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules.rules import Rules


class Scale(NamedTuple):
    rule_set: str
    name: str
    scale: int

    @staticmethod
    def of(rules: Rules) -> "Scale":
        return Scale(rules.key, rules.name, rules.scale)

    @property
    def title(self) -> str:
        usual = RULE_SETS.get(self.rule_set, self).scale == self.scale
        return self.name if usual else f"{self.name}, in {'ones' if self.scale == 1 else 'tens'}"
