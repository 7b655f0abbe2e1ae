"""The order in which a table learns the facts of a hand, and the likely answers."""

from .. import auction
from ..card_points import called_part_way, filled, trick_answers
from ..game import Game
from ..hand import Hand, all_in, entry, total
from ..rules.rules import Rules
from ..scoring.score import rivals_for_game
from ..scoring.sheet import Row
from .facts import Fact


def sides_in_turn(game: Game, hand: Hand) -> list[int]:
    """The bidder's side first."""
    first = 0 if hand.bidder is None else game.side_of(hand.bidder)
    return [(first + n) % len(game.sides) for n in game.sides]


def next_fact(game: Game, row: Row) -> Fact:
    """What to ask next about an open hand."""
    rules, hand, sides = game.rules, row.hand, sides_in_turn(game, row.hand)
    if hand.auction_so_far:
        return Fact("call", len(hand.auction_so_far))
    if rules.bidding and hand.bidder is None:
        return Fact("bidder")
    if rules.bidding and hand.bid is None and not hand.moon:
        return Fact("bid")
    if hand.trump is None and not hand.thrown_in:
        return Fact("trump")
    if rivals_for_game(game, hand, row.before.totals):
        return Fact("called")
    if (
        rules.nine
        and hand.nine is None
        and not (hand.meld or hand.player_meld or game.melds_in_play)
    ):
        return Fact("nine")
    if hand.cards or not game.melds_in_play:
        for side in sides[1:] if hand.thrown_in or hand.moon else sides:
            if entry(hand.meld, side) is None:
                return meld_fact(game, hand, side)
    if hand.moon == "announced":
        return Fact("moon")
    if trick_answers(game, hand, row.before.totals):
        return Fact("tricks")
    if all_in(filled(rules, hand)):
        return Fact("cards", sides[0])
    return Fact("cards", next(side for side in sides if entry(hand.cards, side) is None))


def meld_fact(game: Game, hand: Hand, side: int) -> Fact:
    """The side's total, unless one partner's share is in and the other's is not."""
    missing = [seat for seat in game.seats_of(side) if entry(hand.player_meld, seat) is None]
    return (
        Fact("share", missing[0]) if game.has_partners and len(missing) == 1 else Fact("meld", side)
    )


def likely_values(game: Game, row: Row, fact: Fact) -> list[int]:
    rules, hand = game.rules, row.hand
    match fact.name:
        case "bid":
            may_be_stuck = hand.bidder == row.dealer and rules.stuck_bid not in (
                None,
                rules.min_bid,
            )
            stuck = [rules.stuck_bid or 0] if may_be_stuck else []
            return stuck + rules.bids((48 if rules.one_round else 36) - len(stuck))
        case "call":
            return rules.bids(42, auction.highest(auction.calls(game, hand, row.dealer)[: fact.at]))
        case "cards" | "claim":
            counting_on = fact.name == "cards" and not all_in(filled(rules, hand))
            others = total(hand.cards) - (entry(hand.cards, fact.at) or 0)
            left = rules.card_points - (others if counting_on else 0)
            if row.outcome == "open" and called_part_way(rules, hand):
                left = rules.card_points
            return list(range(0, left + 1, rules.card_step))
    return _likely_melds(rules)


def _likely_melds(rules: Rules) -> list[int]:
    """The lowest totals that melds can add up to."""
    values = {n for row in rules.meld.values() for n in row if n}
    count = 72 if rules.copies > 2 or min(values) > rules.meld_step else 42
    found = {0}
    for n in range(rules.meld_step, max(values) * count, rules.meld_step):
        if len(found) == count:
            break
        if any(n - value in found for value in values):
            found.add(n)
    return sorted(found)
