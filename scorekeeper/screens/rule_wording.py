"""House rules in a card player's words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper.pinochle.kinds.classic_auction import KITTY_BID
from scorekeeper.pinochle.limits import MAX_SIDES
from scorekeeper.pinochle.meld import MELD_NAMES
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import (
    NIGHT_DEFAULTS,
    SHORT_SCALE,
    BidderScores,
    BothOut,
    Counting,
    MeldKind,
    Rules,
    RunExtras,
    SaveMeld,
)
from scorekeeper.pinochle.validation.rules import rescale_rule_set
from scorekeeper.screens.text import join_sentences, pluralize

MAX_BRIEF_LENGTH = 110
MULTIPLES = ("double", "triple", "quadruple")


class GameEnd(StrEnum):
    HANDS = auto()
    TARGET = auto()
    NONE = auto()


class FormSection(StrEnum):
    """A part of the house rules form. Those with a heading are folded."""

    SCALE = auto()
    ENDING = auto()
    COMMON = auto()
    SEATING = "Teams and passing cards"
    MERCY = "Ending a one-sided game early"
    BIDDING = "More about bidding"
    CHIPS = "Chips"
    COUNTING = "Tricks and counters"
    MELD = "Meld values"
    NOTES = "Anything else"


@dataclass(frozen=True)
class RuleWording:
    section: FormSection
    label: str
    answers: Mapping[object, str] = field(default_factory=dict)  # none: a number is typed
    blank: str = ""  # what no number means, where that is allowed
    hint: str = ""
    ending: GameEnd | None = None  # the only kind of end that it matters to
    columns: tuple[str, ...] = ()  # for a table of bids: what its two numbers are
    is_negative: bool = False  # so it is typed without its minus, which a phone's keys lack


# For each of `HOUSE_RULES`, in the order in which they are shown.
WORDINGS = {
    "scale": RuleWording(
        FormSection.SCALE,
        "Scoring",
        {10: "Full scoring (a run is 150)", SHORT_SCALE: "Short scoring (a run is 15)"},
    ),
    "hands": RuleWording(FormSection.ENDING, "Hands in a game", ending=GameEnd.HANDS),
    "ties_stand": RuleWording(
        FormSection.ENDING,
        "If the game ends in a tie",
        {True: "It stays a tie", False: "Play another hand"},
        ending=GameEnd.HANDS,
    ),
    "target": RuleWording(FormSection.ENDING, "Points to win", ending=GameEnd.TARGET),
    "both_out": RuleWording(
        FormSection.ENDING,
        "If more than one gets there",
        {BothOut.BIDDER: "The bidder wins", BothOut.HIGHER: "The higher total wins"},
        ending=GameEnd.TARGET,
    ),
    "bidder_must_go_out": RuleWording(
        FormSection.ENDING,
        "Who can go out and win",
        {True: "Only a bidder who makes it", False: "Anyone"},
        ending=GameEnd.TARGET,
    ),
    "min_bid": RuleWording(FormSection.COMMON, "Lowest bid"),
    "stuck_bid": RuleWording(
        FormSection.COMMON,
        "Dealer’s bid if all pass",
        blank="None, deal again",
        hint="Leave it empty if you deal again.",
    ),
    "sides": RuleWording(
        FormSection.SEATING,
        "Teams, or players alone",
        {
            None: "As usual",
            **{n: str(n) for n in range(2, MAX_SIDES + 1)},
        },
        hint="How many scores the sheet keeps. Six players and 3 is three pairs.",
    ),
    "pass_cards": RuleWording(
        FormSection.SEATING,
        "Cards passed to the bidder",
        {0: "No cards", **{n: f"{n} each way" for n in range(1, 5)}},
    ),
    "lose_at": RuleWording(
        FormSection.MERCY,
        "You lose at minus",
        blank="Never",
        hint="The game ends when a total falls this far below zero. Leave it empty for never.",
        is_negative=True,
    ),
    "win_by": RuleWording(
        FormSection.MERCY,
        "You win with a lead of",
        blank="Never",
        hint="Leave it empty if no lead ends the game.",
    ),
    "bidder_scores": RuleWording(
        FormSection.BIDDING,
        "Making the bid scores",
        {BidderScores.ALL: "All meld and card points", BidderScores.BID: "Exactly the bid"},
    ),
    "set_to_opponents": RuleWording(
        FormSection.BIDDING,
        "When the bidder is set",
        {True: "Opponents score the bid", False: "The bid is subtracted"},
        hint="A bidder is set by scoring less than the bid.",
    ),
    "throw_in": RuleWording(
        FormSection.BIDDING,
        "Throwing in the hand",
        {True: "Allowed", False: "Not allowed"},
        hint="The bidder gives up without playing, and is set.",
    ),
    "throw_in_bonus": RuleWording(
        FormSection.BIDDING, "Bonus when another throws in", hint="Added to the meld. 0 for none."
    ),
    "three_aces_bid": RuleWording(
        FormSection.BIDDING, "A bid of 155", {True: "Means three aces", False: "Is an ordinary bid"}
    ),
    "moon": RuleWording(
        FormSection.BIDDING,
        "Points for shooting the moon",
        blank="Not played",
        hint="That is a bid to take every trick. Leave it empty if you don’t play it.",
    ),
    "moon_failed": RuleWording(
        FormSection.BIDDING,
        "Points lost for missing the moon",
        blank="The same",
        hint="Leave it empty if it loses what it would have won.",
    ),
    "moon_bonus": RuleWording(
        FormSection.BIDDING,
        "Making the moon scores",
        {False: "Only the moon’s points", True: "Meld and card points too"},
    ),
    "bid_steps": RuleWording(
        FormSection.BIDDING, "Bid steps", columns=("Above a bid of", "Go up by")
    ),
    "spades_double": RuleWording(
        FormSection.CHIPS, "Spades as trump", {True: "Pay double", False: "Pay as usual"}
    ),
    "kitty": RuleWording(
        FormSection.CHIPS,
        "Kitty",
        {False: "No", True: "Yes"},
        hint=f"It is a pot that counts as one more player on bids of {KITTY_BID} or more.",
    ),
    "units": RuleWording(FormSection.CHIPS, "Chips for each bid", columns=("From", "Chips")),
    "counting": RuleWording(
        FormSection.COUNTING,
        "Counter values",
        {
            Counting.TEN_FIVE: "Ace, ten 10; king, queen 5",
            Counting.TENS: "Ace, ten, king all the same",
            Counting.ELEVEN_FOUR: "A 11, ten 10, K 4, Q 3, J 2",
        },
        hint="Counters are the cards that score when you take them in tricks.",
    ),
    "railroad": RuleWording(
        FormSection.COUNTING,
        "Taking every trick (a railroad)",
        {True: "Wins the game", False: "Is scored as usual"},
    ),
    "save_meld": RuleWording(
        FormSection.COUNTING,
        "You keep your meld",
        {
            SaveMeld.ALWAYS: "Even with no tricks",
            SaveMeld.TRICK: "Only if you take a trick",
            SaveMeld.POINTS: "Only if you take card points",
        },
    ),
    "min_meld": RuleWording(
        FormSection.COUNTING, "Minimum meld", hint="Less meld than this counts as 0."
    ),
    "min_cards": RuleWording(
        FormSection.COUNTING,
        "Minimum card points",
        hint="With fewer card points than this, you score nothing for the hand.",
    ),
    "run_extras": RuleWording(
        FormSection.MELD,
        "With a run, you also score",
        {
            RunExtras.NONE: "Only a second marriage",
            RunExtras.SPARE: "Each extra king or queen",
            RunExtras.MARRIAGE: "The run’s own marriage",
        },
        hint="This is about the kings and queens of trump.",
    ),
    "notes": RuleWording(
        FormSection.NOTES, "Also agreed", hint="This is shown and printed with the rules."
    ),
}


class RuleChange(NamedTuple):
    """One way in which house rules differ from their rule set."""

    rule: str
    label: str
    value: str
    standard: str

    def __str__(self) -> str:
        return (
            f"{self.value}." if self.rule == "scale" else f"{self.label}: {self.value.rstrip('.')}."
        )


def get_game_end(rules: Rules) -> GameEnd:
    return GameEnd.TARGET if rules.target else GameEnd.HANDS if rules.hands else GameEnd.NONE


def list_rule_changes(rules: Rules) -> list[RuleChange]:
    """Return how the rules that a game began with differ from their rule set."""
    if not rules.house:
        return []
    rules, base = rules.original_rules, RULE_SETS[rules.key]
    scaled = rescale_rule_set(base, rules.scale, Counting.TENS)
    changes = [
        RuleChange(kind, MELD_NAMES[kind].capitalize(), *map(_format_meld_row, (row, usual)))
        for kind, row in rules.meld.items()
        if row != (usual := scaled.meld[kind])
    ]
    for rule, wording in WORDINGS.items():
        standard = base if wording.answers else scaled
        applies = wording.ending in (None, get_game_end(rules))
        if applies and getattr(rules, rule) != getattr(standard, rule):
            answers = _format_answer(rules, rule), _format_answer(standard, rule)
            changes.append(RuleChange(rule, wording.label, *answers))
    return changes


def _format_meld_row(values: tuple[int, ...]) -> str:
    multiples = (f"{name} {value}" for name, value in zip(MULTIPLES, values[1:], strict=False))
    return ", ".join([str(values[0]), *multiples])


def _format_answer(rules: Rules, rule: str) -> str:
    wording, value = WORDINGS[rule], getattr(rules, rule)
    if rule == "scale":  # a house run may be worth something else
        size = "Short" if value == SHORT_SCALE else "Full"
        return f"{size} scoring (a run is {rules.meld[MeldKind.RUN][0]})"
    if wording.columns:
        first, second = map(str.lower, wording.columns)
        return "; ".join(f"{first} {bid}, {second} {number}" for bid, number in value).capitalize()
    if value is None and not wording.answers:
        return wording.blank or _format_goal(rules).capitalize()
    return wording.answers.get(value) or str(-value if wording.is_negative else value)


def _format_goal(rules: Rules) -> str:
    if not rules.goal:
        return "until you stop"
    return pluralize(rules.hands, "hand") if rules.hands else f"game to {rules.target}"


def format_name_and_goal(rules: Rules) -> str:
    return f"{rules.display_name}, {_format_goal(rules)}"


def describe_house_rules(rules: Rules) -> str:
    """Return the rule set that saved rules are based on, and how they differ from it."""
    return join_sentences(f"Based on {rules.name}.", *map(str, list_rule_changes(rules)))


def describe_rules(rules: Rules) -> str:
    """Describe the rules for a sheet's heading."""
    raised = f", raised from {rules.raised_from}" if rules.raised_from else ""
    changes, ties, origin = list_rule_changes(rules), None, None
    if rules.has_night_defaults:
        changes = [change for change in changes if change.rule not in NIGHT_DEFAULTS]
        ties = "A tie stands."
    if rules.saved_name:
        origin = f"Based on {rules.name}."
    elif changes and not rules.is_short_rule_set:
        origin = "House rules."
    heading = f"{format_name_and_goal(rules)}{raised}."
    return join_sentences(heading, ties, origin, *map(str, changes))


def describe_rules_briefly(rules: Rules) -> str:
    """Describe the rules in a few lines of a phone's screen."""
    full, brief = describe_rules(rules), f"{format_name_and_goal(rules)}, with house rules."
    return full if len(full) <= MAX_BRIEF_LENGTH else brief
