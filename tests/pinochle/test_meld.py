from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.pinochle import card_points, meld
from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import MeldKind, RunExtras
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.pinochle.validation.values import parse_cards
from tests.tools.house_rules import WITH_MELD
from tests.tools.strategies import generate_rules

RULES_WITH_MELD = generate_rules().filter(lambda rules: rules.has_meld and not rules.sides)

WORLD = "KS QS KH QH KC QC KD QD"
RUN = "AH 10H KH QH JH"


def find_melds(cards, trump, key=None, **house):
    rules = parse_rules(key, house)
    return meld.count_meld(rules, parse_cards(cards, rules, 20), trump and Suit(trump))


def count_by_name(names, **house):
    rules = parse_rules(None, house)
    by_name = {str(each): each for each in meld.list_nameable_melds(rules)}
    return meld.count_named_melds(rules, Counter(map(by_name.get, names.split())), Suit.DIAMONDS)


def count_points(*args, **house):
    return meld.sum_meld_points(find_melds(*args, **house))


@pytest.mark.parametrize(
    ("cards", "trumps", "points"),
    [
        (WORLD, "SHCD", 240),
        (f"{WORLD} AH 10H JH", "H", 350),
        (RUN, "H", 150),
        (RUN, "C", 20),
        (f"{RUN} KH", "H", 150),
        (f"{RUN} KH QH", "H", 190),
        ("KH KH QH QH", "H", 80),
        ("JS 9S JH 9H JC 9C JD 9D", "SHCD", 50),
        ("QS QS JD", "SHCD", 40),
        (f"{RUN} {RUN} 9H 9H", "H", 1520),
        ("AS AS TS TS KS KS QS QS JS JS JD JD", "S", 1800),
        ("KS KS KH KH KC KC KD KD QS QS JD JD", "S", 1180),
        ("AD TD KD QD JD 9D KS QS", "D", 220),
        (f"{RUN} 9H", [None], 20),
        ("", "S", 0),
    ],
)
def test_firehouse_meld_totals(cards, trumps, points):
    assert {count_points(cards, trump) for trump in trumps} == {points}


MELD_TABLE = {
    RUN: ((150, 1500), (150, 300), (15, 150, 225, 300)),
    "KH QH": ((40, 80), (40, 80), (4, 8, 12, 16)),
    "KC QC": ((20, 40), (20, 40), (2, 4, 6, 8)),
    "9H": ((10, 20), (10, 20), ()),
    "QS JD": ((40, 300), (40, 80), (4, 30, 60, 90)),
    "AS AH AC AD": ((100, 1000), (100, 1000), (10, 100, 150, 200)),
    "KS KH KC KD": ((80, 800), (80, 800), (8, 80, 120, 160)),
    "QS QH QC QD": ((60, 600), (60, 600), (6, 60, 90, 120)),
    "JS JH JC JD": ((40, 400), (40, 400), (4, 40, 60, 80)),
}


@pytest.mark.parametrize(
    ("key", "column"),
    [
        ("firehouse", 0),
        ("partnership", 0),
        ("three-handed", 0),
        ("colliers", 1),
        ("double-deck", 2),
    ],
)
def test_every_cell_of_the_meld_table(key, column):
    for cards, rows in MELD_TABLE.items():
        counted = [count_points(f"{cards} " * n, "H", key) for n, _ in enumerate(rows[column], 1)]
        assert tuple(counted) == rows[column], cards


def test_around_the_world_is_the_sum_of_its_parts():
    (world,) = find_melds(WORLD, "H")
    assert (world.name, [part.points for part in world.parts]) == (
        "Around the World",
        [40, 20, 20, 20, 80, 60],
    )


@pytest.mark.parametrize(
    ("extras", "totals"),
    [("none", [150, 150, 190]), ("spare", [150, 190, 230]), ("marriage", [190, 190, 230])],
)
def test_run_extras_rule_sets_what_counts_with_a_run(extras, totals):
    assert [
        count_points(f"{RUN} {more}", "H", run_extras=extras) for more in ("", "KH", "KH QH")
    ] == totals


