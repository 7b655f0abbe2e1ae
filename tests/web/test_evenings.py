"""Which evening a game counts in, rematches, and watch links that follow them."""

import json
import re
import time
from datetime import UTC, date, datetime, timedelta

import pytest

from scorekeeper.book import evenings, queries, saved_rules, scorebooks
from scorekeeper.book.transfer.importing import import_file
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools.client import ScorebookClient, extract_text, parse_hidden_fields
from tests.tools.files import UPDATE
from tests.tools.night_client import CLUB, NightClient
from tests.tools.samples import (
    FOUR_HANDS,
    RAILROAD,
    REFERENCE_HAND,
    THREE_HANDS,
    get_tonight,
    make_game_json,
)

LAST_HAND = (3, 195, "D", 100, 20, 130)
LONG_AGO = "2020-05-01"
WEEK_LATER = "2020-05-08"


def get_evening(client, game):
    return queries.get_game(client.book, game["id"]).evening


def start_rematch(client, game, **form):
    url = client.post(game["url"] + "/rematch", **form).request.path
    return client.get_game({"id": url.rpartition("/")[2]})


def create_watch_link(client, game, kind):
    return re.search(r"/watch/\w+", client.post(game["url"] + "/watch", watch=kind).text)[0]


def test_old_game_finished_tonight_keeps_its_date_and_counts_tonight(client):
    game = client.create_game(*THREE_HANDS, date=LONG_AGO)
    client.tap(game, *LAST_HAND)
    assert (client.get_game(game)["date"], get_evening(client, game)) == (LONG_AGO, get_tonight())
    assert "Ruth 1 1 100%" in extract_text(client.get_page(f"/statistics?period={get_tonight()}"))
    assert "No games count" in extract_text(client.get_page(f"/history/evening?date={LONG_AGO}"))
    assert "Started May 1, 2020 , last played" in extract_text(client.get_page("/history"))


def test_correcting_an_old_game_leaves_it_in_its_evening(client):
    game = client.create_game(*FOUR_HANDS, date=LONG_AGO)
    client.press(game, "remove", "?hand=4")
    client.tap(game, *LAST_HAND)
    assert (client.get_game(game)["sheet"]["finished"], get_evening(client, game)) == (
        True,
        LONG_AGO,
    )


def test_manually_dated_game_stays_in_its_evening(client):
    game = client.create_game(*THREE_HANDS)
    client.post(game["url"] + "/details", first_dealer=0, goal=4, date=LONG_AGO)
    client.tap(game, *LAST_HAND)
    assert get_evening(client, game) == LONG_AGO


def test_stopped_game_moves_to_tonight_only_if_it_is_played_out(client):
    game = client.create_game(*THREE_HANDS, date=LONG_AGO, stopped=True)
    client.post(game["url"] + "/state", to="unstopped")
    client.press(game, "undo")
    assert get_evening(client, game) == LONG_AGO
    client.post(game["url"] + "/state", to="unstopped")
    client.tap(game, *LAST_HAND)
    assert get_evening(client, game) == get_tonight()


@pytest.mark.parametrize("hours", [-11, 13])
def test_current_evening_uses_the_phone_clock(client, hours):
    now = datetime.now(UTC).replace(tzinfo=None) + timedelta(hours=hours)
    following = start_rematch(client, client.create_game(*FOUR_HANDS), now=now.isoformat())
    old = client.create_game(*THREE_HANDS, date=LONG_AGO)
    client.tap(old, *LAST_HAND)
    assert get_evening(client, old) == following["date"] == evenings.compute_evening(now)


