"""A scorebook's name and key, and a phone's way out of it."""

import pytest

from scorekeeper.book import queries, scorebooks
from tests.conftest import running
from tests.tools.table import Table, fields, words


@pytest.fixture
def app(tmp_path, database_url):
    with running(tmp_path, database_url, public=True) as app:
        yield app


@pytest.fixture
def club(app, table):
    table.post("/scorebook", name="The Millers")
    club = Table(app, new_book=True)
    club.post("/scorebook", name="Friday club")
    return club


def watch_link(table):
    game = table.create()
    table.post(game["url"] + "/watch", watch="on")
    return f"/watch/{queries.get_game(table.book, game['id']).watch}"


def test_a_scorebook_has_a_name_that_can_be_changed(table):
    assert "Our scorebook" in words(table.page("/"))
    assert "&lt;The&gt; Millers" in table.post("/scorebook", name=" <The>  Millers ").text
    for bad, cause in ((" ", "cannot be empty"), ("x" * 61, "60 characters at most")):
        refused = table.post("/scorebook", name=bad)
        assert (refused.status_code, cause in words(refused)) == (422, True)
    assert "To join “<The> Millers”" in words(table.page("/invite"))


def test_a_new_key_shuts_out_all_but_the_phone_that_made_it(app, table, club):
    other, links = Table(app), [watch_link(table), watch_link(club)]
    shown = table.post("/scorebook/key", **fields(table.page("/scorebook/key").text))
    key = scorebooks.get_key(table.book)
    assert key != table.key
    assert f"Write the new key down: {key.replace('-', ' ')}" in words(shown)
    assert [each.page("/").status_code for each in (table, other, club)] == [200, 401, 200]
    assert [app.test_client().get(link).status_code for link in links] == [404, 200]


def test_the_command_ends_watch_links_too(table):
    link = watch_link(table)
    scorebooks.replace_key(table.book)
    assert [table.page(link + end).status_code for end in ("", "/version")] == [404, 404]


def test_a_lost_reply_or_a_double_tap_does_not_lock_the_family_out(table):
    form = fields(table.page("/scorebook/key").text)
    cookie = table.phone.get_cookie("scorekeeper").value
    for _ in range(3):
        assert table.post("/scorebook/key", **form).status_code == 200
        table.phone.set_cookie("scorekeeper", cookie)
    assert form["offered"].replace("-", " ") in words(table.page("/invite"))


def test_a_key_cannot_be_chosen(table):
    table.page("/scorebook/key")
    refused = [table.post("/scorebook/key", offered=key).status_code for key in ("", "1234")]
    assert (refused, scorebooks.get_key(table.book)) == ([409, 409], table.key)


def test_signing_out_shows_the_key_first_and_touches_no_other_phone(app, table):
    other = Table(app)
    assert table.key.replace("-", " ") in words(table.page("/scorebook/sign-out"))
    assert "Welcome to the table" in words(table.post("/scorebook/sign-out"))
    assert [each.page("/").status_code for each in (table, other)] == [401, 200]


@pytest.mark.parametrize("way", ["link", "typed", "start"])
def test_a_phone_is_asked_before_it_leaves_its_scorebook(table, club, way):
    if way == "start":
        action, name, asked = "/start", "Cabin", table.post("/start", name="Cabin")
    else:
        action, name = "/join", "Friday club"
        asked = (
            table.page(f"/join/{club.key}") if way == "link" else table.post(action, key=club.key)
        )
    assert "Leave “The Millers” and" in words(asked)
    assert table.key.replace("-", " ") in words(asked)
    assert "The Millers" in words(table.page("/"))
    table.post(action, **fields(asked.text, action))
    assert name in words(table.page("/"))


def test_an_old_answer_does_not_drop_a_scorebook_joined_since(table, club):
    old = fields(table.post("/start").text)
    table.post("/join", **fields(table.page(f"/join/{club.key}").text))
    assert "Leave “Friday club” and start" in words(table.post("/start", **old))


def test_a_phone_with_nothing_to_lose_is_not_asked(app, table, club):
    scorebooks.replace_key(table.book)
    for phone in (app.test_client(), club.phone, table.phone):
        assert phone.get(f"/join/{club.key}").location == "/"
        assert "Friday club" in phone.get("/").text
