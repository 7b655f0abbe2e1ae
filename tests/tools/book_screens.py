"""A tour of the history, statistics and invitations."""

import re

from tests.tools.samples import FOUR_HANDS, PLAYERS, RAILROAD, REFERENCE_HAND, make_game_json
from tests.tools.screens import UNUSUAL_NAMES


def visit_book_screens(phone):
    yield "empty home"
    phone.create_game(make_game_json(*FOUR_HANDS, date="2026-12-18", note="Pie after hand two"))
    phone.create_game(make_game_json(*FOUR_HANDS, players=UNUSUAL_NAMES[0], start=[-2160, 9640]))
    phone.create_game(make_game_json(RAILROAD, players=[*PLAYERS[1:], PLAYERS[0]]))
    game = phone.open_game(
        make_game_json(REFERENCE_HAND, {"bidder": 1, "bid": 195, "trump": "S", "meld": [20, 100]})
    )
    for url in (
        "/history",
        "/history?player=Ruth",
        "/history/print",
        "/statistics",
        "/players",
        "/export",
        "/nowhere",
    ):
        phone.page.goto(url)
        yield url
    phone.page.goto("/players")
    phone.page.get_by_label("Name to keep").select_option("Ruth")
    phone.page.get_by_label("Name to remove").select_option(UNUSUAL_NAMES[0][0])
    phone.tap("Merge players…")
    phone.expect_text("Ruth stays")
    yield "merge players"
    phone.page.goto(f"/invite?game={game['id']}")
    phone.tap("Make a watch link")
    yield "invite"
    phone.tap(re.compile("^http.*watch"))
    yield "watch"
    phone.page.goto(game["url"] + "/menu")
    phone.tap("Delete this game…", "Delete the game")
    yield "deleted"
    phone.context.clear_cookies()
    phone.page.goto("/")
    yield "join"
