"""Five-handed, classic auction, any other game and reneges, on every page that shows a game."""

import pytest

from scorekeeper.book.transfer.importing import import_file
from tests.tools.client import extract_text, parse_hidden_fields
from tests.tools.samples import AUCTION_HAND, FIVE_HANDED_HAND, TODAY, make_hand

FIVE = {"rules": "five-handed", "seats": 5}
EIGHT = {"rules": "six-handed", "seats": 8, "house_rules": {"sides": 8}}


def read_page(client, url):
    return extract_text(client.get_page(url))


def test_five_handed_takes_one_tap_for_each_fact(client):
    game = client.create_game(**FIVE)
    page = client.tap(game, 1, 42, "H", 3, 20, 0, 8, 10, 4)
    assert "Nick & Sue need 14 to make it." in extract_text(page)
    assert "with Sue and had 28 + 30" in extract_text(client.tap(game, 30))
    assert client.get_game(game)["hands"] == [FIVE_HANDED_HAND]


def test_new_bidder_is_asked_for_a_partner(client):
    game = client.create_game(FIVE_HANDED_HAND, **FIVE)
    assert "Who is Sue’s partner?" in extract_text(client.correct_fact(game, 1, "bidder", 3))
    client.correct_fact(game, 1, "bidder", 3, 1)
    assert client.get_totals(game) == [24, 58, 20, 58, 30]


def test_five_handed_partners_are_counted_by_hand(client):
    hands = (FIVE_HANDED_HAND, FIVE_HANDED_HAND | {"bidder": 3, "partner": 1, "bidder_cards": 5})
    client.create_game(*hands, FIVE_HANDED_HAND | {"partner": 1}, stopped=True, **FIVE)
    text = read_page(client, "/statistics")
    assert "by hand Pair Hands Made Set Nick & Sue 2 1 1" in text
    assert "Teams" not in text
    assert "Nick & Sue 2 1 1" in read_page(client, "/statistics/list?of=called")


def test_auction_ends_with_who_is_up_and_who_is_down(client):
    game = client.create_game(rules="auction", house_rules={"kitty": True})
    assert "Nick needs 140" in extract_text(client.tap(game, 1, 360, "S", 220))
    assert "Kitty −10" in extract_text(client.tap(game, 140))
    client.post(game["url"] + "/stop", version=client.get_game(game)["version"])
    text = read_page(client, game["url"])
    assert "Nick is up 40 chips. Ruth is down 10 chips." in text
    assert "The kitty is down 10 chips." in text


def test_chips_and_points_have_separate_records(client):
    client.create_game(AUCTION_HAND, rules="auction", house_rules={"hands": 1})
    client.create_game(make_hand(0, 285, [70, 40], [150, 100]), house_rules={"hands": 1})
    text = read_page(client, "/statistics/records")
    assert "Classic auction Highest meld 220 Nick" in text
    assert ("Highest score 30 chips" in text, "Highest score 140 " in text) == (True, True)


def test_calculator_saves_only_for_the_auctions_bidder(client):
    game = client.create_game({"bidder": 1, "bid": 300, "trump": "H"}, rules="auction")
    page = client.post(f"/calculator?game={game['id']}&ask=bidder_meld", cards="QS JD")
    assert extract_text(page).count("Add 40 for") == 1
    client.send_answer(game, parse_hidden_fields(page.text, "/tap"), 40)
    assert client.get_game(game)["hands"][0]["bidder_meld"] == 40


def test_any_other_game_has_no_meld_to_count(client):
    game = client.create_game(rules="other", seats=3)
    client.tap(game, 12, "-5", 0)
    assert client.get_totals(game) == [12, -5, 0]
    assert "Firehouse" in read_page(client, f"/calculator?game={game['id']}")
    assert client.call_api("POST", "/meld", {"cards": "AS", "rules": "other"})[0] == 422


def test_renege_does_not_silently_replace_another_phones_count(client):
    game = client.create_game(make_hand(0, 285, [70, 40], None))
    waiting = client.get_form(game, "?hand=1&ask=renege")
    client.tap(game, 150)
    assert "Two different answers" in extract_text(client.send_answer(game, waiting, 1))


def test_many_sides_check_off_who_took_no_trick(client):
    game = client.create_game(make_hand(0, 50, [10] * 8, None), **EIGHT)
    assert "Who took no trick at all?" in extract_text(client.tap(game, 50))
    client.send_answer(game, client.get_form(game), ["2", "7"])
    assert client.get_totals(game) == [60, 10, 0, 10, 10, 10, 10, 0]


@pytest.mark.parametrize(
    ("hand", "game", "printed"),
    [
        (FIVE_HANDED_HAND, FIVE, "Played with Sue. Meld: Ruth 4, Nick 20, Max 0, Sue 8, Al 10."),
        (AUCTION_HAND, {"rules": "auction"}, "Meld: 220. Card points: 140."),
        ({"scores": [5, -7]}, {"rules": "other", "seats": 2}, "+5 5 −7 −7"),
        (make_hand(0, 285, [70, 40], None, renege=1), {}, "Nick & Sue reneged"),
    ],
)
def test_every_page_of_a_game_opens(client, hand, game, printed):
    game = client.create_game(hand, **game)
    parts = ("", "?hand=1", "/menu", "/details", "/rules", "/stop", "/forfeit", "/carried-over")
    shared = ("/", "/history", "/history/print?sheets=yes", "/statistics", "/new", "/new-night")
    about = (f"/{page}?game={game['id']}" for page in ("rules", "blank-sheet", "calculator"))
    for url in (*(game["url"] + part for part in parts), *shared, *about):
        assert client.get_page(url).status_code == 200, url
    assert printed in read_page(client, game["url"] + "/sheet")


def test_notes_are_shown_with_the_rules_as_text(client):
    game = client.create_game(house_rules={"notes": "<b>No *table* talk"})
    for url in (f"/rules?game={game['id']}", game["url"] + "/sheet"):
        assert "&lt;b&gt;No *table* talk" in client.get_page(url).text


def test_typed_spreadsheet_of_an_auction(client):
    headings = (
        "date,rules,player 1,player 2,player 3,bidder,bid,trump,bidder meld,bidder cards,conceded"
    )
    rows = (
        "1987-12-25,Classic auction,A,B,C,B,360,spades,220,140,",
        ",,,,,C,300,hearts,-,250,",
        ",,,,,A,300,clubs,200,,yes",
    )
    import_file(client.book, "\n".join((headings, *rows)).encode(), TODAY, dry_run=False)
    assert client.list_games()[0]["sheet"]["totals"] == [2, 23, -25]
