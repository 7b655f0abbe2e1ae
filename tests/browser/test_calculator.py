import re

import pytest
from playwright.sync_api import expect

from tests.tools.calculator_screens import HEARTS_HAND, pick_cards
from tests.tools.layout import FAULTS, list_axe_violations
from tests.tools.samples import REFERENCE_HAND, make_game_json, make_hand

DIAMONDS = [f"{rank} of diamonds" for rank in ("Ace", "Ten", "King", "Queen", "Jack", "Nine")]
GAME_AT_MELD_STEP = make_game_json(make_hand(0, 285, None, None))
HAND_WITH_RUN = [
    *DIAMONDS[:5],
    "Queen of spades",
    *["Ten of clubs", "Nine of clubs", "Ten of hearts"] * 2,
]
PINOCHLE = ["Queen of spades", "Jack of diamonds"]
WIDE_NAMES = ["Bartholomew", "Wilhelmina", "Maximilian", "Christabella", "Montgomery", "Evangeline"]


def expect_cards_hidden(phone):
    expect(phone.page.get_by_role("heading", name="Whose cards?")).to_be_visible()
    for part in (".deck", "#result", "#total", "#trumps", "#actions"):
        expect(phone.page.locator(part)).to_be_hidden()


def expect_main_buttons(phone, *names):
    expect(phone.page.locator(".saves .strong .fitted")).to_have_text(list(names))


def change_rules(phone, name):
    with phone.page.expect_navigation():
        phone.page.get_by_label("Rules").select_option(name)
    phone.wait_until_settled()


def expect_meld(phone, points):
    expect(phone.page.locator("#total")).to_have_text(str(points))


def test_selected_cards_are_saved_as_meld(phone):
    phone.open_game(GAME_AT_MELD_STEP)
    urls = []
    phone.page.on("request", lambda request: urls.append(request.url))
    phone.tap("Calculator")
    deck = phone.page.locator(".deck").bounding_box()
    phone.tap(*DIAMONDS, "King of spades", "Queen of spades")
    assert (phone.page.locator(".deck").bounding_box(), phone.needs_scrolling()) == (deck, False)
    expect(phone.page.locator("#trumps b")).to_have_text(["100", "80", "80", "220"])
    phone.tap("Add 220 for Ruth")
    assert phone.taps == 10
    assert phone.get_stored_game()["hands"][0] == {
        "bidder": 0,
        "bid": 285,
        "trump": "D",
        "player_meld": [220, None, None, None],
    }
    # Max's jack would make a double pinochle if partners' cards were pooled.
    phone.tap("Calculator", "Queen of spades", "Jack of diamonds", "Add 40 for Max")
    phone.tap(40, "Count the cards", "Add up the pile")
    for group, count in (("Aces and tens", "9"), ("Kings and queens", "7")):
        phone.page.get_by_role("combobox", name=group).select_option(count)
    phone.page.get_by_label("The last trick").tap()
    phone.tap("Enter 135")
    phone.expect_totals(395, 155)
    assert not [url for url in urls if re.search("QS|JD", url)]


def test_named_melds_record_player_meld_in_seven_taps(phone):
    phone.open_game(GAME_AT_MELD_STEP)
    phone.tap(
        "Calculator",
        "By meld",
        "Run",
        "Nine of trump",
        "Marriage spades",
        "Pinochle",
        "Add 220 for Ruth",
    )
    assert (phone.taps, phone.get_stored_game()["hands"][0]["player_meld"][0]) == (7, 220)


def test_tapping_cards_cycles_through_single_double_and_none(phone):
    phone.tap(re.compile("Count meld"))
    for points in (40, 300, 0):
        phone.tap("Queen of spades", "Jack of diamonds")
        expect_meld(phone, points)
    phone.expect_text("0 of 12")


def test_thirteenth_card_cannot_be_picked_and_double_deck_has_four_copies(phone):
    phone.page.goto("/calculator")
    phone.tap(*DIAMONDS * 2, "Ace of clubs")
    expect(phone.page.locator("#notice")).to_contain_text("A hand holds only 12 cards.")
    expect_meld(phone, 1520)
    change_rules(phone, "Double deck")
    phone.tap("Clear", *["Queen of spades", "Jack of diamonds"] * 4)
    expect_meld(phone, 90)


