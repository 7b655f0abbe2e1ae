import json
import re
from pathlib import Path

import pytest

from scorekeeper import cli
from scorekeeper.pinochle import hand
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.validation import games, nights, rules, seasons

ROOT = Path(__file__).parents[1]


def read_doc(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def test_every_command_and_flag_is_documented(capsys):
    commands = re.search(r"\{(.*?)\}", cli.build_parser().format_usage())[1].split(",")
    for command in commands:
        with pytest.raises(SystemExit):
            cli.main([command, "--help"])
    flags = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help"}
    wanted = [
        *(f"`scorekeeper {command}" for command in commands),
        *(f"`{flag}`" for flag in flags),
    ]
    assert [words for words in wanted if words not in read_doc("commands")] == []


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("rules", (*RULE_SETS, *rules.KEYS)),
        ("routes", (*games.KEYS, *hand.HandKey, *nights.KEYS, *seasons.KEYS)),
    ],
)
def test_every_key_is_documented(name, keys):
    assert [key for key in keys if f"`{key}`" not in read_doc(name)] == []


def test_example_game_has_the_sheet_shown():
    game, sheet = map(json.loads, re.findall(r"```json\n(.*?)```", read_doc("routes"), re.S))
    assert score_game(games.parse_game(game, "2026-12-25")).as_json() == sheet


@pytest.mark.parametrize(
    "path", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_link_and_image_targets_exist(path):
    targets = re.findall(r'(?:\]\(|src=")([^)"#:]+)[)"#]', path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
