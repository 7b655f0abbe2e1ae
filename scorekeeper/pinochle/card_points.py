"""Card points that follow from the ones given, or from a count of the pile."""

from collections.abc import Mapping, Sequence

from scorekeeper.pinochle.cards import Rank, Suit
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import BySide


def is_played_out(rules: Rules, hand: Hand) -> bool:
    is_counted = hand.meld.is_complete and hand.cards.is_complete
    return is_counted and hand.cards.total == rules.card_points


def is_called_mid_hand(rules: Rules, hand: Hand) -> bool:
    return hand.called is not None and hand.cards.total < rules.card_points


def fill_card_points(rules: Rules, hand: Hand) -> BySide:
    """Return the card points, with the remainder given to whoever must have it."""
    left = rules.card_points - hand.cards.total
    if is_called_mid_hand(rules, hand) or left < 0 or (left and hand.cards.count(None) != 1):
        return hand.cards
    return BySide(left if n is None else n for n in hand.cards)


def group_counters(rules: Rules) -> Mapping[int, list[Rank]]:
    """Return the ranks that are counted together, by what each card is worth."""
    groups: dict[int, list[Rank]] = {}
    for rank, worth in rules.counters.items():
        groups.setdefault(worth, []).append(rank)
    return groups


def count_in_deck(rules: Rules, ranks: Sequence[Rank]) -> int:
    return len(ranks) * len(Suit) * rules.copies


def count_pile_points(rules: Rules, counts: Mapping[int, int], *, last_trick: bool) -> int:
    """Return a side's card points, given how many cards of each value it took."""
    points = rules.last_trick if last_trick else 0
    for worth, ranks in group_counters(rules).items():
        count, limit = counts.get(worth, 0), count_in_deck(rules, ranks)
        if not 0 <= count <= limit:
            raise InputError(f"A count of cards must be from 0 to {limit}, not {count}.", "cards")
        points += worth * count
    return points
