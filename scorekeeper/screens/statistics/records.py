"""The records, for each rule set and scale."""

from dataclasses import dataclass
from typing import assert_never

from scorekeeper.book.database import Scorebook
from scorekeeper.book.queries import Filter
from scorekeeper.book.statistics.records import Best, Feat, records
from scorekeeper.pinochle.refusal import listed
from scorekeeper.screens.statistics.people import joined
from scorekeeper.screens.statistics.period import Period, read_period
from scorekeeper.screens.words import signed


@dataclass(frozen=True)
class RecordHeld:
    title: str
    points: str
    holders: str
    date: str
    game_id: str


@dataclass(frozen=True)
class RecordsPage:
    period: Period
    records: dict[str, list[RecordHeld]]


def records_page(book: Scorebook, chosen: str) -> RecordsPage:
    period = read_period(book, chosen)
    return RecordsPage(period, records_of(book, period.games))


def records_of(book: Scorebook, which: Filter) -> dict[str, list[RecordHeld]]:
    return {
        scale.title: [_held(feat, held[feat]) for feat in Feat if feat in held]
        for scale, held in records(book, which).items()
    }


def _held(feat: Feat, best: Best) -> RecordHeld:
    holders = listed(map(joined, best.holders))
    return RecordHeld(_title(feat), signed(best.points), holders, best.date, best.game_id)


def _title(feat: Feat) -> str:
    match feat:
        case Feat.HIGHEST_MELD:
            return "Highest meld"
        case Feat.HIGHEST_BID_MADE:
            return "Highest bid made"
        case Feat.BIGGEST_COMEBACK:
            return "Biggest comeback"
        case Feat.HIGHEST_SCORE:
            return "Highest score"
        case Feat.LOWEST_SCORE:
            return "Lowest score"
    assert_never(feat)
