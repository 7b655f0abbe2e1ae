"""Renaming a scorebook, replacing its key, and signing out."""

import pytest

from scorekeeper.book import queries, scorebooks
from tests.conftest import open_app
from tests.tools.client import ScorebookClient, extract_text, parse_hidden_fields


@pytest.fixture
def app(tmp_path, database_url):
    with open_app(tmp_path, database_url, public=True) as app:
        yield app


@pytest.fixture
def club(app, client):
    client.post("/scorebook", name="The Millers")
    club = ScorebookClient(app, new_book=True)
    club.post("/scorebook", name="Friday club")
    return club


def create_watch_link(client):
    game = client.create_game()
    client.post(game["url"] + "/watch", watch="on")
    return f"/watch/{queries.get_game(client.book, game['id']).watch}"


def test_scorebook_can_be_renamed(client):
    assert "Our scorebook" in extract_text(client.get_page("/"))
    assert "&lt;The&gt; Millers" in client.post("/scorebook", name=" <The>  Millers ").text
    for bad, cause in ((" ", "cannot be empty"), ("x" * 61, "60 characters at most")):
        refused = client.post("/scorebook", name=bad)
        assert (refused.status_code, cause in extract_text(refused)) == (422, True)
    assert "To join “<The> Millers”" in extract_text(client.get_page("/invite"))


def test_new_key_signs_out_all_but_the_phone_that_made_it(app, client, club):
    other, links = ScorebookClient(app), [create_watch_link(client), create_watch_link(club)]
    shown = client.post(
        "/scorebook/key", **parse_hidden_fields(client.get_page("/scorebook/key").text)
    )
    key = scorebooks.get_key(client.book)
    assert key != client.key
    assert f"Write the new key down: {key.replace('-', ' ')}" in extract_text(shown)
    assert [each.get_page("/").status_code for each in (client, other, club)] == [200, 401, 200]
    assert [app.test_client().get(link).status_code for link in links] == [404, 200]


def test_replacing_the_key_revokes_watch_links(client):
    link = create_watch_link(client)
    scorebooks.replace_key(client.book)
    assert [client.get_page(link + end).status_code for end in ("", "/version")] == [404, 404]


def test_repeated_key_replacement_does_not_lock_the_phone_out(client):
    form = parse_hidden_fields(client.get_page("/scorebook/key").text)
    cookie = client.phone.get_cookie("scorekeeper").value
    for _ in range(3):
        assert client.post("/scorebook/key", **form).status_code == 200
        client.phone.set_cookie("scorekeeper", cookie)
    assert form["offered"].replace("-", " ") in extract_text(client.get_page("/invite"))


def test_key_cannot_be_chosen(client):
    client.get_page("/scorebook/key")
    refused = [client.post("/scorebook/key", offered=key).status_code for key in ("", "1234")]
    assert (refused, scorebooks.get_key(client.book)) == ([409, 409], client.key)


def test_signing_out_shows_the_key_first_and_affects_no_other_phone(app, client):
    other = ScorebookClient(app)
    assert client.key.replace("-", " ") in extract_text(client.get_page("/scorebook/sign-out"))
    assert "Welcome to the table" in extract_text(client.post("/scorebook/sign-out"))
    assert [each.get_page("/").status_code for each in (client, other)] == [401, 200]


@pytest.mark.parametrize("way", ["link", "typed", "start"])
def test_phone_is_asked_before_it_leaves_its_scorebook(client, club, way):
    if way == "start":
        action, name, asked = "/start", "Cabin", client.post("/start", name="Cabin")
    else:
        action, name = "/join", "Friday club"
        asked = (
            client.get_page(f"/join/{club.key}")
            if way == "link"
            else client.post(action, key=club.key)
        )
    assert "Leave “The Millers” and" in extract_text(asked)
    assert client.key.replace("-", " ") in extract_text(asked)
    assert "The Millers" in extract_text(client.get_page("/"))
    client.post(action, **parse_hidden_fields(asked.text, action))
    assert name in extract_text(client.get_page("/"))


def test_stale_confirmation_does_not_leave_a_newly_joined_scorebook(client, club):
    old = parse_hidden_fields(client.post("/start").text)
    client.post("/join", **parse_hidden_fields(client.get_page(f"/join/{club.key}").text))
    assert "Leave “Friday club” and start" in extract_text(client.post("/start", **old))


def test_phone_with_no_other_scorebook_joins_without_confirmation(app, client, club):
    scorebooks.replace_key(client.book)
    for phone in (app.test_client(), club.phone, client.phone):
        assert phone.get(f"/join/{club.key}").location == "/"
        assert "Friday club" in phone.get("/").text
