"""Card points that follow from the ones given, from a count of the pile, or need a question."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from .cards import Rank, Suit
from .game import Game
from .hand import Hand, Numbers, total
from .rules.rules import Rules
from .scoring.score import score_hand
from .validation.values import whole


def called_part_way(rules: Rules, hand: Hand) -> bool:
    return hand.called is not None and total(hand.cards) < rules.card_points


def filled(rules: Rules, hand: Hand) -> Numbers:
    """The card points, with those that are left over given to whoever must have them."""
    left = rules.card_points - total(hand.cards)
    if called_part_way(rules, hand) or left < 0 or (left and hand.cards.count(None) != 1):
        return hand.cards
    return tuple(left if n is None else n for n in hand.cards)


def trick_answers(game: Game, hand: Hand, totals: Sequence[int]) -> list[tuple[int, ...]]:
    """The answers to "who took no trick?" that score differently. Empty: no need to ask."""
    cards = filled(game.rules, hand)
    pointless = [side for side, points in enumerate(cards) if points == 0]
    if not pointless or None in cards:
        return []
    answers: dict[object, tuple[int, ...]] = {}
    for count in range(len(pointless) + 1):
        for sides in combinations(pointless, count):
            result = score_hand(game, replace(hand, cards=cards, no_tricks=sides), totals)
            answers.setdefault(result and (result.scores, result.railroad), sides)
    return list(answers.values()) if len(answers) > 1 else []


def counter_groups(rules: Rules) -> Mapping[int, list[Rank]]:
    """The ranks that are counted together, by what each card is worth."""
    groups: dict[int, list[Rank]] = {}
    for rank, worth in rules.counters.items():
        groups.setdefault(worth, []).append(rank)
    return groups


def in_deck(rules: Rules, ranks: Sequence[Rank]) -> int:
    return len(ranks) * len(Suit) * rules.copies


def pile_points(rules: Rules, counts: Mapping[int, int], last_trick: bool) -> int:
    """`counts` says how many cards of each worth a side took."""
    points = rules.last_trick if last_trick else 0
    for worth, ranks in counter_groups(rules).items():
        most = in_deck(rules, ranks)
        points += worth * whole(counts.get(worth, 0), "cards", "A count of cards", 0, most)
    return points
