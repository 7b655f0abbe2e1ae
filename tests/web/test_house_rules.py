import html
import re
from dataclasses import replace

import pytest

from scorekeeper.book import saved_rules
from scorekeeper.pinochle.limits import MAX_NAME_LENGTH
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.validation.rules import takes_house_rule
from tests.tools.client import extract_text
from tests.tools.house_rules import BUILT_IN
from tests.tools.samples import FOUR_HANDS, PLAYERS, make_hand


def get_form_values(client, url):
    return parse_form_values(client.get_page(url).text)


def parse_form_values(page):
    """Return a form's fields as a browser would send them untouched."""
    form = {}
    for tag in re.findall(r"<input [^>]*>", page):
        if "radio" not in tag or "checked" in tag:
            form[re.search(r'name="([^"]+)"', tag)[1]] = html.unescape(
                re.search(r'value="([^"]*)"', tag)[1]
            )
    return form | dict(
        re.findall(r'<select [^>]*name="([^"]+)".*?<option [^>]*selected value="([^"]*)"', page)
    )


def save_house_rules(client, url, **changes):
    return client.post(url, **{**get_form_values(client, url), "name": "Ours", **changes})


def load_house_rules(client):
    return {name: rules.house for name, rules in saved_rules.load_saved_rules(client.book).items()}


@pytest.mark.parametrize("key", RULE_SETS)
def test_untouched_form_changes_nothing_and_every_page_takes_the_rules(client, key):
    assert save_house_rules(client, f"/house-rules/edit?from={key}").status_code == 200
    assert load_house_rules(client) == {"Ours": {}}
    for page in ("rules", "calculator", "blank-sheet", "new"):
        assert client.get_page(f"/{page}?rules={key}").status_code == 200


def test_form_shows_only_what_applies(client):
    shown = {
        key: set(get_form_values(client, f"/house-rules/edit?from={key}")) for key in RULE_SETS
    }
    assert not {"min_bid", "moon", "both_out"} & shown["colliers"]
    assert not {"dix-0", "counting", "three_aces_bid"} & shown["double-deck"]
    assert ("scale" in shown["firehouse"], "scale" in shown["partnership"]) == (False, True)


def test_only_changes_are_saved_and_a_new_scale_converts_the_rest(client):
    url = "/house-rules/edit?from=partnership"
    short = parse_form_values(
        save_house_rules(client, url, rescale="1", target="1200", stuck_bid="").text
    )
    assert load_house_rules(client) == {}
    client.post(url, **short)
    expected = {"scale": 1, "target": 120, "stuck_bid": None}
    assert load_house_rules(client) == {"Ours": expected}
    save_house_rules(client, "/house-rules/edit?name=Ours", name="Club", **{"run-0": "25"})
    assert load_house_rules(client) == {"Club": {**expected, "meld": {"run": [25, 150]}}}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"min_bid": "152"}, "steps of 5"),
        ({"ends": "target"}, "“Points to win” needs a number"),
        ({"run-1": ""}, "Every box for “Run”"),
        ({"hands": "four"}, "not “four”"),
        ({"name": " "}, "cannot be empty"),
    ],
)
def test_rejected_house_rules_keep_typed_values(client, change, cause):
    response = save_house_rules(client, "/house-rules/edit", moon="777", **change)
    assert (response.status_code, load_house_rules(client)) == (422, {})
    assert cause in extract_text(response)
    assert 'value="777"' in response.text


@pytest.mark.parametrize(
    "key", [key for key, rules in RULE_SETS.items() if takes_house_rule(rules, "scale")]
)
@pytest.mark.parametrize("counting", ["", "tens", "eleven-four"])
def test_changing_scale_and_back_changes_nothing(client, key, counting):
    url = f"/house-rules/edit?from={key}"
    form = get_form_values(client, url) | {"ends": "hands", "hands": "6", "target": "1200"}
    form |= {"counting": counting} if counting and "counting" in form else {}
    other = "1" if form["scale"] == "10" else "10"
    there = parse_form_values(client.post(url, **form, rescale=other).text)
    back = parse_form_values(client.post(url, **there, rescale=form["scale"]).text)
    assert (there["scale"], there["target"], there["hands"]) == (
        other,
        "120" if other == "1" else "12000",
        "6",
    )
    assert back | {"csrf_token": ""} == form | {"csrf_token": ""}


