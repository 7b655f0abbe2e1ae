"""The best and the worst that anyone has done."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from scorekeeper.book.models import Summarised
from scorekeeper.book.statistics.scale import Scale
from scorekeeper.book.statistics.standings import Names, side_names
from scorekeeper.pinochle.result import EndedBy
from scorekeeper.pinochle.scoring.summary import Summary
from scorekeeper.pinochle.seating import Lineup


class Feat(Enum):
    HIGHEST_MELD = auto()
    HIGHEST_BID_MADE = auto()
    BIGGEST_COMEBACK = auto()
    HIGHEST_SCORE = auto()
    LOWEST_SCORE = auto()


@dataclass(frozen=True)
class Best:
    points: int
    holders: list[Names]  # several only if they reached it in the same hand
    date: str
    game_id: str


def records(games: Iterable[Summarised]) -> dict[Scale, dict[Feat, Best]]:
    """Return each record, held by whoever reached it first."""
    found: dict[Scale, dict[Feat, Best]] = defaultdict(dict)
    for game in games:
        scale = Scale.of(game.rules)
        for feat, points, holders in _feats(game.summary):
            held, sign = found[scale].get(feat), -1 if feat is Feat.LOWEST_SCORE else 1
            is_earlier = held and points == held.points and game.evening < held.date
            if held is None or points * sign > held.points * sign or is_earlier:
                found[scale][feat] = Best(points, holders, game.evening, game.id)
    return found


def _feats(summary: Summary) -> Iterator[tuple[Feat, int, list[Names]]]:
    """Yield what could be a record in one game, in the order of its hands."""
    for stretch in summary.stretches:
        if top := max(filter(None, chain(*stretch.melds)), default=0):
            first = next(hand for hand in zip(*stretch.melds, strict=True) if top in hand)
            yield Feat.HIGHEST_MELD, top, _list_sides_with(stretch.lineup, first, top)
        for bid in stretch.bids:
            if bid.made and bid.points:
                yield Feat.HIGHEST_BID_MADE, bid.points, [(stretch.lineup.name(bid.seat),)]
    if summary.ending is None:
        return
    if (winner := summary.ending.winner) is not None and summary.comeback:
        yield Feat.BIGGEST_COMEBACK, summary.comeback, [side_names(summary.lineup, winner)]
    if summary.ending.by is not EndedBy.STOPPED:  # or a game given up after one hand would count
        totals = summary.totals
        for feat, total in ((Feat.HIGHEST_SCORE, max(totals)), (Feat.LOWEST_SCORE, min(totals))):
            yield feat, total, _list_sides_with(summary.lineup, totals, total)


def _list_sides_with(lineup: Lineup, by_side: Sequence[int | None], points: int) -> list[Names]:
    return [side_names(lineup, side) for side, each in enumerate(by_side) if each == points]
