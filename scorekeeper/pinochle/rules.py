"""Everything in which one table's pinochle differs from another's, as one value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum, auto
from functools import cached_property, partial
from itertools import count, islice
from math import gcd
from typing import Annotated, NamedTuple, get_args, get_origin

from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.limits import (
    MAX_HANDS,
    MAX_HOUSE_VALUE,
    MAX_PLAYERS,
    MAX_POINTS,
    MAX_TOTAL,
)
from scorekeeper.pinochle.seating import Seating


class GameKind(StrEnum):
    """How a hand is entered and scored. Each has its class in `pinochle.kinds`."""

    BIDDING = auto()
    FIREHOUSE = auto()
    COLLIERS = auto()
    FIVE_HANDED = auto()
    CLASSIC_AUCTION = auto()
    SCORES_ONLY = auto()


class MeldKind(StrEnum):
    RUN = auto()
    ROYAL_MARRIAGE = auto()
    MARRIAGE = auto()
    DIX = auto()
    PINOCHLE = auto()
    ACES = auto()
    KINGS = auto()
    QUEENS = auto()
    JACKS = auto()


class Counting(StrEnum):
    TEN_FIVE = "ten-five"
    TENS = "tens"
    ELEVEN_FOUR = "eleven-four"


class RunExtras(StrEnum):
    """What else of trump scores beside a run."""

    NONE = auto()
    SPARE = auto()
    MARRIAGE = auto()


class SaveMeld(StrEnum):
    ALWAYS = auto()
    TRICK = auto()
    POINTS = auto()


class BothOut(StrEnum):
    BIDDER = auto()
    HIGHER = auto()


class BidderScores(StrEnum):
    """What a side scores for making its bid."""

    ALL = auto()
    BID = auto()


BidTable = tuple[tuple[int, int], ...]  # rising bids, each with a number that applies from there
NIGHT_DEFAULTS: Mapping[str, object] = {"hands": 4, "ties_stand": True}
SHORT_SCALE = 1  # short scoring, in which a run is 15
MeldTable = Mapping[MeldKind, tuple[int, ...]]  # what one, two, … of each meld are worth

COUNTERS: Mapping[Counting, Mapping[Rank, int]] = {
    Counting.TEN_FIVE: {Rank.ACE: 10, Rank.TEN: 10, Rank.KING: 5, Rank.QUEEN: 5},
    Counting.TENS: {Rank.ACE: 10, Rank.TEN: 10, Rank.KING: 10},
    Counting.ELEVEN_FOUR: {Rank.ACE: 11, Rank.TEN: 10, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2},
}
SINGLE_DECK_MELD: MeldTable = {
    MeldKind.RUN: (150, 1500),
    MeldKind.ROYAL_MARRIAGE: (40, 80),
    MeldKind.MARRIAGE: (20, 40),
    MeldKind.DIX: (10, 20),
    MeldKind.PINOCHLE: (40, 300),
    MeldKind.ACES: (100, 1000),
    MeldKind.KINGS: (80, 800),
    MeldKind.QUEENS: (60, 600),
    MeldKind.JACKS: (40, 400),
}


class Requirement(NamedTuple):
    """What a rule set must have for a house rule to mean anything in it."""

    is_met: Callable[["Rules"], bool]
    refusal: str  # may name the {rule_set} and the {rule}
    allows_default: bool = True  # whether the rule may still be given with the value that it has


NEEDS_BIDDING = Requirement(
    lambda rules: rules.has_bidding, "{rule_set} has no bidding, so “{rule}” cannot apply.", False
)
NEEDS_FIREHOUSE = Requirement(
    lambda rules: rules.has_one_bid_each,
    "The three-aces bid belongs to Firehouse bidding, which {rule_set} does not have.",
)
NEEDS_ONE_DECK = Requirement(
    lambda rules: rules.is_single_deck, "“{rule}” can be changed only for a single deck."
)
NEEDS_EVEN_BIDS = Requirement(
    lambda rules: rules.scale == SHORT_SCALE or all(step % 10 == 0 for _, step in rules.bid_steps),
    "{rule_set} bids go by 5, so it has no short scoring.",
)
NEEDS_OPEN_BIDDING = Requirement(
    lambda rules: rules.has_bidding and not rules.has_one_bid_each,
    "{rule_set} has no bid steps that can be changed.",
    False,
)
NEEDS_PARTNERS = Requirement(
    lambda rules: rules.has_bidding and rules.seatings[0].has_partners,
    "{rule_set} has no bidder with a partner, so no cards can be passed.",
)
NEEDS_ANY_SEATING = Requirement(
    lambda rules: (
        rules.kind is GameKind.SCORES_ONLY or (rules.kind is GameKind.BIDDING and not rules.widow)
    ),
    "{rule_set} has its own seating, so “{rule}” cannot apply.",
    False,
)
NEEDS_WHOLE_HANDS = Requirement(
    lambda rules: rules.kind is not GameKind.COLLIERS,
    "{rule_set} has no mercy rules, so “{rule}” cannot apply.",
    False,
)
NEEDS_CHIPS = Requirement(
    lambda rules: rules.is_in_chips,
    "{rule_set} is not settled in chips, so “{rule}” cannot apply.",
    False,
)


class HouseRule(NamedTuple):
    """The annotation on a field of `Rules` that a table may change.

    With the field's type and default, it drives validation, storage, scaling and the form.
    """

    subject: str = ""  # what an error message calls it
    needs: Requirement | None = None
    high: int = MAX_HOUSE_VALUE
    low: int = 1
    choices: tuple[int, ...] = ()  # in place of `low` and `high`
    is_points: bool = False  # so it gains or loses a zero with the scale


PointsRule = partial(HouseRule, is_points=True)


@dataclass(frozen=True)
class Rules:
    """A rule set with its house rules.

    Games store every field, so a new field needs a default that scores old games as before.
    """

    key: str
    name: str
    summary: str = field(compare=False)  # games stored with an earlier wording have the same rules
    kind: GameKind = GameKind.BIDDING
    house: Mapping[str, object] = field(default_factory=dict)  # the house rules, as they were given
    saved_name: str = field(default="", compare=False)  # the table's own name for these rules

    seatings: tuple[Seating, ...] = (Seating(players=4, side_count=2, cards_each=12),)
    sides: Annotated[
        int | None, HouseRule("The number of sides", NEEDS_ANY_SEATING, MAX_PLAYERS, low=2)
    ] = None
    pass_cards: Annotated[int, HouseRule("The cards passed", NEEDS_PARTNERS, 4, low=0)] = 0
    widow: int = 0
    copies: int = 2
    ranks: tuple[Rank, ...] = tuple(Rank)
    counting: Annotated[Counting, HouseRule("Counting", NEEDS_ONE_DECK)] = Counting.TENS
    scale: Annotated[int, HouseRule("The scale", NEEDS_EVEN_BIDS, choices=(10, 1))] = 10
    last_trick: int = 10

    meld: MeldTable = field(default_factory=lambda: SINGLE_DECK_MELD)  # a table may replace rows
    run_extras: Annotated[RunExtras, HouseRule("Run extras")] = RunExtras.NONE
    save_meld: Annotated[SaveMeld, HouseRule("Saving meld")] = SaveMeld.ALWAYS
    min_meld: Annotated[int, PointsRule("The minimum meld", low=0)] = 0
    min_cards: Annotated[int, PointsRule("The minimum card points", low=0)] = 0

    # Above each bid, bids are multiples of its step. With none, there is no bidding.
    bid_steps: Annotated[BidTable, PointsRule("The bid steps", NEEDS_OPEN_BIDDING)] = ()
    min_bid: Annotated[int, PointsRule("The lowest bid", NEEDS_BIDDING)] = 0
    stuck_bid: Annotated[
        int | None, PointsRule("The dealer’s bid when all pass", NEEDS_BIDDING)
    ] = None
    three_aces_bid: Annotated[bool, HouseRule(needs=NEEDS_FIREHOUSE)] = False
    throw_in: Annotated[bool, HouseRule(needs=NEEDS_BIDDING)] = False
    throw_in_bonus: Annotated[int, PointsRule("The throw-in bonus", NEEDS_BIDDING, low=0)] = 0
    bidder_scores: Annotated[BidderScores, HouseRule("The bidder’s score", NEEDS_BIDDING)] = (
        BidderScores.ALL
    )
    set_to_opponents: Annotated[bool, HouseRule(needs=NEEDS_BIDDING)] = False
    moon: Annotated[
        int | None, PointsRule("The score for shooting the moon", NEEDS_BIDDING, high=MAX_POINTS)
    ] = None
    moon_failed: Annotated[
        int | None, PointsRule("The cost of a failed moon", NEEDS_BIDDING, high=MAX_POINTS, low=0)
    ] = None
    moon_bonus: Annotated[bool, HouseRule(needs=NEEDS_BIDDING)] = False
    nine: int = 0  # for the turned or exchanged nine

    units: Annotated[BidTable, HouseRule("The units", NEEDS_CHIPS)] = ()  # chips, from each bid up
    spades_double: Annotated[bool, HouseRule(needs=NEEDS_CHIPS)] = False
    kitty: Annotated[bool, HouseRule(needs=NEEDS_CHIPS)] = False

    railroad: Annotated[bool, HouseRule()] = False
    hands: Annotated[int | None, HouseRule("The number of hands", high=MAX_HANDS // 2)] = None
    ties_stand: Annotated[bool, HouseRule()] = False
    target: Annotated[int | None, PointsRule("The score that wins", high=MAX_TOTAL // 10)] = None
    both_out: Annotated[BothOut, HouseRule("The winner of several", NEEDS_BIDDING)] = BothOut.BIDDER
    bidder_must_go_out: Annotated[bool, HouseRule(needs=NEEDS_BIDDING)] = False
    lose_at: Annotated[
        int | None, PointsRule("The total that loses", NEEDS_WHOLE_HANDS, -1, -MAX_TOTAL // 10)
    ] = None
    win_by: Annotated[
        int | None, PointsRule("The lead that wins", NEEDS_WHOLE_HANDS, MAX_TOTAL // 10)
    ] = None
    raised_from: int | None = None  # the goal that a game began with, once it has a higher one
    notes: Annotated[str, HouseRule("The notes")] = ""

    @property
    def title(self) -> str:
        """Return what screens call these rules: the table's own name, or else the rule set's."""
        if self.saved_name or not self.own_house:
            return self.display_name
        if self.is_short_rule_set:
            return f"{self.name}, short scoring"
        return f"{self.name} with house rules"

    @property
    def display_name(self) -> str:
        """Return the title for a place that lists any house rules beside it."""
        return self.saved_name or self.name

    @property
    def label(self) -> str:
        """Return the rule set's name in a list to choose from, with what the name does not say."""
        others = [count for count in self.player_counts if count != 2]
        is_two_handed = self.kind is GameKind.COLLIERS
        players = f" (two-handed, also for {join_words(others, 'or')})" if is_two_handed else ""
        short = f", short scoring (a run is {self.meld[MeldKind.RUN][0]})"
        return self.name + players + (short if self.is_short_rule_set else "")

    @property
    def is_short_rule_set(self) -> bool:
        """Return whether short scoring is the only house rule."""
        own = self.own_house
        return own.get("scale") == SHORT_SCALE and own.keys() <= {"scale", "counting"}

    @property
    def has_night_defaults(self) -> bool:
        return all(self.house.get(key) == value for key, value in NIGHT_DEFAULTS.items())

    @property
    def own_house(self) -> Mapping[str, object]:
        """Return the house rules that the table chose, without the ending that a night adds."""
        added = (*NIGHT_DEFAULTS, "target") if self.has_night_defaults else ()
        return {key: value for key, value in self.house.items() if key not in added}

    def as_json(self) -> dict[str, object]:
        """Return the keys that give these rules in an exported game or night."""
        named = {"rules_name": self.saved_name} if self.saved_name else {}
        return {"rules": self.key, "house_rules": dict(self.house), **named}

    def is_given_like(self, other: "Rules") -> bool:
        """Return whether the rule set and house rules are the same, whatever the name or goal."""
        return (self.key, self.house) == (other.key, other.house)

    @property
    def has_bidding(self) -> bool:
        return bool(self.bid_steps)

    @property
    def has_meld(self) -> bool:
        """Return whether the game's cards are known, so that meld can be counted."""
        return self.kind is not GameKind.SCORES_ONLY

    @property
    def is_in_chips(self) -> bool:
        return self.kind is GameKind.CLASSIC_AUCTION

    @property
    def has_one_bid_each(self) -> bool:
        """Return whether bids are Firehouse's one round of playing bids and meld bids."""
        return self.kind is GameKind.FIREHOUSE

    @property
    def ends_at_once(self) -> bool:
        """Return whether reaching the target ends the game in mid-hand, with no bid to play out."""
        return self.kind is GameKind.COLLIERS and self.target is not None

    def melds_in_play(self, seating: Seating) -> bool:
        """Return whether meld is laid down between tricks, as by two who draw from a stock."""
        return self.kind is GameKind.COLLIERS and seating.players == 2

    @property
    def is_single_deck(self) -> bool:
        return self.copies == 2

    @property
    def goal(self) -> int:
        """Return the target, or else the number of hands, or 0 if play goes on until stopped."""
        return self.target or self.hands or 0

    def lets_bidder_win_with(self, total: int) -> bool:
        """Return whether a bidder who reaches this total wins, even if another side has more."""
        goes_first = self.bidder_must_go_out or self.both_out is BothOut.BIDDER
        return self.has_bidding and goes_first and self.target is not None and total >= self.target

    def change_goal(self, goal: int) -> "Rules":
        if goal == self.goal:  # as it always is for a game that runs until it is stopped
            return self
        first = self.raised_from or self.goal
        rules = replace(self, target=goal) if self.target else replace(self, hands=goal)
        return replace(rules, raised_from=None if goal == first else first)

    @property
    def original_rules(self) -> "Rules":
        return self.change_goal(self.raised_from) if self.raised_from else self

    @property
    def player_counts(self) -> tuple[int, ...]:
        return tuple(seating.players for seating in self.seatings)

    def get_seating(self, players: int) -> Seating:
        return self.seatings[self.player_counts.index(players)]

    def count_max_cards(self, seating: Seating | None = None) -> int:
        """Return the most cards that one player can hold, at this table or at any."""
        if self.sides:  # tables that seat themselves differently also deal differently
            return self.build_deck().total() // 2
        tables = [seating] if seating else self.seatings
        return self.widow + max(table.cards_each for table in tables)

    def build_deck(self) -> Cards:
        return Cards({Card(rank, suit): self.copies for suit in Suit for rank in self.ranks})

    @cached_property
    def counters(self) -> Mapping[Rank, int]:
        return {rank: n * self.scale // 10 for rank, n in COUNTERS[self.counting].items()}

    @cached_property
    def card_points(self) -> int:
        return sum(self.counters.values()) * len(Suit) * self.copies + self.last_trick

    @cached_property
    def card_step(self) -> int:
        return gcd(self.last_trick, *self.counters.values())

    @cached_property
    def meld_step(self) -> int:
        return gcd(*(value for row in self.meld.values() for value in row))

    def get_bid_step(self, bid: int) -> int:
        """Return what a bid must be a multiple of. One below every row takes the first."""
        steps = (step for above, step in reversed(self.bid_steps) if bid > above)
        return next(steps, self.bid_steps[0][1])

    def is_on_bid_step(self, bid: int) -> bool:
        return bid % self.get_bid_step(bid) == 0

    def list_bids(self, limit: int, above: int = 0) -> list[int]:
        """Return the lowest legal bids over `above`."""
        numbers = count(max(self.min_bid, above + 1))
        return list(islice(filter(self.is_on_bid_step, numbers), limit))


HOUSE_RULES: Mapping[str, HouseRule] = {
    f.name: get_args(f.type)[1] for f in fields(Rules) if get_origin(f.type) is Annotated
}
