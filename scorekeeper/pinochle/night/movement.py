"""The ladder and the circle, in which a round's results decide the next round's tables."""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.pinochle.night import turns
from scorekeeper.pinochle.night.models import (
    Entrant,
    Movement,
    Night,
    Round,
    Table,
    TableScores,
    flatten_entrants,
)
from scorekeeper.pinochle.night.shuffle import shuffle_with_seed


class Destinations(NamedTuple):
    """The tables, numbered from 1, that one table's two sides go to."""

    winners: int
    losers: int


class NextPlaces(NamedTuple):
    """Where the next round puts those who are present. Anyone in neither fills a gap."""

    tables: dict[Entrant, int]
    byes: list[Entrant]


class NoTable(Enum):
    """Why someone has no table to go to."""

    SITS_OUT = auto()
    HAS_LEFT = auto()
    NOT_KNOWN = auto()  # they will fill a gap, and the other tables' results decide which


def find_destinations(movement: Movement, number: int, table_count: int) -> Destinations:
    if movement is Movement.CIRCLE:
        return Destinations(winners=number % table_count + 1, losers=number)
    if number == 1:
        return Destinations(winners=1, losers=table_count)
    return Destinations(winners=number - 1, losers=number)


def find_next_places(night: Night, scores: TableScores) -> NextPlaces:
    """Return the places that a table knows once it has finished, whatever the others score."""
    byes, table_count = _choose_byes(night), len(night.present) // night.entrants_per_table
    sent = _send_sides(night, scores)
    staying = set(night.present) - set(byes)
    return NextPlaces({e: n for e, n in sent.items() if e in staying and n <= table_count}, byes)


def find_places_after(night: Night, scores: TableScores, number: int) -> dict[str, int | NoTable]:
    """Return the next table of each player in round `number`: as seated, or else as it stands."""
    if number < len(night.rounds):
        following = night.get_round(number + 1)
        tables = {name: n for n, table in enumerate(following.tables, 1) for name in table.players}
        byes, here = list(following.byes), list(following.people)
    else:
        places = find_next_places(night, scores)
        tables = {name: n for entrant, n in places.tables.items() for name in entrant}
        byes, here = flatten_entrants(places.byes), flatten_entrants(night.present)
    gone = dict.fromkeys(night.get_round(number).people, NoTable.HAS_LEFT)
    return (
        gone
        | dict.fromkeys(here, NoTable.NOT_KNOWN)
        | dict.fromkeys(byes, NoTable.SITS_OUT)
        | tables
    )


def move_by_results(night: Night, scores: TableScores) -> Round:
    """Return the round that follows from the latest one's results."""
    places, sent = find_next_places(night, scores), _send_sides(night, scores)
    size = night.entrants_per_table
    tables: dict[int, list[Entrant]] = {n + 1: [] for n in range(len(night.present) // size)}
    for entrant, number in places.tables.items():
        tables[number].append(entrant)
    unplaced = [e for e in night.present if e not in places.tables and e not in places.byes]
    # Those whose table has been taken away come first, and get the gaps nearest to it.
    for entrant in sorted(_shuffle(night, unplaced), key=lambda e: -sent.get(e, 0)):
        tables[max(n for n in tables if len(tables[n]) < size)].append(entrant)
    if night.has_fixed_pairs:
        seated = [Table.from_sides(*pairs) for pairs in tables.values()]
    else:
        seated = _split_partners(night, list(map(flatten_entrants, tables.values())))
    return Round(tuple(seated), tuple(flatten_entrants(places.byes)))


def _send_sides(night: Night, scores: TableScores) -> dict[Entrant, int]:
    """Return the table that the movement sends each of the latest round's players to."""
    tables, sent = night.rounds[-1].tables, {}
    for number, table in enumerate(tables, 1):
        score = scores.get(table.game)
        winner = (score.winner if score else None) or 0  # after a tie, side 0 moves as the winners
        to = find_destinations(night.movement, number, len(tables))
        for side, names in enumerate(table.sides):
            for entrant in night.list_entrants(names):
                sent[entrant] = to.winners if side == winner else to.losers
    return sent


def _choose_byes(night: Night) -> list[Entrant]:
    priorities = dict(zip(night.present, turns.list_bye_priorities(night), strict=True))
    in_line = sorted(_shuffle(night, list(priorities)), key=priorities.__getitem__)
    return in_line[: turns.count_byes_due(night)]


def _split_partners(night: Night, groups: list[list[str]]) -> list[Table]:
    """Seat each four so that nobody keeps their partner, and the fewest earlier ones repeat."""
    latest = {frozenset(side) for table in night.rounds[-1].tables for side in table.sides}
    times = Counter(frozenset(side) for _, _, t in night.iter_tables() for side in t.sides)

    def count_repeats(table: Table) -> tuple[int, int, int]:
        sides = set(map(frozenset, table.sides))
        return len(sides & latest), len(sides & times.keys()), sum(times[side] for side in sides)

    return [
        min(map(Table, [(a, b, c, d), (a, b, d, c), (a, c, b, d)]), key=count_repeats)
        for a, b, c, d in groups
    ]


def _shuffle(night: Night, entrants: list[Entrant]) -> list[Entrant]:
    return shuffle_with_seed(entrants, f"{night.id} {len(night.rounds)}")
