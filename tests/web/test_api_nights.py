from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.tools.client import ScorebookClient
from tests.tools.night_client import CLUB, FAMILY, PAIRS, NightClient, compute_expected_standings
from tests.tools.samples import FOUR_HANDS, RAILROAD, REFERENCE_HAND

FOUR_HAND_RULES = {"hands": 4, "ties_stand": True}


def test_night_returns_rounds_and_standings(client):
    night = NightClient(
        client, players=FAMILY, rules="partnership", name="Friday", date="2026-12-18"
    )
    [seated] = night.draw(1)
    answer = night.enter_totals(1, 1, 620, -145)
    (a, b, c, d), [bye] = seated["players"], answer["rounds"][0]["byes"]
    lines = [(1, a, 620, 1), (1, c, 620, 1), (3, bye, 238, 0.5), (4, b, -145, 0), (4, d, -145, 0)]
    assert answer == {
        **{"id": night.id, "url": night.url, "name": "Friday", "date": "2026-12-18"},
        **{"rules": "partnership", "house_rules": FOUR_HAND_RULES, "rank_by": "points"},
        **{"movement": "draw", "bye": "average"},
        **{"players": FAMILY, "present": FAMILY, "rounds": [{"tables": [seated], "byes": [bye]}]},
        "standings": [
            {"rank": rank, "players": [name], "points": points, "wins": wins}
            | {"played": int(name != bye), "byes": int(name == bye)}
            for rank, name, points, wins in sorted(lines)
        ],
    }
    game = night.get_game(seated)
    assert (game["date"], game["house_rules"], game["sheet"]["winner"]) == (
        "2026-12-18",
        FOUR_HAND_RULES,
        0,
    )


@pytest.mark.parametrize(
    ("said", "house", "rank_by"),
    [
        ({}, FOUR_HAND_RULES, "wins"),
        ({"house_rules": {"railroad": False}}, {**FOUR_HAND_RULES, "railroad": False}, "points"),
        ({"rules": "colliers"}, FOUR_HAND_RULES, "points"),
        ({"rules": "double-deck", "house_rules": {"target": 300}}, {"target": 300}, "wins"),
        ({"rules": "partnership", "house_rules": {"hands": 6}}, {"hands": 6}, "points"),
        ({"house_rules": {"target": None}, "rank_by": "points"}, FOUR_HAND_RULES, "points"),
    ],
)
def test_night_defaults_follow_the_rule_set(client, said, house, rank_by):
    night = NightClient(client, players=FAMILY, **said).get_night()
    assert (night["house_rules"], night["rank_by"]) == (house, rank_by)


@pytest.mark.parametrize(
    ("said", "why"),
    [
        ({"players": FAMILY[:3]}, "four players or more, not 3"),
        ({"players": [*FAMILY, " ruth"]}, "ruth is listed twice"),
        ({"players": [f"P{n}" for n in range(201)]}, "200 people at most, not 201"),
        ({"players": FAMILY, "rules": "three-handed"}, "Three-handed is for 3 players"),
        ({"players": FAMILY, "rules": "six-handed"}, "tables seat four"),
        ({"players": FAMILY, "house_rules": []}, "must be a JSON object"),
        ({"players": FAMILY, "rank_by": "luck"}, "points or wins"),
        ({"players": FAMILY, "pairs": PAIRS}, "either"),
        ({"players": [*FAMILY, ""]}, "cannot be empty"),
        ({"pairs": [*PAIRS, ["Al"]]}, "two names"),
        ({"pairs": [*PAIRS, ["Al", "Ruth"]]}, "Ruth is listed twice"),
        ({"pairs": PAIRS[:1]}, "not 2"),
        ({"players": FAMILY, "present": ["Al"]}, "not one of the night’s players"),
        (
            {"players": FAMILY, "rounds": [{"tables": [{"players": FAMILY[:4], "game": "g"}]}]},
            "no ro",
        ),
        ({}, "either"),
    ],
)
def test_invalid_night_is_rejected_with_the_cause(client, said, why):
    status, answer = client.call_api("POST", "/nights", said)
    assert (status, why in answer["error"]) == (422, True), answer
    assert client.call_api("GET", "/nights")[1] == {"nights": [], "next": None}


def test_nights_are_paged_and_creation_is_idempotent(client):
    for n in range(51):
        assert client.call_api("POST", "/nights", {"players": FAMILY, "id": f"n{n}"})[0] == 201
    assert client.call_api("POST", "/nights", {"players": CLUB, "id": "n0"})[1]["players"] == FAMILY
    first = client.call_api("GET", "/nights")[1]
    rest = client.api_client.get(first["next"]).json
    assert [each["id"] for each in first["nights"] + rest["nights"]] == [
        f"n{n}" for n in range(50, -1, -1)
    ]
    assert {client.call_api("GET", f"/nights/{each}")[0] for each in ("n51", "%00")} == {404}


def test_round_waits_for_every_earlier_table(client):
    night = NightClient(client, players=CLUB[:9])
    assert night.get_refusal("/rounds/2") == (409, "Round 1 must be seated first.")
    assert night.get_refusal("/rounds/0")[0] == 404
    tables = night.draw(1)
    assert night.draw(1) == tables
    assert night.get_refusal("/rounds/2") == (409, "Tables 1 and 2 have not finished round 1.")
    night.play(tables[0], RAILROAD)
    assert night.get_refusal("/rounds/2") == (409, "Table 2 has not finished round 1.")
    assert (
        sum(wins for _, wins in night.get_points_and_wins().values()) == 2
    )  # and none yet for the bye
    client.post(f"/games/{tables[1]['game']}/delete")
    assert sum(wins for _, wins in night.get_points_and_wins().values()) == 2.5
    assert {night.get_points_and_wins()[name] for name in tables[1]["players"]} == {(0, 0)}
    assert len(night.draw(2)) == 2


