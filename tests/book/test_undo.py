import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.book import games, hands, queries
from scorekeeper.pinochle.entry import facts
from tests.tools.strategies import empty_games, random_taps


@pytest.mark.parametrize("database_url", [None])
@given(empty_games(), st.randoms(use_true_random=True))
@settings(max_examples=30)
def test_undo_restores_each_earlier_sheet_and_redo_each_later_one(table, game, random):
    history = [games.create(table.book, game)[0]]
    game_id = history[0].game.id
    for index, fact, value, expected in random_taps(random, game, 25):
        kept = history[-1]
        seen = facts.value_of(kept.game, kept.sheet.row(index), fact)
        tap = hands.Tap(games.new_id(), kept.hand_id(index), str(fact), value, seen)
        history.append(hands.record(table.book, game_id, tap))
        assert history[-1].game.hands == expected.hands
    for action, states in (("undo", history[-2::-1]), ("redo", history[1:])):
        for state in states:
            version, _ = queries.undo_and_redo(table.book, queries.get(table.book, game_id))[action]
            games.step_back(table.book, game_id, games.new_id(), version, redo=action == "redo")
            now = queries.get(table.book, game_id)
            assert (now.sheet, now.hand_ids) == (state.sheet, state.hand_ids)
        assert action not in queries.undo_and_redo(table.book, queries.get(table.book, game_id))
