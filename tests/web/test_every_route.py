"""Walks the whole URL map, so a new route is covered the moment it exists."""

import re

import pytest

from scorekeeper.book import queries, saved_rules
from scorekeeper.pinochle.validation.rules import read_rules
from tests.conftest import running
from tests.tools.samples import FOUR_HANDS, REFERENCE
from tests.tools.table import Table, fields, words

SECRETS = ["Secretary", "Secretive", "Secreta", "Secreto"]
OPEN = {"joining.link", "joining.typed", "joining.start", "home.health"}
WATCH = {"together.watch", "together.watch_version"}


@pytest.fixture(params=["on", "evening"])
def private(app, table, request):
    """A game with a watch link, in a scorebook where every name and note says Secret."""
    game = table.create(*FOUR_HANDS, players=SECRETS, note="Secret")
    table.change(game, 1, "meld.0", 140)
    table.post(game["url"] + "/watch", watch=request.param)
    saved_rules.save(table.book, "Secret", read_rules(None, {"hands": 6}))
    stored = queries.get(table.book, game["id"])
    return {**table.get(game), "watch": stored.watch or stored.evening_watch}


def walk(app, client, game, token="0"):
    """Yields the endpoint and the reply of every route and method, aimed at this game."""
    csrf = fields(client.get("/join").text)["csrf_token"]
    values = {"game_id": game["id"], "number": 1, "key": token, "token": token}
    values |= {"kind": "json", "action": "undo"}
    form = {
        "csrf_token": csrf,
        "hand": 1,
        "fact": "bid",
        "seen": 305,
        "value": 2,
        "to": "deleted",
        "key": token,
    }
    form |= {"player": SECRETS[0], "name": "Taken", "forget": "yes", "watch": "off"}
    # Signing out comes last, or the rest would be walked as a stranger.
    for rule in sorted(app.url_map.iter_rules(), key=lambda r: r.endpoint == "keys.sign_out"):
        path = rule.build({key: values[key] for key in rule.arguments})[1]
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            for query in ({}, {"game": game["id"]}, {"name": "Secret", "rules": "house:Secret"}):
                body = {"json": REFERENCE} if path.startswith("/api") else {"data": form}
                headers = {"X-CSRFToken": csrf, "If-Match": "*"}
                reply = client.open(
                    path, method=method, query_string=query, headers=headers, **body
                )
                shown = re.sub(rb"[?&][^\"]*", b"", reply.data)
                assert b"Secret" not in shown or rule.endpoint in WATCH, (method, path)
                yield rule, reply


def everything(table):
    return table.page("/export.json").json, table.games(), table.page("/invite").status_code


@pytest.mark.parametrize("holds", ["nothing", "the watch link", "the watch link as a key"])
def test_without_the_key_every_route_is_shut(app, table, private, holds):
    before, client = everything(table), app.test_client()
    token = "0" if holds == "nothing" else private["watch"]
    if holds == "the watch link as a key":
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    seen = set()
    for rule, reply in walk(app, client, private, token):
        seen.add(rule.endpoint)
        if rule.endpoint in WATCH:
            assert reply.status_code == (404 if holds == "nothing" else 200)
            assert table.key not in reply.text
        elif rule.endpoint not in OPEN:
            assert reply.status_code == 401, rule
    assert seen == set(app.view_functions) > OPEN | WATCH
    assert everything(table) == before


@pytest.mark.parametrize("client", ["phone", "program"])
def test_another_scorebook_sees_and_changes_nothing(app, table, private, client):
    before, neighbour = everything(table), Table(app, new_book=True)
    neighbour.create(*FOUR_HANDS)
    for rule, reply in walk(app, getattr(neighbour, client), private):
        assert reply.status_code < 500
        if "game_id" in rule.arguments:
            assert reply.status_code == 404, rule
    assert neighbour.create(id=private["id"])["hands"] == []
    assert everything(table) == before
    assert table.page(f"/watch/{private['watch']}").status_code == 200


def test_a_watch_link_can_be_turned_off_for_good(app, table, private):
    url, watcher = f"/watch/{private['watch']}", app.test_client()
    page = watcher.get(url)
    assert "Secretive & Secreto win" in words(page)
    assert not re.search("<form|<a |Set-Cookie", page.text + str(page.headers))
    for state in ("off", "on", "evening"):
        table.post(private["url"] + "/watch", watch=state)
        assert watcher.get(url).status_code == watcher.get(url + "/version").status_code == 404


def test_visitors_start_scorebooks_only_in_public_and_only_a_few(tmp_path, database_url, table):
    assert table.post("/start").status_code == 404
    with running(tmp_path / "data", database_url, public=True) as public:
        replies = [
            phone.post("/start", data=fields(phone.get("/").text, "/start"), follow_redirects=True)
            for phone in (public.test_client() for _ in range(6))
        ]
    assert [reply.status_code for reply in replies] == [200] * 5 + [429]
    assert "Write its key down" in words(replies[0])
    assert table.key not in replies[0].text


def test_the_invitation_gives_addresses_that_work_from_a_phone(app, table):
    app.config.update(HOME_HOST="table.test", LOCAL_NAME="kitchen.local")
    page = table.page("/invite")
    assert f"open http://table.test/ and type the key: {table.key.replace('-', ' ')}" in words(page)
    assert f"http://kitchen.local/join/{table.key}" in page.text


def test_the_invitation_lists_the_other_addresses_and_mends_a_name_that_is_no_host(app, table):
    app.config.update(HOME_HOST="table.test", OTHER_HOSTS=["wired.test"])
    page = table.program.get("/invite", "http://localhost:8250", headers={"Host": "moms_pc:8250"})
    assert "open http://table.test:8250/ and" in words(page)
    assert "try http://wired.test:8250/" in words(page)


def test_the_home_screen_app_starts_joined_and_has_its_icon(app, table):
    manifest, fresh = table.page("/manifest.webmanifest").json, app.test_client()
    with fresh.get(manifest["icons"][0]["src"]) as icon:
        assert icon.data.startswith(b"\x89PNG")
    assert "Start a game" in fresh.get(manifest["start_url"], follow_redirects=True).text


def test_health_needs_no_key(app):
    assert app.test_client().get("/health").json == {"status": "ok"}
