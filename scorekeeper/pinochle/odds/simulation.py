"""Deals the unseen cards at random, and finds the highest bid that each deal would make."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from scorekeeper.pinochle import result
from scorekeeper.pinochle.cards import Cards, Suit
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.odds.meld import MeldCounter
from scorekeeper.pinochle.odds.packing import PACKED, Packed, pack_cards
from scorekeeper.pinochle.odds.passing import CardPasser
from scorekeeper.pinochle.odds.play import TrickPlayer
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import BySide

Deal = tuple[Packed, Packed, Packed, Packed]  # by seat, the bidder's first


def generate_deals(rules: Rules, held: Cards) -> Iterator[Deal]:
    """Yield deals without end. The same cards always get the same ones."""
    own, size = pack_cards(held.elements()), held.total()
    unseen = sorted(PACKED[card] for card in (rules.build_deck() - held).elements())
    draw = Random(own).random  # unlike `shuffle`, it is the same in every version of Python
    while True:
        unseen.sort(key=lambda _: draw())
        yield own, sum(unseen[:size]), sum(unseen[size:-size]), sum(unseen[-size:])


class Simulator:
    def __init__(self, rules: Rules, trump: Suit) -> None:
        self._game, self._meld = Game(rules, players=("",) * 4), MeldCounter(rules, trump)
        self._passer = CardPasser(rules, trump, self._meld)
        self._player = TrickPlayer(rules, trump)
        self._scored: dict[tuple[int, int, bool, bool], int] = {}

    def find_highest_bid_made(self, deal: Deal) -> int:
        bidder, left, partner, right = deal
        bidder, partner = self._passer.exchange(bidder, partner)
        meld = self._meld.count(bidder) + self._meld.count(partner)
        points, tricks = self._player.play_deal((bidder, left, partner, right))
        outcome = meld, points[0], tricks[0] > 0, tricks[1] > 0
        if outcome not in self._scored:
            self._scored[outcome] = self._score(*outcome)
        return self._scored[outcome]

    def _score(self, meld: int, points: int, *took_trick: bool) -> int:
        game = self._game
        cards = BySide([points, game.rules.card_points - points])
        no_tricks = tuple(side for side in game.sides if not took_trick[side])
        hand = replace(game.blank_hand, meld=BySide([meld, 0]), cards=cards, no_tricks=no_tricks)
        line = result.score_meld_and_cards(game.rules, hand, 0)
        return result.find_highest_bid_made(
            line, has_railroad=result.find_railroad_winner(game, hand) == 0
        )