def test_double_trump_marriage_at_300_beats_the_run_it_breaks():
    assert count_points(f"{RUN} KH QH", "H", meld={"royal_marriage": [40, 300]}) == 300


def search_best_meld(rules, held, trump):
    """Tries every number of every meld, keeping the layouts that use no card twice in a class."""

    def get_points(key, n):
        return rules.meld[key][n - 1] if n and key in rules.meld else 0

    def search_layouts(options, value):
        layouts = product(range(rules.copies + 1), repeat=len(options))
        used = (
            (ns, Counter(c for n, cs in zip(ns, options, strict=True) for c in cs * n))
            for ns in layouts
        )
        return max(value(*ns) for ns, cards in used if cards <= held)

    def score_suit(suit):
        king, queen = "K" + suit, "Q" + suit
        if suit != trump:
            return search_layouts([[king, queen]], lambda n: get_points("marriage", n))

        def score_trump_layout(runs, pairs, kings, queens):
            if rules.run_extras == "spare" and runs == 1:
                return get_points("run", 1) + (kings + queens) * get_points("royal_marriage", 1)
            again = runs if rules.run_extras == "marriage" else 0
            return get_points("run", runs) + get_points("royal_marriage", pairs + again)

        run = [rank + suit for rank in ("A", "10", "K", "Q", "J")]
        nines = search_layouts([["9" + suit]], lambda n: get_points("dix", n))
        return search_layouts([run, [king, queen], [king], [queen]], score_trump_layout) + nines

    arounds = {"aces": "A", "kings": "K", "queens": "Q", "jacks": "J"}
    return (
        sum(map(score_suit, "SHCD"))
        + sum(
            search_layouts([[r + s for s in "SHCD"]], lambda n, k=k: get_points(k, n))
            for k, r in arounds.items()
        )
        + search_layouts([["QS", "JD"]], lambda n: get_points("pinochle", n))
    )


@given(RULES_WITH_MELD, st.sampled_from(["S", "H", "D", None]), st.randoms(use_true_random=True))
@settings(max_examples=400)
def test_count_meld_matches_exhaustive_search(rules, trump, random):
    deck = [rank + suit for rank in rules.ranks for suit in "SHCD"] * rules.copies
    random.shuffle(deck)
    # A fair deal seldom holds a big meld, so the deck is stacked.
    wanted = random.choice([trump or "S", "KQ", "A", "QJ", "-"])
    deck.sort(key=lambda card: not (set(card) & set(wanted) and random.random() < 0.85))
    held = Counter(deck[: rules.count_max_cards()])
    found = meld.count_meld(
        rules, parse_cards(list(held.elements()), rules, 20), trump and Suit(trump)
    )
    assert meld.sum_meld_points(found) == search_best_meld(rules, held, trump)
    assert all(Counter(map(str, each.cards)) <= held for each in found)


@pytest.mark.parametrize(
    ("names", "points"),
    [
        ("run dix S pinochle", 220),
        ("pinochle pinochle", 300),
        ("world", 240),
        ("world run", 390),  # a run in diamonds brings the jack of a pinochle
        ("world kings", 240),
        ("world S", 260),
        ("world D", 280),
        ("kings queens", 240),
        ("run queens", 250),
        ("run D", 190),
        ("D D", 80),
        ("S H C D kings queens", 240),
    ],
)
def test_named_melds_add_up_with_doubles_at_their_own_values(names, points):
    assert meld.sum_meld_points(count_by_name(names)) == points


def test_named_melds_break_up_a_run_for_a_double_trump_marriage_at_300():
    assert meld.sum_meld_points(count_by_name("run D", meld={"royal_marriage": [40, 300]})) == 300


@pytest.mark.parametrize(
    ("names", "why"),
    [
        ("run run D", "king of diamonds"),
        ("world S S", "king of spades"),
        ("aces aces kings kings", "need 16 cards, and a hand holds 12"),
    ],
)
def test_impossible_set_of_named_melds_is_rejected(names, why):
    with pytest.raises(InputError, match=why):
        count_by_name(names)


