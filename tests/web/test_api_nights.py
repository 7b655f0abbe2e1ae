from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.tools.night import CLUB, FAMILY, PAIRS, Night, sums
from tests.tools.samples import FOUR_HANDS, RAILROAD, REFERENCE
from tests.tools.table import Table

FOUR = {"hands": 4, "ties_stand": True}


def test_five_players_and_one_round(table):
    night = Night(table, players=FAMILY, rules="partnership", name="Friday", date="2026-12-18")
    [seated] = night.draw(1)
    answer = night.paper(1, 1, 620, -145)
    (a, b, c, d), [bye] = seated["players"], answer["rounds"][0]["byes"]
    lines = [(1, a, 620, 1), (1, c, 620, 1), (3, bye, 238, 0.5), (4, b, -145, 0), (4, d, -145, 0)]
    assert answer == {
        **{"id": night.id, "url": night.url, "name": "Friday", "date": "2026-12-18"},
        **{"rules": "partnership", "house_rules": FOUR, "rank_by": "points"},
        **{"players": FAMILY, "present": FAMILY, "rounds": [{"tables": [seated], "byes": [bye]}]},
        "standings": [
            {"rank": rank, "players": [name], "points": points, "wins": wins}
            | {"played": int(name != bye), "byes": int(name == bye)}
            for rank, name, points, wins in sorted(lines)
        ],
    }
    game = night.game(seated)
    assert (game["date"], game["house_rules"], game["sheet"]["winner"]) == ("2026-12-18", FOUR, 0)


@pytest.mark.parametrize(
    ("said", "house", "rank_by"),
    [
        ({}, FOUR, "wins"),
        ({"house_rules": {"railroad": False}}, {**FOUR, "railroad": False}, "points"),
        ({"rules": "colliers"}, FOUR, "points"),
        ({"rules": "double-deck", "house_rules": {"target": 300}}, {"target": 300}, "wins"),
        ({"rules": "partnership", "house_rules": {"hands": 6}}, {"hands": 6}, "points"),
        ({"house_rules": {"target": None}, "rank_by": "points"}, FOUR, "points"),
    ],
)
def test_what_a_night_assumes(table, said, house, rank_by):
    night = Night(table, players=FAMILY, **said).get()
    assert (night["house_rules"], night["rank_by"]) == (house, rank_by)


@pytest.mark.parametrize(
    ("said", "why"),
    [
        ({"players": FAMILY[:3]}, "four players or more, not 3"),
        ({"players": [*FAMILY, " ruth"]}, "ruth is given twice"),
        ({"players": [f"P{n}" for n in range(201)]}, "200 people at most, not 201"),
        ({"players": FAMILY, "rules": "three-handed"}, "Three-handed is for 3 players"),
        ({"players": FAMILY, "rules": "six-handed"}, "tables seat four"),
        ({"players": FAMILY, "house_rules": []}, "must be a JSON object"),
        ({"players": FAMILY, "rank_by": "luck"}, "points or wins"),
        ({"players": FAMILY, "pairs": PAIRS}, "either"),
        ({"players": [*FAMILY, ""]}, "cannot be empty"),
        ({"pairs": [*PAIRS, ["Al"]]}, "two names"),
        ({"pairs": [*PAIRS, ["Al", "Ruth"]]}, "Ruth is given twice"),
        ({"pairs": PAIRS[:1]}, "not 2"),
        ({"players": FAMILY, "present": ["Al"]}, "not one of the night’s players"),
        (
            {"players": FAMILY, "rounds": [{"tables": [{"players": FAMILY[:4], "game": "g"}]}]},
            "no ro",
        ),
        ({}, "either"),
    ],
)
def test_a_night_that_cannot_be_is_refused_by_cause(table, said, why):
    status, answer = table.api("POST", "/nights", said)
    assert (status, why in answer["error"]) == (422, True), answer
    assert table.api("GET", "/nights")[1] == {"nights": [], "next": None}


def test_nights_are_listed_and_made_once_as_games_are(table):
    for n in range(51):
        assert table.api("POST", "/nights", {"players": FAMILY, "id": f"n{n}"})[0] == 201
    assert table.api("POST", "/nights", {"players": CLUB, "id": "n0"})[1]["players"] == FAMILY
    first = table.api("GET", "/nights")[1]
    rest = table.program.get(first["next"]).json
    assert [each["id"] for each in first["nights"] + rest["nights"]] == [
        f"n{n}" for n in range(50, -1, -1)
    ]
    assert {table.api("GET", f"/nights/{each}")[0] for each in ("n51", "%00")} == {404}


def test_a_round_waits_for_every_earlier_table(table):
    night = Night(table, players=CLUB[:9])
    assert night.refusal("/rounds/2") == (409, "Round 1 must be drawn first.")
    assert night.refusal("/rounds/0")[0] == 404
    tables = night.draw(1)
    assert night.draw(1) == tables
    assert night.refusal("/rounds/2") == (409, "Tables 1 and 2 have not finished round 1.")
    night.play(tables[0], RAILROAD)
    assert night.refusal("/rounds/2") == (409, "Table 2 has not finished round 1.")
    assert sum(wins for _, wins in night.figures().values()) == 2  # and none yet for the bye
    table.post(f"/games/{tables[1]['game']}/state", to="deleted")
    assert sum(wins for _, wins in night.figures().values()) == 2.5
    assert {night.figures()[name] for name in tables[1]["players"]} == {(0, 0)}
    assert len(night.draw(2)) == 2


