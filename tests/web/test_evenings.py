"""Which evening a game counts in, rematches, and watch links that follow them."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.book import evenings, queries, saved_rules, scorebooks
from scorekeeper.book.transfer.importing import import_file
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools.night import CLUB, Night
from tests.tools.samples import FOUR_HANDS, RAILROAD, REFERENCE, THREE_HANDS, said
from tests.tools.table import Table, fields, words

LAST_HAND = (3, 195, "D", 100, 20, 130)
LONG_AGO = "2020-05-01"
WEEK_LATER = "2020-05-08"


def evening(table, game):
    return queries.get_game(table.book, game["id"]).evening


def tonight():
    return evenings.compute_evening(datetime.now())


def rematch(table, game, **form):
    url = table.post(game["url"] + "/rematch", **form).request.path
    return table.get({"id": url.rpartition("/")[2]})


def link(table, game, kind):
    return re.search(r"/watch/\w+", table.post(game["url"] + "/watch", watch=kind).text)[0]


def test_an_old_game_finished_tonight_keeps_its_date_and_counts_tonight(table):
    game = table.create(*THREE_HANDS, date=LONG_AGO)
    table.tap(game, *LAST_HAND)
    assert (table.get(game)["date"], evening(table, game)) == (LONG_AGO, tonight())
    assert "Ruth 1 1 100%" in words(table.page(f"/statistics?period={tonight()}"))
    assert "No game counts" in words(table.page(f"/history/evening?date={LONG_AGO}"))
    assert "Begun 1 May 2020 , last played" in words(table.page("/history"))


def test_correcting_an_old_game_leaves_it_in_its_evening(table):
    game = table.create(*FOUR_HANDS, date=LONG_AGO)
    table.press(game, "remove", "?hand=4")
    table.tap(game, *LAST_HAND)
    assert (table.get(game)["sheet"]["finished"], evening(table, game)) == (True, LONG_AGO)


def test_a_game_that_the_table_has_dated_stays_in_that_evening(table):
    game = table.create(*THREE_HANDS)
    table.post(game["url"] + "/details", first_dealer=0, goal=4, date=LONG_AGO)
    table.tap(game, *LAST_HAND)
    assert evening(table, game) == LONG_AGO


def test_a_stopped_game_moves_to_tonight_only_if_it_is_played_out(table):
    game = table.create(*THREE_HANDS, date=LONG_AGO, stopped=True)
    table.post(game["url"] + "/state", to="unstopped")
    table.press(game, "undo")
    assert evening(table, game) == LONG_AGO
    table.post(game["url"] + "/state", to="unstopped")
    table.tap(game, *LAST_HAND)
    assert evening(table, game) == tonight()


@pytest.mark.parametrize("hours", [-11, 13])
def test_tonight_is_the_tables_and_not_the_computers(table, hours):
    now = datetime.now(UTC).replace(tzinfo=None) + timedelta(hours=hours)
    following = rematch(table, table.create(*FOUR_HANDS), now=now.isoformat())
    old = table.create(*THREE_HANDS, date=LONG_AGO)
    table.tap(old, *LAST_HAND)
    assert evening(table, old) == following["date"] == evenings.compute_evening(now)


def test_the_message_says_how_each_game_went(table):
    table.create(RAILROAD, start=[900, 0], date=LONG_AGO)
    table.create(start=[5, 5], stopped=True, date=LONG_AGO)
    table.create(REFERENCE, date=LONG_AGO)
    assert (
        "Nick & Sue beat Ruth & Max, 350 to 920 (railroad). "
        "Stopped in a tie: Ruth & Max 5, Nick & Sue 5. "
        "In progress: Ruth & Max −285, Nick & Sue 140. Games won: Nick 1, Sue 1, Max 0, Ruth 0."
    ) in words(table.page(f"/history/evening?date={LONG_AGO}"))
    assert table.page("/history/evening?date=soon").status_code == 422


def test_a_rematch_that_has_begun_is_neither_undone_nor_replaced(table):
    game = table.create(*FOUR_HANDS)
    following = rematch(table, game)
    table.tap(following, 0)
    assert table.post(following["url"] + "/undo-rematch").status_code == 409
    told = table.post(game["url"] + "/rematch", swap="yes", instead=following["id"])
    assert (told.status_code, "play has begun" in words(told)) == (409, True)
    assert table.post(game["url"] + "/undo-rematch").status_code == 409
    table.press(following, "undo")
    for _ in range(2):
        assert "rematch was undone" in words(table.post(following["url"] + "/undo-rematch"))
    assert [each["id"] for each in table.games()] == [game["id"]]
    late = table.post(following["url"] + "/tap", hand=1, fact="bidder", value=1)
    assert (late.status_code, "nothing more can be entered" in words(late)) == (404, True)


def test_the_evenings_link_follows_a_rematch_that_is_deleted_and_brought_back(table):
    game = table.create(*FOUR_HANDS)
    url, following = link(table, game, "evening"), rematch(table, game)
    for state, shown in (("deleted", "Game over"), ("kept", "Hand 1 of 4")):
        table.post(following["url"] + "/state", to=state)
        assert shown in words(table.page(url))
    table.post(game["url"] + "/watch", watch="off")
    assert table.page(url).status_code == 404


def test_a_new_key_ends_the_evenings_link(table):
    game = table.create(*FOUR_HANDS)
    url = link(table, game, "evening")
    rematch(table, game)
    assert table.page(url).status_code == 200
    scorebooks.replace_key(table.book)
    assert table.page(url).status_code == table.page(url + "/version").status_code == 404


def test_a_finished_games_bar_undoes_its_fresh_rematch_and_not_its_last_hand(table):
    game = table.create(*THREE_HANDS)
    table.tap(game, *LAST_HAND)
    following = rematch(table, game)
    page = table.page(game["url"]).text
    assert page.count("/undo-rematch") == 1
    assert following["url"] + "/undo-rematch" in page.partition('class="bar"')[2]
    assert game["url"] + '/undo"' not in page
    table.tap(following, 0)
    assert game["url"] + '/undo"' in table.page(game["url"]).text


def test_one_undo_too_many_does_not_delete_a_rematch(table):
    following = rematch(table, table.create(*FOUR_HANDS))
    assert "Undo rematch" in words(table.page(following["url"]))
    table.tap(following, 0)
    table.press(following, "undo")
    assert "Undo rematch" not in words(table.page(following["url"]))


@pytest.mark.parametrize("path", ["/rematch", "/undo-rematch"])
def test_a_reload_after_a_refused_rematch_goes_to_the_game(table, path):
    game = table.create(*FOUR_HANDS)
    assert table.phone.get(game["url"] + path).location == game["url"]
    assert len(table.games()) == 1


def test_statistics_offer_the_evening_in_which_a_game_counts(table):
    table.tap(table.create(*THREE_HANDS, date=LONG_AGO), *LAST_HAND)
    page = table.page("/statistics").text
    assert (tonight() in page, LONG_AGO in page) == (True, False)


def test_an_old_game_finished_through_the_api_stays_in_its_evening(table):
    game = table.create(*THREE_HANDS, date=LONG_AGO)
    table.put(game, 4, FOUR_HANDS[3])
    assert (table.get(game)["sheet"]["finished"], evening(table, game)) == (True, LONG_AGO)


def test_an_old_game_lengthened_and_played_out_counts_tonight(table):
    game = table.create(*FOUR_HANDS, date=LONG_AGO)
    table.post(game["url"] + "/details", first_dealer=0, goal=5, date=LONG_AGO)
    assert evening(table, game) == LONG_AGO
    table.tap(game, *LAST_HAND)
    assert (table.get(game)["sheet"]["finished"], evening(table, game)) == (True, tonight())


@pytest.mark.parametrize("undone", [False, True])
def test_the_evenings_link_reaches_past_a_deleted_game(table, undone):
    first = table.create(*FOUR_HANDS)
    url, second = link(table, first, "evening"), rematch(table, first)
    for number, hand in enumerate(FOUR_HANDS, 1):
        table.put(second, number, hand)
    third = rematch(table, second)
    table.post(second["url"] + "/state", to="deleted")
    if undone:
        table.post(third["url"] + "/undo-rematch")
    assert ("Game over" if undone else "Hand 1 of 4") in words(table.page(url))
    table.post(first["url"] + "/watch", watch="off")
    assert table.page(url).status_code == 404


@pytest.fixture
def finished_later(table):
    """A game that was finished a week after it began, both long ago."""
    game = said(*FOUR_HANDS, id="g", date=LONG_AGO)
    backup = {"games": [game], "evenings": {"g": WEEK_LATER}}
    import_file(table.book, json.dumps(backup).encode(), tonight(), dry_run=False)
    return table.get(game)


def test_the_backup_keeps_each_evening_and_names_only_an_unnamed_scorebook(table, finished_later):
    scorebooks.rename_scorebook(table.book, "Kitchen")
    backup = table.page("/export.json").data
    unnamed, named = Table(table.app, new_book=True), Table(table.app, new_book=True)
    scorebooks.rename_scorebook(named.book, "Club")
    for other, name in ((unnamed, "Kitchen"), (named, "Club")):
        import_file(other.book, backup, tonight(), dry_run=False)
        assert (evening(other, finished_later), scorebooks.get_name(other.book)) == (
            WEEK_LATER,
            name,
        )


def test_an_update_brings_the_evening_of_its_play_and_undo_takes_it_back(table):
    home, game = Table(table.app, new_book=True), table.create(*THREE_HANDS, date=LONG_AGO)
    import_file(home.book, table.page("/export.json").data, tonight(), dry_run=False)
    table.tap(game, *LAST_HAND)
    file = table.page(f"/export.json?evening={tonight()}").data
    import_file(home.book, file, tonight(), dry_run=False, update=True)
    assert evening(home, game) == tonight()
    home.press(game, "undo")
    assert evening(home, game) == LONG_AGO


def test_more_hands_that_are_taken_off_again_move_nothing(table, finished_later):
    for goal in (6, 4):
        table.post(finished_later["url"] + "/details", first_dealer=0, goal=goal, date=LONG_AGO)
        assert evening(table, finished_later) == WEEK_LATER


def test_stopping_resuming_and_awarding_move_nothing(table, finished_later):
    url = finished_later["url"]
    table.post(url + "/details", first_dealer=0, goal=6, date=LONG_AGO)
    for path, form in (("/stop", {}), ("/state", {"to": "unstopped"}), ("/stop", {"award": 1})):
        table.post(url + path, version=table.get(finished_later)["version"], **form)
        assert evening(table, finished_later) == WEEK_LATER
    for _ in range(4):
        table.press(finished_later, "undo")
        assert evening(table, finished_later) == WEEK_LATER
    assert table.get(finished_later)["sheet"]["ended_by"] == "hands"


def test_undoing_the_play_that_moved_a_game_moves_it_back(table):
    game = table.create(*THREE_HANDS, date=LONG_AGO)
    table.tap(game, *LAST_HAND)
    assert [table.press(game, way) and evening(table, game) for way in ("undo", "redo")] == [
        LONG_AGO,
        tonight(),
    ]


def list_night_dates(table, night):
    return {night.get()["date"], *(evening(table, game) for game in table.games())}


def enter_totals(table, night, number):
    url = f"{night.url}/rounds/1/tables/{number}"
    totals = {"sides-0-points": 620, "sides-1-points": 410}
    table.post(url, **{**fields(table.page(url).text), **totals, "was": [0, 0]})


@pytest.fixture
def set_up_yesterday(table):
    yesterday = evenings.compute_evening(datetime.now() - timedelta(days=1))
    night = Night(table, players=CLUB[:12], date=yesterday)
    night.draw(1)
    return night


@pytest.mark.parametrize("first", ["taps", "paper", "a program"])
def test_a_night_counts_in_the_evening_that_it_is_played(table, set_up_yesterday, first):
    night = set_up_yesterday
    ways = {
        "taps": lambda: table.tap(night.game(night.draw(1)[0]), *LAST_HAND),
        "paper": lambda: enter_totals(table, night, 2),
        "a program": lambda: night.paper(1, 3, 500, 400),
    }
    for enter in (ways.pop(first), *ways.values()):
        enter()
        assert len(list_night_dates(table, night)) == 1
    assert list_night_dates(table, night) == {tonight()}


def test_undoing_a_nights_first_score_moves_it_back(table, set_up_yesterday):
    before, game = set_up_yesterday.get()["date"], table.games()[0]
    table.tap(game, *LAST_HAND)
    for way, date in (("undo", before), ("redo", tonight())):
        table.press(game, way)
        assert list_night_dates(table, set_up_yesterday) == {date}


def test_a_nights_date_can_be_corrected_and_play_then_leaves_it(table, set_up_yesterday):
    night = set_up_yesterday
    stale = {"rank_by": "wins", "date": night.get()["date"], "was-date": night.get()["date"]}
    assert "not a date" in words(table.post(night.url + "/details", **stale | {"date": "soon"}))
    table.post(night.url + "/details", **stale | {"date": LONG_AGO})
    table.post(night.url + "/details", **stale)
    table.tap(table.games()[0], *LAST_HAND)
    assert list_night_dates(table, night) == {LONG_AGO}


def test_a_night_played_on_another_phone_comes_back_in_its_evening(table, set_up_yesterday):
    phone = Table(table.app, new_book=True)
    import_file(phone.book, table.page("/export.json").data, tonight(), dry_run=False)
    phone.tap(phone.games()[0], *LAST_HAND)
    file = phone.page("/export.json").data
    assert import_file(table.book, file, tonight(), dry_run=False, update=True).updated == 1
    assert list_night_dates(table, set_up_yesterday) == {tonight()}


@pytest.mark.parametrize(("choice", "goal"), [("house:Ours", 1500), ("partnership", 4)])
def test_a_night_plays_to_the_end_that_saved_house_rules_show(table, choice, goal):
    saved_rules.save_rules(table.book, "Ours", parse_rules("partnership", {"moon": 500}))
    table.post("/new-night", partners="players", names="\n".join(CLUB[:4]), rules=choice)
    assert queries.get_game(table.book, table.games()[0]["id"]).game.rules.goal == goal
    assert saved_rules.find_last_played(table.book).saved_as == ("Ours" if goal == 1500 else None)


def test_neither_undo_nor_a_games_own_date_splits_a_corrected_night(table, set_up_yesterday):
    game = table.games()[0]
    table.tap(game, *LAST_HAND)
    table.post(set_up_yesterday.url + "/details", rank_by="wins", date=LONG_AGO)
    table.press(game, "undo")
    refused = table.post(game["url"] + "/details", first_dealer=0, goal=4, date=WEEK_LATER)
    assert "Correct that on the night’s page" in words(refused)
    assert list_night_dates(table, set_up_yesterday) == {LONG_AGO}
