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
    LossReason,
    Outcome,
    Row,
    SideScore,
    apply_adjustments,
    apply_meld_minimum,
    find_highest_bid_made,
    find_railroad_winner,
    score_meld_and_cards,
    score_meld_only,
)
from scorekeeper.pinochle.rules import BidderScores, Rules, SaveMeld
from scorekeeper.pinochle.seating import Numbers, Side, Team

Lines = tuple[SideScore, ...]
_get_bidding = attrgetter("dealer", "stuck", "bidder", "bid", "auction")


class BiddingGame(BaseGame):
    first_key = HandKey.BIDDER
    extra_keys = frozenset((HandKey.BIDDER, HandKey.BID, HandKey.RENEGE))

    def score_play(self, hand: Hand, totals: Totals) -> HandResult | None:
        if hand.bidder is None or hand.moon is Moon.ANNOUNCED or not (hand.moon or hand.bid):
            return None
        if any(hand.meld[side] is None for side in self.list_melding_sides(hand)):
            return None
        scored = self._score_bid(hand, self.game.seating.get_side(hand.bidder))
        return scored and replace(scored, lines=apply_adjustments(scored.lines, hand))

    def _score_bid(self, hand: Hand, bidders: Side) -> HandResult | None:
        rules, bid = self.rules, hand.bid or 0
        if hand.moon is Moon.MADE:
            return self._score_moon(hand, bidders)
        if hand.moon is Moon.FAILED:
            cost = rules.moon if rules.moon_failed is None else rules.moon_failed
            return HandResult(Outcome.SET, self._score_unplayed(hand, bidders, cost or 0))
        if hand.thrown_in:
            lines = self._score_unplayed(hand, bidders, bid, rules.throw_in_bonus)
            return HandResult(Outcome.SET, lines)
        if hand.renege is not None:
            return self._score_renege(hand, hand.renege, bidders, bid)
        is_counted = card_points.is_played_out(rules, hand)
        return self._score_tricks(hand, bidders, bid) if is_counted else None

    def _score_tricks(self, hand: Hand, bidders: Side, bid: int) -> HandResult:
        rules, railroad = self.rules, find_railroad_winner(self.game, hand)
        lines = tuple(score_meld_and_cards(rules, hand, side) for side in self.game.sides)
        if bid <= find_highest_bid_made(lines[bidders], has_railroad=railroad == bidders):
            return HandResult(Outcome.MADE, _limit_to_bid(rules, lines, bidders, bid), 0, railroad)
        short_by = _count_shortfall(rules, lines[bidders], bid)
        return HandResult(Outcome.SET, _apply_set(rules, lines, bidders, bid), short_by, railroad)

    def _score_moon(self, hand: Hand, bidders: Side) -> HandResult:
        rules, moon = self.rules, self.rules.moon or 0
        own = SideScore(moon)
        if rules.moon_bonus:
            own = score_meld_only(rules, hand, bidders)
            total = own.score + rules.card_points + moon
            own = replace(own, score=total, cards=rules.card_points, bonus=moon)
        lines = tuple(own if side == bidders else SideScore(0) for side in self.game.sides)
        return HandResult(Outcome.MADE, lines, railroad=bidders if rules.railroad else None)

    def _score_unplayed(self, hand: Hand, loser: Side, cost: int, bonus: int = 0) -> Lines:
        """Return the lines of a hand in which no cards are counted, and one side is set."""
        melds = (score_meld_only(self.rules, hand, side) for side in self.game.sides)
        lines = tuple(replace(line, score=line.score + bonus, bonus=bonus) for line in melds)
        lines = _replace_line(lines, loser, SideScore(0, hand.meld[loser]))
        return _apply_set(self.rules, lines, loser, cost)

    def _score_renege(self, hand: Hand, offender: Side, bidders: Side, bid: int) -> HandResult:
        lines = self._score_unplayed(hand, offender, bid)
        lines = _replace_line(lines, offender, replace(lines[offender], loss=LossReason.RENEGE))
        if offender == bidders:
            return HandResult(Outcome.SET, lines)
        own = replace(lines[bidders], score=max(lines[bidders].score, bid))
        lines = _replace_line(lines, bidders, own)
        return HandResult(Outcome.MADE, _limit_to_bid(self.rules, lines, bidders, bid))

    def list_melding_sides(self, hand: Hand) -> list[Side]:
        """Return the sides whose meld can affect the score, the bidder's first."""
        sides = self.order_sides(hand)
        if hand.moon:
            own = sides[:1] if self.rules.moon_bonus and hand.moon is not Moon.FAILED else []
            return own if hand.moon is Moon.MADE else own + sides[1:]
        return sides[1:] if hand.thrown_in else [side for side in sides if side != hand.renege]

    def list_missing_facts(self, row: Row) -> Iterator[MissingFact]:
        hand = row.hand
        yield from self.list_missing_contract(hand)
        yield from self.list_missing_meld(hand, self.list_melding_sides(hand))
        if hand.moon is Moon.ANNOUNCED:
            yield MissingFact(HandKey.MOON)
        if self.list_trick_answers(hand, row.before.totals):
            yield MissingFact(HandKey.NO_TRICKS)

    def list_missing_contract(self, hand: Hand) -> Iterator[MissingFact]:
        """Yield whichever of the bidder, the bid and trump are missing."""
        if hand.bidder is None:
            yield MissingFact(HandKey.BIDDER)
        if hand.bid is None and not hand.moon:
            yield MissingFact(HandKey.BID)
        yield from self.list_missing_trump(hand)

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
        return super().explain_unused_key(key)

    def find_bidding_team(self, hand: Hand) -> Team | None:
        side = self.game.seating.get_side(hand.bidder or 0)
        seats = tuple(self.game.seating.list_side_seats(side))
        return None if hand.bidder is None else Team(seats, (side,))

    def count_points_to_make(self, hand: Hand) -> int | None:
        rules, team = self.rules, self.find_bidding_team(hand)
        meld = team and Numbers(self.get_side_meld(hand, side) for side in team.sides)
        if not meld or not meld.is_complete or hand.bid is None or hand.thrown_in or hand.moon:
            return None
        to_save = 1 if rules.save_meld is SaveMeld.POINTS else 0
        counted = apply_meld_minimum(rules, meld.total)
        needed = max(hand.bid - counted, rules.min_cards, to_save)
        return needed + -needed % rules.card_step

    def find_side_out_first(self, hand: Hand, result: HandResult, totals: Totals) -> Side | None:
        side = self.game.seating.get_side(hand.bidder or 0)
        is_out = result.outcome is Outcome.MADE and self.rules.lets_bidder_win_with(totals[side])
        return side if is_out else None


def _replace_line(lines: Lines, side: Side, line: SideScore) -> Lines:
    return (*lines[:side], line, *lines[side + 1 :])


def _apply_set(rules: Rules, lines: Lines, loser: Side, stake: int) -> Lines:
    own = replace(lines[loser], score=0 if rules.set_to_opponents else -stake, is_set=True)
    if rules.set_to_opponents:
        lines = tuple(replace(line, score=line.score + stake, from_set=stake) for line in lines)
    return _replace_line(lines, loser, own)


def _limit_to_bid(rules: Rules, lines: Lines, bidders: Side, bid: int) -> Lines:
    if rules.bidder_scores is BidderScores.ALL:
        return lines
    return _replace_line(lines, bidders, replace(lines[bidders], score=bid))


def _count_shortfall(rules: Rules, own: SideScore, stake: int) -> int:
    """Return how far the bidders fell short. Under `min_cards`, count the cards they needed."""
    cards = own.cards or 0
    meld = apply_meld_minimum(rules, own.meld or 0) if own.cards_lost else own.score - cards
    return max(stake - meld, rules.min_cards) - cards
