"""Collier's 1921 game: nobody bids, and a side may reach the target in the middle of a hand.

The totals are checked after the nine, the meld and the cards. With two players, meld is laid down
during play, so it is checked with the cards.
"""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.pinochle import result
from scorekeeper.pinochle.card_points import fill_card_points, is_called_mid_hand, is_played_out
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Totals
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.kinds.base import BaseGame, MissingFact
from scorekeeper.pinochle.result import HandResult, Outcome, Row, SideScore
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Side


class ColliersGame(BaseGame):
    first_key = HandKey.TRUMP

    def score_play(self, hand: Hand, totals: Totals) -> HandResult | None:
        if self._ends_on_nine_in_play(hand, totals):
            scored = self._score_meld(hand)
            has_good_call = hand.called in self._list_sides_over(scored, totals)
            return replace(scored, went_out=hand.called if has_good_call else hand.nine)
        for scored in self._score_checks(hand, totals):
            over = self._list_sides_over(scored, totals)
            if (first := self._find_side_out_on_meld(hand, totals, scored)) is not None:
                counted = scored if first in over else self._score_meld(hand)
                return replace(counted, went_out=first, railroad=None)
            if scored.railroad is not None:
                return scored
            if len(over) == 1:
                return replace(scored, went_out=over[0])
            if over:
                return replace(scored, went_out=hand.called) if hand.called in over else None
        return self._score_cards(hand) if is_played_out(self.rules, hand) else None

    def list_missing_facts(self, row: Row) -> Iterator[MissingFact]:
        hand, totals, in_play = row.hand, row.before.totals, self.game.melds_in_play
        if self._list_rivals(hand, totals):
            yield MissingFact(HandKey.CALLED)
        yield from self.list_missing_trump(hand)
        is_melding = hand.meld.has_any or hand.player_meld.has_any or in_play
        if hand.nine is None and not hand.no_nine and not is_melding:
            yield MissingFact(HandKey.NINE)
        if hand.cards.has_any or not in_play:
            yield from self.list_missing_meld(hand, self.order_sides(hand))
        if self.list_trick_answers(hand, totals):
            yield MissingFact(HandKey.NO_TRICKS)
        if self.list_possible_callers(hand, totals):
            yield MissingFact(HandKey.CALLED)

    def check_in_turn(self, row: Row, hand: Hand) -> None:
        if row.outcome is Outcome.VOID or hand.called is None:
            return
        is_new_call = is_called_mid_hand(self.rules, hand) and hand.called != row.hand.called
        if is_new_call and is_playoff(self.rules, row.before.totals):
            raise InputError("This hand is a playoff, so it is played to the last trick.", "called")
        if short := self.count_call_shortfall(hand, row.before.totals):
            name = self.game.get_lineup(row.index).format_side_name(hand.called)
            message = f"That leaves {name} {short} short of {self.rules.target:,}"
            raise InputError(f"{message}, which is not enough to go out.", "called")

    def explain_unused_key(self, key: HandKey) -> str | None:
        is_nine = key in (HandKey.NINE, HandKey.NO_NINE)
        is_call = key is HandKey.CALLED and self.rules.target
        return None if is_nine or is_call else super().explain_unused_key(key)

    def list_possible_callers(self, hand: Hand, totals: Totals) -> list[Side]:
        return self._list_rivals(replace(hand, cards=fill_card_points(self.rules, hand)), totals)

    def count_call_shortfall(self, hand: Hand, totals: Totals) -> int:
        if hand.called is None or self.rules.target is None:
            return 0
        results = (self._score_meld(hand), self._score_cards(hand))
        best = max(scored.lines[hand.called].score for scored in results)
        return max(0, self.rules.target - totals[hand.called] - best)

    def is_racing(self, totals: Totals) -> bool:
        return self.rules.ends_at_once and not is_playoff(self.rules, totals)

    def _list_rivals(self, hand: Hand, totals: Totals) -> list[Side]:
        """Return the sides that passed the target at one check, if several did."""
        on_nine = self._ends_on_nine_in_play(hand, totals)
        results = [self._score_meld(hand)] if on_nine else self._score_checks(hand, totals)
        over = next(filter(None, (self._list_sides_over(one, totals) for one in results)), [])
        return over if len(over) > 1 and not hand.scores.has_any else []

    def _ends_on_nine_in_play(self, hand: Hand, totals: Totals) -> bool:
        """Return whether the nine takes one of two players out, whose meld may be down by then."""
        if hand.nine is None or not self.game.melds_in_play or not self.is_racing(totals):
            return False
        return hand.nine in self._list_sides_over(self._score_nine(hand), totals)

    def _score_checks(self, hand: Hand, totals: Totals) -> Iterator[HandResult]:
        """Yield the hand as it stands at each check that it has reached. A playoff has none."""
        if not self.is_racing(totals):
            return
        yield self._score_nine(hand)
        has_ended = hand.called is not None or is_played_out(self.rules, hand)
        if (has_ended or hand.meld.is_complete) and not self.game.melds_in_play:
            yield self._score_meld(hand)
        if has_ended:
            yield self._score_cards(hand)

    def _find_side_out_on_meld(self, hand: Hand, totals: Totals, scored: HandResult) -> Side | None:
        """Return the one of two players who, when the cards are checked, was out on meld first."""
        if not self.game.melds_in_play or scored.lines[0].cards is None:
            return None
        by_meld = self._list_sides_over(self._score_meld(hand), totals)
        if hand.called in by_meld:
            return hand.called
        has_good_call = hand.called in self._list_sides_over(scored, totals)
        return by_meld[0] if len(by_meld) == 1 and not has_good_call else None

    def _score_nine(self, hand: Hand) -> HandResult:
        nines = (result.score_nine(self.rules, hand, side) for side in self.game.sides)
        return HandResult(Outcome.PLAYED, tuple(SideScore(nine, nine=nine) for nine in nines))

    def _score_meld(self, hand: Hand) -> HandResult:
        lines = (result.score_meld_only(self.rules, hand, side) for side in self.game.sides)
        return HandResult(Outcome.PLAYED, tuple(lines))

    def _score_cards(self, hand: Hand) -> HandResult:
        lines = (result.score_meld_and_cards(self.rules, hand, side) for side in self.game.sides)
        is_over = is_played_out(self.rules, hand)
        railroad = result.find_railroad_winner(self.game, hand) if is_over else None
        return HandResult(Outcome.PLAYED, result.apply_adjustments(lines, hand), railroad=railroad)

    def _list_sides_over(self, scored: HandResult, totals: Totals) -> list[Side]:
        return [s for s in self.game.sides if totals[s] + scored.lines[s].score >= self.rules.goal]


def is_playoff(rules: Rules, totals: Totals) -> bool:
    """Return whether a hand begins with the leaders tied at or over the target."""
    return rules.ends_at_once and max(totals) >= rules.goal and totals.count(max(totals)) > 1
