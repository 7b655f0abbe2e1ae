"""The records, for each rule set and scale."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import assert_never

from scorekeeper.book.statistics.records import Best, Feat
from scorekeeper.book.statistics.scale import Scale
from scorekeeper.screens.statistics.people import joined
from scorekeeper.screens.words import signed


@dataclass(frozen=True)
class RecordHeld:
    title: str
    points: str
    holders: str
    date: str
    game_id: str


def records_of(found: Mapping[Scale, Mapping[Feat, Best]]) -> dict[str, list[RecordHeld]]:
    return {
        scale.title: [_held(feat, held[feat]) for feat in Feat if feat in held]
        for scale, held in found.items()
    }


def _held(feat: Feat, best: Best) -> RecordHeld:
    holders = ", tied with ".join(map(joined, best.holders))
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
