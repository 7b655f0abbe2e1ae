"""Merges one phone's tap into a record that other phones may have changed meanwhile."""

from dataclasses import dataclass

from ..game import Game
from ..refusal import Conflict, Refused
from ..scoring.sheet import Row
from .answers import answer
from .changes import Answered, Change, change_to
from .corrections import check_can_add, without_blank_last
from .dealing import following_the_deal, keeping_dealers
from .facts import CardPoints, Dealer, Fact, all_facts, read_fact
from .record import HandId, Record


@dataclass(frozen=True)
class Tap:
    hand_id: HandId
    fact: str
    value: str
    seen: str  # `token` for that fact, when the phone showed it
    correcting: bool = False  # made on a hand that was not the one in play


class Disagreement(Exception):
    """Another phone has answered the same fact differently, or one that the tap would wipe out."""

    def __init__(self, theirs: Answered, mine: Answered) -> None:
        self.theirs, self.mine = theirs, mine


def at_stake(game: Game, row: Row, fact: Fact) -> list[Answered]:
    """What an answer would replace: the fact's own answer, or else those that stand in its way."""
    if own := fact.answer_so_far(game, row):
        return [Answered(row.index, fact, own)]
    others = (all_facts(game.seating)[str(other)] for other in fact.overwrites(game, row))
    return [Answered(row.index, f, said) for f in others if (said := f.answer_so_far(game, row))]


def token(game: Game, row: Row, fact: Fact) -> str:
    """Changes whenever what is at stake does. Empty while nothing is."""
    found = at_stake(game, row, fact)
    return " ".join(e.answer if e.fact == fact else f"{e.fact}={e.answer}" for e in found)


def merge(record: Record, tap: Tap) -> Change | None:
    game, row = record.game, record.row_of(tap.hand_id)
    if row is None:
        raise Conflict("That hand has been removed, so the tap was not recorded.")
    if game.cut_short and not tap.correcting:
        raise Conflict("The game has been stopped, so the tap was not recorded.")
    check_can_add(record, row)
    fact = read_fact(game, tap.fact)
    mine = Answered(row.index, fact, fact.spelled(tap.value))
    # Giving an answer again changes nothing, except to confirm card points that were only implied.
    repeated = mine.answer == fact.answer_so_far(game, row) and bool(mine.answer)
    if repeated and not (isinstance(fact, CardPoints) and row.is_open):
        return None
    if not repeated and token(game, row, fact) != tap.seen and not _already_so(game, row, mine):
        theirs = at_stake(game, row, fact) or [Answered(row.index, fact, "")]
        raise Disagreement(theirs[0], mine)
    hands = {**record.hands, tap.hand_id: answer(game, row, fact, mine.answer)}
    if row.index < len(game.hands) - 1:
        settle = following_the_deal if isinstance(fact, Dealer) else keeping_dealers
        hands = settle(record, game, hands)
    return change_to(record, mine, game, without_blank_last(game, hands))


def _already_so(game: Game, row: Row, mine: Answered) -> bool:
    try:
        return answer(game, row, mine.fact, mine.answer) == row.hand
    except Refused:
        return False
