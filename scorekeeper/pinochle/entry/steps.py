"""The order in which a table learns the facts of a hand, and what else it may do meanwhile."""

from typing import get_args

from scorekeeper.pinochle.entry.facts import (
    CardPoints,
    Fact,
    Meld,
    Share,
    all_facts,
)
from scorekeeper.pinochle.entry.facts.counting import Claim
from scorekeeper.pinochle.entry.facts.melding import MoreMeld
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.scoring import needs
from scorekeeper.pinochle.seating import Seat, Side

_ASKED_BY_KEY = {
    kind.key: kind.name
    for kind in get_args(Fact)
    if kind not in (MoreMeld, Claim)  # which add to another fact
}


def next_fact(game: Game, row: Row) -> Fact:
    """What to ask next about an open hand."""
    key, place = get_kind(game).find_next_fact(row)
    name = _ASKED_BY_KEY[key]
    return all_facts(game.seating)[name if place is None else f"{name}.{place}"]


def is_in_play(game: Game, row: Row) -> bool:
    """The minutes between the meld and the count."""
    return isinstance(next_fact(game, row), CardPoints) and not row.hand.cards.any_in


def opens_the_hand(game: Game, row: Row, fact: Fact) -> bool:
    """Whether this is the first thing asked about a hand, and is still unanswered."""
    is_first = fact.key is get_kind(game).first_key
    return is_first and fact.said(game, row) is None and not row.hand.scores.any_in


def may_throw_in(game: Game, row: Row) -> bool:
    hand = row.hand
    under_way = hand.thrown_in or hand.cards.any_in or hand.scores.any_in
    return game.rules.throw_in and hand.bid is not None and not under_way


def likeliest_caller(game: Game, row: Row) -> Side | None:
    """The side nearest to game, if any could call it in this hand."""
    if not get_kind(game).is_racing(row.before.totals):
        return None
    left = [needs.to_go(game, row, side) for side in game.sides]
    # With two it is always offered, or its arrival would shift the meld buttons in mid-hand.
    in_reach = game.melds_in_play or min(left) <= game.rules.card_points
    return left.index(min(left)) if in_reach else None


def seats_melding(game: Game, row: Row) -> list[Seat]:
    """The players whose meld is wanted now."""
    if game.melds_in_play:
        return list(game.seats)
    fact = next_fact(game, row)
    if isinstance(fact, Meld):
        return list(game.seating.seats_of(fact.side))
    return [fact.seat] if isinstance(fact, Share) else []
