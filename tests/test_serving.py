import re
import socket
from types import SimpleNamespace

import ifaddr
import pytest
import segno
import sqlalchemy as sa
import wakepy

from scorekeeper.cli import keep_awake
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


def test_the_code_sets_its_own_colours(tmp_path):
    with Server(tmp_path) as server:
        rows = [row for row in server.printed.splitlines() if "█" in row]
    assert {row[:22] for row in rows} == {"\033[38;5;231m\033[48;5;16m█"}


def test_a_console_without_block_characters_still_gets_a_code(tmp_path):
    with Server(tmp_path, PYTHONIOENCODING="cp1252") as server:
        dark = [colour == "16" for colour in re.findall(r"\[48;5;(\d+)m  ", server.printed)]
    code = segno.make(f"http://127.0.0.1:{server.port}/join/{server.key}", error="l")
    assert dark == [bool(bit) for row in code.matrix_iter(border=2) for bit in row]


def test_a_second_start_points_at_the_first(tmp_path):
    with Server(tmp_path) as first, Server(tmp_path) as beside:
        link = f"http://127.0.0.1:{first.port}/join/{first.key}"
        for flags in ((), ("--port", first.port)):
            again = run(tmp_path, "--host", "127.0.0.1", "--no-browser", *flags)
            assert (again.returncode, again.stdout[:15]) == (0, "Already running")
            assert link in again.stdout
        assert run(tmp_path, "link").stdout.strip() == link
        assert (beside.api("GET", "/games")[0], "has changed" in beside.printed) == (200, False)


def test_a_body_of_a_gigabyte_is_the_most_it_will_wait_for(tmp_path):
    def first_line(size):
        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
            connection.sendall(b"POST / HTTP/1.1\r\nContent-Length: %d\r\n\r\n" % size)
            connection.settimeout(1)
            return connection.recv(12)

    with Server(tmp_path) as server:
        assert first_line(1_000_000_001) == b"HTTP/1.1 413"
        with pytest.raises(TimeoutError):
            first_line(999_000_000)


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
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.test:443"}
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


@pytest.mark.parametrize(("part", "cause"), [("username", "role"), ("database", "database")])
def test_what_postgres_lacks_is_named(tmp_path, postgres_url, part, cause):
    url = sa.make_url(postgres_url).set(**{part: "absent"}).render_as_string(hide_password=False)
    said = run(tmp_path, "link", database_url=url).stderr
    # A server that asks for passwords does not tell which roles it has.
    assert re.match(f"PostgreSQL (has no such {cause}|refused the login)", said)


def test_the_computer_is_kept_awake_only_while_a_game_is_played(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    playing, held = iter([False, True, True, True, False]), []
    keep_awake.stay_awake_during_play(playing.__next__, lambda: held.append(wakepy.modecount()))
    assert (held, wakepy.modecount()) == ([0, 1, 1], 0)


def test_the_local_name_is_offered_where_the_system_announces_it(monkeypatch):
    for platform, host, name in (
        ("darwin", "Kitchen.local", "kitchen.local"),
        ("darwin", "kitchen.lan", None),
        ("win32", "DEN", "den.local"),
        *(("win32", name, None) for name in ("MOMS_PC", "Zoë", "DEN-", "MY PC", "")),
    ):
        monkeypatch.setattr(network, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(socket, "gethostname", lambda host=host: host)
        assert network.find_local_hostname() == name


@pytest.mark.parametrize(
    "name", ["bridge100", "wg0", "lxcbr0", "docker0", "Hyper-V Virtual Ethernet", "unplugged"]
)
def test_the_home_network_comes_first_and_the_rest_are_listed(monkeypatch, name):
    found = {name: "192.168.0.7", "lo": "127.0.0.1", "idle": "169.254.3.4", "Wi-Fi": "10.0.0.23"}
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_is_plugged_in", lambda adapter, _: adapter != "unplugged")
    assert network.list_local_addresses() == ["10.0.0.23", "192.168.0.7"]
