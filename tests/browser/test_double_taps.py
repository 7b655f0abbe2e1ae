"""A double tap on any control of any page ends, awards and deletes no game."""

import json
from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tests.tools.night_client import CLUB, NightClient
from tests.tools.samples import FOUR_HANDS, REFERENCE_HAND, THREE_HANDS, make_game_json, make_hand

PLAYING = make_hand(0, 285, [70, 40], None)
NEARLY_OUT = {"rules": "colliers", "seats": 2, "start": [900, 900]}
GAMES = {
    "new": make_game_json(),
    "bidder": make_game_json(REFERENCE_HAND),
    "bid": make_game_json(REFERENCE_HAND, {"bidder": 0}),
    "trump": make_game_json(REFERENCE_HAND, {"bidder": 0, "bid": 285}),
    "meld": make_game_json(REFERENCE_HAND, make_hand(0, 285, None, None)),
    "play": make_game_json(REFERENCE_HAND, PLAYING),
    "later": make_game_json(REFERENCE_HAND, put_aside=True),
    "over": make_game_json(*FOUR_HANDS),
    "out on meld": make_game_json({"trump": "H", "meld": [150, None]}, **NEARLY_OUT),
    "last hand": make_game_json(*THREE_HANDS, PLAYING),
    "near game": make_game_json({"trump": "H", "meld": [40, None]}, **NEARLY_OUT),
}
# Here the second tap could give the very answer that ends the game, so only the guards stop it.
# Everywhere else they are lifted, and the second tap may come as late as it likes.
NEEDS_GUARDS = ("last hand", "near game")
GAME_PAGES = [
    *((name, "{game}") for name in GAMES),
    *(("play", "{game}" + path) for path in ("?hand=2&ask=cards.0", "?hand=1", "/menu", "/sheet")),
    ("new", "{game}/menu"),
    ("over", "{game}/menu"),
]
# The Yes of these pages does its work on the first tap, as it should.
CONFIRMING_PAGES = [
    ("new", "{game}/stop"),
    *(("play", "{game}" + path) for path in ("/stop", "/forfeit", "/delete")),
]
OTHER_PATHS = [
    *("{game}/" + name for name in ("details", "carried-over", "names", "substitute", "rules")),
    *("/", "/new", "/calculator?game={id}", "/rules", "/blank-sheet", "/invite?game={id}"),
    *("/house-rules", "/house-rules/edit", "/players", "/export", "/scorebook", "/join"),
    *("/export/help", "/imports", "/find-game", "/find-game?step=sample&players=4"),
    *("/house-rules/delete?name=Ours", "/players/merge?keep=Ruth&remove=Solo", "{upload}"),
    *(
        "/scorebook/key",
        "/scorebook/sign-out",
        "{upload}/columns",
        "{upload}/rows",
        "{link}",
        "{link}/tables",
    ),
    *("/history" + path for path in ("", "/deleted", "/print", "/evening?date={date}")),
    *("/statistics" + path for path in ("", "/records", "/player?who={who}")),
    *("/nights", "/season", "/new-night", "{night}/delete", "{night}/rounds/1/undo"),
    *("{night}" + path for path in ("", "/present", "/details", "/end", "/standings", "/links")),
    *("{night}/rounds/1/" + path for path in ("tables/1", "swap", "time", "seating", "slips")),
]
CASES = [
    *(((390, 664), *page) for page in GAME_PAGES + CONFIRMING_PAGES),
    *(((320, 568), *page) for page in GAME_PAGES + CONFIRMING_PAGES),
    *(((390, 664), "play", path) for path in OTHER_PATHS),
]
# Not the links to mail and messages: they open a dialog of the browser's own, which can hang it.
CONTROLS = "#screen :is(a, button, summary):visible:not([target], [data-send], .confirm button)"
SET_GUARDS = """(hold) => {
    window.print = () => {};
    const set = () => document.querySelectorAll("#tap-guard, #spot-guard").forEach((guard) =>
        guard.getAnimations().forEach((each) => (hold ? each.pause() : each.finish())));
    addEventListener("DOMContentLoaded", set);
    document.addEventListener("screen", () => queueMicrotask(set));
}"""


class Traffic:
    """Tracks a page's requests, other than its polls."""

    def __init__(self, page):
        self.page, self.pending, self.count = page, set(), 0
        page.on("request", self.add_request)
        for event in ("requestfinished", "requestfailed"):
            page.on(event, lambda request: self.pending.discard(request))

    def add_request(self, request):
        if not request.url.endswith("/version"):
            self.pending.add(request)
            self.count += 1

    def wait_until_quiet(self):
        for _ in range(300):
            before = self.count
            self.page.wait_for_timeout(50)
            if not self.pending and self.count == before:
                return


