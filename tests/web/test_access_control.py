"""Walks the whole URL map, so a new route is covered the moment it exists."""

import json
import re

import pytest

from scorekeeper.book import queries, saved_rules, scorebooks
from scorekeeper.book.nights import NightLink
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.conftest import open_app
from tests.tools.client import ScorebookClient, extract_text, parse_hidden_fields
from tests.tools.files import receive
from tests.tools.night_client import CLUB, NightClient, enable_link
from tests.tools.samples import FOUR_HANDS, REFERENCE_HAND

SECRET_NAMES = ["Secretary", "Secretive", "Secreta", "Secreto"]
PUBLIC_ENDPOINTS = {
    "join.join_by_link",
    "join.join_by_typed_key",
    "join.start_scorebook",
    "home.check_health",
    "display.set_display_option",
}
PUBLIC_ENDPOINTS |= {"send_asset"}
NIGHT_ENDPOINTS = {
    "night_links.show_player_page",
    "night_links.pick_player_name",
    "night_links.show_board",
    "night_links.get_link_version",
}
GUEST_ENDPOINTS = {
    *(
        "play.show_game",
        "play.save_tap",
        "play.undo_redo_or_remove",
        "play.insert_hand",
        "play.preview_typed_number",
        "play.get_game_version",
    ),
    *("game_menu.show_menu", "game_menu.show_sheet", "calculator.show_calculator"),
    *("calculator.pick_cards_from_photo", "rules.show_how_to_play", "rules.show_blank_sheet"),
}
WATCH_ENDPOINTS = {"sharing.show_scoreboard", "sharing.get_watch_version"}


@pytest.fixture(params=["on", "evening"])
def private_game(app, client, request):
    """A game with a watch link, in a scorebook where every name and note says Secret."""
    game = client.create_game(*FOUR_HANDS, players=SECRET_NAMES, note="Secret")
    client.correct_fact(game, 1, "meld.0", 140)
    client.post(game["url"] + "/watch", watch=request.param)
    saved_rules.save_rules(client.book, "Secret", parse_rules(None, {"hands": 6}))
    stored = queries.get_game(client.book, game["id"])
    imported = receive(client, json.dumps({"games": [{"players": SECRET_NAMES}]}), name="Secret")
    night = NightClient(client, players=SECRET_NAMES, name="Secret")
    night.draw(1)
    for link in NightLink:
        enable_link(client, night, link)
    return {
        **client.get_game(game),
        "night": night.id,
        "import": imported.import_id,
        "watch": stored.watch or stored.evening_watch,
    }


def request_every_route(app, requester, game, token="0"):
    """Yields the endpoint and the reply of every route and method, aimed at this game."""
    csrf = parse_hidden_fields(requester.get("/join").text)["csrf_token"]
    values = {"game_id": game["id"], "number": 1, "key": token, "token": token}
    values |= {"kind": "json", "action": "undo", "night_id": game["night"], "table": 1}
    values |= {"notice": "slips", "part": "places", "name": "icon.svg"}
    values["import_id"] = game.get("import", "none")
    form = {
        "csrf_token": csrf,
        "hand": 2,
        "fact": "bidder",
        "value": 2,
        "to": "aside",
        "winner": 0,
        "key": token,
    }
    form |= {"player": SECRET_NAMES[0], "name": "Taken", "forget": "yes", "watch": "off"}
    form |= {"keep": SECRET_NAMES[0], "remove": SECRET_NAMES[1]}
    form |= {"link": NightLink.PLAYERS, "delete": "yes", "draw": 2, "who": CLUB[:2]}
    # Signing out comes last, or the rest would be walked as a stranger.
    for rule in sorted(app.url_map.iter_rules(), key=lambda r: r.endpoint == "keys.sign_out"):
        path = rule.build({key: values.get(key) for key in rule.arguments})[1]
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            named = {"name": "Secret", "rules": "house:Secret", "from": game["night"]}
            if rule.endpoint.startswith("seasons."):  # whose pages repeat the name asked for
                named = {"who": SECRET_NAMES[0].lower()}
            for query in ({}, {"game": game["id"]}, named):
                body = {"json": REFERENCE_HAND} if path.startswith("/api") else {"data": form}
                headers = {"X-CSRFToken": csrf, "If-Match": "*"}
                reply = requester.open(
                    path, method=method, query_string=query, headers=headers, **body
                )
                shown = re.sub(rb"[?&][^\"]*", b"", reply.data)
                assert b"Secret" not in shown or rule.endpoint in WATCH_ENDPOINTS, (method, path)
                yield rule, reply


