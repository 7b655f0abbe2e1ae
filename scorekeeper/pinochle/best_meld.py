"""Estimates the most meld that one side can hold, to catch a mistyped number."""

from scorekeeper.pinochle.cards import Cards, Suit
from scorekeeper.pinochle.meld import count_meld, list_meld_cards, sum_meld_points
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Seating

TRUMP = Suit.DIAMONDS  # so that a run and a pinochle share the jack


def estimate_best_meld(rules: Rules, seating: Seating) -> int:
    """Return the meld of a side whose players each take the best that is left in the deck.

    Some deal gives this much, so every impossible meld is above it. A few possible ones are too.
    """
    deck = rules.build_deck()
    # Two players draw from the stock as they play, so each sees half the deck.
    size = max(seating.cards_each + rules.widow, deck.total() // seating.players)
    shapes = dict.fromkeys(list_meld_cards(kind, suit) for kind in rules.meld for suit in Suit)
    melds = [Cards(cards * copies) for cards in shapes for copies in range(1, rules.copies + 1)]

    def count_side_meld(held: Cards) -> int:
        left, total = deck, 0
        for _ in seating.list_side_seats(0):
            held = _fill_hand(rules, held, [meld for meld in melds if meld <= left], size)
            left, total, held = left - held, total + _count_points(rules, held), Cards()
        return total

    # The best first hand may leave a partner nothing, so each kind of meld is tried as a start.
    starts = (Cards(cards * rules.copies) for cards in shapes)
    return max(
        count_side_meld(start) for start in starts if start <= deck and start.total() <= size
    )


def _fill_hand(rules: Rules, held: Cards, melds: list[Cards], size: int) -> Cards:
    """Add whichever meld gains the most, until no more fit."""
    while True:
        fitting = [held, *(held | meld for meld in melds if (held | meld).total() <= size)]
        best = max(fitting, key=lambda hand: _count_points(rules, hand))
        if best == held:
            return held
        held = best


def _count_points(rules: Rules, held: Cards) -> int:
    return sum_meld_points(count_meld(rules, held, TRUMP))
