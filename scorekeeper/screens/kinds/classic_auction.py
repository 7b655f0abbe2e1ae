"""The words for classic auction, which is settled in chips after each hand."""

from collections.abc import Iterable

from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.example import ScoredPlay
from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.kinds.classic_auction import KITTY_BID, count_kitty, count_units
from scorekeeper.pinochle.result import Outcome, Row
from scorekeeper.pinochle.seating import Lineup, Seating
from scorekeeper.screens.kinds.bidding import BiddingWords
from scorekeeper.screens.text import format_signed, pluralize

_SITTING_OUT = {
    3: "There are 3 players, and each plays alone.",
    4: "Each plays alone. The dealer sits out, but pays and collects like the rest.",
    5: "The dealer and the second player to the left sit out, but pay and collect like the rest.",
}


class ClassicAuctionWords(BiddingWords):
    has_meld_columns = False

    def describe_game(self) -> str:
        return "One deck and a widow. The bidder plays alone, and each hand is settled in chips."

    def describe_seating(self, seating: Seating) -> str:
        return "Three play each hand." if seating.players > 3 else "Everyone plays alone."

    def characterize_game(self, seating: Seating) -> str:
        return "We settle each hand in chips"

    def describe_totals(self, totals: Totals) -> str:
        return f"Kitty {format_signed(count_kitty(totals))}" if self.rules.kitty else "In chips"

    def list_settlement(self, names: list[str], totals: Totals) -> list[str]:
        balances = sorted(zip(names, totals, strict=True), key=lambda pair: -pair[1])
        balances += [("The kitty", count_kitty(totals))] if self.rules.kitty else []
        return [
            f"{name} is {'up' if chips > 0 else 'down'} {pluralize(abs(chips), 'chip')}."
            if chips
            else f"{name} is even."
            for name, chips in balances
        ]

    def name_made(self, hand: Hand) -> str:
        return "Made: others gave up" if hand.conceded else "Made"

    def list_printed_facts(self, lineup: Lineup, hand: Hand) -> Iterable[str]:
        if hand.bidder_meld is not None:
            yield f"Meld: {hand.bidder_meld}."
        yield from super().list_printed_facts(lineup, hand)
        if hand.unseen:
            yield "The widow was not seen."

    def name_set(self, row: Row) -> str:
        return "Thrown in: single bete" if row.hand.thrown_in else "Set: double bete"

    def list_hand_steps(self, seating: Seating) -> dict[str, str]:
        return super().list_hand_steps(seating) | {"Meld": "if you won the bid. Nobody else does."}

    def introduce_meld_timing(self, seating: Seating) -> str:
        return "Only the bidder melds. The cards are shown, and then go back in the hand."

    def explain_seating(self, seating: Seating) -> str:
        return _SITTING_OUT[seating.players]

    def count_players_in_trick(self, seating: Seating) -> int:
        return 3

    def explain_scoring(self, seating: Seating) -> Iterable[str]:
        rules = self.rules
        units = join_words(f"{chips} from {bid}" for bid, chips in rules.units)
        spades = " Spades as trump doubles both." if rules.spades_double else ""
        yield f"The sheet counts chips. A bid is worth {units}."
        yield (
            "A bidder who reaches the bid, or whose opponents give up, collects that from every "
            "other player. One who plays and falls short pays each of them twice as much, which "
            f"is a *double bete* (“bait”).{spades}"
        )
        yield "A bidder may *throw in* before the play, and pay just once: a *single bete*."
        if rules.kitty:
            yield (
                f"The *kitty* pays and collects like a player on bids of {KITTY_BID} or more. "
                f"Throwing in {rules.min_bid} without seeing the widow pays only the kitty."
            )

    def narrate_outcome(self, game: Game, play: ScoredPlay, bidders: str) -> str:
        bid = play.hand.bid or 0
        chips = pluralize(count_units(self.rules, bid), "chip")
        if play.result.outcome is Outcome.MADE:
            return f"{bidders} the bid of {bid}, which is worth {chips} from each other player."
        return f"That is {play.result.short_by} too few, so she pays double: 2 × {chips} to each."
