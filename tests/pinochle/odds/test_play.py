"""The simulated players, checked with ordinary cards."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.pinochle.cards import Rank, Suit
from scorekeeper.pinochle.meld import count_meld, list_meld_cards, sum_meld_points
from scorekeeper.pinochle.odds.meld import MeldCounter
from scorekeeper.pinochle.odds.packing import PACKED, find_highest, pack_cards, unpack_cards
from scorekeeper.pinochle.odds.passing import CardPasser
from scorekeeper.pinochle.odds.play import TrickPlayer
from scorekeeper.pinochle.rules import Counting, RunExtras
from scorekeeper.pinochle.tricks import find_trick_winner
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.pinochle.validation.values import parse_cards

KEYS = ("partnership", "double-deck")
SUITS, SEEDS = st.sampled_from(Suit), st.integers(0, 10**9)


@st.composite
def generate_rules(draw):
    base = parse_rules(draw(st.sampled_from(KEYS)))
    row = st.lists(st.integers(1, 400), min_size=base.copies, max_size=base.copies).map(sorted)
    house = {
        "meld": draw(st.dictionaries(st.sampled_from(list(base.meld)), row)),
        "run_extras": draw(st.sampled_from(RunExtras)),
        "counting": draw(st.sampled_from(Counting)) if base.is_single_deck else base.counting,
    }
    return parse_rules(base.key, house)


def deal_hands(rules, random):
    deck = list(rules.build_deck().elements())
    random.shuffle(deck)
    return [deck[seat::4] for seat in range(4)]


def list_legal_cards(hand, trick, trump):
    def list_higher(cards, than):
        return [card for card in cards if list(Rank).index(card.rank) < list(Rank).index(than.rank)]

    if not trick:
        return hand
    if following := [card for card in hand if card.suit is trick[0].suit]:
        return list_higher(following, trick[0]) or following
    trumps, best = (
        [card for card in hand if card.suit is trump],
        trick[find_trick_winner(trick, trump)],
    )
    return (best.suit is trump and list_higher(trumps, best)) or trumps or hand


class RecordingPlayer(TrickPlayer):
    def __init__(self, rules, trump):
        super().__init__(rules, trump)
        self.plays = []

    def choose_lead(self, seat, hand):
        return self.record(seat, super().choose_lead(seat, hand))

    def choose_follow(self, seat, *state):
        return self.record(seat, super().choose_follow(seat, *state))

    def record(self, seat, choice):
        self.plays.append((seat, choice.card))
        return choice


@given(generate_rules(), SUITS, SEEDS)
def test_every_card_is_legal_and_every_point_is_accounted_for(rules, trump, seed):
    hands, player = deal_hands(rules, Random(seed)), RecordingPlayer(rules, trump)
    result = player.play_deal(list(map(pack_cards, hands)))
    points, tricks, leader = [0, 0], [0, 0], 0
    for start in range(0, len(player.plays), 4):
        trick = []
        for place, (seat, card) in enumerate(player.plays[start : start + 4]):
            assert seat == (leader + place) % 4
            assert card in list_legal_cards(hands[seat], trick, trump)
            hands[seat].remove(card)
            trick.append(card)
        leader = (leader + find_trick_winner(trick, trump)) % 4
        points[leader % 2] += sum(rules.counters.get(card.rank, 0) for card in trick)
        tricks[leader % 2] += 1
    points[leader % 2] += rules.last_trick
    assert (hands, result, sum(points)) == ([[]] * 4, (points, tricks), rules.card_points)


@given(generate_rules(), SUITS, SEEDS)
def test_no_player_sees_another_hand(rules, trump, seed):
    """Swap two cards between two seats. Until one of those plays differently, nobody else does."""
    random, plays = Random(seed), []
    hands, (one, other) = deal_hands(rules, random), random.sample(range(4), 2)
    for _ in range(2):
        player = RecordingPlayer(rules, trump)
        player.play_deal(list(map(pack_cards, hands)))
        plays.append(player.plays)
        hands[one][0], hands[other][0] = hands[other][0], hands[one][0]
    differing = [before[0] for before, after in zip(*plays, strict=True) if before != after]
    assert set(differing[:1]) <= {one, other}


@given(generate_rules(), SUITS, st.data())
def test_quick_meld_counter_agrees_with_the_real_one(rules, trump, data):
    shapes = [list_meld_cards(kind, suit) for kind in rules.meld for suit in (trump, *Suit)]
    picked = data.draw(st.lists(st.sampled_from(shapes), max_size=10))
    extra = data.draw(st.lists(st.sampled_from(list(rules.build_deck())), min_size=1, max_size=8))
    held = Counter([*extra, *(card for shape in picked for card in shape)]) & rules.build_deck()
    counter, packed = MeldCounter(rules, trump), pack_cards(held.elements())
    points = sum_meld_points(count_meld(rules, held, trump))
    without = sum_meld_points(count_meld(rules, held - Counter(extra[:1]), trump))
    assert (counter.count(packed), counter.count_loss(packed, PACKED[extra[0]])) == (
        points,
        points - without,
    )


@given(generate_rules(), SUITS, st.integers(0, 4), SEEDS)
def test_passing_moves_no_more_cards_than_it_may(rules, trump, count, seed):
    bidder, partner = map(Counter, deal_hands(rules, Random(seed))[:2])
    passer = CardPasser(replace(rules, pass_cards=count), trump, MeldCounter(rules, trump))
    after = list(
        map(unpack_cards, passer.exchange(*(pack_cards(n.elements()) for n in (bidder, partner))))
    )
    assert (after[0] + after[1], after[0].total()) == (bidder + partner, bidder.total())
    assert (after[0] - bidder).total() <= count


def test_partner_passes_trumps_then_a_pinochle_card_and_gets_unmelded_counters():
    rules = parse_rules("partnership")
    texts = ("AS 10S KS JS 9S KH QH 10H KC JC 9C AD", "QS JD AH AC 10C QC 9H JH KD QD 9D 10D")
    bidder, partner = (parse_cards(text, rules, 12) for text in texts)
    passer = CardPasser(replace(rules, pass_cards=3), Suit.SPADES, MeldCounter(rules, Suit.SPADES))
    after = unpack_cards(passer.exchange(pack_cards(bidder), pack_cards(partner))[0])
    assert sorted(map(str, after - bidder)) == ["AC", "JD", "QS"]
    assert sorted(map(str, bidder - after)) == ["10H", "JC", "KC"]


class PartlyRandomPlayer(TrickPlayer):
    def __init__(self, rules, trump, random_seats, random):
        super().__init__(rules, trump)
        self.random_seats, self.random = random_seats, random

    def choose_lead(self, seat, hand):
        return self.pick(hand) if seat in self.random_seats else super().choose_lead(seat, hand)

    def choose_follow(self, seat, hand, legal, *state):
        if seat in self.random_seats:
            return self.pick(legal)
        return super().choose_follow(seat, hand, legal, *state)

    def pick(self, packed):
        for _ in range(self.random.randrange(packed % 31)):
            packed -= find_highest(packed).packed
        return find_highest(packed)


def measure_gain_over_random_play(key, deals=5000):
    """Return the card points a hand that bidders gain by the strategy, against random defenders."""
    rules, random, gains = parse_rules(key), Random(5), []
    players = {
        suit: [PartlyRandomPlayer(rules, suit, seats, random) for seats in ({1, 3}, {0, 1, 2, 3})]
        for suit in Suit
    }
    for _ in range(deals):
        hands = deal_hands(rules, random)
        [(longest, _)] = Counter(card.suit for card in hands[0]).most_common(1)
        skilled, unskilled = (n.play_deal(list(map(pack_cards, hands))) for n in players[longest])
        gains.append(skilled.points[0] - unskilled.points[0])
    return mean(gains)


@pytest.mark.parametrize(("key", "least"), [("partnership", 25), ("double-deck", 6)])
def test_strategy_is_better_than_chance(key, least):
    assert measure_gain_over_random_play(key) >= least
