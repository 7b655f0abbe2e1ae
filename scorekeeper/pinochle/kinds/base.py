"""What every kind of game does, and the steps and scoring that they share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from typing import ClassVar, NamedTuple

from scorekeeper.pinochle.card_points import fill_card_points
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.result import HandResult, Outcome, Row, SideScore, apply_adjustments
from scorekeeper.pinochle.seating import Seat, Side, Team

TricklessSides = tuple[Side, ...]  # the sides that took none
# The keys that only some kinds have, and why a hand of another kind cannot.
_UNUSED_KEYS = {
    **dict.fromkeys((HandKey.BIDDER, HandKey.BID), "there is no bidding"),
    **dict.fromkeys((HandKey.PASSED, HandKey.STUCK), "there is no bidding"),
    **dict.fromkeys((HandKey.AUCTION, HandKey.AUCTION_SO_FAR), "the auction is not recorded"),
    **dict.fromkeys((HandKey.NINE, HandKey.NO_NINE), "no nine is turned or exchanged"),
    HandKey.THROWN_IN: "a hand cannot be thrown in",
    HandKey.MOON: "nobody shoots the moon",
    HandKey.CALLED: "nobody calls game",
    HandKey.RENEGE: "a renege has no set penalty, so enter one of your own",
    HandKey.PARTNER: "the bidder does not call a partner",
    HandKey.BIDDER_MELD: "the bidder’s meld is not entered on its own",
    HandKey.BIDDER_CARDS: "the bidder’s card points are not entered on their own",
    HandKey.CONCEDED: "the defenders cannot concede",
    HandKey.UNSEEN: "there is no kitty to pay for a throw-in",
}
# The house rules that every kind takes.
ENDING_RULES = frozenset(("hands", "target", "ties_stand", "lose_at", "win_by", "notes"))


class MissingFact(NamedTuple):
    """Something that an open hand lacks, with the side or seat that it is about."""

    key: HandKey
    place: int | None = None


class BaseGame(ABC):
    """A kind of game, applied to one game. A subclass holds only what differs."""

    first_key: ClassVar[HandKey]  # the first thing asked about a hand
    count_key: ClassVar = HandKey.CARDS  # what is asked once the tricks are played
    extra_keys: ClassVar[frozenset[HandKey]] = frozenset()  # of `_UNUSED_KEYS`, those that it has
    barred_keys: ClassVar[Mapping[HandKey, str]] = {}  # other keys that it lacks, and why
    house_rules: ClassVar[frozenset[str] | None] = None  # the only ones it takes; None is any

    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, game.rules

    @abstractmethod
    def score_play(self, hand: Hand, totals: Totals) -> HandResult | None:
        """Return the result of a hand's meld and cards, or None while a fact is missing."""

    @abstractmethod
    def list_missing_facts(self, row: Row) -> Iterator[MissingFact]:
        """Yield what an open hand lacks, in the order in which a table learns it."""

    @abstractmethod
    def check_in_turn(self, row: Row, hand: Hand) -> None:
        """Run the checks that depend on earlier hands, for `hand` entered in place of the row's."""

    def explain_unused_key(self, key: HandKey) -> str | None:
        """Return why no hand of this game can have a key, or None if one can."""
        return None if key in self.extra_keys else _UNUSED_KEYS.get(key, self.barred_keys.get(key))

    def has_key(self, key: HandKey) -> bool:
        return self.explain_unused_key(key) is None

    def check_hand(self, hand: Hand) -> None:
        """Run this kind's own checks that do not depend on other hands."""
        return

    def list_playing_seats(self, dealer: Seat) -> list[Seat]:
        """Return the seats that are dealt cards."""
        return list(self.game.seats)

    def get_side_meld(self, hand: Hand, side: Side) -> int | None:
        return hand.meld[side]

    def find_bidding_team(self, hand: Hand) -> Team | None:
        return None

    def count_points_to_make(self, hand: Hand) -> int | None:
        """Return the card points that the bidders need, which may be more than the deck holds."""
        return None

    def find_side_out_first(self, hand: Hand, result: HandResult, totals: Totals) -> Side | None:
        """Return a side that wins at the target with these new totals, whoever else is over."""
        return result.went_out

    def list_possible_callers(self, hand: Hand, totals: Totals) -> list[Side]:
        """Return the sides that reached the target together, of which one called game first."""
        return []

    def count_call_shortfall(self, hand: Hand, totals: Totals) -> int:
        """Return how far the side that called game is from the target."""
        return 0

    def is_racing(self, totals: Totals) -> bool:
        """Return whether a side can go out in the middle of a hand begun from these totals."""
        return False

    def check_key_applies(self, key: HandKey) -> None:
        if reason := self.explain_unused_key(key):
            raise InputError(f"Under these rules, {reason}.", key)

    def score_hand(self, hand: Hand, totals: Totals) -> HandResult | None:
        """Return the result of a hand played from these totals, or None while a fact is missing."""
        if not hand.scores.has_any:
            return self.score_play(hand, totals)
        lines = apply_adjustments((SideScore(score or 0) for score in hand.scores), hand)
        return HandResult(Outcome.PLAYED, lines) if hand.scores.is_complete else None

    def score_trick_answers(self, hand: Hand, totals: Totals) -> dict[TricklessSides, object]:
        """Return how the hand comes out for each set of sides that may have taken no trick."""
        cards = fill_card_points(self.rules, hand)
        pointless = [side for side in self.game.sides if cards[side] == 0]
        outcomes: dict[TricklessSides, object] = {}
        for count in range(len(pointless) + 1) if pointless and cards.is_complete else ():
            for sides in combinations(pointless, count):
                result = self.score_hand(replace(hand, cards=cards, no_tricks=sides), totals)
                outcomes[sides] = result and (result.scores, result.railroad)
        return outcomes

    def list_trick_answers(self, hand: Hand, totals: Totals) -> list[TricklessSides]:
        """Return the answers to "who took no trick?" that score differently, if any do."""
        answers: dict[object, TricklessSides] = {}
        for sides, outcome in self.score_trick_answers(hand, totals).items():
            answers.setdefault(outcome, sides)
        return list(answers.values()) if len(answers) > 1 else []

    def find_next_fact(self, row: Row) -> MissingFact:
        hand, sides = row.hand, self.order_sides(row.hand)
        if hand.scores.has_any:
            unscored = (side for side in sides if hand.scores[side] is None)
            return MissingFact(HandKey.SCORES, next(unscored, 0))
        if self.count_key is not HandKey.CARDS:
            return next(self.list_missing_facts(row), MissingFact(self.count_key))
        # Card points that are only implied are asked for again, to confirm them.
        uncounted = (side for side in sides if hand.cards[side] is None)
        side = sides[0] if fill_card_points(self.rules, hand).is_complete else next(uncounted)
        return next(self.list_missing_facts(row), MissingFact(HandKey.CARDS, side))

    def name_missing_fact(self, row: Row) -> str:
        """Return what keeps an open hand from being scored, which trump and the nine seldom do."""
        hand = replace(row.hand, trump=row.hand.trump or Suit.SPADES, no_nine=True)
        if self.score_hand(hand, row.before.totals):
            return "trump"
        return self.find_next_fact(replace(row, hand=hand)).key.replace("_", " ")

    def order_sides(self, hand: Hand) -> list[Side]:
        """Return the sides in the order in which they are asked: the bidder's first."""
        seating = self.game.seating
        return seating.list_sides_from(seating.get_side(hand.bidder or 0))

    def list_missing_trump(self, hand: Hand) -> Iterator[MissingFact]:
        is_needed = hand.trump is None and not hand.thrown_in and hand.renege is None
        if is_needed and not fill_card_points(self.rules, hand).is_complete:
            yield MissingFact(HandKey.TRUMP)

    def list_missing_meld(self, hand: Hand, sides: list[Side]) -> Iterator[MissingFact]:
        """Yield each side's total, or a player's share where they are being counted one by one."""
        for side in (side for side in sides if hand.meld[side] is None):
            seats = self.game.seating.list_side_seats(side)
            missing = [seat for seat in seats if hand.player_meld[seat] is None]
            if 0 < len(missing) < len(seats):
                yield MissingFact(HandKey.PLAYER_MELD, missing[0])
            else:
                yield MissingFact(HandKey.MELD, side)
