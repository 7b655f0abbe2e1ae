"""Substitutes, bare scores, stops, carried totals and dealers, through the pages and the routes."""

import pytest

from scorekeeper.book import players, queries
from scorekeeper.book.models import GameFilter
from scorekeeper.book.statistics import compute_statistics
from scorekeeper.book.transfer.importing import import_file
from tests.tools.samples import FOUR_HANDS, REFERENCE, SIX_PLAYERS, THREE_HANDS, TODAY, hand
from tests.tools.table import Table, fields, words

PAT = {"seat": 2, "player": "Pat", "from_hand": 3}
THREE = {"rules": "three-handed", "seats": 3}


def standings(table):
    return compute_statistics(queries.iter_summaries(table.book, GameFilter())).standings


def submit(table, game, path, **data):
    url = game["url"] + path
    return table.post(url, **{**fields(table.page(url).text), **data})


def test_a_substitute_has_the_hands_from_then_on_and_no_earlier_one(table):
    game = table.create(hand(2, 285, [70, 40], [150, 100]), THREE_HANDS[1])
    page = words(submit(table, game, "/substitute", seat=2, player="Pat", first_hand=3))
    assert "Ruth & Pat −135" in page
    assert "Max 285 Set by 65" in page
    assert "Pat takes Max’s seat" in page
    table.tap(game, 2, 265, "C", 100, 80, 170)
    assert "whoever played most of its hands: Pat" in words(
        table.tap(game, 3, 195, "D", 100, 20, 130)
    )
    found = standings(table)
    assert [(found[n,].bids, found[n,].sets, found[n,].games) for n in ("Max", "Pat")] == [
        (1, 1, 0),
        (1, 0, 1),
    ]
    assert table.get(game)["substitutes"] == [PAT]
    assert all(game["url"] in table.page(f"/history?player={n}").text for n in ("Max", "Pat"))
    assert "Ruth &amp; Max/<wbr>Pat" in table.page("/history/print?sheets=1").text
    assert "Ruth & Pat" in words(table.post(game["url"] + "/rematch"))


def test_a_substitute_is_undone_taken_back_or_refused_with_the_name_kept(table):
    game = table.create(*THREE_HANDS[:2])
    form = {**fields(table.page(game["url"] + "/substitute").text), **PAT, "first_hand": 3}
    assert [table.post(game["url"] + "/substitute", **form).status_code for _ in "12"] == [200] * 2
    assert "Pat" not in words(table.press(game, "undo"))
    assert "Pat" not in players.list_player_names(table.book)
    table.press(game, "redo")
    table.post(game["url"] + "/substitute/drop", **PAT)
    assert "substitutes" not in table.get(game)
    refused = submit(table, game, "/substitute", seat=2, player="Nick", first_hand=3)
    assert "Nick would be in two seats" in words(refused)
    assert 'value="Nick"' in refused.text


def test_removing_a_hand_leaves_everyone_the_hands_they_played(table):
    back = {"seat": 2, "player": "Max", "from_hand": 4}
    game = table.create(*FOUR_HANDS, substitutes=[PAT, back])
    table.press(game, "remove", "?hand=1")
    assert [each["from_hand"] for each in table.get(game)["substitutes"]] == [2, 3]
    table.press(game, "remove", "?hand=3")
    assert "substitutes" not in table.get(game)
    for _ in range(2):
        table.press(game, "undo")
    assert table.get(game)["substitutes"] == [PAT, back]


def test_a_wrong_name_changes_every_hand_and_two_in_the_game_swap(table):
    game = table.create(*THREE_HANDS, substitutes=[PAT])
    submit(table, game, "/names", wrong="Pat", right="Lee")
    submit(table, game, "/names", wrong="Ruth", right="nick")
    now = table.get(game)
    assert (now["players"][:2], now["substitutes"][0]["player"]) == (["Nick", "Ruth"], "Lee")


@pytest.mark.parametrize("merged", [False, True])
def test_a_rename_holds_through_an_undo(table, merged):
    game = table.create()
    table.create(players=["Sue", "A", "B", "C"])
    table.create(players=["Susan" if merged else "D", "A", "B", "C"])
    submit(table, game, "/names", wrong="Sue", right="Pat")
    table.post("/players", player="Sue", name="Susan", merge="Sue into Susan")
    table.press(game, "undo")
    assert table.get(game)["players"][3] == "Susan"
    assert "Sue" not in players.list_player_names(table.book)


