import socket
from types import SimpleNamespace

import wakepy

from scorekeeper.cli import awake
from scorekeeper.web import network
from tests.tools.samples import REFERENCE, said
from tests.tools.server import Server, run


def test_it_prints_the_link_its_code_and_where_the_data_is(tmp_path):
    with Server(tmp_path) as server:
        assert "█" in server.printed
        assert f"Your data is in {tmp_path}" in server.printed
        assert run(tmp_path, "link").stdout == f"http://127.0.0.1:{server.port}/join/{server.key}\n"
        new_key = run(tmp_path, "link", "--new").stdout.strip().rpartition("/")[2]
        assert [server.api("GET", "/games", key=key)[0] for key in (server.key, new_key)] == [
            401,
            200,
        ]


def test_a_console_without_block_characters_still_gets_a_code(tmp_path):
    with Server(tmp_path, PYTHONIOENCODING="cp1252") as server:
        assert "\033[7m" in server.printed


def test_it_keeps_its_port_key_and_games_and_moves_only_when_it_must(tmp_path):
    with Server(tmp_path) as first:
        _, game = first.api("POST", "/games", said(REFERENCE))
    with Server(tmp_path, port=None) as second:
        assert (second.port, second.key) == (first.port, first.key)
        assert second.api("GET", "/games")[1]["games"] == [game]
        assert "has changed" not in second.printed
    with socket.create_server(("127.0.0.1", first.port)), Server(tmp_path, port=None) as third:
        assert third.port != first.port
        assert f"The address has changed (it was 127.0.0.1:{first.port})" in third.printed
        refused = run(tmp_path, "--host", "127.0.0.1", "--port", first.port)
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
        assert f"port {first.port}" in refused.stderr


def test_forwarded_headers_count_only_behind_a_proxy(tmp_path):
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.test"}
    for flags, trusted in (((), False), (("--behind-proxy",), True)):
        with Server(tmp_path, *flags) as server:
            cookie = server.send("GET", f"/join/{server.key}", headers=forwarded)[1]["Set-Cookie"]
            page = server.send(
                "GET", "/invite", headers={**forwarded, "Cookie": cookie.split(";")[0]}
            )[2]
            guesses = [
                server.send("GET", f"/join/{n}", headers={"X-Forwarded-For": f"127.0.1.{n}"})[0]
                for n in range(12)
            ]
        assert ("Secure" in cookie, b"https://cards.test/" in page, 429 not in guesses) == (
            trusted,
        ) * 3


def test_an_unusable_database_url_is_a_sentence(tmp_path):
    for url, cause in (
        ("mysql://x", "must be like"),
        ("postgresql://127.0.0.1:1/x", "out of reach"),
    ):
        refused = run(tmp_path, "link", database_url=url)
        assert (refused.returncode, refused.stderr.count("\n"), cause in refused.stderr) == (
            1,
            1,
            True,
        )


def test_the_computer_is_kept_awake_only_while_a_game_is_played(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    playing, held = iter([False, True, True, True, False]), []
    awake.through_one_sitting(playing.__next__, lambda: held.append(wakepy.modecount()))
    assert (held, wakepy.modecount()) == ([0, 1, 1], 0)


def test_the_local_name_is_offered_where_the_system_announces_it(monkeypatch):
    for platform, host, name in (
        ("darwin", "Kitchen.local", "kitchen.local"),
        ("darwin", "kitchen.lan", None),
        ("win32", "DEN", "den.local"),
    ):
        monkeypatch.setattr(network, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(socket, "gethostname", lambda host=host: host)
        assert network.local_name() == name
