"""Starting, scoring, correcting and ending a game through the pages' plain forms."""

import pytest

from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.rule_sets import RULE_SETS
from tests.tools.client import extract_text, parse_hidden_fields
from tests.tools.samples import FOUR_HANDS, PLAYERS, REFERENCE_HAND, THREE_HANDS, make_hand


def make_new_game_form(names, **more):
    return {
        "rules": "firehouse",
        "dealer": 0,
        **{f"players-{n}": v for n, v in enumerate(names)},
        **more,
    }


def list_dealers(game):
    return [row["dealer"] for row in game["sheet"]["hands"]]


def test_new_game_sent_twice_is_one_game(client):
    form = make_new_game_form(
        PLAYERS,
        dealer=2,
        once="a",
        now="2026-12-31T21:30",
        **{"start-0": "−40", "start_hands": "1"},
    )
    form["previewed"] = parse_hidden_fields(client.post("/new", **form).text)["previewed"]
    client.post("/new", **form)
    assert "Hand 2 of 4 Max deals" in extract_text(client.post("/new", **form))
    (game,) = client.list_games()
    assert (game["date"], game["sheet"]["totals"]) == ("2026-12-31", [-40, 0])


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (make_new_game_form(["Ruth", "Nick", "", "Sue"]), "player 3 cannot be empty"),
        (make_new_game_form(["Ruth", "Nick", "ruth", "Sue"]), "Ruth is seated twice"),
        (make_new_game_form(PLAYERS, start_hands="two"), "not “two”"),
        (make_new_game_form(PLAYERS, dealer="9"), "Who deals first"),
    ],
)
def test_rejected_new_game_keeps_typed_values(client, form, cause):
    response = client.post("/new", **form)
    assert (response.status_code, client.list_games()) == (422, [])
    assert cause in extract_text(response)
    assert 'value="Nick"' in response.text


def test_each_fact_is_saved_as_it_is_tapped(client):
    game = client.create_game()
    assert "Meld for Nick & Sue?" in extract_text(client.tap(game, 0, 285, "D", 70))
    assert client.get_game(game)["hands"] == [
        {"bidder": 0, "bid": 285, "trump": "D", "meld": [70, None]}
    ]
    assert "Ruth bid 285 in diamonds Ruth & Max need 215 to make it" in extract_text(
        client.tap(game, 40)
    )
    assert "Set by 65 70 + 150 → −285 −285 40 + 100 = 140 140" in extract_text(
        client.tap(game, 150)
    )
    assert client.get_game(game)["hands"] == [REFERENCE_HAND]


@pytest.mark.parametrize(
    ("meld", "said"), [(300, "The bid is safe"), (20, "Can’t make it, except by a railroad")]
)
def test_play_step_says_when_the_bid_is_safe_or_out_of_reach(client, meld, said):
    assert said in extract_text(
        client.get_page(client.create_game(make_hand(0, 285, [meld, 40], None))["url"])
    )


def test_partners_melds_are_summed(client):
    game = client.create_game(make_hand(0, 285, None, None))
    assert "Meld for Max? To add to Ruth’s 50" in extract_text(
        client.correct_fact(game, 1, "share.0", 50)
    )
    assert "meld" not in client.get_game(game)["hands"][0]
    client.tap(game, "10+10")
    assert client.get_game(game)["hands"][0]["meld"] == [70, None]


def test_rejected_number_is_redisplayed_and_not_stored(client):
    game = client.create_game({"bidder": 0})
    response = client.send_answer(
        game, client.get_form(game, "?hand=1&ask=bid&by=keypad"), "100+47"
    )
    assert response.status_code == 422
    assert "lowest bid is 150" in extract_text(response)
    assert 'value="100+47"' in response.text
    assert client.get_game(game) == game


@pytest.mark.parametrize(("answer", "ended_by"), [("none", None), ("1", "railroad")])
def test_250_in_cards_asks_whether_the_opponents_took_a_trick(client, answer, ended_by):
    game = client.create_game(make_hand(0, 285, [70, 40], None))
    assert "Did Nick & Sue take a trick?" in extract_text(client.tap(game, 250))
    assert client.get_totals(game) == [0, 0]
    client.tap(game, answer)
    sheet = client.get_game(game)["sheet"]
    assert (sheet["totals"], sheet["ended_by"]) == ([320, 40], ended_by)


def test_correction_updates_every_later_total(client):
    game = client.create_game(*THREE_HANDS)
    assert "Set by 15" in extract_text(client.correct_fact(game, 1, "meld.0", 140))
    assert [row["totals"][0] for row in client.get_game(game)["sheet"]["hands"]] == [
        -305,
        -155,
        115,
    ]
    for url in ("/", game["url"], game["url"] + "/sheet"):
        assert "115" in extract_text(client.get_page(url))
        assert "770" not in extract_text(client.get_page(url))


