"""One hand to learn from: dealt, bid and scored under any rules. Seat 0 is the one followed."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from scorekeeper.pinochle.auction import decode_meld_bid
from scorekeeper.pinochle.card_points import count_pile_points
from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.meld import Meld, count_meld, sum_meld_points
from scorekeeper.pinochle.result import Ending, HandResult, apply_meld_minimum
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import BySide, Seating
from scorekeeper.pinochle.sheet import score_game

TRUMP = Suit.HEARTS
TURNED_CARD = Card(Rank.NINE, TRUMP)  # where nobody bids
PARTNER = 2  # where the bidder calls one
NAMES = ("Ruth", "Nick", "Max", "Sue", "Al", "Jo", "Pat", "Lee")
# A run, a nine, a marriage and a pinochle, then cards that add no meld. A hand takes the first few.
_CARDS = "AH 10H KH QH JH 9H KC QC QS JD AS 9D AH 10S JS AC 10C 9S 10D 10H AS 10S JC"
_SEED = 62  # gives everyone else a little meld under every rule set
# Shares of the card points, in tenths.
_COUNTED_ON, _TAKEN, _SHORT_BY = 4, 6, 1


class ScoredPlay(NamedTuple):
    """One way in which the tricks could go."""

    counters: Counter[int]  # how many of each value seat 0's side took, with the last trick
    taken: int  # their card points
    hand: Hand
    result: HandResult
    ending: Ending | None


class ExampleHand(NamedTuple):
    game: Game
    hands: list[Cards]  # by seat; the bidder's holds the widow
    melds: list[list[Meld]]  # by seat
    needed: int | None  # the card points that make the bid
    play: ScoredPlay  # the bid is made, unless these rules put it out of reach
    set_play: ScoredPlay | None  # the same hand with too few counters


def build_example_hand(rules: Rules, seating: Seating) -> ExampleHand:
    game = Game(rules, NAMES[: seating.players], first_dealer=seating.seats[-1])
    hands = _deal_hands(rules, seating)
    melds = [count_meld(rules, held, TRUMP) for held in hands]
    totals = [
        sum(sum_meld_points(melds[seat]) for seat in seating.list_side_seats(side))
        for side in seating.sides
    ]
    kind, hand = get_kind(game), replace(game.blank_hand, trump=TRUMP, meld=BySide(totals))
    if kind.has_key(HandKey.BIDDER_MELD):
        hand = replace(hand, meld=hand.meld.clear_all(), bidder_meld=totals[0])
    own_meld = totals[0]
    if kind.has_key(HandKey.PARTNER):
        hand, own_meld = replace(hand, partner=PARTNER), own_meld + totals[PARTNER]
    if rules.has_bidding:
        hand = replace(hand, bidder=0, bid=_choose_bid(rules, own_meld))
    else:
        hand = replace(hand, nine=seating.get_side(game.first_dealer))
    needed = kind.count_points_to_make(hand)
    is_makeable = needed is not None and needed <= rules.card_points
    taken = max(_get_share(rules, _TAKEN), needed if needed and is_makeable else 0)
    set_play = None
    if needed and is_makeable:
        set_play = _play_hand(game, hand, needed - 2 * _get_share(rules, _SHORT_BY))
    return ExampleHand(game, hands, melds, needed, _play_hand(game, hand, taken), set_play)


def _get_share(rules: Rules, tenths: int) -> int:
    return rules.card_points * tenths // 10


def _deal_hands(rules: Rules, seating: Seating) -> list[Cards]:
    """Return seat 0's fixed cards, and the others' from a shuffle that is always the same."""
    wanted = (Card(Rank(word[:-1]), Suit(word[-1])) for word in _CARDS.split())
    in_deck = [card for card in wanted if card.rank in rules.ranks]
    first = Cards(in_deck[: seating.cards_each + rules.widow])
    deck = rules.build_deck()
    rest = list((deck - first - Cards([] if rules.has_bidding else [TURNED_CARD])).elements())
    order = sorted(range(len(rest)), key=lambda n: crc32(str(n * _SEED).encode()))
    rest = [rest[n] for n in order]
    size, lacking = seating.cards_each, seating.cards_each + rules.widow - first.total()
    first, rest = first + Cards(rest[:lacking]), rest[lacking:]
    return [first, *(Cards(rest[n * size : (n + 1) * size]) for n in seating.seats[:-1])]


def _choose_bid(rules: Rules, meld: int) -> int:
    """Return a bid to name trump that the meld alone does not cover."""
    hoped = apply_meld_minimum(rules, meld) + _get_share(rules, _COUNTED_ON)
    bids = rules.list_bids(4, above=hoped - 1)
    return next(b for b in bids if decode_meld_bid(rules, b) is None)


def _play_hand(game: Game, hand: Hand, wanted: int) -> ScoredPlay:
    """Score the hand, with seat 0's side taking counters until it has `wanted` card points."""
    rules, others = game.rules, len(game.sides) - 1
    left, counters = list(rules.counters.values()) * len(Suit) * rules.copies, Counter[int]()
    while (points := count_pile_points(rules, counters, last_trick=True)) < wanted:
        counters[left.pop(0)] += 1
    if get_kind(game).has_key(HandKey.CARDS):
        rest = (sum(left[n::others]) for n in range(others))
        hand = replace(hand, cards=BySide([points, *rest]))
    else:
        hand = replace(hand, bidder_cards=points)
    if callers := get_kind(game).list_possible_callers(hand, game.opening_totals):
        hand = replace(hand, called=callers[0])
    (row,) = score_game(replace(game, hands=(hand,))).rows
    assert row.result, "The example has every fact."
    return ScoredPlay(counters, points, hand, row.result, row.after.ending)
