"""A game that is over, or has been put aside."""

from dataclasses import dataclass

from ...book import queries, statistics
from ...book.database import Scorebook
from ...book.stored import StoredGame
from ...pinochle.scoring.sheet import EndedBy
from ..results import headline, whose_result, why_ended
from ..words import long_date, sentences
from .whole_sheet import WholeSheet, whole_sheet


@dataclass(frozen=True)
class Ended:
    heading: str
    why: str
    railroad: bool
    finished: bool
    may_take_up: bool
    may_swap: bool
    following: str | None  # the id of its rematch
    wins_tonight: list[tuple[str, int]]
    date: str
    sheet: WholeSheet

    @property
    def key(self) -> str:
        return f"end {self.heading} {self.following}"


def ended(book: Scorebook, stored: StoredGame) -> Ended:
    game, sheet, ending = stored.game, stored.sheet, stored.sheet.now.ending
    evening = statistics.gather(
        book, queries.Filter(since=game.date, until=game.date), partners=False
    )
    wins = [(name, own.wins) for (name,), own in evening.ranked(partners=False)]
    why = why_ended(game, sheet, ending) if ending else "This game waits as it was left."
    return Ended(
        heading=headline(game, sheet) if ending else "Put aside",
        why=sentences(why, whose_result(game, sheet)),
        railroad=ending is not None and ending.by is EndedBy.RAILROAD,
        finished=sheet.finished,
        may_take_up=game.cut_short,
        may_swap=game.seating.has_partners,
        following=stored.rematch if queries.exists(book, stored.rematch or "") else None,
        wins_tonight=[each for each in wins if evening.finished and each[0] in game.everyone],
        date=long_date(game.date),
        sheet=whole_sheet(stored.record),
    )
