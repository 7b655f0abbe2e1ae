"""Walks the whole URL map, so a new route is covered the moment it exists."""

import re

import pytest

from scorekeeper.book import nights, queries, saved_rules, scorebooks
from scorekeeper.book.nights import NightLink
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.conftest import running
from tests.tools.night import CLUB, Night
from tests.tools.samples import FOUR_HANDS, REFERENCE
from tests.tools.table import Table, fields, words

SECRETS = ["Secretary", "Secretive", "Secreta", "Secreto"]
OPEN = {
    "join.join_by_link",
    "join.join_by_typed_key",
    "join.start_scorebook",
    "home.check_health",
    "display.set_display_option",
}
OPEN |= {"send_asset"}
ROOM = {
    "night_links.show_player_page",
    "night_links.pick_player_name",
    "night_links.show_board",
    "night_links.get_link_version",
}
AT_THE_TABLE = {
    *(
        "play.show_game",
        "play.save_tap",
        "play.undo_redo_or_remove",
        "play.preview_typed_number",
        "play.get_game_version",
    ),
    *("game_menu.show_menu", "game_menu.show_sheet", "calculator.show_calculator"),
    *("rules.show_rules", "rules.show_blank_sheet"),
}
WATCH = {"sharing.show_scoreboard", "sharing.get_watch_version"}


def link_to(table, night, link):
    table.post(night.url + "/links", link=link, on="yes")
    return getattr(nights.get_night(table.book, night.id), link)


@pytest.fixture(params=["on", "evening"])
def private(app, table, request):
    """A game with a watch link, in a scorebook where every name and note says Secret."""
    game = table.create(*FOUR_HANDS, players=SECRETS, note="Secret")
    table.change(game, 1, "meld.0", 140)
    table.post(game["url"] + "/watch", watch=request.param)
    saved_rules.save_rules(table.book, "Secret", parse_rules(None, {"hands": 6}))
    stored = queries.get_game(table.book, game["id"])
    night = Night(table, players=SECRETS, name="Secret")
    night.draw(1)
    for link in NightLink:
        link_to(table, night, link)
    return {**table.get(game), "night": night.id, "watch": stored.watch or stored.evening_watch}


def walk(app, client, game, token="0"):
    """Yields the endpoint and the reply of every route and method, aimed at this game."""
    csrf = fields(client.get("/join").text)["csrf_token"]
    values = {"game_id": game["id"], "number": 1, "key": token, "token": token}
    values |= {"kind": "json", "action": "undo", "night_id": game["night"], "table": 1}
    values |= {"notice": "slips", "part": "places", "name": "icon.svg"}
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
    form |= {"link": NightLink.PLAYERS, "delete": "yes", "draw": 2, "who": CLUB[:2]}
    # Signing out comes last, or the rest would be walked as a stranger.
    for rule in sorted(app.url_map.iter_rules(), key=lambda r: r.endpoint == "keys.sign_out"):
        path = rule.build({key: values.get(key) for key in rule.arguments})[1]
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            named = {"name": "Secret", "rules": "house:Secret", "from": game["night"]}
            for query in ({}, {"game": game["id"]}, named):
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
            assert reply.status_code == (404 if rule.endpoint in ROOM else 401), rule
    assert seen == set(app.view_functions) > OPEN | WATCH
    assert everything(table) == before


@pytest.mark.parametrize("client", ["phone", "program"])
def test_another_scorebook_sees_and_changes_nothing(app, table, private, client):
    before, neighbour = everything(table), Table(app, new_book=True)
    neighbour.create(*FOUR_HANDS)
    for rule, reply in walk(app, getattr(neighbour, client), private):
        assert reply.status_code < 500
        if {"game_id", "night_id"} & rule.arguments:
            assert reply.status_code == 404, rule
    assert neighbour.create(id=private["id"])["hands"] == []
    assert everything(table) == before
    assert table.page(f"/watch/{private['watch']}").status_code == 200


@pytest.fixture
def club(table):
    """In its second round, beside all that is private."""
    night = Night(table, players=CLUB[:8])
    night.round_on_paper(1)
    night.play(night.draw(2)[0], REFERENCE)
    return night


def aimed_at(night, number):
    return {"id": night.draw(number)[0]["game"], "night": night.id}


