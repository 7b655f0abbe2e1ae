"""What holds for every game under every set of rules."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings

from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.validation.games import parse_game
from tests.tools.samples import TODAY
from tests.tools.strategies import generate_games


@given(generate_games())
@settings(max_examples=250)
def test_rows_add_up_to_the_totals(game):
    sheet, totals = score_game(game).as_json(), list(game.start or [0] * len(game.sides))
    for row in sheet["hands"]:
        assert (row["scores"] is None) == (row["outcome"] in ("passed", "open", "void"))
        for side, score in enumerate(row["scores"] or []):
            totals[side] += score
        assert row["totals"] == totals
    assert sheet["totals"] == totals


@given(generate_games())
@settings(max_examples=250)
def test_winner_meets_the_ending_condition(game):
    now, rules = score_game(game).now, game.rules
    ended_by = now.ending and now.ending.by
    if now.ending and now.winner is None:
        assert (ended_by, rules.ties_stand) == ("hands", True)
        assert now.totals.count(max(now.totals)) > 1
    elif ended_by == "hands":
        assert now.played >= rules.hands
        assert sorted(now.totals)[-2] < now.totals[now.winner]
    elif ended_by == "target":
        assert now.totals[now.winner] >= rules.target
    elif ended_by == "railroad":
        assert rules.railroad


@given(generate_games())
def test_later_hand_never_changes_an_earlier_row(game):
    assert score_game(replace(game, hands=game.hands[:-1])).rows == score_game(game).rows[:-1]


@given(generate_games())
def test_game_round_trips_through_json(game):
    game = replace(game, id="kept")
    assert parse_game(json.loads(json.dumps(game.as_json())), TODAY) == game


def rotate(values):
    return values and type(values)(values[-1:] + values[:-1])


@pytest.mark.slow
@given(generate_games())
@settings(max_examples=250)
def test_rotating_the_seats_rotates_the_result(game):
    def shift(place, places):
        return None if place is None else (place + 1) % len(places)

    hands = tuple(
        replace(
            hand,
            **{
                key: shift(getattr(hand, key), game.seats)
                for key in ("dealer", "bidder", "partner")
            },
            **{key: shift(getattr(hand, key), game.sides) for key in ("nine", "called", "renege")},
            **{
                k: rotate(getattr(hand, k))
                for k in ("meld", "cards", "scores", "adjust", "player_meld", "auction")
            },
            no_tricks=tuple(sorted(shift(side, game.sides) for side in hand.no_tricks)),
        )
        for hand in game.hands
    )
    moved = replace(
        game,
        hands=hands,
        start=rotate(game.start),
        first_dealer=game.seating.get_seat_to_left(game.first_dealer),
    )
    before, after = score_game(game), score_game(moved)
    assert [(r.outcome, r.dealer, r.after.totals) for r in after.rows] == [
        (r.outcome, shift(r.dealer, game.seats), rotate(r.after.totals)) for r in before.rows
    ]
    assert (after.now.winner, after.as_json()["ended_by"]) == (
        shift(before.now.winner, game.sides),
        before.as_json()["ended_by"],
    )
