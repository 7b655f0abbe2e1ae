"""Works out a table's rules from what its players can say about them."""

from enum import StrEnum, auto

from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import MeldKind, Rules
from scorekeeper.pinochle.validation.rules import build_scale_rules, parse_rules, takes_house_rule

_RUNS = {15: 1, 25: 1, 150: 10, 250: 10}  # the values in common use, and the scale of each


class Deck(StrEnum):
    SINGLE = auto()
    DOUBLE = auto()
    DOUBLE_WITH_NINES = auto()
    OTHER = auto()


# The rule set that plays each deck at any seating.
_FLEXIBLE = {
    Deck.SINGLE: "partnership",
    Deck.DOUBLE: "double-deck",
    Deck.DOUBLE_WITH_NINES: "six-handed",
    Deck.OTHER: "other",
}


def list_candidates(players: int, deck: Deck) -> list[Rules]:
    """Return each way in which this many can play with a deck, the built-in games first."""
    base = RULE_SETS[_FLEXIBLE[deck]]
    found = [
        rules
        for rules in RULE_SETS.values()
        if players in rules.player_counts and _has_same_deck(rules, base)
    ]
    usual = base.get_seating(players).side_count if base in found else None
    others = [n for n in range(2, players + 1) if players % n == 0 and n != usual]
    return found + [parse_rules(base.key, {"sides": sides}) for sides in others]


def _has_same_deck(one: Rules, other: Rules) -> bool:
    return one.has_meld == other.has_meld and one.build_deck() == other.build_deck()


def list_run_values(rules: Rules) -> list[int]:
    """Return what a run may be worth under these rules, the usual value first."""
    if not rules.has_meld:
        return []
    may_rescale = takes_house_rule(RULE_SETS[rules.key], "scale")
    values = [run for run, scale in _RUNS.items() if may_rescale or scale == rules.scale]
    return sorted(values, key=lambda run: run != rules.meld[MeldKind.RUN][0])


def set_run_value(rules: Rules, run: int) -> Rules:
    """Return the rules with a run at this value, and everything else in its scale."""
    base, scale = RULE_SETS[rules.key], _RUNS[run]
    rescaled = build_scale_rules(base, scale, base.counting)
    rules = parse_rules(rules.key, {**rules.house, **rescaled})
    usual, *multiples = rules.meld[MeldKind.RUN]
    meld = {"meld": {"run": [run, *multiples]}} if run != usual else {}
    return parse_rules(rules.key, {**rules.house, **meld})


def may_pass_cards(rules: Rules, players: int) -> bool:
    is_taken = takes_house_rule(RULE_SETS[rules.key], "pass_cards")
    return is_taken and rules.get_seating(players).has_partners
