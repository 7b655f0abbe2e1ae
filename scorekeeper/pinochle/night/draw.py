"""The next round's draw. The same night always gives the same one, so it can be shown ahead."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple, TypeVar

from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.limits import MAX_ROUNDS
from scorekeeper.pinochle.night import models, partners, whist
from scorekeeper.pinochle.night.partners import DrawHistory, Pair

TRIES = 12
FEW = 16  # so few can run out of new partners in one evening
Thing = TypeVar("Thing")


class _DrawPenalties(NamedTuple):
    """The gravest first."""

    matched_again: int
    forced_next: int  # the repeats that it would leave the next round no way round
    idle_again: int  # byes for those who were not at a table last round
    opposed_again: int


def explain_draw_obstacle(night: models.Night, scores: models.TableScores) -> str:
    """Blank if the next round can be drawn."""
    for number, each in enumerate(night.rounds, 1):
        if waiting := each.list_open_tables(scores):
            which = (
                f"Tables {join_words(waiting)} have" if waiting[1:] else f"Table {waiting[0]} has"
            )
            return f"{which} not finished round {number}."
    if len(models.flatten_entrants(night.present)) < models.TABLE_SEATS:
        return "Fewer than four players are here."
    return f"A night has {MAX_ROUNDS} rounds at most." if len(night.rounds) >= MAX_ROUNDS else ""


def draw_next_round(night: models.Night) -> models.Round:
    """Its tables have no games yet."""
    drawn = whist.find_planned_round(night) or _search_best_draw(night)
    turn = (
        len(night.rounds) % models.TABLE_SEATS
    )  # so that the first deal is not always one person's
    tables = (models.Table(each.players[turn:] + each.players[:turn]) for each in drawn.tables)
    return replace(drawn, tables=tuple(tables))


def _search_best_draw(night: models.Night) -> models.Round:
    past, seed = DrawHistory(night), f"{night.id} {len(night.rounds)}"
    planned = _shuffle_with_seed(partners.plan_circle_rounds(past), seed)[:TRIES]
    ways = planned or [
        partners.match_partners(past, _shuffle_with_seed(past.everyone, f"{seed} {n}"))
        for n in range(TRIES)
    ]
    looks_ahead = not planned and len(past.everyone) <= FEW
    draws = []
    for matches in ways:
        seated, opposed_again = _seat_matches(night, past, _shuffle_with_seed(matches, seed))
        faults = _DrawPenalties(
            matched_again=_score_repeated_partners(past, matches),
            forced_next=_score_next_round_repeats(night, seated) if looks_ahead else 0,
            idle_again=sum(not past.played_running[each] for each in past.list_unmatched(matches)),
            opposed_again=opposed_again,
        )
        draws.append((faults, seated))
    return min(draws, key=lambda each: each[0])[1]


def _score_repeated_partners(past: DrawHistory, matches: list[Pair]) -> int:
    return sum(_score_repeats(past.matched[one][other]) for one, other in matches)


def _score_next_round_repeats(night: models.Night, seated: models.Round) -> int:
    then = DrawHistory(replace(night, rounds=(*night.rounds, seated)))
    return _score_repeated_partners(then, partners.match_partners(then, then.everyone))


def _seat_matches(
    night: models.Night, past: DrawHistory, matches: list[Pair]
) -> tuple[models.Round, int]:
    """Also what its opponents cost."""
    present, cost = night.present, 0
    if night.has_fixed_pairs:
        sides = [(present[us], present[them]) for us, them in matches]
    else:
        facing = _assign_opponents(past, matches)
        cost = sum(_score_repeated_opponents(past, us, them) for us, them in facing)
        sides = [(present[a] + present[b], present[c] + present[d]) for (a, b), (c, d) in facing]
    tables = tuple(models.Table((us[0], them[0], us[1], them[1])) for us, them in sides)
    byes = tuple(name for each in past.list_unmatched(matches) for name in present[each])
    return models.Round(tables, byes), cost


def _shuffle_with_seed(things: Sequence[Thing], seed: str) -> list[Thing]:
    def lot(place: int) -> bytes:
        return hashlib.sha256(f"{seed} {place}".encode()).digest()

    return [things[place] for place in sorted(range(len(things)), key=lot)]


Facing = tuple[Pair, Pair]


def _score_repeats(times: int) -> int:
    """A third meeting is worse than several second ones."""
    return times**4


def _score_repeated_opponents(past: DrawHistory, us: Pair, them: Pair) -> int:
    return sum(_score_repeats(past.opposed[one][other]) for one in us for other in them)


def _assign_opponents(past: DrawHistory, sides: list[Pair]) -> list[Facing]:
    """Two tables exchange sides for as long as that helps."""
    cost = [[_score_repeated_opponents(past, us, them) for them in sides] for us in sides]
    tables = [(n, n + 1) for n in range(0, len(sides), 2)]
    improving = True
    while improving:
        improving = False
        for here, there in combinations(range(len(tables)), 2):
            (a, b), (c, d) = tables[here], tables[there]
            for one, other in ((c, d), (d, c)):
                if cost[a][one] + cost[b][other] < cost[a][b] + cost[c][d]:
                    tables[here], tables[there], improving = (a, one), (b, other), True
                    break
    return [(sides[us], sides[them]) for us, them in tables]
