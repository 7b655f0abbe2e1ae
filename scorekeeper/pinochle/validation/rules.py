"""Reads a rule set's key, its house rules, and a raised goal."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, assert_never

from scorekeeper.pinochle.limits import MOST_HANDS, MOST_HOUSE_VALUE, MOST_TOTAL
from scorekeeper.pinochle.refusal import Refused, shown
from scorekeeper.pinochle.rules.house_rules import (
    HouseRule,
    check_applies,
    check_playable,
    rescaled,
)
from scorekeeper.pinochle.rules.rule_sets import DEFAULT, RULE_SETS
from scorekeeper.pinochle.rules.rules import (
    BothOut,
    Counting,
    MeldKind,
    MeldTable,
    Rules,
    RunExtras,
    SaveMeld,
)
from scorekeeper.pinochle.validation.values import flag, items, json_object, one_of, whole

KEYS = ("meld", *HouseRule)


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
    goal = _target(value, "goal") if rules.target else _hands(value, "goal")
    if goal < (first := rules.as_begun.goal):
        what = "The target" if rules.target else "The number of hands"
        raise Refused(f"{what} was {first:,} at the start, and can only be raised.", "goal")
    return rules.with_goal(goal)


def _with_house_rules(base: Rules, given: Mapping[str, object]) -> Rules:
    changes: dict[str, Any] = {}
    for rule in (HouseRule(key) for key in given if key != "meld"):
        changes[rule] = _value(rule, given[rule])
        check_applies(base, rule, changes[rule])
    base = rescaled(base, changes.get("scale", base.scale), changes.get("counting", base.counting))
    if changes.get("hands") or changes.get("target"):
        changes = {"hands": None, "target": None, **changes}
    if base.stuck_bid and "min_bid" in changes:
        changes.setdefault("stuck_bid", min(base.stuck_bid, changes["min_bid"]))
    meld = {**base.meld, **_meld_rows(base, given.get("meld", {}))}
    rules = replace(base, house=dict(given), meld=meld, **changes)
    check_playable(rules)
    return rules


def _value(rule: HouseRule, value: object) -> object:
    match rule:
        case HouseRule.HANDS | HouseRule.TARGET | HouseRule.STUCK_BID | HouseRule.MOON if (
            value is None
        ):
            return None
        case HouseRule.HANDS:
            return _hands(value, rule)
        case HouseRule.TARGET:
            return _target(value, rule)
        case HouseRule.MIN_BID:
            return whole(value, rule, "The lowest bid", 1, MOST_HOUSE_VALUE)
        case HouseRule.STUCK_BID:
            return whole(value, rule, "The stuck dealer’s bid", 1, MOST_HOUSE_VALUE)
        case HouseRule.MOON:
            return whole(value, rule, "The moon’s worth", 1, MOST_HOUSE_VALUE * 4)
        case HouseRule.MIN_MELD:
            return whole(value, rule, "The least meld that counts", 0, MOST_HOUSE_VALUE)
        case HouseRule.MIN_CARDS:
            return whole(value, rule, "The least card points that count", 0, MOST_HOUSE_VALUE)
        case HouseRule.SCALE:
            if type(value) is not int or value not in (1, 10):
                raise Refused(f"The scale must be 10 or 1, not {shown(value)}.", rule)
            return value
        case HouseRule.BOTH_OUT:
            return one_of(value, rule, "The winner of several", BothOut)
        case HouseRule.COUNTING:
            return one_of(value, rule, "Counting", Counting)
        case HouseRule.SAVE_MELD:
            return one_of(value, rule, "Saving meld", SaveMeld)
        case HouseRule.RUN_EXTRAS:
            return one_of(value, rule, "Run extras", RunExtras)
        case (
            HouseRule.TIES_STAND
            | HouseRule.BIDDER_MUST_GO_OUT
            | HouseRule.RAILROAD
            | HouseRule.SET_TO_OPPONENTS
            | HouseRule.THROW_IN
            | HouseRule.THREE_ACES_BID
        ):
            return flag(value, rule)
    assert_never(rule)


def _hands(value: object, field: str) -> int:
    return whole(value, field, "The number of hands", 1, MOST_HANDS // 2)


def _target(value: object, field: str) -> int:
    return whole(value, field, "The target", 1, MOST_TOTAL // 10)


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
