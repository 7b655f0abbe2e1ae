"""The home page, the new game form, house rules and the rules page."""

import re

import pytest
from playwright.sync_api import expect

from tests.tools.layout import FAULTS, list_axe_violations
from tests.tools.new_game import CHANGE_GAME, seat_players, start_game
from tests.tools.samples import FOUR_HANDS, PLAYERS, REFERENCE_HAND, make_game_json

NAMES = ["Ruth", "Bartholomew", "Max", "Wilhelmina", "Otto", "June"]


def find_input(phone, label):
    return phone.page.get_by_label(label, exact=True)


def expand_section(phone, heading):
    phone.page.locator("summary", has_text=heading).tap()


def edit_house_rules(phone, typed, query="name=Ours"):
    phone.page.goto(f"/house-rules/edit?{query}")
    expand_section(phone, "Meld values")
    for label, value in {"Name for these rules": "Ours", **typed}.items():
        find_input(phone, label).fill(value)


def visit_setup_screens(phone):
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
    phone.create_game(
        make_game_json(rules="three-handed", players=NAMES[:3], start=[-250, 940, 60])
    )
    phone.create_game(make_game_json(REFERENCE_HAND, players=NAMES[:4]))
    phone.page.goto("/")
    yield "home"
    phone.tap("Start a game", *NAMES[:4])
    yield "4 seats"
    phone.page.goto("/house-rules/edit?from=partnership")
    yield "house form"
    edit_house_rules(phone, {"Run, single": "250"}, "from=partnership")
    phone.tap("Short scoring (a run is 15)")
    yield "short scoring"
    phone.tap("Save these rules")
    yield "saved"
    phone.page.goto("/rules?rules=double-deck")
    yield "rules sheet"


@pytest.mark.parametrize(
    ("scheme", "size", "large"),
    [("light", (390, 664), "off"), ("dark", (320, 568), "on"), ("light", (1024, 768), "off")],
)
def test_setup_screens_pass_axe_and_layout_checks(new_phone, scheme, size, large):
    phone, found = new_phone(color_scheme=scheme, size=size), {}
    if large == "on":
        phone.tap("Large type")
    for name in visit_setup_screens(phone):
        found[name] = list_axe_violations(phone)
        found[name] += phone.page.evaluate(FAULTS, size[0])
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("scripts", [True, False])
def test_scale_of_first_game_becomes_the_default(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts)
    seat_players(phone, "Partnership auction, Short scoring", PLAYERS)
    phone.tap("Start Sue deals" if scripts else "Start Player 4 deals")
    assert (phone.get_stored_game()["house_rules"], phone.get_stored_game()["first_dealer"]) == (
        {"scale": 1},
        3,
    )
    phone.page.goto("/new")
    phone.expect_text("Partnership auction, short scoring A run is 15")


def test_last_player_count_is_preselected_and_names_survive_a_rules_change(phone):
    phone.create_game(make_game_json(rules="colliers", seats=3))
    phone.tap("Start a game", "Max", "Ruth")
    expect(phone.find_control("3 players")).to_have_attribute("aria-pressed", "true")
    phone.tap("4 players", CHANGE_GAME, re.compile("^Double deck"), "Nick")
    find_input(phone, "Player 4").fill("Sue")
    phone.tap("Start Ruth deals")
    game = phone.get_stored_game()
    assert (game["rules"], game["players"]) == ("double-deck", ["Max", "Ruth", "Nick", "Sue"])


def test_returning_players_start_without_scrolling(phone):
    phone.create_game(make_game_json(*FOUR_HANDS))
    phone.tap("Start a game", *PLAYERS)
    expect(phone.find_control("Start Sue deals")).to_be_in_viewport(ratio=1)


def test_changing_scale_converts_edited_values(phone):
    edit_house_rules(phone, {"Points to win": "1000"}, "from=partnership")
    phone.tap("Save these rules")
    edit_house_rules(phone, {"Run, single": "250"})
    for scale, target, run in (("Short", 100, 25), ("Full", 1000, 250)):
        phone.tap(re.compile(f"^{scale} scoring"))
        expect(find_input(phone, "Points to win")).to_have_value(str(target))
        phone.tap("Save these rules")
        phone.expect_text(f"Run: {run}, double {run * 6}.")
        phone.expect_text(f"Points to win: {target}.")
        phone.tap("Change these rules (Ours)")


def test_lowered_stuck_bid_is_shown_before_saving(phone):
    edit_house_rules(phone, {"Lowest bid": "200"}, "from=partnership")
    phone.tap("Save these rules")
    phone.expect_text("so it is now 200 too. Not saved yet")
    expect(find_input(phone, "Dealer’s bid if all pass")).to_have_value("200")
    phone.tap("Save these rules")
    phone.expect_text("Lowest bid: 200. Dealer’s bid if all pass: 200.")


def test_every_page_offers_the_latest_saved_rules(phone):
    edit_house_rules(phone, {"Run, single": "200"})
    phone.tap("Save these rules", "‹ Home")
    start_game(phone, "Ours", PLAYERS)
    for typed in ({"Run, single": "230"}, {"Run, single": "250", "Name for these rules": "Gran’s"}):
        edit_house_rules(phone, typed)
        phone.tap("Save these rules")
    phone.page.goto("/new")
    phone.expect_text("Gran’s A run is 250")
    for url in ("/calculator", "/blank-sheet", "/rules"):
        phone.page.goto(url)
        expect(phone.page.locator("select[name=rules]")).to_have_value("house:Gran’s")
    phone.expect_text("Run: 250")
