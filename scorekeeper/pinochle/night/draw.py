"""The next round's draw. The same night always gives the same one, so it can be shown ahead."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from scorekeeper.pinochle.limits import MOST_ROUNDS
from scorekeeper.pinochle.night import partners, whist
from scorekeeper.pinochle.night.night import SEATS, Night, Round, Scores, Table, names_in
from scorekeeper.pinochle.night.opponents import at_tables, facing_cost, repeat_cost
from scorekeeper.pinochle.night.past import Match, Past
from scorekeeper.pinochle.refusal import listed

TRIES = 12
FEW = 16  # so few can run out of new partners in one evening
Thing = TypeVar("Thing")


class _Faults(NamedTuple):
    """The gravest first."""

    matched_again: int
    forced_next: int  # the repeats that it would leave the next round no way round
    idle_again: int  # byes for those who were not at a table last round
    opposed_again: int


def why_not_draw(night: Night, scores: Scores) -> str:
    """Blank if the next round can be drawn."""
    for number, each in enumerate(night.rounds, 1):
        if waiting := each.open_tables(scores):
            which = f"Tables {listed(waiting)} have" if waiting[1:] else f"Table {waiting[0]} has"
            return f"{which} not finished round {number}."
    if len(names_in(night.present)) < SEATS:
        return "Fewer than four players are here."
    return f"A night has {MOST_ROUNDS} rounds at most." if len(night.rounds) >= MOST_ROUNDS else ""


def draw(night: Night) -> Round:
    """Its tables have no games yet."""
    drawn = whist.next_round(night) or _searched(night)
    turn = len(night.rounds) % SEATS  # so that the first deal is not always one person's
    tables = (Table(each.players[turn:] + each.players[:turn]) for each in drawn.tables)
    return replace(drawn, tables=tuple(tables))


def _searched(night: Night) -> Round:
    past, seed = Past(night), f"{night.id} {len(night.rounds)}"
    planned = _shuffled(partners.by_the_circle(past), seed)[:TRIES]
    ways = planned or [
        partners.by_matching(past, _shuffled(past.everyone, f"{seed} {n}")) for n in range(TRIES)
    ]
    looks_ahead = not planned and len(past.everyone) <= FEW
    draws = []
    for matches in ways:
        seated, opposed_again = _seated(night, past, _shuffled(matches, seed))
        faults = _Faults(
            matched_again=_repeats(past, matches),
            forced_next=_forced_after(night, seated) if looks_ahead else 0,
            idle_again=sum(not past.played_running[each] for each in past.left_out(matches)),
            opposed_again=opposed_again,
        )
        draws.append((faults, seated))
    return min(draws, key=lambda each: each[0])[1]


def _repeats(past: Past, matches: list[Match]) -> int:
    return sum(repeat_cost(past.matched[one][other]) for one, other in matches)


def _forced_after(night: Night, seated: Round) -> int:
    then = Past(replace(night, rounds=(*night.rounds, seated)))
    return _repeats(then, partners.by_matching(then, then.everyone))


def _seated(night: Night, past: Past, matches: list[Match]) -> tuple[Round, int]:
    """Also what its opponents cost."""
    present, cost = night.present, 0
    if night.fixed_pairs:
        sides = [(present[us], present[them]) for us, them in matches]
    else:
        facing = at_tables(past, matches)
        cost = sum(facing_cost(past, us, them) for us, them in facing)
        sides = [(present[a] + present[b], present[c] + present[d]) for (a, b), (c, d) in facing]
    tables = tuple(Table((us[0], them[0], us[1], them[1])) for us, them in sides)
    byes = tuple(name for each in past.left_out(matches) for name in present[each])
    return Round(tables, byes), cost


def _shuffled(things: Sequence[Thing], seed: str) -> list[Thing]:
    def lot(place: int) -> bytes:
        return hashlib.sha256(f"{seed} {place}".encode()).digest()

    return [things[place] for place in sorted(range(len(things)), key=lot)]
