"""A night's standings, from its finished tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.pinochle.game import Totals
from scorekeeper.pinochle.night.models import ByeRule, Entrant, Night, RankBy, TableScores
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

    @property
    def rounds(self) -> int:
        return self.played + self.byes

    def as_json(self) -> dict[str, object]:
        return {
            "rank": self.rank,
            "players": list(self.entrant),
            "points": self.points,
            "wins": dump_wins(self.wins),
            "played": self.played,
            "byes": self.byes,
        }


def compute_standings(night: Night, scores: TableScores) -> list[NightStanding]:
    """Return the standings in rank order. Those who share a rank are in name order."""
    standings = {entrant: NightStanding(entrant) for entrant in night.participants}

    def find_standings(names: tuple[str, ...]) -> list[NightStanding]:
        return [standings[entrant] for entrant in night.list_entrants(names)]

    for round_ in night.rounds:
        results: list[Totals] = []
        for table in round_.tables:
            if (score := scores.get(table.game)) is None or not score.finished:
                continue
            results.append(score.totals)
            for side, names in enumerate(table.sides):
                for standing in find_standings(names):
                    standing.points += score.totals[side]
                    standing.wins += 0.5 if score.winner is None else score.winner == side
                    standing.played += 1
        if results and not round_.list_open_tables(scores):
            for standing in find_standings(round_.byes):
                standing.points += compute_bye_points(night.bye, results)
                standing.wins += 0.5
                standing.byes += 1

    def get_key(standing: NightStanding) -> tuple[float, float]:
        points, wins = -standing.points, -standing.wins
        return (points, wins) if night.rank_by is RankBy.POINTS else (wins, points)

    ranked = sorted(standings.values(), key=lambda s: (get_key(s), normalize_name(s.entrant[0])))
    for standing, rank in zip(ranked, list_ranks(list(map(get_key, ranked))), strict=True):
        standing.rank = rank
    return ranked


def compute_bye_points(rule: ByeRule, results: list[Totals]) -> int:
    """Return what a bye earns in a round. A table that ended 0 to 0 says nothing of the cards."""
    played = [totals for totals in results if any(totals)]
    if rule is ByeRule.WINNERS:
        counted = [max(totals) for totals in played]
    else:
        counted = [total for totals in played for total in totals]
    return divide_and_round(sum(counted), len(counted)) if counted else 0


def list_ranks(sorted_keys: Sequence[object]) -> list[int]:
    """Return the rank of each key. Equal keys share one, as in 1, 2, 2, 4."""
    ranks: dict[object, int] = {}
    return [ranks.setdefault(key, place) for place, key in enumerate(sorted_keys, 1)]


def dump_wins(wins: float) -> float:
    """Return wins as a file shows them: 3 rather than 3.0."""
    return wins if wins % 1 else int(wins)
