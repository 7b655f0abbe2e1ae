"""The same rules with the last zero dropped from every number, or added to it."""

from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.house_rules import HouseRule
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules.rules import Counting, Rules
from scorekeeper.pinochle.validation.rules import read_rules

ONES = 1
_IN_POINTS = (
    HouseRule.TARGET,
    HouseRule.MIN_BID,
    HouseRule.STUCK_BID,
    HouseRule.MOON,
    HouseRule.MIN_MELD,
    HouseRule.MIN_CARDS,
    "meld",
)


def in_scale(rules: Rules, scale: int) -> Rules:
    """A table's own numbers follow too. In ones, every counter is worth the same."""

    def scaled(value: object) -> object:
        if isinstance(value, dict):
            return {kind: list(map(scaled, row)) for kind, row in value.items()}
        if not isinstance(value, int):
            return value
        if value * scale % rules.scale:
            raise Refused(f"{value} has no last zero to drop. Change it first.", "house_rules")
        return value * scale // rules.scale

    base = RULE_SETS[rules.key]
    house = {key: scaled(v) if key in _IN_POINTS else v for key, v in rules.house.items()}
    counting = Counting.TENS if scale == ONES else rules.counting
    for key, value in (("counting", counting), ("scale", scale)):
        house.pop(key, None)
        if value != getattr(base, key):
            house[key] = value
    return read_rules(rules.key, house)
