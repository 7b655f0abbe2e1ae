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
    for label, value in {"Call these rules": "Ours", **typed}.items():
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
    phone.tap("Ones: a run is 15")
    yield "in ones"
    phone.tap("Save")
    expand_section(phone, "Forget saved rules")
    yield "saved"
    phone.tap("Forget Ours")
    yield "forgotten"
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
    seat_players(phone, "Partnership auction, in ones", PLAYERS)
    phone.tap("Start Sue deals" if scripts else "Start Player 4 deals")
    assert (phone.get_stored_game()["house_rules"], phone.get_stored_game()["first_dealer"]) == (
        {"scale": 1},
        3,
    )
    phone.page.goto("/new")
    phone.expect_text("Partnership auction, in ones A run is 15")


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


def test_deleting_saved_rules_is_separate_from_save_and_can_be_undone(phone):
    edit_house_rules(phone, {"Royal marriage, double": "300"})
    phone.tap("Save", "Change Ours")
    expect(phone.page.get_by_text("Forget")).to_have_count(0)
    phone.tap("Save")
    expect(phone.find_control("Forget Ours")).to_be_hidden()
    expand_section(phone, "Forget saved rules")
    phone.tap("Forget Ours")
    expect(phone.find_control("Play Ours")).to_have_count(0)
    phone.tap("Undo")
    phone.expect_text("Ours Firehouse. Royal marriage: 40/300.")


def test_changing_scale_converts_edited_values(phone):
    edit_house_rules(phone, {"Game is at": "1000"}, "from=partnership")
    phone.tap("Save")
    edit_house_rules(phone, {"Run, single": "250"})
    for scale, target, run in (("Ones: a run is 15", 100, 25), ("Tens: a run is 150", 1000, 250)):
        phone.tap(scale)
        expect(find_input(phone, "Game is at")).to_have_value(str(target))
        phone.tap("Save")
        phone.expect_text(f"Run: {run}/{run * 6}. Game is at: {target}.")
        phone.tap("Change Ours")


def test_lowered_stuck_bid_is_shown_before_saving(phone):
    edit_house_rules(phone, {"Lowest bid": "200"}, "from=partnership")
    phone.tap("Save")
    phone.expect_text("so it is now 200 too. Not saved yet")
    expect(find_input(phone, "If all pass, the dealer has")).to_have_value("200")
    phone.tap("Save")
    phone.expect_text("Lowest bid: 200. If all pass, the dealer has: 200.")


def test_every_page_offers_the_latest_saved_rules(phone):
    edit_house_rules(phone, {"Run, single": "200"})
    phone.tap("Save", "‹ Home")
    start_game(phone, "Ours", PLAYERS)
    for typed in ({"Run, single": "230"}, {"Run, single": "250", "Call these rules": "Gran’s"}):
        edit_house_rules(phone, typed)
        phone.tap("Save")
    phone.page.goto("/new")
    phone.expect_text("Gran’s A run is 250")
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
def test_rules_page_matches_the_player_count(phone, rules, seats, told, untold):
    phone.page.goto(
        f"/rules?game={phone.create_game(make_game_json(rules=rules, seats=seats))['id']}"
    )
    phone.expect_text(told)
    assert not re.search(untold, phone.page.locator(".rules-sheet").inner_text())


@pytest.mark.parametrize("media", ["screen", "print"])
def test_double_deck_meld_columns_do_not_touch(new_phone, media):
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
