"""Rules and hands come back from storage and from an export as they went in."""

import json
from contextlib import closing, suppress
from dataclasses import replace
from enum import Enum
from typing import get_args, get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.book import games, queries, scorebooks, serialization, tables
from scorekeeper.book.database import open_database
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.transfer import WRITERS
from scorekeeper.book.transfer.importing import import_file
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import HOUSE_RULES, BidTable, Rules
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools import strategies
from tests.tools.samples import ALL_PLAYERS, REFERENCE_HAND, TODAY, make_game


@pytest.fixture
def database(tmp_path):
    with closing(open_database(tmp_path)) as database:
        yield database


def list_values(name):
    """Return some values for a house rule, going only by its declaration."""
    hint, rule = get_type_hints(Rules)[name], HOUSE_RULES[name]
    if hint in (BidTable, str):
        return strategies.HOUSE_RULE_VALUES[name]
    kind, *others = get_args(hint) or [hint]
    if kind is bool or issubclass(kind, Enum):
        return [True, False] if kind is bool else [member.value for member in kind]
    return [
        *(rule.choices or (rule.low, min(20, rule.high), min(250, rule.high))),
        *([None] if others else []),
    ]


@st.composite
def generate_games_with_any_rules(draw, key):
    house, random = {}, draw(st.randoms(use_true_random=True))
    for name in random.sample(list(HOUSE_RULES), k=random.randint(1, len(HOUSE_RULES))):
        trial = {**house, name: random.choice(list_values(name))}
        with suppress(InputError):
            house = parse_rules(key, trial).house
    rules = parse_rules(key, house)
    game = Game(rules, tuple(ALL_PLAYERS[: random.choice(rules.player_counts)]), date=TODAY, id="g")
    return [game, *(after.game for _, after in strategies.play_random_taps(random, game, 30))][-1]


@pytest.mark.parametrize("key", RULE_SETS)
@given(data=st.data())
@settings(max_examples=12)
def test_any_rules_score_the_same_after_storage_and_after_export(database, key, data):
    game = data.draw(generate_games_with_any_rules(key))
    book = scorebooks.create_scorebook(database)
    copies = [games.create_game(book, game)[0]]
    for write in WRITERS.values():
        other = scorebooks.create_scorebook(database)
        import_file(other, "".join(write(book)).encode(), TODAY, dry_run=False)
        copies.append(queries.get_game(other, game.id))
    for copy in copies:
        # A string equals its enum member, but the scoring tells them apart.
        assert repr(replace(copy.game.rules, house={})) == repr(replace(game.rules, house={}))
        assert (copy.game, copy.sheet) == (game, score_game(game))


@pytest.mark.parametrize(
    ("column", "damaged"),
    [
        *(
            ("hands", text)
            for text in ("[[1,", "{}", "[[1]]", '[[1,{"bid":"x"}]]', '[[1,{"x":1}]]')
        ),
        *(("hands", json.dumps([[1, facts]])) for facts in ({"trump": "X"}, {"meld": 5})),
        *(("rules", text) for text in ("", "[]", "{}")),
        *(("start", "7"), ("redo", "null")),
    ],
)
def test_damaged_data_is_reported_as_a_damaged_game(database, column, damaged):
    book = scorebooks.get_first_scorebook(database)
    games.create_game(book, make_game(REFERENCE_HAND, id="g"))
    with book.begin_write() as connection:
        connection.execute(tables.game.update().values({column: damaged}))
    with pytest.raises(DamagedRowError):
        queries.get_game(book, "g")


@pytest.mark.parametrize("error", [TypeError, AttributeError, KeyError, ValueError])
def test_loader_bug_is_not_reported_as_damaged_data(database, monkeypatch, error):
    def fail(*_, **__):
        raise error("A fault.")

    book = scorebooks.get_first_scorebook(database)
    games.create_game(book, make_game(REFERENCE_HAND, id="g"))
    monkeypatch.setattr(serialization, "load_game", fail)
    with pytest.raises(error, match="A fault"):
        queries.get_game(book, "g")
