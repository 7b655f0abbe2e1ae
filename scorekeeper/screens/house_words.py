"""House rules in a card player's words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import assert_never

from scorekeeper.pinochle.meld import NAMES
from scorekeeper.pinochle.rules.house_rules import HouseRule
from scorekeeper.pinochle.rules.rules import BothOut, Counting, Rules, RunExtras, SaveMeld
from scorekeeper.pinochle.validation.nights import beside_the_usual_game
from scorekeeper.screens.words import counted, sentences


@dataclass(frozen=True)
class Wording:
    label: str
    answers: Mapping[object, str] = field(default_factory=dict)  # none: a number is typed
    blank: str = ""  # what no number means, where that is allowed


def _yes_no(label: str, yes: str, no: str) -> Wording:
    return Wording(label, {True: yes, False: no})


def wording(rule: HouseRule) -> Wording:
    match rule:
        case HouseRule.HANDS:
            return Wording("Hands in a game")
        case HouseRule.TIES_STAND:
            return _yes_no("A tie at the end", "Stands", "Is played off")
        case HouseRule.TARGET:
            return Wording("Game is at")
        case HouseRule.BOTH_OUT:
            return Wording(
                "If several reach game together",
                {BothOut.BIDDER: "The bidder goes out", BothOut.HIGHER: "The higher total wins"},
            )
        case HouseRule.BIDDER_MUST_GO_OUT:
            return _yes_no("Going out", "Only by making a bid", "On any hand")
        case HouseRule.RAILROAD:
            return _yes_no("Taking every trick", "Wins the game: a railroad", "Is scored as usual")
        case HouseRule.MIN_BID:
            return Wording("Lowest bid")
        case HouseRule.STUCK_BID:
            return Wording("If all pass, the dealer has", blank="no bid, and deals again")
        case HouseRule.SET_TO_OPPONENTS:
            return _yes_no("A bid that is set", "Goes to the opponents", "Is taken off")
        case HouseRule.THROW_IN:
            return _yes_no("Throwing in", "The bidder may", "Not allowed")
        case HouseRule.THREE_ACES_BID:
            return _yes_no("A bid of 155", "Means three aces", "Is an ordinary bid")
        case HouseRule.MOON:
            return Wording("Shooting the moon is worth", blank="not played")
        case HouseRule.COUNTING:
            counters: Mapping[object, str] = {
                Counting.TEN_FIVE: "A, 10 are 10; K, Q are 5",
                Counting.TENS: "A, 10, K count alike",
                Counting.ELEVEN_FOUR: "A 11, ten 10, K 4, Q 3, J 2",
            }
            return Wording("Counters", counters)
        case HouseRule.SCALE:
            return Wording("Counting in", {10: "Tens: a run is 150", 1: "Ones: a run is 15"})
        case HouseRule.SAVE_MELD:
            saved: Mapping[object, str] = {
                SaveMeld.ALWAYS: "Always",
                SaveMeld.TRICK: "Only with a trick",
                SaveMeld.POINTS: "Only with card points",
            }
            return Wording("Meld is kept", saved)
        case HouseRule.MIN_MELD:
            return Wording("Least meld that counts")
        case HouseRule.MIN_CARDS:
            return Wording("Least card points that count")
        case HouseRule.RUN_EXTRAS:
            extras: Mapping[object, str] = {
                RunExtras.NONE: "Only a second marriage adds",
                RunExtras.SPARE: "Each spare K or Q adds",
                RunExtras.MARRIAGE: "Its own marriage adds too",
            }
            return Wording("Beside a run", extras)
    assert_never(rule)


def house_summary(rules: Rules) -> str:
    """What differs from the rule set."""
    changed_rows = rules.house.get("meld")
    parts = [
        f"{NAMES[kind].capitalize()}: {'/'.join(map(str, row))}."
        for kind, row in rules.meld.items()
        if isinstance(changed_rows, Mapping) and kind in changed_rows
    ]
    house = dict(rules.house)
    if HouseRule.MIN_BID in house and rules.stuck_bid == rules.min_bid:
        house[HouseRule.STUCK_BID] = rules.stuck_bid  # which came down with it
    for rule in (rule for rule in HouseRule if rule in house):
        words, value = wording(rule), house[rule]
        if value is not None or words.blank:
            answer = words.blank if value is None else words.answers.get(value, value)
            parts.append(f"{words.label}: {answer}.")
    return " ".join(parts)


def name_and_end(rules: Rules) -> str:
    end = counted(rules.hands, "hand") if rules.hands else f"game at {rules.target}"
    return f"{rules.name}, {end}"


def rules_line(rules: Rules) -> str:
    """For a sheet's heading."""
    raised = f", raised from {rules.raised_from}" if rules.raised_from else ""
    own = beside_the_usual_game(rules)
    ties, rules = (None, rules) if own is None else ("A tie stands.", replace(rules, house=own))
    house = f"House rules. {house_summary(rules)}" if rules.house else None
    return sentences(f"{name_and_end(rules)}{raised}.", ties, house)
