"""Any other game: the table works out each hand, and gives only what each side scored."""

from collections.abc import Iterator

from scorekeeper.pinochle.game import Totals
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.kinds.base import ENDING_RULES, BaseGame, MissingFact
from scorekeeper.pinochle.result import Row


class ScoresOnlyGame(BaseGame):
    first_key = count_key = HandKey.SCORES
    barred_keys = dict.fromkeys(
        (HandKey.TRUMP, HandKey.MELD, HandKey.PLAYER_MELD, HandKey.CARDS, HandKey.NO_TRICKS),
        "a hand is entered by its scores alone",
    )
    house_rules = ENDING_RULES | {"sides"}

    def score_play(self, hand: Hand, totals: Totals) -> None:
        return None

    def list_missing_facts(self, row: Row) -> Iterator[MissingFact]:
        yield MissingFact(HandKey.SCORES, 0)

    def check_in_turn(self, row: Row, hand: Hand) -> None:
        return None
