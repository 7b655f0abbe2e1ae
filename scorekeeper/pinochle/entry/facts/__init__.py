"""The facts of a hand, each of which one tap can answer.

To add one, write its class and name it in `Fact`. mypy then lists what else it needs.
"""

from functools import cache
from typing import get_args

from scorekeeper.pinochle.entry.facts.bidding import (
    Bid,
    Bidder,
    Call,
    Dealer,
    MoonResult,
    ThrownIn,
    Trump,
)
from scorekeeper.pinochle.entry.facts.counting import Called, CardPoints, Claim, Tricks
from scorekeeper.pinochle.entry.facts.melding import Meld, MoreMeld, Nine, Share
from scorekeeper.pinochle.entry.facts.written import Adjust, Note, Score
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.refusal import Refused, shown
from scorekeeper.pinochle.seating import Seating

# In the order in which a hand's page lists them: the likeliest corrections first.
Fact = (
    Bidder
    | Bid
    | Trump
    | Nine
    | Meld
    | MoreMeld
    | Share
    | MoonResult
    | CardPoints
    | Claim
    | ThrownIn
    | Tricks
    | Called
    | Score
    | Adjust
    | Note
    | Dealer
    | Call
)


@cache
def all_facts(seating: Seating) -> dict[str, Fact]:
    """By the names that forms and addresses use."""
    return {str(fact): fact for kind in get_args(Fact) for fact in kind.every(seating)}


def read_fact(game: Game, text: str) -> Fact:
    fact = all_facts(game.seating).get(text)
    if fact is None:
        raise Refused(f"{shown(text)} is not a fact of a hand.", "fact")
    get_kind(game).check_key_applies(fact.key)
    return fact
