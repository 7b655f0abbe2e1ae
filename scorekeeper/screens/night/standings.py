"""A night's standings, in words and figures."""

from dataclasses import dataclass

from scorekeeper.book.models import StoredNight
from scorekeeper.pinochle.night.night import RankBy
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night.heading import together
from scorekeeper.screens.words import counted, sentences, signed


@dataclass(frozen=True)
class Standings:
    title: str
    basis: str
    headings: list[str]  # of the figures, ending with the one that decides
    lines: list[TemplateData]
    more: int  # left off
    begun: bool


def night_standings(stored: StoredNight, most: int | None = None, me: str = "") -> Standings:
    """The top `most`, and `me` wherever that is."""
    night, found = stored.night, stored.standings
    order = 1 if night.rank_by is RankBy.POINTS else -1
    lines = [
        TemplateData(
            rank=each.rank,
            name=together(each.entrant),
            figures=[_halves(each.wins), signed(each.points)][::order],
            played=each.played,
            byes=each.byes,
            is_mine=me in each.entrant,
        )
        for place, each in enumerate(found)
        if most is None or place < most or me in each.entrant
    ]
    headings = ["Wins", "Points"][::order]
    blank = sum(len(each.blank_tables(stored.scores)) for each in night.rounds)
    bye = "Sitting out is worth half a win and that round’s average."
    return Standings(
        title=_title(stored),
        basis=sentences(
            f"By {headings[1].lower()}, then {headings[0].lower()}.",
            bye if any(each.byes for each in night.rounds) else None,
            f"With no score entered, and so counted as a tie: {counted(blank, 'table')}."
            if blank
            else None,
        ),
        headings=headings,
        lines=lines,
        more=len(found) - len(lines),
        begun=any(each.played for each in found),
    )


def _title(stored: StoredNight) -> str:
    for number, each in reversed(list(enumerate(stored.night.rounds, 1))):
        if any(score.finished for score in filter(None, map(stored.scores.get, each.games))):
            when = "during" if each.open_tables(stored.scores) else "after"
            return f"Standings {when} round {number}"
    return "Standings"


def _halves(wins: float) -> str:
    return f"{int(wins) or ''}½" if wins % 1 else str(int(wins))
