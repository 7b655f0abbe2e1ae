"""What to ask next about a hand, what else a table may do meanwhile, and what it can correct."""

from typing import assert_never, get_args

from scorekeeper.pinochle import kinds, needs, result
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.seating import Side

_NEVER_ASKED = (facts.AddedMeld, facts.MidHandCall)  # these only add to another fact
_ASKED_BY_KEY = {kind.key: kind.name for kind in get_args(facts.Fact) if kind not in _NEVER_ASKED}


def find_next_fact(game: Game, row: result.Row) -> facts.Fact:
    key, place = kinds.get_kind(game).find_next_fact(row)
    name = _ASKED_BY_KEY[key]
    return facts.map_facts_by_name(game.seating)[name if place is None else f"{name}.{place}"]


def is_playing_tricks(game: Game, row: result.Row) -> bool:
    """Return whether the hand is between the meld and the count."""
    return isinstance(find_next_fact(game, row), facts.CountFact) and not row.hand.cards.has_any


def is_first_question(game: Game, row: result.Row, fact: facts.Fact) -> bool:
    """Return whether this is the first thing asked about a hand, and is still unanswered."""
    is_first = fact.key is kinds.get_kind(game).first_key
    return is_first and fact.get_value(game, row) is None and not row.hand.scores.has_any


def _is_bid_at_stake(hand: Hand) -> bool:
    is_settled = hand.thrown_in or hand.is_play_over or hand.scores.has_any
    return hand.bid is not None and not hand.moon and not is_settled


def may_throw_in(game: Game, row: result.Row) -> bool:
    return game.rules.throw_in and _is_bid_at_stake(row.hand)


def may_leave_widow_unseen(game: Game, row: result.Row) -> bool:
    return kinds.get_kind(game).has_key(HandKey.UNSEEN) and row.hand.bid == game.rules.min_bid


def may_concede(game: Game, row: result.Row) -> bool:
    return kinds.get_kind(game).has_key(HandKey.CONCEDED) and _is_bid_at_stake(row.hand)


def may_renege(game: Game, row: result.Row) -> bool:
    return kinds.get_kind(game).has_key(HandKey.RENEGE) and _is_bid_at_stake(row.hand)


def find_likeliest_caller(game: Game, row: result.Row) -> Side | None:
    """Return the side nearest to game, if any could call it in this hand."""
    if not kinds.get_kind(game).is_racing(row.before.totals):
        return None
    left = [needs.count_points_to_target(game, row, side) for side in game.sides]
    # With two it is always offered, or its arrival would shift the meld buttons in mid-hand.
    in_reach = game.melds_in_play or min(left) <= game.rules.card_points
    return left.index(min(left)) if in_reach else None


def list_correctable_facts(game: Game, row: result.Row) -> list[facts.Fact]:
    """Return the facts of a hand that can be corrected, the likeliest first."""
    kind, every_fact = kinds.get_kind(game), facts.map_facts_by_name(game.seating).values()
    possible = (fact for fact in every_fact if kind.has_key(fact.key))
    return [fact for fact in possible if _is_fact_relevant(game, row, fact)]


def _is_fact_relevant(game: Game, row: result.Row, fact: facts.Fact) -> bool:
    hand, totals, kind = row.hand, row.before.totals, kinds.get_kind(game)
    counted = not hand.passed and not hand.scores.has_any  # by its meld and cards
    match fact:
        case facts.Bidder() | facts.Dealer() | facts.Note():
            return True
        case facts.Bid() | facts.Trump() | facts.Adjustment():
            return not hand.passed
        case facts.TrumpNine() | facts.SideMeld() | facts.BidderMeld() | facts.Partner():
            return counted
        case facts.PlayerMeld():
            return game.seating.has_partners and fact.get_value(game, row) is not None
        case facts.AuctionCall():
            return fact.get_value(game, row) is not None
        case facts.MoonResult():
            return hand.moon is not None
        case facts.CardPoints() | facts.BidderCards() | facts.Conceded() | facts.Renege():
            return counted and not hand.moon and not hand.thrown_in
        case facts.ThrownIn():
            return counted and not hand.moon
        case facts.NoTricks():
            return bool(kind.list_trick_answers(hand, totals))
        case facts.GameCaller():
            return hand.called is not None or bool(kind.list_possible_callers(hand, totals))
        case facts.HandScore():
            may_begin = fact.side == 0 and not hand.passed and not hand.auction_so_far
            return hand.scores.has_any or may_begin or not game.rules.has_meld
        case facts.AddedMeld() | facts.MidHandCall():  # each leaves its mark in other facts
            return False
    assert_never(fact)
