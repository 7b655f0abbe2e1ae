import pytest

from scorekeeper.pinochle import hand
from scorekeeper.pinochle.validation import games, rules
from tests.tools.samples import (
    FOUR_HANDS,
    PLAYERS,
    RAILROAD,
    REFERENCE_HAND,
    THREE_HANDS,
    make_game_json,
)


def test_created_game_is_returned_with_its_sheet(client):
    hands = [REFERENCE_HAND, {"passed": True}, RAILROAD]
    game = client.create_game(*hands, first_dealer=3, date="2026-12-25")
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
    assert client.get_game(game) == game
    assert client.get_page(game["url"]).status_code == 200


def test_posting_an_id_again_creates_nothing(client):
    game = client.create_game(REFERENCE_HAND, id="my-own-id")
    again = client.api_client.post("/api/games", json=game)
    assert (again.status_code, again.json, client.list_games()) == (200, game, [game])


def test_list_is_newest_first_and_paged(client):
    made = [client.create_game(date=f"2026-01-{n // 2 + 1:02}")["id"] for n in range(53)]
    first = client.api_client.get("/api/games").json
    second = client.api_client.get(first["next"]).json
    assert [game["id"] for game in first["games"] + second["games"]] == made[::-1]
    assert second["next"] is None


def test_stale_etag_rejects_a_change_but_allows_a_repeat(client):
    game = client.create_game()
    url = f"/api/games/{game['id']}"
    tag = {"If-Match": client.api_client.get(url).headers["ETag"]}
    assert client.api_client.get(url, headers={"If-None-Match": tag["If-Match"]}).status_code == 304
    first = client.put_hand(game, 1, REFERENCE_HAND, headers=tag)
    assert client.put_hand(game, 1, REFERENCE_HAND, headers=tag).json == first.json
    assert client.put_hand(game, 1, THREE_HANDS[0], headers=tag).status_code == 412
    assert client.get_totals(game) == [-285, 140]


def test_removing_needs_the_current_etag_and_renumbers(client):
    game = client.create_game(*THREE_HANDS)
    url = f"/api/games/{game['id']}/hands/1"
    assert client.api_client.delete(url).status_code == 428
    tag = {"If-Match": f'"{game["version"]}"'}
    assert client.api_client.delete(url, headers=tag).json["hands"] == THREE_HANDS[1:]
    assert client.api_client.delete(url, headers=tag).status_code == 412


def test_finished_game_accepts_corrections_but_no_new_hand(client):
    game = client.create_game(*FOUR_HANDS)
    assert client.put_hand(game, 5, REFERENCE_HAND).status_code == 409
    assert client.put_hand(game, 1, REFERENCE_HAND).json["sheet"]["winner"] == 1


def test_hands_cannot_be_skipped_or_left_open(client):
    game = client.create_game(REFERENCE_HAND, {"bidder": 1})
    assert [client.put_hand(game, n, REFERENCE_HAND).status_code for n in (0, 3, 4)] == [
        404,
        409,
        404,
    ]
    assert client.put_hand(game, 1, {"bidder": 0}).status_code == 422
    assert client.get_game(game) == game


def test_correction_is_validated_like_a_new_hand(client):
    game = client.create_game(*THREE_HANDS)
    refused = client.put_hand(game, 2, {**THREE_HANDS[1], "cards": [120, 140]})
    assert refused.status_code == 422
    assert refused.json == {
        "error": "Card points of 120 and 140 add up to 260, not 250.",
        "field": "cards",
    }
    assert client.get_game(game) == game


def test_malformed_body_gives_an_error_and_stores_nothing(client):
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
        response = client.api_client.post("/api/games", data=body, content_type="application/json")
        assert response.status_code == status, body[:20]
        assert response.json["error"].endswith(".")
    assert client.list_games() == []


INVALID_VALUES = [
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


@pytest.mark.slow
@pytest.mark.parametrize("database_url", [None])
def test_no_value_in_any_key_gives_a_500(client):
    bodies = [
        body
        for value in INVALID_VALUES
        for body in (
            *({**make_game_json(), key: value} for key in games.KEYS),
            *(make_game_json({**REFERENCE_HAND, key: value}) for key in hand.HandKey),
            *(make_game_json({key: value}, rules="colliers") for key in hand.HandKey),
            *(make_game_json(REFERENCE_HAND, house_rules={key: value}) for key in rules.KEYS),
        )
    ]
    assert {client.api_client.post("/api/games", json=body).status_code for body in bodies} == {
        201,
        422,
    }
    assert {client.get_page(game["url"]).status_code for game in client.list_games()} == {200}


def test_malformed_url_never_gives_a_500(client):
    game = client.create_game(REFERENCE_HAND)
    for url in (
        "/api/games/%00",
        "/games/%00/version",
        "/api/games?after=%00",
        "/join/%00",
        "/static/x/y",
    ):
        assert 300 <= client.api_client.get(url).status_code < 500, url
    assert client.put_hand(game, "9" * 5000, REFERENCE_HAND).status_code == 404
