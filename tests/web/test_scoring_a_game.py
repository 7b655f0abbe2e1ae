"""Starting, scoring, correcting and ending a game through the pages' plain forms."""

import pytest

from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.rule_sets import RULE_SETS
from tests.tools.samples import FOUR_HANDS, PLAYERS, REFERENCE, THREE_HANDS, hand
from tests.tools.table import words


def seating(names, **more):
    return {
        "rules": "firehouse",
        "dealer": 0,
        **{f"players-{n}": v for n, v in enumerate(names)},
        **more,
    }


def dealers(game):
    return [row["dealer"] for row in game["sheet"]["hands"]]


def test_a_new_game_sent_twice_is_one_game(table):
    form = seating(
        PLAYERS,
        dealer=2,
        once="a",
        now="2026-12-31T21:30",
        **{"start-0": "−40", "start_hands": "1"},
    )
    table.post("/new", **form)
    assert "Hand 2 of 4 Max deals" in words(table.post("/new", **form))
    (game,) = table.games()
    assert (game["date"], game["sheet"]["totals"]) == ("2026-12-31", [-40, 0])


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (seating(["Ruth", "Nick", "", "Sue"]), "player 3 cannot be empty"),
        (seating(["Ruth", "Nick", "ruth", "Sue"]), "Ruth is seated twice"),
        (seating(PLAYERS, start_hands="two"), "not “two”"),
        (seating(PLAYERS, dealer="9"), "Who deals first"),
    ],
)
def test_a_refused_new_game_keeps_what_was_typed(table, form, cause):
    response = table.post("/new", **form)
    assert (response.status_code, table.games()) == (422, [])
    assert cause in words(response)
    assert 'value="Nick"' in response.text


def test_each_fact_is_saved_as_it_is_tapped(table):
    game = table.create()
    assert "Nick & Sue melded" in words(table.tap(game, 0, 285, "D", 70))
    assert table.get(game)["hands"] == [{"bidder": 0, "bid": 285, "trump": "D", "meld": [70, None]}]
    assert "Ruth bid 285 in diamonds Ruth & Max need 215 to make it" in words(table.tap(game, 40))
    assert "Set by 65 70 + 150 → −285 −285 40 + 100 = 140 140" in words(table.tap(game, 150))
    assert table.get(game)["hands"] == [REFERENCE]


@pytest.mark.parametrize(
    ("meld", "said"), [(300, "The bid is safe"), (20, "Out of reach, but for a railroad")]
)
def test_the_playing_screen_says_when_the_bid_is_settled(table, meld, said):
    assert said in words(table.page(table.create(hand(0, 285, [meld, 40], None))["url"]))


def test_partners_shares_are_added_for_them(table):
    game = table.create(hand(0, 285, None, None))
    assert "Max melded… To add to Ruth’s 50" in words(table.change(game, 1, "share.0", 50))
    assert "meld" not in table.get(game)["hands"][0]
    table.tap(game, "10+10")
    assert table.get(game)["hands"][0]["meld"] == [70, None]


def test_a_refused_number_is_shown_back_and_not_stored(table):
    game = table.create({"bidder": 0})
    response = table.send(game, table.form(game, "?hand=1&ask=bid&by=keypad"), "100+47")
    assert response.status_code == 422
    assert "lowest bid is 150" in words(response)
    assert 'value="100+47"' in response.text
    assert table.get(game) == game


@pytest.mark.parametrize(("answer", "ended_by"), [("none", None), ("1", "railroad")])
def test_250_waits_to_hear_whether_the_others_took_a_trick(table, answer, ended_by):
    game = table.create(hand(0, 285, [70, 40], None))
    assert "Did Nick & Sue take a trick?" in words(table.tap(game, 250))
    assert table.totals(game) == [0, 0]
    table.tap(game, answer)
    sheet = table.get(game)["sheet"]
    assert (sheet["totals"], sheet["ended_by"]) == ([320, 40], ended_by)


def test_a_correction_runs_through_every_later_total(table):
    game = table.create(*THREE_HANDS)
    assert "Set by 15" in words(table.change(game, 1, "meld.0", 140))
    assert [row["totals"][0] for row in table.get(game)["sheet"]["hands"]] == [-305, -155, 115]
    for url in ("/", game["url"], game["url"] + "/sheet"):
        assert "115" in words(table.page(url))
        assert "770" not in words(table.page(url))


