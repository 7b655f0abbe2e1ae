"""The words for Firehouse's one round of bidding."""

from collections.abc import Iterable

from scorekeeper.pinochle import advice, auction
from scorekeeper.pinochle.example import ExampleHand
from scorekeeper.pinochle.seating import Seating
from scorekeeper.screens.kinds.bidding import BiddingWords


class FirehouseWords(BiddingWords):
    calculator_label = "Meld calculator and bid advice"

    def describe_game(self) -> str:
        return (
            "A quick single-deck game for two teams. "
            f"Each player bids just once, from {self.rules.min_bid}."
        )

    def characterize_game(self, seating: Seating) -> str:
        return "Each player bids just once"

    def explain_turns(self) -> str:
        return "In Firehouse, each player gets just one turn to bid higher or pass."

    def explain_signals(self) -> Iterable[str]:
        yield (
            "A bid ending in 5 is a *playing bid*: “I want to pick trump.” Start from "
            f"{advice.RUN_BID} with a run, or {auction.BID_BASE} without. Add your other meld and "
            f"any that your partner has signaled. Under {self.rules.min_bid}, pass."
        )
        yield (
            "A bid ending in 0 is a *meld bid*: “Partner, I have meld for you.” Bid "
            f"{auction.BID_BASE} plus your meld. If nobody bids more, you are the bidder."
        )
        if self.rules.three_aces_bid:
            yield f"A bid of {auction.THREE_ACES} means three aces and little else."

    def narrate_trump(self, example: ExampleHand) -> str:
        ending = "Her bid ends in 5, so it is a playing bid."
        return f"{super().narrate_trump(example)} {ending}"
