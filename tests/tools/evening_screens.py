"""The screens about an evening, with names of up to twelve letters."""

import re

from tests.tools.samples import (
    FOUR_HANDS,
    RAILROAD,
    REFERENCE_HAND,
    TODAY,
    make_game_json,
    make_hand,
)

NAMES = ["Bartholomew", "Maximilianus", "Wilhelmina", "Christabelle", "Montgomery", "Gwendolyn"]
THREE_HANDED_HAND = make_hand(1, 250, [100, 140, 20], [100, 120, 30])


def create_evening_games(phone):
    """Create one evening's games, for four, three and six players."""
    pat = [{"seat": 1, "player": NAMES[4], "from_hand": 3}]
    return [
        phone.create_game({**game, "date": TODAY})
        for game in (
            make_game_json(*FOUR_HANDS, players=NAMES[:4], note="Pie after hand two"),
            make_game_json(REFERENCE_HAND, RAILROAD, players=NAMES[:4]),
            make_game_json(*FOUR_HANDS, players=NAMES[:4], substitutes=pat),
            make_game_json(
                THREE_HANDED_HAND, rules="three-handed", players=NAMES[:3], start=[-1000, 920, 0]
            ),
            make_game_json(rules="six-handed", players=NAMES, start=[120, 120], stopped=True),
        )
    ]


def visit_evening_screens(phone):
    games = create_evening_games(phone)
    for number, game in enumerate(games):
        phone.open_game(game)
        yield f"end {number}"
    phone.tap("See the evening’s results")
    yield "evening"
    for url in ("/history", "/history/print", "/statistics", "/statistics/records"):
        phone.page.goto(url)
        yield url
    phone.open_game(games[0])
    other = phone.page
    phone.new_tab()
    phone.open_game(games[0])
    phone.page.route("**/version", lambda route: route.fulfill(body="1", content_type="text/plain"))
    other.get_by_role("button", name="Rematch").tap()
    other.wait_for_url(lambda url: games[0]["id"] not in url)
    other.close()
    phone.tap("Swap partners and play")
    yield "told"
    phone.page.unroute("**/version")
    phone.open_game(games[0])
    yield "rematched"


def visit_watch_screens(phone):
    for number, game in enumerate(create_evening_games(phone)):
        phone.page.goto(f"/invite?game={game['id']}")
        phone.tap("Make a watch link")
        phone.tap(re.compile("^http.*watch"))
        yield f"watch {number}"
