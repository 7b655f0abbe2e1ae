import pytest

from scorekeeper.pinochle import hand
from scorekeeper.pinochle.validation import games, rules
from tests.tools.samples import FOUR_HANDS, PLAYERS, RAILROAD, REFERENCE, THREE_HANDS, said


def test_a_game_comes_back_with_its_sheet(table):
    hands = [REFERENCE, {"passed": True}, RAILROAD]
    game = table.create(*hands, first_dealer=3, date="2026-12-25")
    assert (game["hands"], game["players"], game["rules"]) == (hands, PLAYERS, "firehouse")
    assert game["sheet"]["hands"][0] == {
        "dealer": 3,
        "outcome": "set",
        "scores": [-285, 140],
        "totals": [-285, 140],
    }
    assert {**game["sheet"], "hands": None} == {
        "hands": None,
        "totals": [-265, 490],
        "finished": True,
        "winner": 1,
        "ended_by": "railroad",
    }
    assert table.get(game) == game
    assert table.page(game["url"]).status_code == 200


def test_posting_an_id_again_creates_nothing(table):
    game = table.create(REFERENCE, id="my-own-id")
    again = table.program.post("/api/games", json=game)
    assert (again.status_code, again.json, table.games()) == (200, game, [game])


def test_the_list_is_newest_first_and_paged(table):
    made = [table.create(date=f"2026-01-{n // 2 + 1:02}")["id"] for n in range(53)]
    first = table.program.get("/api/games").json
    second = table.program.get(first["next"]).json
    assert [game["id"] for game in first["games"] + second["games"]] == made[::-1]
    assert second["next"] is None


def test_the_etag_guards_a_change_but_not_a_repeat(table):
    game = table.create()
    url = f"/api/games/{game['id']}"
    tag = {"If-Match": table.program.get(url).headers["ETag"]}
    assert table.program.get(url, headers={"If-None-Match": tag["If-Match"]}).status_code == 304
    first = table.put(game, 1, REFERENCE, headers=tag)
    assert table.put(game, 1, REFERENCE, headers=tag).json == first.json
    assert table.put(game, 1, THREE_HANDS[0], headers=tag).status_code == 412
    assert table.totals(game) == [-285, 140]


def test_removing_needs_the_current_etag_and_renumbers(table):
    game = table.create(*THREE_HANDS)
    url = f"/api/games/{game['id']}/hands/1"
    assert table.program.delete(url).status_code == 428
    tag = {"If-Match": f'"{game["version"]}"'}
    assert table.program.delete(url, headers=tag).json["hands"] == THREE_HANDS[1:]
    assert table.program.delete(url, headers=tag).status_code == 412


def test_a_finished_game_takes_corrections_but_no_new_hand(table):
    game = table.create(*FOUR_HANDS)
    assert table.put(game, 5, REFERENCE).status_code == 409
    assert table.put(game, 1, REFERENCE).json["sheet"]["winner"] == 1


def test_hands_cannot_be_skipped_or_left_open(table):
    game = table.create(REFERENCE, {"bidder": 1})
    assert [table.put(game, n, REFERENCE).status_code for n in (0, 3, 4)] == [404, 409, 404]
    assert table.put(game, 1, {"bidder": 0}).status_code == 422
    assert table.get(game) == game


def test_a_correction_is_refused_as_a_first_entry_would_be(table):
    game = table.create(*THREE_HANDS)
    refused = table.put(game, 2, {**THREE_HANDS[1], "cards": [120, 140]})
    assert refused.status_code == 422
    assert refused.json == {
        "error": "Card points of 120 and 140 add up to 260, not 250.",
        "field": "cards",
    }
    assert table.get(game) == game


def test_unreadable_bodies_get_a_sentence_and_store_nothing(table):
    for body, status in [
        (b"{", 400),
        (b"", 400),
        (b"\xff\xfe{", 400),
        (b"[" * 100_000, 400),
        (b"9" * 5000, 400),
        (b"[]", 422),
        (b"null", 422),
        (b'{"players": 1, "players": 2}', 422),
        (b" " * 1_000_001, 413),
    ]:
        response = table.program.post("/api/games", data=body, content_type="application/json")
        assert response.status_code == status, body[:20]
        assert response.json["error"].endswith(".")
    assert table.games() == []


ODD = [
    None,
    True,
    -1,
    2**70,
    1.5,
    float("nan"),
    "",
    "\0",
    "\ud800",
    [],
    [[]],
    [None, None],
    {},
    {"\ud800": []},
]


@pytest.mark.parametrize("database_url", [None])
def test_no_value_in_any_key_gives_a_500(table):
    bodies = [
        body
        for value in ODD
        for body in (
            *({**said(), key: value} for key in games.KEYS),
            *(said({**REFERENCE, key: value}) for key in hand.HandKey),
            *(said({key: value}, rules="colliers") for key in hand.HandKey),
            *(said(REFERENCE, house_rules={key: value}) for key in rules.KEYS),
        )
    ]
    assert {table.program.post("/api/games", json=body).status_code for body in bodies} == {
        201,
        422,
    }
    assert {table.page(game["url"]).status_code for game in table.games()} == {200}


def test_no_address_gives_a_500(table):
    game = table.create(REFERENCE)
    for url in (
        "/api/games/%00",
        "/games/%00/version",
        "/api/games?after=%00",
        "/join/%00",
        "/static/x/y",
    ):
        assert 300 <= table.program.get(url).status_code < 500, url
    assert table.put(game, "9" * 5000, REFERENCE).status_code == 404
