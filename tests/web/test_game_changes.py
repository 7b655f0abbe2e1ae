"""Substitutes, bare scores, stops, carried totals and dealers, through the pages and the routes."""

import pytest

from scorekeeper.book import players, queries
from scorekeeper.book.models import GameFilter
from scorekeeper.book.statistics import compute_statistics
from scorekeeper.book.transfer.importing import import_file
from tests.tools.client import ScorebookClient, extract_text, parse_hidden_fields
from tests.tools.samples import (
    ALL_PLAYERS,
    FOUR_HANDS,
    REFERENCE_HAND,
    THREE_HANDS,
    TODAY,
    make_hand,
)

PAT = {"seat": 2, "player": "Pat", "from_hand": 3}
THREE_HANDED = {"rules": "three-handed", "seats": 3}


def compute_standings(client):
    return compute_statistics(queries.iter_summaries(client.book, GameFilter())).standings


def submit_form(client, game, path, **data):
    url = game["url"] + path
    return client.post(url, **{**parse_hidden_fields(client.get_page(url).text), **data})


def save_carried_over(client, game, **typed):
    preview = parse_hidden_fields(submit_form(client, game, "/carried-over", **typed).text)
    return submit_form(client, game, "/carried-over", **typed, previewed=preview["previewed"])


def test_substitute_is_credited_only_with_later_hands(client):
    game = client.create_game(make_hand(2, 285, [70, 40], [150, 100]), THREE_HANDS[1])
    page = extract_text(
        submit_form(client, game, "/substitute", seat=2, player="Pat", first_hand=3)
    )
    assert "Ruth & Pat −135" in page
    assert "Max 285 Set by 65" in page
    assert "Pat takes Max’s seat" in page
    client.tap(game, 2, 265, "C", 100, 80, 170)
    assert "Statistics count this game for Pat" in extract_text(
        client.tap(game, 3, 195, "D", 100, 20, 130)
    )
    found = compute_standings(client)
    assert [(found[n,].bids, found[n,].sets, found[n,].games) for n in ("Max", "Pat")] == [
        (1, 1, 0),
        (1, 0, 1),
    ]
    assert client.get_game(game)["substitutes"] == [PAT]
    assert all(game["url"] in client.get_page(f"/history?player={n}").text for n in ("Max", "Pat"))
    assert "Ruth &amp; Max/<wbr>Pat" in client.get_page("/history/print?sheets=1").text
    assert "Ruth & Pat" in extract_text(client.post(game["url"] + "/rematch"))


def test_substitute_can_be_undone_or_removed_and_error_keeps_the_name(client):
    game = client.create_game(*THREE_HANDS[:2])
    form = {
        **parse_hidden_fields(client.get_page(game["url"] + "/substitute").text),
        **PAT,
        "first_hand": 3,
    }
    assert [client.post(game["url"] + "/substitute", **form).status_code for _ in "12"] == [200] * 2
    assert "Pat" not in extract_text(client.press(game, "undo"))
    assert "Pat" not in players.list_player_names(client.book)
    client.press(game, "redo")
    client.post(game["url"] + "/substitute/drop", **PAT)
    assert "substitutes" not in client.get_game(game)
    refused = submit_form(client, game, "/substitute", seat=2, player="Nick", first_hand=3)
    assert "Nick would be in two seats" in extract_text(refused)
    assert 'value="Nick"' in refused.text


def test_removing_a_hand_renumbers_substitutions(client):
    back = {"seat": 2, "player": "Max", "from_hand": 4}
    game = client.create_game(*FOUR_HANDS, substitutes=[PAT, back])
    client.press(game, "remove", "?hand=1")
    assert [each["from_hand"] for each in client.get_game(game)["substitutes"]] == [2, 3]
    client.press(game, "remove", "?hand=3")
    assert "substitutes" not in client.get_game(game)
    for _ in range(2):
        client.press(game, "undo")
    assert client.get_game(game)["substitutes"] == [PAT, back]


def test_name_correction_applies_to_every_hand_and_swaps_seated_players(client):
    game = client.create_game(*THREE_HANDS, substitutes=[PAT])
    submit_form(client, game, "/names", wrong="Pat", right="Lee")
    submit_form(client, game, "/names", wrong="Ruth", right="nick")
    now = client.get_game(game)
    assert (now["players"][:2], now["substitutes"][0]["player"]) == (["Nick", "Ruth"], "Lee")


@pytest.mark.parametrize("merged", [False, True])
def test_rename_survives_an_undo(client, merged):
    game = client.create_game()
    client.create_game(players=["Sue", "A", "B", "C"])
    client.create_game(players=["Susan" if merged else "D", "A", "B", "C"])
    submit_form(client, game, "/names", wrong="Sue", right="Pat")
    if merged:
        client.post("/players/merge", keep="Susan", remove="Sue")
    else:
        client.post("/players", player="Sue", name="Susan")
    client.press(game, "undo")
    assert client.get_game(game)["players"][3] == "Susan"
    assert "Sue" not in players.list_player_names(client.book)