def list_results(phone):
    games = phone.call_api("GET", "/games")[1]["games"]
    return {game["id"]: (game["sheet"]["finished"], game["sheet"]["winner"]) for game in games}


def prepare_page(phone, night, path):
    """Make whatever a page needs before it can be opened, and return the addresses that gives."""
    if "Solo" in path:
        phone.create_game(make_game_json(players=["Solo", "A", "B", "C"]))
    if "Ours" in path:
        phone.goto("/house-rules/edit")
        phone.type("#name", "Ours")
        phone.tap("Save these rules")
    if "{upload}" in path:
        phone.goto("/export")
        sheet = b"date,team 1,team 2,total 1,total 2\n2026-01-08,Ruth & Max,Nick & Sue,910,810"
        phone.page.set_input_files("#file", {"name": "a.csv", "mimeType": "", "buffer": sheet})
        phone.tap("Preview the games")
        return {"upload": phone.page.url}
    if "{who}" in path:
        phone.goto("/statistics")
        return {"who": phone.find_control("Ruth").first.get_attribute("href").split("who=")[1]}
    if "{link}" in path:
        phone.goto(night.url + "/links")
        if phone.find_control("Make the players’ link").count():
            phone.tap("Make the players’ link")
        return {"link": phone.page.locator("form p a").first.inner_text()}
    return {}


@pytest.mark.parametrize(("size", "state", "path"), CASES, ids=str)
def test_no_double_tap_ends_awards_or_deletes_a_game(new_phone, size, state, path):
    phone = new_phone(size=size)
    phone.page.add_init_script(f"({SET_GUARDS})({json.dumps(state in NEEDS_GUARDS)})")
    phone.create_game(GAMES["over"])
    night = NightClient(phone, players=CLUB[:8])
    night.draw(1)
    traffic, game, harmed, index = Traffic(phone.page), None, [], 0
    while True:
        if not game or phone.call_api("GET", f"/games/{game['id']}")[1] != game:
            game = phone.create_game(GAMES[state])
        places = {"game": game["url"], "id": game["id"], "date": game["date"], "night": night.url}
        assert phone.page.goto(path.format(**places, **prepare_page(phone, night, path))).ok
        phone.wait_until_settled()
        controls = phone.page.locator(CONTROLS)
        if index >= min(controls.count(), 70):  # some lists grow as they are tapped
            break
        control, before = controls.nth(index), list_results(phone)
        control.evaluate("(control) => control.scrollIntoView({ block: 'center' })")
        label, box = control.inner_text(), control.bounding_box()
        for _ in range(2):
            with suppress(Error):  # the page may be on its way out
                phone.page.touchscreen.tap(
                    box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
                )
            traffic.wait_until_quiet()
        after = list_results(phone)
        changed = [key for key, result in before.items() if after.get(key) != result]
        harmed += [label] * any(key not in after or after[key][0] for key in changed)
        index += 1
    assert index > 0
    assert harmed == []


@pytest.mark.parametrize(
    "size", [(260, 443), (320, 568), (390, 664), (844, 390), (1024, 768)], ids=str
)
def test_yes_is_never_in_the_half_of_the_screen_that_asked(new_phone, size):
    phone = new_phone(size=size)
    game = phone.create_game(make_game_json(REFERENCE_HAND))
    for labels in (["Stop the game…"], ["Stop the game…", "Forfeit…"], ["Delete this game…"]):
        phone.goto(game["url"] + "/menu")
        for label in labels:
            asked = phone.find_control(label).bounding_box()
            phone.tap(label)
        yes = phone.page.locator(".confirm button").bounding_box()
        assert asked["x"] + asked["width"] < size[0] / 2 < yes["x"]


def test_page_that_has_just_loaded_ignores_a_tap(phone):
    game = phone.open_game(make_game_json(REFERENCE_HAND))
    phone.page.add_init_script(f"({SET_GUARDS})(true)")
    phone.find_control("Menu").tap()
    phone.page.wait_for_url(f"**{game['url']}/menu")
    box = phone.find_control("Finish later").bounding_box()
    covering = "([x, y]) => document.elementFromPoint(x, y).id"
    assert phone.page.evaluate(covering, [box["x"] + 20, box["y"] + 20]) == "tap-guard"