def test_picks_survive_a_reload_and_are_cleared_for_the_next_deal(phone):
    game = phone.open_game(GAME_AT_MELD_STEP)
    phone.tap("Calculator", "Queen of spades", "Jack of diamonds")
    phone.page.reload()
    expect_cards_hidden(phone)
    phone.tap("Ruth", "Yes, show them")
    expect_meld(phone, 40)
    assert phone.server.call_api("GET", f"/games/{game['id']}", key=phone.key)[1] == game
    phone.server.call_api(
        "PUT", f"/games/{game['id']}/hands/1", make_hand(0, 285, [0, 0], [150, 100]), phone.key
    )
    expect_cards_hidden(phone)
    expect(phone.page.locator(".whose")).not_to_contain_text("cards kept", use_inner_text=True)
    phone.tap("Ruth")
    phone.expect_text("0 of 12")
    expect_meld(phone, 0)


def test_late_reply_does_not_overwrite_the_current_total(phone):
    phone.page.goto("/calculator")
    phone.tap("Queen of spades")
    held = []
    phone.page.route("**/calculator", lambda route: held.append(route))
    for card in ("Jack of diamonds", "Queen of spades", "Jack of diamonds"):
        phone.find_control(card).tap()
    phone.expect_text("4 of 12")
    while len(held) < 3:
        phone.page.wait_for_timeout(20)
    for route, total, opacity in ((held[0], 0, "0.45"), (held[2], 300, "1"), (held[1], 300, "1")):
        with phone.page.expect_request_finished():
            route.continue_()
        phone.page.wait_for_timeout(100)
        expect_meld(phone, total)
        expect(phone.page.locator("#total")).to_have_css("opacity", opacity)


def test_advice_can_enter_bids_in_the_auction(phone):
    phone.open_game(make_game_json(first_dealer=3))
    phone.tap("Record every bid", 170)
    phone.expect_text("Ruth shows 70 meld")
    phone.tap(175, "Bid advice", "Max", *HAND_WITH_RUN)
    phone.expect_text("Partner: 170. Bid to beat: 175.")
    expect(phone.page.locator(".recommendation")).to_have_text(re.compile("Bid 385.*diamonds"))
    phone.tap("Bid 385", "Pass", "Diamonds", "Calculator")
    expect_cards_hidden(phone)
    phone.tap("Max")
    expect_meld(phone, 190)
    assert phone.get_stored_game()["hands"] == [
        {"bidder": 2, "bid": 385, "trump": "D", "auction": [170, 175, 385, None]}
    ]


def test_advice_out_of_turn_is_for_the_chosen_player(phone):
    game = phone.open_game(make_game_json({"auction_so_far": [200]}, first_dealer=3))
    phone.tap("Bid advice")
    expect_cards_hidden(phone)
    phone.tap("Max", *HAND_WITH_RUN)
    for text in ("Max’s cards", "Bid 415", "It is Nick’s turn"):
        phone.expect_text(text)
    expect(phone.page.locator("[data-tap]")).to_have_count(0)
    said_so_far = {"auction_so_far": [200, None]}
    phone.server.call_api("PUT", f"/games/{game['id']}/hands/1", said_so_far, phone.key)
    phone.tap("Bid 415", "Pass")
    assert phone.get_stored_game()["hands"][0]["auction"] == [200, None, 415, None]


@pytest.mark.parametrize("cards", [[], HAND_WITH_RUN])
def test_phone_handed_to_the_next_player_asks_whose_cards(phone, cards):
    phone.open_game(make_game_json(first_dealer=3))
    phone.tap("Record every bid", "Bid advice", "Ruth", *cards, "‹ Game", "Pass", "Bid advice")
    expect_cards_hidden(phone)
    expect(phone.page.locator(".whose .fitted")).to_have_text(["Nick", "Max", "Sue", "Ruth"])
    phone.tap("Nick")
    phone.expect_text("Nick’s cards")
    phone.expect_text("0 of 12")
    phone.tap("Ace of clubs")
    phone.page.reload()
    expect_cards_hidden(phone)


