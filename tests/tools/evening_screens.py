"""The screens about an evening, with names of up to twelve letters."""

import re

from tests.tools.samples import FOUR_HANDS, RAILROAD, REFERENCE, TODAY, hand, said

NAMES = ["Bartholomew", "Maximilianus", "Wilhelmina", "Christabelle", "Montgomery", "Gwendolyn"]
THREE_WAY = hand(1, 250, [100, 140, 20], [100, 120, 30])


def an_evening(phone):
    """Of four, three and six players."""
    pat = [{"seat": 1, "player": NAMES[4], "from_hand": 3}]
    return [
        phone.create({**game, "date": TODAY})
        for game in (
            said(*FOUR_HANDS, players=NAMES[:4], note="Pie after hand two"),
            said(REFERENCE, RAILROAD, players=NAMES[:4]),
            said(*FOUR_HANDS, players=NAMES[:4], substitutes=pat),
            said(THREE_WAY, rules="three-handed", players=NAMES[:3], start=[-1000, 920, 0]),
            said(rules="six-handed", players=NAMES, start=[120, 120], stopped=True),
        )
    ]


def evening_screens(phone):
    games = an_evening(phone)
    for number, game in enumerate(games):
        phone.open(game)
        yield f"end {number}"
    phone.tap("The evening on one page")
    yield "evening"
    for url in ("/history", "/history/print", "/statistics", "/statistics/records"):
        phone.page.goto(url)
        yield url
    phone.open(games[0])
    other = phone.page
    phone.new_tab()
    phone.open(games[0])
    phone.page.route("**/version", lambda route: route.fulfill(body="1", content_type="text/plain"))
    other.get_by_role("button", name="Rematch").tap()
    other.wait_for_url(lambda url: games[0]["id"] not in url)
    other.close()
    phone.tap("Swap partners")
    yield "told"
    phone.page.unroute("**/version")
    phone.open(games[0])
    yield "rematched"


def watch_screens(phone):
    for number, game in enumerate(an_evening(phone)):
        phone.page.goto(f"/invite?game={game['id']}")
        phone.tap("Make a watch link")
        phone.tap(re.compile("^http.*watch"))
        yield f"watch {number}"
