"""The home page, a new game, house rules and the crib."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.tools.samples import FOUR_HANDS, PLAYERS, REFERENCE, said
from tests.tools.starting import CHANGE_GAME, seat_players, start_game

FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
NAMES = ["Ruth", "Bartholomew", "Max", "Wilhelmina", "Otto", "June"]


def box(phone, label):
    return phone.page.get_by_label(label, exact=True)


def unfold(phone, heading):
    phone.page.locator("summary", has_text=heading).tap()


def edit(phone, typed, query="name=Ours"):
    phone.page.goto(f"/house-rules/edit?{query}")
    unfold(phone, "Meld values")
    for label, value in {"Call these rules": "Ours", **typed}.items():
        box(phone, label).fill(value)


def screens(phone):
    yield "first home"
    phone.tap("Start a game")
    yield "how many"
    phone.tap("4 players")
    yield "which game"
    phone.tap(re.compile("^Firehouse"))
    yield "empty seats"
    for rules, size in (("Collier’s 1921", 2), ("Six-handed", 6), ("Three-handed", 3)):
        phone.page.goto("/")
        seat_players(phone, rules, NAMES[:size])
        yield f"{size} seats"
    phone.create(said(rules="three-handed", players=NAMES[:3], start=[-250, 940, 60]))
    phone.create(said(REFERENCE, players=NAMES[:4]))
    phone.page.goto("/")
    yield "home"
    phone.tap("Start a game", *NAMES[:4])
    yield "4 seats"
    phone.page.goto("/house-rules/edit?from=partnership")
    yield "house form"
    edit(phone, {"Run, single": "250"}, "from=partnership")
    phone.tap("Ones: a run is 15")
    yield "in ones"
    phone.tap("Save")
    unfold(phone, "Forget saved rules")
    yield "saved"
    phone.tap("Forget Ours")
    yield "forgotten"
    phone.page.goto("/rules?rules=double-deck")
    yield "crib"


@pytest.mark.parametrize(
    ("scheme", "size", "large"),
    [("light", (390, 664), "off"), ("dark", (320, 568), "on"), ("light", (1024, 768), "off")],
)
def test_axe_finds_nothing_and_nothing_is_cut_off(new_phone, scheme, size, large):
    phone, axe, found = new_phone(color_scheme=scheme, size=size), Axe(), {}
    if large == "on":
        phone.tap("Large type")
    for name in screens(phone):
        violations = axe.run(phone.page).response["violations"]
        found[name] = [(each["id"], each["nodes"][0]["html"][:120]) for each in violations]
        found[name] += phone.page.evaluate(FAULTS, size[0])
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("scripts", [True, False])
def test_a_first_game_can_be_in_ones_and_is_then_the_usual_one(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts)
    seat_players(phone, "Partnership auction, in ones", PLAYERS)
    phone.tap("Sue deals" if scripts else "Player 4 deals")
    assert (phone.stored()["house_rules"], phone.stored()["first_dealer"]) == ({"scale": 1}, 3)
    phone.page.goto("/new")
    phone.sees("Partnership auction, in ones A run is 15")


def test_the_usual_number_comes_picked_and_names_follow_a_change(phone):
    phone.create(said(rules="colliers", seats=3))
    phone.tap("Start a game", "Max", "Ruth")
    expect(phone.control("3 players")).to_have_attribute("aria-pressed", "true")
    phone.tap("4 players", CHANGE_GAME, re.compile("^Double deck"), "Nick")
    box(phone, "Player 4").fill("Sue")
    phone.tap("Ruth deals")
    game = phone.stored()
    assert (game["rules"], game["players"]) == ("double-deck", ["Max", "Ruth", "Nick", "Sue"])


def test_a_returning_table_starts_without_scrolling(phone):
    phone.create(said(*FOUR_HANDS))
    phone.tap("Start a game", *PLAYERS)
    expect(phone.control("Sue deals")).to_be_in_viewport(ratio=1)


def test_forgetting_is_away_from_save_and_can_be_undone(phone):
    edit(phone, {"Royal marriage, double": "300"})
    phone.tap("Save", "Change Ours")
    expect(phone.page.get_by_text("Forget")).to_have_count(0)
    phone.tap("Save")
    expect(phone.control("Forget Ours")).to_be_hidden()
    unfold(phone, "Forget saved rules")
    phone.tap("Forget Ours")
    expect(phone.control("Play Ours")).to_have_count(0)
    phone.tap("Undo")
    phone.sees("Ours Firehouse. Royal marriage: 40/300.")


def test_changed_numbers_lose_and_regain_their_last_zero(phone):
    edit(phone, {"Game is at": "1000"}, "from=partnership")
    phone.tap("Save")
    edit(phone, {"Run, single": "250"})
    for scale, target, run in (("Ones: a run is 15", 100, 25), ("Tens: a run is 150", 1000, 250)):
        phone.tap(scale)
        expect(box(phone, "Game is at")).to_have_value(str(target))
        phone.tap("Save")
        phone.sees(f"Run: {run}/{run * 6}. Game is at: {target}.")
        phone.tap("Change Ours")


def test_a_dealers_bid_that_comes_down_is_shown_before_it_is_saved(phone):
    edit(phone, {"Lowest bid": "200"}, "from=partnership")
    phone.tap("Save")
    phone.sees("so it is now 200 too. Not saved yet")
    expect(box(phone, "If all pass, the dealer has")).to_have_value("200")
    phone.tap("Save")
    phone.sees("Lowest bid: 200. If all pass, the dealer has: 200.")


def test_every_page_offers_saved_rules_as_they_now_are(phone):
    edit(phone, {"Run, single": "200"})
    phone.tap("Save", "‹ Home")
    start_game(phone, "Ours", PLAYERS)
    for typed in ({"Run, single": "230"}, {"Run, single": "250", "Call these rules": "Gran’s"}):
        edit(phone, typed)
        phone.tap("Save")
    phone.page.goto("/new")
    phone.sees("Gran’s A run is 250")
    for url in ("/calculator", "/blank-sheet", "/rules"):
        phone.page.goto(url)
        expect(phone.page.locator("select[name=rules]")).to_have_value("house:Gran’s")
    expect(phone.page.get_by_role("row", name=re.compile("^Run"))).to_contain_text("250")


@pytest.mark.parametrize(
    ("rules", "seats", "told", "untold"),
    [
        ("colliers", 2, "draws from the stock", "artner| side"),
        ("colliers", 3, "each plays alone", "artner| side|stock"),
        ("colliers", 4, "Partners count apart", "alone|stock"),
        ("three-handed", 3, "discards 3", "artner| side|stock"),
    ],
)
def test_the_crib_is_for_this_table(phone, rules, seats, told, untold):
    phone.page.goto(f"/rules?game={phone.create(said(rules=rules, seats=seats))['id']}")
    phone.sees(told)
    assert not re.search(untold, phone.page.locator(".crib").inner_text())


@pytest.mark.parametrize("media", ["screen", "print"])
def test_the_double_decks_columns_stand_apart(new_phone, media):
    phone = new_phone(size=(320, 568) if media == "screen" else (720, 960))
    phone.page.goto("/rules?rules=double-deck")
    phone.page.emulate_media(media=media)
    edges = phone.page.locator(".meld tbody tr:first-child td").evaluate_all(
        """(cells) => cells.map((cell) => {
            const text = new Range();
            text.selectNodeContents(cell);
            return text.getBoundingClientRect();
        })"""
    )
    assert min(edges[n + 1]["left"] - edges[n]["right"] for n in range(3)) >= 12
