"""Reads a rule set's key and its house rules, as `Rules` declares them, and a raised goal."""

from collections.abc import Mapping
from dataclasses import replace
from types import NoneType
from typing import Any, get_args, get_type_hints

from scorekeeper.pinochle.limits import MOST_HOUSE_VALUE
from scorekeeper.pinochle.refusal import Refused, listed, shown
from scorekeeper.pinochle.rules.rule_sets import DEFAULT, RULE_SETS
from scorekeeper.pinochle.rules.rules import HOUSE_RULES, Counting, MeldKind, MeldTable, Rules
from scorekeeper.pinochle.validation.values import flag, items, json_object, one_of, whole

KEYS = ("meld", *HOUSE_RULES)
ONES = 1  # the scale in which a run is 15
_TYPES = get_type_hints(Rules)


def read_rules(key: object = None, house: object = None) -> Rules:
    """The rules named by a game's `rules` and `house_rules`."""
    base = DEFAULT if key is None else RULE_SETS[one_of(key, "rules", "The rules", RULE_SETS)]
    given = json_object({} if house is None else house, "house_rules", "“house_rules”", KEYS)
    try:
        return _with_house_rules(base, given) if given else base
    except Refused as refusal:
        raise Refused(str(refusal), "house_rules") from None


def with_raised_goal(rules: Rules, value: object) -> Rules:
    """A game's own copy of the rules, with a higher target or more hands."""
    rule = HOUSE_RULES["target" if rules.target else "hands"]
    goal = whole(value, "goal", rule.subject, rule.low, rule.high)
    if goal < (first := rules.as_begun.goal):
        raise Refused(f"{rule.subject} was {first:,} at the start, and can only be raised.", "goal")
    return rules.with_goal(goal)


def rescaled(base: Rules, scale: int, counting: Counting) -> Rules:
    """The rule set with a last zero dropped from every value, or added to it."""
    if scale == base.scale:
        return base
    if counting is not Counting.TENS:
        raise Refused("The last zero can be dropped only when every counter is worth 10.", "scale")

    def convert(points: Any) -> Any:
        if isinstance(points, tuple):
            return tuple(map(convert, points))
        return points and points * scale // base.scale

    names = ["last_trick", "nine", "bid_steps", *(n for n, r in HOUSE_RULES.items() if r.is_points)]
    meld = {kind: convert(row) for kind, row in base.meld.items()}
    points = {name: convert(getattr(base, name)) for name in names}
    return replace(base, scale=scale, counting=counting, meld=meld, **points)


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
    in_points = ["meld", *(name for name, rule in HOUSE_RULES.items() if rule.is_points)]
    house = {key: scaled(v) if key in in_points else v for key, v in rules.house.items()}
    counting = Counting.TENS if scale == ONES else rules.counting
    for key, value in (("counting", counting), ("scale", scale)):
        house.pop(key, None)
        if value != getattr(base, key):
            house[key] = value
    return read_rules(rules.key, house)


def _with_house_rules(base: Rules, given: Mapping[str, object]) -> Rules:
    changes = {key: _parse_house_rule(base, key, v) for key, v in given.items() if key != "meld"}
    base = rescaled(base, changes.get("scale", base.scale), changes.get("counting", base.counting))
    if changes.get("hands") or changes.get("target"):
        changes = {"hands": None, "target": None, **changes}
    if base.stuck_bid and "min_bid" in changes:
        changes.setdefault("stuck_bid", min(base.stuck_bid, changes["min_bid"]))
    meld = {**base.meld, **_meld_rows(base, given.get("meld", {}))}
    rules = replace(base, house=dict(given), meld=meld, **changes)
    _check_playable(rules)
    return rules


def _parse_house_rule(base: Rules, name: str, given: object) -> Any:
    value, needs = _parse_value(name, given), HOUSE_RULES[name].needs
    if (
        needs
        and not needs.is_met(base)
        and not (needs.allows_default and value == getattr(base, name))
    ):
        raise Refused(needs.refusal.format(rule_set=base.name, rule=name), name)
    return value


def _parse_value(name: str, value: object) -> object:
    rule, (kind, *others) = HOUSE_RULES[name], get_args(_TYPES[name]) or [_TYPES[name]]
    if value is None and NoneType in others:
        return None
    if kind is bool:
        return flag(value, name)
    if kind is not int:
        return one_of(value, name, rule.subject, kind)
    if rule.choices and (type(value) is not int or value not in rule.choices):
        choices = listed(rule.choices, "or")
        raise Refused(f"{rule.subject} must be {choices}, not {shown(value)}.", name)
    return whole(value, name, rule.subject, rule.low, rule.high)


def _meld_rows(base: Rules, given: object) -> MeldTable:
    rows = {}
    for key, row in json_object(given, "meld", f"The meld table of {base.name}", base.meld).items():
        what = f"The {key.replace('_', ' ')}"
        listed = items(row, key, base.copies, f"for one to {base.copies} of the meld")
        values = [whole(value, key, f"{what} value", 0, MOST_HOUSE_VALUE) for value in listed]
        if sorted(values) != values:
            raise Refused(f"{what} row falls: more of a meld cannot be worth less.", key)
        rows[MeldKind(key)] = tuple(values)
    return rows


def _check_playable(rules: Rules) -> None:
    if rules.hands and rules.target:
        raise Refused("A game ends after some hands or at a target, not both.", "target")
    if not rules.hands and not rules.target:
        raise Refused("A game needs an end: a number of hands or a target.", "target")
    if not rules.meld_step:
        raise Refused("At least one meld must be worth something.", "meld")
    if rules.min_cards > rules.card_points:
        message = f"No side can take {rules.min_cards} in cards: there are {rules.card_points}."
        raise Refused(message, "min_cards")
    for key, bid in (("min_bid", rules.min_bid), ("stuck_bid", rules.stuck_bid)):
        if bid and bid % (step := rules.bid_step(bid)):
            raise Refused(f"Bids go in steps of {step}, so {bid} cannot be bid.", key)
    if rules.stuck_bid and rules.stuck_bid > rules.min_bid:
        message = f"The dealer cannot be stuck for more than the lowest bid, {rules.min_bid}."
        raise Refused(message, "stuck_bid")