def test_a_rename_reaches_phones_that_show_the_game(table):
    game = table.create(substitutes=[PAT])
    table.post("/players", player="Pat", name="Patricia")
    now = table.get(game)
    assert (now["version"], now["substitutes"][0]["player"]) == (2, "Patricia")


def test_just_the_scores(table):
    game = table.create()
    assert "Just the scores…" in words(table.page(game["url"]))
    stale = table.form(game)
    assert "Nick & Sue scored…" in words(table.change(game, 1, "score.0", "−33"))
    assert "Scores only −33 −33 120 120" in words(table.tap(game, 120))
    assert "Two different answers" in words(table.send(game, stale, "pass"))
    table.change(game, 1, "bidder", 0)
    table.change(game, 1, "bid", 21)
    assert table.get(game)["hands"] == [{"bidder": 0, "bid": 21, "scores": [-33, 120]}]
    assert standings(table)["Ruth",].bids == 0


def test_a_hand_goes_from_meld_and_cards_to_scores_and_back(table):
    game = table.create(*THREE_HANDS)
    assert "replaces the hand’s meld" in words(table.page(game["url"] + "?hand=1&change=score.0"))
    table.change(game, 1, "score.0", 1, 2)
    assert table.totals(game) == [421, 422]
    table.change(game, 1, "score.0", "none", 200, 60, 150)
    assert table.get(game)["hands"] == THREE_HANDS


def test_a_stop_lasts_through_corrections_until_the_game_is_taken_up(table):
    game = table.create(*THREE_HANDS, hand(1, 200, [20, 400], None))
    stale = table.form(game, "?hand=4&ask=cards.1")
    assert "Hand 4 is kept, but not counted. Stop here Ruth & Max win" in words(
        table.page(game["url"] + "/stop")
    )
    assert "Stopped after 3 hands, ahead by 190" in words(submit(table, game, "/stop"))
    assert "has been stopped" in words(table.send(game, stale, 200))
    table.change(game, 1, "meld.0", 140)
    assert (table.get(game)["sheet"]["winner"], standings(table)["Nick",].wins) == (1, 1)
    assert "What did Nick bid?" in words(
        table.change(game, 2, "bidder", "pass") and table.change(game, 2, "bidder", 1)
    )
    assert "Nick bid 200 in diamonds" in words(table.post(game["url"] + "/state", to="unstopped"))


def test_a_stop_is_refused_if_the_winner_it_named_may_have_changed(table):
    game = table.create(REFERENCE)
    form = fields(table.page(game["url"] + "/stop").text)
    table.put(game, 1, THREE_HANDS[0])
    assert "it was not stopped" in words(table.post(game["url"] + "/stop", **form))
    assert not table.get(game)["sheet"]["finished"]


def test_a_tie_is_a_finished_game_that_nobody_won(table):
    game = table.create({"scores": [200, 200]})
    assert "A tie Stopped after 1 hand" in words(submit(table, game, "/stop"))
    assert "Games Won Tied Rate Max 1 0 1 0%" in words(table.page("/statistics"))
    assert "Stopped in a tie" in words(table.page("/history"))
    assert "Carry on" not in words(table.page("/"))
    assert "Nick & Sue win The game was awarded" in words(submit(table, game, "/stop", award=1))
    assert "A tie" in words(table.press(game, "undo"))


def test_what_was_carried_over_is_corrected_from_its_row(table):
    game = table.create(REFERENCE, start=[4100, 300], start_hands=3)
    assert f'href="{game["url"]}/carried-over"' in table.page(game["url"]).text
    typed = {"totals-0": "410", "totals-1": "300", "hands": "2"}
    refused = submit(table, game, "/carried-over", **{**typed, "hands": "two"})
    assert (refused.status_code, 'value="410"' in refused.text) == (422, True)
    assert "Hand 4 of 4" in words(submit(table, game, "/carried-over", **typed))
    assert table.totals(game) == [125, 440]
    table.press(game, "undo")
    assert table.get(game)["sheet"] == game["sheet"]


