"""Tours of five-handed, classic auction, tables of up to eight, and finding or changing rules."""

import re

from tests.tools.samples import (
    AUCTION_HAND,
    FIVE_HANDED_HAND,
    REFERENCE_HAND,
    make_game_json,
    make_hand,
)

EIGHT_SCORES = [-1250, 10450, 0, 35, 410, -285, 90, 7]


def visit_larger_table_screens(phone):
    five = phone.open_game(make_game_json(FIVE_HANDED_HAND, rules="five-handed", seats=5))
    for answer in ("Max", 44, "Clubs", "Al", 20, 4, 8, 10, 0, "Count the cards"):
        yield f"five-handed, before {answer}"
        if answer != "Count the cards":
            phone.answer(answer)
    phone.tap("Sheet")
    yield "five-handed sheet"
    phone.goto(f"/calculator?game={five['id']}")
    yield "five-handed calculator"
    auction = make_game_json(AUCTION_HAND, rules="auction", seats=5, house_rules={"kitty": True})
    phone.open_game(auction)
    for answer in ("Max", 300, "Spades", 160):
        yield f"auction, before {answer}"
        phone.answer(answer)
    yield "auction in play"
    phone.open_game(auction | {"stopped": True})
    yield "auction settled"
    phone.open_game(make_game_json({"scores": EIGHT_SCORES}, rules="other", seats=8))
    yield "eight scores"
    phone.answer(25)
    yield "second of eight"
    for page in ("/sheet", "?hand=1", "/stop"):
        phone.goto(phone.game["url"] + page)
        yield f"eight, {page}"
    eight = {"rules": "six-handed", "seats": 8, "house_rules": {"sides": 8}}
    phone.open_game(make_game_json({"scores": [58, -50, 0, 4, 12, 9, 30, 2]}, **eight))
    yield "eight bidders"
    phone.open_game(make_game_json(make_hand(0, 50, [10] * 8, None), **eight))
    phone.answer("Count the cards", 50)
    yield "who took no trick"
    phone.goto("/")
    yield "home with large tables"


def visit_finder_screens(phone):
    phone.goto("/find-game")
    for answer in ("4 players", "^One deck", "teams.*start at 250", "150", "No", "Try these rules"):
        yield f"finder, before {answer}"
        phone.tap(answer if answer[0].isdecimal() or answer == "No" else re.compile(answer))
    yield "sample hand"
    phone.tap("We bid differently")
    yield "bidding rules"
    for url in (
        "/new?choose=size",
        "/new?seats=5",
        "/new?seats=8&rules=other",
        "/house-rules/edit?from=auction",
    ):
        phone.goto(url)
        yield url
    game = phone.open_game(make_game_json(REFERENCE_HAND, make_hand(1, 260, [40, 120], None)))
    phone.tap("Menu", "Somebody reneged")
    yield "renege"
    phone.tap("Ruth & Max")
    yield "after a renege"
    phone.goto(game["url"] + "/rules?rules=partnership")
    yield "change the rules"
    phone.tap("Show the new totals")
    yield "new totals"
    for key in ("other", "auction"):
        phone.goto(f"/rules?rules={key}")
        yield f"how to play {key}"
