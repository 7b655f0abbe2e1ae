"""A copy of a game has gone further only if it still says everything that the other says."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.pinochle.entry import corrections, facts, seats, steps, taps
from scorekeeper.pinochle.entry.comparison import is_continuation
from scorekeeper.pinochle.entry.record import (
    Amendment,
    GameRecord,
    compute_update,
    do_change,
    undo_change,
)
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.validation.games import Detail
from tests.tools.samples import FOUR_HANDS, RAILROAD, REFERENCE, THREE_HANDS, game_of
from tests.tools.strategies import empty_games, games, some_answer, tap_on


def a_step_on(random, record):
    """Something that a table does next, other than to correct itself."""
    game, row, chance = record.game, record.sheet.current, random.random()

    def amended(detail, value):
        return corrections.amend_details(record, Amendment.DETAILS, {detail: value})

    if row is None or chance < 0.02:
        return amended(Detail.GOAL, game.rules.goal + (100 if game.rules.target else 1))
    if chance < 0.1:
        more = [
            (Detail.PUT_ASIDE, not game.put_aside),
            (Detail.PUT_ASIDE, not game.put_aside),
            (Detail.NOTE, "At Gran’s"),
            random.choice([(Detail.STOPPED, True), (Detail.AWARDED, 0)]),
        ]
        return amended(*random.choice(more))
    if chance < 0.13 and all(each.from_hand <= row.index for each in game.substitutes):
        seat = random.choice(game.seats)
        return seats.add_substitute(record, seat, f"Guest {row.index}", record.get_hand_id(row))
    fact, side = steps.find_next_fact(game, row), random.choice(game.sides)
    unasked = [(facts.Note(), "Renege"), (facts.Adjustment(side), 20)]
    if fact == facts.Bidder() and not row.hand.as_json():
        unasked += [
            (facts.AuctionCall(game.seating.get_seat_to_left(row.dealer)), "pass"),
            (facts.HandScore(side), 40),
        ] * 2
    if fact == facts.Bid():
        unasked.append((fact, "moon"))
    if steps.may_throw_in(game, row):
        unasked.append((facts.ThrownIn(), "yes"))
    if isinstance(fact, facts.SideMeld):
        unasked.append((facts.PlayerMeld(fact.side), 40))
    if steps.is_playing_tricks(game, row):
        unasked += [(facts.AddedMeld(side), 40)] * 4 * game.melds_in_play
        unasked += [(facts.MidHandCall(side), 20)] * (row.hand.called is None)
    said = random.choice(unasked) if chance < 0.4 else (fact, some_answer(random, game, row, fact))
    return taps.merge_tap(record, tap_on(record, row, *said))


@given(empty_games(), st.randoms(use_true_random=True))
@settings(max_examples=80)
def test_a_game_played_on_has_gone_further_than_it_ever_was(game, random):
    records = [GameRecord.from_game(game)]
    while len(records) < 25 and random.random() < 0.99:
        with suppress(InputError):
            if change := a_step_on(random, records[-1]):
                records.append(do_change(records[-1], change))
    for earlier, later in combinations(records, 2):
        assert is_continuation(later.game, earlier.game) == (later.game != earlier.game)
        if replace(later.game, put_aside=earlier.game.put_aside) != earlier.game:
            assert not is_continuation(earlier.game, later.game)
    for earlier in records:
        change = compute_update(earlier, records[-1].game)
        updated = do_change(earlier, change)
        assert updated.game == records[-1].game
        assert undo_change(updated, updated.version, change, None).hands == earlier.hands


def spoilt(value):
    """The value with one thing in it missing or changed."""
    if isinstance(value, list):
        for n, entry in enumerate(value):
            for other in spoilt(entry) if entry else ():
                yield [*value[:n], other, *value[n + 1 :]]
        return
    yield None
    if type(value) is int and value:
        yield value - 1


@given(games())
@settings(max_examples=150)
def test_a_copy_that_lacks_or_changes_anything_has_not(game):
    further = replace(game, note="More")
    assert is_continuation(further, game)
    for index, hand in enumerate(game.hands):
        said = hand.as_json()
        # These may be blank, or say the same twice, with nothing lost.
        for key in said.keys() - {"no_tricks", "player_meld" if game.melds_in_play else ""}:
            for value in spoilt(said[key]):
                if key == "cards" and value and None in value and None not in said[key]:
                    continue
                other = {k: v for k, v in {**said, key: value}.items() if v is not None}
                hands = list(game.hands)
                hands[index] = Hand.from_valid_json(game.seating, other)
                assert not is_continuation(replace(further, hands=tuple(hands)), game), key


def substitute(from_hand, player="Al"):
    return {"substitutes": [{"seat": 0, "player": player, "from_hand": from_hand}]}


TWO_HANDED = {"rules": "colliers", "seats": 2}
FURTHER = {
    "a railroad": (game_of(REFERENCE), game_of(REFERENCE, RAILROAD)),
    "a note on an old hand": (game_of(REFERENCE), game_of({**REFERENCE, "note": "Close"})),
    "the auction": (
        game_of({"auction_so_far": [None, 200]}),
        game_of({"auction": [None, None, 200, 255], "bidder": 3, "bid": 255}),
    ),
    "pieces of meld": (
        game_of({"trump": "S", "meld": [40, None]}, **TWO_HANDED),
        game_of({"trump": "S", "meld": [60, 20]}, **TWO_HANDED),
    ),
    "a substitute": (game_of(REFERENCE), game_of(REFERENCE, **substitute(2))),
    "more hands to play": (game_of(*FOUR_HANDS), game_of(*FOUR_HANDS, {"bidder": 0}, goal=6)),
    "an award": (game_of(REFERENCE), game_of(REFERENCE, awarded=0)),
    "paper totals, before any hand": (game_of(), game_of(REFERENCE, start=[100, 0])),
}
DIFFERENT = {
    "an adjustment": (game_of(REFERENCE), game_of({**REFERENCE, "adjust": [20, 0]})),
    "no trick": (game_of(RAILROAD), game_of({**RAILROAD, "no_tricks": []}, note="x")),
    "another auction": (
        game_of({"auction_so_far": [None, 200]}),
        game_of({"auction": [None, 200, None, 255], "bidder": 3, "bid": 255}),
    ),
    "more meld, counted once": (game_of({"meld": [40, None]}), game_of({"meld": [60, 20]})),
    "a substitute in a hand played": (game_of(REFERENCE), game_of(REFERENCE, **substitute(1))),
    "another substitute": (game_of(**substitute(2)), game_of(REFERENCE, **substitute(2, "Jo"))),
    "stopped here, played on there": (game_of(stopped=True), game_of(*THREE_HANDS)),
    "another award": (game_of(awarded=0), game_of(REFERENCE, awarded=1)),
    "another note": (game_of(note="One"), game_of(REFERENCE, note="Two")),
    "a lower goal": (game_of(goal=6), game_of(REFERENCE)),
    "paper totals": (game_of(REFERENCE), game_of(REFERENCE, start=[100, 0])),
    "the date": (game_of(), game_of(REFERENCE, date="2026-01-01")),
    "the dealer": (game_of(), game_of(REFERENCE, first_dealer=1)),
    "the players": (game_of(), game_of(REFERENCE, players=["A", "B", "C", "D"])),
    "the rules": (game_of(), game_of(REFERENCE, house_rules={"hands": 6})),
}


@pytest.mark.parametrize("case", [*FURTHER, *DIFFERENT])
def test_what_counts_as_going_further(case):
    here, there = (FURTHER | DIFFERENT)[case]
    assert (is_continuation(there, here), is_continuation(here, there)) == (
        case in FURTHER,
        False,
    )
