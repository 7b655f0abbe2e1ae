"""What a phone with only the players' link may change, and what the links show."""

import html
import re
import time

import pytest

from scorekeeper.book import night_ends
from scorekeeper.book.nights import NightLink
from tests.tools.client import ScorebookClient, extract_text, parse_hidden_fields
from tests.tools.night_client import CLUB, NightClient, enable_link
from tests.tools.samples import FOUR_HANDS

ONE_HAND = (0, 150, "S", 20, 20, 130)
HOUR = 3600


@pytest.fixture
def night(client):
    night = NightClient(client, players=CLUB[:8])
    night.draw(1)
    return night


@pytest.fixture
def game(night):
    return night.get_game(night.draw(1)[0])


@pytest.fixture
def player(app, client, night, game):
    """The phone of someone at table 1. It has no key to any scorebook."""
    player = ScorebookClient(app, new_book=True)
    with player.phone.session_transaction() as session:
        del session["key"]
    player.home = f"/night/{enable_link(client, night, NightLink.PLAYERS)}"
    player.post(player.home + "/who", me=game["players"][0])
    return player


@pytest.fixture
def pass_hours(monkeypatch):
    def pass_hours(hours):
        later = time.time() + hours * HOUR
        monkeypatch.setattr(night_ends.time, "time", lambda: later)

    return pass_hours


def send_organizers_form(client, player, game, action, query="", **more):
    """Send from the player's phone a form that only the organizer's page shows."""
    form = client.get_form(game, query, f"/{action}") | {"csrf_token": player.token, **more}
    return player.post(f"{game['url']}/{action}", **form).status_code


def check_player_cannot_go_back(client, player, game):
    before = client.get_game(game)
    assert not re.search(
        "/(undo|remove|insert)|change=", player.get_page(game["url"] + "?hand=1").text
    )
    assert send_organizers_form(client, player, game, "undo") == 409
    assert send_organizers_form(client, player, game, "remove", "?hand=1") == 409
    assert send_organizers_form(client, player, game, "insert", "?hand=1") == 409
    assert (
        send_organizers_form(client, player, game, "tap", "?hand=1&change=meld.0", value=60) == 409
    )
    assert player.post(game["url"] + "/state", to="unstopped").status_code == 401
    assert client.get_game(game) == before


def test_player_cannot_take_back_a_correction_but_plays_on(client, player, game):
    player.tap(game, *ONE_HAND)
    client.correct_fact(game, 1, "meld.0", 40)
    check_player_cannot_go_back(client, player, game)
    player.tap(game, *ONE_HAND, 1)
    assert player.press(game, "undo").status_code == 200
    assert player.correct_fact(game, 2, "meld.0", 80).status_code == 200
    assert [hand["meld"][0] for hand in client.get_game(game)["hands"]] == [40, 80]


@pytest.mark.parametrize("hands", [1, 4])
def test_player_cannot_change_a_table_after_time_is_called(client, night, player, game, hands):
    player.tap(game, *ONE_HAND * hands)
    client.post(night.url + "/rounds/1/time")
    check_player_cannot_go_back(client, player, game)


def test_player_finishes_a_hand_that_the_organizer_corrected(client, player, game):
    player.tap(game, 0, 150)
    client.correct_fact(game, 1, "bid", 160)
    assert player.correct_fact(game, 1, "bid", 150).status_code == 409
    player.tap(game, *ONE_HAND[2:])
    assert client.get_totals(game) == [-160, 140]


def test_correcting_an_earlier_hand_leaves_the_hand_in_play_to_the_players(client, player, game):
    player.tap(game, *ONE_HAND, 0, 150)
    client.correct_fact(game, 1, "meld.0", 40)
    assert player.correct_fact(game, 2, "bid", 160).status_code == 200
    assert player.correct_fact(game, 1, "bid", 160).status_code == 409


def test_trial_hand_that_is_undone_does_not_start_the_day(player, game, pass_hours):
    player.tap(game, *ONE_HAND)
    for _ in ONE_HAND:
        player.press(game, "undo")
    pass_hours(48)
    assert player.tap(game, *ONE_HAND).status_code == 200


def test_player_cannot_redo_what_the_organizer_undid(client, player, game):
    player.tap(game, *ONE_HAND)
    client.press(game, "undo")
    assert send_organizers_form(client, player, game, "redo") == 409


def test_substitute_leaves_the_players_own_hands_open_to_them(night, player, game):
    player.tap(game, *ONE_HAND)
    substitute = {"seat": 1, "player": "Jo", "from_hand": 2}
    night.call_api("PATCH", f"/games/{game['id']}", {"substitutes": [substitute]})
    assert player.correct_fact(game, 1, "meld.0", 40).status_code == 200


