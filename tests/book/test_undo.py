"""Undo, redo and corrections at random, on a scorebook with no Flask app."""

from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.book import edit, games, journal, queries, scorebooks
from scorekeeper.book.database import open_database
from scorekeeper.book.models import GameFilter
from scorekeeper.book.transfer import WRITERS
from scorekeeper.book.transfer.importing import import_file
from scorekeeper.pinochle.entry import corrections, seats, taps
from scorekeeper.pinochle.entry.drafts import IncompleteCorrectionError
from scorekeeper.pinochle.entry.record import Amendment, hash_hand
from scorekeeper.pinochle.entry.steps import list_correctable_facts
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.summary import summarize_game
from scorekeeper.pinochle.validation.games import Detail, parse_game
from scorekeeper.screens.game import page
from scorekeeper.screens.game.end_step import build_end_step
from tests.tools import strategies
from tests.tools.samples import TODAY


@pytest.fixture
def database(tmp_path):
    with closing(open_database(tmp_path)) as database:
        yield database


def undo_or_redo(book, game_id, way):
    """Undo or redo, if there is anything within its reach."""
    found = getattr(journal.load_undo_redo(book, queries.get_game(book, game_id)), way)
    if found:
        getattr(edit, f"{way}_change")(book, game_id, found.version, games.generate_id())
    return found


def pick_change(random, record):
    game, rows, chance = record.game, record.sheet.rows, random.random()
    if chance < 0.6 and record.sheet.current:
        return partial(taps.merge_tap, tap=strategies.pick_next_tap(random, record))
    if chance < 0.82 and rows:
        row = random.choice(rows)
        fact = random.choice(list_correctable_facts(game, row))
        value = strategies.pick_answer(random, game, row, fact)
        return partial(taps.merge_tap, tap=strategies.make_tap(record, row, fact, value))
    if chance < 0.87 and rows:
        row = random.choice(rows)
        seen = hash_hand(row.hand)
        return partial(corrections.remove_hand_by_id, hand_id=record.get_hand_id(row), seen=seen)
    if chance < 0.93:
        seat, player = random.choice(game.seats), random.choice(["Pat", "=Lee", "Ruth"])
        first = random.choice([*record.hand_ids, record.next_hand_id])
        return partial(seats.add_substitute, seat=seat, player=player, first=first)
    details = {
        Detail.FIRST_DEALER: random.choice(game.seats),
        Detail.START: [random.choice([-40, 0, 480]) for _ in game.sides],
        Detail.START_HANDS: random.randint(0, 2),
        Detail.GOAL: game.rules.goal + 2,
        Detail.STOPPED: random.choice([True, None, None]),
        Detail.AWARDED: random.choice([0, None, None]),
    }
    given = dict([random.choice(list(details.items()))])
    return partial(corrections.amend_details, act=Amendment.DETAILS, given=given)


def check_against_a_fresh_replay(book, stored):
    fresh = parse_game(stored.game.as_json(), TODAY, restoring=True)
    assert (fresh, score_game(fresh)) == (stored.game, stored.sheet)
    (listed,) = queries.iter_summaries(book, GameFilter())
    assert listed.summary == summarize_game(fresh, score_game(fresh))
    step = page.build_current_step(stored) or build_end_step(stored, None, None, ())
    assert page.build_game_page(stored, journal.load_undo_redo(book, stored), step).paper


def check_that_the_exports_import(book, stored):
    for write in WRITERS.values():
        other = scorebooks.create_scorebook(book.database)
        import_file(other, "".join(write(book)).encode(), TODAY, dry_run=False)
        assert queries.get_game(other, stored.game.id).game == stored.game


@pytest.mark.slow
@pytest.mark.parametrize("key", RULE_SETS)
@given(data=st.data(), random=st.randoms(use_true_random=True))
@settings(max_examples=8)
def test_random_corrections_removals_and_undos_keep_the_game_consistent(
    database, key, data, random
):
    book, game = scorebooks.create_scorebook(database), data.draw(strategies.generate_games(key))
    done, undone = [games.create_game(book, replace(game, id="g"))[0].record], []
    for turn in range(60):
        chance = random.random()
        if chance < 0.12 and undo_or_redo(book, "g", "undo"):
            undone.append(done.pop())
        elif chance < 0.2 and undo_or_redo(book, "g", "redo"):
            done.append(undone.pop())
        else:
            before = queries.get_game(book, "g").record
            with suppress(InputError, IncompleteCorrectionError):
                after = edit.change_game(book, "g", pick_change(random, before)).record
                if after.version != before.version:
                    done, undone = [*done, after], []
        stored = queries.get_game(book, "g")
        assert (stored.game, stored.record.hand_ids) == (done[-1].game, done[-1].hand_ids)
        check_against_a_fresh_replay(book, stored)
        if turn % 15 == 14:
            check_that_the_exports_import(book, stored)
    for earlier in done[-2::-1]:
        assert undo_or_redo(book, "g", "undo")
        assert queries.get_game(book, "g").game == earlier.game
    assert not undo_or_redo(book, "g", "undo")
