"""A night: who came, and where they sat in each round. Each table's round is an ordinary game."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from scorekeeper.pinochle.errors import NotFoundError
from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Side

TABLE_SEATS = 4
Entrant = tuple[str, ...]  # one player, or a fixed pair


class RankBy(StrEnum):
    POINTS = auto()
    WINS = auto()


class Movement(StrEnum):
    """How each round after the first is seated."""

    DRAW = auto()
    LADDER = auto()  # winners go up a table
    CIRCLE = auto()  # winners go on to the next table


class ByeRule(StrEnum):
    """Which of a round's totals are averaged to give a bye its points."""

    AVERAGE = auto()
    WINNERS = auto()


class EntryMode(StrEnum):
    """Whether people enter a night singly or in pairs. The values are also JSON keys."""

    PLAYERS = auto()
    PAIRS = auto()


class TableScore(NamedTuple):
    totals: Totals
    finished: bool
    winner: Side | None


TableScores = Mapping[str, TableScore]  # by the game's id; a deleted game has none


@dataclass(frozen=True)
class Table:
    players: tuple[str, ...]  # in seat order
    game: str = ""

    @staticmethod
    def from_sides(us: tuple[str, ...], them: tuple[str, ...]) -> "Table":
        return Table((us[0], them[0], us[1], them[1]))

    @property
    def sides(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.players[0::2], self.players[1::2]

    @property
    def fingerprint(self) -> str:
        """Return a checksum that changes when anyone moves."""
        return str(zlib.crc32(ascii(self).encode()))


@dataclass(frozen=True)
class Round:
    tables: tuple[Table, ...]
    byes: tuple[str, ...]

    @property
    def people(self) -> tuple[str, ...]:
        return (*chain.from_iterable(table.players for table in self.tables), *self.byes)

    @property
    def fingerprint(self) -> str:
        """Return a checksum that changes when anyone moves."""
        return str(zlib.crc32(ascii(self).encode()))

    @property
    def only_game(self) -> str | None:
        """Return the game's id if there is just one table, as when a family takes turns."""
        return self.tables[0].game if len(self.tables) == 1 else None

    @property
    def games(self) -> list[str]:
        return [table.game for table in self.tables]

    def rename_players(self, name_for: Callable[[str], str]) -> "Round":
        tables = (Table(tuple(map(name_for, t.players)), t.game) for t in self.tables)
        return Round(tuple(tables), tuple(map(name_for, self.byes)))

    def list_open_tables(self, scores: TableScores) -> list[int]:
        """Return the numbers, from 1, of the tables still playing."""
        found = ((n, scores.get(table.game)) for n, table in enumerate(self.tables, 1))
        return [number for number, score in found if score and not score.finished]

    def list_scoreless_tables(self, scores: TableScores) -> list[int]:
        """Return the tables that ended 0 to 0, as one kept on paper does when time is called."""
        blank = TableScore((0, 0), finished=True, winner=None)
        return [n for n, table in enumerate(self.tables, 1) if scores.get(table.game) == blank]


@dataclass(frozen=True)
class Night:
    rules: Rules
    rank_by: RankBy
    entrants: tuple[Entrant, ...]
    absent: frozenset[Entrant] = frozenset()  # from the next draw
    rounds: tuple[Round, ...] = ()
    name: str = ""
    date: str = ""
    id: str = ""
    movement: Movement = Movement.DRAW
    bye: ByeRule = ByeRule.AVERAGE

    @property
    def moves_by_results(self) -> bool:
        return self.movement is not Movement.DRAW

    @property
    def entrants_per_table(self) -> int:
        return TABLE_SEATS // len(self.entrants[0])

    @property
    def has_fixed_pairs(self) -> bool:
        return len(self.entrants[0]) > 1

    @property
    def entry_mode(self) -> EntryMode:
        return EntryMode.PAIRS if self.has_fixed_pairs else EntryMode.PLAYERS

    @property
    def all_players(self) -> list[str]:
        return flatten_entrants(self.entrants)

    @property
    def present(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if entrant not in self.absent)

    @property
    def has_one_table(self) -> bool:
        """Return whether the next draw has one table, as when a family takes turns."""
        return len(flatten_entrants(self.present)) // TABLE_SEATS == 1

    @cached_property
    def entrants_by_name(self) -> Mapping[str, Entrant]:
        return {name: entrant for entrant in self.entrants for name in entrant}

    @cached_property
    def drawn_entrants(self) -> frozenset[Entrant]:
        """Return the entrants who have had a seat or a bye."""
        names = (name for round_ in self.rounds for name in round_.people)
        return frozenset(self.entrants_by_name[name] for name in names)

    @property
    def participants(self) -> list[Entrant]:
        """Return the entrants, less any who were expected and never came."""
        return [e for e in self.entrants if e in self.drawn_entrants or e not in self.absent]

    def list_entrants(self, names: Iterable[str]) -> list[Entrant]:
        """Return the entrants that these people belong to, each once."""
        return list(dict.fromkeys(self.entrants_by_name[name] for name in names))

    def get_round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFoundError(f"Round {number} has not been seated.")
        return self.rounds[number - 1]

    def get_table(self, round_number: int, number: int) -> Table:
        tables = self.get_round(round_number).tables
        if not 1 <= number <= len(tables):
            raise NotFoundError(f"Round {round_number} has no table {number}.")
        return tables[number - 1]

    def iter_tables(self) -> Iterator[tuple[int, int, Table]]:
        """Yield each table after its round's number and its own, both from 1."""
        for round_number, round_ in enumerate(self.rounds, 1):
            for number, table in enumerate(round_.tables, 1):
                yield round_number, number, table

    @property
    def games(self) -> list[str]:
        return [table.game for _, _, table in self.iter_tables()]

    def locate_game(self, game_id: str) -> tuple[int, int]:
        """Return the numbers of a game's round and table."""
        return next((at, n) for at, n, table in self.iter_tables() if table.game == game_id)

    def create_table_game(self, table: Table) -> Game:
        return Game(self.rules, table.players, date=self.date, id=table.game)

    def rename_players(self, name_for: Callable[[str], str]) -> "Night":
        """Return the night with new names. Two who are given one name become one entrant."""

        def rename(entrants: tuple[Entrant, ...]) -> tuple[Entrant, ...]:
            return tuple(dict.fromkeys(tuple(map(name_for, entrant)) for entrant in entrants))

        entrants = rename(self.entrants)
        absent = frozenset(entrants) - frozenset(rename(self.present))
        rounds = tuple(round_.rename_players(name_for) for round_ in self.rounds)
        return replace(self, entrants=entrants, absent=absent, rounds=rounds)

    def as_json(self) -> dict[str, object]:
        pairs = list(map(list, self.entrants))
        return {
            "id": self.id,
            "name": self.name,
            "date": self.date,
            **self.rules.as_json(),
            "rank_by": self.rank_by,
            **({"movement": self.movement} if self.moves_by_results else {}),
            **({} if self.bye is ByeRule.AVERAGE else {"bye": self.bye}),
            self.entry_mode: pairs if self.has_fixed_pairs else self.all_players,
            "present": flatten_entrants(self.present),
            "rounds": [
                {
                    "tables": [{"players": list(t.players), "game": t.game} for t in round_.tables],
                    "byes": list(round_.byes),
                }
                for round_ in self.rounds
            ],
        }


def flatten_entrants(entrants: Iterable[Entrant]) -> list[str]:
    return list(chain.from_iterable(entrants))


def choose_default_ranking(rules: Rules) -> RankBy:
    """Return WINS where a game can end early, which costs its winners points; else POINTS."""
    return RankBy.WINS if rules.railroad or rules.target else RankBy.POINTS
