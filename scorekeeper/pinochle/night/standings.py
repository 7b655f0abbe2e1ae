"""A night's standings, from its finished tables."""

from dataclasses import dataclass

from scorekeeper.pinochle.night.models import Entrant, Night, RankBy, TableScores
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
    """Return the standings in rank order. Those who share a rank are in name order."""
    standings = {entrant: NightStanding(entrant) for entrant in night.participants}

    def find_standings(names: tuple[str, ...]) -> list[NightStanding]:
        return [standings[entrant] for entrant in {night.entrants_by_name[name] for name in names}]

    for round_ in night.rounds:
        totals: list[int] = []
        for table in round_.tables:
            if (score := scores.get(table.game)) is None or not score.finished:
                continue
            totals += score.totals
            for side, names in enumerate(table.sides):
                for standing in find_standings(names):
                    standing.points += score.totals[side]
                    standing.wins += 0.5 if score.winner is None else score.winner == side
                    standing.played += 1
        if totals and not round_.list_open_tables(scores):
            for standing in find_standings(round_.byes):
                standing.points += divide_and_round(sum(totals), len(totals))
                standing.wins += 0.5
                standing.byes += 1

    def get_key(standing: NightStanding) -> tuple[float, float]:
        points, wins = -standing.points, -standing.wins
        return (points, wins) if night.rank_by is RankBy.POINTS else (wins, points)

    ranked = sorted(standings.values(), key=lambda s: (get_key(s), normalize_name(s.entrant[0])))
    ranks: dict[tuple[float, float], int] = {}
    for place, standing in enumerate(ranked, 1):
        standing.rank = ranks.setdefault(get_key(standing), place)
    return ranked