@pytest.mark.parametrize(
    ("taps", "names"),
    [
        ([], ["Ruth", "Max"]),
        ([70], ["Nick", "Sue"]),
        (["Other team"], ["Nick", "Sue"]),
        (["Other team", "By player", "Other partner"], ["Sue"]),
    ],
)
def test_main_button_saves_to_whoever_was_asked_about(phone, taps, names):
    phone.open_game(GAME_AT_MELD_STEP)
    phone.tap(*taps, "Calculator", "‹ Game")
    phone.expect_text(f"Meld for {' & '.join(names)}?")
    phone.tap("Calculator", *PINOCHLE)
    expect_main_buttons(phone, *names)
    phone.tap(f"Add 40 for {names[-1]}")
    stored = phone.get_stored_game()
    assert stored["hands"][0]["player_meld"][stored["players"].index(names[-1])] == 40


def test_main_button_ignores_a_holder_from_the_other_team(phone):
    phone.open_game(GAME_AT_MELD_STEP)
    phone.tap("Other team", "Calculator", "Choose player", "Ruth")
    expect_main_buttons(phone, "Nick", "Sue")
    phone.expect_text("These are Ruth’s cards, but the game asked for meld from Nick and Sue.")
    phone.tap("Ruth’s cards. Change player", "Sue")
    expect_main_buttons(phone, "Sue")


def test_correction_saves_to_its_own_team_and_leaves_this_deals_cards(phone):
    game = phone.open_game(make_game_json(REFERENCE_HAND))
    phone.tap("Bid advice", "Ruth", *DIAMONDS)
    phone.goto(f"{game['url']}?hand=1&change=meld.1")
    phone.tap("Calculator", *PINOCHLE)
    expect_main_buttons(phone, "Nick", "Sue")
    phone.tap("Replace 40 with 40 for Nick", 20)
    assert phone.get_stored_game()["hands"][0]["meld"] == [70, 60]
    phone.goto(game["url"])
    phone.tap("Bid advice", "Ruth")
    phone.expect_text("6 of 12")


def test_cards_picked_under_the_wrong_name_can_be_moved(phone):
    phone.open_game(make_game_json())
    move = "Wrong name? Move these cards"
    phone.tap("Bid advice", "Ruth", *DIAMONDS, "Ruth’s cards. Change player", move, "Nick")
    for text in ("Nick’s cards", "6 of 12"):
        phone.expect_text(text)
    phone.tap("Nick’s cards. Change player", "Ruth")
    phone.expect_text("0 of 12")
    phone.tap(*PINOCHLE, "Ruth’s cards. Change player", move, "Nick")
    for text in ("2 of 12", "The cards kept for Nick moved to Ruth."):
        phone.expect_text(text)
    phone.tap("Nick’s cards. Change player", "Ruth")
    phone.expect_text("6 of 12")


def test_cards_with_no_name_go_only_to_a_player_who_claims_them(phone):
    phone.open_game(GAME_AT_MELD_STEP)
    phone.tap("Calculator", *PINOCHLE, "‹ Game", "Calculator", "Nick", "No, start with new cards")
    expect_meld(phone, 0)
    phone.tap("‹ Game", "Calculator", "Max", "Yes, show them", "Add 40 for Max", "Calculator")
    phone.expect_text("0 of 12")


def test_count_meld_from_home_keeps_a_games_cards_until_the_next_deal(phone):
    game = phone.open_game(make_game_json())
    phone.tap("Bid advice", "Ruth", *PINOCHLE)
    phone.goto("/")
    phone.tap(re.compile("Count meld"))
    expect_cards_hidden(phone)
    phone.tap("Show Ruth’s cards")
    expect_meld(phone, 40)
    phone.tap("‹ Home", re.compile("Count meld"), "Start with new cards", "Ace of clubs", "Clear")
    phone.goto(game["url"])
    phone.tap("Bid advice", "Ruth")
    phone.expect_text("2 of 12")
    phone.call_api("PUT", f"/games/{game['id']}/hands/1", REFERENCE_HAND)
    phone.goto("/calculator")
    phone.expect_text("0 of 12")