def test_rename_increments_the_game_version(client):
    game = client.create_game(substitutes=[PAT])
    client.post("/players", player="Pat", name="Patricia")
    now = client.get_game(game)
    assert (now["version"], now["substitutes"][0]["player"]) == (2, "Patricia")


def test_hand_can_be_entered_as_scores_only(client):
    game = client.create_game()
    assert "Enter scores only" in extract_text(client.get_page(game["url"]))
    stale = client.get_form(game)
    assert "Score for Nick & Sue?" in extract_text(client.correct_fact(game, 1, "score.0", "−33"))
    assert "Scores only −33 −33 120 120" in extract_text(client.tap(game, 120))
    assert "Two different answers" in extract_text(client.send_answer(game, stale, "pass"))
    client.correct_fact(game, 1, "bidder", 0)
    client.correct_fact(game, 1, "bid", 21)
    assert client.get_game(game)["hands"] == [{"bidder": 0, "bid": 21, "scores": [-33, 120]}]
    assert compute_standings(client)["Ruth",].bids == 0


def test_hand_goes_from_meld_and_cards_to_scores_and_back(client):
    game = client.create_game(*THREE_HANDS)
    assert "replaces the hand’s meld" in extract_text(
        client.get_page(game["url"] + "?hand=1&change=score.0")
    )
    client.correct_fact(game, 1, "score.0", 1, 2)
    assert client.get_totals(game) == [421, 422]
    client.correct_fact(game, 1, "score.0", "none", 200, 60, 150)
    assert client.get_game(game)["hands"] == THREE_HANDS


def test_stopped_game_stays_stopped_through_corrections_until_resumed(client):
    game = client.create_game(*THREE_HANDS, make_hand(1, 200, [20, 400], None))
    stale = client.get_form(game, "?hand=4&ask=cards.1")
    assert "If you stop now: Ruth & Max win. Hand 4 is kept, but not counted." in extract_text(
        client.get_page(game["url"] + "/stop")
    )
    assert "Stopped after 3 hands, ahead by 190" in extract_text(submit_form(client, game, "/stop"))
    assert "was stopped" in extract_text(client.send_answer(game, stale, 200))
    client.correct_fact(game, 1, "meld.0", 140)
    assert (client.get_game(game)["sheet"]["winner"], compute_standings(client)["Nick",].wins) == (
        1,
        1,
    )
    assert "What did Nick bid?" in extract_text(
        client.correct_fact(game, 2, "bidder", "pass") and client.correct_fact(game, 2, "bidder", 1)
    )
    assert "Nick bid 200 in diamonds" in extract_text(
        client.post(game["url"] + "/state", to="unstopped")
    )


def test_stop_is_rejected_if_the_game_changed_since_the_form_loaded(client):
    game = client.create_game(REFERENCE_HAND)
    form = parse_hidden_fields(client.get_page(game["url"] + "/stop").text)
    client.put_hand(game, 1, THREE_HANDS[0])
    assert "it was not stopped" in extract_text(client.post(game["url"] + "/stop", **form))
    assert not client.get_game(game)["sheet"]["finished"]


def test_tie_is_a_finished_game_that_nobody_won(client):
    game = client.create_game({"scores": [200, 200]})
    assert "A tie Stopped after 1 hand" in extract_text(submit_form(client, game, "/stop"))
    assert "Games Won Tied Win % Max 1 0 1 0%" in extract_text(client.get_page("/statistics"))
    assert "Stopped in a tie" in extract_text(client.get_page("/history"))
    assert "Resume game" not in extract_text(client.get_page("/"))
    assert "Nick & Sue win Won by forfeit" in extract_text(
        submit_form(client, game, "/forfeit", winner=1)
    )
    assert "A tie" in extract_text(client.press(game, "undo"))


def test_what_was_carried_over_is_corrected_from_its_row(client):
    game = client.create_game(REFERENCE_HAND, start=[4100, 300], start_hands=3)
    assert f'href="{game["url"]}/carried-over"' in client.get_page(game["url"]).text
    typed = {"totals-0": "410", "totals-1": "300", "hands": "2"}
    refused = submit_form(client, game, "/carried-over", **{**typed, "hands": "two"})
    assert (refused.status_code, 'value="410"' in refused.text) == (422, True)
    assert "Hand 4 of 4" in extract_text(save_carried_over(client, game, **typed))
    assert client.get_totals(game) == [125, 440]
    client.press(game, "undo")
    assert client.get_game(game)["sheet"] == game["sheet"]


