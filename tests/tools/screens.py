"""Every screen of the product, for the accessibility tests and for looking at."""

import json
import re

from tests.tools.samples import (
    FOUR_HANDS,
    PLAYERS,
    RAILROAD,
    REFERENCE_HAND,
    THREE_HANDS,
    make_game_json,
    make_hand,
)

LONG_NAMES = [
    "Wolfeschlegelsteinhausenbergerdorff-Anne",
    "Wolfeschlegelsteinhausenbergerdorff-Anna",
]
UNUSUAL_NAMES = [[*LONG_NAMES, "<b>Al", "=1+1"], ["J", "Zoë", "🦉"]]
RUN_CARDS = [f"{rank} of diamonds" for rank in ("Ace", "Ten", "King", "Queen", "Jack", "Nine")]


def visit_game_screens(phone):
    """Open each screen of a game, and yield its name once the phone shows it."""
    game = phone.open_game(make_game_json(first_dealer=3))
    yield "first hand"
    for tap in ("Ruth", 285, "Diamonds", 70, 40, "Count the cards", 250, "Yes, a trick"):
        phone.answer(tap)
        yield f"after {tap}"
    for query in (
        "",
        "&change=meld.0&by=keypad",
        "&change=cards.0&by=pile",
        "&change=note",
        "&change=share.0",
    ):
        phone.page.goto(f"{game['url']}?hand=1{query}")
        yield f"correcting{query}"
    phone.page.goto(f"{game['url']}?hand=1&change=adjust.0")
    phone.tap("OK")
    yield "refused"
    phone.open_game(make_game_json({"auction_so_far": [170, None]}))
    yield "auction"
    phone.open_game(make_game_json(*THREE_HANDS, make_hand(3, 325, [20, 190], None)))
    yield "last hand"
    phone.page.goto(f"{phone.game['url']}?hand=1&change=trump")
    phone.page.locator(".answers [name=seen]").evaluate("(seen) => (seen.value = 'C')")
    phone.tap("Spades")
    yield "disagreement"
    phone.open_game(
        make_game_json(REFERENCE_HAND, {"passed": True}, RAILROAD, REFERENCE_HAND, note="Snowed in")
    )
    yield "railroad"
    for page in ("menu", "sheet", "details", "carried-over", "names", "stop"):
        phone.page.goto(f"{phone.game['url']}/{page}")
        yield page
    pat = {"seat": 2, "player": "Pat", "from_hand": 2}
    game = phone.open_game(
        make_game_json(REFERENCE_HAND, {"scores": [410, -200]}, substitutes=[pat])
    )
    yield "a substitute"
    phone.tap("Just the scores…", 5, "OK")
    yield "just the scores"
    for page in ("substitute", "stop"):
        phone.page.goto(f"{game['url']}/{page}")
        yield f"{page} in play"
    phone.tap(re.compile("^Stop here"))
    yield "stopped"
    phone.open_game(make_game_json(REFERENCE_HAND, put_aside=True))
    yield "put aside"


def visit_other_rules_screens(phone):
    for name, game in {
        "two-handed": make_game_json(
            {"trump": "H", "meld": [40, None]}, rules="colliers", seats=2, start=[800, 900]
        ),
        "nine": make_game_json({"trump": "H"}, rules="colliers", seats=3),
        "who called": make_game_json(
            {"trump": "H", "meld": [20, 20], "cards": [130, 120]},
            rules="colliers",
            start=[900, 900],
        ),
        "out of reach": make_game_json(make_hand(0, 400, [20, None], None), rules="partnership"),
        "double-deck meld": make_game_json(make_hand(0, 65, None, None), rules="double-deck"),
        "six-handed": make_game_json(
            make_hand(5, 52, [12, 31], [24, 26]), rules="six-handed", seats=6
        ),
        "long names": make_game_json(REFERENCE_HAND, players=UNUSUAL_NAMES[0], start=[-965, 10310]),
        "three sides": make_game_json(
            make_hand(0, 250, [100, 40, 20], [100, 90, 60]),
            rules="three-handed",
            players=UNUSUAL_NAMES[1],
            start=[-1000, 10320, 0],
            house_rules={"target": 20000},
        ),
    }.items():
        phone.open_game(game)
        yield name
    phone.open_game(make_game_json(make_hand(0, 285, None, None)))
    phone.tap("Calculator", *RUN_CARDS, "King of spades", "Queen of spades")
    yield "calculator"
    phone.tap("Tiles", "Around the World")
    yield "tiles"
    phone.tap("Bid", "Ruth", *["Ten of clubs", "Ace of clubs"] * 2)
    yield "advice"
    phone.page.goto("/calculator?rules=double-deck")
    yield "double-deck calculator"


def visit_book_screens(phone):
    yield "empty home"
    phone.create_game(make_game_json(*FOUR_HANDS, date="2026-12-18", note="Pie after hand two"))
    phone.create_game(make_game_json(*FOUR_HANDS, players=UNUSUAL_NAMES[0], start=[-2160, 9640]))
    phone.create_game(make_game_json(RAILROAD, players=[*PLAYERS[1:], PLAYERS[0]]))
    game = phone.open_game(
        make_game_json(REFERENCE_HAND, {"bidder": 1, "bid": 195, "trump": "S", "meld": [20, 100]})
    )
    for url in (
        "/",
        "/new",
        "/new?rules=six-handed",
        "/history",
        "/history?player=Ruth",
        "/history/print",
        "/statistics",
        "/players",
        "/rules",
        "/rules?rules=double-deck",
        "/blank-sheet",
        "/house-rules/edit?from=double-deck",
        "/export",
        "/nowhere",
    ):
        phone.page.goto(url)
        yield url
    phone.page.goto("/house-rules/edit")
    phone.page.get_by_label("Call these rules").fill("Gran’s")
    phone.page.get_by_text("Meld values").tap()
    phone.page.get_by_label("Royal marriage, double").fill("300")
    phone.tap("Save")
    yield "house rules"
    phone.page.goto("/export")
    typed = b"date,team 1,team 2,total 1,total 2\n1987-12-25,Ruth & Max,Nick & Sue,910,810"
    phone.page.locator("#file").set_input_files(
        {"name": "old.csv", "mimeType": "text/csv", "buffer": typed}
    )
    phone.tap("Preview")
    yield "import preview"
    phone.tap("Not right? Say what each column is")
    yield "import columns"
    phone.page.goto("/export")
    whole = {**game["hands"][1], "cards": [100, 150]}
    further = json.dumps({"games": [{**game, "hands": [REFERENCE_HAND, whole]}]})
    phone.page.locator("#file").set_input_files(
        {"name": "evening.json", "mimeType": "text/plain", "buffer": further.encode()}
    )
    phone.tap("Preview")
    phone.expect_text("Update 1 game")
    yield "update preview"
    phone.page.goto(f"/invite?game={game['id']}")
    phone.tap("Make a watch link")
    yield "invite"
    phone.tap(re.compile("^http.*watch"))
    yield "watch"
    phone.page.goto(game["url"] + "/menu")
    phone.tap("Delete this game")
    yield "deleted"
    phone.context.clear_cookies()
    phone.page.goto("/")
    yield "join"


TOURS = (visit_game_screens, visit_other_rules_screens, visit_book_screens)
