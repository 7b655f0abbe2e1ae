import math
import time
from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.book import scorebooks
from tests.tools.client import extract_text, parse_hidden_fields


def test_visitor_is_asked_for_the_key_and_may_type_it_with_spaces(app, client):
    stranger = app.test_client()
    page = stranger.get(client.create_game()["url"])
    assert (page.status_code, "Ruth" in page.text) == (401, False)
    form = parse_hidden_fields(page.text)
    wrong = stranger.post("/join", data={**form, "key": "1234"})
    assert "20 digits, but you typed 4" in extract_text(wrong)
    typed = {**form, "key": client.key.replace("-", " ")}
    assert "Ruth" in stranger.post("/join", data=typed, follow_redirects=True).text


def test_key_has_over_sixty_bits(client):
    assert sum(c.isdigit() for c in client.key) * math.log2(10) > 60


def test_key_guessing_is_rate_limited_without_blocking_joined_phones(app, client):
    guesser = app.test_client()
    guesser.environ_base["REMOTE_ADDR"] = "127.0.0.2"
    assert [guesser.get(f"/join/{n}").status_code for n in range(12)] == [401] * 10 + [429] * 2
    assert guesser.get(f"/join/{client.key}").status_code == 429
    bearer = [
        app.test_client().get("/api/games", headers={"Authorization": f"Bearer {n}"})
        for n in range(11)
    ]
    assert bearer[-1].status_code == 429
    assert (client.get_page("/").status_code, client.list_games()) == (200, [])


def test_joined_phone_and_its_open_page_still_work_a_year_later(client, monkeypatch):
    game = client.create_game()
    form = client.get_form(game)
    cookie = client.phone.get_cookie("scorekeeper")
    assert cookie.http_only
    assert not cookie.secure
    assert cookie.expires > datetime.now(UTC) + timedelta(days=365)
    later = time.time() + 365 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.send_answer(game, form, 0).status_code == 200


@pytest.mark.parametrize("seconds", [-120, -400 * 86400, 400 * 86400])
def test_taps_work_after_the_clock_changes(client, monkeypatch, seconds):
    game = client.create_game()
    form, then = client.get_form(game), time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: then)
    assert client.send_answer(game, form, 0).status_code == 200
    assert client.get_game(game)["hands"] == [{"bidder": 0}]


def test_new_key_signs_every_phone_out(app, client):
    game = client.create_game()
    scorebooks.replace_key(client.book)
    answers = [
        client.get_page("/"),
        client.get_page(game["url"] + "/version"),
        client.api_client.get("/api/games"),
    ]
    assert [answer.status_code for answer in answers] == [401] * 3


def test_write_without_csrf_token_is_rejected(client):
    game = client.create_game()
    assert (
        client.phone.post(
            game["url"] + "/tap", data={"hand": 1, "fact": "bidder", "value": 0}
        ).status_code
        == 400
    )
    assert client.phone.post("/api/games", json=game).status_code == 400
    assert client.list_games() == [game]


def test_pages_forbid_inline_code_and_escape_names(client):
    game = client.create_game(players=["<b>Al", '"><script>', "{{7*7}}", "J"])
    for url in ("/", "/new", game["url"], game["url"] + "/sheet", game["url"] + "/details"):
        page = client.get_page(url)
        assert "&lt;b&gt;Al" in page.text
        assert "<script>" not in page.text
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
