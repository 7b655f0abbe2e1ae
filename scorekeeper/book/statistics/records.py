"""The best and the worst that anyone has done."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from ...pinochle.scoring.sheet import EndedBy
from ...pinochle.scoring.summary import Summary
from .. import queries
from ..database import Scorebook
from .scale import Scale
from .standings import Names, side_names


class Feat(Enum):
    HIGHEST_MELD = auto()
    HIGHEST_BID_MADE = auto()
    BIGGEST_COMEBACK = auto()
    HIGHEST_SCORE = auto()
    LOWEST_SCORE = auto()


@dataclass(frozen=True)
class Best:
    points: int
    names: Names
    date: str
    game_id: str


def records(book: Scorebook, which: queries.Filter) -> dict[Scale, dict[Feat, Best]]:
    found: dict[Scale, dict[Feat, Best]] = defaultdict(dict)
    for game in queries.summaries(book, which):
        scale = Scale.of(game.rules)
        for feat, points, names in _feats(game.summary):
            held, sign = found[scale].get(feat), -1 if feat is Feat.LOWEST_SCORE else 1
            if held is None or points * sign > held.points * sign:  # the first to reach it keeps it
                found[scale][feat] = Best(points, names, game.date, game.id)
    return found


def _feats(summary: Summary) -> Iterator[tuple[Feat, int, Names]]:
    for stretch in summary.stretches:
        for side, melds in enumerate(stretch.melds):
            if any(melds):
                yield Feat.HIGHEST_MELD, max(melds), side_names(stretch.lineup, side)
        for bid in stretch.bids:
            if bid.made and bid.points:
                yield Feat.HIGHEST_BID_MADE, bid.points, (stretch.lineup.name(bid.seat),)
    if summary.ending is None:
        return
    if (winner := summary.ending.winner) is not None and summary.comeback:
        yield Feat.BIGGEST_COMEBACK, summary.comeback, side_names(summary.lineup, winner)
    if summary.ending.by is not EndedBy.STOPPED:  # or a game given up after one hand would count
        totals = summary.totals
        for feat, total in ((Feat.HIGHEST_SCORE, max(totals)), (Feat.LOWEST_SCORE, min(totals))):
            yield feat, total, side_names(summary.lineup, totals.index(total))
