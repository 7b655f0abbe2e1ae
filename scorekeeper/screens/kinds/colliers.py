"""The words for Collier's game, in which trump is turned and the first to the target wins."""

from collections.abc import Iterable

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds.colliers import is_playoff
from scorekeeper.pinochle.needs import count_points_to_target
from scorekeeper.pinochle.result import Row
from scorekeeper.screens.kinds.bidding import BiddingWords
from scorekeeper.screens.text import conjugate


class ColliersWords(BiddingWords):
    trump_heading = "Trump"
    trump_question = "Which suit was turned for trump?"
    hand_heading = "Hand"
    contract_headings = ()
    win_from_behind = "before the cards were counted"

    def describe_bidding(self) -> str:
        return "No bidding: we turn a card for trump."

    def explain_deal_rules(self) -> Iterable[str]:
        if 2 in self.rules.player_counts:
            yield "With 2 players, the cards left over lie face down as the stock."

    def explain_trump_rules(self) -> Iterable[str]:
        yield "Deal four at a time, and turn the last card for trump. There is no bidding."
        if 2 in self.rules.player_counts:
            yield "With 2 players, turn the top card of the stock instead."
        yield (
            f"A turned nine scores {self.rules.nine} for the dealer. Otherwise a player with a "
            f"trump nine may exchange it for the turned card and score {self.rules.nine}; the "
            "dealer’s left has first right. That nine is not melded again."
        )

    def explain_meld_rules(self) -> Iterable[str]:
        if 2 in self.rules.player_counts:
            yield "Two players lay meld down during play, a piece after each trick won."

    def explain_trick_rules(self) -> Iterable[str]:
        yield (
            "The dealer’s left leads. Follow suit, or else trump, or else play anything. Beat a "
            "trump if you can."
        )
        if 2 in self.rules.player_counts:
            yield (
                "With 2 players, each draws from the stock after a trick, the winner first. Until "
                "the stock is gone, any card may be played."
            )

    def explain_set_rules(self) -> Iterable[str]:
        return ()

    def explain_target_rules(self) -> str:
        return (
            f"The first {self.side_noun} to {self.rules.target:,} wins at once, even in mid-hand. "
            "If several get there together, the first to call game wins. If a hand begins with the "
            "leaders tied there, the highest total after its cards wins."
        )

    def forecast_win(self, game: Game, row: Row) -> Iterable[str]:
        if is_playoff(self.rules, row.before.totals):
            yield "A playoff: the highest total after the cards wins."
        elif self.rules.target:
            need, have = conjugate(game.seating, "need"), conjugate(game.seating, "have")
            for side, name in enumerate(game.get_lineup(row.index).side_names):
                if (points := count_points_to_target(game, row, side)) <= self.rules.card_points:
                    yield f"{name} {need if points else have} {points or 'enough'} to go out."
