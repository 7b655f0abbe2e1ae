"""Rules and hands come back from storage and from an export as they went in."""

import json
import subprocess
import sys
from contextlib import closing, suppress
from dataclasses import replace
from enum import Enum
from pathlib import Path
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
from scorekeeper.pinochle.rules import HOUSE_RULES, Rules
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools import strategies
from tests.tools.samples import REFERENCE_HAND, SIX_PLAYERS, TODAY, make_game
from tests.tools.server import build_environment


@pytest.fixture
def database(tmp_path):
    with closing(open_database(tmp_path)) as database:
        yield database


def list_values(name):
    """Return some values for a house rule, going only by its declaration."""
    hint, rule = get_type_hints(Rules)[name], HOUSE_RULES[name]
    kind, *others = get_args(hint) or [hint]
    if kind is bool or issubclass(kind, Enum):
        return [True, False] if kind is bool else [member.value for member in kind]
    return [*(rule.choices or (rule.low, 20, 250)), *([None] if others else [])]


@st.composite
def generate_games_with_any_rules(draw):
    key, house, random = (
        draw(st.sampled_from(list(RULE_SETS))),
        {},
        draw(st.randoms(use_true_random=True)),
    )
    for name in random.sample(list(HOUSE_RULES), k=random.randint(1, len(HOUSE_RULES))):
        trial = {**house, name: random.choice(list_values(name))}
        with suppress(InputError):
            house = parse_rules(key, trial).house
    rules = parse_rules(key, house)
    game = Game(rules, tuple(SIX_PLAYERS[: random.choice(rules.player_counts)]), date=TODAY, id="g")
    return [game, *(after.game for _, after in strategies.play_random_taps(random, game, 30))][-1]


@given(game=generate_games_with_any_rules())
@settings(max_examples=60)
def test_any_rules_score_the_same_after_storage_and_after_export(database, game):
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


WITH_EIGHT_SIDES = """
from dataclasses import replace
from scorekeeper.pinochle import rule_sets
from scorekeeper.pinochle.seating import Seating
base = rule_sets.RULE_SETS["three-handed"]
rule_sets.RULE_SETS[base.key] = replace(base, seatings=(Seating(8, 8, 6),))
rule_sets.MAX_PLAYERS = rule_sets.MAX_SIDES = 8
from scorekeeper.cli import main
main()
"""


@pytest.mark.slow
def test_csv_has_as_many_sides_as_the_rule_sets_do(tmp_path):
    def run_with_eight_sides(folder, *arguments):
        command = [sys.executable, "-c", WITH_EIGHT_SIDES, *arguments]
        env = build_environment(tmp_path / folder)
        return subprocess.run(
            command, env=env, cwd=Path(__file__).parents[2], capture_output=True, check=True
        ).stdout

    numbers = [0, 10, 20, 30, 40, 50, 60, 40]
    hand = {"bidder": 7, "bid": 200, "meld": numbers, "cards": numbers, "adjust": numbers}
    game = {"rules": "three-handed", "players": list("ABCDEFGH"), "start": numbers, "hands": [hand]}
    (tmp_path / "a.json").write_text(json.dumps({"games": [game]}))
    run_with_eight_sides("first", "import", tmp_path / "a.json")
    run_with_eight_sides("first", "export", "--format", "csv", "--output", tmp_path / "b.csv")
    run_with_eight_sides("second", "import", tmp_path / "b.csv")
    (restored,) = json.loads(run_with_eight_sides("second", "export"))["games"]
    assert game.items() <= restored.items()
