"""A hand's result, and the sums for one side that every kind of hand shares."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.rules.rules import Rules, SaveMeld
from scorekeeper.pinochle.seating import Seat, Side


class Outcome(StrEnum):
    MADE = auto()
    SET = auto()
    PLAYED = auto()  # with no bid at stake
    PASSED = auto()
    OPEN = auto()
    VOID = auto()  # after the deciding hand, or after an open one


class Loss(Enum):
    """Why a side lost points that it held, other than by a set."""

    LOW_MELD = auto()
    LOW_CARDS = auto()
    NO_TRICK = auto()
    NO_POINTS = auto()


@dataclass(frozen=True, slots=True)
class Line:
    """One side's sum for a hand. A part that was not reached is None."""

    score: int
    meld: int | None = None
    cards: int | None = None
    nine: int = 0
    from_set: int = 0  # the other side's lost bid, where that goes to its opponents
    adjust: int = 0
    is_set: bool = False
    loss: Loss | None = None

    @property
    def meld_lost(self) -> bool:
        return self.is_set or self.loss is not None

    @property
    def cards_lost(self) -> bool:
        return self.is_set or self.loss is Loss.LOW_CARDS


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    lines: tuple[Line, ...]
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
    STOPPED = auto()  # or awarded


@dataclass(frozen=True, slots=True)
class Ending:
    by: EndedBy
    winner: Side | None  # None is a tie


@dataclass(frozen=True, slots=True)
class Standing:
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
    before: Standing
    after: Standing
    result: Result | None = None

    @property
    def dealer(self) -> Seat:
        return self.before.dealer if self.hand.dealer is None else self.hand.dealer

    @property
    def number(self) -> int:
        """As the table counts hands: an all-pass shares the number of the deal that follows."""
        return self.before.played + 1

    @property
    def is_open(self) -> bool:
        return self.outcome is Outcome.OPEN


def counted_meld(rules: Rules, meld: int) -> int:
    return meld if meld >= rules.min_meld else 0


def nine_for(rules: Rules, hand: Hand, side: Side) -> int:
    return rules.nine if hand.nine == side else 0


def meld_line(rules: Rules, hand: Hand, side: Side) -> Line:
    """A side's nine and meld, with no need to save it."""
    meld, nine = hand.meld[side] or 0, nine_for(rules, hand, side)
    if counted_meld(rules, meld) < meld:
        return Line(nine, meld, nine=nine, loss=Loss.LOW_MELD)
    return Line(nine + meld, meld, nine=nine)


def full_line(rules: Rules, hand: Hand, side: Side) -> Line:
    meld, cards, nine = hand.meld[side] or 0, hand.cards[side] or 0, nine_for(rules, hand, side)
    score, loss = nine + meld + cards, None
    if cards < rules.min_cards:
        score, loss = nine, Loss.LOW_CARDS
    elif meld and rules.save_meld is SaveMeld.TRICK and side in hand.no_tricks:
        score, loss = nine, Loss.NO_TRICK
    elif meld and rules.save_meld is SaveMeld.POINTS and not cards:
        score, loss = nine, Loss.NO_POINTS
    elif counted_meld(rules, meld) < meld:
        score, loss = nine + cards, Loss.LOW_MELD
    return Line(score, meld, cards, nine=nine, loss=loss)


def adjusted(lines: Iterable[Line], hand: Hand) -> tuple[Line, ...]:
    pairs = zip(lines, hand.adjust, strict=True)
    return tuple(replace(line, score=line.score + n, adjust=n) if n else line for line, n in pairs)


def railroading_side(game: Game, hand: Hand) -> Side | None:
    if not game.rules.railroad or len(hand.no_tricks) != len(game.sides) - 1:
        return None
    return next(side for side in game.sides if side not in hand.no_tricks)
