"""The records, for each rule set and scale."""

from collections.abc import Mapping
from typing import assert_never

from scorekeeper.book.statistics.records import Best, Feat
from scorekeeper.book.statistics.scale import Scale
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.statistics.people import joined
from scorekeeper.screens.words import signed


def records_of(found: Mapping[Scale, Mapping[Feat, Best]]) -> dict[str, list[TemplateData]]:
    return {
        scale.title: [_held(feat, held[feat]) for feat in Feat if feat in held]
        for scale, held in found.items()
    }


def _held(feat: Feat, best: Best) -> TemplateData:
    holders = ", tied with ".join(map(joined, best.holders))
    return TemplateData(
        title=_title(feat),
        points=signed(best.points),
        holders=holders,
        date=best.date,
        game_id=best.game_id,
    )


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
