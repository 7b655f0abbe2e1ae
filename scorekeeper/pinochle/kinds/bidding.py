"""Games in which a side bids for each hand, and is set if it falls short."""

from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

from scorekeeper.pinochle import card_points, errors
from scorekeeper.pinochle.auction import check_bids_rise, is_stuck, list_calls
from scorekeeper.pinochle.game import Totals
from scorekeeper.pinochle.hand import Hand, HandKey, Moon
from scorekeeper.pinochle.kinds.base import BaseGame, MissingFact
from scorekeeper.pinochle.result import (
    HandResult,
    Outcome,
    Row,
    SideScore,
    apply_adjustments,
    apply_meld_minimum,
    find_railroad_winner,
    score_meld_and_cards,
    score_meld_only,
)
from scorekeeper.pinochle.rules import BothOut, Rules, SaveMeld
from scorekeeper.pinochle.seating import Numbers, Side, Team

_get_bidding = attrgetter("dealer", "stuck", "bidder", "bid", "auction")


class BiddingGame(BaseGame):
    first_key = HandKey.BIDDER

    def score_play(self, hand: Hand, totals: Totals) -> HandResult | None:
        game, rules, stake = self.game, self.rules, self.rules.moon if hand.moon else hand.bid
        if hand.bidder is None or stake is None or hand.moon is Moon.ANNOUNCED:
            return None
        bidders = game.seating.get_side(hand.bidder)
        if hand.moon is Moon.MADE:
            lines = [SideScore(stake if side == bidders else 0) for side in game.sides]
            railroad = bidders if rules.railroad else None
            return HandResult(Outcome.MADE, apply_adjustments(lines, hand), railroad=railroad)
        if hand.thrown_in or hand.moon is Moon.FAILED:
            if any(hand.meld[side] is None for side in game.sides if side != bidders):
                return None
            lines = [score_meld_only(rules, hand, side) for side in game.sides]
            lines[bidders] = SideScore(0, hand.meld[bidders])
            lines = _apply_set(rules, lines, bidders, stake)
            return HandResult(Outcome.SET, apply_adjustments(lines, hand))
        if not card_points.is_played_out(rules, hand):
            return None
        lines = [score_meld_and_cards(rules, hand, side) for side in game.sides]
        railroad = find_railroad_winner(game, hand)
        if lines[bidders].score >= stake or railroad == bidders:
            return HandResult(Outcome.MADE, apply_adjustments(lines, hand), railroad=railroad)
        short_by = _count_shortfall(rules, lines[bidders], stake)
        lines = _apply_set(rules, lines, bidders, stake)
        return HandResult(Outcome.SET, apply_adjustments(lines, hand), short_by, railroad)

    def list_missing_facts(self, row: Row) -> Iterator[MissingFact]:
        hand, sides = row.hand, self.order_sides(row.hand)
        if hand.bidder is None:
            yield MissingFact(HandKey.BIDDER)
        if hand.bid is None and not hand.moon:
            yield MissingFact(HandKey.BID)
        yield from self.list_missing_trump(hand)
        yield from self.list_missing_meld(hand, sides[1:] if hand.thrown_in or hand.moon else sides)
        if hand.moon is Moon.ANNOUNCED:
            yield MissingFact(HandKey.MOON)
        if self.list_trick_answers(hand, row.before.totals):
            yield MissingFact(HandKey.NO_TRICKS)

    def check_in_turn(self, row: Row, hand: Hand) -> None:
        if _get_bidding(hand) == _get_bidding(row.hand):
            return
        rules, dealer = self.rules, replace(row, hand=hand).dealer
        check_bids_rise(rules, list_calls(self.game.seating, hand, dealer), "auction")
        if is_stuck(rules, hand) and hand.bidder not in (dealer, None):
            name = self.game.get_lineup(row.index).get_name(dealer)
            message = f"Only the dealer, {name}, can be stuck with {hand.bid}."
            raise errors.InputError(f"{message} The lowest bid is {rules.min_bid}.", "bid")

    def explain_unused_key(self, key: HandKey) -> str | None:
        rules = self.rules
        if key is HandKey.PASSED:
            return (
                f"the dealer is stuck with {rules.stuck_bid} when all pass"
                if rules.stuck_bid
                else None
            )
        if key is HandKey.STUCK:
            return None if rules.stuck_bid else "the cards are dealt again when all pass"
        if (key is HandKey.THROWN_IN and rules.throw_in) or (key is HandKey.MOON and rules.moon):
            return None
        return None if key in (HandKey.BIDDER, HandKey.BID) else super().explain_unused_key(key)

    def find_bidding_team(self, hand: Hand) -> Team | None:
        side = self.game.seating.get_side(hand.bidder or 0)
        seats = tuple(self.game.seating.list_side_seats(side))
        return None if hand.bidder is None else Team(seats, (side,))

    def count_points_to_make(self, hand: Hand) -> int | None:
        rules, team = self.rules, self.find_bidding_team(hand)
        meld = team and Numbers(hand.meld[side] for side in team.sides)
        if not meld or not meld.is_complete or hand.bid is None or hand.thrown_in or hand.moon:
            return None
        to_save = 1 if rules.save_meld is SaveMeld.POINTS else 0
        counted = apply_meld_minimum(rules, meld.total)
        needed = max(hand.bid - counted, rules.min_cards, to_save)
        return needed + -needed % rules.card_step

    def find_side_out_first(self, hand: Hand, result: HandResult, totals: Totals) -> Side | None:
        rules, side = self.rules, self.game.seating.get_side(hand.bidder or 0)
        goes_first = rules.bidder_must_go_out or rules.both_out is BothOut.BIDDER
        is_out = rules.target and result.outcome is Outcome.MADE and totals[side] >= rules.target
        return side if goes_first and is_out else None


def _apply_set(rules: Rules, lines: list[SideScore], bidders: Side, stake: int) -> list[SideScore]:
    own = replace(lines[bidders], score=0 if rules.set_to_opponents else -stake, is_set=True)
    if rules.set_to_opponents:
        lines = [replace(line, score=line.score + stake, from_set=stake) for line in lines]
    return [*lines[:bidders], own, *lines[bidders + 1 :]]


def _count_shortfall(rules: Rules, own: SideScore, stake: int) -> int:
    """Return how far the bidders fell short. Under `min_cards`, count the cards they needed."""
    cards = own.cards or 0
    meld = apply_meld_minimum(rules, own.meld or 0) if own.cards_lost else own.score - cards
    return max(stake - meld, rules.min_cards) - cards
