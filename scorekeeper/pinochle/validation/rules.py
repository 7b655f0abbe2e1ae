"""Reads a rule set's key and its house rules, as `Rules` declares them, and a raised goal."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from types import NoneType
from typing import Any, get_args, get_type_hints

from scorekeeper.pinochle.errors import InputError, join_words, quote
from scorekeeper.pinochle.kinds import get_kind_class
from scorekeeper.pinochle.limits import (
    MAX_HOUSE_VALUE,
    MAX_NOTE_LENGTH,
    MAX_PLAYERS,
    MAX_TABLE_ROWS,
)
from scorekeeper.pinochle.rule_sets import DEFAULT_RULES, RULE_SETS
from scorekeeper.pinochle.rules import (
    HOUSE_RULES,
    SHORT_SCALE,
    BidTable,
    Counting,
    MeldKind,
    MeldTable,
    Rules,
)
from scorekeeper.pinochle.seating import Seating, normalize_name
from scorekeeper.pinochle.validation import values

KEYS = ("meld", *HOUSE_RULES)
_TYPES = get_type_hints(Rules)
_POINT_RULES = [name for name, rule in HOUSE_RULES.items() if rule.is_points]


def parse_rules(key: object = None, house: object = None, name: object = None) -> Rules:
    """Return a rule set with its house rules, and the name that the table saved them under."""
    key = DEFAULT_RULES.key if key is None else key
    base = RULE_SETS[values.parse_choice(key, "rules", "The rules", RULE_SETS)]
    house = {} if house is None else house
    given = values.parse_object(house, "house_rules", "“house_rules”", KEYS)
    try:
        rules = _apply_house_rules(base, given) if given else base
    except InputError as error:
        raise InputError(str(error), "house_rules") from None
    if name in (None, ""):
        return rules
    return name_rules(rules, values.parse_name(name, "rules_name", "The name of the house rules"))


def name_rules(rules: Rules, name: str) -> Rules:
    """Return the rules under a table's own name, unless it would pass them off as built in."""
    return replace(rules, saved_name="" if is_built_in_name(name) else name)


def is_built_in_name(name: str) -> bool:
    """Return whether a name reads as a rule set's, whatever its case, spacing or punctuation."""
    wanted = _keep_letters(name)
    for base in RULE_SETS.values():
        if wanted == _keep_letters(base.key):
            return True
        if wanted.startswith(_keep_letters(base.name)):
            short = rescale_rule_set(base, SHORT_SCALE, Counting.TENS)
            short = replace(short, house={"scale": SHORT_SCALE})
            changed = replace(base, house={"hands": 1})
            titles = (base.title, base.label, short.title, short.label, changed.title)
            if wanted in map(_keep_letters, titles):
                return True
    return False


def _keep_letters(name: str) -> str:
    return "".join(filter(str.isalnum, normalize_name(name)))


def takes_house_rule(base: Rules, name: str) -> bool:
    """Return whether a house rule means anything in a rule set."""
    taken, rule = get_kind_class(base.kind).house_rules, HOUSE_RULES.get(name)
    is_met = rule is None or rule.needs is None or rule.needs.is_met(base)
    return is_met and (taken is None or name in taken)


def raise_goal(rules: Rules, value: object) -> Rules:
    """Return a game's own copy of the rules, with a higher target or more hands."""
    if not rules.goal:
        raise InputError("This game goes on until it is stopped, so it has no goal.", "goal")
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
        message = "Short scoring works only when every counter is worth the same."
        raise InputError(message, "scale")

    def convert(points: Any) -> Any:
        if isinstance(points, tuple):
            return tuple(map(convert, points))
        return points and points * scale // base.scale

    names = ["last_trick", "nine", *_POINT_RULES]
    meld = {kind: convert(row) for kind, row in base.meld.items()}
    points = {name: convert(getattr(base, name)) for name in names}
    return replace(base, scale=scale, counting=counting, meld=meld, **points)


def build_scale_rules(base: Rules, scale: int, counting: Counting) -> dict[str, object]:
    """Return the house rules for a scale and counting. In short scoring, counters are equal."""
    wanted = {"counting": Counting.TENS if scale == SHORT_SCALE else counting, "scale": scale}
    return {key: value for key, value in wanted.items() if value != getattr(base, key)}


def convert_points(points: int, old_scale: int, new_scale: int) -> int:
    """Return a number with its last zero dropped or added. Raise if it has none to drop."""
    if points * new_scale % old_scale:
        message = f"Short scoring drops the last zero, and {points} has none. Change it first."
        raise InputError(message, "house_rules")
    return points * new_scale // old_scale


def _apply_house_rules(base: Rules, given: Mapping[str, object]) -> Rules:
    taken = get_kind_class(base.kind).house_rules
    for key in (key for key in given if taken is not None and key not in taken):
        raise InputError(f"{base.name} has no use for “{key}”.", key)
    changes = {key: _parse_house_rule(base, key, v) for key, v in given.items() if key != "meld"}
    scale, counting = changes.get("scale", base.scale), changes.get("counting", base.counting)
    base = rescale_rule_set(base, scale, counting)
    if changes.get("hands") or changes.get("target"):
        changes = {"hands": None, "target": None, **changes}
    if base.stuck_bid and "min_bid" in changes:
        changes.setdefault("stuck_bid", min(base.stuck_bid, changes["min_bid"]))
    if sides := changes.get("sides"):
        changes["seatings"] = _list_seatings(base, sides)
    meld = {**base.meld, **_parse_meld_rows(base, given.get("meld", {}))}
    rules = replace(base, house=dict(given), meld=meld, **changes)
    _check_playable(base, rules)
    return rules


