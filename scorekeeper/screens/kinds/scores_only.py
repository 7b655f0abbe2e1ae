"""The words for a game of which only the scores are known."""

from scorekeeper.pinochle.seating import Seating
from scorekeeper.screens.kinds.bidding import BiddingWords


class ScoresOnlyWords(BiddingWords):
    hand_heading = "Hand"
    contract_headings = ()
    has_meld_columns = False

    def describe_game(self) -> str:
        return "You enter each hand’s scores, and they are added up."

    def explain_target_rules(self, seating: Seating) -> str:
        return f"Play until someone reaches {self.rules.target:,}. The highest total then wins."