def test_patch_sets_and_clears_fields_and_honors_the_etag(client):
    game = client.create_game(*THREE_HANDS)
    url, tag = f"/api/games/{game['id']}", {"If-Match": '"1"'}
    given = {"stopped": True, "awarded": 1, "substitutes": [PAT], "start": [5, 0], "start_hands": 0}
    patched = client.api_client.patch(url, json=given, headers=tag).json
    assert (patched["sheet"]["totals"], patched["sheet"]["winner"]) == ([775, 580], 1)
    assert client.put_hand(game, 4, REFERENCE_HAND).status_code == 409
    assert client.api_client.patch(url, json={"awarded": 0}, headers=tag).status_code == 412
    for bad in ({"players": []}, {"stopped": 1}, {"start": [1]}, [], {"substitutes": [{}]}):
        assert client.api_client.patch(url, json=bad).status_code == 422
    assert client.api_client.patch(url, json=dict.fromkeys(given)).json == {**game, "version": 3}


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_substitutes_stops_awards_and_goals_survive_export_and_import(app, client, kind):
    bare = {"scores": [-33, 120], "adjust": [3, 0], "bidder": 2}
    client.create_game(bare, bare, bare, {"scores": [5, None]}, substitutes=[PAT], stopped=True)
    client.create_game({"stuck": True}, rules="six-handed", seats=6, awarded=0)
    client.create_game({"no_nine": True}, rules="colliers")
    raised = client.create_game(*FOUR_HANDS)
    submit_form(client, raised, "/details", goal=6, first_dealer=0, date=raised["date"])
    other = ScorebookClient(app, new_book=True)
    import_file(other.book, client.get_page(f"/export.{kind}").data, TODAY, dry_run=False)
    assert other.get_page("/export.json").json == client.get_page("/export.json").json
    assert (other.get_game(raised)["house_rules"], other.get_game(raised)["goal"]) == ({}, 6)
    assert "6 hands, raised from 4." in extract_text(other.get_page(raised["url"] + "/sheet"))


def test_six_play_as_two_sides_of_three(client):
    seats = {f"players-{n}": name for n, name in enumerate(ALL_PLAYERS[:6])}
    client.post("/new", rules="six-handed", dealer=5, **seats)
    (game,) = client.list_games()
    client.tap(game, 4, 50, "H")
    assert "Meld for Max? To add to Ruth’s 10" in extract_text(
        client.correct_fact(game, 1, "share.0", 10)
    )
    assert "Meld for Al? To add to Ruth’s 10 and Max’s 4" in extract_text(client.tap(game, 4))
    assert "Ruth & Max & Al 51 Nick & Sue & Jo 30" in extract_text(client.tap(game, 8, 9, 29))
    assert compute_standings(client)["Al", "Max", "Ruth"].made == 1


def set_first_dealer(client, game, seat):
    was = parse_hidden_fields(client.get_page(game["url"] + "/details").text)
    return submit_form(
        client, game, "/details", first_dealer=seat, goal=was["was-goal"], date=game["date"]
    )


@pytest.mark.parametrize("way", ["the hand", "the details", "the route"])
def test_stuck_bid_moves_with_the_deal(client, way):
    game = client.create_game(**THREE_HANDED)
    client.tap(game, "pass", "S", 0, 0, 0, 50, 100)
    assert client.get_totals(game) == [-190, 100, 100]
    if way == "the hand":
        assert "stuck bid of 190 moves" in extract_text(
            client.get_page(game["url"] + "?hand=1&change=dealer")
        )
        client.correct_fact(game, 1, "dealer", 1)
    elif way == "the details":
        set_first_dealer(client, game, 1)
    else:
        moved = {**client.get_game(game)["hands"][0], "dealer": 1}
        assert [client.put_hand(game, 1, moved).status_code for _ in "12"] == [200, 200]
    assert client.get_totals(game) == [50, -190, 100]
    client.press(game, "undo")
    assert client.get_totals(game) == [-190, 100, 100]


@pytest.mark.parametrize("way", ["this hand", "an earlier hand", "the details"])
def test_changing_the_dealer_warns_and_restarts_the_auction(client, way):
    game = client.create_game(REFERENCE_HAND, {"auction_so_far": [170]}, first_dealer=3)
    stale = client.get_form(game, "?hand=2&change=call.1")
    hand_id = 2 if way == "this hand" else 1
    asked = "/details" if way == "the details" else f"?hand={hand_id}&change=dealer"
    assert "restarts the bidding" in extract_text(client.get_page(game["url"] + asked))
    if way == "the details":
        set_first_dealer(client, game, 0)
    else:
        client.correct_fact(game, hand_id, "dealer", 1 if way == "this hand" else 0)
    client.send_answer(game, stale, 175)
    assert "auction" not in str(client.get_game(game)["hands"])
    assert "Nick deals" in extract_text(client.get_page(game["url"]))
    assert "Nick 170" in extract_text(client.press(game, "undo"))