def pick_rules_and_trump(random, key, extras):
    """Return rules with a random meld table, and a trump suit or None."""
    base = RULE_SETS[key]
    rows = {
        str(kind): sorted(random.choices([0, 10, 40, 150, 300, 900], k=base.copies))
        for kind in base.meld
        if random.random() < 0.4
    }
    return parse_rules(key, {"run_extras": extras, "meld": rows}), random.choice([*Suit, None])


def name_melds(rules, held, trump, say_world):
    """Return the melds that a player with these cards would tap."""
    named = Counter({suit: meld.count_meld_copies(held, MeldKind.MARRIAGE, suit) for suit in Suit})
    world = say_world and all(named.values())
    for kind in meld.list_nameable_melds(rules, with_trump=bool(trump)):
        if isinstance(kind, MeldKind):
            named[kind] = meld.count_meld_copies(held, kind, trump or Suit.SPADES)
    runs = named[MeldKind.RUN]
    if runs and rules.run_extras is RunExtras.SPARE:
        named.update({r: held[Card(r, trump)] - named[trump] for r in (Rank.KING, Rank.QUEEN)})
    named.subtract(suit for suit in Suit if world and not (runs and suit == trump))
    named.subtract([trump] * runs)
    named[meld.ExtraMeld.WORLD] = int(world)
    return +named


@pytest.mark.parametrize("extras", RunExtras)
@pytest.mark.parametrize("key", WITH_MELD)
def test_named_melds_and_cards_give_one_total_for_one_hand(key, extras):
    random = Random(f"{key} {extras}")
    for _ in range(400):
        rules, trump = pick_rules_and_trump(random, key, extras)
        deck = [Card(rank, suit) for rank in rules.ranks for suit in Suit] * rules.copies
        random.shuffle(deck)
        wanted = set(random.choice([[trump], [trump, "Q"], ["K", "Q"], ["Q", "J"], ["A"], []]))
        deck.sort(key=lambda card: not (set(card) & wanted and random.random() < 0.85))
        held = Cards(deck[: rules.count_max_cards()])
        named = name_melds(rules, held, trump, say_world=random.random() < 0.5)
        by_name = meld.count_named_melds(rules, named, trump)
        assert by_name == meld.count_meld(rules, held, trump), (rules.house, held, trump)


@pytest.mark.parametrize("key", WITH_MELD)
def test_random_named_melds_are_rejected_or_fit_in_one_hand(key):
    random, refused = Random(key), 0
    for _ in range(400):
        rules, trump = pick_rules_and_trump(random, key, random.choice(list(RunExtras)))
        offered = meld.list_nameable_melds(rules, with_trump=bool(trump))
        some = random.sample(list(offered), random.randint(1, 5))
        named = Counter({each: random.randint(1, offered[each]) for each in some})
        try:
            found = meld.count_named_melds(rules, named, trump)
        except InputError:
            refused += 1
            continue
        laid = Cards()
        for each in found:
            laid |= Cards(each.cards)
        assert laid.total() <= rules.count_max_cards()
        assert max(laid.values(), default=0) <= rules.copies
    assert 0 < refused < 400


def test_parse_cards_accepts_varied_notation():
    rules = parse_rules()
    held = parse_cards("as,10s  Ts, A♠\ufe0f q♦", rules, 12)
    assert Counter(map(str, held.elements())) == {"AS": 2, "10S": 2, "QD": 1}


@pytest.mark.parametrize(
    ("key", "house", "counts", "points"),
    [
        ("firehouse", {}, {10: 9, 5: 7}, 135),
        ("partnership", {}, {10: 13}, 140),
        ("double-deck", {}, {1: 27}, 29),
        ("colliers", {"counting": "eleven-four"}, {11: 8, 10: 8, 4: 8, 3: 8, 2: 8}, 250),
    ],
)
def test_pile_points_include_the_last_trick(key, house, counts, points):
    rules = parse_rules(key, house)
    assert card_points.count_pile_points(rules, counts, last_trick=True) == points
    assert (
        card_points.count_pile_points(rules, counts, last_trick=False) == points - rules.last_trick
    )