def test_changing_the_rules_sets_cards_aside_and_brings_them_back(phone):
    phone.tap(re.compile("Count meld"), *DIAMONDS)
    change_rules(phone, "Double deck")
    phone.expect_text("5 of 20")
    expect(phone.page.locator(".warning .face")).to_have_attribute("aria-label", "nine of diamonds")
    phone.tap("Queen of spades")
    change_rules(phone, "Firehouse")
    phone.expect_text("7 of 12")
    expect_meld(phone, 200)


def test_cards_picked_from_home_can_be_saved_in_a_game(phone):
    phone.tap(re.compile("Count meld"), *PINOCHLE)
    phone.open_game(GAME_AT_MELD_STEP)
    phone.tap("Calculator", "Max", "Yes, show them", "Add 40 for Max")
    assert phone.get_stored_game()["hands"][0]["player_meld"] == [None, None, 40, None]


def test_clear_can_be_undone(phone):
    phone.tap(re.compile("Count meld"), *PINOCHLE, "Clear")
    expect_meld(phone, 0)
    phone.tap("Undo clear")
    expect_meld(phone, 40)


@pytest.mark.parametrize("leaving", ["Pass", "‹ Game"])
def test_shared_phone_hides_each_players_cards_from_the_next(phone, leaving):
    phone.open_game(make_game_json(first_dealer=3))
    phone.tap("Record every bid", "Bid advice", "Ruth", *DIAMONDS * 2, leaving, "Bid advice")
    expect_cards_hidden(phone)
    phone.page.reload()
    expect_cards_hidden(phone)
    phone.tap("Nick")
    phone.expect_text("0 of 12")
    phone.tap("Nick’s cards. Change player", "Ruth")
    expect_meld(phone, 1520)
    phone.tap("‹ Game")
    phone.page.go_back()
    expect_cards_hidden(phone)
    phone.tap("Ruth")
    # As Safari does when it keeps the page itself for Back.
    phone.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    expect_cards_hidden(phone)


def test_standalone_calculator_hides_kept_cards(phone):
    phone.tap(re.compile("Count meld"), "Queen of spades", "Jack of diamonds")
    for choice, points in (("Show my cards", 40), ("Start with new cards", 0)):
        phone.tap("‹ Home", re.compile("Count meld"))
        expect_cards_hidden(phone)
        phone.tap(choice)
        expect_meld(phone, points)


def test_clear_also_clears_the_bids(phone):
    phone.page.goto("/calculator?mode=bid")
    phone.tap("Ace of clubs")
    selects = [phone.page.get_by_label(label) for label in ("Partner", "Bid to beat")]
    for select in selects:
        select.select_option("170")
        phone.wait_until_settled()
    phone.tap("By card", "Bid advice")
    expect(selects[0]).to_have_value("170")
    phone.tap("Clear")
    assert [select.input_value() for select in selects] == ["", ""]


def test_advice_is_given_for_each_suit_with_its_length(phone):
    phone.page.goto("/calculator?mode=bid")
    phone.tap(*["Ace of hearts", "Ten of hearts", "King of hearts", "Ace of spades"] * 2)
    phone.tap("Jack of hearts", "Ace of clubs", "Ten of clubs", "Nine of diamonds")
    expect(phone.page.locator(".suits button")).to_have_text(
        ["105 2 cards", "105 7 cards", "105 2 cards", "115 1 card"]
    )
    phone.expect_text("Playing bid in hearts")
    phone.tap(re.compile("diamonds 115"))
    phone.expect_text("Playing bid in diamonds")
    phone.tap("Clear", *HAND_WITH_RUN)
    phone.expect_text("A run starts at 275: the usual 100, the run’s 150, and 25")


def test_named_melds_score_like_cards_and_impossible_hand_cannot_be_added(phone):
    phone.open_game({**GAME_AT_MELD_STEP, "house_rules": {"meld": {"royal_marriage": [40, 300]}}})
    phone.tap("Calculator", "By meld", "Run", "Royal marriage diamonds")
    expect_meld(phone, 300)
    phone.tap("Clear", "Roundhouse (Around the World)", "Marriage spades")
    expect_meld(phone, 260)
    phone.tap("Aces around")
    phone.expect_text("Those melds need 14 cards, and a hand holds 12.")
    expect(phone.page.locator(".saves button:enabled")).to_have_count(0)