def take_snapshot(client):
    return (
        client.get_page("/export.json").json,
        client.list_games(),
        client.get_page("/invite").status_code,
    )


@pytest.mark.parametrize("holds", ["nothing", "the watch link", "the watch link as a key"])
def test_every_private_route_requires_the_key(app, client, private_game, holds):
    before, requester = take_snapshot(client), app.test_client()
    token = "0" if holds == "nothing" else private_game["watch"]
    if holds == "the watch link as a key":
        requester.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    seen = set()
    for rule, reply in request_every_route(app, requester, private_game, token):
        seen.add(rule.endpoint)
        if rule.endpoint in WATCH_ENDPOINTS:
            assert reply.status_code == (404 if holds == "nothing" else 200)
            assert client.key not in reply.text
        elif rule.endpoint not in PUBLIC_ENDPOINTS:
            assert reply.status_code == (404 if rule.endpoint in NIGHT_ENDPOINTS else 401), rule
    assert seen == set(app.view_functions) > PUBLIC_ENDPOINTS | WATCH_ENDPOINTS
    assert take_snapshot(client) == before


@pytest.mark.parametrize("requester", ["phone", "api_client"])
def test_another_scorebook_sees_and_changes_nothing(app, client, private_game, requester):
    before, neighbor = take_snapshot(client), ScorebookClient(app, new_book=True)
    neighbor.create_game(*FOUR_HANDS)
    for rule, reply in request_every_route(app, getattr(neighbor, requester), private_game):
        assert reply.status_code < 500
        if {"game_id", "night_id", "import_id"} & rule.arguments:
            assert reply.status_code == 404, rule
    assert neighbor.create_game(id=private_game["id"])["hands"] == []
    assert take_snapshot(client) == before
    assert client.get_page(f"/watch/{private_game['watch']}").status_code == 200


@pytest.fixture
def club(client):
    """A night in its second round, with one hand played."""
    night = NightClient(client, players=CLUB[:8])
    night.enter_round_totals(1)
    night.play(night.draw(2)[0], REFERENCE_HAND)
    return night


def make_target(night, number):
    return {"id": night.draw(number)[0]["game"], "night": night.id}


@pytest.mark.slow
@pytest.mark.parametrize("aim", ["another game", "another night", "an earlier round", "in play"])
def test_players_link_reaches_only_current_games_of_its_night(app, client, private_game, club, aim):
    token, phone = enable_link(client, club, NightLink.PLAYERS), app.test_client()
    target = {
        "another game": private_game,
        "another night": make_target(NightClient(client, private_game["night"]), 1),
        "an earlier round": make_target(club, 1),
        "in play": make_target(club, 2),
    }[aim]
    before, reached = take_snapshot(client), set()
    assert phone.get(f"/night/{token}", follow_redirects=True).status_code == 200
    for rule, reply in request_every_route(app, phone, target, token):
        assert client.key not in reply.text
        turned_away = reply.status_code in (401, 404, 409) and b"data-game" not in reply.data
        if not turned_away and reply.location != f"/night/{token}":
            reached.add(rule.endpoint)
    own = PUBLIC_ENDPOINTS - {"join.start_scorebook", "join.join_by_link"} | NIGHT_ENDPOINTS - {
        "night_links.show_board"
    }
    assert reached == (own | GUEST_ENDPOINTS if aim == "in play" else own)
    after = take_snapshot(client)
    changed = [old["id"] for old, new in zip(before[1], after[1], strict=True) if old != new]
    assert (after[0]["nights"], changed) == (
        before[0]["nights"],
        [target["id"]] * (aim == "in play"),
    )


@pytest.mark.slow
@pytest.mark.parametrize("as_a_key", [False, True])
def test_board_link_reaches_only_the_board(app, client, private_game, club, as_a_key):
    token, screen = enable_link(client, club, NightLink.BOARD), app.test_client()
    players, before = enable_link(client, club, NightLink.PLAYERS), take_snapshot(client)
    page = screen.get(f"/board/{token}")
    assert "Tables for round 2" in extract_text(page)
    assert not re.search(f"<form|<a |Set-Cookie|{players}", page.text + str(page.headers))
    if as_a_key:
        screen.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    replies = request_every_route(app, screen, make_target(club, 2), token)
    reached = {rule.rule for rule, reply in replies if reply.status_code not in (401, 404)}
    open_to_all = {"/join", "/health", "/display", app.config["ASSETS"] + "/<name>"}
    assert reached == {"/board/<token>", "/board/<token>/version", *open_to_all}
    assert take_snapshot(client) == before


