"""A night's standings, from its finished tables."""

from dataclasses import dataclass

from scorekeeper.pinochle.night.models import Entrant, Night, RankBy, Round, TableScores
from scorekeeper.pinochle.rounding import divide_and_round
from scorekeeper.pinochle.seating import normalize_name


@dataclass
class NightStanding:
    entrant: Entrant
    rank: int = 0
    points: int = 0
    wins: float = 0  # in halves, which a float holds exactly
    played: int = 0
    byes: int = 0

    def as_json(self) -> dict[str, object]:
        return {
            "rank": self.rank,
            "players": list(self.entrant),
            "points": self.points,
            "wins": self.wins if self.wins % 1 else int(self.wins),
            "played": self.played,
            "byes": self.byes,
        }


def compute_standings(night: Night, scores: TableScores) -> list[NightStanding]:
    """Those who share a rank are in name order."""
    own = {each: NightStanding(each) for each in night.participants}
    for each in night.rounds:
        _add_round_results(night, each, scores, own)

    def merit(standing: NightStanding) -> tuple[float, float]:
        points, wins = -standing.points, -standing.wins
        return (points, wins) if night.rank_by is RankBy.POINTS else (wins, points)

    ranked = sorted(own.values(), key=lambda each: (merit(each), normalize_name(each.entrant[0])))
    ranks: dict[tuple[float, float], int] = {}
    for place, standing in enumerate(ranked, 1):
        standing.rank = ranks.setdefault(merit(standing), place)
    return ranked


def _add_round_results(
    night: Night, played: Round, scores: TableScores, own: dict[Entrant, NightStanding]
) -> None:
    def standings_of(names: tuple[str, ...]) -> list[NightStanding]:
        return [own[entrant] for entrant in {night.entrants_by_name[name] for name in names}]

    totals: list[int] = []
    for table in played.tables:
        score = scores.get(table.game)
        if score is None or not score.finished:
            continue
        totals += score.totals
        for side, names in enumerate(table.sides):
            for standing in standings_of(names):
                standing.points += score.totals[side]
                standing.wins += 0.5 if score.winner is None else score.winner == side
                standing.played += 1
    if totals and not played.list_open_tables(scores):
        for standing in standings_of(played.byes):
            standing.points += divide_and_round(sum(totals), len(totals))
            standing.wins += 0.5
            standing.byes += 1