@pytest.mark.parametrize("aim", ["another game", "another night", "an earlier round", "in play"])
def test_what_the_players_link_cannot_reach(app, table, private, club, aim):
    token, phone = link_to(table, club, NightLink.PLAYERS), app.test_client()
    target = {
        "another game": private,
        "another night": aimed_at(Night(table, private["night"]), 1),
        "an earlier round": aimed_at(club, 1),
        "in play": aimed_at(club, 2),
    }[aim]
    before, reached = everything(table), set()
    assert phone.get(f"/night/{token}", follow_redirects=True).status_code == 200
    for rule, reply in walk(app, phone, target, token):
        assert table.key not in reply.text
        turned_away = reply.status_code in (401, 404, 409) and b"data-game" not in reply.data
        if not turned_away and reply.location != f"/night/{token}":
            reached.add(rule.endpoint)
    own = OPEN - {"join.start_scorebook", "join.join_by_link"} | ROOM - {"night_links.show_board"}
    assert reached == (own | AT_THE_TABLE if aim == "in play" else own)
    after = everything(table)
    changed = [old["id"] for old, new in zip(before[1], after[1], strict=True) if old != new]
    assert (after[0]["nights"], changed) == (
        before[0]["nights"],
        [target["id"]] * (aim == "in play"),
    )


@pytest.mark.parametrize("as_a_key", [False, True])
def test_the_boards_link_reaches_only_the_board(app, table, private, club, as_a_key):
    token, screen = link_to(table, club, NightLink.BOARD), app.test_client()
    players, before = link_to(table, club, NightLink.PLAYERS), everything(table)
    page = screen.get(f"/board/{token}")
    assert "Tables for round 2" in words(page)
    assert not re.search(f"<form|<a |Set-Cookie|{players}", page.text + str(page.headers))
    if as_a_key:
        screen.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    replies = walk(app, screen, aimed_at(club, 2), token)
    reached = {rule.rule for rule, reply in replies if reply.status_code not in (401, 404)}
    open_to_all = {"/join", "/health", "/display", app.config["ASSETS"] + "/<name>"}
    assert reached == {"/board/<token>", "/board/<token>/version", *open_to_all}
    assert everything(table) == before


@pytest.mark.parametrize("how", ["turned off", "made again", "a new key"])
def test_a_nights_links_can_be_ended(app, table, club, how):
    phone, game = app.test_client(), f"/games/{aimed_at(club, 2)['id']}"
    urls = [f"/night/{link_to(table, club, NightLink.PLAYERS)}", game]
    urls.append(f"/board/{link_to(table, club, NightLink.BOARD)}")
    assert [phone.get(url).status_code for url in urls] == [303, 200, 200]
    if how == "a new key":
        scorebooks.replace_key(table.book)
    for link in NightLink if how != "a new key" else ():
        table.post(club.url + "/links", link=link)
        assert how == "turned off" or link_to(table, club, link) not in "".join(urls)
    assert [phone.get(url).status_code for url in [*urls[::-1], game]] == [404, 303, 404, 401]


def test_a_player_cannot_undo_the_organiser(app, table, club):
    visitor, game = Table(app, new_book=True), club.game(club.draw(2)[0])
    visitor.page(f"/night/{link_to(table, club, NightLink.PLAYERS)}")
    table.post(club.url + "/rounds/2/time")
    undo = table.form(game, action="/undo") | {"csrf_token": visitor.token}
    assert "/undo" not in visitor.page(game["url"]).text
    assert visitor.post(game["url"] + "/undo", **undo).status_code == 409
    assert table.get(game)["stopped"]


def test_the_players_link_changes_nothing_once_the_night_is_past(app, table):
    night, visitor = Night(table, players=CLUB[:4], date="2026-01-08"), Table(app, new_book=True)
    game = night.game(night.draw(1)[0])
    visitor.page(f"/night/{link_to(table, night, NightLink.PLAYERS)}")
    night.play(night.draw(1)[0], *FOUR_HANDS[:3])
    visitor.tap(game, 3, 195, "D", 100, 20, 130)
    assert visitor.press(game, "undo").status_code == 409
    assert table.get(game)["hands"] == FOUR_HANDS


def test_a_phone_from_another_scorebook_plays_at_the_club_and_keeps_its_own(app, table, club):
    visitor = Table(app, new_book=True)
    own, game = visitor.create(), club.game(club.draw(2)[1])
    visitor.page(f"/night/{link_to(table, club, NightLink.PLAYERS)}")
    for each in (own, game):
        visitor.tap(each, 2)
    assert visitor.get(own)["hands"] == table.get(game)["hands"] == [{"bidder": 2}]
    assert "manifest" not in visitor.page(game["url"]).text
    assert visitor.phone.post(game["url"] + "/tap", data={"hand": 1}).status_code == 400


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