@pytest.mark.parametrize("how", ["turned off", "made again", "a new key"])
def test_night_links_can_be_revoked(app, client, club, how):
    phone, game = app.test_client(), f"/games/{make_target(club, 2)['id']}"
    urls = [f"/night/{enable_link(client, club, NightLink.PLAYERS)}", game]
    urls.append(f"/board/{enable_link(client, club, NightLink.BOARD)}")
    assert [phone.get(url).status_code for url in urls] == [303, 200, 200]
    if how == "a new key":
        scorebooks.replace_key(client.book)
    for link in NightLink if how != "a new key" else ():
        client.post(club.url + "/links", link=link)
        assert how == "turned off" or enable_link(client, club, link) not in "".join(urls)
    assert [phone.get(url).status_code for url in [*urls[::-1], game]] == [404, 303, 404, 401]


def test_phone_from_another_scorebook_plays_at_the_club_and_keeps_its_own(app, client, club):
    visitor = ScorebookClient(app, new_book=True)
    own, game = visitor.create_game(), club.get_game(club.draw(2)[1])
    visitor.get_page(f"/night/{enable_link(client, club, NightLink.PLAYERS)}")
    for each in (own, game):
        visitor.tap(each, 2)
    assert visitor.get_game(own)["hands"] == client.get_game(game)["hands"] == [{"bidder": 2}]
    assert "manifest" not in visitor.get_page(game["url"]).text
    assert visitor.phone.post(game["url"] + "/tap", data={"hand": 1}).status_code == 400


def test_disabled_watch_link_never_works_again(app, client, private_game):
    url, watcher = f"/watch/{private_game['watch']}", app.test_client()
    page = watcher.get(url)
    assert "Secretive & Secreto win" in extract_text(page)
    assert not re.search("<form|<a |Set-Cookie", page.text + str(page.headers))
    for state in ("off", "on", "evening"):
        client.post(private_game["url"] + "/watch", watch=state)
        assert watcher.get(url).status_code == watcher.get(url + "/version").status_code == 404


def test_starting_a_scorebook_needs_public_mode_and_is_rate_limited(tmp_path, database_url, client):
    assert client.post("/start").status_code == 404
    with open_app(tmp_path / "data", database_url, public=True) as public:
        replies = [
            phone.post(
                "/start",
                data=parse_hidden_fields(phone.get("/").text, "/start"),
                follow_redirects=True,
            )
            for phone in (public.test_client() for _ in range(6))
        ]
    assert [reply.status_code for reply in replies] == [200] * 5 + [429]
    assert "Write its key down" in extract_text(replies[0])
    assert client.key not in replies[0].text


def test_invitation_gives_addresses_that_work_from_a_phone(app, client):
    app.config.update(HOME_HOST="table.test", LOCAL_NAME="kitchen.local")
    page = client.get_page("/invite")
    assert "open http://table.test/ and type this key" in extract_text(page)
    assert f"password: {client.key.replace('-', ' ')}" in extract_text(page)
    assert f"http://kitchen.local/join/{client.key}" in page.text


def test_invitation_lists_other_addresses_and_replaces_an_invalid_hostname(app, client):
    app.config.update(HOME_HOST="table.test", OTHER_HOSTS=["wired.test"])
    page = client.api_client.get(
        "/invite", "http://localhost:8250", headers={"Host": "moms_pc:8250"}
    )
    assert "open http://table.test:8250/ and" in extract_text(page)
    assert "try http://wired.test:8250/" in extract_text(page)


def test_manifest_has_an_icon_and_a_start_url_that_joins(app, client):
    manifest, fresh = client.get_page("/manifest.webmanifest").json, app.test_client()
    with fresh.get(manifest["icons"][0]["src"]) as icon:
        assert icon.data.startswith(b"\x89PNG")
    assert "Start a game" in fresh.get(manifest["start_url"], follow_redirects=True).text


def test_health_needs_no_key(app):
    assert app.test_client().get("/health").json == {"status": "ok"}
