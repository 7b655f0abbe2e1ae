from collections import Counter
from itertools import pairwise
from math import sqrt
from random import Random

import pytest

from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.odds.chances import compute_odds
from scorekeeper.pinochle.odds.simulation import Simulator
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.pinochle.validation.values import parse_cards

HEARTS = "KS QS AH 10H KH QH QH QC QC JC QD 9D"
DOUBLE_RUN = "AH AH 10H 10H KH KH QH QH JH JH 9S 9C"
DOUBLE_DECK = "AS AS 10S KS QS AH 10H QH AC AC 10C 10C QC QC QC JC JC AD KD QD"


def compute(cards, trump=None, key="partnership", **house):
    rules = parse_rules(key, house)
    return compute_odds(rules, parse_cards(cards, rules, 20), trump and Suit(trump))


@pytest.mark.parametrize(
    ("key", "passed", "cards", "trump", "chances", "tolerance"),
    [
        (
            "partnership",
            3,
            "AS QS JS JS 9S KH AC KC JC 9C 9C JD",
            "C",
            {250: 0.91, 270: 0.81, 310: 0.53},
            0.1,
        ),
        ("partnership", 3, HEARTS, "H", {300: 0.9, 340: 0.76, 400: 0.51}, 0.1),
        (
            "partnership",
            4,
            "KS QS 9S AH QH JH JH 9H AC 9C QD JD",
            "H",
            {250: 0.9, 280: 0.77, 330: 0.52},
            0.1,
        ),
        ("double-deck", 0, DOUBLE_DECK, "C", {58: 0.91, 60: 0.87, 65: 0.69}, 0.12),
        ("partnership", 3, DOUBLE_RUN, "H", {1500: 1}, 0),
    ],
)
def test_reference_hands(key, passed, cards, trump, chances, tolerance):
    odds = compute(cards, None, key, pass_cards=passed)
    assert odds == compute(cards, trump, key, pass_cards=passed)
    assert {bid: odds.chances[bid] for bid in chances} == pytest.approx(chances, abs=tolerance)


@pytest.mark.parametrize("passed", [3, 4])
@pytest.mark.parametrize(
    ("cards", "meld"),
    [
        ("KS QS QS AH AH 10H KH QH JH 9C JD JD", 470),  # a double pinochle
        ("KS KS KC KC KD KD AH 10H KH KH QH JH", 950),  # double kings
    ],
)
def test_bidder_passes_back_a_trump_rather_than_break_a_big_meld(cards, meld, passed):
    odds = compute(cards, pass_cards=passed)
    assert (odds.trump, odds.chances[meld + 50] > 0.9) == (Suit.HEARTS, True)


def test_enough_deals_are_played_for_a_standard_error_within_the_limit(monkeypatch):
    played = []
    monkeypatch.setattr(
        Simulator, "find_highest_bid_made", lambda _, deal: played.append(deal) or 0
    )
    compute(DOUBLE_RUN, "H")
    assert sqrt(0.5 * 0.5 / len(set(played))) <= 0.015


def test_chances_fall_over_every_legal_bid_and_give_both_figures():
    odds = compute(DOUBLE_DECK, key="double-deck")
    assert list(odds.chances) == parse_rules("double-deck").list_bids(len(odds.chances))
    assert all(high >= low > 0 for high, low in pairwise(odds.chances.values()))
    for bid, least in ((odds.safe_bid, 0.9), (odds.stretch_bid, 0.6)):
        assert [n for n, chance in odds.chances.items() if chance >= least][-1] == bid


def test_order_of_the_cards_does_not_matter():
    assert compute(" ".join(reversed(HEARTS.split()))) == compute(HEARTS)


def test_house_rules_decide_the_score():
    usual = compute(HEARTS, "H")
    assert compute(HEARTS, "H", scale=1).chances == {
        bid // 10: n for bid, n in usual.chances.items()
    }
    doubled = compute(DOUBLE_RUN, "H").stretch_bid
    assert compute(DOUBLE_RUN, "H", meld={"run": [150, 300]}).stretch_bid == doubled - 1200
    assert compute(HEARTS, "H", min_cards=240).chances.get(250, 0) < 0.05
    assert compute(HEARTS, "H", min_meld=1000).stretch_bid is None
    assert compute(HEARTS, "H", pass_cards=3).stretch_bid > (usual.stretch_bid or 250) + 50


def test_railroad_makes_any_bid():
    hand = "AH AH 10H 10H KH KH QH QH AS AS AC AD"
    assert compute(hand, "H", railroad=True).chances[5000] > 0.5
    assert 5000 not in compute(hand, "H").chances


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "passed"), [("partnership", 0), ("partnership", 3), ("double-deck", 0)]
)
def test_advised_suit_is_the_best_of_the_four_played_in_full(key, passed):
    rules, random = parse_rules(key, {"pass_cards": passed}), Random(1)

    def rate(odds):
        return odds.stretch_bid or 0, odds.chances.get(rules.min_bid, 0)

    for _ in range(12):
        held = Counter(random.sample(list(rules.build_deck().elements()), rules.count_max_cards()))
        best = max(rate(compute_odds(rules, held, suit)) for suit in Suit)
        assert rate(compute_odds(rules, held)) == pytest.approx(best, abs=0.02)


@pytest.mark.parametrize(
    ("key", "house", "cards", "field"),
    [
        *(
            (key, {}, HEARTS, "rules")
            for key in ("firehouse", "three-handed", "colliers", "auction")
        ),
        ("partnership", {"sides": 4}, HEARTS, "rules"),
        ("six-handed", {"sides": 2}, HEARTS, "rules"),
        ("partnership", {}, HEARTS[:-3], "cards"),
    ],
)
def test_other_games_and_short_hands_are_refused(key, house, cards, field):
    with pytest.raises(InputError) as refusal:
        compute(cards, None, key, **house)
    assert refusal.value.field == field
