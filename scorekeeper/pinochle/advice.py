"""What to bid with twelve cards under Firehouse's one round."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Literal, assert_never

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.hand import Calls
from scorekeeper.pinochle.meld import count_meld, count_meld_copies, sum_meld_points
from scorekeeper.pinochle.rules import MeldKind, Rules
from scorekeeper.pinochle.seating import Seating

RUN_BID = 275
LONG_SUIT = 6
VERY_LONG_SUIT = 8
MANY_ACES = 6

BidTerm = tuple[str, int]
PartnersCall = int | Literal["passed"] | None  # None: partner has yet to speak


class AdviceChoice(StrEnum):
    PLAY = auto()
    MELD = auto()
    PASS = auto()


@dataclass(frozen=True)
class BidCalculation:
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


@dataclass(frozen=True)
class Advice:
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
        suit = max(Suit, key=lambda each: (self.lengths[each], each is self.trump))
        return suit if self.lengths[suit] >= LONG_SUIT else None

    @property
    def bid(self) -> int | None:
        match self.choice:
            case AdviceChoice.PLAY:
                return self.playing.bid
            case AdviceChoice.MELD:
                return self.meld.bid
            case AdviceChoice.PASS:
                return None
        assert_never(self.choice)


def get_partner_call(seating: Seating, said: Calls, turn: int) -> PartnersCall:
    """What the player whose turn this is has heard from their partner."""
    partners_turn = turn - seating.side_count
    return (said[partners_turn] or "passed") if 0 <= partners_turn < len(said) else None


def advise_bid(
    rules: Rules, held: Cards, partner: PartnersCall = None, high_bid: int | None = None
) -> Advice:
    if not rules.has_one_bid_each:
        raise InputError(f"Bid advice is for Firehouse bidding, not {rules.name}.", "rules")
    if held.total() != rules.count_max_cards():
        raise InputError(
            f"Advice needs all {rules.count_max_cards()} cards, not {held.total()}.", "cards"
        )
    partner_bid = partner if isinstance(partner, int) else None
    for field, bid in (("partner", partner_bid), ("high_bid", high_bid)):
        if bid is not None:
            auction.check_bid(rules, bid, field)
    last = max(partner_bid or 0, high_bid or 0)
    support = auction.decode_meld_bid(rules, partner_bid) if partner_bid else None

    figures = {
        s: _mark_if_too_low(rules, _calculate_playing_bid(rules, held, s, support), last)
        for s in Suit
    }
    lengths = {suit: _count_suit(held, suit) for suit in Suit}
    trump = max(Suit, key=lambda s: (figures[s].total, lengths[s], _count_suit_by_rank(held, s)))
    has_run = any(count_meld_copies(held, MeldKind.RUN, suit) for suit in Suit)
    playing = figures[trump]
    if partner is not None:
        meld = BidCalculation((), "Your partner has spoken, so there is no meld bid.")
    elif has_run:
        meld = _mark_if_too_low(
            rules, BidCalculation((("The playing bid", playing.total), ("Less 5", -5))), last
        )
    else:
        meld = _mark_if_too_low(rules, _calculate_meld_bid(rules, held), last)

    wants_trump = has_run or lengths[trump] >= LONG_SUIT or support is not None
    if wants_trump:
        choice = AdviceChoice.PLAY if playing.bid else AdviceChoice.PASS
    else:
        choice = AdviceChoice.MELD if meld.bid else AdviceChoice.PASS
    aces = [held[Card(Rank.ACE, suit)] for suit in Suit]
    if choice is AdviceChoice.PASS and rules.three_aces_bid and aces.count(0) == 1:
        signal = _mark_if_too_low(
            rules, BidCalculation((("Three aces and little else", auction.THREE_ACES),)), last
        )
        choice, meld = (AdviceChoice.MELD, signal) if signal.bid else (choice, meld)
    return Advice(choice, trump, figures, lengths, meld, _list_hints(held, aces, partner))


def _count_suit(held: Cards, suit: Suit) -> int:
    return sum(_count_suit_by_rank(held, suit))


def _count_suit_by_rank(held: Cards, suit: Suit) -> list[int]:
    return [held[Card(rank, suit)] for rank in Rank]


def _calculate_playing_bid(
    rules: Rules, held: Cards, suit: Suit, support: int | None
) -> BidCalculation:
    meld = sum_meld_points(count_meld(rules, held, suit))
    if has_run := count_meld_copies(held, MeldKind.RUN, suit):
        steps = [
            (f"A run in {suit.word}", RUN_BID),
            ("Your other meld", meld - rules.meld[MeldKind.RUN][0]),
        ]
    else:
        steps = [
            ("Without a run, start from", auction.BID_BASE),
            (f"Your meld in {suit.word}", meld),
        ]
    steps.append(("Your partner’s meld", support or 0))
    steps.append(("To end in 5", (5 - BidCalculation(tuple(steps)).total) % 10))
    if auction.means_three_aces(rules, BidCalculation(tuple(steps)).total):
        steps.append((f"{auction.THREE_ACES} would mean three aces", 10))
    return BidCalculation(
        tuple(step for step in steps if step[1]), note=_explain_run_bid(rules) if has_run else ""
    )


def _explain_run_bid(rules: Rules) -> str:
    run = rules.meld[MeldKind.RUN][0]
    if (tricks := RUN_BID - auction.BID_BASE - run) <= 0:
        return f"Firehouse starts a run at {RUN_BID}, whatever the run is worth."
    return (
        f"A run starts at {RUN_BID}: the usual {auction.BID_BASE}, the run’s {run}, "
        f"and {tricks} for the tricks its trumps should take."
    )


def _calculate_meld_bid(rules: Rules, held: Cards) -> BidCalculation:
    sure = min(sum_meld_points(count_meld(rules, held, suit)) for suit in Suit)
    steps = [("Start from", auction.BID_BASE), ("Your meld, whatever is trump", sure)]
    return BidCalculation((*steps, *([("To end in 0", -(sure % 10))] if sure % 10 else [])))


def _mark_if_too_low(rules: Rules, figure: BidCalculation, last: int) -> BidCalculation:
    short = rules.list_bids(1, above=last)[0] - figure.total
    if short <= 0:
        return figure
    goal = f"beating {last}" if last else f"the lowest bid, {rules.min_bid}"
    miss = f"{figure.total} is {short} short of {goal}."
    return replace(
        figure,
        why_not=f"{last} is already bid: {short} more is needed." if figure.total == last else miss,
    )


def _list_hints(held: Cards, aces: list[int], partner: PartnersCall) -> tuple[str, ...]:
    suit = max(Suit, key=lambda each: _count_suit(held, each))
    longest = _count_suit(held, suit)
    if longest >= VERY_LONG_SUIT:
        return (f"With {longest} {suit.word}, this hand is worth a bid even without meld.",)
    if sum(aces) >= MANY_ACES and 0 in aces and longest < LONG_SUIT and partner is None:
        return ("Six aces will take tricks: this hand is worth a meld bid anyway.",)
    return ()
