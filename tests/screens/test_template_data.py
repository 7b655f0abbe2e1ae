"""What the pages hand to their templates."""

import dataclasses
import re
from collections.abc import Mapping

import pytest
from flask import before_render_template
from hypothesis import given, settings

from scorekeeper.book import games, players
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.entry.steps import list_correctable_facts
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.night.models import Night, Round
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.rules import HOUSE_RULES, Rules
from scorekeeper.pinochle.sheet import Sheet
from scorekeeper.screens.controls import CalculatorTab, GameLink, TemplateData
from scorekeeper.screens.game import page
from scorekeeper.screens.rule_wording import WORDINGS
from scorekeeper.screens.statistics import RankingKind
from tests.conftest import open_app
from tests.tools import night_client as night_tools
from tests.tools import strategies
from tests.tools.client import ScorebookClient
from tests.tools.night_client import FAMILY
from tests.tools.samples import make_game, make_hand


@pytest.fixture
def client(tmp_path):
    with open_app(tmp_path) as app:
        yield ScorebookClient(app)


def list_types(value):
    yield type(value)
    if dataclasses.is_dataclass(value) or isinstance(value, TemplateData):
        value = vars(value)
    if isinstance(value, Mapping):
        value = list(value.items())
    for part in value if isinstance(value, list | tuple) else ():
        yield from list_types(part)


def check_templates_get_only_formatted_values(client, paths):
    def check(_app, template, context):
        drawn.append(template.name)
        assert not {GameRecord, Game, Hand, Rules, Sheet, Row, Night, Round} & {
            *list_types(context)
        }

    drawn = []
    with before_render_template.connected_to(check, client.app):
        for path in paths:
            assert client.get_page(path).status_code == 200, path
    assert len(drawn) >= len(paths)


@pytest.mark.slow
@given(game=strategies.generate_games())
@settings(max_examples=15)
def test_templates_receive_no_game_objects(client, game):
    client = ScorebookClient(client.app, new_book=True)
    record = games.create_game(client.book, game)[0].record
    url, who = f"/games/{record.game.id}", min(players.load_names(client.book))
    row = record.sheet.rows[-1]
    facts = ("", *list_correctable_facts(record.game, row))
    paths = [f"{url}?hand={record.get_hand_id(row)}&change={fact}" for fact in facts]
    parts = ("", "/menu", "/sheet", "/details", "/carried-over", "/substitute", "/names", "/stop")
    paths += [url + part for part in parts]
    paths += [f"/calculator?game={record.game.id}&mode={mode}" for mode in CalculatorTab]
    paths += [f"/statistics/list?of={listing}&who={who}" for listing in RankingKind]
    paths += [f"{path}?game={record.game.id}" for path in ("/rules", "/blank-sheet", "/invite")]
    paths += [f"/house-rules/edit?from={game.rules.key}", f"/history/evening?date={game.date}"]
    paths += ["/", "/new", "/calculator", "/house-rules", "/export", "/history", "/history/print"]
    paths += ["/statistics", "/statistics/records", f"/statistics/player?who={who}"]
    paths += re.findall(r"/watch/\w+", client.post(url + "/watch", watch="evening").text)[:1]
    check_templates_get_only_formatted_values(client, paths)


def test_templates_receive_no_night_objects(client):
    night = night_tools.NightClient(client, players=FAMILY)
    night.enter_round_totals(1)
    parts = ("", "/end", "/present", "/details", "/standings", "/links")
    parts += ("/rounds/1/swap", "/rounds/1/time", "/rounds/1/tables/1", "/rounds/1/slips")
    paths = [night.url + part for part in parts] + ["/nights", "/", client.list_games()[0]["url"]]
    paths += ["/season", "/season/player?who=Ruth"]
    paths += re.findall(
        r"/night/\w+", client.post(night.url + "/links", link="players_link", on="yes").text
    )[:1]
    check_templates_get_only_formatted_values(client, paths)


def test_play_step_shows_points_needed(client):
    stored, _ = games.create_game(client.book, make_game(make_hand(0, 285, [70, 40], None)))
    step = page.build_current_step(stored)
    assert (step.heading, step.need) == (
        "Ruth bid 285 in diamonds",
        ("Ruth & Max need", 215, "to make it."),
    )
    assert step.buttons[0].link == GameLink(stored.game.id, hand=1, ask="cards.0")


def test_each_house_rule_has_its_wording():
    assert WORDINGS.keys() == HOUSE_RULES.keys()


def test_each_field_of_a_hand_has_its_key():
    assert {field.name for field in dataclasses.fields(Hand)} == set(HandKey)