def test_two_organisers_drawing_at_once_make_one_round(app, table):
    night = Night(table, players=CLUB)
    others = [Night(Table(app), night.id) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        draws = list(pool.map(lambda each: each.draw(1), others))
    assert all(each == draws[0] for each in draws)
    assert (len(night.get()["rounds"]), len(table.games())) == (1, 5)


@pytest.mark.parametrize(
    "said",
    [{}, {"house_rules": {"target": 500}}, {"rules": "colliers", "house_rules": {"hands": 2}}],
)
def test_a_paper_result_ends_any_game_and_can_be_corrected(table, said):
    night = Night(table, players=FAMILY[:4], **said)
    [seated] = night.draw(1)
    for totals, winner in (((0, 0), None), ((100, 700), 1), ((90, 90), None), ((-5, -10), 0)):
        night.paper(1, 1, *totals)
        sheet = night.game(seated)["sheet"]
        assert (sheet["totals"], sheet["finished"], sheet["winner"]) == ([*totals], True, winner)


def test_a_paper_result_is_refused_by_cause(table):
    night = Night(table, players=FAMILY)
    [seated], path = night.draw(1), "/rounds/1/tables/1"
    for totals in ([1], [1, "2"], [1, 10**7], None):
        assert night.refusal(path, {"totals": totals})[0] == 422
    for missing in ("/rounds/1/tables/2", "/rounds/1/tables/0", "/rounds/2/tables/1"):
        assert night.refusal(missing, {"totals": [1, 2]})[0] == 404
    night.play(seated, REFERENCE)
    assert night.refusal(path, {"totals": [1, 2]})[0] == 409
    assert night.game(seated)["sheet"]["totals"] == [-285, 140]


@pytest.mark.parametrize(("totals", "bye"), [((1, 0), 1), ((-1, 0), 0), ((-3, 0), -1)])
def test_a_byes_half_point_goes_up(table, totals, bye):
    night = Night(table, players=FAMILY)
    night.draw(1)
    [name] = night.paper(1, 1, *totals)["rounds"][0]["byes"]
    assert night.figures()[name] == (bye, 0.5)


@pytest.mark.parametrize("who", [{"players": CLUB}, {"pairs": PAIRS}])
@pytest.mark.parametrize("rank_by", ["points", "wins"])
def test_standings_follow_a_correction_and_later_draws_stay(table, who, rank_by):
    night = Night(table, **who, rank_by=rank_by)
    results = [night.round_on_paper(number) for number in (1, 2, 3)]
    rounds = night.get()["rounds"]
    night.paper(1, 2, 2000, 2001)
    results[0][1] = (2000, 2001)
    after = night.get()
    assert (after["rounds"], night.figures()) == (rounds, sums(rounds, results))
    merits = [(s[rank_by], s["points"], s["wins"]) for s in after["standings"]]
    assert merits == sorted(merits, reverse=True)
    assert [s["rank"] for s in after["standings"]] == [merits.index(m) + 1 for m in merits]


def test_people_come_and_go_and_keep_their_results(table):
    night = Night(table, players=CLUB[:8])
    night.round_on_paper(1)
    before = night.figures()
    answer = night.present(players=["NICK", *CLUB[2:8], "Al", "Jo"])
    assert (answer["players"], answer["present"]) == (
        [*CLUB[:8], "Al", "Jo"],
        [*CLUB[1:8], "Al", "Jo"],
    )
    night.round_on_paper(2)
    assert night.figures()["Ruth"] == before["Ruth"]
    assert night.get()["rounds"][1]["byes"][0] not in ("Al", "Jo")
    crowd = [f"P{n}" for n in range(195)]
    for body in ({"players": FAMILY[:3]}, {"pairs": PAIRS}, {"players": crowd}, {}):
        assert night.refusal("/present", body)[0] == 422


def test_a_pair_is_fixed_once_it_has_been_drawn(table):
    night = Night(table, pairs=PAIRS)
    mended = [["Ruth", "Al"], *PAIRS[1:]]
    assert night.present(pairs=mended)["pairs"] == [*PAIRS[1:], ["Ruth", "Al"]]
    night.draw(1)
    assert "Ruth & Al are a pair" in night.refusal("/present", {"pairs": PAIRS})[1]
    assert night.present(pairs=[["al", "ruth"], PAIRS[1]])["present"] == [*PAIRS[1], "Ruth", "Al"]


def test_the_player_drawn_has_the_result_and_not_a_substitute(table):
    night = Night(table, players=FAMILY[:4])
    [seated] = night.draw(1)
    al = [{"seat": 0, "player": "Al", "from_hand": 1}]
    night.api("PATCH", f"/games/{seated['game']}", {"substitutes": al})
    night.play(seated, *FOUR_HANDS)
    assert night.figures() == sums(night.get()["rounds"], [[(910, 810)]])