def test_removing_an_earlier_hand_keeps_each_bid_with_its_bidder(client):
    game = client.create_game(REFERENCE_HAND, {"auction_so_far": [170]}, first_dealer=3)
    assert "What does Max bid? Nick shows 70 meld." in extract_text(
        client.press(game, "remove", "?hand=1")
    )


def test_no_nine_of_trump_answer_is_stored(client):
    game = client.create_game(rules="colliers")
    client.tap(game, "S", "none")
    assert "Meld for Ruth & Max?" in extract_text(client.get_page(game["url"]))
    assert client.get_game(game)["hands"] == [{"trump": "S", "no_nine": True}]


def test_two_players_who_are_both_over_are_asked_who_called(client):
    one = {"trump": "S", "meld": [60, 20]}
    game = client.create_game(one, rules="colliers", seats=2, start=[950, 900])
    assert "Who called game first?" in extract_text(client.tap(game, 50))
    assert "Nick wins" in extract_text(client.tap(game, 1))
    assert client.get_totals(game) == [1060, 1120]


def test_note_text_is_never_parsed_as_an_answer(client):
    game = client.create_game(REFERENCE_HAND)
    assert "Undo note" in extract_text(client.correct_fact(game, 1, "note", "pass"))


def test_substitute_starts_at_the_chosen_hand_after_renumbering(client):
    game = client.create_game(*THREE_HANDS)
    client.press(game, "remove", "?hand=1")
    submit_form(client, game, "/substitute", seat=2, player="Pat", first_hand=3)
    assert client.get_game(game)["substitutes"] == [{**PAT, "from_hand": 2}]
    submit_form(client, game, "/substitute", seat=2, player="pat", first_hand=2)
    assert client.get_game(game)["substitutes"] == [{**PAT, "from_hand": 1}]


def test_player_is_credited_with_one_seat_only(client):
    moves = [(0, "Pat", 3), (1, "Ruth", 3), (0, "Al", 4)]
    made = [{"seat": seat, "player": name, "from_hand": n} for seat, name, n in moves]
    client.create_game(*FOUR_HANDS, substitutes=made)
    assert compute_standings(client)["Ruth",].games == 1


def test_resuming_a_paused_game_keeps_its_award(client):
    game = client.create_game(put_aside=True, awarded=1)
    client.post(game["url"] + "/state", to="playing")
    assert client.get_game(game)["awarded"] == 1


@pytest.mark.parametrize(("fact", "value"), [("bidder", "pass"), ("bid", "moon")])
def test_stale_change_does_not_erase_a_finished_hand(client, fact, value):
    game = client.create_game({"bidder": 0, "bid": 285}, house_rules={"moon": 500})
    stale, harmless = (client.get_form(game, f"?hand=1&change={each}") for each in (fact, "bid"))
    client.put_hand(game, 1, REFERENCE_HAND)
    assert "Two different answers" in extract_text(client.send_answer(game, stale, value))
    client.send_answer(game, harmless, 290)
    assert client.get_game(game)["hands"] == [{**REFERENCE_HAND, "bid": 290}]


def test_cleared_hand_still_accepts_taps_from_other_phones(client):
    game = client.create_game({"scores": [5, None], "bidder": 1, "bid": 21}, rules="colliers")
    client.correct_fact(game, 1, "score.0", "none")
    client.send_answer(game, {"hand": 1, "fact": "trump", "seen": ""}, "S")
    assert client.get_game(game)["hands"] == [{"trump": "S"}]


def test_stuck_dealer_stays_the_dealer_when_an_earlier_hand_is_removed(client):
    game = client.create_game({"scores": [0, 0]}, {"stuck": True}, rules="partnership")
    assert "Nick deals" in extract_text(client.press(game, "remove", "?hand=1"))


def test_two_phones_correcting_different_carried_totals_keep_both(client):
    game = client.create_game(start=[1200, -145])
    url = game["url"] + "/carried-over"
    shown = {
        **parse_hidden_fields(client.get_page(url).text),
        "totals-0": 1200,
        "totals-1": -145,
        "hands": 0,
    }
    save_carried_over(client, game, **{**shown, "totals-0": 420, "hands": 9})
    page = extract_text(save_carried_over(client, game, **{**shown, "totals-1": 145}))
    assert (client.get_totals(game), "Ahead by 275 after 9 hands." in page) == ([420, 145], True)


def test_winners_include_a_late_substitute_and_the_page_says_who_is_credited(client):
    game = client.create_game(*FOUR_HANDS, substitutes=[{**PAT, "from_hand": 4}])
    page = extract_text(client.get_page(game["url"]))
    assert "Ruth & Pat 910" in page
    assert "Ruth, Max & Pat win" in page
    assert "Statistics count this game for Max" in page
