"""The order in which a table learns the facts of a hand, and what else it may do meanwhile."""

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.card_points import filled
from scorekeeper.pinochle.entry.facts import (
    Bid,
    Bidder,
    Call,
    Called,
    CardPoints,
    Fact,
    Meld,
    MoonResult,
    Nine,
    Score,
    Share,
    Tricks,
    Trump,
)
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, Moon
from scorekeeper.pinochle.scoring import needs
from scorekeeper.pinochle.scoring.score import possible_callers, trick_answers
from scorekeeper.pinochle.scoring.sheet import Row
from scorekeeper.pinochle.scoring.without_bid import is_playoff, rivals_for_game
from scorekeeper.pinochle.seating import Seat, Side


def next_fact(game: Game, row: Row) -> Fact:
    """What to ask next about an open hand."""
    rules, hand, totals = game.rules, row.hand, row.before.totals
    sides = game.seating.sides_from(needs.bidding_side(game, row) or 0)
    if hand.scores.any_in:
        return Score(next((side for side in sides if hand.scores[side] is None), 0))
    if hand.auction_so_far:
        return next_call(game, row)
    if rules.bidding and hand.bidder is None:
        return Bidder()
    if rules.bidding and hand.bid is None and not hand.moon:
        return Bid()
    if rivals_for_game(game, hand, totals):
        return Called()
    if hand.trump is None and not hand.thrown_in and not filled(rules, hand).all_in:
        return Trump()
    melding = hand.meld.any_in or hand.player_meld.any_in or game.melds_in_play
    if rules.nine and Nine().said(game, row) is None and not melding:
        return Nine()
    if hand.cards.any_in or not game.melds_in_play:
        for side in sides[1:] if hand.thrown_in or hand.moon else sides:
            if hand.meld[side] is None:
                return _meld_fact(game, hand, side)
    if hand.moon is Moon.ANNOUNCED:
        return MoonResult()
    if trick_answers(game, hand, totals):
        return Tricks()
    if possible_callers(game, hand, totals):
        return Called()
    if filled(rules, hand).all_in:
        return CardPoints(sides[0])
    return CardPoints(next(side for side in sides if hand.cards[side] is None))


def next_call(game: Game, row: Row) -> Call:
    spoken = len(row.hand.auction_so_far or ())
    return Call(auction.speakers(game.seating, row.dealer)[spoken])


def _meld_fact(game: Game, hand: Hand, side: Side) -> Fact:
    """The side's total, unless its shares are being counted one by one."""
    seats = game.seating.seats_of(side)
    missing = [seat for seat in seats if hand.player_meld[seat] is None]
    return Share(missing[0]) if 0 < len(missing) < len(seats) else Meld(side)


def is_in_play(game: Game, row: Row) -> bool:
    """The minutes between the meld and the count."""
    return isinstance(next_fact(game, row), CardPoints) and not row.hand.cards.any_in


def opens_the_hand(game: Game, row: Row, fact: Fact) -> bool:
    """Whether this is the first thing asked about a hand, and is still unanswered."""
    first = Bidder() if game.rules.bidding else Trump()
    return fact == first and first.said(game, row) is None and not row.hand.scores.any_in


def may_throw_in(game: Game, row: Row) -> bool:
    hand = row.hand
    under_way = hand.thrown_in or hand.cards.any_in or hand.scores.any_in
    return game.rules.throw_in and hand.bid is not None and not under_way


def likeliest_caller(game: Game, row: Row) -> Side | None:
    """The side nearest to game, if any could call it in this hand."""
    if not game.rules.ends_at_once or is_playoff(game, row.before.totals):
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
