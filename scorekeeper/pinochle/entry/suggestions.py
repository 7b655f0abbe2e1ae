"""The numbers that a table is likely to answer with."""

from math import gcd

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.card_points import fill_card_points, is_called_mid_hand
from scorekeeper.pinochle.entry.facts import AuctionCall, CardPoints
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.rules import Rules


def suggest_bids(game: Game, row: Row) -> list[int]:
    rules, count = game.rules, 48 if game.rules.has_one_bid_each else 36
    if row.hand.bidder == row.dealer and rules.stuck_bid and rules.stuck_bid < rules.min_bid:
        return [rules.stuck_bid, *rules.list_bids(count - 1)]
    return rules.list_bids(count)


def suggest_auction_calls(game: Game, row: Row, call: AuctionCall) -> list[int]:
    before = auction.list_calls(game.seating, row.hand, row.dealer)[: call.get_turn(game, row)]
    return game.rules.list_bids(42, above=auction.find_highest_bid(before))


def suggest_melds(rules: Rules) -> list[int]:
    """The lowest totals that melds can add up to."""
    values = {n for row in rules.meld.values() for n in row if n}
    count = 42 if rules.is_single_deck and min(values) == rules.meld_step else 48
    found = {0}
    for n in range(rules.meld_step, max(values) * count, rules.meld_step):
        if len(found) == count:
            break
        if any(n - value in found for value in values):
            found.add(n)
    return sorted(found)


def list_card_points(rules: Rules) -> list[int]:
    return list(range(0, rules.card_points + 1, rules.card_step))


def suggest_card_points(game: Game, row: Row, fact: CardPoints) -> list[int]:
    """Up to what the other sides have left, unless the count is starting again."""
    rules, hand = game.rules, row.hand
    afresh = fill_card_points(rules, hand).is_complete or (
        row.is_open and is_called_mid_hand(rules, hand)
    )
    taken = 0 if afresh else hand.cards.replace_at(fact.side, None).total
    return [points for points in list_card_points(rules) if points <= rules.card_points - taken]


def is_likely_total(rules: Rules, total: int) -> bool:
    """For a whole game. One that is not may still be right, after a double run or an adjustment."""
    hands_worth = 4 * rules.card_points
    most = rules.target + 2 * hands_worth if rules.target else rules.goal * hands_worth
    step = gcd(rules.card_step, rules.meld_step, rules.nine, *(by for _, by in rules.bid_steps))
    return abs(total) <= most and total % step == 0
