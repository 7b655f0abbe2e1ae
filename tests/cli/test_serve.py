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
from tests.tools.samples import REFERENCE_HAND, make_game_json
from tests.tools.server import Server, run_command


@pytest.mark.slow
def test_serve_prints_link_colored_qr_code_and_data_folder(tmp_path):
    with Server(tmp_path) as server:
        assert "█" in server.printed
        assert f"Your data is in {tmp_path}" in server.printed
        assert (
            run_command(tmp_path, "link").stdout
            == f"http://127.0.0.1:{server.port}/join/{server.key}\n"
        )
        new_key = run_command(tmp_path, "link", "--new").stdout.strip().rpartition("/")[2]
        assert [server.call_api("GET", "/games", key=key)[0] for key in (server.key, new_key)] == [
            401,
            200,
        ]
    rows = [row for row in server.printed.splitlines() if "█" in row]
    assert {row[:22] for row in rows} == {"\033[38;5;231m\033[48;5;16m█"}


@pytest.mark.slow
def test_qr_code_prints_without_block_characters(tmp_path):
    with Server(tmp_path, PYTHONIOENCODING="cp1252") as server:
        dark = [color == "16" for color in re.findall(r"\[48;5;(\d+)m  ", server.printed)]
    code = segno.make(f"http://127.0.0.1:{server.port}/join/{server.key}", error="l")
    assert dark == [bool(bit) for row in code.matrix_iter(border=2) for bit in row]


@pytest.mark.slow
def test_second_start_reports_the_running_server(tmp_path):
    with Server(tmp_path) as first, Server(tmp_path) as beside:
        link = f"http://127.0.0.1:{first.port}/join/{first.key}"
        for flags in ((), ("--port", first.port)):
            again = run_command(tmp_path, "--host", "127.0.0.1", "--no-browser", *flags)
            assert (again.returncode, again.stdout[:15]) == (0, "Already running")
            assert link in again.stdout
        assert run_command(tmp_path, "link").stdout.strip() == link
        assert (beside.call_api("GET", "/games")[0], "has changed" in beside.printed) == (
            200,
            False,
        )


@pytest.mark.slow
def test_request_body_is_limited_to_one_gigabyte(tmp_path):
    def read_status_line(size):
        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
            connection.sendall(b"POST / HTTP/1.1\r\nContent-Length: %d\r\n\r\n" % size)
            connection.settimeout(1)
            return connection.recv(12)

    with Server(tmp_path) as server:
        assert read_status_line(1_000_000_001) == b"HTTP/1.1 413"
        with pytest.raises(TimeoutError):
            read_status_line(999_000_000)


@pytest.mark.slow
def test_restart_keeps_key_games_and_port_unless_the_port_is_taken(tmp_path):
    with Server(tmp_path) as first:
        _, game = first.call_api("POST", "/games", make_game_json(REFERENCE_HAND))
    with Server(tmp_path, port=None) as second:
        assert (second.port, second.key) == (first.port, first.key)
        assert second.call_api("GET", "/games")[1]["games"] == [game]
        assert "has changed" not in second.printed
    with socket.create_server(("127.0.0.1", first.port)), Server(tmp_path, port=None) as third:
        assert third.port != first.port
        assert f"The address has changed (it was 127.0.0.1:{first.port})" in third.printed
        refused = run_command(tmp_path, "--host", "127.0.0.1", "--port", first.port)
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
        assert f"port {first.port}" in refused.stderr


@pytest.mark.slow
def test_forwarded_headers_are_trusted_only_behind_a_proxy(tmp_path):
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


@pytest.mark.slow
def test_unusable_database_url_gives_a_one_line_error(tmp_path):
    for url, cause in (
        ("mysql://x", "must be like"),
        ("postgresql://127.0.0.1:1/x", "unreachable"),
    ):
        refused = run_command(tmp_path, "link", database_url=url)
        assert (refused.returncode, refused.stderr.count("\n"), cause in refused.stderr) == (
            1,
            1,
            True,
        )


@pytest.mark.slow
@pytest.mark.parametrize(("part", "cause"), [("username", "role"), ("database", "database")])
def test_missing_postgres_role_or_database_is_reported(tmp_path, postgres_url, part, cause):
    url = sa.make_url(postgres_url).set(**{part: "absent"}).render_as_string(hide_password=False)
    said = run_command(tmp_path, "link", database_url=url).stderr
    # A server that asks for passwords does not tell which roles it has.
    assert re.match(f"PostgreSQL (has no such {cause}|refused the login)", said)


def test_computer_is_kept_awake_only_while_a_game_is_played(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    playing, held = iter([False, True, True, True, False]), []
    keep_awake.stay_awake_during_play(playing.__next__, lambda: held.append(wakepy.modecount()))
    assert (held, wakepy.modecount()) == ([0, 1, 1], 0)


def test_local_hostname_is_offered_only_if_the_system_advertises_it(monkeypatch):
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
def test_home_network_address_is_listed_first(monkeypatch, name):
    found = {name: "192.168.0.7", "lo": "127.0.0.1", "idle": "169.254.3.4", "Wi-Fi": "10.0.0.23"}
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_is_plugged_in", lambda adapter, _: adapter != "unplugged")
    assert network.list_local_addresses() == ["10.0.0.23", "192.168.0.7"]
