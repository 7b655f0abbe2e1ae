"""The numbers that a table is likely to answer with."""

from math import gcd

from scorekeeper.pinochle import auction, card_points, result
from scorekeeper.pinochle.entry.facts import AuctionCall, CardPoints, CountFact
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.rules import Rules


def suggest_bids(game: Game, row: result.Row) -> list[int]:
    rules, count = game.rules, 48 if game.rules.has_one_bid_each else 36
    if row.hand.bidder == row.dealer and rules.stuck_bid and rules.stuck_bid < rules.min_bid:
        return [rules.stuck_bid, *rules.list_bids(count - 1)]
    return rules.list_bids(count)


def suggest_auction_calls(game: Game, row: result.Row, call: AuctionCall) -> list[int]:
    before = auction.list_calls(game.seating, row.hand, row.dealer)[: call.get_turn(game, row)]
    return game.rules.list_bids(42, above=auction.find_highest_bid(before))


def suggest_melds(game: Game) -> list[int]:
    """Return the lowest totals that melds can add up to."""
    rules = game.rules
    values = {n for row in rules.meld.values() for n in row if n}
    count = 42 if rules.is_single_deck and min(values) == rules.meld_step else 48
    count = 36 if len(game.sides) > 3 else count  # small hands, which meld less
    found = {0}
    for n in range(rules.meld_step, max(values) * count, rules.meld_step):
        if len(found) == count:
            break
        if any(n - value in found for value in values):
            found.add(n)
    return sorted(found)


def list_card_points(rules: Rules) -> list[int]:
    return list(range(0, rules.card_points + 1, rules.card_step))


def suggest_card_points(game: Game, row: result.Row, fact: CountFact) -> list[int]:
    """Return the counts up to what the other sides have left, or all of them in a recount."""
    rules, hand = game.rules, row.hand
    if not isinstance(fact, CardPoints):
        return list_card_points(rules)
    is_resumed = row.is_open and card_points.is_called_mid_hand(rules, hand)
    is_recount = is_resumed or card_points.fill_card_points(rules, hand).is_complete
    taken = 0 if is_recount else hand.cards.replace_at(fact.side, None).total
    return [points for points in list_card_points(rules) if points <= rules.card_points - taken]


def is_likely_total(rules: Rules, total: int) -> bool:
    """Return whether a final total is plausible. A double run or an adjustment can defy this."""
    if not rules.has_meld:
        return True
    hands_worth = 4 * rules.card_points
    limit = rules.target + 2 * hands_worth if rules.target else rules.goal * hands_worth
    step = gcd(rules.card_step, rules.meld_step, rules.nine, *(by for _, by in rules.bid_steps))
    return abs(total) <= limit and total % step == 0
