"""The words for a game of bidding, which the other kinds start from."""

from collections.abc import Iterable

from scorekeeper.pinochle import needs
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.rules import BothOut, Rules
from scorekeeper.screens.text import conjugate


class BiddingWords:
    """A game's labels, and the sentences of its rules page, from the `explain` methods."""

    trump_heading = "Bidding"
    trump_question = "What is trump?"
    hand_heading = "Bid"
    contract_headings: tuple[str, ...] = ("Bidder", "Bid")
    calculator_label = "Meld calculator"
    win_from_behind = "and made the bid"  # follows "Reached 1500"

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.side_noun = "side" if any(table.has_partners for table in rules.seatings) else "player"

    def describe_bidding(self) -> str:
        """Return how a player would know this game's bidding, whatever they call the game."""
        return f"We bid from {self.rules.min_bid}{', for the widow' if self.rules.widow else ''}."

    def explain_deal_rules(self) -> Iterable[str]:
        return ()

    def explain_trump_rules(self) -> Iterable[str]:
        rules = self.rules
        steps = ", then ".join(
            f"by {step} above {above}" if above else f"by {step}" for above, step in rules.bid_steps
        )
        redeal = "the same player deals again"
        stuck = f"the dealer has {rules.stuck_bid}" if rules.stuck_bid else redeal
        bids = f"Bids go from {rules.min_bid}, {steps}."
        yield f"Start left of the dealer. {bids} If all pass, {stuck}."
        yield from self.explain_signals()
        if rules.moon:
            yield f"Shooting the moon is a bid for every trick. It wins or loses {rules.moon}."

    def explain_signals(self) -> Iterable[str]:
        return ()

    def explain_meld_rules(self) -> Iterable[str]:
        return ()

    def explain_trick_rules(self) -> Iterable[str]:
        yield (
            "The bidder names trump, all lay down their meld, and the bidder leads. Follow suit, "
            "and beat the card led if you can. Without the suit, trump, and overtrump if you can. "
            "With neither, play anything."
        )

    def explain_set_rules(self) -> Iterable[str]:
        bidder = "bidder’s side that" if self.side_noun == "side" else "bidder who"
        if self.rules.set_to_opponents:
            yield f"A {bidder} falls short is set and scores 0, and the others add the bid."
        else:
            yield f"A {bidder} falls short is set, and scores minus the bid instead."

    def explain_target_rules(self) -> str:
        rules, game_is_at = self.rules, f"Game is at {self.rules.target:,}"
        if rules.bidder_must_go_out:
            return f"{game_is_at}, and a {self.side_noun} can go out only by making a bid."
        bidder = "a bidder who made the bid goes out; otherwise "
        first = bidder if rules.both_out is BothOut.BIDDER else ""
        return f"{game_is_at}. If several get there, {first}the highest total wins."

    def forecast_win(self, game: Game, row: Row) -> Iterable[str]:
        """Yield what each side needs to win the game in the hand being played."""
        for side, name in enumerate(game.get_lineup(row.index).side_names):
            if (points := needs.count_points_to_win(game, row, side)) is not None:
                need = conjugate(game.seating, "need")
                yield f"To win the game, {name} {need} {points or 'one trick'}."
