"""Slips that must be questioned, previewed or easy to back out of."""

import json

import pytest

from scorekeeper.pinochle.best_meld import estimate_best_meld
from tests.tools.client import extract_text, parse_hidden_fields
from tests.tools.house_rules import WITH_MELD
from tests.tools.samples import FOUR_HANDS, PLAYERS, THREE_HANDS, make_hand

AT_MELD = make_hand(0, 285, None, None)


def read_page(client, url):
    return extract_text(client.get_page(url))


@pytest.mark.parametrize("fact", ["meld.0", "share.2"])
def test_impossible_meld_is_questioned_and_can_be_kept(client, fact):
    game = client.create_game(AT_MELD)
    asked = client.send_answer(game, client.get_form(game, f"?hand=1&ask={fact}"), 4000)
    assert "Is 4000 right?" in extract_text(asked)
    assert client.get_game(game)["hands"] == game["hands"]
    client.send_answer(game, parse_hidden_fields(asked.text, "/tap"), 4000)
    assert "4000" in json.dumps(client.get_game(game)["hands"])


def test_double_run_with_a_double_pinochle_is_not_questioned(client):
    game = client.create_game(AT_MELD)
    client.tap(game, 1800)
    assert client.get_game(game)["hands"][0]["meld"][0] == 1800


def test_kept_meld_is_not_questioned_again_by_a_later_answer(client):
    game = client.create_game(make_hand(0, 285, [4000, None], None))
    client.tap(game, 40, 150)
    assert client.get_totals(game) == [4150, 140]


@pytest.mark.parametrize("rules", WITH_MELD.values(), ids=WITH_MELD)
def test_best_meld_is_far_above_an_ordinary_hand_and_below_the_whole_deck(rules):
    whole_deck = sum(row[-1] for row in rules.meld.values())
    for seating in rules.seatings:
        assert 2 * rules.card_points < estimate_best_meld(rules, seating) < whole_deck


@pytest.mark.parametrize(
    ("hands", "result"),
    [
        ("", "with no hands played. Next: Hand 1 of 4."),
        ("22", "after 22 hands. That ends the game: Ruth & Max win."),
    ],
)
def test_totals_from_paper_are_shown_before_they_are_saved(client, hands, result):
    names = {f"players-{seat}": name for seat, name in enumerate(PLAYERS)}
    totals = {"start-0": 410, "start-1": 300, "start_hands": hands}
    new = client.post("/new", rules="firehouse", seats=4, dealer=0, **names, **totals)
    assert client.list_games() == []
    game = client.create_game()
    typed = {"totals-0": 410, "totals-1": 300, "hands": hands}
    edited = client.post(game["url"] + "/carried-over", **typed)
    assert client.get_totals(game) == [0, 0]
    for page in (new, edited):
        assert f"Ruth & Max 410, Nick & Sue 300, {result}" in extract_text(page)


def test_totals_changed_after_their_preview_are_shown_again(client):
    game, typed = client.create_game(), {"totals-0": 410, "totals-1": 300, "hands": 22}
    url = game["url"] + "/carried-over"
    shown = parse_hidden_fields(client.post(url, **typed).text)
    page = client.post(url, **shown, **{**typed, "hands": 2})
    assert ("after 2 hands" in extract_text(page), client.get_totals(game)) == (True, [0, 0])


@pytest.mark.parametrize("hands", [[], [{"passed": True}], [AT_MELD]])
def test_stopping_before_any_hand_offers_to_discard_the_game(client, hands):
    game = client.create_game(*hands)
    page = client.post(game["url"] + "/stop", version=game["version"])
    assert "Discard the game" in extract_text(page)
    assert not client.get_game(game)["sheet"]["finished"]
    client.post(game["url"] + "/delete", **parse_hidden_fields(page.text, "/delete"))
    assert client.list_games() == []


def test_game_that_has_just_changed_is_not_deleted(client):
    game = client.create_game()
    form = parse_hidden_fields(client.get_page(game["url"] + "/delete").text)
    client.tap(game, 0)
    assert "so it was not deleted" in extract_text(client.post(game["url"] + "/delete", **form))
    assert len(client.list_games()) == 1


def test_undone_rematch_is_in_no_list_or_export(client):
    game = client.create_game(*FOUR_HANDS)
    client.post(game["url"] + "/rematch")
    rematch = client.list_games()[0]
    client.post(rematch["url"] + "/undo-rematch")
    assert "Ruth" not in read_page(client, "/history/deleted")
    assert rematch["id"] not in client.get_page("/export.json").text
    assert game["id"] in client.get_page("/export.json").text


@pytest.mark.parametrize("query", ["", "&change=bid", "&change=cards.0"])
def test_correcting_an_old_hand_shows_the_totals_and_names_the_hand(client, query):
    page = read_page(client, f"{client.create_game(*THREE_HANDS)['url']}?hand=1{query}")
    assert "Ruth & Max 770 Nick & Sue 580" in page
    assert "Correcting hand 1" in page


def test_game_saved_for_later_is_on_the_home_page(client):
    game = client.create_game(*THREE_HANDS)
    home = client.post(game["url"] + "/state", to="aside")
    assert "Resume Ruth & Max vs. Nick & Sue Saved for later" in extract_text(home)
    resumed = client.post(game["url"] + "/state", **parse_hidden_fields(home.text, "/state"))
    assert "Who won the bid?" in extract_text(resumed)


def test_those_who_just_played_are_the_first_name_buttons(client):
    for letter in "ABC":
        client.create_game(players=[f"{letter}{seat}" for seat in range(4)])
    client.create_game(players=["Wes", "Xena", "Yul", "Zoe"])
    assert "clockwise. Wes Xena Yul Zoe C0" in read_page(client, "/new")


def test_sheet_numbers_its_hands_and_a_tie_says_to_play_another(client):
    tied = client.create_game(make_hand(0, 150, [40, 40], [125, 125]), start_hands=3)
    assert "It’s a tie, so play an extra hand." in read_page(client, tied["url"])
    assert "Hand 4 Correct hand 4: Ruth 150" in read_page(client, tied["url"] + "/sheet")


def test_forfeit_is_refused_once_another_phone_has_changed_the_game(client):
    game = client.create_game(*THREE_HANDS)
    form = parse_hidden_fields(client.get_page(game["url"] + "/forfeit").text)
    client.put_hand(game, 4, FOUR_HANDS[3])
    refused = client.post(game["url"] + "/forfeit", **form, winner=1)
    assert "so it was not forfeited" in extract_text(refused)
    assert "awarded" not in client.get_game(game)


def test_deleting_an_empty_rematch_promises_no_way_back(client):
    client.post(client.create_game(*FOUR_HANDS)["url"] + "/rematch")
    text = read_page(client, client.list_games()[0]["url"] + "/delete")
    assert ("nothing will be kept" in text, "Deleted games" in text) == (True, False)
