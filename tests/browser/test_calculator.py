import re

from playwright.sync_api import expect

from tests.tools.samples import hand, said

DIAMONDS = [f"{rank} of diamonds" for rank in ("Ace", "Ten", "King", "Queen", "Jack", "Nine")]
AT_THE_MELD = said(hand(0, 285, None, None))


def shows_meld(phone, points):
    expect(phone.page.locator("#total")).to_have_text(str(points))


def test_a_hand_goes_from_selected_cards_to_the_sheet(phone):
    phone.open(AT_THE_MELD)
    urls = []
    phone.page.on("request", lambda request: urls.append(request.url))
    phone.tap("Calculator")
    deck = phone.page.locator(".deck").bounding_box()
    phone.tap(*DIAMONDS, "King of spades", "Queen of spades")
    assert (phone.page.locator(".deck").bounding_box(), phone.scrolls()) == (deck, False)
    expect(phone.page.locator("#trumps [data-figure]")).to_have_text(["100", "80", "80", "220"])
    phone.tap("Add 220 for Ruth")
    assert phone.taps == 10
    assert phone.stored()["hands"][0] == {
        "bidder": 0,
        "bid": 285,
        "trump": "D",
        "player_meld": [220, None, None, None],
    }
    # Max's jack would make a double pinochle if partners' cards were pooled.
    phone.tap("Calculator", "Queen of spades", "Jack of diamonds", "Add 40 for Max")
    phone.tap(40, "Count the cards", "Count the pile…")
    for group, count in (("Aces and tens", "9"), ("Kings and queens", "7")):
        phone.page.get_by_role("group", name=group).get_by_label(count, exact=True).tap()
    phone.page.get_by_label("The last trick").tap()
    phone.tap("Enter 135")
    phone.shows_totals(395, 155)
    assert not [url for url in urls if re.search("QS|JD", url)]


def test_tiles_record_the_same_share_in_seven_taps(phone):
    phone.open(AT_THE_MELD)
    phone.tap(
        "Calculator",
        "Tiles",
        "Run",
        "Nine of trump",
        "Marriage spades",
        "Pinochle",
        "Add 220 for Ruth",
    )
    assert (phone.taps, phone.stored()["hands"][0]["player_meld"][0]) == (7, 220)


def test_a_pinochle_doubles_and_goes_and_a_third_queen_cannot_be_picked(phone):
    phone.tap(re.compile("Count meld"))
    for points in (40, 300, 0):
        phone.tap("Queen of spades", "Jack of diamonds")
        shows_meld(phone, points)
    phone.sees("0 of 12")


def test_a_thirteenth_card_cannot_be_picked_and_double_deck_has_four_copies(phone):
    phone.page.goto("/calculator")
    phone.tap(*DIAMONDS * 2, "Ace of clubs")
    expect(phone.page.locator("#notice")).to_have_text("A hand holds only 12 cards.")
    shows_meld(phone, 1520)
    with phone.page.expect_navigation():
        phone.page.get_by_label("Rules").select_option("Double deck")
    phone.tap(*["Queen of spades", "Jack of diamonds"] * 4)
    shows_meld(phone, 90)


def test_picks_survive_a_reload_and_are_cleared_for_the_next_deal(phone):
    game = phone.open(AT_THE_MELD)
    phone.tap("Calculator", "Queen of spades", "Jack of diamonds")
    phone.page.reload()
    shows_meld(phone, 40)
    assert phone.server.api("GET", f"/games/{game['id']}", key=phone.key)[1] == game
    phone.server.api(
        "PUT", f"/games/{game['id']}/hands/1", hand(0, 285, [0, 0], [150, 100]), phone.key
    )
    phone.sees("0 of 12")
    shows_meld(phone, 0)


def test_a_late_reply_never_passes_for_the_current_total(phone):
    phone.page.goto("/calculator")
    phone.tap("Queen of spades")
    held = []
    phone.page.route("**/calculator", lambda route: held.append(route))
    for card in ("Jack of diamonds", "Queen of spades", "Jack of diamonds"):
        phone.control(card).tap()
    phone.sees("4 of 12")
    while len(held) < 3:
        phone.page.wait_for_timeout(20)
    for route, total, opacity in ((held[0], 0, "0.45"), (held[2], 300, "1"), (held[1], 300, "1")):
        with phone.page.expect_request_finished():
            route.continue_()
        phone.page.wait_for_timeout(100)
        shows_meld(phone, total)
        expect(phone.page.locator("#total")).to_have_css("opacity", opacity)


def test_an_auction_goes_from_advice_to_the_winning_bid(phone):
    phone.open(said(first_dealer=3))
    phone.tap("Each bid…", 170)
    phone.sees("Ruth shows 70 meld")
    phone.tap(
        175,
        "Advice",
        *DIAMONDS[:5],
        "Queen of spades",
        *["Ten of clubs", "Nine of clubs", "Ten of hearts"] * 2,
    )
    phone.sees("Partner: 170. To beat: 175.")
    phone.sees("Bid 385, for diamonds")
    phone.tap("Bid 385", "Pass", "Diamonds", "Calculator")
    shows_meld(phone, 190)
    assert phone.stored()["hands"] == [
        {"bidder": 2, "bid": 385, "trump": "D", "auction": [170, 175, 385, None]}
    ]


def test_a_phone_passed_round_does_not_show_the_last_bidders_cards(phone):
    phone.open(said())
    phone.tap("Each bid…", "Advice", *DIAMONDS * 2, "Pass", "Advice")
    phone.sees("0 of 12")


def test_the_calculator_says_when_it_would_replace_meld(phone):
    phone.open(said(hand(0, 285, [120, None], None)))
    phone.tap("Calculator")
    expect(phone.control("Add 0 for Max, replacing 120")).to_contain_text("replace 120")
    expect(phone.page.locator("[data-spends] .strong")).to_have_text(["Nick", "Sue"])
