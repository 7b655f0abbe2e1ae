"""House rules in a card player's words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..pinochle.meld import NAMES
from ..pinochle.rules.rules import Rules


class Wording(NamedTuple):
    label: str
    answers: Mapping[Any, str] = {}  # none: a number is typed
    blank: str = ""  # what no number means, where that is allowed


def _yes_no(yes: str, no: str) -> Mapping[Any, str]:
    return {True: yes, False: no}


WORDING = {
    "hands": Wording("Hands in a game"),
    "target": Wording("Game is at"),
    "both_out": Wording(
        "If several reach game together",
        {"bidder": "The bidder goes out", "higher": "The higher total wins"},
    ),
    "bidder_must_go_out": Wording("Going out", _yes_no("Only by making a bid", "On any hand")),
    "railroad": Wording(
        "Taking every trick", _yes_no("Wins the game: a railroad", "Is scored as usual")
    ),
    "min_bid": Wording("Lowest bid"),
    "stuck_bid": Wording("If all pass, the dealer has", blank="no bid, and deals again"),
    "throw_in": Wording("Throwing in", _yes_no("The bidder may", "Not allowed")),
    "three_aces_bid": Wording("A bid of 155", _yes_no("Means three aces", "Is an ordinary bid")),
    "moon": Wording("Shooting the moon is worth", blank="not played"),
    "counting": Wording(
        "Counters",
        {
            "ten-five": "A, 10 are 10; K, Q are 5",
            "tens": "A, 10, K count alike",
            "eleven-four": "A 11, ten 10, K 4, Q 3, J 2",
        },
    ),
    "scale": Wording("The last zero", {10: "Kept: a run is 150", 1: "Dropped: a run is 15"}),
    "save_meld": Wording(
        "Meld is kept",
        {"always": "Always", "trick": "Only with a trick", "points": "Only with card points"},
    ),
    "min_meld": Wording("Least meld that counts"),
    "min_cards": Wording("Least card points that count"),
    "run_extras": Wording(
        "Beside a run",
        {
            "none": "Only a second marriage adds",
            "spare": "Each spare K or Q adds",
            "marriage": "Its own marriage adds too",
        },
    ),
}


def house_summary(rules: Rules) -> str:
    """What differs from the rule set, for a sheet's heading."""
    rows: Any = rules.house.get("meld", {})
    parts = [f"{NAMES[key].capitalize()}: {'/'.join(map(str, row))}." for key, row in rows.items()]
    for key, (label, answers, blank) in WORDING.items():
        if key in rules.house and ((value := rules.house[key]) is not None or blank):
            parts.append(f"{label}: {answers.get(value, blank if value is None else value)}.")
    return " ".join(parts)