@pytest.fixture
def small_hours():
    """A time zone in which it is between 2 and 3 in the morning."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", f"NIGHT{datetime.now(UTC).hour - 2:+}")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Changes the time zone.")
def test_after_midnight_a_page_uses_the_evening_and_the_api_the_calendar(client, small_hours):
    game = client.call_api("POST", "/games", make_game_json(*FOUR_HANDS))[1]
    night = client.call_api("POST", "/nights", {"players": CLUB})[1]
    assert game["date"] == night["date"] == str(date.today())
    assert start_rematch(client, game)["date"] == str(date.today() - timedelta(days=1))


def test_evening_summary_gives_each_games_result(client):
    client.create_game(RAILROAD, start=[900, 0], date=LONG_AGO)
    client.create_game(start=[5, 5], stopped=True, date=LONG_AGO)
    client.create_game(REFERENCE_HAND, date=LONG_AGO)
    assert (
        "Nick & Sue beat Ruth & Max, 350 to 920 (railroad). "
        "Stopped in a tie: Ruth & Max 5, Nick & Sue 5. "
        "In progress: Ruth & Max −285, Nick & Sue 140. Games won: Nick 1, Sue 1, Max 0, Ruth 0."
    ) in extract_text(client.get_page(f"/history/evening?date={LONG_AGO}"))
    assert client.get_page("/history/evening?date=soon").status_code == 422


def test_rematch_that_has_begun_is_neither_undone_nor_replaced(client):
    game = client.create_game(*FOUR_HANDS)
    following = start_rematch(client, game)
    client.tap(following, 0)
    assert client.post(following["url"] + "/undo-rematch").status_code == 409
    told = client.post(game["url"] + "/rematch", swap="yes", instead=following["id"])
    assert (told.status_code, "play has begun" in extract_text(told)) == (409, True)
    assert client.post(game["url"] + "/undo-rematch").status_code == 409
    client.press(following, "undo")
    for _ in range(2):
        assert "rematch was undone" in extract_text(client.post(following["url"] + "/undo-rematch"))
    assert [each["id"] for each in client.list_games()] == [game["id"]]
    late = client.post(following["url"] + "/tap", hand=1, fact="bidder", value=1)
    assert (late.status_code, "nothing more can be entered" in extract_text(late)) == (404, True)


def test_evening_link_follows_a_deleted_and_restored_rematch(client):
    game = client.create_game(*FOUR_HANDS)
    url, following = create_watch_link(client, game, "evening"), start_rematch(client, game)
    client.post(following["url"] + "/delete")
    assert "Game over" in extract_text(client.get_page(url))
    client.post(following["url"] + "/state", to="kept")
    assert "Hand 1 of 4" in extract_text(client.get_page(url))
    client.post(game["url"] + "/watch", watch="off")
    assert client.get_page(url).status_code == 404


def test_new_key_revokes_the_evening_link(client):
    game = client.create_game(*FOUR_HANDS)
    url = create_watch_link(client, game, "evening")
    start_rematch(client, game)
    assert client.get_page(url).status_code == 200
    scorebooks.replace_key(client.book)
    assert client.get_page(url).status_code == client.get_page(url + "/version").status_code == 404


def test_undo_on_a_finished_game_targets_its_unplayed_rematch(client):
    game = client.create_game(*THREE_HANDS)
    client.tap(game, *LAST_HAND)
    following = start_rematch(client, game)
    page = client.get_page(game["url"]).text
    assert page.count("/undo-rematch") == 1
    assert following["url"] + "/undo-rematch" in page.partition('class="bar"')[2]
    assert game["url"] + '/undo"' not in page
    client.tap(following, 0)
    assert game["url"] + '/undo"' in client.get_page(game["url"]).text


def test_one_undo_too_many_does_not_delete_a_rematch(client):
    following = start_rematch(client, client.create_game(*FOUR_HANDS))
    assert "Undo rematch" in extract_text(client.get_page(following["url"]))
    client.tap(following, 0)
    client.press(following, "undo")
    assert "Undo rematch" not in extract_text(client.get_page(following["url"]))


@pytest.mark.parametrize("path", ["/rematch", "/undo-rematch"])
def test_reload_after_a_rejected_rematch_redirects_to_the_game(client, path):
    game = client.create_game(*FOUR_HANDS)
    assert client.phone.get(game["url"] + path).location == game["url"]
    assert len(client.list_games()) == 1


def test_statistics_offer_the_evening_in_which_a_game_counts(client):
    client.tap(client.create_game(*THREE_HANDS, date=LONG_AGO), *LAST_HAND)
    page = client.get_page("/statistics").text
    assert (get_tonight() in page, LONG_AGO in page) == (True, False)


def test_old_game_finished_through_the_api_stays_in_its_evening(client):
    game = client.create_game(*THREE_HANDS, date=LONG_AGO)
    client.put_hand(game, 4, FOUR_HANDS[3])
    assert (client.get_game(game)["sheet"]["finished"], get_evening(client, game)) == (
        True,
        LONG_AGO,
    )


def test_old_game_extended_and_finished_counts_tonight(client):
    game = client.create_game(*FOUR_HANDS, date=LONG_AGO)
    client.post(game["url"] + "/details", first_dealer=0, goal=5, date=LONG_AGO)
    assert get_evening(client, game) == LONG_AGO
    client.tap(game, *LAST_HAND)
    assert (client.get_game(game)["sheet"]["finished"], get_evening(client, game)) == (
        True,
        get_tonight(),
    )


@pytest.mark.parametrize("undone", [False, True])
def test_evening_link_skips_a_deleted_game(client, undone):
    first = client.create_game(*FOUR_HANDS)
    url, second = create_watch_link(client, first, "evening"), start_rematch(client, first)
    for number, hand in enumerate(FOUR_HANDS, 1):
        client.put_hand(second, number, hand)
    third = start_rematch(client, second)
    client.post(second["url"] + "/delete")
    if undone:
        client.post(third["url"] + "/undo-rematch")
    assert ("Game over" if undone else "Hand 1 of 4") in extract_text(client.get_page(url))
    client.post(first["url"] + "/watch", watch="off")
    assert client.get_page(url).status_code == 404


@pytest.fixture
def game_finished_later(client):
    """A game that was finished a week after it began, both long ago."""
    game = make_game_json(*FOUR_HANDS, id="g", date=LONG_AGO)
    backup = {"games": [game], "evenings": {"g": WEEK_LATER}}
    import_file(client.book, json.dumps(backup).encode(), get_tonight(), dry_run=False)
    return client.get_game(game)


def test_backup_keeps_each_evening_and_names_only_an_unnamed_scorebook(client, game_finished_later):
    scorebooks.rename_scorebook(client.book, "Kitchen")
    backup = client.get_page("/export.json").data
    unnamed, named = (
        ScorebookClient(client.app, new_book=True),
        ScorebookClient(client.app, new_book=True),
    )
    scorebooks.rename_scorebook(named.book, "Club")
    for other, name in ((unnamed, "Kitchen"), (named, "Club")):
        import_file(other.book, backup, get_tonight(), dry_run=False)
        assert (get_evening(other, game_finished_later), scorebooks.get_name(other.book)) == (
            WEEK_LATER,
            name,
        )


def test_imported_update_sets_the_evening_and_undo_reverts_it(client):
    home, game = (
        ScorebookClient(client.app, new_book=True),
        client.create_game(*THREE_HANDS, date=LONG_AGO),
    )
    import_file(home.book, client.get_page("/export.json").data, get_tonight(), dry_run=False)
    client.tap(game, *LAST_HAND)
    file = client.get_page(f"/export.json?evening={get_tonight()}").data
    import_file(home.book, file, get_tonight(), dry_run=False, choices=UPDATE)
    assert get_evening(home, game) == get_tonight()
    home.press(game, "undo")
    assert get_evening(home, game) == LONG_AGO


def test_raising_and_lowering_the_goal_keeps_the_evening(client, game_finished_later):
    for goal in (6, 4):
        client.post(
            game_finished_later["url"] + "/details", first_dealer=0, goal=goal, date=LONG_AGO
        )
        assert get_evening(client, game_finished_later) == WEEK_LATER


def test_stopping_resuming_and_awarding_keep_the_evening(client, game_finished_later):
    url = game_finished_later["url"]
    client.post(url + "/details", first_dealer=0, goal=6, date=LONG_AGO)
    for path, form in (("/stop", {}), ("/state", {"to": "unstopped"}), ("/stop", {"award": 1})):
        client.post(url + path, version=client.get_game(game_finished_later)["version"], **form)
        assert get_evening(client, game_finished_later) == WEEK_LATER
    for _ in range(4):
        client.press(game_finished_later, "undo")
        assert get_evening(client, game_finished_later) == WEEK_LATER
    assert client.get_game(game_finished_later)["sheet"]["ended_by"] == "hands"


def test_undo_restores_the_previous_evening(client):
    game = client.create_game(*THREE_HANDS, date=LONG_AGO)
    client.tap(game, *LAST_HAND)
    assert [client.press(game, way) and get_evening(client, game) for way in ("undo", "redo")] == [
        LONG_AGO,
        get_tonight(),
    ]


def list_night_dates(client, night):
    return {night.get_night()["date"], *(get_evening(client, game) for game in client.list_games())}


def enter_totals(client, night, number):
    url = f"{night.url}/rounds/1/tables/{number}"
    totals = {"sides-0-points": 620, "sides-1-points": 410}
    client.post(url, **{**parse_hidden_fields(client.get_page(url).text), **totals, "was": [0, 0]})


@pytest.fixture
def yesterdays_night(client):
    yesterday = evenings.compute_evening(datetime.now() - timedelta(days=1))
    night = NightClient(client, players=CLUB[:12], date=yesterday)
    night.draw(1)
    return night


@pytest.mark.parametrize("first", ["taps", "paper", "a program"])
def test_night_counts_in_the_evening_that_it_is_played(client, yesterdays_night, first):
    night = yesterdays_night
    ways = {
        "taps": lambda: client.tap(night.get_game(night.draw(1)[0]), *LAST_HAND),
        "paper": lambda: enter_totals(client, night, 2),
        "a program": lambda: night.enter_totals(1, 3, 500, 400),
    }
    for enter in (ways.pop(first), *ways.values()):
        enter()
        assert len(list_night_dates(client, night)) == 1
    assert list_night_dates(client, night) == {get_tonight()}


def test_undoing_a_nights_first_score_restores_its_date(client, yesterdays_night):
    before, game = yesterdays_night.get_night()["date"], client.list_games()[0]
    client.tap(game, *LAST_HAND)
    for way, evening in (("undo", before), ("redo", get_tonight())):
        client.press(game, way)
        assert list_night_dates(client, yesterdays_night) == {evening}


def test_corrected_night_date_is_kept_during_play(client, yesterdays_night):
    night = yesterdays_night
    stale = {
        "rank_by": "wins",
        "date": night.get_night()["date"],
        "was-date": night.get_night()["date"],
    }
    assert "not a date" in extract_text(
        client.post(night.url + "/details", **stale | {"date": "soon"})
    )
    client.post(night.url + "/details", **stale | {"date": LONG_AGO})
    client.post(night.url + "/details", **stale)
    client.tap(client.list_games()[0], *LAST_HAND)
    assert list_night_dates(client, night) == {LONG_AGO}


def test_night_update_imports_its_evening(client, yesterdays_night):
    phone = ScorebookClient(client.app, new_book=True)
    import_file(phone.book, client.get_page("/export.json").data, get_tonight(), dry_run=False)
    phone.tap(phone.list_games()[0], *LAST_HAND)
    file = phone.get_page("/export.json").data
    report = import_file(client.book, file, get_tonight(), dry_run=False, choices=UPDATE)
    assert report.counts["updated"] == 1
    assert list_night_dates(client, yesterdays_night) == {get_tonight()}


@pytest.mark.parametrize(("choice", "goal"), [("house:Ours", 1500), ("partnership", 4)])
def test_night_uses_the_goal_of_saved_house_rules(client, choice, goal):
    saved_rules.save_rules(client.book, "Ours", parse_rules("partnership", {"moon": 500}))
    client.post("/new-night", partners="players", names="\n".join(CLUB[:4]), rules=choice)
    assert queries.get_game(client.book, client.list_games()[0]["id"]).game.rules.goal == goal
    assert saved_rules.find_last_played(client.book).saved_as == ("Ours" if goal == 1500 else None)


def test_night_games_keep_one_date_after_undo_or_a_game_date_edit(client, yesterdays_night):
    game = client.list_games()[0]
    client.tap(game, *LAST_HAND)
    client.post(yesterdays_night.url + "/details", rank_by="wins", date=LONG_AGO)
    client.press(game, "undo")
    refused = client.post(game["url"] + "/details", first_dealer=0, goal=4, date=WEEK_LATER)
    assert "Change the date on that night’s page" in extract_text(refused)
    assert list_night_dates(client, yesterdays_night) == {LONG_AGO}


def test_evening_message_says_how_many_players_it_leaves_out(client):
    for table in ("ABCD", "EFGH", "IJKL"):
        client.create_game(*FOUR_HANDS, players=list(table), date="2026-03-01")
    page = extract_text(client.get_page("/history/evening?date=2026-03-01"))
    assert "K 1, B 0, D 0, and 4 more players." in page