def test_undo_reopens_a_finished_game_and_its_rematch_survives(client):
    game = client.create_game(*THREE_HANDS)
    assert "1 Max 1 Ruth 0 Nick 0 Sue" in extract_text(client.tap(game, 3, 195, "D", 100, 20, 130))
    client.post(game["url"] + "/rematch")
    assert "Undo rematch" in extract_text(client.get_page(game["url"]))
    client.tap(next(each for each in client.list_games() if each["id"] != game["id"]), 0)
    assert "Undo cards 130" in extract_text(client.get_page(game["url"]))
    client.press(game, "undo")
    assert (len(client.list_games()), client.get_game(game)["sheet"]["finished"]) == (2, False)
    other = client.create_game(start=[0, 1], start_hands=4)
    assert "1 Nick 1 Sue 0 Max 0 Ruth" in extract_text(client.get_page(other["url"]))


def test_removed_hand_comes_back_with_undo_and_goes_with_redo(client):
    game = client.create_game(*THREE_HANDS)
    assert "Hand 3 of 4 Max deals" in extract_text(client.press(game, "remove", "?hand=3"))
    assert client.get_totals(game) == [500, 420]
    assert "Hand 4 of 4 Sue deals" in extract_text(client.press(game, "undo"))
    assert client.get_totals(game) == [770, 580]
    client.press(game, "redo")
    assert client.get_totals(game) == [500, 420]


def test_redo_lasts_only_until_the_next_write(client):
    game = client.create_game()
    client.tap(game, 0, 285)
    assert "Redo bid 285" in extract_text(client.press(game, "undo"))
    assert "Redo" not in extract_text(client.tap(game, 300))


def test_correcting_a_name_changes_no_score(client):
    game = client.create_game(*THREE_HANDS)
    client.post(game["url"] + "/names", wrong="Nick", right="Al")
    assert (client.get_game(game)["players"][1], client.get_game(game)["sheet"]) == (
        "Al",
        game["sheet"],
    )
    assert "Nick" not in client.get_page("/new").text


def test_played_hand_becomes_an_all_pass_and_back(client):
    game = client.create_game(*THREE_HANDS)
    client.correct_fact(game, 2, "bidder", "pass")
    assert (client.get_totals(game), list_dealers(client.get_game(game))) == ([620, 320], [0, 1, 1])
    assert "Correcting hand 2" in extract_text(client.correct_fact(game, 2, "bidder", 1))
    client.correct_fact(game, 2, "bidder", 1, 255, "S", 120, 40, 140)
    assert client.get_game(game)["sheet"] == game["sheet"]


def test_adjustment_and_its_note_are_written_on_the_sheet(client):
    game = client.create_game(THREE_HANDS[0])
    client.correct_fact(game, 1, "adjust.1", "−50")
    assert "Renege 200 + 150 = 350 350 60 + 100 −50 = 110" in extract_text(
        client.correct_fact(game, 1, "note", "Renege")
    )


@pytest.mark.parametrize(
    ("form", "players"), [({}, PLAYERS), ({"swap": "yes"}, ["Ruth", "Max", "Sue", "Nick"])]
)
def test_rematch_continues_the_deal_rotation(client, form, players):
    game = client.create_game(*FOUR_HANDS, first_dealer=1, date="2026-12-24")
    for _ in range(2):
        assert "Nick deals" in extract_text(
            client.post(game["url"] + "/rematch", now="2026-12-25T00:30", **form)
        )
    following, _ = client.list_games()
    assert (following["players"], following["date"]) == (players, "2026-12-24")


def test_paused_game_is_hidden_from_home_page_until_resumed(client):
    game = client.create_game(REFERENCE_HAND)
    assert "Resume game" not in extract_text(client.post(game["url"] + "/state", to="aside"))
    assert client.get_game(game)["put_aside"]
    client.post(game["url"] + "/state", to="playing")
    assert "Resume game" in extract_text(client.get_page("/"))


@pytest.mark.slow
@pytest.mark.parametrize("database_url", [None])
@pytest.mark.parametrize("rules", ["firehouse", "colliers", "partnership"])
def test_no_tap_and_no_question_gives_a_500(client, rules):
    names = [*facts.map_facts_by_name(RULE_SETS[rules].get_seating(4)), "meld.9", "x", ""]
    names = [name for name in names if not name.endswith((".0", ".2", ".3"))]
    first = (
        {"meld": [20, 20], "cards": [150, 100]}
        if rules == "colliers"
        else make_hand(0, 300, [200, 0], [150, 100])
    )
    game, seen = client.create_game(first, rules=rules), set()
    for name in names:
        for hand_id in (1, 2):
            for by in ("", "keypad", "pile&of10=99"):
                seen.add(
                    client.get_page(
                        f"{game['url']}?hand={hand_id}&change={name}&by={by}"
                    ).status_code
                )
            for value in ("", "none", "pass", "moon", "yes", "-1", "9", "0", "2,2", "\0", "9" * 9):
                tap = {"hand": hand_id, "fact": name, "value": value}
                seen.add(client.post(game["url"] + "/tap", **tap).status_code)
    assert seen == {200, 409, 422}
