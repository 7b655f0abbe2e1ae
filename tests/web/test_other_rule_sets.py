import html
import re
from dataclasses import replace

import pytest

from scorekeeper.book import saved_rules
from scorekeeper.pinochle.rule_sets import RULE_SETS
from tests.tools.samples import FOUR_HANDS, PLAYERS, hand
from tests.tools.table import words


def filled_in(table, url):
    return fields_of(table.page(url).text)


def fields_of(page):
    """A form's fields as a browser would send them untouched."""
    form = {}
    for tag in re.findall(r"<input [^>]*>", page):
        if "radio" not in tag or "checked" in tag:
            form[re.search(r'name="([^"]+)"', tag)[1]] = html.unescape(
                re.search(r'value="([^"]*)"', tag)[1]
            )
    return form | dict(
        re.findall(r'<select [^>]*name="([^"]+)".*?<option [^>]*selected value="([^"]*)"', page)
    )


def save(table, url, **changes):
    return table.post(url, **{**filled_in(table, url), "name": "Ours", **changes})


def saved(table):
    return {name: rules.house for name, rules in saved_rules.load_saved_rules(table.book).items()}


@pytest.mark.parametrize("key", RULE_SETS)
def test_an_untouched_form_changes_nothing_and_every_page_takes_the_rules(table, key):
    assert save(table, f"/house-rules/edit?from={key}").status_code == 200
    assert saved(table) == {"Ours": {}}
    for page in ("rules", "calculator", "blank-sheet", "new"):
        assert table.page(f"/{page}?rules={key}").status_code == 200


def test_the_form_shows_only_what_applies(table):
    shown = {key: set(filled_in(table, f"/house-rules/edit?from={key}")) for key in RULE_SETS}
    assert not {"min_bid", "moon", "both_out"} & shown["colliers"]
    assert not {"dix-0", "counting", "three_aces_bid"} & shown["double-deck"]
    assert ("scale" in shown["firehouse"], "scale" in shown["partnership"]) == (False, True)


def test_only_changes_are_saved_and_a_new_scale_carries_the_rest(table):
    url = "/house-rules/edit?from=partnership"
    in_ones = fields_of(save(table, url, rescale="1", target="1200", stuck_bid="").text)
    assert saved(table) == {}
    table.post(url, **in_ones)
    expected = {"scale": 1, "target": 120, "stuck_bid": None}
    assert saved(table) == {"Ours": expected}
    save(table, "/house-rules/edit?name=Ours", name="Club", **{"run-0": "25"})
    assert saved(table) == {"Club": {**expected, "meld": {"run": [25, 150]}}}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"min_bid": "152"}, "steps of 5"),
        ({"ends": "target"}, "“Game is at” needs a number"),
        ({"run-1": ""}, "Every box for “Run”"),
        ({"hands": "four"}, "not “four”"),
        ({"name": " "}, "cannot be empty"),
    ],
)
def test_refused_house_rules_keep_what_was_typed(table, change, cause):
    response = save(table, "/house-rules/edit", moon="777", **change)
    assert (response.status_code, saved(table)) == (422, {})
    assert cause in words(response)
    assert 'value="777"' in response.text


def test_saved_rules_are_never_replaced_by_accident(table):
    save(table, "/house-rules/edit", hands="6")
    assert "already called" in words(save(table, "/house-rules/edit", name="ours", hands="8"))
    assert saved(table) == {"Ours": {"hands": 6}}


def test_a_new_game_offers_the_last_rules_and_old_games_keep_theirs(table, monkeypatch):
    save(table, "/house-rules/edit", hands="1")
    table.post(
        "/new", rules="house:Ours", dealer=0, **{f"players-{n}": v for n, v in enumerate(PLAYERS)}
    )
    game = table.put(table.games()[0], 1, FOUR_HANDS[0]).json
    assert filled_in(table, "/new")["rules"] == "house:Ours"
    save(table, "/house-rules/edit?name=Ours", hands="8")
    monkeypatch.setitem(RULE_SETS, "firehouse", replace(RULE_SETS["firehouse"], min_cards=200))
    assert (table.get(game), game["sheet"]["winner"]) == (game, 0)


def test_rules_picked_afresh_are_not_mistaken_for_ones_since_changed(table):
    seats = {f"players-{n}": name for n, name in enumerate(PLAYERS)}
    save(table, "/house-rules/edit")
    table.post("/new", rules="house:Ours", dealer=0, **seats)
    save(table, "/house-rules/edit?name=Ours", hands="8")
    assert filled_in(table, "/new")["rules"] == "house:Ours"
    table.post("/new", rules="firehouse", dealer=0, **seats)
    assert filled_in(table, "/new")["rules"] == "firehouse"