def test_saved_short_scoring_returns_to_the_rule_sets_own_counting(client):
    url = "/house-rules/edit?from=colliers"
    client.post(url, **parse_form_values(save_house_rules(client, url, rescale="1").text))
    assert load_house_rules(client) == {"Ours": {"counting": "tens", "scale": 1}}
    page = save_house_rules(client, url + "&name=Ours", rescale="10")
    assert "counters are back to: Ace, ten 10; king, queen 5." in extract_text(page)
    client.post(url + "&name=Ours", **parse_form_values(page.text))
    assert load_house_rules(client) == {"Ours": {}}


@pytest.mark.parametrize(("key", "scale"), [("firehouse", "1"), ("partnership", "0")])
def test_scale_that_the_form_does_not_offer_is_refused(client, key, scale):
    response = save_house_rules(client, f"/house-rules/edit?from={key}", rescale=scale)
    assert (response.status_code, load_house_rules(client)) == (422, {})


def test_built_in_names_are_refused(client):
    names = ["Firehouse", " fire  HOUSE ", "Collier's 1921", "Firehouse with house rules"]
    names += [name for rules in BUILT_IN.values() for name in (rules.title, rules.label)]
    for name in (name for name in names if len(name) <= MAX_NAME_LENGTH):
        response = save_house_rules(client, "/house-rules/edit", name=name)
        assert "is the name of a built-in game" in extract_text(response), name
    save_house_rules(client, "/house-rules/edit", name="Firehouse Fridays")
    assert list(load_house_rules(client)) == ["Firehouse Fridays"]


def test_deleting_saved_rules_asks_first(client):
    save_house_rules(client, "/house-rules/edit", hands="6")
    url = "/house-rules/delete?name=Ours"
    assert "Ours Based on Firehouse. Hands in a game: 6." in extract_text(client.get_page(url))
    assert list(load_house_rules(client)) == ["Ours"]
    assert [client.post(url).status_code for _ in range(2)] == [200, 200]
    assert load_house_rules(client) == {}


def test_duplicate_saved_rules_name_is_rejected(client):
    save_house_rules(client, "/house-rules/edit", hands="6")
    assert "already called" in extract_text(
        save_house_rules(client, "/house-rules/edit", name="ours", hands="8")
    )
    assert load_house_rules(client) == {"Ours": {"hands": 6}}


def test_new_game_offers_the_last_rules_and_old_games_keep_theirs(client, monkeypatch):
    save_house_rules(client, "/house-rules/edit", hands="1")
    client.post(
        "/new", rules="house:Ours", dealer=0, **{f"players-{n}": v for n, v in enumerate(PLAYERS)}
    )
    game = client.put_hand(client.list_games()[0], 1, FOUR_HANDS[0]).json
    assert get_form_values(client, "/new")["rules"] == "house:Ours"
    save_house_rules(client, "/house-rules/edit?name=Ours", hands="8")
    monkeypatch.setitem(RULE_SETS, "firehouse", replace(RULE_SETS["firehouse"], min_cards=200))
    assert (client.get_game(game), game["sheet"]["winner"]) == (game, 0)


def test_new_game_form_preselects_the_last_chosen_rules(client):
    seats = {f"players-{n}": name for n, name in enumerate(PLAYERS)}
    save_house_rules(client, "/house-rules/edit")
    client.post("/new", rules="house:Ours", dealer=0, **seats)
    save_house_rules(client, "/house-rules/edit?name=Ours", hands="8")
    assert get_form_values(client, "/new")["rules"] == "house:Ours"
    client.post("/new", rules="firehouse", dealer=0, **seats)
    assert get_form_values(client, "/new")["rules"] == "firehouse"


def test_empty_seat_is_rejected_even_if_fewer_could_play(client):
    seats = {"players-0": "Ruth", "players-1": "Nick", "players-2": ""}
    response = client.post("/new", rules="colliers", seats=3, dealer=0, **seats)
    assert ("player 3 cannot be empty" in extract_text(response), client.list_games()) == (True, [])


