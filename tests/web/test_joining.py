import math
import time
from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.book import scorebooks
from tests.tools.table import fields, words


def test_a_stranger_is_asked_for_the_key_and_can_type_it_loosely(app, table):
    stranger = app.test_client()
    page = stranger.get(table.create()["url"])
    assert (page.status_code, "Ruth" in page.text) == (401, False)
    form = fields(page.text)
    wrong = stranger.post("/join", data={**form, "key": "1234"})
    assert "20 digits, and that has 4" in words(wrong)
    typed = {**form, "key": table.key.replace("-", " ")}
    assert "Ruth" in stranger.post("/join", data=typed, follow_redirects=True).text


def test_the_key_has_over_sixty_bits(table):
    assert sum(c.isdigit() for c in table.key) * math.log2(10) > 60


def test_guessing_is_stopped_without_shutting_out_those_who_have_the_key(app, table):
    guesser = app.test_client()
    guesser.environ_base["REMOTE_ADDR"] = "127.0.0.2"
    assert [guesser.get(f"/join/{n}").status_code for n in range(12)] == [401] * 10 + [429] * 2
    assert guesser.get(f"/join/{table.key}").status_code == 429
    bearer = [
        app.test_client().get("/api/games", headers={"Authorization": f"Bearer {n}"})
        for n in range(11)
    ]
    assert bearer[-1].status_code == 429
    assert (table.page("/").status_code, table.games()) == (200, [])


def test_a_joined_phone_and_its_open_page_still_work_a_year_later(table, monkeypatch):
    game = table.create()
    form = table.form(game)
    cookie = table.phone.get_cookie("scorekeeper")
    assert cookie.http_only
    assert not cookie.secure
    assert cookie.expires > datetime.now(UTC) + timedelta(days=365)
    later = time.time() + 365 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert table.send(game, form, 0).status_code == 200


@pytest.mark.parametrize("seconds", [-120, -400 * 86400, 400 * 86400])
def test_play_goes_on_when_the_clock_is_changed(table, monkeypatch, seconds):
    game = table.create()
    form, then = table.form(game), time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: then)
    assert table.send(game, form, 0).status_code == 200
    assert table.get(game)["hands"] == [{"bidder": 0}]


def test_a_new_key_signs_every_phone_out(app, table):
    game = table.create()
    scorebooks.replace_key(table.book)
    answers = [
        table.page("/"),
        table.page(game["url"] + "/version"),
        table.program.get("/api/games"),
    ]
    assert [answer.status_code for answer in answers] == [401] * 3


def test_a_write_with_only_the_cookie_is_refused(table):
    game = table.create()
    assert (
        table.phone.post(
            game["url"] + "/tap", data={"hand": 1, "fact": "bidder", "value": 0}
        ).status_code
        == 400
    )
    assert table.phone.post("/api/games", json=game).status_code == 400
    assert table.games() == [game]


def test_pages_allow_no_inline_code_and_names_stay_text(table):
    game = table.create(players=["<b>Al", '"><script>', "{{7*7}}", "J"])
    for url in ("/", "/new", game["url"], game["url"] + "/sheet", game["url"] + "/details"):
        page = table.page(url)
        assert "&lt;b&gt;Al" in page.text
        assert "<script>" not in page.text
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
