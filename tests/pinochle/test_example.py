from dataclasses import replace

import pytest

from scorekeeper.pinochle.advice import advise_bid
from scorekeeper.pinochle.cards import Cards, Suit
from scorekeeper.pinochle.example import TURNED_CARD, build_example_hand
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Outcome
from scorekeeper.pinochle.rule_sets import DEFAULT_RULES
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.tricks import find_trick_winner
from scorekeeper.pinochle.validation.games import parse_game
from scorekeeper.pinochle.validation.values import parse_cards
from tests.tools.house_rules import BUILT_IN, sample_house_rules
from tests.tools.samples import TODAY


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("KC 10C JC", 1), ("9C AS AD", 0), ("AS 9H 10S", 1), ("AS 9H JH", 2), ("KC AC AC", 1)],
)
def test_highest_trump_or_first_highest_of_the_suit_led_wins(trick, winner):
    cards = [card for word in trick.split() for card in parse_cards(word, DEFAULT_RULES, 1)]
    assert find_trick_winner(cards, Suit.HEARTS) == winner


def test_firehouse_example_follows_the_bid_advice_and_scores_as_by_hand():
    example = build_example_hand(DEFAULT_RULES, DEFAULT_RULES.seatings[0])
    hand = example.play.hand
    assert advise_bid(DEFAULT_RULES, example.hands[0]).bid == hand.bid == 345
    assert (hand.meld, example.needed) == ((240, 30), 105)
    assert (hand.cards, example.play.result.scores) == ((150, 100), (390, 130))
    assert example.set_play.result.scores == (-345, 30 + 250 - example.set_play.hand.cards[0])


@pytest.mark.parametrize("rules", BUILT_IN.values(), ids=BUILT_IN)
def test_built_in_example_makes_its_bid_and_loses_no_points(rules):
    for seating in rules.seatings:
        example = build_example_hand(rules, seating)
        assert not any(line.meld_lost for line in example.play.result.lines)
        assert (example.play.ending, bool(example.set_play)) == (None, rules.has_bidding)


def test_example_is_a_real_deal_that_scores_as_an_entered_game_under_any_rules():
    for rules in [*BUILT_IN.values(), *sample_house_rules(300)]:
        for seating in rules.seatings:
            example = build_example_hand(rules, seating)
            dealt = sum(example.hands, Cards([] if rules.has_bidding else [TURNED_CARD]))
            assert max(dealt.values()) <= rules.copies
            playing = len(get_kind(example.game).list_playing_seats(0))
            assert dealt.total() >= min(
                playing * seating.cards_each + rules.widow, rules.build_deck().total()
            )
            assert example.hands[0].total() == seating.cards_each + rules.widow
            for play in filter(None, (example.play, example.set_play)):
                entered = replace(example.game, hands=(play.hand,), date=TODAY, id="g").as_json()
                assert score_game(parse_game(entered, TODAY)).rows[0].result == play.result
                assert play.hand.cards.total == rules.card_points or play.hand.bidder_cards
            if example.set_play:
                outcomes = example.play.result.outcome, example.set_play.result.outcome
                assert outcomes == (Outcome.MADE, Outcome.SET)
            elif rules.has_bidding:
                assert example.needed > rules.card_points