def test_rescaling_rejects_a_number_not_divisible_by_ten(client):
    response = save_house_rules(
        client, "/house-rules/edit?from=partnership", rescale="1", target="1255"
    )
    assert "1255 has none" in extract_text(response)


def test_raising_the_hand_count_affects_only_this_game(client):
    game = client.create_game(*FOUR_HANDS)
    url = game["url"] + "/details"
    assert "can only be raised" in extract_text(
        client.post(url, **{**get_form_values(client, url), "goal": "3"})
    )
    assert "Hand 5 of 5" in extract_text(
        client.post(url, **{**get_form_values(client, url), "goal": "5"})
    )
    assert client.put_hand(game, 5, FOUR_HANDS[0]).json["goal"] == 5
    assert "Hand 1 of 4" in extract_text(client.post(game["url"] + "/rematch"))


def test_raising_the_target_resumes_a_finished_game(client):
    game = client.create_game({"trump": "S", "meld": [40, 20]}, rules="colliers", start=[980, 950])
    url = game["url"] + "/details"
    assert "480 to go" in extract_text(
        client.post(url, **{**get_form_values(client, url), "goal": "1,500"})
    )


def test_new_rule_set_needs_only_one_entry(client, monkeypatch):
    sixth = replace(RULE_SETS["three-handed"], key="quick", name="Quick", hands=1, target=None)
    monkeypatch.setitem(RULE_SETS, "quick", sixth)
    game = client.create_game(rules="quick", seats=3)
    assert "Nick wins" in extract_text(client.tap(game, 1, 200, "S", 100, 20, 20, 120, 60))
    assert all("Quick" in client.get_page(url).text for url in ("/new", "/rules", "/house-rules"))


def test_stuck_dealer_hand_stays_valid_after_corrections(client):
    game = client.create_game(
        make_hand(0, 200, [100, 0, 0], [100, 100, 50]), rules="three-handed", seats=3
    )
    client.tap(game, "pass", "S", 40, 20, 20, 150, 50)
    assert client.get_game(game)["hands"][1] == make_hand(
        1, 190, [20, 40, 20], [50, 150, 50], "S", stuck=True
    )
    client.press(game, "remove", "?hand=1")
    assert client.correct_fact(game, 2, "meld.1", 60).status_code == 200


def test_throwing_in_is_offered_at_once_when_the_bid_is_out_of_reach(client):
    game = client.create_game(make_hand(0, 400, None, None), rules="partnership")
    assert re.search(
        "Can’t make it: Ruth & Max would need 380.*Throw in", extract_text(client.tap(game, 20))
    )
    client.correct_fact(game, 1, "thrown_in", "yes")
    assert "Thrown in" in extract_text(client.tap(game, 60))
    assert client.get_totals(game) == [-400, 60]


def test_correcting_meld_asks_about_a_trick_that_now_matters(client):
    game = client.create_game(make_hand(0, 250, [100, 0], [250, 0]), rules="partnership")
    assert "Did Nick & Sue take a trick?" in extract_text(
        client.correct_fact(game, 1, "meld.1", 40)
    )


def test_colliers_asks_who_called_only_when_several_are_over(client):
    game = client.create_game(rules="colliers", start=[900, 900])
    assert "Who called game first?" in extract_text(client.tap(game, "S", 1, 20, 0, 130))
    assert "called game first" in extract_text(client.tap(game, 1))
    assert client.get_totals(game) == [1050, 1030]


def test_possibly_duplicate_meld_is_not_added_without_confirmation(client):
    game = client.create_game({"trump": "S"}, rules="colliers", seats=2)
    one, other = client.get_form(game), client.get_form(game)
    for form in (one, one, other):
        client.send_answer(game, form, 40)
    assert client.get_game(game)["hands"][0]["meld"] == [40, None]
    client.send_answer(game, client.get_form(game), 40)
    assert client.get_game(game)["hands"][0]["meld"] == [80, None]


def test_sheet_says_why_points_were_lost(client):
    game = client.create_game(make_hand(1, 51, [33, 18], [15, 35]), rules="double-deck")
    page = extract_text(client.get_page(game["url"]))
    assert "33 + 15 = 0 (cards under 20) 0 18 + 35 → −51 (meld under 20)" in page
