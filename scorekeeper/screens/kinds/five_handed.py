"""The words for five-handed, in which the bidder calls a partner for each hand."""

from collections.abc import Iterable

from scorekeeper.pinochle.example import PARTNER, ExampleHand, ScoredPlay
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.seating import Lineup, Seating
from scorekeeper.screens.kinds.bidding import BiddingWords


class FiveHandedWords(BiddingWords):
    def describe_game(self) -> str:
        return f"Two decks. Bids start at {self.rules.min_bid}, and the bidder calls a partner."

    def describe_seating(self, seating: Seating) -> str:
        return "Partners change with every hand."

    def characterize_game(self, seating: Seating) -> str:
        return "The bidder calls a partner"

    def describe_team(self, lineup: Lineup, hand: Hand) -> str:
        if hand.partner is None:
            return ""
        return "alone" if hand.partner == hand.bidder else f"with {lineup.get_name(hand.partner)}"

    def list_printed_facts(self, lineup: Lineup, hand: Hand) -> Iterable[str]:
        if team := self.describe_team(lineup, hand):
            yield f"Played {team}."
        yield from super().list_printed_facts(lineup, hand)

    def introduce_trump(self, seating: Seating) -> str:
        return (
            "A *bid* is a promise that you and a partner will score at least that many points in "
            "this hand, meld and card points together. Whoever bids highest is the *bidder*, and "
            "picks trump."
        )

    def explain_seating(self, seating: Seating) -> str:
        return "There are 5 players, each with their own score. Partners change with every hand."

    def explain_signals(self) -> Iterable[str]:
        yield (
            "The bidder asks for a card, and whoever holds it is the *partner* for this hand. The "
            "other three defend. The bidder may play alone instead."
        )

    def explain_scoring(self, seating: Seating) -> Iterable[str]:
        yield (
            "The bidder and partner add both their melds to the card points that they took. If "
            "that reaches the bid, each scores the whole sum. If not, they are *set*, and each "
            "subtracts the bid."
        )
        yield "Each defender scores their own meld, plus all the card points that the three took."
        yield "A team that takes no card points scores no meld."
        yield from self.explain_throw_in()

    def narrate_trump(self, example: ExampleHand) -> str:
        partner = example.game.players[PARTNER]
        return f"{super().narrate_trump(example)} {partner} has the card she calls for."

    def narrate_outcome(self, game: Game, play: ScoredPlay, bidders: str) -> str:
        return f"{super().narrate_outcome(game, play, bidders)} Both partners get the same score."