def test_patch_sets_and_clears_and_honours_the_etag(table):
    game = table.create(*THREE_HANDS)
    url, tag = f"/api/games/{game['id']}", {"If-Match": '"1"'}
    given = {"stopped": True, "awarded": 1, "substitutes": [PAT], "start": [5, 0], "start_hands": 0}
    patched = table.program.patch(url, json=given, headers=tag).json
    assert (patched["sheet"]["totals"], patched["sheet"]["winner"]) == ([775, 580], 1)
    assert table.put(game, 4, REFERENCE).status_code == 409
    assert table.program.patch(url, json={"awarded": 0}, headers=tag).status_code == 412
    for bad in ({"players": []}, {"stopped": 1}, {"start": [1]}, [], {"substitutes": [{}]}):
        assert table.program.patch(url, json=bad).status_code == 422
    assert table.program.patch(url, json=dict.fromkeys(given)).json == {**game, "version": 3}


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_everything_new_comes_back_from_an_export(app, table, kind):
    bare = {"scores": [-33, 120], "adjust": [3, 0], "bidder": 2}
    table.create(bare, bare, bare, {"scores": [5, None]}, substitutes=[PAT], stopped=True)
    table.create({"stuck": True}, rules="six-handed", seats=6, awarded=0)
    table.create({"no_nine": True}, rules="colliers")
    raised = table.create(*FOUR_HANDS)
    submit(table, raised, "/details", goal=6, first_dealer=0, date=raised["date"])
    other = Table(app, new_book=True)
    import_file(other.book, table.page(f"/export.{kind}").data, TODAY, dry_run=False)
    assert other.page("/export.json").json == table.page("/export.json").json
    assert (other.get(raised)["house_rules"], other.get(raised)["goal"]) == ({}, 6)
    assert "6 hands, raised from 4." in words(other.page(raised["url"] + "/sheet"))


def test_six_play_as_two_sides_of_three(table):
    seats = {f"players-{n}": name for n, name in enumerate(SIX_PLAYERS)}
    table.post("/new", rules="six-handed", dealer=5, **seats)
    (game,) = table.games()
    table.tap(game, 4, 50, "H")
    assert "Max melded… To add to Ruth’s 10" in words(table.change(game, 1, "share.0", 10))
    assert "Al melded… To add to Ruth’s 10 and Max’s 4" in words(table.tap(game, 4))
    assert "Ruth & Max & Al 51 Nick & Sue & Jo 30" in words(table.tap(game, 8, 9, 29))
    assert standings(table)["Al", "Max", "Ruth"].made == 1


def name_the_first_dealer(table, game, seat):
    was = fields(table.page(game["url"] + "/details").text)
    return submit(
        table, game, "/details", first_dealer=seat, goal=was["was-goal"], date=game["date"]
    )


@pytest.mark.parametrize("way", ["the hand", "the details", "the route"])
def test_a_stuck_bid_moves_with_the_deal(table, way):
    game = table.create(**THREE)
    table.tap(game, "pass", "S", 0, 0, 0, 50, 100)
    assert table.totals(game) == [-190, 100, 100]
    if way == "the hand":
        assert "stuck bid of 190 moves" in words(table.page(game["url"] + "?hand=1&change=dealer"))
        table.change(game, 1, "dealer", 1)
    elif way == "the details":
        name_the_first_dealer(table, game, 1)
    else:
        moved = {**table.get(game)["hands"][0], "dealer": 1}
        assert [table.put(game, 1, moved).status_code for _ in "12"] == [200, 200]
    assert table.totals(game) == [50, -190, 100]
    table.press(game, "undo")
    assert table.totals(game) == [-190, 100, 100]


@pytest.mark.parametrize("way", ["this hand", "an earlier hand", "the details"])
def test_another_dealer_starts_the_auction_again_after_saying_so(table, way):
    game = table.create(REFERENCE, {"auction_so_far": [170]}, first_dealer=3)
    stale = table.form(game, "?hand=2&change=call.1")
    hand_id = 2 if way == "this hand" else 1
    asked = "/details" if way == "the details" else f"?hand={hand_id}&change=dealer"
    assert "starts the auction again" in words(table.page(game["url"] + asked))
    if way == "the details":
        name_the_first_dealer(table, game, 0)
    else:
        table.change(game, hand_id, "dealer", 1 if way == "this hand" else 0)
    table.send(game, stale, 175)
    assert "auction" not in str(table.get(game)["hands"])
    assert "Nick deals" in words(table.page(game["url"]))
    assert "Nick 170" in words(table.press(game, "undo"))


