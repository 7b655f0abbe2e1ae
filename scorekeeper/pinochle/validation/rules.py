"""Reads a rule set's key and its house rules, as `Rules` declares them, and a raised goal."""

from collections.abc import Mapping
from dataclasses import replace
from types import NoneType
from typing import Any, get_args, get_type_hints

from scorekeeper.pinochle.errors import InputError, join_words, quote
from scorekeeper.pinochle.limits import MAX_HOUSE_VALUE
from scorekeeper.pinochle.rule_sets import DEFAULT_RULES, RULE_SETS
from scorekeeper.pinochle.rules import HOUSE_RULES, Counting, MeldKind, MeldTable, Rules
from scorekeeper.pinochle.validation import values

KEYS = ("meld", *HOUSE_RULES)
ONES = 1  # the scale in which a run is 15
_TYPES = get_type_hints(Rules)
_POINT_RULES = [name for name, rule in HOUSE_RULES.items() if rule.is_points]


def parse_rules(key: object = None, house: object = None) -> Rules:
    key = DEFAULT_RULES.key if key is None else key
    base = RULE_SETS[values.parse_choice(key, "rules", "The rules", RULE_SETS)]
    house = {} if house is None else house
    given = values.parse_object(house, "house_rules", "“house_rules”", KEYS)
    try:
        return _apply_house_rules(base, given) if given else base
    except InputError as error:
        raise InputError(str(error), "house_rules") from None


def raise_goal(rules: Rules, value: object) -> Rules:
    """Return a game's own copy of the rules, with a higher target or more hands."""
    rule = HOUSE_RULES["target" if rules.target else "hands"]
    goal = values.parse_integer(value, "goal", rule.subject, rule.low, rule.high)
    if goal < (first := rules.original_rules.goal):
        message = f"{rule.subject} was {first:,} at the start, and can only be raised."
        raise InputError(message, "goal")
    return rules.change_goal(goal)


def rescale_rule_set(base: Rules, scale: int, counting: Counting) -> Rules:
    """Return the rule set with a last zero dropped from every value, or added to it."""
    if scale == base.scale:
        return base
    if counting is not Counting.TENS:
        message = "The last zero can be dropped only when every counter is worth 10."
        raise InputError(message, "scale")

    def convert(points: Any) -> Any:
        if isinstance(points, tuple):
            return tuple(map(convert, points))
        return points and points * scale // base.scale

    names = ["last_trick", "nine", "bid_steps", *_POINT_RULES]
    meld = {kind: convert(row) for kind, row in base.meld.items()}
    points = {name: convert(getattr(base, name)) for name in names}
    return replace(base, scale=scale, counting=counting, meld=meld, **points)


def convert_to_scale(rules: Rules, scale: int) -> Rules:
    """Return the rules and house values in another scale. In ones, all counters are equal."""

    def convert(value: object) -> object:
        if isinstance(value, dict):
            return {kind: list(map(convert, row)) for kind, row in value.items()}
        if not isinstance(value, int):
            return value
        if value * scale % rules.scale:
            raise InputError(f"{value} has no last zero to drop. Change it first.", "house_rules")
        return value * scale // rules.scale

    base, in_points = RULE_SETS[rules.key], ["meld", *_POINT_RULES]
    house = {key: convert(v) if key in in_points else v for key, v in rules.house.items()}
    counting = Counting.TENS if scale == ONES else rules.counting
    for key, value in (("counting", counting), ("scale", scale)):
        house.pop(key, None)
        if value != getattr(base, key):
            house[key] = value
    return parse_rules(rules.key, house)


def _apply_house_rules(base: Rules, given: Mapping[str, object]) -> Rules:
    changes = {key: _parse_house_rule(base, key, v) for key, v in given.items() if key != "meld"}
    scale, counting = changes.get("scale", base.scale), changes.get("counting", base.counting)
    base = rescale_rule_set(base, scale, counting)
    if changes.get("hands") or changes.get("target"):
        changes = {"hands": None, "target": None, **changes}
    if base.stuck_bid and "min_bid" in changes:
        changes.setdefault("stuck_bid", min(base.stuck_bid, changes["min_bid"]))
    meld = {**base.meld, **_parse_meld_rows(base, given.get("meld", {}))}
    rules = replace(base, house=dict(given), meld=meld, **changes)
    _check_playable(rules)
    return rules


def _parse_house_rule(base: Rules, name: str, given: object) -> Any:
    value, needs = _parse_value(name, given), HOUSE_RULES[name].needs
    is_allowed_default = needs and needs.allows_default and value == getattr(base, name)
    if needs and not needs.is_met(base) and not is_allowed_default:
        raise InputError(needs.refusal.format(rule_set=base.name, rule=name), name)
    return value


def _parse_value(name: str, value: object) -> object:
    rule, (kind, *others) = HOUSE_RULES[name], get_args(_TYPES[name]) or [_TYPES[name]]
    if value is None and NoneType in others:
        return None
    if kind is bool:
        return values.parse_boolean(value, name)
    if kind is not int:
        return values.parse_choice(value, name, rule.subject, kind)
    if rule.choices and (type(value) is not int or value not in rule.choices):
        choices = join_words(rule.choices, "or")
        raise InputError(f"{rule.subject} must be {choices}, not {quote(value)}.", name)
    return values.parse_integer(value, name, rule.subject, rule.low, rule.high)


def _parse_meld_rows(base: Rules, given: object) -> MeldTable:
    table = values.parse_object(given, "meld", f"The meld table of {base.name}", base.meld)
    rows = {}
    for key, row in table.items():
        what = f"The {key.replace('_', ' ')}"
        items = values.parse_list(row, key, base.copies, f"for one to {base.copies} of the meld")
        points = [values.parse_integer(n, key, f"{what} value", 0, MAX_HOUSE_VALUE) for n in items]
        if sorted(points) != points:
            raise InputError(f"{what} row falls: more of a meld cannot be worth less.", key)
        rows[MeldKind(key)] = tuple(points)
    return rows


def _check_playable(rules: Rules) -> None:
    if rules.hands and rules.target:
        raise InputError("A game ends after some hands or at a target, not both.", "target")
    if not rules.hands and not rules.target:
        raise InputError("A game needs an end: a number of hands or a target.", "target")
    if not rules.meld_step:
        raise InputError("At least one meld must be worth something.", "meld")
    if rules.min_cards > rules.card_points:
        message = f"No side can take {rules.min_cards} in cards: there are {rules.card_points}."
        raise InputError(message, "min_cards")
    for key, bid in (("min_bid", rules.min_bid), ("stuck_bid", rules.stuck_bid)):
        if bid and bid % (step := rules.get_bid_step(bid)):
            raise InputError(f"Bids go in steps of {step}, so {bid} cannot be bid.", key)
    if rules.stuck_bid and rules.stuck_bid > rules.min_bid:
        message = f"The dealer cannot be stuck for more than the lowest bid, {rules.min_bid}."
        raise InputError(message, "stuck_bid")
