"""What to ask next about a hand, what else a table may do meanwhile, and what it can correct."""

from typing import assert_never, get_args

from scorekeeper.pinochle import needs
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Seat, Side

_ASKED_BY_KEY = {
    kind.key: kind.name
    for kind in get_args(facts.Fact)
    if kind not in (facts.AddedMeld, facts.MidHandCall)  # which add to another fact
}


def find_next_fact(game: Game, row: Row) -> facts.Fact:
    """What to ask next about an open hand."""
    key, place = get_kind(game).find_next_fact(row)
    name = _ASKED_BY_KEY[key]
    return facts.map_facts_by_name(game.seating)[name if place is None else f"{name}.{place}"]


def is_playing_tricks(game: Game, row: Row) -> bool:
    """The minutes between the meld and the count."""
    return isinstance(find_next_fact(game, row), facts.CardPoints) and not row.hand.cards.has_any


def is_first_question(game: Game, row: Row, fact: facts.Fact) -> bool:
    """Whether this is the first thing asked about a hand, and is still unanswered."""
    is_first = fact.key is get_kind(game).first_key
    return is_first and fact.get_value(game, row) is None and not row.hand.scores.has_any


def may_throw_in(game: Game, row: Row) -> bool:
    hand = row.hand
    under_way = hand.thrown_in or hand.cards.has_any or hand.scores.has_any
    return game.rules.throw_in and hand.bid is not None and not under_way


def find_likeliest_caller(game: Game, row: Row) -> Side | None:
    """The side nearest to game, if any could call it in this hand."""
    if not get_kind(game).is_racing(row.before.totals):
        return None
    left = [needs.count_points_to_target(game, row, side) for side in game.sides]
    # With two it is always offered, or its arrival would shift the meld buttons in mid-hand.
    in_reach = game.melds_in_play or min(left) <= game.rules.card_points
    return left.index(min(left)) if in_reach else None


def list_seats_melding(game: Game, row: Row) -> list[Seat]:
    """The players whose meld is wanted now."""
    if game.melds_in_play:
        return list(game.seats)
    fact = find_next_fact(game, row)
    if isinstance(fact, facts.SideMeld):
        return list(game.seating.list_seats(fact.side))
    return [fact.seat] if isinstance(fact, facts.PlayerMeld) else []


def list_correctable_facts(game: Game, row: Row) -> list[facts.Fact]:
    """The likeliest corrections first."""
    possible = (
        f
        for f in facts.map_facts_by_name(game.seating).values()
        if not get_kind(game).explain_unused_key(f.key)
    )
    return [fact for fact in possible if _is_fact_relevant(game, row, fact)]


def _is_fact_relevant(game: Game, row: Row, fact: facts.Fact) -> bool:
    hand, totals = row.hand, row.before.totals
    counted = not hand.passed and not hand.scores.has_any  # by its meld and cards
    match fact:
        case facts.Bidder() | facts.Dealer() | facts.Note():
            return True
        case facts.Bid() | facts.Trump() | facts.Adjustment():
            return not hand.passed
        case facts.TrumpNine() | facts.SideMeld():
            return counted
        case facts.PlayerMeld():
            return game.seating.has_partners and fact.get_value(game, row) is not None
        case facts.AuctionCall():
            return fact.get_value(game, row) is not None
        case facts.MoonResult():
            return hand.moon is not None
        case facts.CardPoints():
            return counted and not hand.moon and not hand.thrown_in
        case facts.ThrownIn():
            return counted and not hand.moon
        case facts.NoTricks():
            return bool(get_kind(game).list_trick_answers(hand, totals))
        case facts.GameCaller():
            return hand.called is not None or bool(
                get_kind(game).list_possible_callers(hand, totals)
            )
        case facts.HandScore():
            may_begin = fact.side == 0 and not hand.passed and not hand.auction_so_far
            return hand.scores.has_any or may_begin
        case facts.AddedMeld() | facts.MidHandCall():  # each leaves its mark in other facts
            return False
    assert_never(fact)