def test_undo_reopens_a_finished_game_and_its_rematch_survives(table):
    game = table.create(*THREE_HANDS)
    assert "1 Max 1 Ruth 0 Nick 0 Sue" in words(table.tap(game, 3, 195, "D", 100, 20, 130))
    table.post(game["url"] + "/rematch")
    assert "Undo rematch" in words(table.page(game["url"]))
    table.tap(next(each for each in table.games() if each["id"] != game["id"]), 0)
    assert "Undo cards 130" in words(table.page(game["url"]))
    table.press(game, "undo")
    assert (len(table.games()), table.get(game)["sheet"]["finished"]) == (2, False)
    other = table.create(start=[0, 1], start_hands=4)
    assert "1 Nick 1 Sue 0 Max 0 Ruth" in words(table.page(other["url"]))


def test_a_removed_hand_comes_back_with_undo_and_goes_with_redo(table):
    game = table.create(*THREE_HANDS)
    assert "Hand 3 of 4 Max deals" in words(table.press(game, "remove", "?hand=3"))
    assert table.totals(game) == [500, 420]
    assert "Hand 4 of 4 Sue deals" in words(table.press(game, "undo"))
    assert table.totals(game) == [770, 580]
    table.press(game, "redo")
    assert table.totals(game) == [500, 420]


def test_redo_lasts_only_until_the_next_write(table):
    game = table.create()
    table.tap(game, 0, 285)
    assert "Redo bid 285" in words(table.press(game, "undo"))
    assert "Redo" not in words(table.tap(game, 300))


def test_putting_a_name_right_changes_no_score(table):
    game = table.create(*THREE_HANDS)
    table.post(game["url"] + "/names", wrong="Nick", right="Al")
    assert (table.get(game)["players"][1], table.get(game)["sheet"]) == ("Al", game["sheet"])
    assert "Nick" not in table.page("/new").text


def test_a_played_hand_becomes_an_all_pass_and_back(table):
    game = table.create(*THREE_HANDS)
    table.change(game, 2, "bidder", "pass")
    assert (table.totals(game), dealers(table.get(game))) == ([620, 320], [0, 1, 1])
    assert "Correcting hand 2" in words(table.change(game, 2, "bidder", 1))
    table.change(game, 2, "bidder", 1, 255, "S", 120, 40, 140)
    assert table.get(game)["sheet"] == game["sheet"]


def test_an_adjustment_and_its_note_are_written_on_the_sheet(table):
    game = table.create(THREE_HANDS[0])
    table.change(game, 1, "adjust.1", "−50")
    assert "Renege 200 + 150 = 350 350 60 + 100 −50 = 110" in words(
        table.change(game, 1, "note", "Renege")
    )


@pytest.mark.parametrize(
    ("form", "players"), [({}, PLAYERS), ({"swap": "yes"}, ["Ruth", "Max", "Sue", "Nick"])]
)
def test_a_rematch_carries_the_deal_on_round(table, form, players):
    game = table.create(*FOUR_HANDS, first_dealer=1, date="2026-12-24")
    for _ in range(2):
        assert "Nick deals" in words(
            table.post(game["url"] + "/rematch", now="2026-12-25T00:30", **form)
        )
    following, _ = table.games()
    assert (following["players"], following["date"]) == (players, "2026-12-24")


def test_a_game_put_aside_leaves_the_home_page_until_it_is_taken_up(table):
    game = table.create(REFERENCE)
    assert "Carry on" not in words(table.post(game["url"] + "/state", to="aside"))
    assert table.get(game)["put_aside"]
    table.post(game["url"] + "/state", to="playing")
    assert "Carry on" in words(table.page("/"))


@pytest.mark.parametrize("database_url", [None])
@pytest.mark.parametrize("rules", ["firehouse", "colliers", "partnership"])
def test_no_tap_and_no_question_gives_a_500(table, rules):
    names = [*facts.map_facts_by_name(RULE_SETS[rules].get_seating(4)), "meld.9", "x", ""]
    names = [name for name in names if not name.endswith((".0", ".2", ".3"))]
    first = (
        {"meld": [20, 20], "cards": [150, 100]}
        if rules == "colliers"
        else hand(0, 300, [200, 0], [150, 100])
    )
    game, seen = table.create(first, rules=rules), set()
    for name in names:
        for hand_id in (1, 2):
            for by in ("", "keypad", "pile&of10=99"):
                seen.add(
                    table.page(f"{game['url']}?hand={hand_id}&change={name}&by={by}").status_code
                )
            for value in ("", "none", "pass", "moon", "yes", "-1", "9", "0", "2,2", "\0", "9" * 9):
                tap = {"hand": hand_id, "fact": name, "value": value}
                seen.add(table.post(game["url"] + "/tap", **tap).status_code)
    assert seen == {200, 409, 422}
