"""Who sits where in one round."""

from dataclasses import dataclass

from scorekeeper.pinochle.night.night import Night, Round, Scores, Table
from scorekeeper.pinochle.refusal import listed
from scorekeeper.screens.words import signed


@dataclass(frozen=True)
class Pairing:
    names: tuple[str, ...]
    total: str
    won: bool


@dataclass(frozen=True)
class TableCard:
    number: int
    game_id: str
    sides: list[Pairing]  # with no totals until it has finished
    deleted: bool


@dataclass(frozen=True)
class Seating:
    round: int
    tables: list[TableCard]
    byes: str  # a sentence, or blank


def seating(night: Night, scores: Scores, number: int) -> Seating:
    played = night.round(number)
    tables = [_card(n, table, scores) for n, table in enumerate(played.tables, 1)]
    return Seating(number, tables, who_sits_out(played))


def latest_seating(night: Night, scores: Scores) -> Seating | None:
    return seating(night, scores, len(night.rounds)) if night.rounds else None


def who_sits_out(played: Round) -> str:
    byes = played.byes
    return f"{listed(byes)} {'sit' if byes[1:] else 'sits'} out." if byes else ""


def _card(number: int, table: Table, scores: Scores) -> TableCard:
    score = scores.get(table.game)
    result = score if score and score.finished else None
    sides = [
        Pairing(
            names=names,
            total=signed(result.totals[side]) if result else "",
            won=result is not None and result.winner == side,
        )
        for side, names in enumerate(table.sides)
    ]
    return TableCard(number, table.game, sides, deleted=score is None)
