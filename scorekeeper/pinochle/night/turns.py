"""Whose turn it is to sit out, and to deal first. Every movement shares these."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.pinochle.night.models import Entrant, Night, Round, Table


class ByePriority(NamedTuple):
    """An entrant's place in line for a bye. The lowest sits out first."""

    has_just_sat_out: bool
    byes: int


def count_byes_due(night: Night) -> int:
    return len(night.present) % night.entrants_per_table


def list_bye_priorities(night: Night) -> list[ByePriority]:
    """Return the priority of each of those present. A latecomer starts even with the most byes."""
    byes = Counter[Entrant]()

    def add_newcomers(entrants: set[Entrant]) -> None:
        byes.update(dict.fromkeys(entrants - byes.keys(), max(byes.values(), default=0)))

    for round_ in night.rounds:
        add_newcomers(set(night.list_entrants(round_.people)))
        byes.update(night.list_entrants(round_.byes))
    add_newcomers(set(night.present))
    just_sat_out = night.rounds[-1].byes if night.rounds else ()
    return [ByePriority(entrant[0] in just_sat_out, byes[entrant]) for entrant in night.present]


def count_first_deals(night: Night) -> Counter[str]:
    return Counter(table.players[0] for _, _, table in night.iter_tables())


def seat_first_dealers(night: Night, drawn: Round) -> Round:
    """Turn each table so that its first seat, which deals, goes to whoever has dealt first least.

    Among equals it is whoever has played most, who is the likeliest to sit out next.
    """
    deals = count_first_deals(night)
    played = Counter(name for _, _, table in night.iter_tables() for name in table.players)

    def turn_table(table: Table) -> Table:
        dealer = min(table.players, key=lambda name: (deals[name], -played[name]))
        seat = table.players.index(dealer)
        return Table(table.players[seat:] + table.players[:seat])

    return replace(drawn, tables=tuple(map(turn_table, drawn.tables)))
