"""House rules in a card player's words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from scorekeeper.pinochle.meld import MELD_NAMES
from scorekeeper.pinochle.rules import BothOut, Counting, Rules, RunExtras, SaveMeld
from scorekeeper.pinochle.validation.nights import get_own_house_rules
from scorekeeper.screens.text import join_sentences, pluralize


class GameEnd(StrEnum):
    HANDS = auto()
    TARGET = auto()


class FormSection(StrEnum):
    """A part of the house rules form, by its heading. All but the first two are folded."""

    COMMON = auto()
    SCALE = auto()
    WINNING = "Winning"
    BIDDING = "Bidding and sets"
    COUNTING = "Counting"
    MELD = "Meld values"


@dataclass(frozen=True)
class RuleWording:
    section: FormSection
    label: str
    answers: Mapping[object, str] = field(default_factory=dict)  # none: a number is typed
    blank: str = ""  # what no number means, where that is allowed
    ending: GameEnd | None = None  # the only kind of end that it matters to


# For each of `HOUSE_RULES`, in the order in which they are shown.
WORDINGS = {
    "hands": RuleWording(FormSection.COMMON, "Hands in a game", ending=GameEnd.HANDS),
    "ties_stand": RuleWording(
        FormSection.WINNING,
        "A tie at the end",
        {True: "Stands", False: "Is played off"},
        ending=GameEnd.HANDS,
    ),
    "target": RuleWording(FormSection.COMMON, "Game is at", ending=GameEnd.TARGET),
    "both_out": RuleWording(
        FormSection.WINNING,
        "If several reach game together",
        {BothOut.BIDDER: "The bidder goes out", BothOut.HIGHER: "The higher total wins"},
        ending=GameEnd.TARGET,
    ),
    "bidder_must_go_out": RuleWording(
        FormSection.WINNING,
        "Going out",
        {True: "Only by making a bid", False: "On any hand"},
        ending=GameEnd.TARGET,
    ),
    "railroad": RuleWording(
        FormSection.WINNING,
        "Taking every trick",
        {True: "Wins the game: a railroad", False: "Is scored as usual"},
    ),
    "min_bid": RuleWording(FormSection.COMMON, "Lowest bid"),
    "stuck_bid": RuleWording(
        FormSection.COMMON, "If all pass, the dealer has", blank="no bid, and deals again"
    ),
    "set_to_opponents": RuleWording(
        FormSection.BIDDING,
        "A bid that is set",
        {True: "Goes to the opponents", False: "Is taken off"},
    ),
    "throw_in": RuleWording(
        FormSection.BIDDING, "Throwing in", {True: "The bidder may", False: "Not allowed"}
    ),
    "three_aces_bid": RuleWording(
        FormSection.BIDDING, "A bid of 155", {True: "Means three aces", False: "Is an ordinary bid"}
    ),
    "moon": RuleWording(FormSection.BIDDING, "Shooting the moon is worth", blank="not played"),
    "counting": RuleWording(
        FormSection.COUNTING,
        "Counters",
        {
            Counting.TEN_FIVE: "A, 10 are 10; K, Q are 5",
            Counting.TENS: "A, 10, K count alike",
            Counting.ELEVEN_FOUR: "A 11, ten 10, K 4, Q 3, J 2",
        },
    ),
    "scale": RuleWording(
        FormSection.SCALE, "Counting in", {10: "Tens: a run is 150", 1: "Ones: a run is 15"}
    ),
    "save_meld": RuleWording(
        FormSection.COUNTING,
        "Meld is kept",
        {
            SaveMeld.ALWAYS: "Always",
            SaveMeld.TRICK: "Only with a trick",
            SaveMeld.POINTS: "Only with card points",
        },
    ),
    "min_meld": RuleWording(FormSection.COUNTING, "Least meld that counts"),
    "min_cards": RuleWording(FormSection.COUNTING, "Least card points that count"),
    "run_extras": RuleWording(
        FormSection.MELD,
        "Beside a run",
        {
            RunExtras.NONE: "Only a second marriage adds",
            RunExtras.SPARE: "Each spare K or Q adds",
            RunExtras.MARRIAGE: "Its own marriage adds too",
        },
    ),
}


def describe_house_rules(rules: Rules) -> str:
    """Describe how these rules differ from their rule set."""
    changed_rows = rules.house.get("meld")
    parts = [
        f"{MELD_NAMES[kind].capitalize()}: {'/'.join(map(str, row))}."
        for kind, row in rules.meld.items()
        if isinstance(changed_rows, Mapping) and kind in changed_rows
    ]
    house = dict(rules.house)
    if "min_bid" in house and rules.stuck_bid == rules.min_bid:
        house["stuck_bid"] = rules.stuck_bid  # which came down with it
    for rule in (rule for rule in WORDINGS if rule in house):
        words, value = WORDINGS[rule], house[rule]
        if value is not None or words.blank:
            answer = words.blank if value is None else words.answers.get(value, value)
            parts.append(f"{words.label}: {answer}.")
    return " ".join(parts)


def format_name_and_goal(rules: Rules) -> str:
    end = pluralize(rules.hands, "hand") if rules.hands else f"game at {rules.target}"
    return f"{rules.name}, {end}"


def describe_rules(rules: Rules) -> str:
    """Describe the rules for a sheet's heading."""
    raised = f", raised from {rules.raised_from}" if rules.raised_from else ""
    own = get_own_house_rules(rules)
    ties, rules = (None, rules) if own is None else ("A tie stands.", replace(rules, house=own))
    house = f"House rules. {describe_house_rules(rules)}" if rules.house else None
    return join_sentences(f"{format_name_and_goal(rules)}{raised}.", ties, house)