def test_an_empty_seat_is_named_even_where_fewer_could_play(table):
    seats = {"players-0": "Ruth", "players-1": "Nick", "players-2": ""}
    response = table.post("/new", rules="colliers", seats=3, dealer=0, **seats)
    assert ("player 3 cannot be empty" in words(response), table.games()) == (True, [])


def test_a_number_with_no_last_zero_is_not_rounded(table):
    response = save(table, "/house-rules/edit?from=partnership", rescale="1", target="1255")
    assert "1255 has no last zero" in words(response)


def test_a_table_can_add_hands_to_this_game_only(table):
    game = table.create(*FOUR_HANDS)
    url = game["url"] + "/details"
    assert "can only be raised" in words(table.post(url, **{**filled_in(table, url), "goal": "3"}))
    assert "Hand 5 of 5" in words(table.post(url, **{**filled_in(table, url), "goal": "5"}))
    assert table.put(game, 5, FOUR_HANDS[0]).json["goal"] == 5
    assert "Hand 1 of 4" in words(table.post(game["url"] + "/rematch"))


def test_a_raised_target_plays_on_from_where_the_game_stopped(table):
    game = table.create({"trump": "S", "meld": [40, 20]}, rules="colliers", start=[980, 950])
    url = game["url"] + "/details"
    assert "480 to go" in words(table.post(url, **{**filled_in(table, url), "goal": "1,500"}))


def test_another_rule_set_is_one_entry(table, monkeypatch):
    sixth = replace(RULE_SETS["three-handed"], key="quick", name="Quick", hands=1, target=None)
    monkeypatch.setitem(RULE_SETS, "quick", sixth)
    game = table.create(rules="quick", seats=3)
    assert "Nick wins" in words(table.tap(game, 1, 200, "S", 100, 20, 20, 120, 60))
    assert all("Quick" in table.page(url).text for url in ("/new", "/rules", "/house-rules"))


def test_all_pass_sticks_the_dealer_and_a_correction_never_spoils_that_hand(table):
    game = table.create(hand(0, 200, [100, 0, 0], [100, 100, 50]), rules="three-handed", seats=3)
    table.tap(game, "pass", "S", 40, 20, 20, 150, 50)
    assert table.get(game)["hands"][1] == hand(1, 190, [20, 40, 20], [50, 150, 50], "S", stuck=True)
    table.press(game, "remove", "?hand=1")
    assert table.change(game, 2, "meld.1", 60).status_code == 200


def test_throwing_in_is_offered_at_once_when_the_bid_is_out_of_reach(table):
    game = table.create(hand(0, 400, None, None), rules="partnership")
    assert re.search(
        "Out of reach: Ruth & Max would need 380.*Throw in", words(table.tap(game, 20))
    )
    table.change(game, 1, "thrown_in", "yes")
    assert "Thrown in" in words(table.tap(game, 60))
    assert table.totals(game) == [-400, 60]


def test_correcting_meld_asks_about_a_trick_that_now_matters(table):
    game = table.create(hand(0, 250, [100, 0], [250, 0]), rules="partnership")
    assert "Did Nick & Sue take a trick?" in words(table.change(game, 1, "meld.1", 40))


def test_colliers_asks_who_called_only_when_several_are_over(table):
    game = table.create(rules="colliers", start=[900, 900])
    assert "Who called game first?" in words(table.tap(game, "S", 1, 20, 0, 130))
    assert "called game first" in words(table.tap(game, 1))
    assert table.totals(game) == [1050, 1030]


def test_a_piece_of_meld_that_another_phone_may_have_added_is_asked_about(table):
    game = table.create({"trump": "S"}, rules="colliers", seats=2)
    one, other = table.form(game), table.form(game)
    for form in (one, one, other):
        table.send(game, form, 40)
    assert table.get(game)["hands"][0]["meld"] == [40, None]
    table.send(game, table.form(game), 40)
    assert table.get(game)["hands"][0]["meld"] == [80, None]


def test_the_sheet_says_why_points_were_lost(table):
    game = table.create(hand(1, 51, [33, 18], [15, 35]), rules="double-deck")
    page = words(table.page(game["url"]))
    assert "33 + 15 = 0 (cards under 20) 0 18 + 35 → −51 (meld under 20)" in page
