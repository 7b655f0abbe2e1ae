"""A hand's result, and the sums for one side that every kind of hand shares."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.limits import MAX_POINTS
from scorekeeper.pinochle.rules import Rules, SaveMeld
from scorekeeper.pinochle.seating import Seat, Side


class Outcome(StrEnum):
    MADE = auto()
    SET = auto()
    PLAYED = auto()  # with no bid at stake
    PASSED = auto()
    OPEN = auto()
    VOID = auto()  # after the deciding hand, or after an open one


class LossReason(Enum):
    """Why a side lost points that it held, other than by a set."""

    LOW_MELD = auto()
    LOW_CARDS = auto()
    NO_TRICK = auto()
    NO_POINTS = auto()
    RENEGE = auto()


@dataclass(frozen=True, slots=True)
class SideScore:
    """One side's score for a hand, with its parts. A part that was not reached is None."""

    score: int
    meld: int | None = None
    cards: int | None = None
    nine: int = 0
    from_set: int = 0  # the other side's lost bid, where that goes to its opponents
    bonus: int = 0  # for the moon, or for another side's throw-in
    adjust: int = 0
    is_set: bool = False
    loss: LossReason | None = None

    @property
    def meld_lost(self) -> bool:
        return self.is_set or self.loss is not None

    @property
    def cards_lost(self) -> bool:
        return self.is_set or self.loss is LossReason.LOW_CARDS


@dataclass(frozen=True, slots=True)
class HandResult:
    outcome: Outcome
    lines: tuple[SideScore, ...]
    short_by: int = 0
    railroad: Side | None = None  # the side that took every trick, where that wins
    went_out: Side | None = None  # the side that reached the target in mid-hand

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(line.score for line in self.lines)


class EndedBy(StrEnum):
    HANDS = auto()
    TARGET = auto()
    RAILROAD = auto()
    MERCY = auto()
    STOPPED = auto()  # or awarded


@dataclass(frozen=True, slots=True)
class Ending:
    by: EndedBy
    winner: Side | None  # None is a tie


@dataclass(frozen=True, slots=True)
class GameState:
    """The game between two hands."""

    totals: Totals
    played: int
    dealer: Seat
    ending: Ending | None = None

    @property
    def winner(self) -> Side | None:
        return self.ending.winner if self.ending else None


@dataclass(frozen=True, slots=True)
class Row:
    index: int
    hand: Hand
    outcome: Outcome
    before: GameState
    after: GameState
    result: HandResult | None = None

    @property
    def dealer(self) -> Seat:
        return self.before.dealer if self.hand.dealer is None else self.hand.dealer

    @property
    def number(self) -> int:
        """Return the hand's number at the table. An all-pass shares that of the next deal."""
        return self.before.played + 1

    @property
    def is_open(self) -> bool:
        return self.outcome is Outcome.OPEN


def apply_meld_minimum(rules: Rules, meld: int) -> int:
    return meld if meld >= rules.min_meld else 0


def score_nine(rules: Rules, hand: Hand, side: Side) -> int:
    return rules.nine if hand.nine == side else 0


def score_meld_only(rules: Rules, hand: Hand, side: Side) -> SideScore:
    """Return a side's score from its nine and meld, with no need to save the meld."""
    meld, nine = hand.meld[side] or 0, score_nine(rules, hand, side)
    if apply_meld_minimum(rules, meld) < meld:
        return SideScore(nine, meld, nine=nine, loss=LossReason.LOW_MELD)
    return SideScore(nine + meld, meld, nine=nine)


def score_meld_and_cards(rules: Rules, hand: Hand, side: Side) -> SideScore:
    meld, cards, nine = hand.meld[side] or 0, hand.cards[side] or 0, score_nine(rules, hand, side)
    score, loss = nine + meld + cards, None
    if cards < rules.min_cards:
        score, loss = nine, LossReason.LOW_CARDS
    elif meld and rules.save_meld is SaveMeld.TRICK and side in hand.no_tricks:
        score, loss = nine, LossReason.NO_TRICK
    elif meld and rules.save_meld is SaveMeld.POINTS and not cards:
        score, loss = nine, LossReason.NO_POINTS
    elif apply_meld_minimum(rules, meld) < meld:
        score, loss = nine + cards, LossReason.LOW_MELD
    return SideScore(score, meld, cards, nine=nine, loss=loss)


def apply_adjustments(lines: Iterable[SideScore], hand: Hand) -> tuple[SideScore, ...]:
    pairs = zip(lines, hand.adjust, strict=True)
    return tuple(replace(line, score=line.score + n, adjust=n) if n else line for line, n in pairs)


def find_highest_bid_made(line: SideScore, *, has_railroad: bool) -> int:
    """Return the most that a side could have bid in a hand that was played out."""
    return MAX_POINTS if has_railroad else line.score


def find_railroad_winner(game: Game, hand: Hand) -> Side | None:
    if not game.rules.railroad or len(hand.no_tricks) != len(game.sides) - 1:
        return None
    return next(side for side in game.sides if side not in hand.no_tricks)
