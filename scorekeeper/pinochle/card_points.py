"""Card points that follow from the ones given, or from a count of the pile."""

from collections.abc import Mapping, Sequence

from scorekeeper.pinochle.cards import Rank, Suit
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.seating import BySide


def played_out(rules: Rules, hand: Hand) -> bool:
    return hand.meld.all_in and hand.cards.all_in and hand.cards.total == rules.card_points


def called_part_way(rules: Rules, hand: Hand) -> bool:
    return hand.called is not None and hand.cards.total < rules.card_points


def filled(rules: Rules, hand: Hand) -> BySide:
    """The card points, with those that are left over given to whoever must have them."""
    left = rules.card_points - hand.cards.total
    if called_part_way(rules, hand) or left < 0 or (left and hand.cards.count(None) != 1):
        return hand.cards
    return BySide(left if n is None else n for n in hand.cards)


def counter_groups(rules: Rules) -> Mapping[int, list[Rank]]:
    """The ranks that are counted together, by what each card is worth."""
    groups: dict[int, list[Rank]] = {}
    for rank, worth in rules.counters.items():
        groups.setdefault(worth, []).append(rank)
    return groups


def in_deck(rules: Rules, ranks: Sequence[Rank]) -> int:
    return len(ranks) * len(Suit) * rules.copies


def pile_points(rules: Rules, counts: Mapping[int, int], *, last_trick: bool) -> int:
    """`counts` says how many cards of each worth a side took."""
    points = rules.last_trick if last_trick else 0
    for worth, ranks in counter_groups(rules).items():
        count, most = counts.get(worth, 0), in_deck(rules, ranks)
        if not 0 <= count <= most:
            raise Refused(f"A count of cards must be from 0 to {most}, not {count}.", "cards")
        points += worth * count
    return points
