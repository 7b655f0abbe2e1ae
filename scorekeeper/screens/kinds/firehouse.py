"""The words for Firehouse's one round of bidding."""

from collections.abc import Iterable

from scorekeeper.pinochle import advice, auction
from scorekeeper.screens.kinds.bidding import BiddingWords


class FirehouseWords(BiddingWords):
    calculator_label = "Meld calculator and bid advice"

    def describe_bidding(self) -> str:
        return f"We each bid once, from {self.rules.min_bid}."

    def explain_signals(self) -> Iterable[str]:
        yield (
            "Each player speaks once. A bid ending in 5 asks to name trump. One ending in 0 tells "
            f"partner that you hold the bid less {auction.BID_BASE} in meld."
        )
        yield (
            f"To play, bid {advice.RUN_BID} with a run or {auction.BID_BASE} without, plus your "
            "other meld and any that partner has shown."
        )
        if self.rules.three_aces_bid:
            yield f"A bid of {auction.THREE_ACES} means three aces and little else."
