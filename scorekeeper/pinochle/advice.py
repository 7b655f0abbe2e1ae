"""What to bid with twelve cards under Firehouse's one round."""

from dataclasses import dataclass, replace

from .auction import BID_BASE, THREE_ACES, check_bid, means_three_aces, meld_shown
from .cards import RANKS, SUITS, Cards
from .meld import count_meld, points_of, sets_of
from .reading import MOST_POINTS, Refused, whole
from .rules import Rules

RUN_BID = 275
LONG_SUIT = 6
VERY_LONG_SUIT = 8
MANY_ACES = 6

Step = tuple[str, int]


@dataclass(frozen=True)
class Figure:
    """A bid worked out line by line. One that cannot be made has a reason."""

    steps: tuple[Step, ...]
    why_not: str = ""

    @property
    def total(self) -> int:
        return sum(points for _, points in self.steps)

    @property
    def bid(self) -> int | None:
        return None if self.why_not else self.total


@dataclass(frozen=True)
class Advice:
    choice: str  # play, meld or pass
    trump: str
    playing: Figure
    meld: Figure
    hints: tuple[str, ...]

    @property
    def bid(self) -> int | None:
        return {"play": self.playing.bid, "meld": self.meld.bid}.get(self.choice)


def advise(rules: Rules, held: Cards, partner: object = None, high_bid: object = None) -> Advice:
    """`partner` is a bid, "passed", or None if partner has yet to speak."""
    if not rules.one_round:
        raise Refused(f"Bid advice is for Firehouse bidding, not {rules.name}.", "rules")
    if held.total() != rules.most_cards():
        raise Refused(f"Advice needs all {rules.most_cards()} cards, not {held.total()}.", "cards")
    partner_bid = 0 if partner == "passed" else _read_bid(rules, partner, "partner")
    last = max(partner_bid, _read_bid(rules, high_bid, "high_bid"))
    support = meld_shown(rules, partner_bid) if partner_bid else None

    figures = {suit: _playing(rules, held, suit, support) for suit in SUITS}
    trump = max(SUITS, key=lambda s: (figures[s].total, _length(held, s), _height(held, s)))
    has_run = any(sets_of(held, "run", suit) for suit in SUITS)
    playing = _if_available(rules, figures[trump], last)
    if partner is not None:
        meld = Figure((), "Your partner has spoken, so there is no meld bid.")
    elif has_run:
        meld = _if_available(
            rules, Figure((("The playing bid", playing.total), ("Less 5", -5))), last
        )
    else:
        meld = _if_available(rules, _meld_bid(rules, held), last)

    wants_trump = has_run or _length(held, trump) >= LONG_SUIT or support is not None
    choice = ("play" if playing.bid else "pass") if wants_trump else "meld" if meld.bid else "pass"
    aces = [held["A" + suit] for suit in SUITS]
    if choice == "pass" and rules.three_aces_bid and aces.count(0) == 1:
        signal = _if_available(rules, Figure((("Three aces and little else", THREE_ACES),)), last)
        choice, meld = ("meld", signal) if signal.bid else (choice, meld)
    return Advice(choice, trump, playing, meld, _hints(held, aces))


def _read_bid(rules: Rules, value: object, field: str) -> int:
    if value is None:
        return 0
    bid = whole(value, field, "A bid", 0, MOST_POINTS)
    check_bid(rules, bid, field)
    return bid


def _length(held: Cards, suit: str) -> int:
    return sum(_height(held, suit))


def _height(held: Cards, suit: str) -> list[int]:
    return [held[rank + suit] for rank in RANKS]


def _playing(rules: Rules, held: Cards, suit: str, support: int | None) -> Figure:
    meld = points_of(count_meld(rules, held, suit))
    if sets_of(held, "run", suit):
        steps = [
            (f"A run in {SUITS[suit]}", RUN_BID),
            ("Your other meld", meld - rules.meld["run"][0]),
        ]
    else:
        steps = [("Without a run, start from", BID_BASE), (f"Your meld in {SUITS[suit]}", meld)]
    steps.append(("Your partner’s meld", support or 0))
    steps.append(("To end in 5", (5 - Figure(tuple(steps)).total) % 10))
    if means_three_aces(rules, Figure(tuple(steps)).total):
        steps.append((f"{THREE_ACES} would mean three aces", 10))
    return Figure(tuple(step for step in steps if step[1]))


def _meld_bid(rules: Rules, held: Cards) -> Figure:
    sure = min(points_of(count_meld(rules, held, suit)) for suit in SUITS)
    steps = [("Start from", BID_BASE), ("Your meld, whatever is trump", sure)]
    return Figure((*steps, *([("To end in 0", -(sure % 10))] if sure % 10 else [])))


def _if_available(rules: Rules, figure: Figure, last: int) -> Figure:
    short = rules.bids(1, above=last)[0] - figure.total
    if short <= 0:
        return figure
    goal = f"beating {last}" if last else f"the lowest bid, {rules.min_bid}"
    miss = f"{figure.total} is {short} short of {goal}."
    return replace(
        figure,
        why_not=f"{last} is already bid: {short} more is needed." if figure.total == last else miss,
    )


def _hints(held: Cards, aces: list[int]) -> tuple[str, ...]:
    suit = max(SUITS, key=lambda each: _length(held, each))
    longest = _length(held, suit)
    if longest >= VERY_LONG_SUIT:
        return (f"With {longest} {SUITS[suit]}, this hand is worth a bid even without meld.",)
    if sum(aces) >= MANY_ACES and 0 in aces and longest < LONG_SUIT:
        return ("Six aces will take tricks: this hand is worth a meld bid anyway.",)
    return ()