def _list_seatings(base: Rules, sides: int) -> tuple[Seating, ...]:
    cards = base.build_deck().total() if base.has_meld else 0
    return tuple(Seating(n, sides, cards // n) for n in range(sides, MAX_PLAYERS + 1, sides))


def _parse_house_rule(base: Rules, name: str, given: object) -> Any:
    value, needs = _parse_value(name, given), HOUSE_RULES[name].needs
    is_allowed_default = needs and needs.allows_default and value == getattr(base, name)
    if needs and not needs.is_met(base) and not is_allowed_default:
        raise InputError(needs.refusal.format(rule_set=base.name, rule=name), name)
    return value


def _parse_value(name: str, value: object) -> object:
    if _TYPES[name] == BidTable:
        return _parse_bid_table(name, value)
    rule, (kind, *others) = HOUSE_RULES[name], get_args(_TYPES[name]) or [_TYPES[name]]
    if value is None and NoneType in others:
        return None
    if kind is bool:
        return values.parse_boolean(value, name)
    if kind is str:
        return values.parse_text(value, name, rule.subject, MAX_NOTE_LENGTH)
    if kind is not int:
        return values.parse_choice(value, name, rule.subject, kind)
    if rule.choices and (type(value) is not int or value not in rule.choices):
        choices = join_words(rule.choices, "or")
        raise InputError(f"{rule.subject} must be {choices}, not {quote(value)}.", name)
    return values.parse_integer(value, name, rule.subject, rule.low, rule.high)


def _parse_bid_table(name: str, value: object) -> BidTable:
    subject, rows = HOUSE_RULES[name].subject, []
    given = values.parse_list(value, name)
    if not 1 <= len(given) <= MAX_TABLE_ROWS:
        raise InputError(f"{subject} need 1 to {MAX_TABLE_ROWS} rows, not {len(given)}.", name)
    for row in given:
        bid, number = values.parse_list(row, name, 2, "a bid and a number in each row")
        bid = values.parse_integer(bid, name, f"{subject}: each bid", 0, MAX_HOUSE_VALUE)
        number = values.parse_integer(number, name, f"{subject}: each value", 1, MAX_HOUSE_VALUE)
        rows.append((bid, number))
    if any(low >= high for (low, _), (high, _) in pairwise(rows)):
        raise InputError(f"{subject} must be listed from the lowest bid up, each bid once.", name)
    return tuple(rows)


def _parse_meld_rows(base: Rules, given: object) -> MeldTable:
    table = values.parse_object(given, "meld", f"The meld table of {base.name}", base.meld)
    rows = {}
    for key, row in table.items():
        what = f"The {key.replace('_', ' ')}"
        items = values.parse_list(row, key, base.copies, f"for one to {base.copies} of the meld")
        points = [values.parse_integer(n, key, f"{what} value", 0, MAX_HOUSE_VALUE) for n in items]
        if sorted(points) != points:
            message = f"{what} values must not go down: more of a meld cannot be worth less."
            raise InputError(message, key)
        rows[MeldKind(key)] = tuple(points)
    return rows


def _check_playable(base: Rules, rules: Rules) -> None:
    if rules.hands and rules.target:
        message = "A game ends after a number of hands or at a winning score, not both."
        raise InputError(message, "target")
    if base.goal and not rules.goal:
        raise InputError("A game needs an end: a number of hands or a winning score.", "target")
    if not rules.moon and (rules.moon_bonus or rules.moon_failed is not None):
        raise InputError("The rules for the moon need points for shooting the moon.", "moon")
    if rules.throw_in_bonus and not rules.throw_in:
        raise InputError("A throw-in bonus needs throwing in to be allowed.", "throw_in_bonus")
    if rules.pass_cards and not any(seating.has_partners for seating in rules.seatings):
        raise InputError(f"With {rules.sides} sides, nobody has a partner to pass to.", "sides")
    if not rules.meld_step:
        raise InputError("At least one meld must be worth something.", "meld")
    if rules.min_cards > rules.card_points:
        message = f"Nobody can take {rules.min_cards} card points: there are {rules.card_points}."
        raise InputError(message, "min_cards")
    for key, bid in (("min_bid", rules.min_bid), ("stuck_bid", rules.stuck_bid)):
        if bid and not rules.is_on_bid_step(bid):
            step = rules.get_bid_step(bid)
            raise InputError(f"Bids go in steps of {step}, so {bid} cannot be bid.", key)
    if rules.stuck_bid and rules.stuck_bid > rules.min_bid:
        message = f"The dealer cannot be made to bid more than the lowest bid, {rules.min_bid}."
        raise InputError(message, "stuck_bid")
