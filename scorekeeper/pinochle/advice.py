"""What to bid with twelve cards under Firehouse's one round."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from scorekeeper.pinochle import auction, errors
from scorekeeper.pinochle.auction import BID_BASE, THREE_ACES, check_bid, decode_meld_bid
from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.hand import Calls
from scorekeeper.pinochle.meld import count_meld, count_meld_copies, sum_meld_points
from scorekeeper.pinochle.rules import MeldKind, Rules
from scorekeeper.pinochle.seating import Seating

RUN_BID = 275
LONG_SUIT = 6
VERY_LONG_SUIT = 8
MANY_ACES = 6

BidTerm = tuple[str, int]
PartnersCall = int | Literal["passed"] | None  # None: partner has not bid or passed yet


class AdviceChoice(StrEnum):
    PLAY = auto()
    MELD = auto()
    PASS = auto()


class BidCalculation(NamedTuple):
    """A bid worked out line by line. One that cannot be made has a reason."""

    steps: tuple[BidTerm, ...]
    why_not: str = ""
    note: str = ""

    @property
    def total(self) -> int:
        return sum(points for _, points in self.steps)

    @property
    def bid(self) -> int | None:
        return None if self.why_not else self.total


class Advice(NamedTuple):
    choice: AdviceChoice
    trump: Suit
    by_suit: Mapping[Suit, BidCalculation]  # the playing bid with each as trump
    lengths: Mapping[Suit, int]
    meld: BidCalculation
    hints: tuple[str, ...]

    @property
    def playing(self) -> BidCalculation:
        return self.by_suit[self.trump]

    @property
    def long_suit(self) -> Suit | None:
        suit = max(Suit, key=lambda s: (self.lengths[s], s is self.trump))
        return suit if self.lengths[suit] >= LONG_SUIT else None

    @property
    def bid(self) -> int | None:
        bids = {AdviceChoice.PLAY: self.playing.bid, AdviceChoice.MELD: self.meld.bid}
        return bids.get(self.choice)


def find_partners_bid(seating: Seating, calls: Calls, turn: int) -> PartnersCall:
    """Return what the player whose turn this is has heard from their partner."""
    partners_turn = turn - seating.side_count
    return (calls[partners_turn] or "passed") if 0 <= partners_turn < len(calls) else None


def advise_bid(
    rules: Rules, held: Cards, partner: PartnersCall = None, high_bid: int | None = None
) -> Advice:
    if not rules.has_one_bid_each:
        raise errors.InputError(f"Bid advice is for Firehouse bidding, not {rules.name}.", "rules")
    if held.total() != (size := rules.count_max_cards()):
        raise errors.InputError(f"Advice needs all {size} cards, not {held.total()}.", "cards")
    partner_bid = partner if isinstance(partner, int) else None
    for field, bid in (("partner", partner_bid), ("high_bid", high_bid)):
        if bid is not None:
            check_bid(rules, bid, field)
    last = max(partner_bid or 0, high_bid or 0)
    support = decode_meld_bid(rules, partner_bid) if partner_bid else None

    def check(calculation: BidCalculation) -> BidCalculation:
        return _mark_if_too_low(rules, calculation, last)

    by_suit = {s: check(_calculate_playing_bid(rules, held, s, support or 0)) for s in Suit}
    ranks = {suit: [held[Card(rank, suit)] for rank in Rank] for suit in Suit}
    lengths = {suit: sum(ranks[suit]) for suit in Suit}
    trump = max(Suit, key=lambda suit: (by_suit[suit].total, lengths[suit], ranks[suit]))
    has_run = any(count_meld_copies(held, MeldKind.RUN, suit) for suit in Suit)
    playing = by_suit[trump]
    if partner is not None:
        meld = BidCalculation((), "There is no meld bid once your partner has bid or passed.")
    elif has_run:
        meld = check(
            BidCalculation((("The playing bid", playing.total), ("Minus 5, to end in 0", -5)))
        )
    else:
        sure = min(sum_meld_points(count_meld(rules, held, suit)) for suit in Suit)
        steps = (("Start from", BID_BASE), ("Your meld with any trump", sure))
        rounding = (("Round down to end in 0", -(sure % 10)),) if sure % 10 else ()
        meld = check(BidCalculation(steps + rounding))

    wants_trump = has_run or lengths[trump] >= LONG_SUIT or support is not None
    wanted, bid = (AdviceChoice.PLAY, playing.bid) if wants_trump else (AdviceChoice.MELD, meld.bid)
    choice = wanted if bid else AdviceChoice.PASS
    aces = [held[Card(Rank.ACE, suit)] for suit in Suit]
    if choice is AdviceChoice.PASS and rules.three_aces_bid and aces.count(0) == 1:
        signal = check(BidCalculation((("Shows three aces and little else", THREE_ACES),)))
        choice, meld = (AdviceChoice.MELD, signal) if signal.bid else (choice, meld)
    return Advice(choice, trump, by_suit, lengths, meld, _list_hints(lengths, aces, partner))


def _calculate_playing_bid(rules: Rules, held: Cards, suit: Suit, support: int) -> BidCalculation:
    meld, note = sum_meld_points(count_meld(rules, held, suit)), ""
    if count_meld_copies(held, MeldKind.RUN, suit):
        other_meld, note = meld - rules.meld[MeldKind.RUN][0], _explain_run_bid(rules)
        steps = [(f"A run in {suit.word}", RUN_BID), ("Your other meld", other_meld)]
    else:
        steps = [("Without a run, start from", BID_BASE), (f"Your meld in {suit.word}", meld)]
    steps.append(("Your partner’s meld", support))
    steps.append(("Round up to end in 5", (5 - BidCalculation(tuple(steps)).total) % 10))
    if auction.means_three_aces(rules, BidCalculation(tuple(steps)).total):
        steps.append((f"{THREE_ACES} would mean three aces", 10))
    return BidCalculation(tuple(step for step in steps if step[1]), note=note)


def _explain_run_bid(rules: Rules) -> str:
    run = rules.meld[MeldKind.RUN][0]
    if (tricks := RUN_BID - BID_BASE - run) <= 0:
        return f"Firehouse starts a run at {RUN_BID}, whatever the run is worth."
    parts = f"the usual {BID_BASE}, the run’s {run}, and {tricks}"
    return f"A run starts at {RUN_BID}: {parts} for the tricks its trumps should take."


def _mark_if_too_low(rules: Rules, bid: BidCalculation, last: int) -> BidCalculation:
    if (short := rules.list_bids(1, above=last)[0] - bid.total) <= 0:
        return bid
    goal = f"beating {last}" if last else f"the lowest bid, {rules.min_bid}"
    if bid.total == last:
        return bid._replace(why_not=f"{last} is already bid: {short} more is needed.")
    return bid._replace(why_not=f"{bid.total} is {short} short of {goal}.")


def _list_hints(lengths: dict[Suit, int], aces: list[int], call: PartnersCall) -> tuple[str, ...]:
    suit, longest = max(lengths.items(), key=lambda item: item[1])
    if longest >= VERY_LONG_SUIT:
        return (f"With {longest} {suit.word}, this hand is worth a bid even without meld.",)
    if sum(aces) >= MANY_ACES and 0 in aces and longest < LONG_SUIT and call is None:
        return ("Six aces will take tricks: this hand is worth a meld bid anyway.",)
    return ()
