"""Tours of the screens for starting and playing a game."""

from tests.tools.samples import (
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
    for page in ("menu", "sheet", "details", "carried-over", "names", "forfeit", "delete"):
        phone.page.goto(f"{phone.game['url']}/{page}")
        yield page
    pat = {"seat": 2, "player": "Pat", "from_hand": 2}
    game = phone.open_game(
        make_game_json(REFERENCE_HAND, {"scores": [410, -200]}, substitutes=[pat])
    )
    yield "a substitute"
    phone.tap("Enter scores only", 5, "OK")
    yield "just the scores"
    for page in ("substitute", "stop"):
        phone.page.goto(f"{game['url']}/{page}")
        yield f"{page} in play"
    phone.tap("Stop the game")
    yield "stopped"
    phone.open_game(make_game_json(REFERENCE_HAND, put_aside=True))
    yield "saved for later"
    for url in ("/", "/new", "/new?rules=six-handed", "/new?seats=4&choose=game"):
        phone.page.goto(url)
        yield url
    game = phone.open_game(make_game_json(make_hand(0, 285, None, None)))
    phone.page.goto(f"{game['url']}?hand=1&ask=meld.0&by=keypad")
    phone.answer(4000)
    yield "unlikely meld"
    phone.tap("Menu")
    yield "menu in play"
    phone.tap("Stop the game…")
    yield "discard"
    phone.page.goto(f"{game['url']}/carried-over")
    phone.type("[name=totals-0]", "410")
    phone.tap("Show the result")
    yield "totals from paper"
    phone.goto("/")
    yield "home with games"


def visit_other_rules_screens(phone):
    for name, game in {
        "two-handed": make_game_json(
            {"trump": "H", "meld": [40, None]}, rules="colliers", seats=2, start=[800, 900]
        ),
        "out on meld": make_game_json(
            {"trump": "H", "meld": [150, None]}, rules="colliers", seats=2, start=[900, 900]
        ),
        "extra hand": make_game_json(make_hand(0, 150, [40, 40], [125, 125]), start_hands=3),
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
