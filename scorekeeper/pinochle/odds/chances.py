"""The chance of making each bid with one player's cards, and the best suit for trump."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from math import sqrt

from scorekeeper.pinochle.cards import Cards, Suit
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.odds.coverage import find_odds_seating
from scorekeeper.pinochle.odds.simulation import Simulator, generate_deals
from scorekeeper.pinochle.rules import Rules

SAFE, STRETCH = 0.9, 0.6
DEALS = 1120  # so that no chance has a standard error over 0.015
CHECKPOINTS = {40: 4, 80: 4, 160: 4, 320: 3, 640: 2, DEALS: 1}  # the most suits kept, by deals
HOPELESS = 0.1  # a chance too small to tell suits apart by
STANDARD_ERRORS = 3  # how far behind the best a suit must be to be dropped


@dataclass(frozen=True)
class Odds:
    trump: Suit
    chances: Mapping[int, float]  # by bid, from the lowest to the last that was ever made

    @property
    def safe_bid(self) -> int | None:
        return self._find_highest_bid(SAFE)

    @property
    def stretch_bid(self) -> int | None:
        return self._find_highest_bid(STRETCH)

    def _find_highest_bid(self, least: float) -> int | None:
        return max((bid for bid, chance in self.chances.items() if chance >= least), default=None)


def compute_odds(rules: Rules, held: Cards, trump: Suit | None = None) -> Odds:
    """Return the odds with this trump, or with the best. Each suit plays the same deals."""
    check_odds_request(rules, held)
    simulators = {suit: Simulator(rules, suit) for suit in ([trump] if trump else Suit)}
    top_bids: dict[Suit, list[int]] = {suit: [] for suit in simulators}
    deals, played = generate_deals(rules, held), 0
    for checkpoint, most in CHECKPOINTS.items():
        batch, played = list(islice(deals, checkpoint - played)), checkpoint
        for suit, bids in top_bids.items():
            bids += map(simulators[suit].find_highest_bid_made, batch)
        best, *others = sorted(
            top_bids, key=lambda suit: _rate_suit(rules, top_bids[suit]), reverse=True
        )
        close = [suit for suit in others if not _is_behind(rules, top_bids[suit], top_bids[best])]
        top_bids = {suit: top_bids[suit] for suit in (best, *close)[:most]}
    return Odds(best, _tabulate_chances(rules, top_bids[best]))


def check_odds_request(rules: Rules, held: Cards) -> None:
    if (seating := find_odds_seating(rules)) is None:
        games = "Partnership auction and Double deck, with four players in two teams"
        raise InputError(f"Odds are worked out only for {games}.", "rules")
    if held.total() != seating.cards_each:
        message = f"Odds need a full hand of {seating.cards_each} cards, not {held.total()}."
        raise InputError(message, "cards")


def _tabulate_chances(rules: Rules, top_bids: list[int]) -> dict[int, float]:
    top_bids = sorted(top_bids)
    bids = (bid for bid in range(rules.min_bid, top_bids[-1] + 1) if rules.is_on_bid_step(bid))
    return {bid: round(1 - bisect_left(top_bids, bid) / len(top_bids), 3) for bid in bids}


def _find_stretch_bid(rules: Rules, top_bids: list[int]) -> int:
    """Return the stretch bid of some deals, or 0."""
    most = sorted(top_bids)[int(len(top_bids) * (1 - STRETCH) + 1e-9)]
    bids = range(most, rules.min_bid - 1, -1)
    return next(filter(rules.is_on_bid_step, bids), 0)


def _rate_suit(rules: Rules, top_bids: list[int]) -> tuple[int, int, int]:
    return (
        _find_stretch_bid(rules, top_bids),
        sum(bid >= rules.min_bid for bid in top_bids),
        sum(top_bids),
    )


def _is_behind(rules: Rules, top_bids: list[int], best: list[int]) -> bool:
    """Return whether a suit is clearly worse at the deciding bid, or in points for a poor hand."""
    bid = _find_stretch_bid(rules, best) or rules.min_bid
    pairs = list(zip(top_bids, best, strict=True))
    losses = [(theirs >= bid) - (ours >= bid) for ours, theirs in pairs]
    if sum(theirs >= bid for theirs in best) > HOPELESS * len(best):
        return _is_clearly_positive(losses)
    return _is_clearly_positive([theirs - ours for ours, theirs in pairs])


def _is_clearly_positive(differences: list[int]) -> bool:
    return sum(differences) > STANDARD_ERRORS * sqrt(sum(n * n for n in differences))
