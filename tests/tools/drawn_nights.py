"""Nights played without a scorebook, for tests of the rules alone."""

from dataclasses import replace

from scorekeeper.pinochle.night.draw import draw_next_round
from scorekeeper.pinochle.night.models import TableScore, flatten_entrants
from scorekeeper.pinochle.validation.nights import parse_night
from tests.tools.samples import TODAY


def make_entrants(count, pairs=False):
    return [(f"P{n}", f"Q{n}") if pairs else (f"P{n}",) for n in range(count)]


def make_night(people, seed=0, **more):
    who = {"pairs": people} if len(people[0]) == 2 else {"players": flatten_entrants(people)}
    return parse_night({**who, "id": f"n{seed}", **more}, TODAY)


def play_round(night, scores, choose_totals):
    """Return the night with one more round. Each table's totals are added to `scores`."""
    drawn, tables = draw_next_round(night, scores), []
    for number, table in enumerate(drawn.tables, 1):
        game, (us, them) = f"{len(night.rounds) + 1}.{number}", choose_totals(number)
        scores[game] = TableScore((us, them), True, None if us == them else int(them > us))
        tables.append(replace(table, game=game))
    return replace(night, rounds=(*night.rounds, replace(drawn, tables=tuple(tables))))
