"""A copy of a game is a continuation only if it keeps every fact of the other."""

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
from tests.tools.samples import FOUR_HANDS, RAILROAD, REFERENCE_HAND, THREE_HANDS, make_game
from tests.tools.strategies import generate_empty_games, generate_games, make_tap, pick_answer


def pick_next_change(random, record):
    """Return a random change that continues the game and corrects nothing."""
    game, row, chance = record.game, record.sheet.current, random.random()

    def amend(detail, value):
        return corrections.amend_details(record, Amendment.DETAILS, {detail: value})

    if row is None or chance < 0.02:
        return amend(Detail.GOAL, game.rules.goal + (100 if game.rules.target else 1))
    if chance < 0.1:
        more = [
            (Detail.PUT_ASIDE, not game.put_aside),
            (Detail.PUT_ASIDE, not game.put_aside),
            (Detail.NOTE, "At Gran’s"),
            random.choice([(Detail.STOPPED, True), (Detail.AWARDED, 0)]),
        ]
        return amend(*random.choice(more))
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
    said = random.choice(unasked) if chance < 0.4 else (fact, pick_answer(random, game, row, fact))
    return taps.merge_tap(record, make_tap(record, row, *said))


@pytest.mark.slow
@given(generate_empty_games(), st.randoms(use_true_random=True))
@settings(max_examples=80)
def test_later_state_is_a_continuation_of_every_earlier_state(game, random):
    records = [GameRecord.from_game(game)]
    while len(records) < 25 and random.random() < 0.99:
        with suppress(InputError):
            if change := pick_next_change(random, records[-1]):
                records.append(do_change(records[-1], change))
    for earlier, later in combinations(records, 2):
        assert is_continuation(later.game, earlier.game) == (later.game != earlier.game)
        if replace(later.game, put_aside=earlier.game.put_aside) != earlier.game:
            assert not is_continuation(earlier.game, later.game)
    for earlier in records:
        change = compute_update(earlier, records[-1].game, Amendment.UPDATED)
        updated = do_change(earlier, change)
        assert updated.game == records[-1].game
        assert undo_change(updated, updated.version, change, None).hands == earlier.hands


def iter_mutations(value):
    """Yield copies of the value with one part missing or changed."""
    if isinstance(value, list):
        for n, entry in enumerate(value):
            for other in iter_mutations(entry) if entry else ():
                yield [*value[:n], other, *value[n + 1 :]]
        return
    yield None
    if type(value) is int and value:
        yield value - 1


@pytest.mark.slow
@given(generate_games())
@settings(max_examples=150)
def test_copy_with_a_missing_or_changed_fact_is_not_a_continuation(game):
    further = replace(game, note="More")
    assert is_continuation(further, game)
    for index, hand in enumerate(game.hands):
        said = hand.as_json()
        # These may be blank, or say the same twice, with nothing lost.
        for key in said.keys() - {"no_tricks", "player_meld" if game.melds_in_play else ""}:
            for value in iter_mutations(said[key]):
                if key == "cards" and value and None in value and None not in said[key]:
                    continue
                other = {k: v for k, v in {**said, key: value}.items() if v is not None}
                hands = list(game.hands)
                hands[index] = Hand.from_valid_json(game.seating, other)
                assert not is_continuation(replace(further, hands=tuple(hands)), game), key


def make_substitute(from_hand, player="Al"):
    return {"substitutes": [{"seat": 0, "player": player, "from_hand": from_hand}]}


TWO_HANDED = {"rules": "colliers", "seats": 2}
CONTINUATIONS = {
    "a railroad": (make_game(REFERENCE_HAND), make_game(REFERENCE_HAND, RAILROAD)),
    "a note on an old hand": (
        make_game(REFERENCE_HAND),
        make_game({**REFERENCE_HAND, "note": "Close"}),
    ),
    "the auction": (
        make_game({"auction_so_far": [None, 200]}),
        make_game({"auction": [None, None, 200, 255], "bidder": 3, "bid": 255}),
    ),
    "pieces of meld": (
        make_game({"trump": "S", "meld": [40, None]}, **TWO_HANDED),
        make_game({"trump": "S", "meld": [60, 20]}, **TWO_HANDED),
    ),
    "a substitute": (make_game(REFERENCE_HAND), make_game(REFERENCE_HAND, **make_substitute(2))),
    "more hands to play": (make_game(*FOUR_HANDS), make_game(*FOUR_HANDS, {"bidder": 0}, goal=6)),
    "an award": (make_game(REFERENCE_HAND), make_game(REFERENCE_HAND, awarded=0)),
    "paper totals, before any hand": (make_game(), make_game(REFERENCE_HAND, start=[100, 0])),
}
CONFLICTS = {
    "an adjustment": (make_game(REFERENCE_HAND), make_game({**REFERENCE_HAND, "adjust": [20, 0]})),
    "no trick": (make_game(RAILROAD), make_game({**RAILROAD, "no_tricks": []}, note="x")),
    "another auction": (
        make_game({"auction_so_far": [None, 200]}),
        make_game({"auction": [None, 200, None, 255], "bidder": 3, "bid": 255}),
    ),
    "more meld, counted once": (make_game({"meld": [40, None]}), make_game({"meld": [60, 20]})),
    "a substitute in a hand played": (
        make_game(REFERENCE_HAND),
        make_game(REFERENCE_HAND, **make_substitute(1)),
    ),
    "another substitute": (
        make_game(**make_substitute(2)),
        make_game(REFERENCE_HAND, **make_substitute(2, "Jo")),
    ),
    "stopped here, played on there": (make_game(stopped=True), make_game(*THREE_HANDS)),
    "another award": (make_game(awarded=0), make_game(REFERENCE_HAND, awarded=1)),
    "another note": (make_game(note="One"), make_game(REFERENCE_HAND, note="Two")),
    "a lower goal": (make_game(goal=6), make_game(REFERENCE_HAND)),
    "paper totals": (make_game(REFERENCE_HAND), make_game(REFERENCE_HAND, start=[100, 0])),
    "the date": (make_game(), make_game(REFERENCE_HAND, date="2026-01-01")),
    "the dealer": (make_game(), make_game(REFERENCE_HAND, first_dealer=1)),
    "the players": (make_game(), make_game(REFERENCE_HAND, players=["A", "B", "C", "D"])),
    "the rules": (make_game(), make_game(REFERENCE_HAND, house_rules={"hands": 6})),
}


@pytest.mark.parametrize("case", [*CONTINUATIONS, *CONFLICTS])
def test_is_continuation_examples(case):
    here, there = (CONTINUATIONS | CONFLICTS)[case]
    assert (is_continuation(there, here), is_continuation(here, there)) == (
        case in CONTINUATIONS,
        False,
    )
