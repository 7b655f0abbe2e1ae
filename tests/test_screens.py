"""Every page's content, worked out with no app and no request."""

import dataclasses
from collections.abc import Iterator, Mapping
from contextlib import closing

import pytest
from hypothesis import given, settings

from scorekeeper.book import games, queries, scorebooks
from scorekeeper.book.database import open_database
from scorekeeper.book.nights import rounds, running
from scorekeeper.book.queries import Filter
from scorekeeper.book.transfer.importing import bring_in
from scorekeeper.book.transfer.source import Source
from scorekeeper.book.transfer.spreadsheet.columns import TEMPLATE
from scorekeeper.book.transfer.spreadsheet.grid import Grid
from scorekeeper.pinochle.entry.correctable import correctable
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey
from scorekeeper.pinochle.night.night import Night, Round
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.scoring.sheet import Row, Sheet
from scorekeeper.pinochle.validation.nights import read_night
from scorekeeper.screens import history, home, house_rules, importing, new_game, rules
from scorekeeper.screens.calculator import page as calculator
from scorekeeper.screens.calculator.picks import Picks
from scorekeeper.screens.controls import GameLink, Mode
from scorekeeper.screens.game import amending, menu, page, watch, whole_sheet
from scorekeeper.screens.game.asking import Entry
from scorekeeper.screens.night import changing, gathering, organiser, room
from scorekeeper.screens.rule_choices import rule_choices
from scorekeeper.screens.statistics import leaders, people, player, records, tables
from tests.tools import strategies
from tests.tools.night import FAMILY
from tests.tools.samples import TODAY, game_of, hand


@pytest.fixture
def book(tmp_path):
    with closing(open_database(tmp_path)) as database:
        yield scorebooks.first(database)


def every_page(book, stored):
    record, game, choices = stored.record, stored.game, rule_choices(book, None)
    yield page.game_page(book, stored, page.as_it_stands(book, stored))
    for row in record.sheet.rows:
        for fact in ("", *correctable(game, row)):
            link = GameLink(game.id, record.id_of(row), change=str(fact))
            yield page.at_link(record, link, Entry())
    yield from (menu.menu(record), watch.watch_page(record), whole_sheet.sheet_page(record))
    yield from (amending.details_page(record), amending.carried_over_page(record))
    yield from (amending.substitute_page(record, []), amending.names_page(game, []))
    yield amending.stop_page(record)
    for mode in Mode:
        yield calculator.for_game(record, None, Picks(mode=mode, cards="KS QS", tiles="run"))
    yield from (calculator.on_its_own(choices, Picks()), new_game.new_game_page(book, choices))
    yield from (rules.rules_page(game.rules), rules.blank_sheet_page(game.rules, None))
    yield house_rules.house_rules_page({"Ours": game.rules})
    yield house_rules.house_form_page(game.rules, "")
    yield from (home.home_page(book), history.history_page(book, Filter()))
    yield from (history.printed_history(book, Filter(), sheets=each) for each in (True, False))
    who = people.People(book).address(game.players[:1])
    yield from (leaders.statistics_page(book, ""), records.records_page(book, ""))
    yield player.player_page(book, "", who)
    yield from (leaders.list_page(book, "", each, who, 0) for each in tables.Listing)
    report = bring_in(book, "\n".join(TEMPLATE).encode(), TODAY, dry_run=True)
    yield from (importing.import_page(report, preview=True), importing.progress_page(1, report))
    yield importing.transfer_page(book)
    yield importing.columns_page(Grid(Source(b"Us,Them\n1,2")), None)


def kinds_within(value):
    yield type(value)
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    elif isinstance(value, Mapping):
        value = list(value.items())
    for part in value if isinstance(value, list | tuple | Iterator) else ():
        yield from kinds_within(part)


@given(game=strategies.games())
@settings(max_examples=40)
def test_no_template_is_handed_the_game_to_decide_with(book, game):
    book = scorebooks.create(book.database)
    for screen in every_page(book, games.create(book, game)[0]):
        assert dataclasses.is_dataclass(screen)
        assert not {Record, Game, Hand, Rules, Sheet, Row} & set(kinds_within(screen))


def test_nor_is_any_handed_the_night(book):
    night = running.create(book, read_night({"players": FAMILY}, TODAY))[0].night
    rounds.draw_round(book, night.id, 1)
    stored = rounds.enter_totals(book, night.id, (1, 1), [620, -145])
    game = queries.get(book, stored.night.round(1).games[0])
    for screen in (
        *(organiser.organiser_page(book, night.id), page.as_it_stands(book, game)),
        *(changing.swap_page(book, stored), changing.totals_page(book, stored, 1, 1)),
        *(changing.time_page(book, stored, 1), gathering.present_page(book, stored)),
        *(room.board(stored), room.notice(stored, 1), room.player_page(stored, "Ruth")),
        *(room.who_page(stored), gathering.nights_page(book, None), home.home_page(book)),
    ):
        assert not {Night, Round, Game, Rules} & set(kinds_within(screen))


def test_the_step_in_play_says_what_is_needed(book):
    stored, _ = games.create(book, game_of(hand(0, 285, [70, 40], None)))
    step = page.as_it_stands(book, stored)
    assert (step.heading, step.need) == (
        "Ruth bid 285 in diamonds",
        ("Ruth & Max need", 215, "to make it."),
    )
    assert step.buttons[0].link == GameLink(stored.game.id, hand=1, ask="cards.0")


def test_each_field_of_a_hand_has_its_key():
    assert [field.name for field in dataclasses.fields(Hand)] == list(HandKey)