@pytest.mark.parametrize("how", ["by the organizer", "after a day"])
def test_link_stops_when_the_night_ends_until_it_is_reopened(
    client, night, player, game, pass_hours, how
):
    player.tap(game, *ONE_HAND)
    form = player.get_form(game)
    client.post(night.url + "/end") if how == "by the organizer" else pass_hours(25)
    client.correct_fact(game, 1, "meld.0", 40)  # which does not reopen it
    refused = player.send_answer(game, form, 1)
    assert (refused.status_code, "has ended" in extract_text(refused)) == (409, True)
    assert "this game night has Ended" in extract_text(player.get_page(game["url"]))
    assert "Reopen the night" in extract_text(client.get_page(night.url))
    client.post(night.url + "/end", reopen="yes")
    assert player.send_answer(game, form, 1).status_code == 200


def test_day_counts_from_the_last_change_and_not_before_a_score(player, game, pass_hours):
    for hours in (24 * 7, 23, 23):
        pass_hours(hours)
        assert player.tap(game, *ONE_HAND).status_code == 200


def test_seating_another_round_reopens_the_night(client, night, player):
    night.enter_round_totals(1)
    client.post(night.url + "/end")
    night.draw(2)
    assert "Keep score here" in extract_text(player.get_page(player.home))


@pytest.mark.parametrize("have_ended", [True, False])
def test_older_links_do_not_displace_tonights(client, player, game, have_ended):
    for _ in range(7 if have_ended else 2):
        old = NightClient(client, players=CLUB[:4], date="2026-01-08")
        old.enter_round_totals(1)
        if have_ended:
            client.post(old.url + "/end")
        page = player.post(f"/night/{enable_link(client, old, NightLink.PLAYERS)}/who", me="Max")
        assert (f'href="{player.home}"' in page.text) == have_ended
    player.tap(game, 2)
    assert client.get_game(game)["hands"] == [{"bidder": 2}]
    assert f"{game['players'][0]}, go to Table 1" in extract_text(player.get_page(player.home))


def test_phone_follows_its_player_to_another_table(client, night, player, game):
    url, names = night.url + "/rounds/1/swap", [game["players"][0], night.draw(1)[1]["players"][0]]
    client.post(url, **parse_hidden_fields(client.get_page(url).text), who=names)
    assert f"{names[0]}, go to Table 2" in extract_text(player.get_page(game["url"]))


@pytest.mark.parametrize("state", ["in play", "played out", "stopped", "on paper"])
def test_every_link_that_a_player_is_shown_works(client, night, player, game, state):
    substitute = {"seat": 1, "player": "Jo", "from_hand": 2}
    if state == "on paper":
        night.enter_totals(1, 1, 620, -145)
    else:
        details = {"start": [10, 20], "substitutes": [substitute]}
        night.call_api("PATCH", f"/games/{game['id']}", details)
        night.play(night.draw(1)[0], *FOUR_HANDS[: 4 if state == "played out" else 2])
    if state == "stopped":
        client.post(night.url + "/rounds/1/time")
    found = [player.home]
    for url in found:  # which grows meanwhile
        page = player.get_page(url)
        assert page.status_code == 200, url
        links = map(html.unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', page.text))
        found += [link for link in dict.fromkeys(links) if link not in found]
    assert game["url"] + "/sheet" in found


def test_organizer_has_a_way_back_from_each_of_the_players_pages(client, night, player):
    way_back = f'href="{night.url}"'
    assert f'href="{player.home}"' in client.get_page(night.url + "/links").text
    assert way_back in client.get_page(player.home).text
    client.post(player.home + "/who", me="Ruth")
    for part in ("", "/places", "/tables", "/phone"):
        assert way_back in client.get_page(player.home + part).text
        assert way_back not in player.get_page(player.home + part).text


def test_board_hides_those_who_have_left_until_the_night_ends(client, night):
    board = f"/board/{enable_link(client, night, NightLink.BOARD)}"
    night.enter_round_totals(1)
    night.set_present(players=CLUB[1:8])
    night.draw(2)
    shown = extract_text(client.get_page(board))
    assert ("Ruth" in shown, "Not shown: 1 who left" in shown) == (False, True)
    client.post(night.url + "/end")
    shown = extract_text(client.get_page(board))
    assert ("Ruth" in shown, "Final standings" in shown, "Tables" in shown) == (True, True, False)