def test_removing_an_earlier_hand_leaves_each_bid_with_its_speaker(table):
    game = table.create(REFERENCE, {"auction_so_far": [170]}, first_dealer=3)
    assert "Max bids… Nick shows 70 meld." in words(table.press(game, "remove", "?hand=1"))


def test_nobody_for_the_nine_is_stored(table):
    game = table.create(rules="colliers")
    table.tap(game, "S", "none")
    assert "Ruth & Max melded…" in words(table.page(game["url"]))
    assert table.get(game)["hands"] == [{"trump": "S", "no_nine": True}]


def test_two_players_who_are_both_over_are_asked_who_called(table):
    one = {"trump": "S", "meld": [60, 20]}
    game = table.create(one, rules="colliers", seats=2, start=[950, 900])
    assert "Who called game first?" in words(table.tap(game, 50))
    assert "Nick wins" in words(table.tap(game, 1))
    assert table.totals(game) == [1060, 1120]


def test_a_note_is_a_note_whatever_it_says(table):
    game = table.create(REFERENCE)
    assert "Undo note" in words(table.change(game, 1, "note", "pass"))


def test_a_substitute_begins_with_the_hand_picked_even_if_it_has_moved_up(table):
    game = table.create(*THREE_HANDS)
    table.press(game, "remove", "?hand=1")
    submit(table, game, "/substitute", seat=2, player="Pat", first_hand=3)
    assert table.get(game)["substitutes"] == [{**PAT, "from_hand": 2}]
    submit(table, game, "/substitute", seat=2, player="pat", first_hand=2)
    assert table.get(game)["substitutes"] == [{**PAT, "from_hand": 1}]


def test_nobody_has_the_result_of_two_seats(table):
    moves = [(0, "Pat", 3), (1, "Ruth", 3), (0, "Al", 4)]
    made = [{"seat": seat, "player": name, "from_hand": n} for seat, name, n in moves]
    table.create(*FOUR_HANDS, substitutes=made)
    assert standings(table)["Ruth",].games == 1


def test_carrying_on_after_a_pause_leaves_an_award_alone(table):
    game = table.create(put_aside=True, awarded=1)
    table.post(game["url"] + "/state", to="playing")
    assert table.get(game)["awarded"] == 1


@pytest.mark.parametrize(("fact", "value"), [("bidder", "pass"), ("bid", "moon")])
def test_a_stale_change_does_not_wipe_a_hand_that_has_been_finished(table, fact, value):
    game = table.create({"bidder": 0, "bid": 285}, house_rules={"moon": 500})
    stale, harmless = (table.form(game, f"?hand=1&change={each}") for each in (fact, "bid"))
    table.put(game, 1, REFERENCE)
    assert "Two different answers" in words(table.send(game, stale, value))
    table.send(game, harmless, 290)
    assert table.get(game)["hands"] == [{**REFERENCE, "bid": 290}]


def test_scores_that_are_cleared_leave_the_hand_for_other_phones(table):
    game = table.create({"scores": [5, None], "bidder": 1, "bid": 21}, rules="colliers")
    table.change(game, 1, "score.0", "none")
    table.send(game, {"hand": 1, "fact": "trump", "seen": ""}, "S")
    assert table.get(game)["hands"] == [{"trump": "S"}]


def test_a_stuck_dealer_stays_the_dealer_when_an_earlier_hand_is_removed(table):
    game = table.create({"scores": [0, 0]}, {"stuck": True}, rules="partnership")
    assert "Nick deals" in words(table.press(game, "remove", "?hand=1"))


def test_two_phones_correcting_different_carried_totals_keep_both(table):
    game = table.create(start=[1200, -145])
    url = game["url"] + "/carried-over"
    shown = {**fields(table.page(url).text), "totals-0": 1200, "totals-1": -145, "hands": 0}
    table.post(url, **{**shown, "totals-0": 420, "hands": 9})
    page = words(table.post(url, **{**shown, "totals-1": 145}))
    assert (table.totals(game), "Ahead by 275 after 9 hands." in page) == ([420, 145], True)


def test_the_stop_page_names_each_side_one_way(table):
    page = words(table.page(table.create(*THREE_HANDS, substitutes=[PAT])["url"] + "/stop"))
    assert ("Award to Ruth & Max" in page, "Ruth & Pat" in page) == (True, False)
