"""The words for Collier's game, in which trump is turned and the first to the target wins."""

from collections.abc import Iterable

from scorekeeper.pinochle.example import TRUMP, TURNED_CARD, ExampleHand
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds.colliers import is_playoff
from scorekeeper.pinochle.needs import count_points_to_target
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Seating
from scorekeeper.screens.kinds.bidding import BiddingWords
from scorekeeper.screens.text import conjugate, name_side_kind


class ColliersWords(BiddingWords):
    trump_heading = "Trump"
    trump_question = "Which suit was turned for trump?"
    hand_heading = "Hand"
    contract_headings = ()
    win_from_behind = "before the cards were counted"

    def describe_game(self) -> str:
        return "The two-handed game, also for 3 or 4. One deck, and no bidding."

    def characterize_game(self, seating: Seating) -> str:
        return "Nobody bids"

    def list_hand_steps(self, seating: Seating) -> dict[str, str]:
        steps = {"Turn": "a card face up. Its suit is trump, the strongest suit."}
        usual = super().list_hand_steps(seating)
        if self.rules.melds_in_play(seating):
            return steps | {"Play": usual["Play"], "Meld": "as you go, after the tricks you win."}
        return steps | {step: usual[step] for step in ("Meld", "Play")}

    def introduce_trump(self, seating: Seating) -> str:
        return "In this game nobody bids for the right to pick trump. A card decides it."

    def introduce_meld_timing(self, seating: Seating) -> str:
        if self.rules.melds_in_play(seating):
            return "You lay it face up and it is written down. You can still play those cards."
        return super().introduce_meld_timing(seating)

    def explain_deal_rules(self, seating: Seating) -> Iterable[str]:
        yield "Deal four cards at a time."
        if self.rules.melds_in_play(seating):
            yield "The cards left over lie face down in a pile, called the *stock*."

    def explain_trump_rules(self, seating: Seating) -> Iterable[str]:
        has_stock = self.rules.melds_in_play(seating)
        card = "the top card of the stock" if has_stock else "the last card dealt"
        yield f"The dealer turns up {card}. Its suit is trump."
        yield (
            f"If it is a nine, the dealer scores {self.rules.nine}. Otherwise a player with a nine "
            f"of trump may trade it for the turned card and score {self.rules.nine}; the player on "
            "the dealer’s left has first chance. That nine is not melded again."
        )

    def explain_meld_rules(self, seating: Seating) -> Iterable[str]:
        if self.rules.melds_in_play(seating):
            yield "Lay down meld during play: one meld after each trick that you win."

    def explain_trick_rules(self, seating: Seating) -> Iterable[str]:
        yield "The player on the dealer’s left leads any card to the first trick."
        duty = "You must"
        if self.rules.melds_in_play(seating):
            duty = "Once the stock is gone, you must"
            yield (
                "After each trick, each player draws from the stock, the winner first. While it "
                "lasts, you may play any card."
            )
        yield (
            f"{duty} play the suit that was led. With none of that suit, you must play trump. "
            "With neither, play any card. Beat a trump if you can."
        )

    def explain_set_rules(self, seating: Seating) -> Iterable[str]:
        return ()

    def explain_target_rules(self, seating: Seating) -> str:
        return (
            f"The first {name_side_kind(seating)} to reach {self.rules.target:,} wins at once, "
            "even in the middle of a hand. If more than one gets there together, the first to "
            "call “Game!” wins. If a hand begins with the leaders tied there, play it out, and the "
            "highest total wins."
        )

    def narrate_trump(self, example: ExampleHand) -> str:
        dealer = example.game.players[example.game.first_dealer]
        return (
            f"{dealer} deals and turns up the {TURNED_CARD.name}. That makes {TRUMP.word} trump, "
            f"and the nine scores {self.rules.nine} for {dealer}."
        )

    def narrate_meld(self, example: ExampleHand) -> str:
        if example.game.melds_in_play:
            return f"As she wins tricks, {example.game.players[0]} lays down one at a time:"
        return super().narrate_meld(example)

    def forecast_win(self, game: Game, row: Row) -> Iterable[str]:
        if is_playoff(self.rules, row.before.totals):
            yield "A playoff: the highest total after the cards wins."
        elif self.rules.target:
            need, have = conjugate(game.seating, "need"), conjugate(game.seating, "have")
            for side, name in enumerate(game.get_lineup(row.index).side_names):
                if (points := count_points_to_target(game, row, side)) <= self.rules.card_points:
                    yield f"{name} {need if points else have} {points or 'enough'} to go out."
