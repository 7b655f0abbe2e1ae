"""The words for a game of bidding, which the other kinds start from."""

from collections.abc import Iterable

from scorekeeper.pinochle import needs
from scorekeeper.pinochle.example import TRUMP, ExampleHand
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.rules import BothOut, Rules
from scorekeeper.pinochle.seating import Seating
from scorekeeper.screens.text import conjugate, name_side_kind


class BiddingWords:
    """A game's labels, and the sentences of How to play.

    An `explain` method states a rule, and is printed. An `introduce` one is for a beginner.
    In both, a *term* that is being defined is shown in bold.
    """

    trump_heading = "Bidding"
    trump_question = "What is trump?"
    hand_heading = "Bid"
    contract_headings: tuple[str, ...] = ("Bidder", "Bid")
    calculator_label = "Meld calculator"
    win_from_behind = "and made the bid"  # follows "Reached 1500"

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def describe_game(self) -> str:
        """Return how a player would know this game, whatever they call it."""
        decks = "One deck" if self.rules.is_single_deck else "Two decks"
        widow = ", and the bidder gets extra cards (the widow)" if self.rules.widow else ""
        return f"{decks}. Bids start at {self.rules.min_bid}{widow}."

    def list_hand_steps(self, seating: Seating) -> dict[str, str]:
        """Return what happens between the deal and the score, by the name of each step."""
        return {
            "Bid": "for the right to pick trump, the strongest suit.",
            "Meld": "by showing the combinations in your hand.",
            "Play": "your cards, one trick at a time.",
        }

    def introduce_trump(self, seating: Seating) -> str:
        who = "your team" if seating.has_partners else "you"
        return (
            f"A *bid* is a promise that {who} will score at least that many points in this hand, "
            "meld and card points together. Whoever bids highest is the *bidder*, and picks "
            "trump. Bid when you have good meld and a long suit with high cards."
        )

    def introduce_meld_timing(self, seating: Seating) -> str:
        return (
            "Once trump is known, everyone lays their meld face up and it is written down. Then "
            "the cards go back in your hand, to be played."
        )

    def explain_deal_rules(self, seating: Seating) -> Iterable[str]:
        if widow := self.rules.widow:
            yield (
                f"The last {widow} cards are the *widow*, which the bidder picks up. After "
                f"melding, the bidder discards {widow} unmelded cards face down. They count with "
                "the bidder’s tricks."
            )

    def explain_trump_rules(self, seating: Seating) -> Iterable[str]:
        rules = self.rules
        steps = ", then ".join(
            f"by {step} above {above}" if above else f"by {step}" for above, step in rules.bid_steps
        )
        redeal = "the same player deals again"
        stuck = f"the dealer must bid {rules.stuck_bid}" if rules.stuck_bid else redeal
        yield f"Start on the dealer’s left. {self.explain_turns()}"
        yield f"Bids start at {rules.min_bid} and go up {steps}. If all pass, {stuck}."
        yield from self.explain_signals()
        if rules.moon:
            yield (
                f"*Shooting the moon* is a bid for every trick, worth {rules.moon}. If you make "
                "it, the others score nothing. If you miss, you are set for that much."
            )

    def explain_turns(self) -> str:
        return "Take turns bidding higher or passing, until all but one have passed."

    def explain_signals(self) -> Iterable[str]:
        return ()

    def explain_meld_rules(self, seating: Seating) -> Iterable[str]:
        return ()

    def explain_trick_rules(self, seating: Seating) -> Iterable[str]:
        yield "The highest bidder leads any card to the first trick."
        yield (
            "You must play the suit that was led, and beat the card led if you can. With none of "
            "that suit, you must play trump, and beat any trump played if you can. With neither, "
            "play any card."
        )

    def explain_set_rules(self, seating: Seating) -> Iterable[str]:
        who = "If the bidder’s team" if seating.has_partners else "If the bidder"
        cost = "the bid is subtracted from the total"
        if self.rules.set_to_opponents:
            cost = "the opponents add the bid to their score"
        yield (
            f"{who} scores less than the bid, that is a *set*: the meld and card points are lost, "
            f"and {cost}."
        )

    def explain_target_rules(self, seating: Seating) -> str:
        rules, goal = self.rules, f"Play hands until someone reaches {self.rules.target:,}"
        if rules.bidder_must_go_out:
            return f"{goal}. A {name_side_kind(seating)} can win there only by making a bid."
        bidder = "a bidder who gets there by making the bid wins; otherwise "
        first = bidder if rules.both_out is BothOut.BIDDER else ""
        return f"{goal} and wins. If more than one does, {first}the highest total wins."

    def narrate_trump(self, example: ExampleHand) -> str:
        """Return how trump is chosen in the hand that is worked through."""
        name, bid = example.game.players[0], example.play.hand.bid
        return f"{name} bids {bid}. Nobody bids more, so she picks trump: {TRUMP.word}."

    def narrate_meld(self, example: ExampleHand) -> str:
        return f"{example.game.players[0]} lays down:"

    def forecast_win(self, game: Game, row: Row) -> Iterable[str]:
        """Yield what each side needs to win the game in the hand being played."""
        for side, name in enumerate(game.get_lineup(row.index).side_names):
            if (points := needs.count_points_to_win(game, row, side)) is not None:
                need = conjugate(game.seating, "need")
                yield f"To win the game, {name} {need} {points or 'one trick'}."
