"""The screens of a night: a family's, an organizer's, a player's and the board."""

import re

from tests.tools.night_client import CLUB, FAMILY, NightClient
from tests.tools.samples import FOUR_HANDS, REFERENCE_HAND
from tests.tools.screens import UNUSUAL_NAMES


def visit_family_screens(phone):
    phone.goto("/new")
    yield "how many"
    phone.tap(re.compile("^5 to 7"))
    yield "taking turns"
    phone.type("#names", "\n".join(FAMILY))
    phone.tap("Start")
    yield "first draw"
    night = NightClient(phone, phone.page.url.rpartition("/")[2])
    night.set_present(players=[*FAMILY, "Al"])
    phone.goto(night.url)
    yield "a late arrival"
    [table] = night.draw(1)
    night.play(table, *FOUR_HANDS)
    phone.goto(f"/games/{table['game']}")
    yield "next up"
    phone.goto("/new")
    phone.tap(*FAMILY)
    yield "a fifth name"
    phone.goto("/")
    yield "home"


def visit_organizer_screens(phone):
    night = NightClient(phone, players=[*CLUB[:-4], *UNUSUAL_NAMES[0]], name="Friday club")
    phone.goto(night.url)
    yield "before the draw"
    night.enter_round_totals(1)
    tables = night.draw(2)
    night.play(tables[0], *FOUR_HANDS[:1])
    night.enter_totals(2, 2, 620, -145)
    for page in ("", "?round=1", "/present", "/end", "/details", "/delete", "/standings"):
        phone.goto(night.url + page)
        yield page or "a round"
    for page in ("tables/2", "swap", "time", "undo", "seating", "slips"):
        phone.goto(f"{night.url}/rounds/2/{page}")
        yield page
    phone.goto(f"{night.url}/rounds/2/tables/3")
    phone.type("#sides-0-points", "6200")
    phone.type("#sides-1-points", "400")
    phone.tap("Save totals")
    yield "an unlikely total"
    phone.goto(f"{night.url}/rounds/1/swap")
    for place in (0, 5):
        phone.page.locator(".name-choices input").nth(place).tap()
    phone.tap("Swap them")
    yield "a scored table’s swap"
    for page in ("/season", "/season?best=0", "/season/player?who=Ruth"):
        phone.goto(page)
        yield page
    phone.goto("/new-night")
    phone.type("#names", "Playing Friday:\n1 - Edna\n2 - Al\n3 - Jo\n4 - Bo")
    phone.tap("Start")
    yield "a pasted list"
    for page in ("/nights", "/new-night", f"/new-night?from={night.id}"):
        phone.goto(page)
        yield page.partition("=")[0]
    phone.page.get_by_label("Same partners").tap()
    for name in ("Alma", "Otto", "Ruth"):
        phone.page.locator(".name-choices").get_by_text(name, exact=True).tap()
    yield "pairing"
    phone.tap("Start")
    yield "refused"


def visit_player_screens(phone):
    night = NightClient(phone, players=CLUB, name="Friday club", movement="ladder")
    night.enter_round_totals(1)
    tables = night.draw(2)
    phone.goto(night.url + "/links")
    phone.tap("Make the players’ link", "Make the TV link")
    yield "links"
    players, board = (link.inner_text() for link in phone.page.locator("form p a").all())
    phone.tap("Turn off the players’ link…")
    yield "turning off a link"
    phone.goto(players)
    yield "the organizer’s look"
    cookies = phone.context.cookies()
    phone.context.clear_cookies()
    phone.goto(board)
    yield "board"
    phone.goto(players)
    yield "who"
    phone.tap(tables[3]["players"][0])
    yield "go to"
    for page in ("Standings", "Seating", "Menu"):
        phone.tap(page)
        yield page
    night.play(tables[3], REFERENCE_HAND)
    phone.tap("My table", "Keep score here", "Menu")
    yield "a guest’s menu"
    phone.goto(f"/games/{tables[3]['game']}?hand=1")
    yield "a locked hand"
    night.play(tables[3], *FOUR_HANDS)
    phone.goto(f"/games/{tables[3]['game']}")
    yield "a guest’s end"
    phone.tap("Back to the game night")
    yield "finished"
    phone.goto("/history")
    yield "shut out"
    phone.context.add_cookies(cookies)
    phone.goto(night.url)
    phone.tap("End the night…", "End the night")
    yield "ended"


NIGHT_TOURS = (visit_family_screens, visit_organizer_screens, visit_player_screens)
