"""Changes a rule set by a table's house rules, refusing what cannot work."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from .reading import MOST_HANDS, MOST_TOTAL, Refused, flag, items, one_of, record, shown, whole
from .rule_sets import DEFAULT, RULE_SETS
from .rules import COUNTINGS, Rules

MOST_VALUE = 5_000
Reader = Callable[[object, str], Any]


def _number(what: str, low: int, high: int, *, nullable: bool = False) -> Reader:
    def read(value: object, key: str) -> int | None:
        return None if nullable and value is None else whole(value, key, what, low, high)

    return read


def _scale(value: object, key: str) -> int:
    if type(value) is not int or value not in (1, 10):
        raise Refused(f"The scale must be 10 or 1, not {shown(value)}.", key)
    return value


READERS: Mapping[str, Reader] = {
    "run_extras": partial(one_of, what="Run extras", choices=("none", "spare", "marriage")),
    "counting": partial(one_of, what="Counting", choices=COUNTINGS),
    "scale": _scale,
    "min_bid": _number("The lowest bid", 1, MOST_VALUE),
    "stuck_bid": _number("The stuck dealer’s bid", 1, MOST_VALUE, nullable=True),
    "hands": _number("The number of hands", 1, MOST_HANDS // 2, nullable=True),
    "target": _number("The target", 1, MOST_TOTAL // 10, nullable=True),
    "both_out": partial(one_of, what="The winner of several", choices=("bidder", "higher")),
    "bidder_must_go_out": flag,
    "save_meld": partial(one_of, what="Saving meld", choices=("always", "trick", "points")),
    "min_meld": _number("The least meld that counts", 0, MOST_VALUE),
    "min_cards": _number("The least card points that count", 0, MOST_VALUE),
    "throw_in": flag,
    "railroad": flag,
    "three_aces_bid": flag,
    "moon": _number("The moon’s worth", 1, MOST_VALUE * 4, nullable=True),
}
KEYS = ("meld", *READERS)
_BIDDING = ("min_bid", "stuck_bid", "both_out", "bidder_must_go_out", "throw_in", "moon")
_SCALED = ("last_trick", "min_meld", "min_cards", "min_bid", "stuck_bid", "moon", "nine", "target")


def applies(base: Rules, key: str) -> bool:
    """Whether a house rule could change anything in this rule set."""
    return not _why_not(base, key) and not (key == "scale" and _bids_end_in_five(base))


def _bids_end_in_five(base: Rules) -> bool:
    return any(step % 10 for _, step in base.bid_steps)


def _why_not(base: Rules, key: str) -> str | None:
    if key in _BIDDING and not base.bidding:
        return f"{base.name} has no bidding, so “{key}” cannot apply."
    if key == "three_aces_bid" and not base.one_round:
        return f"The three-aces bid belongs to Firehouse bidding, which {base.name} does not have."
    if key in ("counting", "scale") and base.copies != 2:
        return f"“{key}” can be changed only for a single deck."
    return None


def read_rules(key: object = None, house: object = None) -> Rules:
    """The rules named by a game's `rules` and `house_rules`."""
    base = DEFAULT if key is None else RULE_SETS[one_of(key, "rules", "The rules", RULE_SETS)]
    given = record({} if house is None else house, "house_rules", "“house_rules”", KEYS)
    try:
        return _overridden(base, given) if given else base
    except Refused as refusal:
        raise Refused(str(refusal), "house_rules") from None


def with_end(rules: Rules, goal: int) -> Rules:
    """A game's own copy of the rules, with another target or number of hands."""
    key = "target" if rules.target else "hands"
    change = {key: READERS[key](goal, key)}
    return replace(rules, house={**rules.house, **change}, **change)


def _overridden(base: Rules, given: Mapping[str, Any]) -> Rules:
    changes = {key: READERS[key](value, key) for key, value in given.items() if key != "meld"}
    for key, value in changes.items():
        if (reason := _why_not(base, key)) and (key in _BIDDING or value != getattr(base, key)):
            raise Refused(reason, key)
    if changes.get("scale", base.scale) != base.scale:
        base = _without_last_zero(base, changes.get("counting", base.counting))
    if changes.get("hands") and changes.get("target"):
        raise Refused("A game ends after some hands or at a target, not both.", "target")
    if changes.get("hands") or changes.get("target"):
        changes = {"hands": None, "target": None, **changes}
    if base.stuck_bid and "min_bid" in changes:
        changes.setdefault("stuck_bid", min(base.stuck_bid, changes["min_bid"]))
    meld = {**base.meld, **_meld_rows(base, given.get("meld", {}))}
    rules = replace(base, house=dict(given), meld=meld, **changes)
    _check_whole(rules)
    return rules


def _without_last_zero(base: Rules, counting: str) -> Rules:
    if _bids_end_in_five(base):
        raise Refused(f"{base.name} bids go by 5, so the last zero cannot be dropped.", "scale")
    if counting != "tens":
        raise Refused("The last zero can be dropped only when every counter is worth 10.", "scale")
    values: dict[str, Any] = {key: (n := getattr(base, key)) and n // 10 for key in _SCALED}
    return replace(
        base,
        meld={key: tuple(n // 10 for n in row) for key, row in base.meld.items()},
        bid_steps=tuple((above // 10, step // 10) for above, step in base.bid_steps),
        **values,
    )


def _meld_rows(base: Rules, given: object) -> dict[str, tuple[int, ...]]:
    rows = {}
    for key, row in record(given, "meld", f"The meld table of {base.name}", base.meld).items():
        what = f"The {key.replace('_', ' ')}"
        values = items(row, key, base.copies, f"for one to {base.copies} of the meld")
        rows[key] = tuple(whole(value, key, f"{what} value", 0, MOST_VALUE) for value in values)
        if sorted(values) != values:
            raise Refused(f"{what} row falls: more of a meld cannot be worth less.", key)
    return rows


def _check_whole(rules: Rules) -> None:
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
