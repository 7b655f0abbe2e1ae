"""Undo, redo and corrections at random, on a scorebook with no Flask app."""

from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.book import edit, games, journal, queries, scorebooks
from scorekeeper.book.database import open_database
from scorekeeper.book.models import Filter
from scorekeeper.book.transfer import WRITERS
from scorekeeper.book.transfer.importing import bring_in
from scorekeeper.pinochle.entry import corrections, seats, taps
from scorekeeper.pinochle.entry.changes import Amended
from scorekeeper.pinochle.entry.correctable import correctable
from scorekeeper.pinochle.entry.drafts import IncompleteCorrectionError
from scorekeeper.pinochle.entry.record import fingerprint
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.scoring.sheet import replay
from scorekeeper.pinochle.scoring.summary import summarise
from scorekeeper.pinochle.validation.details import Detail
from scorekeeper.pinochle.validation.games import read_game
from scorekeeper.screens.game import page
from scorekeeper.screens.game.ending import ended
from tests.tools import strategies
from tests.tools.samples import TODAY


@pytest.fixture
def database(tmp_path):
    with closing(open_database(tmp_path)) as database:
        yield database


def step(book, game_id, way):
    """Undo or redo, if there is anything within its reach."""
    found = getattr(journal.within_reach(book, queries.get(book, game_id)), way)
    if found:
        getattr(edit, way)(book, game_id, found.version, games.new_id())
    return found


def some_change(random, record):
    game, rows, chance = record.game, record.sheet.rows, random.random()
    if chance < 0.6 and record.sheet.current:
        return partial(taps.merge, tap=strategies.next_tap(random, record))
    if chance < 0.82 and rows:
        row = random.choice(rows)
        fact = random.choice(correctable(game, row))
        value = strategies.some_answer(random, game, row, fact)
        return partial(taps.merge, tap=strategies.tap_on(record, row, fact, value))
    if chance < 0.87 and rows:
        row = random.choice(rows)
        seen = fingerprint(row.hand)
        return partial(corrections.remove_hand, hand_id=record.id_of(row), seen=seen)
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
    return partial(corrections.amend, act=Amended.DETAILS, given=given)


def check_against_a_fresh_replay(book, stored):
    fresh = read_game(stored.game.as_json(), TODAY, restoring=True)
    assert (fresh, replay(fresh)) == (stored.game, stored.sheet)
    (listed,) = queries.summaries(book, Filter())
    assert listed.summary == summarise(fresh, replay(fresh))
    step = page.as_it_stands(stored) or ended(stored, None, None, ())
    assert page.game_page(stored, journal.within_reach(book, stored), step).paper


def check_that_the_exports_import(book, stored):
    for write in WRITERS.values():
        other = scorebooks.create(book.database)
        bring_in(other, "".join(write(book)).encode(), TODAY, dry_run=False)
        assert queries.get(other, stored.game.id).game == stored.game


@pytest.mark.parametrize("key", RULE_SETS)
@given(data=st.data(), random=st.randoms(use_true_random=True))
@settings(max_examples=8)
def test_corrections_removals_and_undos_at_random_never_spoil_a_game(database, key, data, random):
    book, game = scorebooks.create(database), data.draw(strategies.games(key))
    done, undone = [games.create(book, replace(game, id="g"))[0].record], []
    for turn in range(60):
        chance = random.random()
        if chance < 0.12 and step(book, "g", "undo"):
            undone.append(done.pop())
        elif chance < 0.2 and step(book, "g", "redo"):
            done.append(undone.pop())
        else:
            before = queries.get(book, "g").record
            with suppress(Refused, IncompleteCorrectionError):
                after = edit.change(book, "g", some_change(random, before)).record
                if after.version != before.version:
                    done, undone = [*done, after], []
        stored = queries.get(book, "g")
        assert (stored.game, stored.record.hand_ids) == (done[-1].game, done[-1].hand_ids)
        check_against_a_fresh_replay(book, stored)
        if turn % 15 == 14:
            check_that_the_exports_import(book, stored)
    for earlier in done[-2::-1]:
        assert step(book, "g", "undo")
        assert queries.get(book, "g").game == earlier.game
    assert not step(book, "g", "undo")