def test_concurrent_draws_create_one_round(app, client):
    night = NightClient(client, players=CLUB)
    others = [NightClient(ScorebookClient(app), night.id) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        draws = list(pool.map(lambda each: each.draw(1), others))
    assert all(each == draws[0] for each in draws)
    assert (len(night.get_night()["rounds"]), len(client.list_games())) == (1, 5)


@pytest.mark.parametrize(
    "said",
    [{}, {"house_rules": {"target": 500}}, {"rules": "colliers", "house_rules": {"hands": 2}}],
)
def test_entered_totals_end_any_game_and_can_be_corrected(client, said):
    night = NightClient(client, players=FAMILY[:4], **said)
    [seated] = night.draw(1)
    for totals, winner in (((0, 0), None), ((100, 700), 1), ((90, 90), None), ((-5, -10), 0)):
        night.enter_totals(1, 1, *totals)
        sheet = night.get_game(seated)["sheet"]
        assert (sheet["totals"], sheet["finished"], sheet["winner"]) == ([*totals], True, winner)


def test_invalid_totals_are_rejected(client):
    night = NightClient(client, players=FAMILY)
    [seated], path = night.draw(1), "/rounds/1/tables/1"
    for totals in ([1], [1, "2"], [1, 10**7], None):
        assert night.get_refusal(path, {"totals": totals})[0] == 422
    for missing in ("/rounds/1/tables/2", "/rounds/1/tables/0", "/rounds/2/tables/1"):
        assert night.get_refusal(missing, {"totals": [1, 2]})[0] == 404
    night.play(seated, REFERENCE_HAND)
    assert night.get_refusal(path, {"totals": [1, 2]})[0] == 409
    assert night.get_game(seated)["sheet"]["totals"] == [-285, 140]


@pytest.mark.parametrize(("totals", "bye"), [((1, 0), 1), ((-1, 0), 0), ((-3, 0), -1)])
def test_bye_points_round_half_up(client, totals, bye):
    night = NightClient(client, players=FAMILY)
    night.draw(1)
    [name] = night.enter_totals(1, 1, *totals)["rounds"][0]["byes"]
    assert night.get_points_and_wins()[name] == (bye, 0.5)


@pytest.mark.parametrize("who", [{"players": CLUB}, {"pairs": PAIRS}])
@pytest.mark.parametrize("rank_by", ["points", "wins"])
def test_standings_follow_a_correction_and_later_draws_stay(client, who, rank_by):
    night = NightClient(client, **who, rank_by=rank_by)
    results = [night.enter_round_totals(number) for number in (1, 2, 3)]
    rounds = night.get_night()["rounds"]
    night.enter_totals(1, 2, 2000, 2001)
    results[0][1] = (2000, 2001)
    after = night.get_night()
    assert (after["rounds"], night.get_points_and_wins()) == (
        rounds,
        compute_expected_standings(rounds, results),
    )
    merits = [(s[rank_by], s["points"], s["wins"]) for s in after["standings"]]
    assert merits == sorted(merits, reverse=True)
    assert [s["rank"] for s in after["standings"]] == [merits.index(m) + 1 for m in merits]


def test_attendance_changes_keep_earlier_results(client):
    night = NightClient(client, players=CLUB[:8])
    night.enter_round_totals(1)
    before = night.get_points_and_wins()
    answer = night.set_present(players=["NICK", *CLUB[2:8], "Al", "Jo"])
    assert (answer["players"], answer["present"]) == (
        [*CLUB[:8], "Al", "Jo"],
        [*CLUB[1:8], "Al", "Jo"],
    )
    night.enter_round_totals(2)
    assert night.get_points_and_wins()["Ruth"] == before["Ruth"]
    assert night.get_night()["rounds"][1]["byes"][0] not in ("Al", "Jo")
    crowd = [f"P{n}" for n in range(195)]
    for body in ({"players": FAMILY[:3]}, {"pairs": PAIRS}, {"players": crowd}, {}):
        assert night.get_refusal("/present", body)[0] == 422


def test_pair_is_fixed_once_it_has_been_drawn(client):
    night = NightClient(client, pairs=PAIRS)
    fixed = [["Ruth", "Al"], *PAIRS[1:]]
    assert night.set_present(pairs=fixed)["pairs"] == [*PAIRS[1:], ["Ruth", "Al"]]
    night.draw(1)
    assert "Ruth & Al are a pair" in night.get_refusal("/present", {"pairs": PAIRS})[1]
    assert night.set_present(pairs=[["al", "ruth"], PAIRS[1]])["present"] == [
        *PAIRS[1],
        "Ruth",
        "Al",
    ]


def test_result_goes_to_the_drawn_player_not_the_substitute(client):
    night = NightClient(client, players=FAMILY[:4])
    [seated] = night.draw(1)
    al = [{"seat": 0, "player": "Al", "from_hand": 1}]
    night.call_api("PATCH", f"/games/{seated['game']}", {"substitutes": al})
    night.play(seated, *FOUR_HANDS)
    assert night.get_points_and_wins() == compute_expected_standings(
        night.get_night()["rounds"], [[(910, 810)]]
    )
