"""The next round's draw. The same night always gives the same one, so it can be shown ahead."""

from dataclasses import replace
from itertools import combinations

from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.limits import MAX_ROUNDS
from scorekeeper.pinochle.night import movement, partners, turns, whist
from scorekeeper.pinochle.night.models import TABLE_SEATS, Night, Round, Table, TableScores
from scorekeeper.pinochle.night.partners import DrawHistory, Pair
from scorekeeper.pinochle.night.shuffle import shuffle_with_seed

TRIES = 12
LOOK_AHEAD_ENTRANTS = 16  # so few can run out of new partners in one evening
REPEAT_WEIGHT = 1000  # so that first deals only break ties between equally new opponents


def explain_draw_obstacle(night: Night, scores: TableScores) -> str:
    """Return why the next round cannot be drawn, or "" if it can."""
    for number, round_ in enumerate(night.rounds, 1):
        if waiting := round_.list_open_tables(scores):
            noun, verb = ("Tables", "have") if waiting[1:] else ("Table", "has")
            return f"{noun} {join_words(waiting)} {verb} not finished round {number}."
    if sum(map(len, night.present)) < TABLE_SEATS:
        return "Fewer than four players are here."
    is_full = len(night.rounds) >= MAX_ROUNDS
    return f"A game night has {MAX_ROUNDS} rounds at most." if is_full else ""


def draw_next_round(night: Night, scores: TableScores) -> Round:
    """Return the next round, whose tables have no games yet."""
    if night.moves_by_results and night.rounds:
        drawn = movement.move_by_results(night, scores)
    else:
        drawn = whist.find_planned_round(night) or _search_best_draw(night)
    return turns.seat_first_dealers(night, drawn)


def _search_best_draw(night: Night) -> Round:
    past, seed = DrawHistory(night), f"{night.id} {len(night.rounds)}"
    planned = shuffle_with_seed(partners.plan_circle_rounds(past), seed)[:TRIES]
    orders = (shuffle_with_seed(past.everyone, f"{seed} {n}") for n in range(TRIES))
    candidates = planned or [partners.match_partners(past, order) for order in orders]
    looks_ahead = not planned and len(past.everyone) <= LOOK_AHEAD_ENTRANTS
    draws: dict[tuple[int, ...], Round] = {}  # by their penalties, the most serious first
    for matches in candidates:
        seated, opposed_again = _seat_matches(night, past, shuffle_with_seed(matches, seed))
        matched_again, forced_next = _score_repeated_partners(past, matches), 0
        if looks_ahead:  # to the repeats that this draw would force on the next round
            then = DrawHistory(replace(night, rounds=(*night.rounds, seated)))
            next_matches = partners.match_partners(then, then.everyone)
            forced_next = _score_repeated_partners(then, next_matches)
        # Byes for those who were not at a table last round.
        idle_again = sum(not past.streaks[n] for n in past.list_unmatched(matches))
        draws.setdefault((matched_again, forced_next, idle_again, opposed_again), seated)
    return draws[min(draws)]


def _score_repeated_partners(past: DrawHistory, matches: list[Pair]) -> int:
    return sum(_score_repeats(past.matched[one][other]) for one, other in matches)


def _seat_matches(night: Night, past: DrawHistory, matches: list[Pair]) -> tuple[Round, int]:
    """Return the round that seats these matches, and the penalty for its repeated opponents."""
    present, cost = night.present, 0
    if night.has_fixed_pairs:
        sides = [(present[us], present[them]) for us, them in matches]
    else:
        facing, cost = _assign_opponents(past, matches)
        sides = [(present[a] + present[b], present[c] + present[d]) for (a, b), (c, d) in facing]
    tables = tuple(Table.from_sides(us, them) for us, them in sides)
    byes = tuple(name for n in past.list_unmatched(matches) for name in present[n])
    return Round(tables, byes), cost


def _score_repeats(times: int) -> int:
    """Return the penalty for repeats. A third meeting is worse than several second ones."""
    return times**4


def _assign_opponents(past: DrawHistory, sides: list[Pair]) -> tuple[list[tuple[Pair, Pair]], int]:
    """Return the tables and their penalty, after swapping sides for as long as that helps."""
    repeats = [list(map(_score_repeats, row)) for row in past.opposed]
    deals = [min(past.first_deals[n] for n in side) for side in sides]
    cost = [
        [
            REPEAT_WEIGHT * sum(repeats[a][b] for a in us for b in them) + min(ours, theirs)
            for them, theirs in zip(sides, deals, strict=True)
        ]
        for us, ours in zip(sides, deals, strict=True)
    ]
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
    return [(sides[a], sides[b]) for a, b in tables], sum(cost[a][b] for a, b in tables)