def test_meld_has_no_trump_after_an_early_throw_in(phone):
    phone.open_game(
        make_game_json({"bidder": 0, "bid": 300, "thrown_in": True}, rules="partnership")
    )
    phone.tap("Calculator", *DIAMONDS)
    phone.expect_text("no trump")
    phone.tap("Add 20 for Nick")
    assert phone.get_stored_game()["hands"][0]["player_meld"] == [None, 20, None, None]


def visit_calculator_states(phone, rules, seats):
    """Open each state of the calculator for one rule set, and yield its name."""
    said_so_far = {"trump": "D"} if rules == "colliers" else {"bidder": 0, "bid": 300, "trump": "D"}
    house = {"run_extras": "spare"}
    game = phone.create_game(
        make_game_json(said_so_far, rules=rules, players=WIDE_NAMES[:seats], house_rules=house)
    )
    phone.page.goto(f"/calculator?game={game['id']}")
    phone.tap(re.compile("Choose player"))
    yield "whose"
    phone.tap(WIDE_NAMES[0], *DIAMONDS[1:4])
    yield "cards"
    phone.tap("By meld", "Run")
    yield "by name"
    if rules == "firehouse":
        phone.tap("Clear", "Bid advice", *HAND_WITH_RUN)
        yield "advice"


@pytest.mark.parametrize(
    ("size", "scheme", "large"),
    [((390, 664), "light", "off"), ((320, 568), "dark", "on"), ((260, 443), "light", "on")],
)
@pytest.mark.parametrize(
    ("rules", "seats"), [("colliers", 2), ("three-handed", 3), ("firehouse", 4), ("six-handed", 6)]
)
def test_calculator_fits_the_screen_and_passes_axe(new_phone, rules, seats, size, scheme, large):
    phone = new_phone(size=size, color_scheme=scheme)
    phone.context.add_cookies([{"name": "large", "value": large, "url": phone.page.url}])
    for name in visit_calculator_states(phone, rules, seats):
        assert list_axe_violations(phone) == [], name
        assert phone.page.evaluate(FAULTS, size[0]) == [], name
        assert size[0] < 320 or not phone.needs_scrolling(), name


def test_calculator_says_when_it_would_replace_meld(phone):
    phone.open_game(make_game_json(make_hand(0, 285, [120, None], None)))
    phone.tap("Calculator")
    expect(phone.find_control("Replace 120 with 0 for Max")).to_be_visible()
    expect(phone.page.locator(".saves .strong")).to_contain_text(["Nick", "Sue"])


def test_advice_never_says_both_pass_and_worth_a_bid(phone):
    phone.page.goto("/calculator?mode=bid")
    phone.tap(*[f"{rank} of clubs" for rank in ("Ace", "Ten", "King", "Jack")] * 2)
    phone.tap("Jack of spades", "Jack of hearts", "Ten of diamonds", "Ten of hearts")
    phone.expect_text("worth a bid")
    phone.expect_text("Bid or pass: your call")
    expect(phone.page.locator("#screen")).not_to_contain_text("Best to pass")


def test_odds_take_one_tap_and_stay_private(phone):
    phone.open_game(make_game_json(rules="partnership", house_rules={"pass_cards": 3}))
    phone.tap("Bid advice", "Ruth", "By card")
    pick_cards(phone, HEARTS_HAND)
    phone.tap("Bid advice")
    phone.expect_text("In hearts")
    phone.tap(
        re.compile("^clubs", re.IGNORECASE),
        "By card",
        "Nine of diamonds",
        "Nine of clubs",
        "Bid advice",
    )
    phone.expect_text("In hearts")  # other cards, so the best suit again
    phone.tap("‹ Game", "Bid advice")
    expect(phone.page.locator(".odds")).to_have_count(0)
    phone.tap("Nick")
    phone.expect_text("Tap all 12 of Nick’s cards")
