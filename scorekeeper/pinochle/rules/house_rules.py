"""What a table may change in a rule set, and which changes cannot work."""

from dataclasses import replace
from enum import StrEnum, auto

from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rules import Counting, Rules


class HouseRule(StrEnum):
    """Each is named after the field of `Rules` that it sets. The meld table can be changed too."""

    HANDS = auto()
    TIES_STAND = auto()
    TARGET = auto()
    BOTH_OUT = auto()
    BIDDER_MUST_GO_OUT = auto()
    RAILROAD = auto()
    MIN_BID = auto()
    STUCK_BID = auto()
    SET_TO_OPPONENTS = auto()
    THROW_IN = auto()
    THREE_ACES_BID = auto()
    MOON = auto()
    COUNTING = auto()
    SCALE = auto()
    SAVE_MELD = auto()
    MIN_MELD = auto()
    MIN_CARDS = auto()
    RUN_EXTRAS = auto()


BY_HANDS = (HouseRule.HANDS, HouseRule.TIES_STAND)
BY_TARGET = (HouseRule.TARGET, HouseRule.BOTH_OUT, HouseRule.BIDDER_MUST_GO_OUT)
_OF_BIDDING = (
    HouseRule.MIN_BID,
    HouseRule.STUCK_BID,
    HouseRule.BOTH_OUT,
    HouseRule.BIDDER_MUST_GO_OUT,
    HouseRule.SET_TO_OPPONENTS,
    HouseRule.THROW_IN,
    HouseRule.MOON,
)


def applies(base: Rules, rule: HouseRule) -> bool:
    """Whether a house rule could change anything in this rule set."""
    if rule is HouseRule.SCALE:
        return _can_drop_a_zero(base) or base.scale == 1
    return _why_not(base, rule) is None


def check_applies(base: Rules, rule: HouseRule, value: object) -> None:
    reason = _why_not(base, rule)
    if reason and (rule in _OF_BIDDING or value != getattr(base, rule)):
        raise Refused(reason, rule)


def _why_not(base: Rules, rule: HouseRule) -> str | None:
    if rule in _OF_BIDDING and not base.bidding:
        return f"{base.name} has no bidding, so “{rule}” cannot apply."
    if rule is HouseRule.THREE_ACES_BID and not base.one_round:
        return f"The three-aces bid belongs to Firehouse bidding, which {base.name} does not have."
    if rule is HouseRule.COUNTING and not base.single_deck:
        return f"“{rule}” can be changed only for a single deck."
    return None


def _can_drop_a_zero(base: Rules) -> bool:
    return all(step % 10 == 0 for _, step in base.bid_steps)


def rescaled(base: Rules, scale: int, counting: Counting) -> Rules:
    """The rule set with a last zero dropped from every value, or added to it."""
    if scale == base.scale:
        return base
    if scale < base.scale and not _can_drop_a_zero(base):
        raise Refused(f"{base.name} bids go by 5, so the last zero cannot be dropped.", "scale")
    if counting is not Counting.TENS:
        raise Refused("The last zero can be dropped only when every counter is worth 10.", "scale")

    def scaled(points: int) -> int:
        return points * scale // base.scale

    return replace(
        base,
        scale=scale,
        counting=counting,
        last_trick=scaled(base.last_trick),
        meld={kind: tuple(map(scaled, row)) for kind, row in base.meld.items()},
        min_meld=scaled(base.min_meld),
        min_cards=scaled(base.min_cards),
        bid_steps=tuple((scaled(above), scaled(step)) for above, step in base.bid_steps),
        min_bid=scaled(base.min_bid),
        stuck_bid=base.stuck_bid and scaled(base.stuck_bid),
        moon=base.moon and scaled(base.moon),
        nine=scaled(base.nine),
        target=base.target and scaled(base.target),
    )


def check_playable(rules: Rules) -> None:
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
